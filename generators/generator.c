#include "generators/generator.h"

#include <string.h>

const pl_generator *pl_generator_named(const char *name, pl_error *error) {
    pl_names valid = {0};
    for (const pl_generator *const *entry = pl_catalogue; *entry; entry++) {
        if (strcmp((*entry)->puzzle->name, name) == 0) return *entry;
        pl_names_add(&valid, (*entry)->puzzle->name);
    }
    pl_error_unknown(error, "puzzle", name, &valid);
    return NULL;
}

void pl_write_instance(const pl_generator *generator, const void *instance, const int32_t *expected,
                       FILE *out) {
    fprintf(out, "{\"puzzle\":\"%s\",", generator->puzzle->name);
    generator->write(instance, out);
    if (expected) fprintf(out, ",\"expected\":%d", *expected);
    fputs("}\n", out);
}
