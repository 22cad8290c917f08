/* Reading a run again: after a spreadsheet has saved it, and after damage. */
#include "tests/support/shell.h"

static void make_run(void) {
    expect(0, "puzzlelab bench --family detour --size 2 --solver astar,wave --count 2 --budget "
              "0.01 --out whole");
}

/* `change` runs in a fresh copy of the run. */
static outcome export_changed(int status, const char *change) {
    return expect(
        status, "rm -rf run; cp -r whole run; (cd run; %s) && puzzlelab export run --format gbench",
        change);
}

TEST(a_run_that_a_spreadsheet_saved_again_reads_the_same) {
    static const char *const changes[] = {
        "sed -i '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' *.csv",
        ("sed -i -E 's/dead=[^,]*/\"&\"/; s/,/;/g; s/([0-9])[.]([0-9]+;)/\\1,\\2/g; "
         "s/dead=0,/dead=0./' *.csv"),
        "for f in *.csv; do tr , '\\t' <$f | iconv -t utf16 >x; mv x $f; done",
        "iconv -t utf16 meta.json >x; mv x meta.json",
        "sed -i 's/[^,]*/\"&\"/g' *.csv",
        "sed -i 's/$/,,/; $s/$/\\n,,,,\\n/' *.csv",
        "sed -i '1s/.*/sep=,\\n\\U&/' *.csv",
        "sed -i 's/^/mine,/; s/,2,dead/,2.0,dead/; s/=3,1,/=3,1.0,/' summary.csv",
        "for f in *.csv; do tr '\\n' '\\r' <$f >x; mv x $f; done",
    };
    make_run();
    const char *right = export_changed(0, "true").out;
    for (size_t i = 0; i < PL_LENGTH(changes); i++)
        assert_string_equal(export_changed(0, changes[i]).out, right);
}

#define SET_CELL(column, value)                                                                    \
    "awk -F, -v OFS=, 'NR == 3 { $" #column " = \"" value "\" } 1' summary.csv >x; mv x "          \
    "summary.csv"

TEST(what_the_first_release_stored_opens_whole) {
    expect(0, "cp -r '" PL_TESTS_FOLDER "'/released/* .");
    assert_string_equal(expect(0, "puzzlelab export run --format bencher").out,
                        file_text("bencher.json"));
    assert_string_equal(
        expect(0, "puzzlelab history show --store store --format csv | cut -d, -f1-14").out,
        file_text("history.csv"));
    assert_contains(expect(0, "puzzlelab export startup --format gbench").out,
                    "\"startup/snakes/classic/3/jumps=0.15/wave\"");
    expect(0, "puzzlelab merge shard-1 shard-2 --out merged; puzzlelab bench --suite suite.ini "
              "--out now");
    const char *rows = columns(file_text("run/summary.csv"), "params solver workload");
    assert_string_equal(columns(file_text("merged/summary.csv"), "params solver workload"), rows);
    assert_string_equal(columns(file_text("now/summary.csv"), "params solver workload"), rows);
    assert_string_equal(columns(expect(0, "puzzlelab compare run run --format csv").out, "verdict"),
                        "same;same;same;same;");
}

TEST(stored_gates_races_and_revisions_give_the_same_verdicts_exports_and_history) {
    copy_inputs("runs/lasting");
    expect(0, "cp -r '" PL_TESTS_FOLDER "'/released/32be2e1 stored; "
              "./lasting <stored/replay.txt >then; stored/replay.sh | ./lasting | diff then -");
}

TEST(a_damaged_run_is_status_2_with_the_cause) {
    static const char *const cases[][2] = {
        {"rm summary.csv", "it has no summary.csv"},
        {"mv summary.csv summary.csv.part; touch INCOMPLETE", "still running or was cut off"},
        {"rm samples.csv", "it has no samples.csv"},
        {"rm meta.json", "it has no meta.json"},
        {"truncate -s 40 meta.json", "run/meta.json:3: "},
        {"echo '[]' >meta.json", "has no format_version"},
        {"sed -i 's/version\": 1,/version\": 99,/' meta.json", "needs a newer puzzlelab"},
        {": >summary.csv", "run/summary.csv:1: the file is empty"},
        {"sed -i '2,$d' summary.csv", "has no rows"},
        {"truncate -s -30 summary.csv", "run/summary.csv:3: the row has"},
        {"truncate -s -3 summary.csv", "run/summary.csv:3: unknown metric 'ti'"},
        {"sed -i 1s/median_ns/median/ summary.csv",
         "run/summary.csv:1: the header has no column median_ns"},
        {"sed -i 2p summary.csv", "run/summary.csv:3: this case and solver already have a row"},
        {"sed -i '3s/^/\"/' summary.csv", "run/summary.csv:3: a quote"},
        {"printf '\\0' >>summary.csv", "not a text file"},
        {SET_CELL(8, "fine"), "run/summary.csv:3: unknown status 'fine'"},
        {SET_CELL(9, "fast"), "run/summary.csv:3: median_ns is 'fast'"},
        {SET_CELL(9, "nan"), "median_ns is 'nan'"},
        {SET_CELL(9, "-1"), "median_ns is '-1'"},
        {SET_CELL(9, "\\\"1,234\\\""), "median_ns is '1,234'"},
        {SET_CELL(9, ""), "an ok row needs 0 < ci_low_ns <= median_ns"},
        {SET_CELL(14, "1e9"), "speedup_low <= speedup"},
        {SET_CELL(3, ""), "a whole size"},
        {SET_CELL(3, "1E+06"), "size is '1E+06'; a spreadsheet may have shortened it"},
        {SET_CELL(5, "1.76714E+12"), "run/summary.csv:3: seed is '1.76714E+12'"},
        {SET_CELL(4, "donn\\351es"), "run/summary.csv:3: this is not UTF-8"},
        {"sed -i '5s/[0-9]*$/0/' samples.csv",
         "run/samples.csv:5: time_ns is empty or out of range"},
        {"truncate -s -4 samples.csv", "time_ns is neither real_ns nor cpu_ns"},
        {"sed -i '9,$d' samples.csv", "restarts of astar; it may be cut short"},
        {"sed -i -E 's/dead=[^,]*/\"&\"/; s/,/;/g; 3s/;ok;([0-9]+)[.]/;ok;\\1,/' summary.csv",
         "so one of them parts thousands"},
        {"sed -i /astar/d samples.csv", "samples.csv has nothing for"},
    };
    make_run();
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        outcome got = export_changed(2, cases[i][0]);
        assert_contains(got.err, cases[i][1]);
        assert_string_equal(got.out, "");
    }
    assert_contains(expect(2, "puzzlelab report whole whole/summary.csv").err, "is not a folder");
    expect(0, "test ! -e whole/side-by-side");
}

RUN_TESTS(shell_test(a_run_that_a_spreadsheet_saved_again_reads_the_same),
          shell_test(what_the_first_release_stored_opens_whole),
          shell_test(stored_gates_races_and_revisions_give_the_same_verdicts_exports_and_history),
          shell_test(a_damaged_run_is_status_2_with_the_cause))
