/* Measures one case as whole `puzzlelab solve` commands, timed by hyperfine. */
#ifndef PL_BENCH_MEASURE_WHOLE_COMMAND_H
#define PL_BENCH_MEASURE_WHOLE_COMMAND_H

#include "bench/measure/hyperfine.h"
#include "bench/measure/race.h"

/* A sample is one command, which reads and solves the whole pool. */
pl_measure_fn pl_race_commands;

#endif
