/* A user's own problem, with --function. */
#include <stdio.h>

#include "tests/support/shell.h"

#define EXAMPLES "cp -r '" PL_TESTS_FOLDER "'/../examples/*/ .; "
#define BENCH "puzzlelab bench --budget 0.01 --format csv "
#define TWO_SUM "--function twoSum --generate 'python3 generate.py {size} {seed} {count}' "
#define LISTS "--generate 'echo {\\\"a\\\":[$(seq -s, {size})]}' "

TEST(the_examples_run) {
    outcome got = expect(0, EXAMPLES "cd two-sum; " BENCH TWO_SUM
                                     "--source solutions --size 9,30 --count 3 --out r");
    assert_string_equal(columns(got.out, "size solver status checked"),
                        "9 dictionary ok yes;9 hashing ok yes;9 pairs ok yes;30 dictionary ok "
                        "yes;30 hashing ok yes;30 pairs ok yes;");
    got =
        expect(0, "cd two-sum; puzzlelab verify --function twoSum --source solutions/*.py "
                  "solutions/pairs.c --reference brute.py --input examples.txt --check unordered");
    assert_contains(got.out, "Checked 2 claimed answers");
    assert_contains(
        expect(
            1,
            "cd two-sum; puzzlelab verify --function twoSum --source brute.py --input examples.txt")
            .out,
        "answered [1,3], not [3,1]");
    assert_string_equal(
        columns(expect(0, BENCH "--suite longest-unique/race.ini --size 100 --count 2").out,
                "puzzle params solver status"),
        "restart letters=4 restart ok;restart letters=4 window ok;restart letters=52 restart "
        "ok;restart letters=52 window ok;");
}

TEST(every_type_passes_through_every_language) {
    copy_inputs("problems/every-type/*");
    const char *const files[] = {"describe.c", "describe.cpp", "describe.py"};
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(
            expect(0, "puzzlelab solve --function f --source %s instance.txt", files[i]).out,
            "[\"9007199254740993 1.5 1 q a\\\"b 3\"]\n");
}

TEST(arguments_are_fresh_and_are_the_answer_of_a_procedure) {
    copy_inputs("problems/in-place/{a.c,b.py}");
    outcome got = expect(0, "echo '{\"a\":[1,2],\"expected\":[2,3]}' >in; " BENCH
                            "--function f --source a.c b.py --input in");
    assert_string_equal(columns(got.out, "status checked"), "ok yes;ok yes;");
}

TEST(a_folder_goes_on_past_what_fails) {
    copy_inputs("problems/{sum.py,zero.py,six.c}");
    outcome got = expect(1, "mkdir -p all/deep; for i in $(seq 3); do cp sum.py all/a$i.py; done; "
                            "echo 'int f(' >all/deep/broken.c; cp zero.py all/wrong.py; "
                            "puzzlelab verify --function f --source all --size 3 " LISTS "--out v");
    assert_contains(got.err, "2 of 5 rows failed");
    assert_contains(columns(file_text("v/verify.csv"), "solver status"),
                    "a3 ok;deep/broken error;wrong wrong;");
    assert_contains(
        columns(
            expect(0, "CC=absent " BENCH "--function f --source sum.py six.c --size 3 " LISTS).out,
            "status detail"),
        "skipped");
}

TEST(a_failure_is_shrunk_with_a_doubt_and_saved_twice) {
    copy_inputs("problems/{sum,wrong-on-37}.py");
    outcome got = expect(1, "puzzlelab verify --function f --source wrong-on-37.py "
                            "--reference sum.py --size 50 --out v " LISTS);
    assert_contains(got.out, "{\"a\":[37]}\n\nright answer: 37\nwrong answer: 38\n");
    assert_contains(got.out, "may not be a legal instance");
    assert_string_equal(
        expect(0, "puzzlelab solve --function f --source sum.py v/failures.jsonl").out,
        "37\n1275\n");
}

TEST(one_source_alone_is_not_called_right) {
    copy_inputs("problems/sum.py");
    assert_contains(expect(0, "puzzlelab verify --function f --source sum.py " LISTS).out,
                    "Nothing was checked");
    assert_contains(expect(1, "echo '{\"a\":[1],\"expected\":2}' >in; puzzlelab verify --function "
                              "f --source sum.py --reference sum.py --input in")
                        .out,
                    "in:1: wrong: expected is 2, but the answer is 1");
}

TEST(bad_input_names_its_place) {
    copy_inputs("problems/sum.py");
    expect(0, "printf '\\nint f(struct node *a) { return 0; }' >node.c; echo 'a = [1]' >in; "
              "echo 'def f(a: Node): pass' >node.py");
    const struct {
        const char *words, *message;
    } mistakes[] = {
        {"--function g --source sum.py --input in", "sum.py:1: this file does not define g"},
        {"--function f,g --source sum.py --input in", "defines g"},
        {"--function f --source node.c --input in", "node.c:2:"},
        {"--function f --source sum.py --generate 'echo no >&2; exit 4'", "status 4, after 'no'"},
        {"--function f --source sum.py --generate 'echo {\\\"a\\\":[1]}; echo oops'", ":2:"},
        {"--function f --source sum.py", "needs instances"},
        {"--function f --source sum.py --input in --check unorderd", "unordered"},
        {"--function f --source node.py --input in", "node.py:1: the type Node"},
        {"--generate true", "--function"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        assert_contains(expect(2, BENCH "%s", mistakes[i].words).err, mistakes[i].message);
}

TEST(a_gate_takes_two_files_or_two_revisions) {
    copy_inputs("problems/{sum,zero}.py");
    const char *gate =
        "puzzlelab gate --budget 0.01 --brief --function f --size 3 --format csv " LISTS;
    outcome files = expect(1, "%s --source sum.py --source zero.py", gate);
    assert_string_equal(columns(files.out, "verdict"), "failed;");
    assert_contains(files.out, "answered 0, not 6 (the answer from sum)");
    expect(0, "git init -q; git add sum.py; git -c user.name=a -c user.email=a@b commit -qm first; "
              "cp zero.py sum.py");
    assert_string_equal(columns(expect(1, "%s HEAD . --source sum.py", gate).out, "name verdict"),
                        "f/generated/3/sum failed;");
}

TEST(each_revision_is_compiled_with_its_own_headers) {
    const char *gate = "puzzlelab gate HEAD . --budget 0.01 --brief --function f --size 3 " LISTS
                       "--source f.c --cflags=-I%s";
    expect(0, "mkdir include; echo '#define N 1' >include/n.h; "
              "printf '#include <n.h>\\nint f(int *a, int n) { return N; }' >f.c");
    expect(0, "git init -q; git add .; git commit -qm first; echo '#define N 2' >include/n.h");
    assert_contains(expect(1, gate, "include").out, "answered 2, not 1");
    assert_contains(expect(2, gate, "$PWD/include").err, "from your own checkout");
}

TEST(a_gate_of_files_may_use_the_name_of_a_built_in_solver) {
    expect(0, "cp '" PL_TESTS_FOLDER "'/solutions/lock.c old.c; cp old.c wave.c");
    outcome gated = expect(0, "puzzlelab gate old.c wave.c --count 1 --budget 0.01 --metric memory "
                              "--threshold 1000000 --format csv");
    assert_string_equal(columns(gated.out, "name"), "lock/random/4/dead=0.05/wave;");
}

TEST(own_files_are_easy_to_race) {
    expect(0, "cp '" PL_TESTS_FOLDER "'/solutions/lock.c bidirectional.c");
    assert_string_equal(
        columns(expect(0, BENCH "--count 2 --source *.c --solver bidirectional").out, "solver"),
        "bidirectional;bidirectional-2;");
    const char *out =
        expect(0,
               BENCH "--count 2 --source *.c --solver own --cflags=-O{o} --cflags=-DX --vary o=0,1")
            .out;
    assert_string_equal(columns(out, "solver"), "bidirectional[o=0];bidirectional[o=1];");
    assert_contains(out, "-O1 -DX");
}

TEST(an_odd_first_file_spoils_nothing) {
    copy_inputs("problems/{identity,subtract}.py");
    expect(0, "mkdir d; mv identity.py d/a.py; mv subtract.py d/b.py");
    outcome got = expect(1, "echo '{\"a\":5,\"b\":3,\"expected\":2}' >in; " BENCH
                            "--function f --source d --input in");
    assert_string_equal(columns(got.out, "solver status baseline"), "a crash b;b ok b;");
}

TEST(inner_lists_are_unordered_only_on_request) {
    const char *verify =
        "puzzlelab verify --function f --source identity.py --input in --check unordered";
    copy_inputs("problems/identity.py");
    expect(1, "echo '{\"a\":[[1,2],[3]],\"expected\":[[3],[2,1]]}' >in; %s", verify);
    expect(0, "%s-nested", verify);
    expect(1, "echo '{\"a\":[[1,2],[3]],\"expected\":[[1],[2,3]]}' >in; %s-nested", verify);
}

TEST(a_puzzle_takes_python) {
    copy_inputs("solutions/zero-cost.py");
    assert_contains(expect(1, "puzzlelab verify --source zero-cost.py").out, "wrong answer: 0");
}

RUN_TESTS(shell_test(the_examples_run), shell_test(every_type_passes_through_every_language),
          shell_test(arguments_are_fresh_and_are_the_answer_of_a_procedure),
          shell_test(a_folder_goes_on_past_what_fails),
          shell_test(a_failure_is_shrunk_with_a_doubt_and_saved_twice),
          shell_test(one_source_alone_is_not_called_right), shell_test(bad_input_names_its_place),
          shell_test(a_gate_takes_two_files_or_two_revisions),
          shell_test(each_revision_is_compiled_with_its_own_headers),
          shell_test(a_gate_of_files_may_use_the_name_of_a_built_in_solver),
          shell_test(own_files_are_easy_to_race), shell_test(an_odd_first_file_spoils_nothing),
          shell_test(inner_lists_are_unordered_only_on_request), shell_test(a_puzzle_takes_python))
