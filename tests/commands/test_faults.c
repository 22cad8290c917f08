/* What happens when a solver is wrong, crashes or hangs, the disk fills, or the user gives up. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/shell.h"

/* The rigged solvers fail on 13, which is on line 3 of values.jsonl. */
#define BENCH "puzzlelab-rigged bench --input values.jsonl --budget 0.01 --out run "

TEST(each_fault_becomes_its_rows_status) {
    copy_inputs("faults/values.jsonl");
    outcome got = expect(
        1, BENCH "--memory 64 --solver "
                 "wrong,wrong-when-timed,wrong-later,crash,quit,hog,greedy,picky,chatty,null");
    const char *summary = file_text("run/summary.csv");
    assert_string_equal(
        columns(summary, "solver status"),
        "wrong wrong;wrong-when-timed wrong;wrong-later wrong;crash crash;quit crash;hog memory;"
        "greedy memory;picky skipped;chatty ok;null ok;");
    assert_contains(columns(summary, "status median_ns ci_low_ns speedup detail"),
                    "wrong    values.jsonl:3: answered 14, not 13;");
    assert_contains(got.out, "crash: values.jsonl:3: died of signal 6");
    assert_contains(got.err, "7 of 10 rows failed");
    assert_null(strstr(got.out, "chatter"));
    assert_string_equal(expect(0, "cut -d, -f6 run/samples.csv | sort -u").out,
                        "chatty\nnull\nsolver\n");
    expect(0, "test ! -e run/INCOMPLETE");
}

TEST(a_hang_is_a_timeout_and_the_rest_finish) {
    copy_inputs("faults/values.jsonl");
    assert_contains(expect(1, BENCH "--timeout 1 --solver hang,auto").out, "no speed-ups");
    assert_string_equal(
        columns(file_text("run/summary.csv"), "solver status speedup detail"),
        "hang timeout  values.jsonl:3: a call took over 1 s (--timeout);auto ok  ;");
}

TEST(a_limit_shorter_than_the_watch_still_holds) {
    assert_contains(expect(1, "puzzlelab bench --solver dijkstra --count 1 --timeout 0.000001").out,
                    "timeout");
}

TEST(a_declined_case_is_no_failure) {
    copy_inputs("faults/values.jsonl");
    expect(0, BENCH "--solver picky");
    assert_string_equal(columns(file_text("run/summary.csv"), "status"), "skipped;");
}

TEST(verify_finds_the_faults_and_saves_the_instance) {
    copy_inputs("faults/values.jsonl");
    expect(1, "puzzlelab-rigged verify --input values.jsonl --solver "
              "null,wrong,wrong-when-timed,crash,overrun,trusting --out v");
    assert_string_equal(
        columns(file_text("v/verify.csv"), "solver status"),
        "null ok;wrong wrong;wrong-when-timed wrong;crash crash;overrun crash;trusting wrong;");
    assert_contains(file_text("v/failures.jsonl"),
                    "{\"puzzle\":\"echo\",\"value\":13,\"expected\":13}\n");
    expect(1, "puzzlelab-rigged verify --input v/failures.jsonl --solver wrong");
    assert_contains(expect(1, "puzzlelab-rigged verify --solver hang --timeout 0.1").out,
                    "timeout");
}

TEST(a_wrong_expected_answer_fails_every_command) {
    copy_inputs("faults/wrong-expected.jsonl");
    expect(0, "mv wrong-expected.jsonl =g.jsonl");
    const char *out = expect(1, "puzzlelab verify --input =g.jsonl --out v").out;
    assert_contains(out, "=g.jsonl:2: wrong: expected is 5, but the answer is 1");
    assert_contains(out, "=g.jsonl:4: wrong: expected is 6, but the answer is 1");
    assert_contains(columns(file_text("v/verify.csv"), "detail"),
                    "'=g.jsonl:2: answered 1; the file expects 5");
    assert_contains(expect(1, "puzzlelab bench --input =g.jsonl --solver auto").out,
                    "the file expects 5");
    assert_contains(expect(1, "puzzlelab gbench --input =g.jsonl --solver auto").out,
                    "the file expects 5");
}

TEST(gbench_fails_on_a_fault_and_runs_the_rest) {
    copy_inputs("faults/values.jsonl");
    const char *run =
        "puzzlelab-rigged gbench --input values.jsonl --benchmark_min_time=0.01 --solver %s,null";
    static const char *const faulty[] = {"wrong", "wrong-when-timed", "wrong-later", "crash"};
    for (size_t i = 0; i < PL_LENGTH(faulty); i++) {
        outcome got = expect(1, run, faulty[i]);
        assert_contains(got.out, "ERROR OCCURRED");
        assert_contains(got.err, "1 of 2 benchmarks failed");
    }
}

/* A limit on file size fails a write part-way, just as a full disk does. */
TEST(a_full_disk_leaves_no_file_that_looks_whole) {
    outcome got = expect(3, "ulimit -f 4; puzzlelab bench --puzzle snakes --size 2 --set "
                            "jumps=0,.01,.02,.03,.04,.05,.06,.07 "
                            "--count 1 --solver auto --budget 0.01 --out run");
    assert_contains(got.err, "cannot write run/samples.csv.part");
    assert_string_equal(expect(0, "ls run | grep -v '[.]part$'").out, "INCOMPLETE\nmeta.json\n");
    assert_contains(file_text("run/meta.json"), "\"complete\": false");
    const char *samples = file_text("run/samples.csv.part");
    assert_true(!*samples || samples[strlen(samples) - 1] == '\n');
}

/* Returns once the first case is saved and a worker of the second is stuck. */
static pid_t start_run_that_hangs(void) {
    /* Orphans now come to this process, where they can be counted. */
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    copy_inputs("suites/second-case-hangs.ini");
    pid_t driver = start_shell("exec puzzlelab-rigged bench --suite second-case-hangs.ini "
                               "--budget 0.01 --timeout 600 --out run");
    const char *command =
        "timeout 60 sh -c 'until grep -aqs \"worker.echo.[h]ang\" /proc/[0-9]*/cmdline && "
        "test -s run/summary.csv.part; do sleep 0.02; done'";
    assert_int_equal(system(command), 0);
    return driver;
}

TEST(ctrl_c_keeps_the_finished_cases_and_leaves_no_process) {
    pid_t driver = start_run_that_hangs();
    kill(driver, SIGINT);
    outcome got = finish_shell(driver);
    assert_int_equal(got.status, 128 + SIGINT);
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    assert_contains(got.err, "interrupted; 1 of 2 cases are saved in run");
    assert_string_equal(columns(file_text("run/summary.csv"), "solver status"), "null ok;");
    assert_contains(file_text("run/meta.json"), "\"complete\": false");
    expect(0, "test -e run/INCOMPLETE");
}

TEST(workers_die_with_a_killed_driver) {
    pid_t driver = start_run_that_hangs();
    kill(driver, SIGKILL);
    finish_shell(driver);
    /* The worker's keeper, which ends only after the worker has. */
    assert_true(wait(NULL) > 0);
    assert_true(wait(NULL) < 0 && errno == ECHILD);
    assert_string_equal(expect(0, "LC_ALL=C ls run").out,
                        "INCOMPLETE\nmeta.json\nsamples.csv.part\nsummary.csv.part\n");
}

RUN_TESTS(shell_test(each_fault_becomes_its_rows_status),
          shell_test(a_hang_is_a_timeout_and_the_rest_finish),
          shell_test(a_limit_shorter_than_the_watch_still_holds),
          shell_test(a_declined_case_is_no_failure),
          shell_test(verify_finds_the_faults_and_saves_the_instance),
          shell_test(a_wrong_expected_answer_fails_every_command),
          shell_test(gbench_fails_on_a_fault_and_runs_the_rest),
          shell_test(a_full_disk_leaves_no_file_that_looks_whole),
          shell_test(ctrl_c_keeps_the_finished_cases_and_leaves_no_process),
          shell_test(workers_die_with_a_killed_driver))
