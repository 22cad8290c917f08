/* Runs a tool for what it prints. How it ended is left in the pl_tool. */
#ifndef PL_BENCH_SYSTEM_OUTPUT_H
#define PL_BENCH_SYSTEM_OUTPUT_H

#include <limits.h>

#include "bench/system/child.h"
#include "bench/system/scratch.h"

/* Fails unless it is installed and has --shell=none. */
bool pl_need_hyperfine(pl_error *error);

/* Opens `output` and leaves it ready to read. Close it even if this fails. */
bool pl_read_tool(pl_tool *tool, pl_scratch *output, pl_error *error);

/* The first line, or "". */
bool pl_ask_tool(pl_tool *tool, char answer[PATH_MAX], pl_error *error);

/* The next line without its end, cut to fit. False after the last. */
bool pl_next_line(FILE *stream, char *line, size_t room);

#endif
