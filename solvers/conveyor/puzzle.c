#include <stdio.h>

#include "solvers/conveyor/kernels.h"
#include "solvers/conveyor/moves.h"
#include "solvers/peers/peers.h"

static const pl_solver solvers[] = {
    {"reference", PL_REFERENCE, PL_SCALAR(pl_conveyor_reference),
     "plain search that checks the rest"},
    {"dijkstra", PL_TEXTBOOK, PL_SCALAR(pl_conveyor_dijkstra), "Dijkstra, with a binary heap"},
    {"deque01", PL_BASELINE, PL_SCALAR(pl_conveyor_deque01), "0-1 breadth-first, with a deque"},
    {"bidirectional", PL_TEXTBOOK, PL_SCALAR(pl_conveyor_bidirectional),
     "0-1 search from both ends"},
    {"chain", PL_TUNED, PL_SCALAR(pl_conveyor_chain), "follows the belts without branching"},
    {"tiles", PL_TUNED, PL_VECTOR(pl_conveyor_tiles), "bit planes in tiles, from both ends"},
    {"sweeps", PL_TUNED, PL_VECTOR(pl_conveyor_sweeps),
     "vector minima along diagonals, to 128 a side"},
    {"strip", PL_TUNED, PL_VECTOR(pl_conveyor_strip), "words that span a grid up to 16 wide"},
    {"auto", PL_AUTO, PL_VECTOR(pl_conveyor_auto),
     "the start's own belt, then strip, sweeps or tiles"},
    PL_PEERS(conveyor){0},
};

static bool valid(const void *instance, size_t bytes) {
    const pl_conveyor *grid = instance;
    if (bytes < sizeof *grid || bytes != pl_conveyor_bytes(grid->rows, grid->columns)) return false;
    if (grid->rows > PL_CONVEYOR_MAX_SIDE || grid->columns > PL_CONVEYOR_MAX_SIDE) return false;
    for (uint32_t i = 0; i < pl_conveyor_cells(grid); i++)
        if (grid->arrows[i] >= PL_ARROWS) return false;
    return pl_cell_inside(grid, grid->start) && pl_cell_inside(grid, grid->end);
}

static uint32_t size(const void *instance) {
    const pl_conveyor *grid = instance;
    return grid->rows > grid->columns ? grid->rows : grid->columns;
}

static uint64_t states(uint32_t side) {
    return (uint64_t)side * side;
}

static pl_cell cell_at(const pl_conveyor *grid, uint32_t index) {
    return (pl_cell){index / grid->columns, index % grid->columns};
}

static void describe_step(const void *instance, const pl_path *path, size_t step,
                          char text[PL_STEP_TEXT_BYTES]) {
    const pl_conveyor *grid = instance;
    pl_cell cell = cell_at(grid, path->states[step]);
    bool paid = false;
    if (step > 0) {
        uint32_t before = path->states[step - 1];
        pl_cell carried = pl_cell_step(cell_at(grid, before), grid->arrows[before]);
        paid = carried.row != cell.row || carried.column != cell.column;
    }
    snprintf(text, PL_STEP_TEXT_BYTES, "[%u,%u]%s", cell.row, cell.column, paid ? " (+1)" : "");
}

const pl_puzzle pl_conveyor_puzzle = {
    .name = "conveyor",
    .summary = "the conveyor grid (LeetCode LCP 56 and 1368)",
    .size_meaning = "side",
    .min_size = 1,
    .max_size = PL_CONVEYOR_MAX_SIDE,
    .judge_size = 100,
    .large_size = 2048,
    .solvers = solvers,
    .valid = valid,
    .size = size,
    .states = states,
    .path = pl_conveyor_path,
    .describe_step = describe_step,
};
