/* libFuzzer's target: any bytes give valid instances, or else an error with a place. */
#include "generators/reader/reader.h"

#include <sys/mman.h>
#include <unistd.h>

static bool check(void *context, const pl_given *given, pl_error *error) {
    (void)context;
    (void)error;
    if (!given->generator->puzzle->valid(given->instance.data, given->instance.bytes) ||
        given->line == 0)
        abort();
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    char path[32];
    pl_error error;
    int descriptor = memfd_create("text", 0);
    if (write(descriptor, bytes, length) != (ssize_t)length) abort();
    size_t named = (size_t)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    if (!pl_read_instances(path, NULL, length % 4 ? NULL : pl_catalogue[0], check, NULL, &error) &&
        (error.outcome != PL_BAD_INPUT || strncmp(error.message, path, named) != 0 ||
         atoi(error.message + named + 1) < 1))
        abort();
    close(descriptor);
    return 0;
}
