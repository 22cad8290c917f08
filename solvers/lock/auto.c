/* Three tries, each dearer than the last: a straight walk, A* on a small budget, and the wave.
 *
 * The walk answers when the way is open. A* finds a short detour or a boxed-in end, and its budget
 * keeps a failed try to a small share of the marking. A large lock first gets both with only the
 * dead codes of a box marked: see box.h. Fewer dead codes can only shorten a path, so an answer
 * that fits the box is right, and so is "no path". */
#define PL_NARROW
#include "solvers/lock/box.h"
#include "solvers/lock/folded.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/walk.h"

/* Clearing the bits of this many codes takes about as long as marking one. */
enum { CODES_A_MARK = 256, MARKS_A_BUDGETED_CODE = 2048 };
enum { SHORT_DETOUR = 200, MARKS_A_DETOUR_CODE = 256 };

/* With fewer wheels the marks stay in the nearest cache, and cost no more than the test. */
enum { FEWEST_BOXED_WHEELS = 6, LARGEST_BOX_SHARE = 5000 };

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
    if (lock->wheels >= FEWEST_BOXED_WHEELS) m.budget += paid < SHORT_DETOUR ? paid : SHORT_DETOUR;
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
    if (stuck_at_start && lock->wheels < FEWEST_BOXED_WHEELS) return PL_LOCK_GAVE_UP;
    if (stuck_at_start)
        return pl_lock_astar_search(lock->wheels, lock->start, lock->target, m->dead, m->codes,
                                    m->budget, detour, states);
    return pl_lock_astar_search(lock->wheels, lock->target, lock->start, m->dead, m->codes,
                                m->budget, detour, states);
}

static int32_t try_box(const pl_lock *lock, const memory *m, uint64_t *states) {
    if (PL_VECTOR_BYTES < 32 || lock->wheels < FEWEST_BOXED_WHEELS) return PL_LOCK_GAVE_UP;
    pl_box box = pl_box_of(lock);
    if (box.share > LARGEST_BOX_SHARE || !pl_are_scattered(lock)) return PL_LOCK_GAVE_UP;
    pl_mark_in_box(lock, box, m->dead);
    return try_shortcuts(lock, m, PL_BOX_DETOUR, states);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_lock *lock = instance;
    memory m = lay_out(lock, PL_ARENA_IN(workspace));
    if (states) *states = 0;
    pl_clear_dead_marks(lock, m.dead);
    int32_t answer = try_box(lock, &m, states);
    if (answer != PL_LOCK_GAVE_UP) return answer;
    pl_bits_set(m.dead, lock->dead, lock->dead_count);
    answer = try_shortcuts(lock, &m, INT32_MAX, states);
    if (answer != PL_LOCK_GAVE_UP) return answer;
    return PL_THIS_ISA(pl_lock_wave_search)(lock, m.dead, m.wave, states);
}

const pl_kernel PL_THIS_ISA(pl_lock_auto) = {workspace_bytes, solve};
