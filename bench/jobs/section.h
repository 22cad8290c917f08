/* What the flags, a section of a suite and the suite's head together say about each option. Without
 * a suite, the flags are the section.
 *
 * A flag overrides a suite, unless it is one of those that narrow it. */
#ifndef PL_BENCH_JOBS_SECTION_H
#define PL_BENCH_JOBS_SECTION_H

#include "bench/options/settings.h"
#include "bench/plan/plan.h"

#define PL_NARROWING (PL_TAKES(PUZZLE) | PL_TAKES(FAMILY) | PL_TAKES(SIZE) | PL_TAKES(SOLVER))

enum { PL_FLAGS, PL_OWN, PL_HEAD, PL_LAYERS };

struct pl_section {
    const char *name;
    bool in_suite;
    bool shares_flags; /* and its head, with a job that may give their words another meaning */
    const pl_settings *layers[PL_LAYERS];
    uint64_t takes[PL_LAYERS];      /* the options that count in each */
    pl_words programs;              /* the operands, or the values of the kind's key */
    const char *const *passed_on;   /* flags for Google Benchmark, ending at NULL */
    const pl_plan_request *request; /* all but its jobs, and perhaps its versions */
};

/* The words of one layer, and those that decide for the section. There may be none. */
const pl_words *pl_words_in(const pl_section *section, int layer, pl_option option);
const pl_words *pl_chosen(const pl_section *section, pl_option option);

/* The last of those, or NULL. */
const char *pl_chosen_text(const pl_section *section, pl_option option);

bool pl_is_own(const pl_section *section, pl_option option);

/* For an option that narrows. */
typedef struct {
    pl_words chosen, narrowing;
} pl_choice;

pl_choice pl_choice_of(const pl_section *section, pl_option option);

/* Those of its words that were typed as flags. */
const pl_words *pl_flags_in(const pl_choice *choice);

/* For --set and --vary. Each key takes its values from the first layer that has it. The second
 * leaves out a key from outside the section unless it says {KEY}, and marks the rest as used. */
pl_words pl_all_assignments(const pl_section *section, pl_option option);
pl_words pl_mentioned_assignments(const pl_section *section, pl_option option);

#endif
