/* A case: one piece of work, and the variants that meet it. Its texts belong to its plan. */
#ifndef PL_BENCH_CASES_CASE_H
#define PL_BENCH_CASES_CASE_H

#include "bench/build/builds.h"
#include "bench/build/user_solver.h"
#include "bench/cases/reason.h"
#include "bench/workloads/instances.h"

/* The `puzzle` of what is no puzzle. */
#define PL_COMMAND "command"
#define PL_GBENCH "gbench"

enum { PL_MOST_ALIVE = 32 }; /* processes of one case at once */

typedef struct pl_engine pl_engine;

/* A gate's two versions. */
enum { PL_BASE, PL_NEW, PL_SIDES };

static inline const char *pl_side_name(int side) {
    return side == PL_BASE ? "base" : "new";
}

/* What the variants of a case are to each other. */
typedef enum {
    PL_RIVALS,    /* different things, in one version */
    PL_PAIR,      /* one thing in a gate's two versions, the base first */
    PL_REVISIONS, /* the same things at each of several commits, oldest first */
} pl_lineup;

/* What a variant runs under. */
typedef struct {
    double timeout_seconds;         /* for one solve, or one run of a program */
    uint64_t memory_bytes;          /* for one process, the pool aside */
    const char *const *environment; /* NAME=VALUE to add, ending at NULL; may be NULL */
    const char *const *launcher; /* a tool's words to put before it, ending at NULL; may be NULL */
    int messages; /* a descriptor for a worker's standard error; 0 for none from a user solver */
    bool watches_state; /* whether a worker keeps track of its solver's lasting state, */
    uint32_t set_up;    /* as it is after a call on this instance */
    int trace_notes;    /* a descriptor to note the files that it uses in; 0 for none */
} pl_limits;

/* One build of a solver. */
typedef struct {
    const pl_user_solver *user_solver; /* NULL for a built-in solver */
    const char *program; /* the build of the lab that is its worker; NULL for this one */
} pl_layout;

/* For a command that may time itself. */
typedef struct {
    const char *format;         /* as --figures gives it; NULL for any that is noticed */
    const char *stem;           /* the command's own name, which its benchmarks' names follow */
    const pl_words *filters[2]; /* its section's and the flags', if they are for those; or NULL */
} pl_figures_request;

/* A user's command or Google Benchmark program. The shell commands may be NULL. */
typedef struct {
    const char *command;
    const char *const *words;     /* the same, to be started without a shell */
    bool needs_shell;             /* in place of those, and then all in its case get one */
    const pl_build_result *build; /* in whose folder it runs; NULL for the current one */
    const char *const *shell;     /* the words to put before a shell command */
    const char *setup, *prepare, *cleanup;

    const char *input; /* a file for a command to read, or NULL */
    pl_checker checker;
    bool ignore_failure;
    const pl_figures_request *figures; /* NULL if its output is not to be read for any */

    const char *compiled_by; /* NULL unless `command` is a source file, which the lab compiled */

    const char *benchmark;  /* as the program lists it */
    size_t namesakes;       /* that it lists before this one */
    bool is_named_by_cores; /* and so is not there on fewer */
    long idle_waits; /* how often the program gives up the core without running a benchmark */
} pl_program;

typedef struct {
    const char *name;      /* with "#2" when it is entered a second time */
    const char *full_name; /* what other tools call the row; NULL for a solver's, which follows */

    const pl_revision *revision; /* may be NULL */
    const char *skipped;         /* why its revision cannot run it, or NULL */
    pl_reason unmeasured;        /* if it is only listed */
    bool other_instances;        /* than the case's, as its own build would make it */
    bool floor;                  /* only reads each instance, and has no row; it comes last */
    bool explained;              /* as --explain asks */

    size_t version; /* its place among the plan's */

    pl_isa isa;
    const pl_solver *solver;
    const pl_user_solver *user_solver;
    const char *program;
    const pl_layout *layouts; /* PL_LAYOUTS to be timed in place of those two, or NULL */

    const pl_program *own; /* in place of a solver */
} pl_variant;

typedef struct {
    const pl_engine *engine;
    const char *puzzle, *family, *size, *params, *seed; /* the columns that name it; "" for none */
    const char *title;
    const char *figure; /* NULL unless it is a benchmark that the variants printed */
    pl_lineup lineup;
    pl_limits limits;
    const char *pair;        /* in a gate: its name in the comparison */
    pl_instances *instances; /* a puzzle's, which cases may share; or NULL */
    double budget_seconds;
    bool budget_was_given;
    double threshold_percent; /* if its suite has one */
    bool has_threshold;
    bool may_run_over; /* its budget, to tell at which revision a step lies */
    PL_ARRAY(pl_variant) variants;
    size_t baseline;
    bool baseline_gives_way; /* if it fails, as it is only whichever came first */
    bool isa_was_named;
} pl_case;

typedef PL_ARRAY(const pl_case *) pl_case_list;

static inline const char *pl_folder_of(const pl_program *program) {
    return pl_build_folder(program->build);
}

/* NULL unless it is a user's code in a revision. */
static inline const pl_build_result *pl_checkout_of(const pl_variant *variant) {
    if (variant->own) return variant->own->build;
    return variant->user_solver ? variant->user_solver->checkout : NULL;
}

/* False if its variants are only listed. */
static inline bool pl_is_measured(const pl_case *c) {
    return !c->variants.items[c->variants.count - 1].unmeasured;
}

/* The variants but for the floor. */
size_t pl_row_count(const pl_case *c);

/* Those of them that are to be explained. */
size_t pl_explained_count(const pl_case *c);

/* Fails with PL_CANNOT_RUN for a set that exists but cannot run here. */
bool pl_isa_named(const char *name, pl_isa *isa, pl_error *error);

/* Valgrind cannot run AVX-512. */
static inline pl_isa pl_countable_isa(pl_isa isa) {
    return isa == PL_ISA_AVX512 ? PL_ISA_AVX2 : isa;
}

/* "" for what is no solver. */
const char *pl_variant_isa(const pl_variant *variant);

/* Whether the variant's name also stands in the case with another instruction set. */
bool pl_has_namesake(const pl_case *c, const pl_variant *variant);

/* What other tools call a solver's row: puzzle/family/size[/params][/seed=S]/solver[/isa]. Give the
 * isa only where sets are raced, so that a run on one set can be paired with a run on another. */
const char *pl_name_benchmark(const pl_case *c, const char *solver, const char *isa);

#endif
