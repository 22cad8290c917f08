/* `compare` and `history`, on runs whose figures are written by hand. */
#include "tests/support/shell.h"

/* `rows` are SOLVER:NANOSECONDS[:WORKLOAD[:STATUS]]. */
static void write_run(const char *folder, const char *cpu, const char *rows) {
    copy_inputs("runs/write-run");
    expect(0, "./write-run %s %s %s", folder, cpu, rows);
}

TEST(compare_allows_for_drift_and_lists_everything) {
    write_run("a", "Z", "up:1000 near:1000 down:1000 gone:1000 other:1000 bad:1000");
    write_run("b", "Z", "up:2000 near:1100 down:400 new:1000 other:9000:v bad:1:w:wrong");
    outcome got = expect(1, "puzzlelab compare a b --out o");
    assert_contains(got.out, "were made at different times");
    assert_string_equal(
        columns(file_text("o/comparison.csv"), "ratio verdict"),
        "2.000000 slower;1.100000 inconclusive;0.400000 faster; added; changed; failed; removed;");
    expect(0, "puzzlelab compare a b --filter '*/near'");
    expect(1, "puzzlelab compare a b --filter '*/near' --strict");
    expect(1, "puzzlelab compare a b --filter '*/near' --drift 2");
    expect(1, "puzzlelab compare a b --filter '*/near' --metric instructions");
    assert_contains(expect(0, "puzzlelab compare a a --strict").out, "Passed: 6 same");
}

TEST(compare_refuses_other_machines) {
    write_run("a", "Z", "s:1000");
    write_run("b", "Y", "s:1000");
    assert_contains(expect(2, "puzzlelab compare a b --out o").err, "different machines");
    expect(1, "test -e o");
    assert_contains(expect(2, "puzzlelab compare a missing").err, "missing is not a folder");
}

static void write_commits(void) {
    static const char *const rows[] = {"s:1000 t:500", "s:1010 t:505", "s:990 t:498",
                                       "s:1500 t:502", "s:1490 t:900", "s:1510 t:500",
                                       "s:1500 t:501"};
    for (size_t i = 0; i < PL_LENGTH(rows); i++) {
        char name[] = {'c', (char)('1' + i), '\0'};
        write_run(name, "Z", rows[i]);
    }
}

TEST(show_finds_the_step_and_report_draws_it) {
    write_commits();
    write_run("elsewhere", "Y", "s:9000");
    expect(0, "puzzlelab history add c? elsewhere --store 's[1]'");
    assert_string_equal(
        columns(expect(0, "puzzlelab history show --store 's[1]' --format csv").out, "commit step"),
        "c1 ;c2 ;c3 ;c4 slower;c5 ;c6 ;c7 ;c1 ;c2 ;c3 ;c4 ;c5 ;c6 ;c7 ;elsewhere ;");
    assert_contains(expect(0, "puzzlelab history show --store 's[1]'").out,
                    "1.00 µs  1.50 µs  +50.0%  c4");
    assert_null(
        strstr(expect(0, "puzzlelab history show --store 's[1]' --threshold 60").out, "c4"));
    expect(0, "puzzlelab report 's[1]'");
    assert_contains(file_text("s[1]/report/report.md"), "1 step, in 1 of 3 benchmarks");
    assert_contains(file_text("s[1]/report/charts/history-lock-random-4-s.svg"), "+50.0%");
    expect(1, "puzzlelab compare 's[1]'/Z*/c1/* 's[1]'/Z*/c4/*");
}

TEST(runs_of_one_moment_keep_their_order_in_a_copy) {
    write_run("z", "Z", "s:1000");
    write_run("a", "Z", "s:2000");
    expect(0, "puzzlelab history add z a --store s; cd s; git init -q; git add .; git commit -qm "
              "runs; git clone -q . ../copy; touch ../copy/*/z/*/*");
    assert_string_equal(
        columns(expect(0, "puzzlelab history show --store copy --format csv").out, "commit"),
        "z;a;");
}

TEST(jobs_can_add_at_once_and_again) {
    write_commits();
    expect(0, "for run in c? c? c?; do echo $run; done | xargs -P 21 -n 1 puzzlelab history add");
    assert_string_equal(
        expect(0, "cd results/history; ls -A | wc -l; find . -name history.json | wc -l").out,
        "1\n7\n");
    expect(0, "puzzlelab history add c? --store again; diff -r -x 'added-*' again results/history");
    expect(0, "for name in a/b a-b; do puzzlelab history add c1 --commit $name --store two; done");
    assert_string_equal(expect(0, "find two -name history.json | wc -l").out, "2\n");
}

TEST(commits_are_in_the_order_of_git) {
    write_commits();
    copy_inputs("repositories/make-empty-commits");
    expect(0, "./make-empty-commits . 3");
    expect(0, "for i in 0 2 1; do puzzlelab history add c1 --commit HEAD~$i; done; puzzlelab "
              "history add c3 --commit HEAD");
    assert_string_equal(columns(expect(0, "puzzlelab history show --format csv --filter '*/s'").out,
                                "subject runs value"),
                        "<change 1> 1 1000.000;<change 2> 1 1000.000;<change 3> 2 995.000;");
    assert_contains(expect(0, "puzzlelab history add c2 --commit HAED").err,
                    "git does not know HAED");
    assert_string_equal(
        columns(expect(0, "puzzlelab history show --format csv --filter '*/s'").out, "subject"),
        "<change 1>;<change 2>;<change 3>;;");
}

TEST(a_name_cannot_leave_the_store_and_damage_is_named) {
    write_run("a", "../..", "s:1000");
    expect(0, "puzzlelab history add a --commit ../../out --store s; ls s/*/*/*/history.json");
    expect(0, "for file in s/*/*/*/history.json; do echo '{' >$file; done");
    assert_contains(expect(2, "puzzlelab history show --store s").err, "history.json:2:");
    assert_contains(expect(2, "puzzlelab history show").err, "holds no history");
    assert_contains(expect(2, "puzzlelab history shw").err, "did you mean 'show'?");
    assert_contains(expect(2, "puzzlelab history bisect HEAD").err, "history bisect GOOD BAD");
    write_run("unknown", "Z", "s:1000");
    assert_contains(expect(2, "puzzlelab history add unknown").err, "give one with --commit");
    expect(3, "ulimit -f 0; puzzlelab history add a --store full 2>/dev/null");
    assert_string_equal(expect(0, "ls -A full").out, "");
}

TEST(a_function_s_run_is_kept_under_the_commit_of_its_own_repository) {
    copy_inputs("problems/six.c");
    expect(0, "git init -q && git -c user.name=a -c user.email=a@example.invalid commit -q "
              "--allow-empty -m mine");
    expect(0, "echo '{\"a\": [1]}' >in; puzzlelab bench --function f --source six.c --input in "
              "--budget 0.001 --out run; puzzlelab history add run");
    assert_string_equal(columns(expect(0, "puzzlelab history show --format csv").out, "subject"),
                        "mine;");
}

RUN_TESTS(shell_test(a_function_s_run_is_kept_under_the_commit_of_its_own_repository),
          shell_test(compare_allows_for_drift_and_lists_everything),
          shell_test(compare_refuses_other_machines),
          shell_test(show_finds_the_step_and_report_draws_it),
          shell_test(runs_of_one_moment_keep_their_order_in_a_copy),
          shell_test(jobs_can_add_at_once_and_again), shell_test(commits_are_in_the_order_of_git),
          shell_test(a_name_cannot_leave_the_store_and_damage_is_named))
