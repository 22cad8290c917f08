/* --source and --plugin, with the solutions in tests/solutions. */
#include <stdio.h>

#include "tests/support/shell.h"

#define SOLUTIONS "cp '" PL_TESTS_FOLDER "'/solutions/*.c* .; "
#define BENCH "puzzlelab bench --budget 0.01 --format csv "
#define PLUGIN "'" PL_PROGRAM_FOLDER "/example-plugin.so'"

TEST(a_solution_is_one_more_solver) {
    outcome got = expect(0, SOLUTIONS BENCH "--source lock.c --count 3");
    const char *built_in = expect(0, BENCH "--puzzle lock --count 3").out;
    char rows[512];
    snprintf(rows, sizeof rows, "%slock ok;", columns(built_in, "solver status"));
    assert_string_equal(columns(got.out, "solver status"), rows);
    assert_null(strstr(got.out, "looking"));
    assert_string_equal(
        columns(expect(0, BENCH "--source snakes.c --solver wave --baseline snakes").out,
                "solver baseline"),
        "wave snakes;snakes snakes;");
    assert_string_equal(
        columns(expect(0, BENCH "--source snakes.c --suite quick --size 20 --solver snakes").out,
                "puzzle solver"),
        "snakes snakes;");
    assert_contains(expect(2, BENCH "--source snakes.c --puzzle lock").err,
                    "snakes.c solves snakes, which is not in this selection");
}

TEST(every_command_takes_it) {
    expect(0, SOLUTIONS "mv lock.c \"it's.c\"");
    const char *mine = "--source \"it's.c\" --solver \"it's\" --count 2";
    assert_null(strstr(
        expect(0, "ASAN_OPTIONS=detect_leaks=0 puzzlelab gbench %s --benchmark_min_time=0.001",
               mine)
            .out,
        "looking"));
    assert_string_equal(
        columns(expect(0, "puzzlelab startup %s --budget 0.01 --format csv", mine).out,
                "solver status"),
        "it's ok;");
    assert_contains(expect(0, "puzzlelab profile %s --samples 200 --out p", mine).out, "it's.c:");
    assert_contains(file_text("p/it's.folded"), "openLock;add");
    const char *instances = "printf 'deadends=[\"0001\"], "
                            "target=\"0002\"\\ngrid=[[1]]\\ndeadends=[],target=\"1\",start=\"2\"'";
    assert_string_equal(expect(0, "%s | puzzlelab solve --source \"it's.c\"", instances).out,
                        "4\nskipped\nskipped\n");
}

TEST(a_class_gets_fresh_state_and_a_deep_stack) {
    const char *run =
        SOLUTIONS BENCH "--source grid.cpp --solver grid --count 4 --family uniform,scattered";
    assert_string_equal(columns(expect(0, "%s", run).out, "status detail"),
                        "ok ;skipped minCost always goes from the top left to the bottom right;");
    /* One belt of 10,000 cells, at over 2 KiB a frame. */
    const char *belt = "puzzlelab gen --puzzle conveyor --family serpentine --count 9 | grep -m1 "
                       "'\\[\">' | sed 's/,\"start.*/,\"start\":[0,0],\"end\":[99,99]}/' >belt; ";
    assert_string_equal(expect(0, "%s puzzlelab solve belt --source grid.cpp", belt).out, "0\n");
}

TEST(slow_leaks_do_not_add_up_to_a_verdict) {
    const char *run = SOLUTIONS BENCH
        "--source lock.c --solver lock --count 40 --memory 16 --cflags -DLEAKS_MUCH=%d";
    assert_string_equal(columns(expect(0, run, 2 << 20).out, "status"), "ok;");
    assert_string_equal(columns(expect(1, run, 40 << 20).out, "status"), "memory;");
}

TEST(slow_only_what_is_asked_for_goes_beyond_the_judge) {
    assert_contains(
        expect(0, SOLUTIONS "puzzlelab verify --source snakes.c --count 100 --out v").out,
        "answers are right");
    assert_contains(columns(file_text("v/verify.csv"), "family size status detail"),
                    "classic 33 skipped the judge's boards are at most 20 a side;");
    assert_contains(
        expect(1, "puzzlelab verify --source lock.c --size 5 --family random --count 4").out,
        "The judge would not send this");
}

TEST(a_rare_fault_is_found_shrunk_and_saved) {
    const char *out =
        expect(1, SOLUTIONS "puzzlelab verify --source lock.c --cflags '-DRARE -O2' --out v "
                            "--family random --size 4 --count 2000 --seed 2")
            .out;
    assert_contains(out,
                    "\"]\n\"0437\"\n\nright answer: 10\nwrong answer: 9\nright path:   0000 -> ");
    assert_null(strstr(out, "\",\""));
    expect(1, "puzzlelab verify --source lock.c --cflags '-DRARE -O2' --input v/failures.jsonl");
    expect(0, "puzzlelab verify --input v/failures.jsonl");
}

TEST(slow_faults_that_need_an_awkward_instance_are_found) {
    static const char *const faulty[] = {"lock.c --cflags -DNO_WRAP_UP",
                                         "snakes.c --cflags -DNEVER_DOWN",
                                         "grid.cpp --cflags -DNEVER_BACK"};
    for (size_t i = 0; i < PL_LENGTH(faulty); i++) {
        const char *out = expect(1, SOLUTIONS "puzzlelab verify --source %s", faulty[i]).out;
        assert_contains(out, "fails on this minimal instance");
        assert_in_range(strstr(out, "right answer") - strstr(out, "\n"), 10, 200);
    }
}

TEST(state_kept_between_calls_is_named) {
    assert_contains(
        expect(1, SOLUTIONS "puzzlelab verify --source lock.c --cflags -DKEEPS_GLOBALS").out,
        "keeps something from one call to the next");
}

TEST(the_sanitizers_name_the_line) {
    skip_if_sanitized();
    const char *out =
        expect(1, SOLUTIONS "puzzlelab verify --source snakes.c --cflags -DOFF_BY_ONE --count 300")
            .out;
    assert_contains(out, "crash: ");
    assert_contains(out, "snakes.c:25:");
}

#define SOLVE "echo 'grid = [[1]]' | puzzlelab solve --source "

TEST(a_crash_or_a_hang_is_a_verdict) {
    copy_inputs("solutions/{aborts,hangs,exits-on-load,int-min}.c");
    assert_contains(expect(1, SOLVE "aborts.c").err, "<stdin>:1: aborts: crash");
    assert_contains(expect(1, SOLVE "hangs.c --timeout 0.1").err, "timeout");
    assert_contains(expect(1, SOLVE "exits-on-load.c").err, "crash");
    assert_string_equal(expect(0, SOLVE "int-min.c").out, "-2147483648\n");
}

#define SOLVING(body) "echo '" body "' >s.c; " SOLVE "s.c"

TEST(what_does_not_compile_is_status_2_at_the_users_line) {
    assert_contains(expect(2, "printf '\\xef\\xbb\\xbf\\r\\nint openLock(char **d, int n, char *t) "
                              "{\\r\\n return oops; }' >'a \"b.c'; " BENCH "--source a*.c")
                        .err,
                    "a \"b.c:3:");
    assert_contains(expect(2, SOLVING("/* openLock */ int solve(void) { return 0; }")).err,
                    "defines none of the judge's functions: openLock");
    assert_contains(expect(2, SOLVING("int minCost(int a, int b, int c) { return 0; }")).err,
                    "does not compile");
    assert_contains(
        expect(2, SOLVING("int gone(void); int minCost(int **g, int n, int *w) { return gone(); }"))
            .err,
        "gone");
    assert_contains(expect(2, SOLVING("int minCost;") " --cflags '$(touch x)'").err, "--cflags");
    assert_contains(expect(2, BENCH "--source missing.c").err, "cannot read missing.c");
    assert_contains(expect(3, SOLUTIONS "CC=no-such-compiler " BENCH "--source lock.c").err,
                    "no-such-compiler is not installed");
    expect(0, "test ! -e x -a ! -e results");
}

TEST(a_build_is_reused_until_something_in_it_changes) {
    const char *run = SOLVE "'a b/answer.c' %s";
    copy_inputs("solutions/with-header");
    expect(0, "mv with-header 'a b'");
    assert_contains(expect(0, run, "").err, "Compiling");
    assert_string_equal(expect(0, run, "").err, "");
    assert_contains(expect(0, run, "--cflags -O0").err, "Compiling");
    expect(0, "echo '#define ANSWER 2' >'a b/answer.h'");
    assert_string_equal(expect(0, run, "").out, "2\n");
}

#define HABIT                                                                                      \
    "cp '" PL_TESTS_FOLDER "/solutions/tunable.c' a.c; cp '" PL_TESTS_FOLDER                       \
    "/solutions/habits.c' .; "

TEST(a_puzzles_solution_that_remembers_answers_has_the_time_of_a_first_call) {
    outcome got = expect(0, HABIT "puzzlelab bench --source habits.c --cflags -DMEMO --solver "
                                  "habits --count 2 --budget 0.01 --format csv");
    assert_string_equal(columns(got.out, "reason"), "remembers-answers;");
    /* It sleeps for 20 ms on each. */
    assert_true(strtod(columns(got.out, "median_ns"), NULL) >= 15e6);
}

TEST(a_heap_profile_sees_deep_stacks) {
    skip_if_sanitized();
    assert_contains(
        expect(0, HABIT "puzzlelab profile --heap --source habits.c --solver habits --count 2").out,
        "allocates 97.7 KiB a call");
}

TEST(flags_can_vary_and_each_row_says_how_it_was_built) {
    outcome got = expect(0, HABIT "puzzlelab bench --source a.c --cflags=-O{o} --vary o=1,3 "
                                  "--solver 'a[o=1],a[o=3]' --count 1 --budget 0.01 --format csv");
    assert_string_equal(columns(got.out, "solver"), "a[o=1];a[o=3];");
    const char *version = expect(0, "cc --version | head -1 | tr -d '\\n'").out;
    char build[400];
    snprintf(build, sizeof build, ";cc -std=gnu11 -O2 -O3; %s; source xxh3-", version);
    assert_contains(columns(got.out, "build"), build);
}

TEST(a_taken_name_gets_a_number) {
    const char *run = SOLUTIONS "mkdir a b; cp snakes.c a/wave.c; cp snakes.c b/wave.c; " BENCH
                                "--source a/wave.c --source b/wave.c --solver wave,wave-2,wave-3";
    assert_string_equal(columns(expect(0, "%s", run).out, "solver"), "wave;wave-2;wave-3;");
}

TEST(the_example_plugin_is_right_at_every_size) {
    assert_contains(expect(0, "puzzlelab verify --plugin " PLUGIN " --count 20").out, "land-once");
    assert_string_equal(
        columns(expect(0, BENCH "--plugin " PLUGIN " --solver land-once --size 40").out,
                "status workspace_bytes"),
        "ok 8000;");
    assert_string_equal(
        expect(0, "cp " PLUGIN
                  " p.so; echo 'board = [[-1,-1],[-1,3]]' | puzzlelab solve --plugin p.so")
            .out,
        "1\n");
}

TEST(what_is_no_plugin_of_this_version_is_refused) {
    const char *run =
        "echo '%s' | cc -shared -fPIC -x c - -o p.so && puzzlelab bench --plugin p.so";
    assert_contains(
        expect(2, run, "const int puzzlelab_plugin = 99;").err,
        "p.so: it was built for plug-in version 99, but this puzzlelab takes version 1");
    assert_contains(expect(2, run, "int other;").err, "it is not a plug-in");
    assert_contains(
        expect(2, run, "__attribute__((constructor)) void f(void) { __builtin_trap(); }").err,
        "while it was being loaded");
    assert_contains(expect(2, "echo text >p.so; puzzlelab bench --plugin p.so").err,
                    "cannot be loaded");
    expect(0, "c++ -fsyntax-only -Wall -Werror -x c++ -I '" PL_TESTS_FOLDER
              "/../include' '" PL_TESTS_FOLDER "/../examples/plugin.c'");
}

RUN_TESTS(shell_test(a_solution_is_one_more_solver), shell_test(every_command_takes_it),
          shell_test(a_class_gets_fresh_state_and_a_deep_stack),
          shell_test(slow_leaks_do_not_add_up_to_a_verdict),
          shell_test(slow_only_what_is_asked_for_goes_beyond_the_judge),
          shell_test(a_rare_fault_is_found_shrunk_and_saved),
          shell_test(slow_faults_that_need_an_awkward_instance_are_found),
          shell_test(state_kept_between_calls_is_named), shell_test(the_sanitizers_name_the_line),
          shell_test(a_crash_or_a_hang_is_a_verdict),
          shell_test(what_does_not_compile_is_status_2_at_the_users_line),
          shell_test(a_build_is_reused_until_something_in_it_changes),
          shell_test(a_puzzles_solution_that_remembers_answers_has_the_time_of_a_first_call),
          shell_test(a_heap_profile_sees_deep_stacks),
          shell_test(flags_can_vary_and_each_row_says_how_it_was_built),
          shell_test(a_taken_name_gets_a_number),
          shell_test(the_example_plugin_is_right_at_every_size),
          shell_test(what_is_no_plugin_of_this_version_is_refused))
