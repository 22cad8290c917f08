/* A job is one section of a suite, or the flags alone, with its options resolved. Its kind builds
 * it and lists its cases, and is all that knows what is in it. */
#ifndef PL_BENCH_PLAN_JOB_H
#define PL_BENCH_PLAN_JOB_H

#include "bench/cases/case.h"
#include "bench/plan/version.h"

typedef struct pl_job pl_job;
typedef struct pl_planner pl_planner;
typedef struct pl_section pl_section;

typedef struct {
    /* The flag and the key that make a section this kind. */
    const char *name;
    /* Whether its flag takes the operands for programs, as --command does. Then `help` is that
     * flag's, and `takes_shell_lines` says that its key has no comments. */
    bool runs_programs, takes_shell_lines;
    const char *help;

    /* Sets of options: as flags without a suite, and as a section's keys. */
    uint64_t flags, keys;
    bool takes_benchmark_flags;
    /* Without the flags, to find a section's mistakes however they narrow it. */
    bool is_tried_alone;
    double timeout_seconds; /* by default */

    /* The one step that sees options. It fills the job's own part. */
    bool (*read)(const pl_section *section, pl_job *job, pl_error *error);
    /* All that comes before the clock starts, for every version. */
    bool (*build)(pl_planner *planner, pl_job *job, pl_error *error);
    /* Lists the cases and variants that the job has in one version. The newest comes first. */
    bool (*list)(pl_planner *planner, const pl_job *job, const pl_version *version,
                 pl_error *error);
} pl_job_kind;

struct pl_job {
    const pl_job_kind *kind;
    const char *name; /* its section's; "" for the flags */
    pl_limits limits;
    double budget_seconds;
    enum { PL_USUAL_BUDGET, PL_BUDGET_OF_A_SUITE, PL_BUDGET_OF_A_FLAG } budget_source;
    double threshold_percent; /* if its suite has one */
    bool has_threshold;
    bool explains; /* its variants */

    /* From `read`. */
    const void *own;
    const pl_word *source; /* where an error points that has no better place; may be NULL */
    bool needs_checkout;   /* even of the working tree */
    bool may_use_any_key;  /* of --set, which only its cases can tell */
    bool reads_no_input;   /* though its commands could be given some */

    void *built; /* from `build`, in the plan's copy of the job */
};

typedef PL_ARRAY(pl_job) pl_jobs;

/* Points bad input at the job's section, unless it has a place already. Gives false. */
static inline bool pl_fail_job(const pl_job *job, pl_error *error) {
    if (job->source && error->outcome == PL_BAD_INPUT && !error->file)
        pl_error_blame(error, job->source);
    return false;
}

#endif
