/* How a worker calls a compiled solution. This text is compiled into solutions too, so it includes
 * nothing of the lab's. */
#ifndef PL_BENCH_BUILD_PRELUDE_INTERFACE_H
#define PL_BENCH_BUILD_PRELUDE_INTERFACE_H

#include <stddef.h>
#include <stdint.h>

/* A type's code: its kind, the bytes of one item, and the pointers above it. 0 is unsupported. */
enum {
    PL_SIGNED_KIND = 1,
    PL_UNSIGNED_KIND,
    PL_REAL_KIND,
    PL_TRUTH_KIND,
    PL_CHARACTER_KIND,
    PL_VOID_KIND
};
#define PL_TYPE_CODE(kind, bytes, pointers)                                                        \
    ((unsigned)(kind) | (unsigned)(bytes) << 4 | (unsigned)(pointers) << 8)

/* The worker's own: a place in the arguments' text, and an answer's text so far. */
typedef struct pl_input pl_input;
typedef struct pl_output pl_output;

/* A value that does not suit its type ends the worker. A string lasts until the next is read. */
typedef struct {
    size_t (*open_list)(pl_input *in); /* gives its length */
    void (*close_list)(pl_input *in);
    void (*read_item)(pl_input *in, unsigned type, void *item);
    const char *(*read_string)(pl_input *in, size_t *length);
    void (*write_mark)(pl_output *out, char bracket);
    void (*write_item)(pl_output *out, unsigned type, const void *item);
    void (*write_string)(pl_output *out, const char *text, size_t length);
} pl_host;

typedef struct {
    /* A kernel's `solve`, which leaves its answer in `made` and returns 0. */
    int32_t (*call)(const void *made, void *workspace, uint64_t *states);
    unsigned parameters;

    /* With pointers and lengths, the worker makes the arguments: eight bytes for the result and for
     * each parameter, whose types these are. */
    const unsigned *types;

    /* With containers, the solution's own code does. */
    void *(*make)(const pl_host *host, pl_input *in);
    void (*answer)(const pl_host *host, pl_output *out, const void *made);
    void (*drop)(void *made);
} pl_solution;

#endif
