/* What the files that plan users' programs share. */
#ifndef PL_BENCH_PLAN_ENTRIES_H
#define PL_BENCH_PLAN_ENTRIES_H

#include "bench/options/grid.h"
#include "bench/plan/programs.h"

/* One operand, with one combination of --vary filled in. */
typedef struct {
    const char *name, *command;
    pl_program program; /* without its words */
    size_t operand;
} pl_program_entry;

/* The entries for one combination of --set. */
typedef struct {
    pl_plan *plan;
    const pl_program_request *request;
    const pl_point *point;
    PL_ARRAY(pl_program_entry) entries;
} pl_entries;

/* Adds a case without variants. The pointer lasts until the next is added. NULL on failure. */
pl_case *pl_add_program_case(const pl_entries *e, pl_case c, pl_error *error);

/* `variant` has its names. A namesake in the case gives them a number. */
bool pl_add_program_variant(const pl_entries *e, pl_case *c, const pl_program_entry *entry,
                            pl_program program, pl_variant variant, pl_error *error);

bool pl_plan_commands(const pl_entries *e, pl_error *error);
bool pl_plan_benchmarks(const pl_entries *e, pl_error *error);

#endif
