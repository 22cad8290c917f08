/* meta.json: how, where and with what a run was made. */
#ifndef PL_BENCH_RUNS_META_H
#define PL_BENCH_RUNS_META_H

#include <time.h>

#include "bench/workers/process.h"

/* Raised when a reader of the old files would misread the new. */
#define PL_RUN_FORMAT_VERSION 1

typedef struct {
    time_t time; /* 0 until it happens */
    double load[3];
} pl_moment;

typedef struct {
    /* The caller's part. */
    char *const *command_line; /* borrowed; ends at NULL */
    const char *allocator;
    int cpu;
    pl_limits limits;
    size_t cases_planned;

    size_t cases_finished;
    pl_moment began, ended;
} pl_meta;

pl_moment pl_moment_now(void);

bool pl_meta_complete(const pl_meta *meta);

/* A pl_piece_writer for a pl_meta. */
void pl_write_meta(const void *meta, bool first, FILE *out);

#endif
