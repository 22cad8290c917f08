/* What the files that plan users' programs share. */
#ifndef PL_BENCH_PLAN_ENTRIES_H
#define PL_BENCH_PLAN_ENTRIES_H

#include "bench/options/grid.h"
#include "bench/plan/sections.h"
#include "bench/system/text.h"

/* One operand, with one combination of --vary filled in. */
typedef struct {
    const char *name, *command;
    pl_program program; /* without its words */
    size_t operand;
    const char *skipped; /* why its revision cannot run it, or NULL */
} pl_program_entry;

/* A section while it is planned, and its entries for one combination of --set. */
typedef struct {
    pl_plan *plan;
    const pl_plan_request *request;
    pl_program_section section;
    bool sides;   /* the operands are one thing in several versions, and their rows get one name */
    bool partial; /* the section has other programs, which may be the ones to use a key */
    bool matched; /* whether its own filter has let a benchmark in */
    const pl_point *point;
    PL_ARRAY(pl_program_entry) entries;
} pl_entries;

bool pl_plan_programs(pl_entries *e, pl_error *error);

/* Whether the filters let a benchmark in, by either of its names. */
bool pl_admit_benchmark(pl_entries *e, const char *name, const char *short_name);

/* Makes the error the entry's reason to be skipped, if the request allows that. */
bool pl_skip_entry(const pl_entries *e, pl_program_entry *entry, pl_error *error);

/* The point's values, and the section if an earlier one has such a case. */
const char *pl_params_for(const pl_entries *e, const char *puzzle, const char *family);

/* Adds a case without variants. The pointer lasts until the next is added. NULL on failure. */
pl_case *pl_add_program_case(const pl_entries *e, pl_case c, pl_error *error);

/* `variant` has its names. A namesake in the case gives them a number. */
bool pl_add_program_variant(const pl_entries *e, pl_case *c, const pl_program_entry *entry,
                            pl_program program, pl_variant variant, pl_error *error);

/* The first part between slashes that is a number, or "". */
const char *pl_size_in_benchmark(const char *name);

bool pl_plan_commands(pl_entries *e, pl_error *error);
bool pl_plan_benchmarks(pl_entries *e, pl_error *error);

#endif
