/* What a job of puzzles and a job of a function both say: which instances, and which solvers. */
#ifndef PL_BENCH_JOBS_SELECTION_H
#define PL_BENCH_JOBS_SELECTION_H

#include "bench/jobs/section.h"
#include "bench/plan/planner.h"

/* The keys of both kinds. */
#define PL_SELECTION_KEYS                                                                          \
    (PL_TAKES(SIZE) | PL_TAKES(SOLVER) | PL_TAKES(SET) | PL_TAKES(SEED) | PL_TAKES(COUNT) |        \
     PL_TAKES(INPUT) | PL_TAKES(ISA))
#define PL_SOURCE_KEYS (PL_TAKES(SOURCE) | PL_TAKES(CFLAGS) | PL_TAKES(COMPILER) | PL_TAKES(VARY))

typedef struct {
    pl_choice sizes, solvers;
    pl_words baseline, inputs;
    const pl_word *count_word; /* NULL for the default count */
    uint64_t count, seed;
    PL_ARRAY(pl_isa) isas;
    bool isa_was_named;
    bool shares_flags;
    /* The section's own names of solvers, and the head's, which may be meant for another. */
    pl_words own_names, head_names;
} pl_selection;

typedef PL_ARRAY(pl_instances *) pl_instance_sets;

bool pl_read_selection(const pl_section *section, pl_selection *selection, pl_error *error);

/* The size that one of `sizes` means for this workload. */
uint32_t pl_word_size(const pl_word *word, const pl_workload *workload);

typedef PL_ARRAY(uint32_t) pl_sizes;

/* For a function: the sizes that were asked for, or else 1,000, or for checking `to_check`. */
bool pl_sizes_for(const pl_selection *selection, pl_purpose purpose, pl_sizes to_check,
                  pl_sizes *sizes, pl_error *error);

/* How many instances it gets that each have so many items. */
uint32_t pl_count_for(const pl_selection *selection, pl_purpose purpose, double items);

#endif
