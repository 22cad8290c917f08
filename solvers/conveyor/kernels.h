/* What the conveyor's solver files offer to its list, and to `auto`. */
#ifndef PL_SOLVERS_CONVEYOR_KERNELS_H
#define PL_SOLVERS_CONVEYOR_KERNELS_H

#include "solvers/conveyor/conveyor.h"

extern const pl_kernel pl_conveyor_reference, pl_conveyor_dijkstra, pl_conveyor_deque01,
    pl_conveyor_bidirectional, pl_conveyor_chain, PL_EACH_ISA(pl_conveyor_tiles),
    PL_EACH_ISA(pl_conveyor_auto);

int32_t pl_conveyor_path(const void *instance, pl_path *path);

#endif
