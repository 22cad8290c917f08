/* Other builds of the lab, as the versions of a job of puzzles. They may have more or less than
 * this one has. */
#ifndef PL_BENCH_JOBS_LABS_H
#define PL_BENCH_JOBS_LABS_H

#include "bench/jobs/solvers.h"

typedef struct {
    const char *puzzle, *name;
    pl_role role; /* these two are a solver's */
    bool has_avx512;
} pl_lab_item;

typedef PL_ARRAY(pl_lab_item) pl_lab_items;

typedef struct {
    const char *programs[PL_LAYOUTS];
    bool is_laid_out;    /* or else it has only the first of those */
    const char *failure; /* if it does not build */
    pl_lab_items solvers, families;
} pl_lab;

/* Builds each version unless it is a program, and asks what it has. One for each, or NULL. */
const pl_lab *pl_open_labs(pl_planner *planner, pl_error *error);

/* Its solvers of a puzzle, ending at a NULL name. */
const pl_solver *pl_solvers_of_lab(const pl_lab *lab, const pl_puzzle *puzzle);

/* Has the lab run a variant, which is skipped if it cannot. */
void pl_move_to_lab(const pl_lab *lab, const char *puzzle, pl_listed_variant *listed);

/* Of a gate's two labs: whether each has the instances, and whether they make other ones. */
typedef struct {
    bool was_asked, in[PL_SIDES], differ;
} pl_lab_instances;

bool pl_ask_for_instances(const pl_lab labs[PL_SIDES], const pl_instances *in,
                          pl_lab_instances *in_labs, pl_error *error);

/* Lists, as unmeasured, the puzzles and families that the flags would take in if this build had
 * them. */
void pl_list_strangers(pl_planner *planner, const pl_job *job, const pl_lab *lab,
                       const pl_version *version, const pl_words *puzzles,
                       const pl_words *families);

#endif
