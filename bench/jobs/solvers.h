/* Chooses the solvers for a set of instances, and lists them as its case. */
#ifndef PL_BENCH_JOBS_SOLVERS_H
#define PL_BENCH_JOBS_SOLVERS_H

#include "bench/jobs/selection.h"

/* Those that a job may choose from. Built-in ones end at a NULL name. */
typedef struct {
    const pl_solver *built_in;
    const pl_user_solvers *own;
} pl_solver_supply;

typedef PL_ARRAY(pl_listed_variant) pl_chosen_solvers;

/* Each on its instruction sets; none if the flags narrow the instances away. Marks the words that
 * chose them. */
pl_chosen_solvers pl_choose_solvers(const pl_planner *planner, const pl_selection *selection,
                                    const pl_instances *in, pl_solver_supply supply,
                                    const pl_version *version);

/* The columns and the title of their case. */
pl_case pl_case_of(pl_instances *in);

/* Jobs that select the same instances share their case. */
bool pl_list_solvers(pl_planner *planner, const pl_job *job, const pl_selection *selection,
                     pl_instances *in, const pl_chosen_solvers *chosen, const pl_version *version,
                     pl_error *error);

/* The built-in solvers of the puzzles that the words admit. */
pl_names pl_solver_names(const pl_words *puzzles);

/* Fails on a word of --solver or --baseline that names none of these, with the nearest that do. */
bool pl_check_solver_words(const pl_words *words, const pl_names *built_in,
                           const pl_user_solvers *own, pl_error *error);

/* Instead marks those that name one as used, since the rest may be another job's. */
void pl_use_solver_words(const pl_words *words, const pl_names *built_in,
                         const pl_user_solvers *own);

#endif
