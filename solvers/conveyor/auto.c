/* Rides the start's own belt, which costs next to nothing when it misses the end. Then searches a
 * thin grid with `strip`, and tries `sweeps` on a small one that must be crossed against the wind.
 * All others go to `tiles`, as do those on which `sweeps` finds the going easier or more winding
 * than it looked. A belt that weaves between tiles is left to `chain`. */
#define PL_NARROW
#include "solvers/conveyor/belt.h"
#include "solvers/conveyor/kernels.h"

enum { SHORTEST_SWEPT_SIDE = 40, SAMPLED_CELLS = 128, HEADWIND_PERCENT = 70 };
enum { SMALL_GRID = 8192, SHORT_TRIP = 10, SHORT_STRIP_TRIP = 3 };

static const pl_kernel *const uphill_sweeps = &PL_THIS_ISA(pl_conveyor_uphill_sweeps);

static const pl_kernel *search_for(const pl_conveyor *grid) {
    if (pl_is_strip(grid)) return &PL_THIS_ISA(pl_conveyor_strip);
#if defined(PL_BUILD_AVX512)
    /* AVX2's tiles are wide enough, and quicker. */
    if (grid->columns <= 32) return &pl_conveyor_wary_tiles_avx2;
#endif
    return &PL_THIS_ISA(pl_conveyor_wary_tiles);
}

static uint32_t gap(uint32_t from, uint32_t to) {
    return from < to ? to - from : from - to;
}

/* A plain search may then be over before the first tiles are read. */
static bool is_short_trip(const pl_conveyor *grid) {
    return pl_conveyor_cells(grid) <= SMALL_GRID &&
           gap(grid->start.row, grid->end.row) + gap(grid->start.column, grid->end.column) <=
               (pl_is_strip(grid) ? SHORT_STRIP_TRIP : SHORT_TRIP);
}

static bool spans_most_of(uint32_t side, uint32_t from, uint32_t to) {
    return side >= SHORTEST_SWEPT_SIDE && gap(from, to) >= side * 3 / 4;
}

static bool crosses_small_grid(const pl_conveyor *grid) {
    return pl_can_sweep(grid) && spans_most_of(grid->rows, grid->start.row, grid->end.row) &&
           spans_most_of(grid->columns, grid->start.column, grid->end.column);
}

/* Whether most arrows in the middle of the grid point away from the end. */
static bool has_headwind(const pl_conveyor *grid) {
    uint8_t across = grid->end.column < grid->start.column ? PL_RIGHT : PL_LEFT;
    uint8_t along = grid->end.row < grid->start.row ? PL_DOWN : PL_UP, against = 0;
    const uint8_t *sample = grid->arrows + (pl_conveyor_cells(grid) - SAMPLED_CELLS) / 2;
    for (int i = 0; i < SAMPLED_CELLS; i++)
        against = (uint8_t)(against + ((sample[i] == across) | (sample[i] == along)));
    return against * 100 >= SAMPLED_CELLS * HEADWIND_PERCENT;
}

static size_t workspace_bytes(const void *instance) {
    size_t searching = search_for(instance)->workspace_bytes(instance);
    size_t sweeping = crosses_small_grid(instance) ? uphill_sweeps->workspace_bytes(instance) : 0;
    size_t plain = (is_short_trip(instance) ? pl_conveyor_deque01 : pl_conveyor_chain)
                       .workspace_bytes(instance),
           most = searching > sweeping ? searching : sweeping;
    return most > plain ? most : plain;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    if (is_short_trip(instance)) return pl_conveyor_deque01.solve(instance, workspace, states);
    uint64_t ridden = 0;
    if (pl_belt_arrives(instance, &ridden)) {
        if (states) *states = ridden;
        return 0;
    }
    if (crosses_small_grid(instance) && has_headwind(instance)) {
        int32_t cost = uphill_sweeps->solve(instance, workspace, states);
        if (cost != PL_GAVE_UP) return cost;
    }
    int32_t cost = search_for(instance)->solve(instance, workspace, states);
    return cost != PL_GAVE_UP ? cost : pl_conveyor_chain.solve(instance, workspace, states);
}

const pl_kernel PL_THIS_ISA(pl_conveyor_auto) = {workspace_bytes, solve};
