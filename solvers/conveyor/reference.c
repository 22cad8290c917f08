/* The conveyor's reference: relaxes every move, taking the cells in order of cost. Two lists do
 * that, one for the present cost and one for the next.
 *
 * Written to be obviously right, and so shares no step with the solvers that it checks. */
#include "solvers/common/trace.h"
#include "solvers/conveyor/kernels.h"

typedef struct {
    uint32_t *cells;
    uint32_t length;
} list;

/* The cell beside `cell`, or `cell` itself at the edge of the grid. */
static uint32_t beside(const pl_conveyor *grid, uint32_t cell, int arrow) {
    uint32_t row = cell / grid->columns, column = cell % grid->columns;
    if (arrow == PL_RIGHT && column + 1 < grid->columns) return cell + 1;
    if (arrow == PL_LEFT && column > 0) return cell - 1;
    if (arrow == PL_DOWN && row + 1 < grid->rows) return cell + grid->columns;
    if (arrow == PL_UP && row > 0) return cell - grid->columns;
    return cell;
}

static int32_t search(const pl_conveyor *grid, pl_path *path, uint64_t *states) {
    uint32_t cells = pl_conveyor_cells(grid), reached = 1;
    uint32_t start = pl_conveyor_index(grid, grid->start), end = pl_conveyor_index(grid, grid->end);
    int32_t *cost = calloc(cells, sizeof *cost);
    uint32_t *parent = calloc(cells, sizeof *parent);
    list lists[2] = {{calloc(cells, sizeof(uint32_t)), 0}, {calloc(cells, sizeof(uint32_t)), 0}};
    int32_t answer = PL_OUT_OF_MEMORY;
    if (!cost || !parent || !lists[0].cells || !lists[1].cells) goto done;

    for (uint32_t cell = 0; cell < cells; cell++) cost[cell] = INT32_MAX;
    cost[start] = 0;
    lists[0].cells[lists[0].length++] = start;
    for (int32_t present = 0; present < cost[end]; present++) {
        for (list *open = &lists[present % 2]; open->length > 0;) {
            uint32_t cell = open->cells[--open->length];
            for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
                uint32_t next = beside(grid, cell, arrow);
                int32_t offer = cost[cell] + (arrow != grid->arrows[cell]);
                if (offer >= cost[next]) continue;
                reached += cost[next] == INT32_MAX;
                cost[next] = offer;
                parent[next] = cell;
                lists[offer % 2].cells[lists[offer % 2].length++] = next;
            }
        }
    }
    answer = cost[end];
    if (states) *states = reached;
    if (path && !pl_trace(parent, start, end, path)) answer = PL_OUT_OF_MEMORY;
done:
    free(cost);
    free(parent);
    free(lists[0].cells);
    free(lists[1].cells);
    return answer;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    (void)workspace;
    return search(instance, NULL, states);
}

int32_t pl_conveyor_path(const void *instance, pl_path *path) {
    return search(instance, path, NULL);
}

const pl_kernel pl_conveyor_reference = {pl_no_workspace, solve};
