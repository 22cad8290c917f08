/* The JSON of Google Benchmark and of hyperfine, in place of a run. */
#include "tests/support/shell.h"

static void save(const char *file, const char *arguments) {
    expect(0, "tunable %s --benchmark_min_time=0.0001 --benchmark_out=%s", arguments, file);
}

static const char *values(const char *file) {
    return expect(0,
                  "puzzlelab export %s --format github | grep -E '\"(name|value)' | cut -d: -f2 | "
                  "xargs",
                  file)
        .out;
}

TEST(google_benchmark_s_files_are_runs) {
    save("once.json", "a=100 b=7 b=8 c=error");
    save("thrice.json",
         "a=200 b=7 b=8 c=1 --benchmark_repetitions=3 --benchmark_enable_random_interleaving");
    save("means.json", "a=200 --benchmark_repetitions=3 --benchmark_report_aggregates_only");
    assert_string_equal(values("once.json"),
                        "a/manual_time, 100000.0 b/manual_time, 7000.0 b/manual_time#2, 8000.0\n");
    assert_string_equal(values("means.json"), "a/manual_time, 200000.0,\n");
    assert_string_equal(values("<(iconv -t UTF-16 once.json)"), values("once.json"));
    assert_string_equal(columns(expect(1, "puzzlelab compare once.json thrice.json --filter "
                                          "'[ac]*' --format csv | (read -r; echo $REPLY; sort)")
                                    .out,
                                "ratio verdict"),
                        "2.000000 slower; failed;");
    expect(0, "puzzlelab history add once.json --commit one; puzzlelab history add thrice.json "
              "--commit two");
    assert_string_equal(
        columns(expect(0, "puzzlelab history show --filter 'a*' --format csv").out, "commit value"),
        "one 100000.000;two 200000.000;");
    assert_contains(expect(2, "puzzlelab history add once.json").err, "--commit");
    copy_inputs("imports/reordered.json");
    assert_string_equal(values("reordered.json"), "x, 2000000.0\n");
}

TEST(hyperfine_s_files_are_runs) {
    expect(0, "hyperfine -N --runs 200 --export-json real.json true true 2>&1");
    assert_contains(values("real.json"), "command/true#2");
    copy_inputs("imports/hyperfine.json");
    assert_string_equal(values("hyperfine.json"),
                        "command/x, 2000000000.0, command/y, 500000000.0\n");
    skip_if_sanitized();
    assert_string_equal(expect(0, "puzzlelab report hyperfine.json").out,
                        "hyperfine.json-report/index.html\n");
    assert_contains(file_text("hyperfine.json-report/report.md"), "not measured in turns");
}

TEST(a_damaged_file_is_refused) {
    static const char *const cases[][2] = {
        {"{\"benchmarks\": [\\n{\"name\": ", "x.json:2: "},
        {"", "x.json:1: "},
        {"[1]", "holds no results"},
        {"{\"benchmarks\": []}", "holds no results"},
        {"{\"benchmarks\": [7]}", "benchmark 1 has no name"},
        {"{\"benchmarks\": [{\"name\": \"a\", \"real_time\": 1, \"time_unit\": \"days\"}]}",
         "a lacks a time"},
        {"{\"results\": [{\"command\": \"a\", \"times\": [1, \"2\"]}]}", "command/a lacks a time"},
        {"{\"results\": [{\"command\": \"a\", \"times\": [-1]}]}", "command/a lacks a time"},
        {"{\"results\": [{\"mean\": 1}]}", "has no command"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        outcome got =
            expect(2, "printf '%s' >x.json; puzzlelab compare x.json x.json", cases[i][0]);
        assert_contains(got.err, cases[i][1]);
        assert_contains(got.err, "--export-json");
    }
}

RUN_TESTS(shell_test(google_benchmark_s_files_are_runs), shell_test(hyperfine_s_files_are_runs),
          shell_test(a_damaged_file_is_refused))
