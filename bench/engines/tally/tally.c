/* A library that is preloaded under callgrind, and makes allocations show in its counts.
 *
 * Callgrind knows which part of a program is timed, but sees no arguments. So each allocation calls
 * pl_tally_block, and spells its size out: a call of pl_tally_bytes_N stands for 2^N bytes. All
 * those functions have as many instructions as pl_tally_ready, which is called once. The memory
 * comes from the allocator that the program would have had. */
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Each sets a variable of its own, or the compiler would merge them. */
#define TALLY(name)                                                                                \
    static volatile bool was_called_##name;                                                        \
    __attribute__((noinline)) static void pl_tally_##name(void) {                                  \
        was_called_##name = true;                                                                  \
    }

/* clang-format off */
#define EACH_DIGIT(X)                                                                              \
    X(bytes_0) X(bytes_4) X(bytes_8) X(bytes_12) X(bytes_16) X(bytes_20)                           \
    X(bytes_24) X(bytes_28) X(bytes_32) X(bytes_36) X(bytes_40) X(bytes_44)
#define POINT_AT(name) pl_tally_##name,

TALLY(ready)
TALLY(block)
EACH_DIGIT(TALLY)
static void (*const digits[])(void) = {EACH_DIGIT(POINT_AT)};
/* clang-format on */

enum { BASE = 16, DIGITS = sizeof digits / sizeof *digits };

static void *tallied(void *block, size_t bytes) {
    if (!block) return NULL;
    pl_tally_block();
    for (size_t place = 0; bytes > 0 && place < DIGITS; place++, bytes /= BASE)
        for (size_t i = 0; i < bytes % BASE; i++) digits[place]();
    return block;
}

/* Declares `next`, the function that this one stands in front of. Other libraries allocate before
 * this one's constructor has run, so it is looked up when it is first needed. */
#define NEXT(function)                                                                             \
    static __typeof__(function) *next;                                                             \
    if (!next) memcpy(&next, &(void *){dlsym(RTLD_NEXT, #function)}, sizeof next)

static volatile bool malloc_came_here;

void *malloc(size_t size) {
    NEXT(malloc);
    malloc_came_here = true;
    return tallied(next(size), size);
}

void *calloc(size_t nmemb, size_t size) {
    NEXT(calloc);
    return tallied(next(nmemb, size), nmemb * size);
}

void *realloc(void *ptr, size_t size) {
    NEXT(realloc);
    return tallied(next(ptr, size), size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    NEXT(aligned_alloc);
    return tallied(next(alignment, size), size);
}

void *memalign(size_t alignment, size_t size) {
    NEXT(memalign);
    return tallied(next(alignment, size), size);
}

void *valloc(size_t size) {
    NEXT(valloc);
    return tallied(next(size), size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size) {
    NEXT(posix_memalign);
    int failure = next(memptr, alignment, size);
    if (!failure) tallied(*memptr, size);
    return failure;
}

/* C++'s operator new and new[], plain and aligned, by their symbols. Those of tcmalloc and jemalloc
 * would not call malloc. C cannot throw, so a failure ends the count. */
static void *or_abort(void *block) {
    if (!block) abort();
    return block;
}

#define OPERATORS(name, symbol)                                                                    \
    void *name(size_t size) __asm__(symbol);                                                       \
    void *name##_or_null(size_t size) __asm__(symbol "RKSt9nothrow_t");                            \
    void *name##_aligned(size_t size, size_t to) __asm__(symbol "St11align_val_t");                \
    void *name##_aligned_or_null(size_t size,                                                      \
                                 size_t to) __asm__(symbol "St11align_val_tRKSt9nothrow_t");       \
    void *name(size_t size) {                                                                      \
        return or_abort(malloc(size));                                                             \
    }                                                                                              \
    void *name##_or_null(size_t size) {                                                            \
        return malloc(size);                                                                       \
    }                                                                                              \
    void *name##_aligned(size_t size, size_t to) {                                                 \
        return or_abort(memalign(to, size));                                                       \
    }                                                                                              \
    void *name##_aligned_or_null(size_t size, size_t to) {                                         \
        return memalign(to, size);                                                                 \
    }

OPERATORS(new_object, "_Znwm")
OPERATORS(new_array, "_Znam")

/* An allocator inside the program comes before this one, and then there is nothing to tell. The
 * trial asks for too much, so that it is not counted. */
__attribute__((constructor)) static void try_malloc(void) {
    void *(*volatile allocate)(size_t) = malloc;
    int before = errno;
    malloc_came_here = false;
    free(allocate(SIZE_MAX));
    errno = before;
    if (malloc_came_here) pl_tally_ready();
}
