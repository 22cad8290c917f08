/* The steps that the conveyor's solvers share, the reference aside. */
#ifndef PL_SOLVERS_CONVEYOR_MOVES_H
#define PL_SOLVERS_CONVEYOR_MOVES_H

#include "solvers/conveyor/conveyor.h"

/* A step off the top or the left wraps to a huge number, which is outside like any other. */
static inline pl_cell pl_cell_step(pl_cell cell, int arrow) {
    static const int32_t down[PL_ARROWS] = {0, 0, 1, -1}, right[PL_ARROWS] = {1, -1, 0, 0};
    return (pl_cell){cell.row + (uint32_t)down[arrow], cell.column + (uint32_t)right[arrow]};
}

static inline bool pl_cell_inside(const pl_conveyor *grid, pl_cell cell) {
    return cell.row < grid->rows && cell.column < grid->columns;
}

/* Queues hold a cell in one word that unpacks without a division. */
static inline uint32_t pl_cell_pack(pl_cell cell) {
    return cell.row << 16 | cell.column;
}

static inline pl_cell pl_cell_unpack(uint32_t packed) {
    return (pl_cell){packed >> 16, packed & 0xffff};
}

#define PL_UNREACHED UINT32_MAX

static inline uint64_t pl_count_reached(const uint32_t *costs, uint32_t cells) {
    uint64_t reached = 0;
    for (uint32_t i = 0; i < cells; i++) reached += costs[i] != PL_UNREACHED;
    return reached;
}

#endif
