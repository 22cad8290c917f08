/* Breadth-first search that keeps the seen squares in a growing hash set.
 *
 * Hashing scatters the six landings of a move, which a bitset holds in one word, so it loses by
 * more as the board outgrows the caches. */
#include "solvers/common/hash_queue.h"
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/moves.h"

static int32_t search(const pl_snakes *board, pl_hash_queue *squares) {
    uint32_t last = pl_snakes_squares(board) - 1, head = 0;
    pl_hash_queue_offer(squares, 0);
    for (int32_t moves = 1; head < squares->queued && !squares->failed; moves++) {
        for (uint32_t level_end = squares->queued; head < level_end; head++) {
            uint32_t from = squares->queue[head], furthest = pl_furthest_landing(from, last);
            for (uint32_t landing = from + 1; landing <= furthest; landing++) {
                uint32_t next = pl_after_landing(board, landing);
                if (pl_hash_queue_offer(squares, next) && next == last) return moves;
            }
        }
    }
    return PL_NO_PATH;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    (void)workspace;
    pl_hash_queue squares = {0};
    return pl_hash_queue_finish(&squares, search(instance, &squares), states);
}

const pl_kernel pl_snakes_bfs_hashset = {pl_no_workspace, solve};
