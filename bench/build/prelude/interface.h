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
    PL_VOID_KIND,
    /* A pointer to the first node is one item. */
    PL_LIST_KIND,
    PL_TREE_KIND
};
#define PL_TYPE_CODE(kind, bytes, pointers)                                                        \
    ((unsigned)(kind) | (unsigned)(bytes) << 4 | (unsigned)(pointers) << 8)
/* Added to a code: the call cannot change the items, and they are in a container of C++. */
enum { PL_CONST_TYPE = 1 << 12, PL_CONTAINER_TYPE = 1 << 13 };

/* The lab finds a library's types after these words, and so need not load it. */
#define PL_TYPES_MARK 0x7a7a7570u, 0x616c656cu, 0x79742062u, 0xfe736570u
enum { PL_MARK_WORDS = 4 };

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
    void (*write_item)(pl_output *out, unsigned type, const void *item); /* void is null */
    void (*write_string)(pl_output *out, const char *text, size_t length);
} pl_host;

/* Passes over calls that were made before. Each adds `pl_step` to `*pl_begun`. The names are safe
 * from a user's macros. */
typedef struct {
    void *const *pl_made;
    size_t pl_count;
    uint64_t pl_passes, pl_step;
    volatile uint64_t *pl_begun;
} pl_repetition;

typedef struct {
    /* A kernel's `solve`, which leaves its result at the start of `made` and returns 0. */
    int32_t (*call)(const void *made, void *workspace, uint64_t *states);
    /* Makes calls again. Stops with 0 at one whose result is new. */
    int32_t (*repeat)(const pl_repetition *what);
    unsigned parameters;
    const unsigned *marked_types; /* the mark, the result's, and each parameter's */

    /* With pointers and lengths these are NULL, and the worker makes the arguments: eight bytes for
     * the result and for each parameter. A part is the result, or else a parameter from 1. */
    void *(*make)(const pl_host *host, pl_input *in, unsigned values);
    void (*write)(const pl_host *host, pl_output *out, const void *made, unsigned part);
    void (*drop)(void *made);
} pl_solution;

/* The loop is compiled with the function, since an indirect call would cost as much as a small
 * hash. After the `asm` the compiler knows neither the arguments nor whether the call is made at
 * all, so it can move no part of it out of the loop. */
/* clang-format off */
#define PL_DEFINE_REPEAT(pl_result_type, pl_call_into_now)                                         \
    static int32_t pl_repeat(const pl_repetition *pl_what) {                                       \
        const pl_repetition pl_own = *pl_what;                                                     \
        void *const *pl_end = pl_own.pl_made + pl_own.pl_count;                                    \
        uint64_t pl_calls = *pl_own.pl_begun;                                                      \
        for (uint64_t pl_left = pl_own.pl_passes; pl_left > 0; pl_left--) {                        \
            for (void *const *pl_at = pl_own.pl_made; pl_at < pl_end; pl_at++) {                   \
                void *pl_made = *pl_at;                                                            \
                *pl_own.pl_begun = pl_calls += pl_own.pl_step;                                     \
                __asm__ __volatile__("" : "+r"(pl_made) : : "memory");                             \
                if (__builtin_expect(!pl_made, 0)) continue;                                       \
                pl_result_type pl_now = (pl_result_type)0;                                         \
                pl_call_into_now;                                                                  \
                if (__builtin_memcmp(&pl_now, pl_made, sizeof pl_now) == 0) continue;              \
                __builtin_memcpy(pl_made, &pl_now, sizeof pl_now);                                 \
                return 0;                                                                          \
            }                                                                                      \
        }                                                                                          \
        return 1;                                                                                  \
    }
/* clang-format on */

#endif
