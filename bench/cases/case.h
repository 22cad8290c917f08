/* A case: one pool of instances, and the solvers that meet it. */
#ifndef PL_BENCH_CASES_CASE_H
#define PL_BENCH_CASES_CASE_H

#include "bench/build/user_solver.h"
#include "bench/cases/pool.h"

enum { PL_MOST_VARIANTS = 32, PL_CASE_TEXT_BYTES = 1024 };

#define PL_AWKWARD "awkward"

typedef struct {
    const pl_solver *solver;
    pl_isa isa;
    const pl_user_solver *user_solver; /* NULL for a built-in solver */
    const char *program;           /* the build of the lab that is its worker; NULL for this one */
    char name[PL_NAME_BYTES + 24]; /* the solver's, with "#2" when it is entered a second time */
} pl_variant;

typedef struct {
    pl_recipe recipe;   /* without a family when the instances were read */
    const char *origin; /* the family's name, "input", "edge-cases" or PL_AWKWARD */
    char parameters[PL_CASE_TEXT_BYTES]; /* the family's, or file=PATH */
    uint32_t count;
    bool within_judge_limits; /* whether a solution is spared what the judge would not send */
    double budget_seconds;
    uint32_t fewest_restarts; /* 0 for the usual number */
    uint32_t laps_wanted;     /* in a restart, as far as the budget allows; or 0 */
    uint32_t team_size;       /* so many variants in a row are layouts of one solver; or 0 */
    pl_variant variants[PL_MOST_VARIANTS];
    size_t variant_count, baseline;
    bool baseline_was_named, isa_was_named;
    pl_pool pool; /* a family's stays empty until pl_case_fill */
} pl_case;

/* About a million states' worth. It follows from the case alone, so that a workload is the same on
 * every machine, and is enough that a branch predictor cannot learn the pool. */
uint32_t pl_default_count(const pl_recipe *recipe);

bool pl_case_fill(pl_case *c, pl_error *error);

/* Whether the variant's name also stands in the case with another instruction set. */
bool pl_has_namesake(const pl_case *c, const pl_variant *variant);

/* Such as "lock random (dead=0.05), size 4". */
void pl_case_title(const pl_case *c, char text[PL_CASE_TEXT_BYTES]);

typedef struct {
    char text[PL_MESSAGE_BYTES];
} pl_benchmark_name;

/* What other tools call a row: puzzle/family/size[/params][/seed=S]/solver[/isa]. Give the isa only
 * where sets are raced, so that a run on one set can be paired with a run on another. */
pl_benchmark_name pl_name_benchmark(const char *puzzle, const char *family, uint32_t size,
                                    const char *parameters, const char *seed, const char *solver,
                                    const char *isa);

/* Where an instance came from: "FILE:LINE" or "instance 3". */
void pl_case_place(const pl_case *c, size_t index, char text[PL_CASE_TEXT_BYTES]);

#endif
