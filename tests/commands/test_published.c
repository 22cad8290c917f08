/* Statements and solutions as a judge publishes them. */
#include "tests/support/shell.h"

#define VERIFY "puzzlelab verify --input in --function "

TEST(python_has_the_judges_names_and_a_method_may_be_inherited) {
    copy_inputs("judge/{names.py,inherited.cpp}");
    expect(0, "mkdir lib; echo 'SortedList = sorted' >lib/sortedcontainers.py; "
              "echo 'Input: nums = [8,3,5] Output: 5' >in");
    assert_contains(
        expect(0, "PYTHONPATH=lib " VERIFY "spread --source names.py inherited.cpp").out,
        "All 2 answers are right");
    expect(0, "echo 'raise ImportError' >lib/sortedcontainers.py");
    assert_contains(expect(3, "PYTHONPATH=lib " VERIFY "spread --source names.py").err,
                    "(Debian package: python3-sortedcontainers)");
}

TEST(what_only_the_judge_can_run_is_not_said_to_crash) {
    static const char *const cases[][2] = {
        {"# def knows(a):\ndef f(n): return knows(n)", "a.py:1: it takes knows for granted"},
        {"class Solution:\n def __init__(self, a): pass\n def f(self, n): pass",
         "a.py:2: Solution is made with arguments"},
        {"import absent_module\ndef f(n): return n", "it needs the module absent_module"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_contains(
            expect(2, "echo '%s' >a.py; echo 'Input: 1 Output: 1' >in; " VERIFY "f --source a.py",
                   cases[i][0])
                .err,
            cases[i][1]);
}

TEST(a_module_may_be_called_solution) {
    expect(0, "echo 'N = 2' >solution.py; echo 'from solution import N\ndef f(n): return N' >a.py; "
              "echo 'Input: 1 Output: 2' >in; " VERIFY "f --source a.py");
}

TEST(an_old_python_is_not_the_solutions_fault) {
    copy_inputs("problems/sum.py");
    expect(0, "echo 'a = [1]' >in; printf '#!/bin/sh\\ntext=$3; shift 3\\nexec python3 -c "
              "\"import sys; sys.hexversion = 0x03080000\\n$text\" \"$@\"' >old; chmod +x old");
    assert_contains(expect(3, "PYTHON=./old " VERIFY "f --source sum.py").err,
                    "the lab needs Python 3.9 or later");
}

TEST(a_parameter_with_a_default_gets_the_value_that_is_given) {
    copy_inputs("judge/defaults.*");
    expect(0, "printf '%%s\\n' 'Input: nums = [1,2,5], above = 3' 'Output: 1' 'Input: a = [1,2,5]' "
              "'Output: 2' 'Input: [1,2,5], 0, 10' 'Output: 30' >in");
    assert_contains(expect(0, VERIFY "count --source defaults.*").out, "All 6 answers are right");
    assert_contains(
        expect(2, "echo '{\"nums\":[1],\"step\":2}' >in; " VERIFY "count --source defaults.py").err,
        "in:1: this gives step, so it must give above too");
}

TEST(a_value_that_the_function_does_not_take_is_not_dropped) {
    copy_inputs("problems/sum.py");
    assert_contains(
        expect(2, "echo 'Input: a = [1], pos = 0' >in; " VERIFY "f --source sum.py").err,
        "in:1: this has 2 values (a, pos), but f takes 1: a");
}

TEST(a_count_is_checked_with_the_items_that_it_counts) {
    copy_inputs("judge/squeeze.c");
    expect(0, "printf 'Input: nums = [3,3,7]\\nOutput: 2, nums = [3,7,_]' >in; "
              "echo 'def squeeze(nums): return len(set(nums))' >idle.py");
    expect(0, VERIFY "squeeze --source squeeze.c");
    assert_contains(expect(1, VERIFY "squeeze --source idle.py").out,
                    "answered [2,[3,3]], not [2,[3,7]]");
}

TEST(a_number_before_the_judges_lists_is_not_a_length) {
    copy_inputs("judge/squeeze.c");
    expect(0, "echo 'Input: n = 10, edges = [[1,2],[3,4]] Output: 14' >in; " VERIFY
              "ends --source squeeze.c");
}

TEST(a_result_that_the_next_call_refills_is_read_in_time) {
    copy_inputs("judge/reused.py");
    expect(0, "for i in $(seq 20); do echo \"Input: $i Output: [[$i]]\"; done >in; "
              "puzzlelab bench --budget 0.01 --function f --source reused.py --input in");
}

TEST(each_reading_of_a_statement_gives_its_status) {
    static const struct {
        const char *code, *text;
        int status;
    } cases[] = {
        {"def f(a): return a", "Input: 0.334\nOutput: 0.33", 0},
        {"def f(a): return a", "{\"a\":0.334,\"expected\":0.33}", 1},
        {"def f(a): return a * 2", "Input: 4722366482869645213696\nOutput: 9444732965739290427392",
         0},
        {"def f(a): return a", "Input: a = 0101\nOutput: 5", 2},
        {"def f(a): return a.split(chr(32))", "Input: \"x\xc2\xa0y\"\nOutput: [\"x\",\"y\"]", 0},
        {"def f(k, a): return a[k]", "Input: [4,5], k = 1\nOutput: 5", 0},
        {"def f(a): return a", "Input: 3\nOutput: 3\na = 1\nExpected: 1", 2},
        {"def f(a): return a", "Input: 5\nAnswer: 2 swaps are made", 0},
        {"def f(a: TreeNode): return a.val", "Input: [4,2]\n  4\n /\n2\nOutput: 4", 0},
        {"def f(a: List[int]) -> List[int]: a.sort()", "Input: [2,1]\nOutput: [1,2]", 1},
        {"class Helper:\n def __init__(self, a): pass\n def f(self): pass\n"
         "class Solution:\n def f(self, a): return a",
         "Input: 1\nOutput: 1", 0},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        expect(cases[i].status, "echo '%s' >a.py; echo '%s' >in; " VERIFY "f --source a.py",
               cases[i].code, cases[i].text);
}

TEST(a_near_miss_names_the_check_that_would_pass_it) {
    static const char *const cases[][3] = {
        {"[1,2]", "[2,1]", "if any order will do, give --check unordered\n"},
        {"[[1,2]]", "[[2,1]]", "give --check unordered-nested\n"},
        {"0.666666", "0.66666", "give --check close\n"},
        {"[1,2]", "[1,3]", "(the answer from the file)\n"},
    };
    copy_inputs("problems/identity.py");
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_contains(
            expect(1, "echo 'Input: a = %s Output: %s' >in; " VERIFY "f --source identity.py",
                   cases[i][0], cases[i][1])
                .out,
            cases[i][2]);
}

RUN_TESTS(shell_test(python_has_the_judges_names_and_a_method_may_be_inherited),
          shell_test(what_only_the_judge_can_run_is_not_said_to_crash),
          shell_test(a_module_may_be_called_solution),
          shell_test(an_old_python_is_not_the_solutions_fault),
          shell_test(a_parameter_with_a_default_gets_the_value_that_is_given),
          shell_test(a_value_that_the_function_does_not_take_is_not_dropped),
          shell_test(a_count_is_checked_with_the_items_that_it_counts),
          shell_test(a_number_before_the_judges_lists_is_not_a_length),
          shell_test(a_result_that_the_next_call_refills_is_read_in_time),
          shell_test(each_reading_of_a_statement_gives_its_status),
          shell_test(a_near_miss_names_the_check_that_would_pass_it))
