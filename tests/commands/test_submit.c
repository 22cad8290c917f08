/* `submit`, against the stand-ins in tests/mock_slurm/. tests/system/test_slurm.sh has the real. */
#include "tests/support/shell.h"

#define MOCKED "PATH='" PL_TESTS_FOLDER "/mock_slurm':$PATH puzzlelab submit "
#define FLAGS "--puzzle snakes --size 2,3,4,5 --solver auto --count 2 --budget 0.001"
#define SUBMIT MOCKED FLAGS " --shards 4 --out run"

static const char *call(int number) {
    return expect(0, "sed -n %dp calls", number).out;
}

static void expect_whole_run(void) {
    assert_string_equal(columns(file_text("run/summary.csv"), "size"), "2;3;4;5;");
    expect(0, "test ! -e run/INCOMPLETE && puzzlelab export run --format gbench");
}

TEST(the_shards_run_as_an_exclusive_array_and_are_merged_after_it) {
    outcome got = expect(0, SUBMIT " --timeout 7 --cpu 0 -- --partition=quiet -t 5");
    assert_contains(got.out, "Job 101 runs shards 1-4 of 4.\nJob 102 merges");
    assert_contains(call(1), "--exclusive --partition=quiet -t 5 ");
    assert_contains(call(1), " --array=1-4 ");
    assert_contains(call(2), " --partition=quiet -t 5 ");
    assert_contains(call(2), " --dependency=afterany:101 ");
    assert_null(strstr(call(2), "--exclusive"));
    assert_contains(file_text("run/shards/2/meta.json"), "\"timeout_seconds\": 7");
    assert_contains(file_text("run/slurm/shard.sh"), " --cpu='0'");
    expect_whole_run();
    expect(2, "puzzlelab bench " FLAGS " --shard 1/1 --out other; puzzlelab merge other --out run");
    assert_contains(expect(0, "rm -r run/shards; " SUBMIT " --timeout 7").err, "run is complete");
    assert_string_equal(call(3), "");
}

TEST(a_second_time_redoes_only_what_failed) {
    assert_contains(expect(3, "printf '2\\n4\\n' >lost; " SUBMIT " --wait").err,
                    "shards 2,4 of 4 are missing");
    expect(2, "puzzlelab export run --format gbench");
    assert_contains(expect(2, SUBMIT " --seed 2").err, "the selection differs");
    assert_contains(expect(2, SUBMIT " --shards 3").err, "a submission of 4 shards, not");
    expect(2, "puzzlelab bench " FLAGS " --resume --out run");
    expect(0, "cp -r run/shards/1 first; rm lost; touch queue; " SUBMIT " --wait");
    assert_contains(call(3), " --array=2,4 ");
    assert_contains(call(4), " --dependency=afterany:103 --wait ");
    expect(0, "diff -r first run/shards/1");
    expect_whole_run();
}

TEST(shards_that_are_still_queued_are_waited_for_not_repeated) {
    expect(0, "seq 2 4 >lost; " SUBMIT);
    expect(0, "printf '101 2 RUNNING\\n101 3 COMPLETING\\n55 4 PENDING\\n' >queue; " SUBMIT);
    assert_contains(call(3), " --array=3-4 ");
    assert_contains(call(4), " --dependency=afterany:101:103 ");
    assert_contains(expect(0, "rm queue lost; " SUBMIT).err, "taken to have ended");
    expect_whole_run();
}

TEST(a_merge_that_was_cut_off_is_redone_without_a_job) {
    expect(0, "echo merge >lost; touch queue; " SUBMIT);
    expect(0, "echo half >run/summary.csv.part; echo old >run/samples.csv; " SUBMIT);
    assert_string_equal(call(3), "");
    expect_whole_run();
}

TEST(text_from_the_user_stays_text_in_the_scripts) {
    expect(0, "f=$'it\\'s $(touch made) `x`\\n#SBATCH *'; "
              "puzzlelab gen --puzzle snakes --size 3 >\"$f\"; " MOCKED
              "--input \"$f\" --solver auto --budget 0.001 --shards 2 --out \"run $f\" --wait "
              "&& test ! -e made && mv run\\ * run");
    assert_string_equal(columns(file_text("run/summary.csv"), "params"),
                        "file=it's $(touch made) `x`\n#SBATCH *;");
}

TEST(mistakes_are_found_before_anything_is_queued) {
    static const char *const cases[][2] = {
        {MOCKED "--out run", "needs --shards"},
        {MOCKED "--shards 2", "needs --shards N and --out"},
        {SUBMIT " --shards 0", "shards"},
        {SUBMIT " --solver nobody", "nobody"},
        {SUBMIT " --allocator mine", "allocator"},
        {SUBMIT " stray", "unexpected argument 'stray'"},
        {SUBMIT " -- --array=1-9", "--array cannot be passed on"},
        {MOCKED "--shards 2 --out run --input <(echo)", "not a file that the jobs can read"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_contains(expect(2, "%s", cases[i][0]).err, cases[i][1]);
    assert_contains(
        expect(3, "p=$(command -v puzzlelab); PATH=$PWD \"$p\" submit --shards 2 --out run").err,
        "slurm-client");
    assert_string_equal(expect(0, "ls").out, "");
}

TEST(a_refusal_by_sbatch_is_shown_and_can_be_mended) {
    outcome got = expect(3, "touch refuse; " SUBMIT);
    assert_contains(got.err, "invalid partition");
    assert_contains(got.err, "sbatch queued no job");
    expect(0, "rm refuse; " SUBMIT);
    expect_whole_run();
}

RUN_TESTS(shell_test(the_shards_run_as_an_exclusive_array_and_are_merged_after_it),
          shell_test(a_second_time_redoes_only_what_failed),
          shell_test(shards_that_are_still_queued_are_waited_for_not_repeated),
          shell_test(a_merge_that_was_cut_off_is_redone_without_a_job),
          shell_test(text_from_the_user_stays_text_in_the_scripts),
          shell_test(mistakes_are_found_before_anything_is_queued),
          shell_test(a_refusal_by_sbatch_is_shown_and_can_be_mended))
