#include "generators/conveyor/judge.h"

static void write_codes(const void *instance, FILE *out) {
    const pl_conveyor *grid = instance;
    fputs("\"grid\":[[", out);
    for (uint32_t i = 0; i < pl_conveyor_cells(grid); i++) {
        if (i > 0) fputs(i % grid->columns ? "," : "],[", out);
        putc_unlocked('1' + grid->arrows[i], out);
    }
    fputs("]]", out);
}

static const char *not_between_corners(const void *instance) {
    const pl_conveyor *grid = instance;
    bool corners = pl_conveyor_index(grid, grid->start) == 0 &&
                   pl_conveyor_index(grid, grid->end) + 1 == pl_conveyor_cells(grid);
    return corners ? NULL : "minCost always goes from the top left to the bottom right";
}

static const char *beyond_limits(const void *instance) {
    const pl_conveyor *grid = instance;
    return grid->rows > LONGEST_SIDE || grid->columns > LONGEST_SIDE
               ? "the judge's grids are at most 100 a side"
               : NULL;
}

static const pl_signature signatures[] = {
    {"conveyorBelt",
     {{"matrix", PL_STRINGS}, {"start", PL_NUMBERS}, {"end", PL_NUMBERS}},
     NULL,
     NULL},
    {"minCost", {{"grid", PL_NUMBER_ROWS}}, not_between_corners, write_codes},
    {0},
};

const pl_judge pl_conveyor_judge = {signatures, beyond_limits, pl_conveyor_awkward,
                                    pl_conveyor_mutate, pl_conveyor_simplify};
