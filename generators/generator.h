/* The descriptor through which the lab makes, reads and writes a puzzle's instances. */
#ifndef PL_GENERATORS_GENERATOR_H
#define PL_GENERATORS_GENERATOR_H

#include <stdio.h>

#include "generators/family.h"
#include "generators/judge.h"
#include "generators/picture.h"
#include "generators/reader/record.h"
#include "solvers/solver.h"
#include "support/names.h"

struct pl_generator {
    const pl_puzzle *puzzle;

    /* Ends at a NULL name. The first is the default. */
    const pl_family *families;

    /* What `verify` tries besides the judge size: small sizes on both sides of the solvers' word
     * and vector boundaries, ending at 0, and JSON Lines with answers worked out by reasoning. */
    const uint32_t *boundary_sizes;
    const char *edge_cases;

    /* The keys of an instance in a file. Ends at a NULL name. */
    const pl_field *fields;

    /* Builds a valid instance from what a file said, or names the line and the cause. May leave a
     * remark for the user in `*note`. On failure the caller still frees the instance. */
    bool (*read)(const pl_record *record, pl_instance *instance, const char **note,
                 pl_error *error);

    /* Writes the instance's keys as JSON, without the braces. */
    void (*write)(const void *instance, FILE *out);

    /* Optional: for reports, and for users' solutions and the shrinking of failures. */
    const pl_picture *picture;
    const pl_judge *judge;
};

/* The lab's puzzles, ending at NULL. Each program links one such list; see catalogue.c. */
enum { PL_MOST_PUZZLES = 64 };
extern const pl_generator *const pl_catalogue[];

/* Runs its block with `each` and `signature` set, for each of the judge's functions. */
#define PL_FOR_EACH_SIGNATURE                                                                      \
    for (const pl_generator *const *each = pl_catalogue; *each; each++)                            \
        for (const pl_signature *signature = (*each)->judge ? (*each)->judge->signatures : NULL;   \
             signature && signature->name; signature++)

/* Returns NULL, with the nearest valid names in the error, if there is no such puzzle. */
const pl_generator *pl_generator_named(const char *name, pl_error *error);

/* A solution's arguments as a JSON list, in new memory. NULL when out of memory. */
char *pl_arguments_for(const pl_generator *generator, const pl_signature *signature,
                       const void *instance);

/* One argument a line, as the judge's box for test cases takes them. */
bool pl_write_test_case(const pl_generator *generator, const pl_signature *signature,
                        const void *instance, FILE *out, pl_error *error);

/* Writes one line of JSON Lines for a puzzle. `expected` may be NULL. */
void pl_write_instance(const pl_generator *generator, const void *instance, const char *expected,
                       FILE *out);

#endif
