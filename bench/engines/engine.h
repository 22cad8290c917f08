/* An engine runs one variant for one batch. It knows nothing of rounds, statistics or files.
 *
 * What a variant does wrong is no error: it becomes the status in its result, and the variant is
 * not run again. A function fails only if the lab cannot go on, is interrupted or runs out of time.
 */
#ifndef PL_BENCH_ENGINES_ENGINE_H
#define PL_BENCH_ENGINES_ENGINE_H

#include <jansson.h>

#include "bench/cases/case.h"
#include "bench/engines/callgrind.h"
#include "bench/engines/samples.h"
#include "bench/engines/status.h"
#include "bench/statistics/estimates.h"
#include "bench/system/child.h"

#define PL_PRINTED_RATE "printed_rate"
#define PL_ABOUT_RATES "A rate is shown as the time for one unit, so 500 MB/s is 2 ms."

/* All that is known of one variant. A figure that it lacks is NAN. */
typedef struct {
    /* From the engine. */
    pl_status status;
    pl_reason caution; /* about an ok row's figures */
    bool checked;      /* whether its answers are */
    double memory_bytes, workspace_bytes, states, instructions;
    double instructions_doubt; /* by how much the count depends on the number of calls */
    json_t *counters;          /* by name; may be NULL */
    json_t *counter_ranges;    /* likewise, as [least, greatest] over its timed launches */
    json_t *label;             /* a benchmark's own; may be NULL */
    double counted_ns;         /* for a call, in the batch that gave the counters; or 0 */
    double rounding;           /* of a figure that it printed, as a share of that */
    double pass_seconds;       /* roughly, for one pass, with all that is not timed */
    double timed_share;        /* of what a profile takes in */
    double first_run_ns;       /* where later runs may find its work done */
    bool several_cores;        /* it may use more than one */
    bool only_computes;        /* as far as is known: it neither waits, nor writes, nor has help */
    bool may_age;              /* so that a short life may hide a cost */
    bool writes_state;         /* that outlasts a call, and so may remember answers */

    /* Of the files that it used, where they are traced. */
    pl_trace set_up;     /* what its --setup installed */
    pl_texts code_files; /* that its first run read */

    /* From the scheduler. */
    const char *explain_detail; /* what --explain left out, or counted otherwise; or "" */
    double least_ratio;         /* to the baseline, if it was far behind when time ran out */
    double control_speedup;     /* if the control rounds had not confirmed the others by then */
    double later_call_ns;       /* if it remembers answers; `time_ns` is then a first call's */
    pl_interval first_speedup;  /* of first calls, if it or the baseline remembers answers */
    double round_ns[PL_MOST_ROUNDS];
    double slice_ns[2][PL_MOST_SLICES]; /* measured twice */
    pl_interval pool_ns; /* the time on this pool, where `time_ns` is that on its family */

    pl_interval time_ns, speedup, over_floor;
    pl_interval steady_ns; /* among revisions: the time, without the drift from round to round */
} pl_result;

/* One case while it is measured, and afterwards. */
typedef struct pl_measurement {
    const pl_case *c;
    pl_limits limits;
    pl_metric metric;
    bool lists_code;    /* the files of it, for a run that may be resumed */
    size_t baseline;    /* the case's, unless that gave way */
    pl_result *results; /* one for each variant */
    void *state;        /* the engine's, while it is open */

    pl_samples samples;   /* as taken, those of variants that failed later among them */
    uint64_t pool_hash;   /* which outlasts the pool */
    bool wants_more_time; /* for a pair that cannot pass yet, and that a time limit stopped */
    size_t slices;        /* of the pool, timed apart */
    double sliced_share;  /* how many pools they make, once all are timed */

    /* One for each benchmark that its commands print. They have the same variants and rounds. */
    PL_ARRAY(struct pl_measurement *) figures;
    bool has_only_figures; /* and no rows of its own */
} pl_measurement;

typedef struct {
    pl_event_counts mean;      /* for one call */
    double instructions_doubt; /* as in a result; only where the engine has any */
} pl_call_count;

/* A profiler or a counter around a variant, in the limits' `environment` and `launcher`. */
typedef struct {
    enum { PL_COUNTER, PL_CPU_PROFILER, PL_HEAP_PROFILER } kind;
    pl_limits limits;
    const char
        *path;       /* a counter's folder, or where the names of a profiler's files are to begin */
    uint32_t amount; /* of instances to count, or of samples to take */
    bool by_wall_clock; /* to sample a program far more often, but also while it waits */
    pl_ending *ending;  /* gets a profiled program's */

    /* A counter's. With 0, it counts a worker's first pass. Otherwise it counts so many passes
     * after that one, without the worker's own loop, and looks for no doubt. */
    uint32_t warm_passes;
    pl_call_count *count;
} pl_wrapper;

/* What an engine can make of a batch. */
typedef enum {
    /* A process lives from `start` to `stop`, and takes any slice of a pool any number of times.
     * Its times and profiles are of the calls alone. */
    PL_BATCH_OF_CALLS,
    /* One run of a program, however long that takes. */
    PL_BATCH_OF_ONE_RUN,
    /* A process lives for one batch, which lasts about as long as it is asked to. */
    PL_BATCH_OF_ANY_LENGTH,
} pl_batch_kind;

/* The two work as pl_now_seconds and pl_set_deadline do. */
typedef struct {
    double (*now)(void);
    double (*set_deadline)(double deadline);
} pl_clock;

extern const pl_clock pl_real_clock;

/* Those with a `variant` take its index. */
struct pl_engine {
    const char *metric; /* the column */
    const char *noun;   /* what people call a variant */
    pl_batch_kind batch;
    double batch_seconds; /* the best length of a batch of calls */
    const pl_clock *clock;

    bool (*open)(pl_measurement *m, pl_error *error);
    /* A first run, which is not timed, and fills the engine's part of the result. */
    bool (*check)(pl_measurement *m, size_t variant, pl_error *error);
    /* After those of all variants; may be NULL. */
    bool (*end_checks)(pl_measurement *m, pl_error *error);
    /* Before each round; may be NULL. */
    void (*begin_round)(pl_measurement *m);
    /* Fills in the batch's figures. Of any length, it takes about `seconds` and sets `passes`. */
    bool (*run)(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error);
    /* Only for batches of calls. */
    bool (*start)(pl_measurement *m, size_t variant, size_t layout, pl_error *error);
    void (*stop)(pl_measurement *m, size_t variant);
    /* Likewise, for a variant that `writes_state`. Gives by how much a call that finds that state
     * as it was at the start takes longer than one that repeats the call before it. `place` names
     * the variant, a layout that was started, and in `first` an instance. */
    bool (*time_first_call)(pl_measurement *m, const pl_sample *place, double *excess_ns,
                            pl_error *error);
    /* Only where `check` can set `only_computes`. Runs one batch, or a pair's two at once, on one
     * core and under a guard. A variant that tries more loses `only_computes`, and the figures are
     * then of no use. */
    bool (*run_guarded)(pl_measurement *m, pl_sample *batches, size_t count, pl_error *error);
    /* Runs it once under a tool, which leaves its own files. */
    bool (*wrap)(pl_measurement *m, size_t variant, const pl_wrapper *wrapper, pl_error *error);
    /* Whenever `open` has set the state, even if it then failed. */
    void (*close)(pl_measurement *m);
};

extern const pl_engine pl_worker_engine, pl_command_engine, pl_startup_engine, pl_gbench_engine;

const char *pl_metric_name(pl_metric metric);

/* Set `c`, `limits`, `metric` and the samples' folder, and all else to zeros. Close and then free
 * the measurement even if opening fails. Closing ends the engine's part, and keeps the results. */
bool pl_measurement_open(pl_measurement *m, pl_error *error);
bool pl_measurement_begin(pl_measurement *m, pl_error *error); /* without an engine */
void pl_measurement_close(pl_measurement *m);
void pl_measurement_free(pl_measurement *m);

static inline bool pl_is_running(const pl_measurement *m, size_t variant) {
    return m->results[variant].status.code == PL_OK;
}

static inline bool pl_is_explained(const pl_measurement *m, size_t variant) {
    return m->c->variants.items[variant].explained && pl_is_running(m, variant);
}

/* The engine's `check`. Where it matters, this also finds which code the variant reads, and fails
 * if a revision reads what is not its own. */
bool pl_run_first(pl_measurement *m, size_t variant, pl_error *error);

/* A variant that has failed or is skipped is so in all the figures too. */
void pl_fail_figures_with_commands(const pl_measurement *m);

/* Those that have rows, from 0 until NULL: the measurement itself, unless only its figures were
 * asked for, and then those. */
pl_measurement *pl_shown_part(const pl_measurement *m, size_t index);

size_t pl_count_running(const pl_measurement *m);

/* Whether it is a gate's, and both sides still run. */
static inline bool pl_is_live_pair(const pl_measurement *m) {
    return m->c->lineup == PL_PAIR && pl_count_running(m) == PL_SIDES;
}

/* Closes the scope that was opened for a step of this variant's. Only its status, and the error
 * unless `ok`, outlast that. Returns `ok`. */
bool pl_end_batch(pl_scope scope, pl_measurement *m, size_t variant, bool ok, pl_error *error);

static inline bool pl_batches_calls(const pl_case *c) {
    return c->engine->batch == PL_BATCH_OF_CALLS;
}

/* In calls or runs. */
static inline uint32_t pl_pass_length(const pl_case *c) {
    return pl_batches_calls(c) ? c->instances->count : 1;
}

#endif
