/* Programs that time themselves. Each states its figures, so no test needs a clock. */
#include "support/memory.h"
#include "tests/support/shell.h"

#define QUICK " --budget 0.02 "
#define BENCH "puzzlelab bench --format csv" QUICK
#define GATE "puzzlelab gate --format csv" QUICK "--figures go "
#define TIMES "--figures '(?<name>\\w+): (?<time>[\\d.,]+) ?(?<unit>\\S*)' "
#define RATES "--figures '(?<name>\\S+): (?<rate>[\\d.]+) MB/s' "

#define LONG_NAME                                                                                  \
    "vector<int> & a \"name\" that is so long that it takes three lines of the table 42"
#define CATCH2_NAMES                                                                               \
    "sums/sum 10;" LONG_NAME ";nap;other sums/sum 10;exactly thirty-two characters 12;"            \
    "a_name_without_any_blank_that_is_longer_than_the_column;"

#define TALKERS "talks;first small/find;second small/find;"

TEST(each_format_is_read_from_a_command_and_from_a_file) {
    static const char *const cases[][3] = {
        {"catch2-2.txt", CATCH2_NAMES, "3.125;1196.470;2075520.000;24.428;"},
        {"catch2-3.txt", CATCH2_NAMES, "2.805;1205.410;2115520.000;24.111;"},
        {"catch2-no-analysis.txt", CATCH2_NAMES, "2.820;1202.580;2214670.000;24.097;"},
        {"catch2-2.xml", CATCH2_NAMES, "3.182;1266.620;2079550.000;23.855;"},
        {"catch2-3.xml", CATCH2_NAMES, "2.810;1204.140;2082430.000;24.53"},
        {"catch2-talks.txt", TALKERS, "3.328;24.002;257.603;"},
        {"catch2-talks-no-analysis.txt", TALKERS, "3.331;24.051;256.924;"},
        {"catch2-talks.xml", TALKERS, "3.324;23.812;254.407;"},
        {"catch2-warns.txt", "before;early;late;after;", "224.327;461.939;6672720.000;887.555;"},
        {"catch2-warns.xml", "before;early;late;after;", "224.575;459.344;6569590.000;906.672;"},
        {"nanobench.txt", "benchmark/sum 10;a|b ``c``;bytes/sum 10;twice;nap;",
         "2.370;1204.043;0.02388"},
        {"go.txt",
         "example.org/m/a/BenchmarkSum-2;BenchmarkSub/n=1,000-2;BenchmarkTalks-2;"
         "example.org/m/b/BenchmarkSum-2;",
         "27.540;0.251;0.256;26.410;"},
        {"go-json.txt", "BenchmarkSum-2;BenchmarkTalks-2;BenchmarkWithTheLongestName-2;",
         "19.640;228.300;2552.000;"},
        {"criterion.txt", "sum 10;tiny;a group with a long name/sum;", "124.680;10.746;48332.000;"},
    };
    copy_inputs("figures/*");
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        const char *file = cases[i][0];
        const char *rows = expect(0, BENCH "--command 'cat %s' --out %zu", file, i).out;
        assert_string_equal(columns(rows, "name"), pl_text("command/cat %s;%s", file, cases[i][1]));
        assert_contains(columns(rows, "median_ns"), cases[i][2]);
        rows = expect(0, "puzzlelab compare %zu <(sed 's/$/  \\r/' %s) --format csv", i, file).out;
        assert_contains(columns(rows, "name"), cases[i][1]);
        assert_null(strstr(columns(rows, "verdict"), "added"));
        assert_null(strstr(columns(rows, "verdict"), "changed"));
    }
    assert_string_equal(
        columns(expect(0, BENCH "--command 'cat go.txt' --figures none").out, "name"),
        "command/cat go.txt;");
}

TEST(a_pattern_reads_times_as_programs_print_them) {
    static const char *const cases[][2] = {
        {"a: 5\\nb: 1.5 ms\\nc: 2 µs\\nd: 3 Seconds",
         "a 5.000;b 1500000.000;c 2000.000;d 3000000000.000;"},
        {"a: 1,234.5\\nb: 1.234,5\\nc: 12,5\\nd: 1,234",
         "a 1234.500;b 1234.500;c 12.500;d 1234.000;"},
        {"a: 0,250 ms", "a 250000.000;"},
        {"a: 1\\na: 2", "a 1.000;a#2 2.000;"},
        {"a: 1\\ra: 22\\ra: 333\\r\\nb: 4", "a 333.000;b 4.000;"},
        {"\\033[1;32ma\\033[0m: 7 \\377\\rb: 8\\033[K", "b 8.000;"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        expect(0, "printf '%s' >said", cases[i][0]);
        assert_string_equal(
            columns(expect(0, BENCH TIMES "--command 'cat said >&2'").out, "name median_ns"),
            cases[i][1]);
    }
}

TEST(a_gate_rates_each_figure) {
    copy_inputs("figures/timer");
    const char *rows = expect(1, GATE "--command './timer A=1000 B=1000 C=1000 Gone=1' "
                                      "'./timer New=1 C=500 B=1000 A=1100' --out o")
                           .out;
    assert_string_equal(
        columns(rows, "name ratio verdict"),
        "BenchmarkA 1.100000 slower;BenchmarkB 1.000000 same;BenchmarkC 0.500000 faster;"
        "BenchmarkGone  removed;BenchmarkNew  added;");
    assert_string_equal(expect(1, "puzzlelab compare o --format csv").out, rows);
    rows = expect(1, GATE RATES "--command 'echo a: 400.0 MB/s' 'echo a: 200.0 MB/s'").out;
    assert_string_equal(columns(rows, "base ratio verdict"), "2500000.000 2.000000 slower;");
    rows = expect(1, GATE "--figures '(?<name>a) (?<rate>\\S+) (?<unit>\\S+)' --command 'echo a "
                          "2.00 GB/s' 'echo a 500 MB/s'")
               .out;
    assert_string_equal(columns(rows, "ratio"), "4.000000;");
    rows = expect(1, GATE "--command './timer A=100 A=300' './timer A=300 A=300'").out;
    assert_string_equal(columns(rows, "name ratio"), "BenchmarkA 1.500000;");
    rows = expect(1, GATE "--command './timer A=100' './timer A=100; false'").out;
    assert_string_equal(columns(rows, "name verdict"), "BenchmarkA failed;");
    rows = expect(1, GATE
                  "--command './timer A=100 B=100' './timer A=100 $(mkdir once && echo B=100)'")
               .out;
    assert_string_equal(columns(rows, "name verdict"), "BenchmarkA same;BenchmarkB failed;");
}

TEST(a_process_is_slower_only_by_what_its_figures_do_not_explain) {
    copy_inputs("figures/timer");
#define NOTICING "puzzlelab gate --format csv --strict" QUICK "--command "
    const char *rows = expect(1, NOTICING "'sleep 0.01; seq 300000; ./timer A=1000' "
                                          "'sleep 0.04; seq 300000; ./timer A=2000'")
                           .out;
    assert_string_equal(columns(rows, "name passes"), "command yes;BenchmarkA no;");
    assert_contains(columns(rows, "name ratio"), ";BenchmarkA 2.000000;");
    expect(0, NOTICING "'sleep 0.01; ./timer A=1000' 'sleep 0.04; ./timer A=1000 B=1 C=1 D=1 E=1'");
    expect(0, NOTICING "'sleep 0.01; ./timer A=1000' 'sleep 0.08; ./timer A=100'");
    rows = expect(1, NOTICING "'./timer A=1000 Gone=1' 'sleep 0.3; ./timer A=900'").out;
    assert_string_equal(columns(rows, "verdict"), "slower;faster;removed;");
    rows = expect(3, "puzzlelab gate --format csv" QUICK
                     "--command './timer A=1000' 'sleep 0.3; ./timer A=1000 B=1'")
               .out;
    assert_string_equal(columns(rows, "verdict passes"), "inconclusive no;same yes;added yes;");
    rows = expect(0, NOTICING "'sleep 0.02; ./timer A=1000' './timer A=1000'").out;
    assert_string_equal(columns(rows, "verdict"), "inconclusive;same;");
    rows = expect(1, NOTICING "'./timer A=1000' 'sleep 0.2; ./timer A=1000' --out o").out;
    assert_string_equal(columns(rows, "name verdict"), "command slower;BenchmarkA same;");
    rows = expect(1, "puzzlelab compare o --format csv").out;
    assert_string_equal(columns(rows, "name verdict"), "command slower;BenchmarkA same;");
}

TEST(a_failure_that_is_printed_counts_without_an_exit_status) {
    static const struct {
        const char *file, *line;
        int status;
    } cases[] = {
        {"go.txt", "--- FAIL: BenchmarkB", 1},
        {"go.txt", "panic: boom", 1},
        {"go.txt", "FAIL\texample.org/m [build failed]", 1},
        {"go-json.txt", "{\"Output\":\"panic: boom\"}", 1},
        {"catch2-3.txt", "test cases: 2 | 1 passed | 1 failed", 1},
        {"catch2-3.txt", "test cases: 2 | 1 passed | 1 failed as expected", 0},
        {"catch2-3.xml", "<OverallResults successes=\"0\" failures=\"1\" expectedFailures=\"0\"/>",
         1},
        {"catch2-3.xml", "<OverallResults successes=\"0\" failures=\"0\" expectedFailures=\"1\"/>",
         0},
    };
    copy_inputs("figures/*");
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        const char *file = cases[i].file;
        expect(0, "{ cat %s; echo '%s'; } >new", file, cases[i].line);
        outcome got =
            expect(cases[i].status,
                   "puzzlelab gate --format csv" QUICK "--command 'cat %s' 'cat new'", file);
        assert_int_equal(strstr(columns(got.out, "verdict"), "failed") != NULL, cases[i].status);
    }
    outcome got =
        expect(1, GATE "--command './timer A=100' './timer A=100; mkdir once || echo panic: boom'");
    assert_contains(got.out, "in a later run: it printed 'panic: boom'");
}

TEST(a_benchmark_stays_paired_when_its_namesakes_or_its_group_change) {
    copy_inputs("figures/timer");
#define OLD "--command 'echo pkg: p; ./timer A=100' "
    const char *rows =
        expect(1, GATE OLD "'echo pkg: q; ./timer A=1; echo pkg: p; ./timer A=200'").out;
    assert_string_equal(columns(rows, "name verdict"), "p/BenchmarkA slower;q/BenchmarkA added;");
    rows = expect(1, GATE OLD "'echo pkg: q; ./timer A=200'").out;
    assert_string_equal(columns(rows, "name verdict"), "BenchmarkA slower;");
}

TEST(too_few_digits_give_no_verdict) {
    copy_inputs("figures/timer");
    outcome got = expect(3, GATE "--command './timer A=3 B=0 C=3.00' './timer A=3 B=0 C=3.00'");
    assert_string_equal(columns(got.out, "verdict passes"),
                        "inconclusive no;inconclusive no;same yes;");
    assert_contains(got.out, "too few digits");
    got = expect(0, GATE "--command './timer A=20' './timer A=21'");
    assert_string_equal(columns(got.out, "verdict"), "inconclusive;");
    got = expect(0, BENCH "--figures go --command './timer A=20' './timer A=21'");
    assert_string_equal(columns(got.out, "tied_with"), "./timer A=21/;./timer A=20/;");
}

TEST(filters_choose_among_figures) {
    static const char *const cases[][2] = {
        {"--command './timer A=1 B=2' --filter '*B'", "BenchmarkB;"},
        {"--command './timer A=1 B={n}' --set n=1,2 --filter 'command/n=2/*B'",
         "command/n=2/BenchmarkB;"},
        {"--command './timer A={n}' --set n=1,2 --filter '*n=1' --figures go",
         "command/n=1/BenchmarkA;"},
        {"--suite <(printf '[s]\\ncommand = ./timer A=1 B=2\\nfigures = go ; why\\nfilter = "
         "BenchmarkA')",
         "command/s/BenchmarkA;"},
    };
    copy_inputs("figures/timer");
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_string_equal(columns(expect(0, BENCH "%s", cases[i][0]).out, "name"), cases[i][1]);
}

TEST(what_cannot_be_read_is_refused) {
    static const char *const cases[][2] = {
        {TIMES "--command 'seq 50'", "9\n10\n...\n"},
        {"--figures catch2 --command true", "matches nothing in its output, which is empty"},
        {"--figures catch --command true", "catch2"},
        {"--figures '(?<name>a' --command true", "wrong at character 10"},
        {"--figures '(?<name>a)(b)' --command true", "either (?<time>...) or (?<rate>...)"},
        {TIMES "--command 'echo a: 5 days'", "'days' is no unit of time"},
        {TIMES "--command 'echo a: ...'", "'...' is no time"},
        {RATES "--command 'echo a: 0.0 MB/s'", "'0.0' is no rate"},
        {TIMES "--command 'echo a: 1; head -c 17M /dev/zero'", "16 MiB"},
        {"--command 'grep -v ^nap catch2-3.txt'", "has no name; '--figures none'"},
        {"--command 'cat catch2-warns-no-analysis.txt'", "'6.77488' has no name"},
        {"--figures go --metric memory --command true", "cannot go with --metric memory"},
        {"--metric instructions --command './timer A=1'", "times itself with go"},
        {"--command './timer A=1' --filter B", "matches no benchmark"},
        {"--figures go --gbench tunable", "--figures"},
    };
    copy_inputs("figures/{timer,catch2-*.txt}");
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_contains(expect(2, BENCH "%s", cases[i][0]).err, cases[i][1]);
}

#define SWEEP BENCH "--figures go --command './timer A={size}0 B=7' --set size=1,2,4 "
#define SWEPT "1 BenchmarkA;1 BenchmarkB;2 BenchmarkA;2 BenchmarkB;4 BenchmarkA;4 BenchmarkB;"

TEST(figures_are_resumed_merged_and_drawn) {
    copy_inputs("figures/timer");
    copy_inputs("runs/unpublish");
    expect(0, SWEEP "--out run; cd run; ../unpublish; sed -i '$d' summary*");
    outcome got = expect(0, SWEEP "--out run");
    assert_contains(got.err, "has 2 of 3 cases");
    assert_string_equal(columns(got.out, "size figure"), SWEPT);
    expect(0, "for i in 1 2; do " SWEEP
              "--shard $i/2 --out s$i; done; puzzlelab merge s1 s2 --out all");
    assert_string_equal(columns(file_text("all/summary.csv"), "size figure"), SWEPT);
    skip_if_sanitized();
    expect(0, "puzzlelab report all");
    assert_contains(file_text("all/report/report.md"), "BenchmarkA size=4");
    expect(0, "ls all/report/charts | grep -i benchmarka");
}

TEST(revisions_are_raced_and_bisected_by_their_figures) {
    copy_inputs("figures/timer");
    expect(0, "git init --quiet repo; cp timer repo; cd repo; n=0; for cost in '' A=1000 A=1000 '' "
              "A=1000 "
              "A=1200 A=1200; do echo $cost >costs; git add .; git commit --quiet --allow-empty -m "
              "c$((++n)); git tag c$n; done");
#define BUILT QUICK "--build true --figures go --command './timer $(cat costs)'"
    outcome got = expect(0, "cd repo; puzzlelab history bisect c2 c7" BUILT);
    assert_contains(got.out, "This commit made BenchmarkA slower, by +20.0%");
    assert_contains(got.out, " c6\n");
    got = expect(0, "cd repo; puzzlelab bench --revisions c1..c7 --out ../r" BUILT);
    assert_contains(got.out, "+20.0%");
    assert_string_equal(columns(file_text("r/summary.csv"), "status"),
                        "skipped;ok;ok;skipped;ok;ok;ok;");
    assert_contains(expect(2, "cd repo; puzzlelab gate c1 c2" BUILT).err, "at c1, ");
}

TEST(among_revisions_a_process_has_only_its_large_steps) {
    copy_inputs("figures/timer");
    expect(0,
           "git init --quiet repo; cp timer repo; cd repo; n=0; for nap in 10 10 20 20 200 200; do "
           "echo ${nap}e-3 >nap; git add .; git commit --quiet --allow-empty -m c$((++n)); git tag "
           "c$n; done");
    outcome got = expect(0, "cd repo; puzzlelab bench --revisions c1..c6 --build true" QUICK
                            "--command 'sleep $(cat nap); ./timer A=1000' | awk '/^command.*%% .* "
                            "c[0-9]$/ { print $NF }'");
    assert_string_equal(got.out, "c5\n");
}

RUN_TESTS(shell_test(each_format_is_read_from_a_command_and_from_a_file),
          shell_test(a_pattern_reads_times_as_programs_print_them),
          shell_test(a_gate_rates_each_figure),
          shell_test(a_process_is_slower_only_by_what_its_figures_do_not_explain),
          shell_test(a_failure_that_is_printed_counts_without_an_exit_status),
          shell_test(a_benchmark_stays_paired_when_its_namesakes_or_its_group_change),
          shell_test(too_few_digits_give_no_verdict), shell_test(filters_choose_among_figures),
          shell_test(what_cannot_be_read_is_refused),
          shell_test(figures_are_resumed_merged_and_drawn),
          shell_test(revisions_are_raced_and_bisected_by_their_figures),
          shell_test(among_revisions_a_process_has_only_its_large_steps))
