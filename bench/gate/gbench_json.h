/* Reads what Google Benchmark wrote about benchmarks of one name. */
#ifndef PL_BENCH_GATE_GBENCH_JSON_H
#define PL_BENCH_GATE_GBENCH_JSON_H

#include "bench/gate/gbench_program.h"

/* Takes the one after `namesakes` others. Its times are NAN if the file lacks it or is no JSON. */
bool pl_read_gbench_json(FILE *file, size_t namesakes, pl_gbench_result *result, pl_error *error);

#endif
