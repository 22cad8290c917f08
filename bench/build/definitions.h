/* Where a solution's text defines a function, and with which parameters. */
#ifndef PL_BENCH_BUILD_DEFINITIONS_H
#define PL_BENCH_BUILD_DEFINITIONS_H

#include "generators/judge.h"
#include "support/memory.h"

/* In C a list takes up to three, and a result two more. */
enum { PL_MOST_PARAMETERS_DECLARED = 3 * PL_MOST_ARGUMENTS + 2 };

/* One parameter. */
typedef struct {
    const char *before, *name, *after; /* its declaration in three parts */
    uint32_t bound;                    /* of an array, if that is a plain number; else 0 */
    size_t line;
    bool is_compound; /* as a pointer to a function or to an array is, which those parts cannot
                         spell */
} pl_declared;

typedef struct {
    const char *function;
    const char *space, *owner; /* its namespace and its class, each with "::" after it; or "" */
    const char *file;
    size_t line;
    bool generic;  /* a template, whose parameters tell no types */
    bool is_final; /* its class is */
    bool is_inherited;
    bool pointers;           /* it takes lists as C does */
    size_t count;            /* of parameters without a default */
    size_t optional;         /* of those that follow them */
    size_t passable;         /* of all: up to the first optional one that the lab cannot pass */
    unsigned answer_type;    /* as far as an adapter can tell */
    const char *node_macros; /* for the prelude */
    pl_declared parameters[PL_MOST_PARAMETERS_DECLARED];
} pl_definition;

typedef PL_ARRAY(pl_definition) pl_definitions;

/* Outside comments and literals. */
bool pl_code_mentions(const char *code, const char *name);

/* Tells a prelude whether the code takes the judge's ListNode and TreeNode for granted
 * (PL_GIVES_...), and whether a struct of that name then has their members (PL_KNOWS_...). */
const char *pl_node_macros_for(const char *code);

/* For code that does not compile: whether the name stands anywhere but within closed braces. */
bool pl_may_hide_definition(const char *code, const char *name);

/* In C or C++, best after the preprocessor. Adds one for each class or namespace: of overloads,
 * that with the fewest parameters. */
void pl_find_definitions(const char *code, const char *file, const char *function,
                         pl_definitions *found);

/* Fills in the parameters from what stands between a function's parentheses. */
void pl_declare_parameters(pl_definition *definition, const char *text);

#endif
