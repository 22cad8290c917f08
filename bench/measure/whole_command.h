/* Measures one case as whole `puzzlelab solve` commands, timed by hyperfine. */
#ifndef PL_BENCH_MEASURE_WHOLE_COMMAND_H
#define PL_BENCH_MEASURE_WHOLE_COMMAND_H

#include "bench/measure/race.h"

bool pl_need_hyperfine(pl_error *error);

/* A sample is one command, which reads and solves the whole pool. */
pl_measure_fn pl_race_commands;

#endif
