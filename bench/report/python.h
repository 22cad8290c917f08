/* Hands a report's data to the Python that draws it. */
#ifndef PL_BENCH_REPORT_PYTHON_H
#define PL_BENCH_REPORT_PYTHON_H

#include "bench/runs/load.h"

/* `data` has "runs", "history", "pictures", "solvers" and "title". */
bool pl_draw_report(const json_t *data, const char *folder, pl_error *error);

#endif
