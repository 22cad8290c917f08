/* Pasted arguments of a user's function f(a, k, step = 1). */
#include <unistd.h>

#include "generators/reader/reader.h"
#include "tests/support/reading.h"
#include "tests/support/test.h"

#define UNWRITTEN "the arguments of this call are not written out, so its answer cannot be checked"

static bool note(void *context, const pl_given *given, pl_error *error) {
    (void)error;
    fprintf(context, "%s%s ", (const char *)given->instance.data, given->claim ? given->claim : "");
    return true;
}

/* Each instance with its claim, and then any error. */
static char *read_arguments(const char *text, bool arity_is_certain) {
    static const char *const functions[] = {"f", NULL};
    const pl_problem problem = {.functions = functions,
                                .keys = {"a", "k", "step"},
                                .arity = 2,
                                .optional = 1,
                                .arity_is_certain = arity_is_certain,
                                .parameters = "a k"};
    char path[32], *found;
    size_t length;
    int descriptor = file_of(text, strlen(text), path);
    FILE *out = open_memstream(&found, &length);
    pl_error error;
    if (!pl_read_arguments(path, NULL, &problem, note, out, &error))
        fputs(error.message + strlen(path), out);
    fclose(out);
    close(descriptor);
    return found;
}

static void check(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *found = read_arguments(cases[i][0], true);
        require(strcmp(found, cases[i][1]) == 0, "%s\ngives %s", cases[i][0], found);
        free(found);
    }
}

TEST(values_find_their_parameters_and_their_instance) {
    static const char *const cases[][2] = {
        {"[1]\n2\n[3]\n4", "[[1],2] [[3],4] "},
        {"[1]\n2\n[3]", "[[1],2] :3: this has 1 value, but f takes 2: a k"},
        {"[1], 2, 3\n[4], 5", "[[1],2,3] [[4],5] "},
        {"[1], 2, 3, 4", ":1: this has 4 values, but f takes 2: a k"},
        {"k = 2\na = [1]\n[7]\na = [3]\nk = 4\n8", "[[1],2][7] [[3],4]8 "},
        {"[1]\n2\n7\n[3]\n4\n8", "[[1],2]7 [[3],4]8 "},
        {"[1], 2 gives 7\n[3], 4 gives 8", "[[1],2] [[3],4] "},
        {"**Input:** my\\_a = \"\\*\", k = 2", "[\"*\",2] "},
        {"a = [[[[[[[[[1]]]]]]]]]", ":1: a is nested more than 8 deep"},
        {"Input: a = [1], 2", "[[1],2] "},
        {"Input: 2, a = [1]", "[[1],2] "},
        {"Input: [1], 2, step = 3", "[[1],2,3] "},
        {"Input: a = [1], and k = 2\nOutput: 7", "[[1],2]7 "},
        {"Input: a = [1], k = 2\n  1\n /\nOutput: 7", "[[1],2]7 "},
        {"Input\n[1]\n2\n[3]\nOutput\n7", "[[1],2,[3]]7 "},
    };
    check(cases, PL_LENGTH(cases));
}

TEST(code_gives_only_what_the_function_gets_and_returns) {
    static const char *const cases[][2] = {
        {"def f(a, k):\n  ans = []\n  ans.append(1)\n  a[0] = '#'\nprint(f([1], 2))  # 7",
         "[[1],2]7 "},
        {"x = [1]\nunused = 0\ny = 2\nassert f(x, y) == 7\nassert f([3], 4) == 8",
         "[[1],2]7 [[3],4]8 "},
        {"\"\"\"Take each\n'k', and return it.\"\"\"\nf(a=[1], k=2)", "[[1],2] "},
        {"assert_eq!(Solution::f(vec![1], 2), 7);\nEXPECT_EQ(8, s->f({3},\n4,\n5));",
         "[[1],2]7 [[3],4,5]8 "},
        {"assert len(f([1], 2)) == 7\nassertEqual(8, len(f([3], 4)))", "[[1],2] [[3],4] "},
        {"assert f([1], 2) == 7, 'why'", "[[1],2]7 "},
        {"assert f([1], 2) == [0] * 7",
         ":1: this is an expression, which is not worked out; write the value itself"},
        {"import (\n\"fmt\"\n)\nassert.Equal(t, 7, f([]int{1}, 2))\nassert.Equal(t, f([]int{3}, "
         "4), 8)",
         "[[1],2]7 [[3],4]8 "},
        {"b: List[List[int]] = [\n[1],\n[2]]\nassert f(b, c) == 7", ":4: " UNWRITTEN},
        {"print(f([1], 2))\nassert f(b, MAX) == 7", ":2: " UNWRITTEN},
        {"assert f(list(range(3)), 2) == 7", ":1: " UNWRITTEN},
        {"assertEquals(7, f(new int[3], 2));", ":1: " UNWRITTEN},
        {"assert f([1], 2) == 1_000",
         ":1: expected a number, true, false, a string or a list in the answer, but found '1_000'"},
        {"EXPECT_GT(f({1}, 2), 0);\nassertEquals(1, f([3], 4).length);", "[[1],2] [[3],4] "},
        {"EXPECT_EQ(f({1}, 2), (vector<int>{7, 8}));", "[[1],2][7,8] "},
        {"def f(a, k):\n  i = 0\n  return f(a[i:], k)\nf([1], 2)", "[[1],2] "},
        {"assert other(1, x) == 2\nassert 3 == 4\nf([1], 2)\nassert 7 == s.f([3], 4)",
         "[[1],2] [[3],4]7 "},
        {"expected = 7, a = [1], k = 2", "[[1],2]7 "},
    };
    check(cases, PL_LENGTH(cases));
}

TEST(a_number_that_may_be_an_argument_in_c_is_no_answer) {
    char *found = read_arguments("[1]\n2\n7", false);
    assert_string_equal(found, "[[1],2] [7] ");
    free(found);
}

RUN_TESTS(cmocka_unit_test(a_number_that_may_be_an_argument_in_c_is_no_answer),
          cmocka_unit_test(values_find_their_parameters_and_their_instance),
          cmocka_unit_test(code_gives_only_what_the_function_gets_and_returns))
