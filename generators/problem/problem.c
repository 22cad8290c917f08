#include "generators/problem/problem.h"

#include <string.h>

#include "generators/problem/json.h"

static bool valid(const void *instance, size_t bytes) {
    const char *text = instance;
    return bytes > 2 && *text == '[' && !text[bytes - 1];
}

/* Of the longest argument. */
static uint32_t size_of(const void *instance) {
    size_t most = 1;
    PL_FOR_EACH_ITEM(argument, (const char *)instance) {
        size_t length = pl_json_is_sequence(argument) ? pl_json_length(argument) : 1;
        if (length > most) most = length;
    }
    return (uint32_t)most;
}

static uint64_t states_at(uint32_t size) {
    return size ? size : 1;
}

static const char *no_limits(const void *instance) {
    (void)instance;
    return NULL;
}

void pl_problem_begin(pl_problem *problem, const char *const *functions) {
    static const pl_solver no_solvers[1];
    static const pl_family no_families[1];
    static const pl_field no_fields[1];
    *problem =
        (pl_problem){.generator = {&problem->puzzle, no_families, .fields = no_fields,
                                   .judge = &problem->judge, .problem = problem},
                     .puzzle = {*functions, .max_size = UINT32_MAX, .solvers = no_solvers,
                                .valid = valid, .size = size_of, .states = states_at},
                     .judge = {problem->signatures, no_limits, .simplify = pl_simplify_arguments},
                     .signatures = {{.name = *functions}},
                     .functions = functions};
}

void pl_write_problem_instance(const pl_problem *problem, const char *arguments,
                               const char *expected, FILE *out) {
    bool named = pl_json_length(arguments) == problem->arity;
    size_t i = 0;
    fputc('{', out);
    PL_FOR_EACH_ITEM(argument, arguments) {
        if (named && *problem->keys[i])
            fprintf(out, "%s\"%s\":", i ? "," : "", problem->keys[i]);
        else
            fprintf(out, "%s\"argument%zu\":", i ? "," : "", i + 1);
        fwrite(argument, 1, (size_t)(pl_json_end(argument) - argument), out);
        i++;
    }
    if (expected) fprintf(out, ",\"expected\":%s", expected);
    fputs("}\n", out);
}
