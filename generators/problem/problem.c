#include "generators/problem/problem.h"

#include <string.h>

#include "generators/problem/json.h"

void pl_write_problem_instance(const pl_problem *problem, const char *arguments,
                               const char *expected, FILE *out) {
    size_t count = pl_json_length(arguments);
    bool named = count >= problem->arity && count <= problem->arity + problem->optional;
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
