/* A* over the lock's codes, estimating by the sum of wheel distances.
 *
 * Every turn either brings the target one nearer, which keeps f, or takes it one further, which
 * adds two. So no heap is needed: the search dives along the first kind from a stack, and only
 * when that runs dry tries the second kind from the codes of the last f. One array holds the
 * expanded codes at its front and the stack at its back. Loses to plain BFS when the target cannot
 * be reached. */
#include "solvers/common/arena.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/moves.h"

typedef struct {
    uint64_t *closed;
    uint32_t *codes;
    uint32_t room, expanded, stack_top;
    uint32_t wheels, goal[PL_LOCK_MAX_WHEELS];
} search;

static inline void push(search *s, uint32_t code) {
    if (pl_bit_claim(s->closed, code)) s->codes[--s->stack_top] = code;
}

static inline uint32_t turns_up(uint32_t digit, uint32_t goal) {
    return goal >= digit ? goal - digit : goal + 10 - digit;
}

/* Pushes the neighbours that are nearer to the goal, or those that are further. */
static inline void push_neighbours(search *s, uint32_t code, bool nearer) {
    pl_wheel wheel = pl_wheels_of(code);
    for (uint32_t i = 0; i < s->wheels; i++) {
        pl_next_wheel(&wheel);
        uint32_t gap = turns_up(wheel.digit, s->goal[i]);
        if ((gap >= 1 && gap <= 5) == nearer) push(s, wheel.up);
        if ((gap >= 5) == nearer) push(s, wheel.down);
    }
}

static int32_t run(search *s, uint32_t from, uint32_t to, int32_t spare) {
    for (uint32_t i = 0, rest = to; i < s->wheels; i++, rest /= 10) s->goal[i] = rest % 10;
    int32_t f = pl_turns_between(from, to);
    uint32_t detour = 0, detours_end = 0; /* the last f's codes whose further turns are untried */
    push(s, from);
    while (!pl_bit(s->closed, to)) {
        if (s->stack_top - s->expanded < PL_LOCK_MOST_TURNS) return PL_LOCK_GAVE_UP;
        if (s->stack_top < s->room) {
            if (spare < 0) return PL_LOCK_GAVE_UP;
            uint32_t code = s->codes[s->stack_top++];
            s->codes[s->expanded++] = code;
            push_neighbours(s, code, true);
        } else if (detour < detours_end) {
            push_neighbours(s, s->codes[detour++], false);
        } else if (detours_end < s->expanded) {
            detours_end = s->expanded;
            f += 2;
            spare -= 2;
        } else {
            return PL_NO_PATH;
        }
    }
    return spare < 0 ? PL_LOCK_GAVE_UP : f;
}

int32_t pl_lock_astar_search(uint32_t wheels, uint32_t from, uint32_t to, uint64_t *closed,
                             uint32_t *codes, uint32_t room, int32_t longest_detour,
                             uint64_t *states) {
    search s = {
        .closed = closed, .codes = codes, .room = room, .stack_top = room, .wheels = wheels};
    int32_t answer = run(&s, from, to, longest_detour);
    if (states) *states = s.expanded + (room - s.stack_top);
    if (answer == PL_LOCK_GAVE_UP) {
        for (uint32_t i = 0; i < s.expanded; i++) pl_bit_reset(closed, codes[i]);
        for (uint32_t i = s.stack_top; i < room; i++) pl_bit_reset(closed, codes[i]);
    }
    return answer;
}

typedef struct {
    uint64_t *closed;
    uint32_t *codes;
    uint32_t room;
} memory;

static memory lay_out(const pl_lock *lock, pl_arena *arena) {
    uint32_t codes = pl_lock_codes(lock->wheels);
    memory m = {.room = codes + PL_LOCK_MOST_TURNS};
    m.closed = pl_take(arena, pl_bitset_words(codes), sizeof *m.closed);
    m.codes = pl_take(arena, m.room, sizeof *m.codes);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_lock *lock = instance;
    memory m = lay_out(lock, PL_ARENA_IN(workspace));
    if (!pl_lock_mark_dead(lock, m.closed, states)) return PL_NO_PATH;
    return pl_lock_astar_search(lock->wheels, lock->start, lock->target, m.closed, m.codes, m.room,
                                INT32_MAX, states);
}

const pl_kernel pl_lock_astar = {workspace_bytes, solve};
