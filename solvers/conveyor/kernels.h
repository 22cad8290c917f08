/* What the conveyor's solver files offer to its list, and to `auto`. */
#ifndef PL_SOLVERS_CONVEYOR_KERNELS_H
#define PL_SOLVERS_CONVEYOR_KERNELS_H

#include "solvers/conveyor/conveyor.h"

extern const pl_kernel pl_conveyor_reference, pl_conveyor_dijkstra, pl_conveyor_deque01,
    pl_conveyor_bidirectional, pl_conveyor_chain, PL_EACH_ISA(pl_conveyor_tiles),
    PL_EACH_ISA(pl_conveyor_sweeps), PL_EACH_ISA(pl_conveyor_strip), PL_EACH_ISA(pl_conveyor_auto);

/* `sweeps` and `tiles`, but they soon answer PL_GAVE_UP on a grid that does not suit them. */
extern const pl_kernel PL_EACH_ISA(pl_conveyor_uphill_sweeps), PL_EACH_ISA(pl_conveyor_wary_tiles);

enum { PL_GAVE_UP = INT32_MIN, PL_LONGEST_SWEPT_SIDE = 128, PL_WIDEST_STRIP = 16 };

static inline bool pl_is_strip(const pl_conveyor *grid) {
    return grid->rows <= PL_WIDEST_STRIP || grid->columns <= PL_WIDEST_STRIP;
}

static inline bool pl_can_sweep(const pl_conveyor *grid) {
    return grid->rows <= PL_LONGEST_SWEPT_SIDE && grid->columns <= PL_LONGEST_SWEPT_SIDE;
}

int32_t pl_conveyor_path(const void *instance, pl_path *path);

#endif
