/* A workload is what solvers are given to do: one of the lab's puzzles, or a user's own function.
 * Whatever checks, shrinks, shows or saves instances goes through this, and does not ask which.
 *
 * An answer is JSON text, wherever it comes from. */
#ifndef PL_BENCH_WORKLOADS_WORKLOAD_H
#define PL_BENCH_WORKLOADS_WORKLOAD_H

#include <stdio.h>

#include "bench/workloads/checker.h"
#include "generators/generator.h"

typedef struct pl_workload pl_workload;
typedef struct pl_pool pl_pool;
typedef struct pl_user_solver pl_user_solver;

/* A solver that is asked for the right answers. */
typedef struct {
    const pl_solver *solver;
    const pl_user_solver *user_solver; /* NULL for a built-in one */
    double timeout_seconds;            /* for one solve */
    double hasty_seconds;              /* the same while a failure is shrunk */
} pl_reference;

typedef struct {
    bool claims_come_first;       /* a file's answer stands even against the reference's */
    bool instances_are_arguments; /* as a solution takes them */
    bool knows_its_rules;         /* so a shrunk instance is still a legal one */

    /* Instances. */
    bool (*valid)(const pl_workload *w, const pl_instance *instance);
    uint32_t (*size)(const pl_workload *w, const void *instance);
    uint64_t (*states)(const pl_workload *w, uint32_t size);
    /* Why the judge would never send it, or NULL. */
    const char *(*beyond_limits)(const pl_workload *w, const void *instance);
    /* As a pl_judge's. */
    pl_simplification (*simplify)(const pl_workload *w, pl_instance *instance, size_t step);

    /* Answers, to one of a pool's instances. `right` is NULL if none is known. */
    bool (*accepts)(const pl_pool *pool, size_t index, const char *answer, const char *right,
                    bool *passes, pl_error *error);
    /* Of one that it did not accept, such as "answered 3, not 4". */
    const char *(*complaint)(const pl_pool *pool, size_t index, const char *answer);

    /* One line that --input reads. `expected` may be NULL. */
    void (*write)(const pl_workload *w, const void *instance, const char *expected, FILE *out);
    /* For the author of a solution with this signature, which may be NULL. */
    bool (*show)(const pl_workload *w, const pl_signature *signature, const void *instance,
                 FILE *out, pl_error *error);
    /* Prints a line on how the right answer comes about, if it can tell. */
    bool (*explain)(const pl_workload *w, const void *instance, FILE *out, pl_error *error);
} pl_workload_methods;

struct pl_workload {
    const pl_workload_methods *methods;
    const char *name;
    bool names_one_of_many; /* functions that are compared, and so would mislead in a title */
    const pl_generator *generator; /* a puzzle's, for what only puzzles have */
    const pl_solver *solvers;      /* built in, ending at a NULL name */
    bool can_shrink;
    pl_checker checker;
    /* One that is trusted, or else the solutions themselves, of which the first that can answers.
     */
    PL_ARRAY(pl_reference) references;
    bool trusts_its_reference;
};

#endif
