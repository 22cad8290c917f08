/* libFuzzer's target: any bytes give valid instances, or else an error with a place. */
#include "generators/reader/reader.h"

#include <sys/mman.h>
#include <unistd.h>

static bool check(void *context, const pl_given *given, pl_error *error) {
    (void)context;
    (void)error;
    const char *text = given->instance.data;
    bool is_valid = given->generator ? given->generator->puzzle->valid(text, given->instance.bytes)
                                     : *text == '[' && !text[given->instance.bytes - 1];
    if (!is_valid || given->line == 0) abort();
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    char path[32];
    pl_error error;
    int descriptor = memfd_create("text", 0);
    if (write(descriptor, bytes, length) != (ssize_t)length) abort();
    size_t named = (size_t)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    static const char *const functions[] = {"f", NULL};
    static const pl_problem problem = {.functions = functions,
                                       .keys = {"a", "b", "c"},
                                       .arity = 2,
                                       .optional = 1,
                                       .arity_is_certain = true,
                                       .parameters = "a b"};
    bool ok = length % 4 == 1 ? pl_read_arguments(path, NULL, &problem, check, NULL, &error)
                              : pl_read_instances(path, NULL, length % 4 ? NULL : pl_catalogue[0],
                                                  check, NULL, &error);
    if (!ok && (error.outcome != PL_BAD_INPUT || strncmp(error.message, path, named) != 0 ||
                atoi(error.message + named + 1) < 1))
        abort();
    close(descriptor);
    return 0;
}
