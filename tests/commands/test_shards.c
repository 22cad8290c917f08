/* Splitting a run over machines, and joining it again. */
#include "tests/support/shell.h"

#define FLAGS "--puzzle snakes --size 2,3,4,5 --solver wave,auto --count 2 --budget 0.001"
#define BENCH "puzzlelab bench " FLAGS
#define IDENTITY "puzzle family size params seed solver isa status workload"

static void make_shards(int count) {
    expect(0, "for i in $(seq %d); do " BENCH " --shard $i/%d --out s$i || exit; done", count,
           count);
}

TEST(merged_shards_are_the_whole_run_in_its_order) {
    expect(0, BENCH " --out whole");
    make_shards(3);
    expect(0, "puzzlelab merge s3 s1 s2 --out run");
    assert_string_equal(columns(file_text("run/summary.csv"), IDENTITY),
                        columns(file_text("whole/summary.csv"), IDENTITY));
    expect(0, "for f in summary.csv samples.csv; do "
              "cmp <(tail -n +2 run/$f | sort) <(tail -qn +2 s?/$f | sort) || exit; done");
    assert_string_equal(expect(0, "ls run").out, "meta.json\nsamples.csv\nsummary.csv\n");
    assert_contains(file_text("run/meta.json"), "\"cases_finished\": 4");
    assert_contains(file_text("run/meta.json"), "\"complete\": true");
    expect(0, "puzzlelab export run --format gbench");
    assert_contains(expect(2, "puzzlelab merge s? --out run").err, "never overwritten");
}

TEST(shards_are_balanced_by_cost_not_by_number) {
    const char *shard =
        "puzzlelab bench --suite uneven-budgets.ini --dry-run --format csv --shard %d/2";
    copy_inputs("suites/uneven-budgets.ini");
    assert_string_equal(columns(expect(0, shard, 1).out, "size"), "5;");
    assert_string_equal(columns(expect(0, shard, 2).out, "size"), "2;3;4;");
    shard = "puzzlelab bench --puzzle snakes --size 20,21,22,1024 --dry-run --format csv "
            "--budget 0.001 --shard %d/2";
    assert_string_equal(columns(expect(0, shard, 1).out, "size"), "1024;");
}

TEST(a_shard_may_be_empty) {
    make_shards(5);
    assert_string_equal(file_text("s5/summary.csv"), expect(0, "head -n 1 s1/summary.csv").out);
    expect(0, "touch s5/INCOMPLETE; " BENCH " --shard 5/5 --out s5 --resume");
    expect(0, "puzzlelab merge s? --out run");
    assert_string_equal(columns(file_text("run/summary.csv"), "size"), "2;2;3;3;4;4;5;5;");
}

TEST(a_bad_shard_number_is_refused) {
    static const char *const bad[] = {"0/2", "3/2", "1/0", "1", "/2", "1/", "a/b", "1/2/3", "-1/2"};
    for (size_t i = 0; i < PL_LENGTH(bad); i++)
        assert_contains(expect(2, BENCH " --shard=%s", bad[i]).err, "--shard");
}

TEST(each_row_keeps_its_machine) {
    make_shards(2);
    expect(0, "sed -i -E '2,$s|[^,]* / [^,]* / [0-9]+ cores?|Other / arm / 9 cores|' "
              "s2/summary.csv; sed -i 's/\"cpu\": \".*\"/\"cpu\": \"Other\"/' s2/meta.json");
    assert_contains(expect(0, "puzzlelab merge s1 s2 --out run").err, "2 kinds of machine");
    expect(0, "cmp <(grep Other run/summary.csv) <(tail -n +2 s2/summary.csv)");
    assert_contains(file_text("run/meta.json"), "\"cpu\": \"Other\"");
}

TEST(a_shard_that_is_wrong_is_named_and_nothing_is_written) {
    static const char *const cases[][3] = {
        {"true", "s1 s3", "shard 2 of 3 is missing"},
        {"true", "s3", "shards 1-2 of 3 are missing"},
        {"true", "s1 x s3", "shard 2 of 3 is missing; shard 3/3 is repeated, in x and s3"},
        {"rm -r x", "s1 s2 x", "shard 3 of 3 is missing; x is not a run"},
        {"rm -r x; " BENCH " --out x", "s1 s2 x", "x is not a shard"},
        {"rm -r x; " BENCH " --shard 3/4 --out x", "s1 s2 x",
         "shard 3/4 in x does not match s1: it is one of 4 shards, not of 3"},
        {"rm -r x; " BENCH " --shard 3/3 --seed 2 --out x", "s1 s2 x", "the selection differs"},
        {"rm -r x; " BENCH " --shard 3/3 --timeout 5 --out x", "s1 s2 x", "--timeout is 5"},
        {"sed -i 's/\"compiler\": \"/&new /' x/meta.json", "s1 s2 x", "the build differs"},
        {"touch x/INCOMPLETE", "s1 s2 x", "shard 3/3 in x is incomplete"},
        {"sed -i '$d' x/summary.csv", "s1 s2 x", "rows, but the shard had"},
        {"truncate -s -1 x/samples.csv", "s1 s2 x", "x/samples.csv is cut short"},
        {"sed -i '2,$d' x/samples.csv", "s1 s2 x", "x/samples.csv lacks samples"},
        {"sed -i '2s/,ok,/,fine,/' x/summary.csv", "s1 s2 x", "x/summary.csv:2: unknown status"},
        {"sed -i 's/$/,mine/' x/summary.csv", "s1 s2 x", "the header differs"},
        {"sed -i -E 's/^ +[0-9]+(,?)$/9\\1/' x/meta.json", "s1 s2 x", "not its own"},
    };
    make_shards(3);
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        expect(0, "rm -rf x; cp -r s3 x; %s", cases[i][0]);
        assert_contains(expect(2, "puzzlelab merge %s --out run", cases[i][1]).err, cases[i][2]);
        expect(0, "test ! -e run");
    }
    assert_contains(expect(2, "puzzlelab merge s1 s2 s3").err, "needs --out");
}

TEST(builds_of_one_clean_commit_match_and_others_only_if_identical) {
    const char *merge = "sed -i 's/\"commit\": \".*\"/\"commit\": \"%s\"/' s?/meta.json; "
                        "puzzlelab merge s1 s2 --out run";
    make_shards(2);
    expect(0, "sed -i 's/\"binary\": \"/&0/' s2/meta.json");
    assert_contains(expect(2, merge, "abc-dirty").err, "the build differs: binary");
    expect(2, merge, "unknown");
    expect(0, merge, "abc");
}

TEST(a_failed_row_is_merged_and_fails_the_merge) {
    expect(0, "echo '{\"value\":13}' | tee a >b; for i in 1 2; do puzzlelab-rigged bench "
              "--input a --input b --solver wrong --shard $i/2 --out s$i; test $? = 1; done");
    assert_contains(expect(1, "puzzlelab merge s1 s2 --out run").err, "2 of 2 rows failed");
    assert_string_equal(columns(file_text("run/summary.csv"), "params status"),
                        "file=a wrong;file=b wrong;");
    expect(0, "test ! -e run/INCOMPLETE");
}

RUN_TESTS(shell_test(merged_shards_are_the_whole_run_in_its_order),
          shell_test(shards_are_balanced_by_cost_not_by_number), shell_test(a_shard_may_be_empty),
          shell_test(a_bad_shard_number_is_refused), shell_test(each_row_keeps_its_machine),
          shell_test(a_shard_that_is_wrong_is_named_and_nothing_is_written),
          shell_test(builds_of_one_clean_commit_match_and_others_only_if_identical),
          shell_test(a_failed_row_is_merged_and_fails_the_merge))
