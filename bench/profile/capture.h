/* Runs one variant under one of gperftools' profilers. */
#ifndef PL_BENCH_PROFILE_CAPTURE_H
#define PL_BENCH_PROFILE_CAPTURE_H

#include "bench/engines/engine.h"
#include "bench/profile/profile.h"

bool pl_need_profiler(bool heap, pl_error *error);

/* For an open measurement, and a profile that says whether it is of the heap. The profile holds
 * only if the variant is still running afterwards. `raw`, unless NULL, gets the largest of
 * gperftools' own files. A program is run again until there are `samples`, or for about ten
 * seconds. */
bool pl_capture_profile(pl_measurement *m, size_t variant, uint32_t samples, const char *root,
                        pl_profile *profile, FILE *raw, pl_error *error);

#endif
