/* A line on standard error, with nothing in it that could drive a terminal. */
#ifndef PL_BENCH_SYSTEM_REMARK_H
#define PL_BENCH_SYSTEM_REMARK_H

#include "support/error.h"

void pl_remark(const char *format, ...) PL_PRINTF(1);

#endif
