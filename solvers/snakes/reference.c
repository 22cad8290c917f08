/* The board's reference: breadth-first search with a distance and a parent for each square.
 *
 * Written to be obviously right, and so shares no step with the solvers that it checks. */
#include "solvers/common/trace.h"
#include "solvers/snakes/kernels.h"

static int32_t search(const pl_snakes *board, pl_path *path, uint64_t *states) {
    uint32_t squares = pl_snakes_squares(board), last = squares - 1, head = 0, tail = 0;
    int32_t *moves = calloc(squares, sizeof *moves);
    uint32_t *came_from = calloc(squares, sizeof *came_from);
    uint32_t *queue = calloc(squares, sizeof *queue);
    int32_t answer = PL_OUT_OF_MEMORY;
    if (!moves || !came_from || !queue) goto done;

    for (uint32_t square = 1; square < squares; square++) moves[square] = PL_NO_PATH;
    queue[tail++] = 0;
    while (head < tail && moves[last] == PL_NO_PATH) {
        uint32_t square = queue[head++];
        for (uint32_t roll = 1; roll <= PL_DIE && square + roll <= last; roll++) {
            uint32_t next = square + roll;
            if (board->jumps[next] != PL_NO_JUMP) next = (uint32_t)board->jumps[next];
            if (moves[next] != PL_NO_PATH) continue;
            moves[next] = moves[square] + 1;
            came_from[next] = square;
            queue[tail++] = next;
        }
    }
    answer = moves[last];
    if (states) *states = tail;
    if (path && answer >= 0 && !pl_trace(came_from, 0, last, path)) answer = PL_OUT_OF_MEMORY;
done:
    free(moves);
    free(came_from);
    free(queue);
    return answer;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    (void)workspace;
    return search(instance, NULL, states);
}

int32_t pl_snakes_path(const void *instance, pl_path *path) {
    return search(instance, path, NULL);
}

const pl_kernel pl_snakes_reference = {pl_no_workspace, solve};
