/* A solver's scratch memory. It ends at a guard page, so that an overrun is a crash. */
#ifndef PL_BENCH_ENGINES_WORKER_WORKSPACE_H
#define PL_BENCH_ENGINES_WORKER_WORKSPACE_H

#include "bench/workloads/pool.h"

/* Start from all zeros. */
typedef struct {
    char *pages;
    size_t bytes; /* up to the guard page */
} pl_workspace;

/* Makes room for at least `bytes`. Pages take memory only once they are touched. */
bool pl_workspace_reserve(pl_workspace *workspace, size_t bytes, pl_error *error);

/* Touches every page, so that no timed solve pays for a page fault. */
void pl_workspace_touch(const pl_workspace *workspace);

/* Gives the last `bytes` before the guard page, filled with garbage. */
void *pl_workspace_poisoned(const pl_workspace *workspace, size_t bytes, uint8_t garbage);

void pl_workspace_free(pl_workspace *workspace);

/* The most that the kernel needs for any instance of the pool; PL_DECLINED if it declines one. */
size_t pl_workspace_needed(const pl_kernel *kernel, const pl_pool_view *pool);

#endif
