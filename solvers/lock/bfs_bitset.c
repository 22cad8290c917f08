/* Breadth-first search with one bit for each code, set when it is dead or seen. The baseline.
 *
 * Visits every code nearer than the target, one at a time, and most of its time goes to the
 * unpredictable branch on that bit. */
#include "solvers/common/arena.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/moves.h"

typedef struct {
    uint64_t *closed;
    uint32_t *queue;
} memory;

static memory lay_out(const pl_lock *lock, pl_arena *arena) {
    uint32_t codes = pl_lock_codes(lock->wheels);
    memory m;
    m.closed = pl_take(arena, pl_bitset_words(codes), sizeof *m.closed);
    m.queue = pl_take(arena, codes, sizeof *m.queue);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_lock *lock = instance;
    memory m = lay_out(lock, PL_ARENA_IN(workspace));
    if (!pl_lock_mark_dead(lock, m.closed, states)) return PL_NO_PATH;

    uint32_t wheels = lock->wheels, target = lock->target;
    size_t head = 0, tail = 0;
    int32_t moves = 0;
    pl_bit_set(m.closed, lock->start);
    m.queue[tail++] = lock->start;
    for (; head < tail && !pl_bit(m.closed, target); moves++) {
        for (size_t level_end = tail; head < level_end && !pl_bit(m.closed, target); head++) {
            pl_wheel wheel = pl_wheels_of(m.queue[head]);
            for (uint32_t i = 0; i < wheels; i++) {
                pl_next_wheel(&wheel);
                if (pl_bit_claim(m.closed, wheel.up)) m.queue[tail++] = wheel.up;
                if (pl_bit_claim(m.closed, wheel.down)) m.queue[tail++] = wheel.down;
            }
        }
    }
    if (states) *states = tail;
    return pl_bit(m.closed, target) ? moves : PL_NO_PATH;
}

const pl_kernel pl_lock_bfs_bitset = {workspace_bytes, solve};
