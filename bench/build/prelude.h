/* What the judge provides around a solution, and the three functions through which a worker calls
 * it.
 *
 * This text is compiled after generators/argument.h and before the user's file, as C or as C++.
 * Only PL_ENTER comes after that file, so the user's own macros can break nothing here. */
#ifdef __cplusplus
#include <bits/stdc++.h>
using namespace std;
#define PL_EXPORT extern "C" __attribute__((visibility("default")))
#else
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
#define PL_EXPORT __attribute__((visibility("default")))
#endif

#ifdef PL_IN_CLASS

struct pl_held {
    std::vector<std::string> pl_strings;
    std::vector<std::vector<int>> pl_rows;
};

#define PL_PASS_STRING(i) pl_arguments[i].pl_strings[0]
#define PL_PASS_STRINGS(i) pl_arguments[i].pl_strings
#define PL_PASS_NUMBERS(i) pl_arguments[i].pl_rows[0]
#define PL_PASS_NUMBER_ROWS(i) pl_arguments[i].pl_rows
#define PL_CALLEE(name) Solution().name

PL_EXPORT void *pl_judge_make(const pl_argument *given) {
    auto *held = new pl_held[PL_MOST_ARGUMENTS];
    for (int i = 0; i < PL_MOST_ARGUMENTS && given[i].items; i++) {
        const size_t width = given[i].width;
        const bool text = given[i].shape == PL_STRING || given[i].shape == PL_STRINGS;
        /* No room to spare, so that a sanitizer sees a read past the end. */
        text ? held[i].pl_strings.reserve(given[i].rows) : held[i].pl_rows.reserve(given[i].rows);
        for (size_t row = 0; row < given[i].rows; row++) {
            const int *numbers =
                static_cast<const int *>(given[i].items) + (text ? 0 : row * width);
            if (text)
                held[i].pl_strings.emplace_back(
                    static_cast<const char *>(given[i].items) + row * width, width);
            else
                held[i].pl_rows.emplace_back(numbers, numbers + width);
        }
    }
    return held;
}

PL_EXPORT void pl_judge_drop(void *made) {
    delete[] static_cast<pl_held *>(made);
}

#else

/* A solution may overwrite the pointers that it is passed, so the ones to free are kept apart. */
typedef struct {
    void **pl_passed, **pl_owned;
    int *pl_widths;
    int pl_count, pl_width;
} pl_held;

/* In C, a void pointer also suits a parameter to which the user has added const. */
#ifdef __cplusplus
#define PL_AS(type, pointer) (type)(pointer)
#else
#define PL_AS(type, pointer) (void *)(pointer)
#endif

typedef char pl_char;
typedef int pl_number;

#define PL_PASS_STRING(i) PL_AS(pl_char *, pl_arguments[i].pl_passed[0])
#define PL_PASS_STRINGS(i) PL_AS(pl_char **, pl_arguments[i].pl_passed), pl_arguments[i].pl_count
#define PL_PASS_NUMBERS(i)                                                                         \
    PL_AS(pl_number *, pl_arguments[i].pl_passed[0]), pl_arguments[i].pl_width
#define PL_PASS_NUMBER_ROWS(i)                                                                     \
    PL_AS(pl_number **, pl_arguments[i].pl_passed), pl_arguments[i].pl_count,                      \
        pl_arguments[i].pl_widths
#define PL_CALLEE(name) name

static void *pl_allocate(size_t count, size_t item_bytes) {
    void *memory = calloc(count, item_bytes);
    if (!memory && count > 0) abort();
    return memory;
}

PL_EXPORT void *pl_judge_make(const pl_argument *given) {
    pl_held *held = (pl_held *)pl_allocate(PL_MOST_ARGUMENTS, sizeof *held);
    for (int i = 0; i < PL_MOST_ARGUMENTS && given[i].items; i++) {
        const size_t rows = given[i].rows,
                     text = given[i].shape == PL_STRING || given[i].shape == PL_STRINGS;
        const size_t row_bytes = given[i].width * (text ? 1 : sizeof(int));
        held[i].pl_count = (int)rows;
        held[i].pl_width = (int)given[i].width;
        held[i].pl_passed = (void **)pl_allocate(rows, sizeof(void *));
        held[i].pl_owned = (void **)pl_allocate(rows, sizeof(void *));
        held[i].pl_widths = (int *)pl_allocate(rows, sizeof(int));
        for (size_t row = 0; row < rows; row++) {
            void *copy = memcpy(pl_allocate(row_bytes + text, 1),
                                (const char *)given[i].items + row * row_bytes, row_bytes);
            held[i].pl_passed[row] = held[i].pl_owned[row] = copy;
            held[i].pl_widths[row] = held[i].pl_width;
        }
    }
    return held;
}

PL_EXPORT void pl_judge_drop(void *made) {
    pl_held *held = (pl_held *)made;
    for (int i = 0; i < PL_MOST_ARGUMENTS; i++) {
        for (int row = 0; row < held[i].pl_count; row++) free(held[i].pl_owned[row]);
        free(held[i].pl_passed);
        free(held[i].pl_owned);
        free(held[i].pl_widths);
    }
    free(held);
}

#endif

typedef int32_t pl_answer;
static inline pl_answer pl_judge_enter(pl_held *pl_arguments);

/* A pl_kernel's `solve`, whose instance is what pl_judge_make gave. */
PL_EXPORT pl_answer pl_judge_call(const void *made, void *workspace, uint64_t *states) {
    (void)workspace;
    (void)states;
    return pl_judge_enter((pl_held *)made);
}

/* C would let a missing function or a wrong parameter pass with a warning. */
#ifdef __cplusplus
#define PL_BE_STRICT
#else
#define PL_BE_STRICT                                                                               \
    _Pragma("GCC diagnostic error \"-Wimplicit-function-declaration\"")                            \
        _Pragma("GCC diagnostic error \"-Wint-conversion\"")
#endif

#define PL_ENTER(name, ...)                                                                        \
    PL_BE_STRICT static inline pl_answer pl_judge_enter(pl_held *pl_arguments) {                   \
        return (pl_answer)PL_CALLEE(name)(__VA_ARGS__);                                            \
    }
