/* Users' own solvers: solutions written for the judge, and plug-ins. Only a worker runs them. */
#ifndef PL_BENCH_BUILD_USER_SOLVER_H
#define PL_BENCH_BUILD_USER_SOLVER_H

#include <limits.h>

#include "bench/build/languages.h"
#include "bench/build/layouts.h"
#include "bench/build/prototype.h"
#include "bench/options/words.h"
#include "bench/workloads/function.h"

enum { PL_NAME_BYTES = 160, PL_SOLVE_TIMEOUT_SECONDS = 10 };

/* In a list of solvers, it stands for all of the user's. */
#define PL_OWN_SOLVERS "own"

#define PL_EVERY_VERSION SIZE_MAX

/* The files that the code around a solution seems to come from. */
#define PL_HEADERS_FILE "<the judge's headers>"
#define PL_CALL_FILE "<the judge's call>"

typedef struct pl_helpers pl_helpers;

struct pl_user_solver {
    pl_solver solver; /* with a name, and no kernels */
    const char *name;
    const char *own_name; /* before any number that tells it from a namesake */
    const pl_workload *workload;
    size_t version;        /* its place among a plan's, or PL_EVERY_VERSION */
    const char *file;      /* as the user gave it */
    const char *function;  /* [CLASS.]FUNCTION, or the plug-in's own name for it */
    const char *library;   /* the file itself, if it is interpreted */
    const char *sanitizer; /* the runtime that a worker must preload, or "" */
    const char *build;     /* the compiler, its flags and a hash of the source; "" for a plug-in */

    /* NULL for a plug-in. */
    const pl_language *language;
    const pl_signature *signature;
    pl_prototype *prototype;
    pl_helpers *helpers;       /* may be NULL */
    const char *compiler;      /* as in a pl_source_file */
    bool needs_newer_compiler; /* than the usual one, so that the lab chose `compiler` */
    const char *cflags, *unit;
    const pl_build_result *checkout; /* where the compiler runs; NULL for none */

    const char *failure;           /* why it cannot run, or NULL */
    bool was_named;                /* and not found in a folder */
    const pl_user_solver *layouts; /* itself in each of PL_LAYOUTS, or NULL */
    /* If no case takes its file, that is no matter, worth a word, or a mistake. */
    enum { PL_OPTIONAL, PL_PASSED_OVER, PL_EXPECTED } standing;
    bool was_chosen; /* for some case */
    bool skipped;    /* if that is no fault of its own */
};

typedef PL_ARRAY(pl_user_solver) pl_user_solvers;

typedef struct {
    const pl_words *sources, *compilers, *cflags, *varied;
    pl_function_workload *function; /* NULL for the lab's puzzles; it learns its parameters here */
    const char
        *others; /* text that names the files of a folder which are no solutions; may be NULL */
    const pl_helpers *helpers; /* of other solutions, whose files these may need too; or NULL */
    bool sanitize;
    const pl_build_result *checkout; /* in which the sources lie, or NULL */
    size_t version;
    bool has_partner; /* in another version, so that its file is not alone */
} pl_solutions_request;

/* Adds the solutions in each file and folder, once for each compiler and each combination of
 * --vary. A file that was named must build; one in a folder gets a `failure`. */
bool pl_add_solutions(pl_user_solvers *solvers, const pl_solutions_request *request,
                      pl_error *error);

/* Adds those in one file. `own` has the file, its name and its flags. */
bool pl_add_solutions_in(pl_user_solvers *solvers, pl_user_solver own,
                         const pl_solutions_request *request, pl_scratch *messages,
                         pl_error *error);

/* Reads that file, without building it. */
bool pl_read_source(const pl_user_solver *own, const pl_solutions_request *request,
                    pl_source_file *source, pl_error *error);

/* Of the request's functions, how many it defines, and whether a fault in its text may hide one. */
bool pl_count_functions_in(const pl_source_file *source, const pl_solutions_request *request,
                           size_t *defined, bool *may_hide_one, pl_error *error);

bool pl_add_plugin(pl_user_solvers *solvers, const char *file, size_t version, pl_error *error);

/* After the last is added: makes the names within each version differ. */
typedef enum { PL_BESIDE_BUILT_INS, PL_AMONG_THEMSELVES } pl_company;
void pl_settle_names(pl_user_solvers *solvers, pl_company company);

/* By its name, before or after a number or the values of --vary were added, or by PL_OWN_SOLVERS.
 */
bool pl_is_called(const pl_user_solver *solver, const char *word);

/* Builds a compiled solution again with another compiler. It stays as it was if that fails. */
bool pl_user_solver_rebuild(pl_user_solver *solver, const char *compiler, pl_error *error);

/* Builds a compiled solution again, once for each layout. */
bool pl_user_solver_lay_out(pl_user_solver *solver, pl_error *error);

/* Why the solver is not to meet the instance, or NULL. `solver` may be NULL, for a built-in one. */
const char *pl_skip_reason(const pl_user_solver *solver, const void *instance,
                           bool within_judge_limits);

#endif
