/* A* on a small budget, and the wave if that runs out. The dead codes are marked once for both.
 *
 * A* answers at once when the way is open, and the budget keeps a failed try below the cost of the
 * wave. A* starts at the target and the wave at the start, so a boxed-in end of either kind stops
 * one of them early. */
#include "solvers/common/arena.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/moves.h"

enum { LEAST_BUDGET = 96, CODES_PER_BUDGETED_CODE = 256 };

typedef struct {
    uint64_t *dead;
    uint32_t *codes;
    uint32_t budget;
    void *wave;
} memory;

static memory lay_out(const pl_lock *lock, pl_arena *arena) {
    uint32_t codes = pl_lock_codes(lock->wheels);
    memory m = {.budget = LEAST_BUDGET + codes / CODES_PER_BUDGETED_CODE};
    m.dead = pl_take(arena, pl_bitset_words(codes), sizeof *m.dead);
    m.codes = pl_take(arena, m.budget, sizeof *m.codes);
    m.wave = pl_take(arena, PL_THIS_ISA(pl_lock_wave).workspace_bytes(lock), 1);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_lock *lock = instance;
    memory m = lay_out(lock, PL_ARENA_IN(workspace));
    if (!pl_lock_mark_dead(lock, m.dead, states)) return PL_NO_PATH;
    int32_t answer = pl_lock_astar_search(lock->wheels, lock->target, lock->start, m.dead, m.codes,
                                          m.budget, states);
    if (answer != PL_LOCK_GAVE_UP) return answer;

    uint64_t tried = states ? *states : 0;
    answer = PL_THIS_ISA(pl_lock_wave_search)(lock, m.dead, m.wave, states);
    if (states) *states += tried;
    return answer;
}

const pl_kernel PL_THIS_ISA(pl_lock_auto) = {workspace_bytes, solve};
