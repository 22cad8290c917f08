/* `gate`. Verdicts come from stated times and instruction counts, or are made certain by a huge
 * threshold, so none depends on the clock. */
#include <math.h>

#include "tests/support/shell.h"

#define GATE "puzzlelab gate --budget 0.01 --format csv "
#define LENIENT GATE "--threshold 1000000 "
#define TUNABLE                                                                                    \
    "cp '" PL_TESTS_FOLDER "/solutions/tunable.c' a.c; (echo '#define EXTRA 10'; cat a.c) >b.c; "
#define PLUGIN "'" PL_PROGRAM_FOLDER "/example-plugin.so'"
#define PARSE_XML "'" PL_PYTHON "' xml_text.py "

TEST(every_benchmark_of_a_program_is_listed) {
    outcome got = expect(
        1, GATE "--gbench \"tunable a=1 'f<int>(x)[3]+'=2 gone=3 d=1 d=2 e=1 c=1\" "
                "\"tunable a=1.5 'f<int>(x)[3]+'=1 =new=3 d=1 d=2 e=error c=crash\" --out o");
    assert_string_equal(
        columns(got.out, "name ratio verdict"),
        "a/manual_time 1.500000 slower;f<int>(x)[3]+/manual_time 0.500000 faster;"
        "'=new/manual_time  added;d/manual_time 1.000000 same;d/manual_time#2 1.000000 same;"
        "e/manual_time  failed;c/manual_time  failed;gone/manual_time  removed;");
    assert_string_equal(file_text("o/comparison.csv"), got.out);
    assert_contains(got.out, "a/manual_time,1000.000,1500.000,ns,");
    assert_contains(file_text("o/comparison.md"), "new: error: a \\<wrong\\> answer");
    assert_contains(file_text("o/junit.xml"),
                    "tests=\"8\" failures=\"3\" errors=\"0\" skipped=\"2\"");
    copy_inputs("tools/xml_text.py");
    expect(0, PARSE_XML "o/junit.xml");
    assert_string_equal(expect(0, "ls o").out, "comparison.csv\ncomparison.md\njunit.xml\nrun\n");
}

TEST(a_slowdown_can_be_accepted_but_not_a_failure) {
    expect(0, GATE "--gbench 'tunable a=1' 'tunable a=1.02'");
    expect(1, GATE "--gbench 'tunable a=1' 'tunable a=1.02' --threshold 1");
    expect(0, GATE "--gbench 'tunable a=1 b=1' 'tunable a=2 b=1' --accept 'a/*'");
    expect(1, GATE "--gbench 'tunable a=1 b=1' 'tunable a=2 b=2' --accept 'a/*'");
    expect(0, GATE "--gbench 'tunable a=1 b=1' 'tunable a=2 b=1' --filter 'b/*'");
    expect(0, GATE "--gbench 'tunable a=1 b=1' 'tunable a=2 b=1' --benchmark_filter=^b");
    expect(1, GATE "--gbench 'tunable a=1' 'tunable a=error' --accept '*'");
    expect(1, GATE "--gbench 'tunable a=error' 'tunable a=1'");
    expect(0, GATE "--gbench 'tunable a=error' 'tunable a=1' --accept '*'");
}

TEST(waiting_counts_and_an_unreachable_name_does_not_fail) {
    assert_contains(
        expect(0,
               GATE "--threshold 1000000 --gbench 'tunable real 9000000' 'tunable napping 9000000'")
            .out,
        "these are real times");
    assert_string_equal(
        columns(expect(0, GATE "--gbench \"tunable a=1 'b\nc=1'\" \"tunable a=1 'b\nc=1'\"").out,
                "verdict"),
        "same;inconclusive;inconclusive;");
    assert_contains(expect(0, GATE "--gbench 'tunable a=1' 'tunable a=1' --accept b").err,
                    "--accept 'b' matches no benchmark");
}

TEST(the_job_summary_is_added_to_and_kept_under_its_limit) {
    const char *gate = "GITHUB_STEP_SUMMARY=%s " GATE "--gbench 'tunable a=1' 'tunable a=1'";
    expect(0, "echo before >short; head -c 1048500 /dev/zero >long");
    expect(0, gate, "short");
    assert_contains(file_text("short"), "before\n\n## Passed: 1 same");
    assert_contains(expect(0, gate, "long").err, "the job summary is full");
    assert_string_equal(expect(0, "wc -c <long").out, "1048500\n");
    assert_contains(expect(3, gate, "/dev/full").err, "cannot write the job summary");
}

TEST(commands_are_timed_with_a_shell_or_without) {
    assert_string_equal(
        columns(expect(0, LENIENT "--command true 'tunable once 5'").out, "name verdict"),
        "command same;");
    expect(0, LENIENT "--command 'echo \"it'\\''s\" >>base' 'A=1 env | cat'");
    expect(0, "test $(grep -cx \"it's\" base) -ge 7");
    assert_contains(expect(1, GATE "--command true 'exit 4'").out,
                    "failed,,new: exited with status 4");
    assert_contains(expect(1, GATE "--command true 'mkdir once'").out,
                    "new: exited with status 1, after 'mkdir: ");
    assert_contains(expect(1, GATE "--command true 'sleep 60' --timeout 0.3").out,
                    "new: took over 0.3 s");
    assert_contains(
        expect(1, GATE
               "--command true 'test -e twice && sleep 60; touch twice; sleep 0.01' --timeout 1")
            .out,
        "new: took over 1 s");
    assert_contains(expect(1, GATE "--command true 'echo no disk >&2; false'").out,
                    "after 'no disk'");
    assert_contains(expect(2, GATE "--command true no-such-program").err, "command not found");
}

TEST(two_solutions_are_paired_whatever_their_names) {
    outcome got = expect(0, TUNABLE "mkdir d; cp b.c d/a.c; " LENIENT
                                    "a.c d/a.c --count 20 --set dead=0.01,0.02");
    assert_string_equal(columns(got.out, "name verdict"),
                        "lock/random/4/dead=0.01/a same;lock/random/4/dead=0.02/a same;");
    expect(0, "sed 's/: moves.goal.;/: moves[goal] + 1;/' a.c >wrong.c");
    assert_contains(expect(1, GATE "a.c wrong.c --count 3").out,
                    "failed,,\"new: wrong: instance 1: answered");
    assert_contains(expect(2, GATE "a.c " PLUGIN).err, "solve different puzzles");
}

TEST(layouts_put_the_code_at_every_place_in_a_cache_line) {
    expect(0, TUNABLE "XDG_CACHE_HOME=$PWD/own " LENIENT "a.c a.c --count 1");
    /* The build that is not laid out is at one of the same places. */
    assert_string_equal(
        expect(0, "nm own/puzzlelab/*.so | awk '/ search/ { print $1 }' | while read -r at; do "
                  "echo $((16#$at %% 64)); done | sort -nu | xargs")
            .out,
        "0 16 32 48\n");
}

TEST(plug_ins_are_paired_too) {
    assert_string_equal(
        columns(expect(0, LENIENT PLUGIN " " PLUGIN " --count 9").out, "name verdict"),
        "snakes/classic/20/jumps=0.15/land-once same;");
}

TEST(slow_a_hundredth_more_instructions_fails_and_is_explained) {
    skip_if_sanitized();
    const char *count = GATE "--metric instructions --threshold 0.5 --count 2 %s";
    expect(0, TUNABLE "true");
    assert_string_equal(columns(expect(0, count, "a.c a.c").out, "unit ratio verdict"),
                        "instructions 1.000000 same;");
    outcome got = expect(1, count, "a.c b.c --out o");
    assert_in_range((int)(1e4 * strtod(columns(got.out, "ratio"), NULL)), 10090, 10110);
    assert_contains(got.out, "see 1-lock-random-4-dead-0.05-b.svg");
    assert_contains(file_text("o/1-lock-random-4-dead-0.05-b.svg"), "% of the slowdown</title>");
    copy_inputs("tools/xml_text.py");
    expect(0, PARSE_XML "o/*.svg");
    expect(1,
           GATE "--metric instructions --command 'tunable once 100000' 'tunable once 200000 2>&-'");
    /* A subshell does not count again what its shell had done. */
    expect(0, GATE "--metric instructions --threshold 20 --command 'true; true' '(true); true'");
}

TEST(bench_counts_the_solves_alone) {
    skip_if_sanitized();
    const char *counts =
        columns(expect(0, "puzzlelab-rigged bench --solver null --count 1000 --budget 0.01 "
                          "--metric instructions --format csv")
                    .out,
                "instructions");
    assert_in_range(strtoul(counts, NULL, 10), 5, 60);
}

TEST(builds_may_differ_in_what_they_have) {
    const char *gate =
        "puzzlelab-rigged gate --budget 0.01 --threshold 1000000 --format csv --count 400 %s";
    copy_inputs("gate/builds/{whole,less,other}");
    assert_string_equal(
        columns(expect(0, gate, "whole less --solver null,auto").out, "name verdict"),
        "echo/small/1/null same;echo/small/1/auto removed;");
    expect(1, gate, "whole less --solver null,auto --strict");
    assert_string_equal(columns(expect(3, gate, "less whole --solver role:auto").out, "verdict"),
                        "added;");
    assert_string_equal(columns(expect(3, gate, "whole other --solver null").out, "verdict ratio"),
                        "changed ;");
    assert_string_equal(
        columns(expect(1, gate, "whole whole --solver wrong-when-timed,crash,picky").out,
                "verdict passes"),
        "failed no;failed no;inconclusive yes;");
    expect(0, "printf '[s]\\nsolver = reference, null\\n' >s.ini");
    assert_string_equal(columns(expect(0, gate, "whole whole --suite s.ini").out, "name"),
                        "echo/small/1/reference;echo/small/1/null;");
    expect(0, "printf '[s]\\nsolver = auto\\nbaseline = null\\n' >s.ini");
    assert_string_equal(
        columns(expect(0, gate, "whole whole --suite s.ini --solver null").out, "name"),
        "echo/small/1/null;");
    expect(0, "echo '{\"value\":1}' | puzzlelab-rigged gate whole whole --input - --solver null "
              "--budget 0.01 --threshold 1000000");
    assert_contains(expect(2, gate, "whole whole --solver nul").err, "did you mean 'null'?");
}

TEST(a_puzzle_that_the_gate_lacks_is_listed_and_strict_fails_on_it) {
    const char *gate = "puzzlelab-rigged gate --format csv $(command -v puzzlelab puzzlelab) "
                       "--filter lock/random %s";
    assert_string_equal(columns(expect(3, gate, "").out, "name verdict"),
                        "lock/random inconclusive;");
    expect(1, gate, "--strict");
}

TEST(a_gate_saves_a_run_that_other_commands_take) {
    expect(1, GATE "--gbench 'tunable a=1 b=1' 'tunable a=1.05 b=1' --brief --out o");
    assert_string_equal(columns(file_text("o/run/summary.csv"), "family solver side median_ns"),
                        "a/manual_time tunable a=1.05 b=1 base 1000.000;a/manual_time tunable "
                        "a=1.05 b=1 new 1050.000;"
                        "b/manual_time tunable a=1.05 b=1 base 1000.000;b/manual_time tunable "
                        "a=1.05 b=1 new 1000.000;");
    assert_string_equal(expect(1, "puzzlelab compare o --format csv").out,
                        file_text("o/comparison.csv"));
    expect(0, "puzzlelab compare o --threshold 10");
    assert_contains(expect(0, "puzzlelab export o --format bencher | tr -d ' \\n'").out,
                    "{\"a/manual_time\":{\"latency\":{\"value\":1050.0");
    expect(0, "puzzlelab history add o --store s --commit c");
    assert_string_equal(
        columns(expect(0, "puzzlelab history show --store s --format csv").out, "name value"),
        "a/manual_time 1050.000;b/manual_time 1000.000;");
}

TEST(a_gate_that_compared_nothing_does_not_pass) {
    outcome got = expect(3, "puzzlelab gate --gbench 'tunable a=1' 'tunable b=1' --budget 0.01");
    assert_contains(got.out, "Not passed: 1 removed, 1 added");
    assert_contains(got.err, "nothing was compared");
    got = expect(3, GATE "--command 'sleep 600' 'sleep 600' --time-limit 1");
    assert_string_equal(columns(got.out, "verdict passes"), "inconclusive no;");
    assert_contains(got.err, "a large slowdown is not ruled out in 1 of 1");
}

TEST(peak_memory_can_be_what_is_compared) {
    skip_if_sanitized();
    const char *small = "'dd if=/dev/zero of=/dev/null count=1 bs=8M'",
               *large = "'dd if=/dev/zero of=/dev/null count=1 bs=32M'";
    assert_string_equal(columns(expect(1, GATE "--metric memory --command %s %s", small, large).out,
                                "unit verdict"),
                        "bytes slower;");
    expect(0, "puzzlelab bench --budget 0.01 --name dd --command %s --out a", small);
    expect(0, "puzzlelab bench --budget 0.01 --name dd --command %s --out b", large);
    assert_string_equal(columns(expect(0, "puzzlelab compare b a --metric memory --format csv").out,
                                "name verdict"),
                        "command/dd faster;");
    expect(0, "puzzlelab history add a --store s --commit c");
    assert_string_equal(
        columns(expect(0, "puzzlelab history show --store s --metric memory --format csv").out,
                "unit"),
        "bytes;");
    copy_inputs("gate/hoard.c");
    expect(0, TUNABLE "mv hoard.c b.c");
    assert_string_equal(columns(expect(1, GATE "--metric memory a.c b.c --count 2").out, "verdict"),
                        "slower;");
}

TEST(counts_take_in_other_threads_and_descriptors_and_not_each_byte_of_a_memset) {
    skip_if_sanitized();
    expect(
        1, GATE
        "--metric instructions --command 'tunable once 100000 3>log' 'tunable once 900000 3>log'");
    expect(0, "test ! -s log");
    copy_inputs("gate/fill.c");
    expect(0, "cc fill.c -o fill");
    double extra = strtod(
        columns(expect(1, GATE "--metric instructions --command ./fill './fill twice'").out, "new"),
        NULL);
    assert_true(extra < 2 * 999 * 9990 / 4.0);
    expect(0, TUNABLE "cp '" PL_TESTS_FOLDER
                      "/solutions/habits.c' .; (echo '#define THREAD'; cat habits.c) >b.c");
    double ratio = strtod(
        columns(expect(1, GATE "--metric instructions --brief --count 2 a.c b.c").out, "ratio"),
        NULL);
    assert_true(ratio > 2.9 && ratio < 3.2);
}

TEST(slow_a_benchmark_s_timed_instructions_are_counted_and_explained) {
    skip_if_sanitized();
    copy_inputs("gate/timed-work.cpp");
    expect(0, "g++ -O1 -DWORK=9000 timed-work.cpp -o old -lbenchmark & "
              "g++ -O1 -DWORK=18000 timed-work.cpp -o new -lbenchmark; wait");
    outcome got = expect(1, GATE "--gbench ./old ./new --metric instructions --format csv --out o");
    char *rest;
    assert_true(fabs(strtod(columns(got.out, "ratio"), &rest) - 1.5) < 0.001);
    assert_true(fabs(strtod(rest + 1, NULL) - 2) < 0.01);
    assert_contains(columns(got.out, "detail"), "its time grew most in grown; see 1-plain.svg;");
    /* A profile takes in the pause, which is so long that noise may put it first. */
    assert_contains(columns(got.out, "detail"), "in grown; see 2-paused.svg;");
    assert_contains(file_text("o/1-plain.svg"), "<title>grown: ");
}

TEST(bad_sides_are_refused) {
    static const char *const mistakes[][2] = {
        {"HEAD", "needs two sides"},
        {"a b c", "unexpected argument 'c'"},
        {"missing.c a.c", "there is no such file"},
        {"a.c /bin/true", "compared only with another"},
        {"/bin/true /bin/true", "need --gbench or --command"},
        {"--gbench 'tunable a=1' /bin/true --benchmark_filter=a", "lists no benchmarks"},
        {"--gbench 'tunable a=1' 'tunable a=1' --filter b", "matches no benchmark"},
        {"--gbench --command a b", "--command cannot go with --gbench"},
        {"--command a b --puzzle lock", "--puzzle cannot go with --command"},
        {"a.c a.c --metric instruction", "did you mean 'instructions'?"},
        {"a.c a.c --threshold -1", "threshold must be"},
    };
    expect(0, TUNABLE "true");
    for (size_t i = 0; i < PL_LENGTH(mistakes); i++)
        assert_contains(expect(2, GATE "%s", mistakes[i][0]).err, mistakes[i][1]);
    expect(1, "test -e results");
}

TEST(a_shallow_clone_is_told_how_to_fetch) {
    copy_inputs("repositories/make-empty-commits");
    expect(0, "./make-empty-commits whole 2");
    expect(0, "git clone -q --depth 1 \"file://$PWD/whole\" shallow");
    assert_contains(expect(2, "cd shallow; " GATE "HEAD~1 HEAD").err, "git fetch --unshallow");
    assert_null(strstr(expect(2, "cd whole; " GATE "HEAD~5 HEAD").err, "shallow"));
    assert_contains(expect(2, "cd whole; " GATE "HEAD~1 .").err, "does not build");
}

RUN_TESTS(shell_test(every_benchmark_of_a_program_is_listed),
          shell_test(a_slowdown_can_be_accepted_but_not_a_failure),
          shell_test(waiting_counts_and_an_unreachable_name_does_not_fail),
          shell_test(the_job_summary_is_added_to_and_kept_under_its_limit),
          shell_test(commands_are_timed_with_a_shell_or_without),
          shell_test(two_solutions_are_paired_whatever_their_names),
          shell_test(layouts_put_the_code_at_every_place_in_a_cache_line),
          shell_test(plug_ins_are_paired_too),
          shell_test(slow_a_hundredth_more_instructions_fails_and_is_explained),
          shell_test(bench_counts_the_solves_alone),
          shell_test(builds_may_differ_in_what_they_have),
          shell_test(a_puzzle_that_the_gate_lacks_is_listed_and_strict_fails_on_it),
          shell_test(a_gate_saves_a_run_that_other_commands_take),
          shell_test(a_gate_that_compared_nothing_does_not_pass),
          shell_test(peak_memory_can_be_what_is_compared),
          shell_test(counts_take_in_other_threads_and_descriptors_and_not_each_byte_of_a_memset),
          shell_test(slow_a_benchmark_s_timed_instructions_are_counted_and_explained),
          shell_test(bad_sides_are_refused), shell_test(a_shallow_clone_is_told_how_to_fetch))
