/* Three tries, each dearer than the last: a straight walk, A* on a small budget, and the wave.
 *
 * The walk answers when the way is open. A* finds a short detour or a boxed-in end, and its budget
 * keeps a failed try to a small share of the marking. Where the dead codes are many and scattered,
 * it first tries with only those near the straight way marked: see near.h. Fewer dead codes can
 * only shorten a path, so an answer within that detour is right, and so is "no path". */
#include "solvers/lock/folded.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/near.h"
#include "solvers/lock/walk.h"

/* Clearing the bits of this many codes takes about as long as marking one. */
enum { CODES_A_MARK = 256, MARKS_A_BUDGETED_CODE = 2048 };
enum { SHORT_DETOUR = 200, MARKS_A_DETOUR_CODE = 256 };

/* With fewer wheels, the wave is cheap enough to try on a crowded lock with only some marks. */
enum { LARGE_LOCK_WHEELS = 6 };

typedef struct {
    uint64_t *dead;
    uint32_t *codes;
    uint32_t budget;
    void *wave;
} memory;

static memory lay_out(const pl_lock *lock, pl_arena *arena) {
    uint64_t marks = (uint64_t)lock->dead_count + pl_lock_codes(lock->wheels) / CODES_A_MARK;
    memory m = {.budget = PL_LOCK_MOST_TURNS + 1 + (uint32_t)(marks / MARKS_A_BUDGETED_CODE)};
    uint32_t paid = lock->dead_count / MARKS_A_DETOUR_CODE;
    if (lock->wheels >= LARGE_LOCK_WHEELS) m.budget += paid < SHORT_DETOUR ? paid : SHORT_DETOUR;
    m.dead = pl_take_dead_marks(lock, arena);
    m.codes = pl_take(arena, m.budget, sizeof *m.codes);
    m.wave = pl_take(arena, arena->memory ? 0 : PL_THIS_ISA(pl_lock_wave).workspace_bytes(lock), 1);
    return m;
}
PL_WORKSPACE_FROM(lay_out)

static int32_t try_shortcuts(const pl_lock *lock, const memory *m, int32_t detour,
                             uint64_t *states) {
    if (pl_an_end_is_dead(lock, m->dead)) return PL_NO_PATH;
    /* Nothing is cheaper than a wave of one word. */
    if (lock->wheels <= PL_WORD_WHEELS) return PL_LOCK_GAVE_UP;
    /* Where most codes are dead, so few wheels seldom leave a short way. */
    if (lock->wheels <= PL_BLOCK_WHEELS && lock->dead_count > pl_lock_codes(lock->wheels) / 2)
        return PL_LOCK_GAVE_UP;
    bool stuck_at_start = false;
    int32_t answer = pl_lock_walk(lock, m->dead, &stuck_at_start, states);
    if (answer != PL_LOCK_GAVE_UP) return answer;
    /* The wave crawls out from the start in any case, and on a small lock is no slower at it. */
    if (stuck_at_start && lock->wheels < LARGE_LOCK_WHEELS) return PL_LOCK_GAVE_UP;
    if (stuck_at_start)
        return pl_lock_astar_search(lock->wheels, lock->start, lock->target, m->dead, m->codes,
                                    m->budget, detour, states);
    return pl_lock_astar_search(lock->wheels, lock->target, lock->start, m->dead, m->codes,
                                m->budget, detour, states);
}

PL_INLINE bool mark_near(const pl_lock *lock, uint32_t low, int32_t detour, uint64_t *dead) {
    if (!pl_are_scattered(lock, low)) return false;
    pl_mark_near(lock, low, detour, dead);
    return true;
}

/* Fewer than these are marked in the time that the test takes to set up. */
static bool is_worth_filtering(const pl_lock *lock) {
    enum { FEWEST_FILTERED = 256 };
    return PL_VECTOR_BYTES >= 32 && lock->wheels >= PL_TESTED_WHEELS &&
           lock->dead_count >= FEWEST_FILTERED && pl_may_be_short(lock);
}

/* Leaves only marks of dead codes behind. */
static int32_t try_near(const pl_lock *lock, const memory *m, uint64_t *states) {
    uint32_t codes = pl_lock_codes(lock->wheels), low = lock->wheels - PL_TESTED_WHEELS;
    bool large = lock->wheels >= LARGE_LOCK_WHEELS;
    /* Few wheels leave few ways round, so many dead codes then force longer detours. */
    int32_t detour = !large && lock->dead_count > codes / 2 ? 4 : 2;
    /* Four wheels get a copy without the division. */
    bool marked =
        low == 0 ? mark_near(lock, 0, detour, m->dead) : mark_near(lock, low, detour, m->dead);
    if (!marked) return PL_LOCK_GAVE_UP;
    int32_t answer = try_shortcuts(lock, m, detour, states);
    bool wave_pays = !large && pl_is_crowded(lock);
    if (answer != PL_LOCK_GAVE_UP || !wave_pays) return answer;
    int32_t most_moves = pl_turns_between(lock->start, lock->target) + detour;
    answer = PL_THIS_ISA(pl_lock_wave_search)(lock, m->dead, most_moves, m->wave, states);
    if (answer == PL_LOCK_GAVE_UP) pl_clear_dead_marks(lock, m->dead);
    return answer;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_lock *lock = instance;
    memory m = lay_out(lock, PL_ARENA_IN(workspace));
    if (states) *states = 0;
    pl_clear_dead_marks(lock, m.dead);
    int32_t answer = is_worth_filtering(lock) ? try_near(lock, &m, states) : PL_LOCK_GAVE_UP;
    if (answer != PL_LOCK_GAVE_UP) return answer;
    pl_mark_all(lock, m.dead);
    answer = try_shortcuts(lock, &m, INT32_MAX, states);
    if (answer != PL_LOCK_GAVE_UP) return answer;
    return PL_THIS_ISA(pl_lock_wave_search)(lock, m.dead, INT32_MAX, m.wave, states);
}

const pl_kernel PL_THIS_ISA(pl_lock_auto) = {workspace_bytes, solve};
