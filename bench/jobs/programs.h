/* What the kinds of job that run users' programs share: their options, their checkouts, and the
 * making of their cases. */
#ifndef PL_BENCH_JOBS_PROGRAMS_H
#define PL_BENCH_JOBS_PROGRAMS_H

#include "bench/jobs/section.h"
#include "bench/options/grid.h"
#include "bench/plan/planner.h"

enum { PL_PROGRAM_TIMEOUT_SECONDS = 600 };

#define PL_PROGRAM_FLAGS                                                                           \
    (PL_TAKES(PROGRAM) | PL_TAKES(SET) | PL_TAKES(VARY) | PL_TAKES(NAME) | PL_TAKES(SETUP) |       \
     PL_TAKES(PREPARE) | PL_TAKES(CLEANUP) | PL_TAKES(BUILD) | PL_TAKES(OVERLAY) |                 \
     PL_TAKES(FILTER))
#define PL_COMMAND_FLAGS                                                                           \
    (PL_PROGRAM_FLAGS | PL_TAKES(STDIN) | PL_TAKES(SHELL) | PL_TAKES(IGNORE_FAILURE) |             \
     PL_TAKES(CHECK) | PL_TAKES(FIGURES))
#define PL_COMPILING_FLAGS (PL_TAKES(CFLAGS) | PL_TAKES(COMPILER))
#define PL_GBENCH_FLAGS (PL_PROGRAM_FLAGS | PL_COMPILING_FLAGS | PL_TAKES(VARIANTS))
#define PL_PROGRAM_KEYS (PL_COMMAND_FLAGS | PL_TAKES(VARIANTS))

/* One program, with the values of --set and --vary filled in. */
typedef struct {
    const char *name;
    size_t operand;
    pl_program program;   /* without its words */
    const char *cflags;   /* NULL unless its command is a source file, for the lab to compile */
    const char *compiler; /* of such a file; NULL for the usual one */
    const char *skipped;  /* why its version cannot run it, or NULL */
} pl_contender;

typedef PL_ARRAY(pl_contender) pl_contenders;

/* Those that race each other. Where versions are compared, each program is a race by itself. */
typedef struct {
    const char *section; /* with the program's name, if that tells it from others */
    pl_point point;
    pl_contenders contenders;
} pl_race;

typedef struct {
    PL_ARRAY(pl_race) races;
    pl_words programs, overlay, filters, baseline;
    const char *build, *figures; /* NULL for none */
    const char *const *passed_on;
    enum { PL_SHELL_IF_NEEDED, PL_SHELL_ALWAYS, PL_SHELL_NEVER } shell;
    bool races_functions;
    bool baseline_is_own;
} pl_program_job;

/* A kind's `read` and `build`. The job's own part is a pl_program_job. */
bool pl_read_programs(const pl_section *section, pl_job *job, pl_error *error);
bool pl_build_programs(pl_planner *planner, pl_job *job, pl_error *error);

/* One race of a job, while it is listed. */
typedef struct {
    pl_planner *planner;
    const pl_job *job;
    const pl_race *race;
    const pl_version *version;
    void **notes; /* for the kind, from one version of this race to the next; NULL at first */
} pl_race_listing;

pl_race_listing pl_listing_of(pl_planner *planner, const pl_job *job, size_t race,
                              const pl_version *version);

/* For a kind's `list`: calls `list_race` for each. */
typedef bool pl_race_lister(const pl_race_listing *listing, pl_error *error);
bool pl_list_races(pl_planner *planner, const pl_job *job, const pl_version *version,
                   pl_race_lister *list_race, pl_error *error);

/* The race's contenders as a version has them. */
bool pl_contenders_in(const pl_race_listing *listing, const pl_version *version,
                      pl_contenders *contenders, pl_error *error);

/* Makes the error the contender's reason to be skipped, if the plan allows that. */
bool pl_skip_contender(const pl_race_listing *listing, pl_contender *contender, pl_error *error);

/* The race's values, and its section if an earlier race has such a case. */
const char *pl_race_params(const pl_race_listing *listing, const char *puzzle, const char *family);

/* For a benchmark that the job's own filters let in. A section must have one. */
void pl_note_a_match(const pl_race_listing *listing);

/* `variant` needs only its names. Among rivals, a namesake gives them a number. */
bool pl_list_contender(const pl_race_listing *listing, pl_listed_case *listed,
                       const pl_contender *contender, pl_listed_variant variant, pl_error *error);

#endif
