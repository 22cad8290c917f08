/* Holds the files that a revision's build or program read against that revision's checkout. One
 * that takes its code from elsewhere would be timed in the other revisions' place. */
#ifndef PL_BENCH_BUILD_OWN_CODE_H
#define PL_BENCH_BUILD_OWN_CODE_H

#include "bench/build/builds.h"

/* Whether it is one of several revisions, and the user has not shared all files among them. */
bool pl_must_run_own_code(const pl_build_result *build);

/* Each takes NULL for no checkout. `set_up` is the trace of the program's --setup. Code from
 * elsewhere is PL_BAD_INPUT, of the kind PL_WRONG_CODE; a trace with gaps is PL_CANNOT_RUN. */
bool pl_check_build_inputs(const pl_build_result *build, const pl_trace *trace, pl_error *error);
bool pl_check_setup_inputs(const pl_build_result *build, const pl_trace *trace, pl_error *error);
bool pl_check_run_inputs(const pl_build_result *build, const pl_trace *set_up,
                         const pl_trace *trace, pl_error *error);

/* Whether a run read a file of its checkout that is no code, and differs among the revisions. */
bool pl_reads_changed_data(const pl_build_result *build, const pl_trace *trace);

#endif
