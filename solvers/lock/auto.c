/* Three tries, each dearer than the last: a straight walk, A* on a small budget, and the wave. The
 * dead codes are marked once for all.
 *
 * The walk answers when the way is open. A* finds a short detour, and its budget keeps a failed try
 * to a small share of the marking. It starts at the target and the wave at the start, so a boxed-in
 * end of either kind stops one of them early. */
#include "solvers/lock/dead_marks.h"
#include "solvers/lock/folded.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/walk.h"

/* Clearing the bits of this many codes takes about as long as marking one. */
enum { CODES_A_MARK = 256, MARKS_A_BUDGETED_CODE = 2048 };

typedef struct {
    uint64_t *dead;
    uint32_t *codes;
    uint32_t budget;
    void *wave;
} memory;

static memory lay_out(const pl_lock *lock, pl_arena *arena) {
    uint64_t marks = (uint64_t)lock->dead_count + pl_lock_codes(lock->wheels) / CODES_A_MARK;
    memory m = {.budget = PL_LOCK_MOST_TURNS + 1 + (uint32_t)(marks / MARKS_A_BUDGETED_CODE)};
    m.dead = pl_take_dead_marks(lock, arena);
    m.codes = pl_take(arena, m.budget, sizeof *m.codes);
    m.wave = pl_take(arena, PL_THIS_ISA(pl_lock_wave).workspace_bytes(lock), 1);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

static int32_t try_shortcuts(const pl_lock *lock, const memory *m, uint64_t *states) {
    int32_t answer = pl_lock_walk(lock, m->dead, states);
    if (answer != PL_LOCK_GAVE_UP) return answer;
    return pl_lock_astar_search(lock->wheels, lock->target, lock->start, m->dead, m->codes,
                                m->budget, states);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_lock *lock = instance;
    memory m = lay_out(lock, PL_ARENA_IN(workspace));
    if (!pl_mark_dead_padded(lock, m.dead, states)) return PL_NO_PATH;
    /* Nothing is cheaper than a wave of one word. */
    int32_t answer =
        lock->wheels > PL_WORD_WHEELS ? try_shortcuts(lock, &m, states) : PL_LOCK_GAVE_UP;
    if (answer != PL_LOCK_GAVE_UP) return answer;
    return PL_THIS_ISA(pl_lock_wave_search)(lock, m.dead, m.wave, states);
}

const pl_kernel PL_THIS_ISA(pl_lock_auto) = {workspace_bytes, solve};
