/* cmocka, with the headers that it expects to come first. */
#ifndef PL_TESTS_SUPPORT_TEST_H
#define PL_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "support/array.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* The abort is never reached. It tells the analyser that a failed test does not go on. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (condition) break;                                                                      \
        print_error(__VA_ARGS__);                                                                  \
        print_error("\n");                                                                         \
        fail();                                                                                    \
        abort();                                                                                   \
    } while (0)

#define assert_contains(text, part) require(strstr(text, part), "'%s' is not in:\n%s", part, text)

/* A test whose name begins with slow_ is for scripts/test --all. */
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        if (!getenv("PL_SLOW_TESTS")) cmocka_set_skip_filter("slow_*");                            \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

#endif
