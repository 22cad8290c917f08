/* Which instances each solver takes in a block, and in which rounds. Pure functions. */
#ifndef PL_BENCH_MEASURE_SCHEDULE_H
#define PL_BENCH_MEASURE_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

#include "bench/engines/worker/protocol.h"

/* Short, so that the solvers meet the same machine, yet long beside the cost of a switch. */
#define PL_BLOCK_NS 1.5e6

/* A slow solver takes the pool in slices, and a fast one in whole passes. A lap covers the pool. */
typedef struct {
    uint32_t instances;
    uint32_t slices, passes; /* one of the two is 1 */
    uint32_t runners;        /* how many workers share each lap */
    double lap_ns;
} pl_pace;

/* `pass_ns` is a rough time for one pass over the pool. */
pl_pace pl_pace_for(uint32_t instances, double pass_ns);

/* A slow solver's layouts run the lap as a relay, so that a restart takes no longer than one
 * layout's would. Each gets equally many slices, and always the same ones, so that its restarts
 * repeat the same work. */
pl_pace pl_pace_in_team(pl_pace pace, uint32_t team_size);
bool pl_runs_block(const pl_pace *pace, uint32_t runner, uint32_t block);

/* The number of blocks in the whole laps, at least one, that take about `share_ns`. */
uint32_t pl_blocks_for(const pl_pace *pace, double share_ns);

/* The solver's block number `block`, counted from 0. */
pl_request pl_block_request(const pl_pace *pace, uint32_t block);

/* Spreads a solver's blocks evenly over the rounds, so that all span the same stretch of time. */
bool pl_takes_turn(uint32_t blocks, uint32_t rounds, uint32_t round);

#endif
