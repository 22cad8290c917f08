/* Breadth-first search that keeps the dead and the seen codes in a growing hash set.
 *
 * Its memory follows the search, not the lock, so it starts at once on a large lock with a near
 * target. Everywhere else, hashing and growing cost more than a bitset does. */
#include "solvers/common/hash_queue.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/moves.h"

static int32_t search(const pl_lock *lock, pl_hash_queue *codes) {
    for (uint32_t i = 0; i < lock->dead_count; i++) {
        if (lock->dead[i] == lock->target) return PL_NO_PATH;
        pl_hash_queue_mark(codes, lock->dead[i]);
    }
    pl_hash_queue_offer(codes, lock->start);
    uint32_t head = 0;
    for (int32_t moves = 0; head < codes->queued && !codes->failed; moves++) {
        for (uint32_t level_end = codes->queued; head < level_end; head++) {
            if (codes->queue[head] == lock->target) return moves;
            pl_wheel wheel = pl_wheels_of(codes->queue[head]);
            for (uint32_t i = 0; i < lock->wheels; i++) {
                pl_next_wheel(&wheel);
                pl_hash_queue_offer(codes, wheel.up);
                pl_hash_queue_offer(codes, wheel.down);
            }
        }
    }
    return PL_NO_PATH;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    (void)workspace;
    pl_hash_queue codes = {0};
    return pl_hash_queue_finish(&codes, search(instance, &codes), states);
}

const pl_kernel pl_lock_bfs_hashset = {pl_no_workspace, solve};
