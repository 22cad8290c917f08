/* Breadth-first search from both ends, a level at a time, growing the smaller frontier.
 *
 * Two balls of half the radius hold far fewer codes than one, and a boxed-in end is found at once.
 * Loses to plain BFS when a wall parts the ends, since it floods both halves. */
#include "solvers/common/arena.h"
#include "solvers/common/two_ends.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/moves.h"

typedef struct {
    uint64_t *closed[2]; /* for each side, the dead codes and those that it has seen */
    uint32_t *queues;
} memory;

static memory lay_out(const pl_lock *lock, pl_arena *arena) {
    uint32_t codes = pl_lock_codes(lock->wheels);
    memory m;
    for (int side = 0; side < 2; side++)
        m.closed[side] = pl_take(arena, pl_bitset_words(codes), sizeof(uint64_t));
    m.queues = pl_take(arena, codes, sizeof *m.queues);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

/* Returns whether the other side has been at the code. */
static inline bool visit(pl_end *end, uint64_t *own, const uint64_t *other, uint32_t code) {
    if (!pl_bit_claim(own, code)) return false;
    if (pl_bit(other, code)) return true;
    pl_end_push(end, code);
    return false;
}

/* Returns whether the sides met. */
static bool grow(pl_end *side, uint64_t *own, const uint64_t *other, uint32_t wheels) {
    pl_end end = *side;
    bool met = false;
    for (uint32_t level_end = end.tail; end.head < level_end && !met; end.head++) {
        pl_wheel wheel = pl_wheels_of(pl_end_at(&end, end.head));
        for (uint32_t i = 0; i < wheels && !met; i++) {
            pl_next_wheel(&wheel);
            met = visit(&end, own, other, wheel.up) || visit(&end, own, other, wheel.down);
        }
    }
    *side = end;
    return met;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_lock *lock = instance;
    memory m = lay_out(lock, PL_ARENA_IN(workspace));
    uint32_t codes = pl_lock_codes(lock->wheels);
    if (!pl_lock_mark_dead(lock, m.closed[0], states)) return PL_NO_PATH;
    memcpy(m.closed[1], m.closed[0], pl_bitset_words(codes) * sizeof(uint64_t));

    pl_end ends[2];
    pl_ends_start(ends, m.queues, codes);
    bool met = visit(&ends[0], m.closed[0], m.closed[1], lock->start) ||
               visit(&ends[1], m.closed[1], m.closed[0], lock->target);
    int32_t moves = 0;
    for (; !met; moves++) {
        int side = pl_ends_smaller(ends);
        if (pl_end_frontier(&ends[side]) == 0) break;
        met = grow(&ends[side], m.closed[side], m.closed[!side], lock->wheels);
    }
    if (states) *states = pl_ends_reached(ends);
    return met ? moves : PL_NO_PATH;
}

const pl_kernel pl_lock_bidirectional = {workspace_bytes, solve};
