#include "generators/generator.h"

#include <string.h>

#include "generators/problem/json.h"

const pl_generator *pl_generator_named(const char *name, pl_error *error) {
    pl_names valid = {0};
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        if (strcmp((*each)->puzzle->name, name) == 0) return *each;
        pl_names_add(&valid, (*each)->puzzle->name);
    }
    pl_error_unknown(error, "puzzle", name, &valid);
    return NULL;
}

void pl_write_instance(const pl_generator *generator, const void *instance, const char *expected,
                       FILE *out) {
    fprintf(out, "{\"puzzle\":\"%s\",", generator->puzzle->name);
    generator->write(instance, out);
    if (expected) fprintf(out, ",\"expected\":%s", expected);
    fputs("}\n", out);
}

char *pl_arguments_for(const pl_generator *generator, const pl_signature *signature,
                       const void *instance) {
    char *keys = NULL;
    size_t length;
    FILE *out = open_memstream(&keys, &length);
    if (!out) return NULL;
    (signature->write ? signature->write : generator->write)(instance, out);
    char *list = fclose(out) == 0 ? malloc(length + 2) : NULL, *to = list;
    for (size_t i = 0; list && i < pl_signature_arity(signature); i++) {
        const char *key = signature->parameters[i].key,
                   *value = strstr(keys, key) + strlen(key) + strlen("\":");
        *to++ = i ? ',' : '[';
        to = mempcpy(to, value, (size_t)(pl_json_end(value) - value));
    }
    if (list) stpcpy(to, "]");
    free(keys);
    return list;
}

bool pl_write_test_case(const pl_generator *generator, const pl_signature *signature,
                        const void *instance, FILE *out, pl_error *error) {
    char *arguments = pl_arguments_for(generator, signature, instance);
    if (!arguments) return pl_fail_memory(error);
    PL_FOR_EACH_ITEM(argument, arguments)
    fprintf(out, "%.*s\n", (int)(pl_json_end(argument) - argument), argument);
    free(arguments);
    return true;
}
