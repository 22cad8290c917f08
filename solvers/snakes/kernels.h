/* What the board's solver files offer to its list, and to `auto`. */
#ifndef PL_SOLVERS_SNAKES_KERNELS_H
#define PL_SOLVERS_SNAKES_KERNELS_H

#include "solvers/snakes/snakes.h"

extern const pl_kernel pl_snakes_reference, pl_snakes_bfs_hashset, pl_snakes_bfs_bitset,
    pl_snakes_bidirectional, PL_EACH_ISA(pl_snakes_stride), PL_EACH_ISA(pl_snakes_wave),
    PL_EACH_ISA(pl_snakes_pull), PL_EACH_ISA(pl_snakes_meet), PL_EACH_ISA(pl_snakes_auto);

/* The most squares whose sets fit in a few vector registers. */
enum { PL_SMALL_BOARD = 1024 };

/* These give up rather than take long. The first is for small boards, and the second for medium
 * ones too. */
enum { PL_SNAKES_GAVE_UP = INT32_MIN, PL_MEDIUM_BOARD = 4096 };
int32_t PL_THIS_ISA(pl_snakes_pull_briefly)(const pl_snakes *board, int32_t most_moves,
                                            uint64_t *states);
int32_t PL_THIS_ISA(pl_snakes_walk_phases)(const pl_snakes *board, uint32_t longest_ladder,
                                           uint64_t *states);

int32_t pl_snakes_path(const void *instance, pl_path *path);

#endif
