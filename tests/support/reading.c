#include "tests/support/reading.h"

#include <sys/mman.h>
#include <unistd.h>

#include "tests/support/instances.h"
#include "tests/support/test.h"

static bool note_answer(void *context, const pl_given *given, pl_error *error) {
    (void)error;
    reading *r = context;
    size_t used = strlen(r->answers);
    assert_true(given->generator->puzzle->valid(given->instance.data, given->instance.bytes));
    snprintf(r->answers + used, sizeof r->answers - used, "%s%d@%zu", used ? " " : "",
             reference_answer(given->generator, &given->instance), given->line);
    used = strlen(r->answers);
    if (given->claim) snprintf(r->answers + used, sizeof r->answers - used, "=%s", given->claim);
    return true;
}

int file_of(const void *bytes, size_t length, char path[32]) {
    int descriptor = memfd_create("instances", 0);
    assert_int_equal(write(descriptor, bytes, length), length);
    snprintf(path, 32, "/proc/self/fd/%d", descriptor);
    return descriptor;
}

reading read_bytes(const void *bytes, size_t length) {
    reading r = {0};
    char path[32];
    int descriptor = file_of(bytes, length, path);
    r.ok = pl_read_instances(path, NULL, NULL, note_answer, &r, &r.error);
    close(descriptor);
    return r;
}

reading read_text(const char *text) {
    char *quoted = strdup(text);
    for (char *at = quoted; (at = strchr(at, '\''));) *at = '"';
    reading r = read_bytes(quoted, strlen(quoted));
    free(quoted);
    return r;
}
