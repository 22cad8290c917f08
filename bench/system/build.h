/* How this binary was made. The build writes the definition. */
#ifndef PL_BENCH_SYSTEM_BUILD_H
#define PL_BENCH_SYSTEM_BUILD_H

typedef struct {
    const char *version;
    const char *commit; /* with "-dirty" after uncommitted changes; "unknown" outside a checkout */
    const char *compiler, *flags;
    const char *benchmark_version;
} pl_build_info;

extern const pl_build_info pl_build;

#endif
