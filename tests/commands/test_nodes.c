/* Linked lists and binary trees, as arguments and results. */
#include "tests/support/shell.h"

#define BENCH "puzzlelab bench --budget 0.01 --format csv "

TEST(the_judges_notation_passes_through_every_language) {
    static const char *const cases[][3] = {
        {"odd", "lists", "Input: head = [2,1,4,3]\nOutput: [1,3]\nInput: head = [2]\nOutput: []"},
        {"turn_all", "lists", "Input: lists = [[1,2],[],[3]]\nOutput: [[2,1],[],[3]]"},
        {"mirror", "trees",
         "Input: root = [1,2,3,null,4]\nOutput: [1,3,2,null,null,4,null]\nInput: []\nOutput: []"},
        {"parent", "trees",
         "Input: root = [1,2,3,null,4], child = 4\nOutput: 2\nInput: [1], 1\nOutput: null"},
        {"full", "trees", "Input: n = 3\nOutput: [3,2,2,1,1,1,1]\nInput: n = 0\nOutput: null"},
    };
    copy_inputs("nodes/{lists,trees}");
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_contains(
            expect(0, "echo '%s' >in; puzzlelab verify --function %s --source %s --input in",
                   cases[i][2], cases[i][0], cases[i][1])
                .out,
            i == 1 ? "All 3 answers are right" : "All 6 answers are right");
}

TEST(they_are_drawn_and_timed) {
    copy_inputs("nodes/{lists,trees}");
    const char *const jobs[] = {"odd --source lists/*.c lists/*.py", "turn --source lists/*.c*",
                                "height --source trees/*.c trees/*.py"};
    for (size_t i = 0; i < PL_LENGTH(jobs); i++)
        assert_string_equal(
            columns(expect(0, BENCH "--size 20 --count 8 --function %s", jobs[i]).out,
                    "status checked"),
            "ok yes;ok yes;");
}

TEST(a_cycle_is_a_wrong_answer) {
    copy_inputs("nodes/cycles.*");
    const char *const functions[] = {"turn", "mirror"};
    for (size_t i = 0; i < PL_LENGTH(functions); i++) {
        outcome got = expect(1, BENCH "--size 9 --source cycles.* --function %s", functions[i]);
        assert_string_equal(columns(got.out, "status"), "wrong;wrong;");
        assert_contains(got.out, "answered with nodes that form a cycle");
    }
}

TEST(another_shape_is_not_another_order) {
    outcome got = expect(1, "echo 'def f(root: TreeNode): return root' >a.py; echo 'Input: [1,2,3] "
                            "Output: [1,3,2]' >in; puzzlelab verify --function f --source a.py "
                            "--input in --check unordered-nested");
    assert_contains(got.out, "(the answer from the file)\n");
}

TEST(a_bad_link_is_named) {
    skip_if_sanitized();
    copy_inputs("nodes/bad-links.c");
    outcome got = expect(1, "echo 'Input: [1] Output: [1]' >in; puzzlelab verify --function "
                            "unset,freed --source bad-links.c --input in --out v");
    assert_contains(got.out, "a link that was never set, or to a node that is gone");
    assert_string_equal(columns(file_text("v/verify.csv"), "status"), "wrong;wrong;");
}

TEST(a_tree_is_shrunk_as_a_tree) {
    copy_inputs("nodes/{trees/trees.py,short.c}");
    outcome got =
        expect(1, "echo 'root = [4,2,9,1,3,6,10,null,null,null,null,null,7,null,null,null,8]' "
                  ">in; puzzlelab verify --function height --source short.c --reference "
                  "trees.py --input in");
    assert_contains(got.out, "{\"root\":[6,null,8]}\n\nright answer: 2\nwrong answer: 1\n");
}

TEST(what_is_no_tree_is_refused) {
    static const char *const cases[][2] = {
        {"[1,null,null,2], 1", "the node 2 has no parent"},
        {"[null,1], 1", "the node 1 has no parent"},
        {"[1,2,2], 2", "2 is not the value of exactly one node"},
    };
    copy_inputs("nodes/trees/trees.{c,py}");
    for (size_t i = 0; i < 2 * PL_LENGTH(cases); i++)
        assert_contains(expect(2,
                               "echo 'Input: %s Output: 1' >in; puzzlelab verify --function parent "
                               "--source trees.%s --input in",
                               cases[i / 2][0], i % 2 ? "py" : "c")
                            .err,
                        cases[i / 2][1]);
    assert_contains(expect(2, "echo 'struct ListNode { struct ListNode *next; int val; }; int "
                              "f(struct ListNode *a) { return a->val; }' >own.c; " BENCH
                              "--function f --source own.c")
                        .err,
                    "the type of the argument a of f is not supported");
}

RUN_TESTS(shell_test(the_judges_notation_passes_through_every_language),
          shell_test(they_are_drawn_and_timed), shell_test(a_cycle_is_a_wrong_answer),
          shell_test(another_shape_is_not_another_order), shell_test(a_bad_link_is_named),
          shell_test(a_tree_is_shrunk_as_a_tree), shell_test(what_is_no_tree_is_refused))
