/* A suite that holds puzzles, a function, commands and a Google Benchmark program. */
#include <stdio.h>

#include "tests/support/shell.h"

#define BENCH "puzzlelab bench --suite all.ini --format csv "
#define COMMIT "git add --all; git commit --quiet -m "

#define LOCKS "lock dead=0.05 astar;lock dead=0.05 wave;"
#define SUMS "total file=lists.txt total;"
#define ECHOES "command level=1 echo {level};command level=2 echo {level};"
#define STATED "gbench  ./speed;"

static const char *rows_of(const char *flags) {
    return columns(expect(0, BENCH "%s", flags).out, "puzzle params solver");
}

TEST(every_kind_runs_and_takes_its_own_keys) {
    copy_inputs("mixed/*");
    assert_string_equal(rows_of("--out run"), LOCKS SUMS ECHOES STATED);
    assert_string_equal(columns(file_text("run/summary.csv"), "status checked"),
                        "ok yes;ok yes;ok yes;ok no;ok no;ok no;");
    assert_contains(expect(0, BENCH "--out run --resume").err, "is complete already");
    assert_string_equal(columns(expect(0, "puzzlelab compare run run --format csv").out, "verdict"),
                        "same;same;same;same;same;same;");
    expect(0, BENCH "--shard 1/2 --out a; " BENCH
                    "--shard 2/2 --out b; puzzlelab merge a b --out both");
    assert_string_equal(columns(file_text("both/summary.csv"), "puzzle params solver"),
                        LOCKS SUMS ECHOES STATED);
}

TEST(a_flag_goes_to_the_sections_that_take_it) {
    copy_inputs("mixed/*");
    assert_string_equal(rows_of("--puzzle lock"), LOCKS);
    assert_string_equal(rows_of("--puzzle all"), LOCKS SUMS ECHOES STATED);
    assert_string_equal(rows_of("--solver total"), SUMS);
    assert_string_equal(rows_of("--filter 'lock/*/wave' --filter 'a/*'"),
                        "lock dead=0.05 wave;" STATED);
    assert_string_equal(rows_of("--set dead=0,level=3"), "lock dead=0 astar;lock dead=0 wave;" SUMS
                                                         "command level=3 echo {level};" STATED);
    assert_string_equal(columns(expect(0, BENCH "--baseline wave").out, "baseline"),
                        "wave;wave;total;echo {level};echo {level};./speed;");
    assert_contains(expect(2, BENCH "--baseline nobody").err, "--baseline nobody matches nothing");
    assert_contains(expect(2, BENCH "--set nothing=1").err, "--set nothing=1 matches nothing");
    assert_contains(expect(2, BENCH "--vary nothing=1").err, "--vary nothing=1 matches nothing");
}

TEST(a_name_that_no_section_has_is_refused) {
    copy_inputs("mixed/*");
    const char *edited = "sed '/^%s/a %s' all.ini >x.ini; puzzlelab bench --suite x.ini --dry-run";
    assert_contains(expect(2, edited, "function", "solver = wave").err,
                    "x.ini:13: unknown solver 'wave'");
    assert_contains(expect(2, edited, "function", "baseline = nobody").err,
                    "x.ini:13: unknown solver 'nobody'");
    assert_contains(expect(2, edited, "budget", "solver = wave, nobody").err,
                    "x.ini:3: solver nobody matches nothing");
    expect(0, edited, "budget", "solver = wave, total");
}

TEST(a_forgotten_key_does_not_run_the_puzzles) {
    const char *bench = "printf '%s' >x.ini; puzzlelab bench --suite x.ini --dry-run";
    assert_contains(expect(2, bench, "[a]\\ncommand = true\\n[b]\\nsize = 3").err,
                    "x.ini:3: this section needs");
    assert_contains(
        expect(2, bench, "[suite]\\nsource = f.c\\n[a]\\nfunction = f\\n[b]\\nsize = 3").err,
        "x.ini:5: this section needs");
    expect(0, bench, "[suite]\\npuzzle = lock\\n[a]\\ncommand = true\\n[b]\\nsize = 3");
}

TEST(two_files_are_gated_on_the_sections_that_they_solve) {
    copy_inputs("mixed/*");
    outcome gated =
        expect(1, "sed '/^set/d; /echoes/,$d' all.ini >x.ini; sed s/sum/max/ total.py >most.py; "
                  "puzzlelab gate total.py most.py --suite x.ini --format csv");
    assert_contains(gated.err, "left out: [locks]");
    assert_string_equal(columns(gated.out, "verdict"), "failed;");
}

TEST(a_program_is_not_charged_with_an_earlier_cases_memory) {
    skip_if_sanitized();
    copy_inputs("mixed/after-a-large-case.ini");
    const char *all =
        columns(expect(0, "puzzlelab bench --suite *.ini --format csv").out, "memory_bytes");
    double before, puzzle, after;
    assert_int_equal(sscanf(all, "%lf;%lf;%lf;", &before, &puzzle, &after), 3);
    assert_true(after < 2 * before);
}

TEST(only_workers_get_the_allocator) {
    skip_if_sanitized();
    copy_inputs("mixed/*");
    expect(0, "printf '[plain]\\ncommand = test -z \"$LD_PRELOAD\"\\n' >>all.ini");
    assert_string_equal(columns(expect(0, BENCH "--allocator tcmalloc").out, "allocator"),
                        "tcmalloc;tcmalloc;tcmalloc;;;;;");
}

TEST(a_command_that_cannot_run_a_kind_says_so) {
    copy_inputs("mixed/*");
    outcome verified = expect(0, "puzzlelab verify --suite all.ini --isa portable");
    assert_contains(verified.out, "All 5 answers are right");
    assert_contains(verified.err, "left out: [echoes]");
    assert_contains(expect(2, "puzzlelab gbench --suite all.ini").err,
                    "takes no section with a function");
    assert_contains(expect(2, "puzzlelab submit --suite all.ini --shards 2 --out x").err,
                    "takes no section with a command");
}

TEST(revisions_are_joined_alike_for_every_kind) {
    copy_inputs("mixed/*");
    expect(0, "git init --quiet; printf '.*\\nresults\\n' >.gitignore; " COMMIT
              "first; echo 300 >cost; " COMMIT "second");
    outcome gated =
        expect(1, "puzzlelab gate HEAD~ HEAD --suite all.ini --brief --threshold 100 --filter "
                  "'a/*' --filter 'total/*' --filter '*=1' --out results/gate");
    assert_contains(gated.err, "left out: [locks]");
    assert_string_equal(
        columns(file_text("results/gate/run/summary.csv"), "side pair"),
        "base total/input/2/file=lists.txt/total;new total/input/2/file=lists.txt/total;"
        "base command/echoes/level=1;new command/echoes/level=1;base a/manual_time;new "
        "a/manual_time;");
    assert_contains(columns(file_text("results/gate/comparison.csv"), "name ratio"),
                    "a/manual_time 3.000000;");
    assert_string_equal(
        columns(expect(0, BENCH "--revisions HEAD~..HEAD --set level=1").out, "puzzle"),
        "total;total;command;command;gbench;gbench;");
}

RUN_TESTS(shell_test(every_kind_runs_and_takes_its_own_keys),
          shell_test(a_flag_goes_to_the_sections_that_take_it),
          shell_test(a_name_that_no_section_has_is_refused),
          shell_test(a_forgotten_key_does_not_run_the_puzzles),
          shell_test(two_files_are_gated_on_the_sections_that_they_solve),
          shell_test(a_program_is_not_charged_with_an_earlier_cases_memory),
          shell_test(only_workers_get_the_allocator),
          shell_test(a_command_that_cannot_run_a_kind_says_so),
          shell_test(revisions_are_joined_alike_for_every_kind))
