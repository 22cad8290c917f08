/* A user's own problem: the function that its solutions define, and that function's parameters. An
 * instance is the arguments as a JSON list, with a terminator. */
#ifndef PL_GENERATORS_PROBLEM_PROBLEM_H
#define PL_GENERATORS_PROBLEM_PROBLEM_H

#include <stdio.h>

#include "generators/judge.h"

typedef struct {
    pl_signature signature;       /* which has only the name */
    const char *const *functions; /* borrowed; the first names the problem, and NULL ends them */

    /* As a solution declares them. In C, which of its parameters are lengths is a guess. */
    char keys[PL_MOST_ARGUMENTS][PL_KEY_BYTES];
    size_t arity;
    size_t optional; /* how many more keys follow, of parameters that have a default */
    bool arity_is_certain;
    bool is_a_tree[PL_MOST_ARGUMENTS];
    size_t votes[PL_MOST_ARGUMENTS + 1]; /* by arity, of the solutions that are certain of theirs */
    /* The names of all its parameters, with blanks between, for a file that gives others too. */
    const char *parameters;

    /* Where the lab draws the instances: the type of each value, and whether --set gives it. */
    bool is_drawn;
    unsigned types[PL_MOST_ARGUMENTS];
    uint32_t bounds[PL_MOST_ARGUMENTS]; /* the length of an array that declares one; else 0 */
    bool is_fixed[PL_MOST_ARGUMENTS];
    bool is_a_length[PL_MOST_ARGUMENTS]; /* of a list, which the lab would otherwise pass */
} pl_problem;

/* One line of JSON Lines. `expected` may be NULL. */
void pl_write_problem_instance(const pl_problem *problem, const char *arguments,
                               const char *expected, FILE *out);

/* A judge's `simplify`. It keeps what a problem's rules most often ask for: order, distinct items
 * and their range, at least one item, equal lengths, a rectangle or a square, and a search tree. */
pl_simplification pl_simplify_arguments(const pl_problem *problem, pl_instance *instance,
                                        size_t step);

#endif
