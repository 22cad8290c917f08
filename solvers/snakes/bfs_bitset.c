/* Breadth-first search with one bit for each square. The baseline.
 *
 * Tries all six rolls from every square that it reaches, so it looks at most landings six times. */
#include "solvers/common/arena.h"
#include "solvers/common/bitset.h"
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/moves.h"

typedef struct {
    uint64_t *seen;
    uint32_t *queue;
} memory;

static memory lay_out(const pl_snakes *board, pl_arena *arena) {
    memory m;
    m.seen = pl_take(arena, pl_bitset_words(pl_snakes_squares(board)), sizeof *m.seen);
    m.queue = pl_take(arena, pl_snakes_squares(board), sizeof *m.queue);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_snakes *board = instance;
    memory m = lay_out(board, PL_ARENA_IN(workspace));
    uint32_t last = pl_snakes_squares(board) - 1;
    size_t head = 0, tail = 0;
    int32_t moves = 0;
    pl_bitset_clear(m.seen, last + 1);
    pl_bit_set(m.seen, 0);
    m.queue[tail++] = 0;
    for (; head < tail && !pl_bit(m.seen, last); moves++) {
        for (size_t level_end = tail; head < level_end && !pl_bit(m.seen, last); head++) {
            uint32_t from = m.queue[head], furthest = pl_furthest_landing(from, last);
            for (uint32_t landing = from + 1; landing <= furthest; landing++) {
                uint32_t next = pl_after_landing(board, landing);
                if (pl_bit_claim(m.seen, next)) m.queue[tail++] = next;
            }
        }
    }
    if (states) *states = tail;
    return pl_bit(m.seen, last) ? moves : PL_NO_PATH;
}

const pl_kernel pl_snakes_bfs_bitset = {workspace_bytes, solve};
