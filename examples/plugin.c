/* A worked plug-in: Snakes and Ladders by breadth-first search that lands on each square only once.
 *
 *     cc -O2 -shared -fPIC -I include examples/plugin.c -o land-once.so
 *     puzzlelab verify --plugin land-once.so
 *     puzzlelab bench --plugin land-once.so
 *
 * A second landing on a square can lead nowhere new, so one flag for each square is all that the
 * search needs. It still tests that flag up to six times. */
#include <string.h>

#include "puzzlelab_plugin.h"

/* A queue with a place for each square, and then a flag for each. */
static size_t workspace_bytes(const void *instance) {
    const pl_snakes *board = (const pl_snakes *)instance;
    return (size_t)board->side * board->side * (sizeof(uint32_t) + 1);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_snakes *board = (const pl_snakes *)instance;
    uint32_t last = board->side * board->side - 1, head = 0, tail = 0;
    uint32_t *queue = (uint32_t *)workspace;
    uint8_t *landed = (uint8_t *)(queue + last + 1);
    memset(landed, 0, last + 1); /* the workspace may hold anything */

    int32_t answer = PL_NO_PATH;
    queue[tail++] = 0;
    for (int32_t moves = 1; head < tail && answer == PL_NO_PATH; moves++) {
        for (uint32_t level_end = tail; head < level_end; head++) {
            for (uint32_t to = queue[head] + 1; to <= queue[head] + 6 && to <= last; to++) {
                if (landed[to]) continue;
                landed[to] = 1;
                queue[tail] = board->jumps[to] == PL_NO_JUMP ? to : (uint32_t)board->jumps[to];
                if (queue[tail++] == last) answer = moves;
            }
        }
    }
    if (states) *states = tail;
    return answer;
}

static const pl_plugin_solver solvers[] = {{"snakes", "land-once", {workspace_bytes, solve}}};

PL_EXPORT_PLUGIN(solvers);
