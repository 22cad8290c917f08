/* Verdicts go by the codes in the column `reason`, and never by the sentences in `detail`. */
#include "bench/runs/load.h"
#include "tests/support/shell.h"

#define RELEASED_GATES PL_TESTS_FOLDER "/released/32be2e1/"

/* Copies a gate that was saved without the column, whose cells hold no commas, to `gate`. It then
 * has `code` as the reason of each row whose detail names --time-limit, and `detail` in place of
 * that. */
static void copy_with_reasons(const char *released, const char *code, const char *detail) {
    expect(0, "rm -rf gate; cp -r '" RELEASED_GATES "%s' gate", released);
    expect(
        0,
        "awk -F, -v OFS=, -v code='%s' -v detail='%s' '"
        "NR == 1 { for (i = 1; i <= NF; i++) if ($i == \"detail\") at = i; print $0, \"reason\" }"
        "NR > 1 { told = $at ~ /time-limit/; if (told) $at = detail; print $0, told ? code : \"\" }"
        "' gate/run/summary.csv >edited; mv edited gate/run/summary.csv",
        code, detail);
}

static const char *verdicts(int status, const char *flags) {
    return columns(expect(status, "puzzlelab compare gate --format csv %s", flags).out,
                   "verdict passes");
}

TEST(a_row_that_was_not_measured_has_its_reason_saved) {
    expect(3, "puzzlelab gate --command 'sleep 600' 'sleep 600' --time-limit 0.5 --out gate");
    assert_string_equal(columns(file_text("gate/run/summary.csv"), "status reason"),
                        "unmeasured out-of-time;unmeasured out-of-time;");
}

TEST(a_caution_is_saved_as_the_reason_of_an_ok_row) {
    expect(1, "puzzlelab bench --command 'test -e done || { sleep 1; touch done; }' false "
              "--budget 0.05 --out run");
    const char *summary = file_text("run/summary.csv");
    assert_string_equal(columns(summary, "status reason"), "ok slow-first-run;crash ;");
    assert_contains(summary, ",metric\n");
}

TEST(a_gate_keeps_its_verdicts_whatever_its_details_say) {
    static const char *const details[] = {"in other words", ""};
    for (size_t i = 0; i < PL_LENGTH(details); i++) {
        copy_with_reasons("cut-off-gate", "out-of-time", details[i]);
        assert_string_equal(verdicts(3, "--filter 'command/slow*'"), "inconclusive no;");
        copy_with_reasons("cut-off-benchmark", "no-long-round", details[i]);
        assert_string_equal(verdicts(3, "--threshold 60"), "inconclusive no;");
    }
}

TEST(a_detail_decides_nothing_beside_a_reason_that_is_empty_or_unknown) {
    static const char *const codes[] = {"", "of-a-later-release"};
    for (size_t i = 0; i < PL_LENGTH(codes); i++) {
        copy_with_reasons("cut-off-benchmark", codes[i],
                          "--time-limit left no time to look for costs that only a long run meets");
        assert_string_equal(verdicts(0, "--threshold 60"), "same yes;");
    }
}

static const char *reasons_loaded(const char *folder) {
    pl_saved_run run;
    pl_error error;
    require(pl_load_run(folder, &run, &error), "%s", error.message);
    const char *codes = "";
    for (size_t i = 0; i < run.rows.count; i++)
        codes = pl_text("%s%s;", codes, pl_reasons[run.rows.items[i].reason].code);
    pl_saved_run_free(&run);
    return codes;
}

TEST(a_run_without_the_column_gets_its_reasons_from_its_details) {
    assert_string_equal(reasons_loaded(RELEASED_GATES "cut-off-benchmark"),
                        "no-long-round;no-long-round;");
    assert_string_equal(reasons_loaded(RELEASED_GATES "cut-off-gate"),
                        ";;;;;;;only-in-base;out-of-time;out-of-time;out-of-time;out-of-time;");
}

/* The name is the one that a release without the column gave it. */
TEST(a_store_knows_another_tools_file_by_the_same_name_as_ever) {
    expect(0, "echo '{\"results\": [{\"command\": \"a\", \"mean\": 0.5}]}' >times.json");
    assert_contains(expect(0, "puzzlelab history add times.json --commit one --store store").err,
                    "store/unknown/one/1325f8e6d35a902d");
}

TEST(a_report_finds_a_gates_flame_graph_that_no_detail_names) {
    expect(0, "cp -r '" RELEASED_GATES "cut-off-gate' gate");
    expect(0, "echo '<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\" height=\"9\"></svg>' "
              ">gate/2-a-manual_time.svg");
    expect(0, "puzzlelab report gate --out report; ls report/charts/flame*2-a-manual*.svg");
}

RUN_TESTS(shell_test(a_row_that_was_not_measured_has_its_reason_saved),
          shell_test(a_caution_is_saved_as_the_reason_of_an_ok_row),
          shell_test(a_gate_keeps_its_verdicts_whatever_its_details_say),
          shell_test(a_detail_decides_nothing_beside_a_reason_that_is_empty_or_unknown),
          shell_test(a_run_without_the_column_gets_its_reasons_from_its_details),
          shell_test(a_store_knows_another_tools_file_by_the_same_name_as_ever),
          shell_test(a_report_finds_a_gates_flame_graph_that_no_detail_names))
