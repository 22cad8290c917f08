/* Long runs: going on after a cut, and looking ahead before the start. */
#include <signal.h>
#include <stdio.h>

#include "tests/support/shell.h"

#define FLAGS "--puzzle snakes --size 2,3,4 --solver wave,auto --count 2 --budget 0.001"
#define BENCH "puzzlelab bench " FLAGS
#define RESUME BENCH " --resume --out run"
#define ALL_ROWS "2 wave;2 auto;3 wave;3 auto;4 wave;4 auto;"
#define UNPUBLISH "../unpublish; "

static void cut_off(const char *cut) {
    copy_inputs("runs/unpublish");
    expect(0, "rm -rf run; cp -r whole run; cd run; %s", cut);
}

/* The first `kept` cases are as they were, the others were measured anew, and none twice. */
static void expect_resumed(int kept) {
    const char *printed = expect(0, RESUME " --format csv").out;
    assert_string_equal(printed, file_text("run/summary.csv"));
    assert_string_equal(columns(printed, "size solver"), ALL_ROWS);
    expect(0, "test $(grep -cFxf whole/summary.csv run/summary.csv) = %d", 1 + 2 * kept);
    expect(0, "cmp <(awk -F, '$3 < %d' whole/samples.csv) <(awk -F, '$3 < %d' run/samples.csv)",
           2 + kept, 2 + kept);
    assert_string_equal(
        expect(0, "awk -F, '$8 < last || $3 != size { print $3 } { last = $8 + 0; size = $3 }' "
                  "run/samples.csv")
            .out,
        "size\n2\n3\n4\n");
    assert_string_equal(expect(0, "ls run").out, "meta.json\nsamples.csv\nsummary.csv\n");
    assert_contains(file_text("run/meta.json"), "\"complete\": true");
    expect(0, "puzzlelab export run --format gbench");
}

TEST(a_run_goes_on_from_every_state_that_a_kill_can_leave) {
    static const struct {
        int kept;
        const char *cut;
    } cuts[] = {
        {0, "rm -r ../run"},
        {0, "rm *; touch INCOMPLETE"},
        {0, "rm *; touch INCOMPLETE; echo '{\"form' >meta.json.part"},
        {0, UNPUBLISH "rm *.part"},
        {0, UNPUBLISH "rm summary*; truncate -s 9 samples*"},
        {0, UNPUBLISH "truncate -s 9 summary*; sed -i '/,[34],.*=/d' samples*"},
        {0, UNPUBLISH "sed -i '3,$d' summary*; sed -i '/,[34],.*=/d' samples*"},
        {2, UNPUBLISH "sed -i '6,$d' summary*; truncate -s -70 samples*"},
        {2, UNPUBLISH "sed -i '6,$d' summary*"},
        {2, UNPUBLISH "sed -i '7,$d' summary*"},
        {2, UNPUBLISH "truncate -s -1 summary*"},
        {3, UNPUBLISH},
        {3, UNPUBLISH "mv samples.csv.part samples.csv"},
        {3, "touch INCOMPLETE; echo '{\"form' >meta.json.part"},
        {3, "touch INCOMPLETE"},
    };
    expect(0, BENCH " --out whole");
    for (size_t i = 0; i < PL_LENGTH(cuts); i++) {
        cut_off(cuts[i].cut);
        expect_resumed(cuts[i].kept);
    }
}

#define RIGGED "puzzlelab-rigged bench --input a --input b --solver wrong --budget 0.001 --out run"

TEST(a_live_run_is_left_alone_and_a_killed_one_goes_on) {
    expect(0, "echo '{\"value\":1}' >a; echo '{\"value\":13}' >b; mkfifo full");
    /* Printing into a full pipe holds it just after its first case. */
    pid_t driver = start_shell("exec 1<>full 2>/dev/null; dd if=/dev/zero of=full oflag=nonblock; "
                               "exec " RIGGED);
    expect(0, "until grep -qs ,ok, run/summary.csv.part; do sleep 0.02; done");
    outcome second = finish_shell(start_shell(RIGGED " --resume"));
    kill(driver, SIGKILL);
    finish_shell(driver);
    assert_int_equal(second.status, 2);
    assert_contains(second.err, "run is in use");

    const char *before = file_text("run/summary.csv.part");
    assert_contains(expect(1, RIGGED).err, "which has 1 of 2 cases");
    assert_contains(file_text("run/summary.csv"), before);
    assert_string_equal(columns(file_text("run/summary.csv"), "status"), "ok;wrong;");
    assert_contains(file_text("run/meta.json"), "\"resumed\"");

    expect(0, "cp -r run copy");
    outcome again = expect(1, RIGGED " --resume");
    assert_contains(again.err, "complete already");
    assert_contains(again.err, "1 of 2 rows failed");
    expect(0, "diff -r run copy");
}

static void expect_refusal(const char *command, const char *cause) {
    expect(0, "rm -rf copy; cp -r run copy");
    assert_contains(expect(2, "%s", command).err, cause);
    expect(0, "diff -r run copy");
}

TEST(other_terms_are_refused_and_nothing_is_touched) {
    static const char *const cases[][2] = {
        {RESUME " --size 5", "the selection differs: it has 4 cases, not 3"},
        {RESUME " --seed 2", "the selection differs"},
        {RESUME " --count 3", "the selection differs"},
        {RESUME " --budget 0.002", "the selection differs"},
        {RESUME " --solver bidirectional", "the selection differs"},
        {RESUME " --baseline auto", "the selection differs"},
        {RESUME " --isa portable", "the selection differs"},
        {RESUME " --timeout 3", "--timeout is 3, not the default"},
        {RESUME " --memory 99", "--memory is 99"},
        {RESUME " --shard 1/2", "it is a whole run, not shard 1/2"},
        {"puzzlelab bench --resume --out run", "what began it: puzzlelab bench " FLAGS},
        {"cp \"$(command -v puzzlelab)\" other; echo >>other; ./other bench " FLAGS
         " --resume --out run",
         "the build differs: binary"},
        {BENCH " --resume", "--resume needs --out"},
    };
    expect(0, BENCH " --out whole");
    cut_off(UNPUBLISH "sed -i '7,$d' summary*");
    for (size_t i = 0; i < PL_LENGTH(cases); i++) expect_refusal(cases[i][0], cases[i][1]);
    expect(0, RESUME " --allocator system --budget 1e-3 --format markdown");
}

TEST(files_that_no_kill_leaves_are_refused) {
    static const char *const cases[][2] = {
        {"sed -i 2d summary.csv", "run/summary.csv:2: these are not the rows of the run's case 1"},
        {"sed -i 4,5d summary.csv", "run/summary.csv:4: these are not"},
        {"sed -i 's/,/;/g' summary.csv", "run/summary.csv:1: this is not the header"},
        {"rm samples.csv", "samples are gone"},
        {"sed -i 's/\"commit\": \"/&0/' meta.json", "the build differs: commit"},
        {"sed -i 's/\"terms\"/\"other\"/' meta.json", "does not record the run's settings"},
        {"rm meta.json; touch INCOMPLETE", "never overwritten"},
        {"rm *; touch mine", "never overwritten"},
    };
    expect(0, BENCH " --out whole");
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        cut_off(cases[i][0]);
        expect_refusal(RESUME, cases[i][1]);
    }
}

#define OWN_FILES                                                                                  \
    "puzzlelab bench --input $'a,\"\\nb' --source snakes.c --solver snakes --budget 0.001 "        \
    "--resume --out run"

TEST(the_users_files_count_by_their_contents) {
    expect(0, "cp " PL_TESTS_FOLDER "/solutions/snakes.c .; "
              "puzzlelab gen --puzzle snakes --size 4 | tee kept >$'a,\"\\nb'; " OWN_FILES);
    assert_contains(expect(0, "rm -r .cache; touch snakes.c run/INCOMPLETE; " OWN_FILES).err,
                    "has 1 of 1 cases");
    expect_refusal("cat kept >>a,*; " OWN_FILES, "the selection differs");
    expect_refusal("cp kept a,*; echo >>snakes.c; " OWN_FILES, "the selection differs");
}

TEST(a_dry_run_lists_what_is_to_do_and_writes_nothing) {
    assert_contains(expect(0, BENCH " --dry-run --out run").out, "3 cases: about");
    assert_string_equal(expect(0, "ls").out, "");
    const char *listed = expect(0, "puzzlelab bench --puzzle snakes --size 10,1000 --count 50 "
                                   "--solver auto --budget 100 --dry-run --format csv")
                             .out;
    assert_string_equal(columns(listed, "puzzle size instances solvers"),
                        "snakes 10 50 1;snakes 1000 50 1;");
    char *at = (char *)columns(listed, "seconds memory_bytes");
    double small_seconds = strtod(at, &at), small_bytes = strtod(at, &at),
           large_seconds = strtod(at + 1, &at), large_bytes = strtod(at, &at);
    assert_true(100 < small_seconds && small_seconds < large_seconds && large_seconds < 110);
    /* The pool alone is four bytes a square. */
    assert_true(small_bytes < 1e5 && 2e8 < large_bytes && large_bytes < 3e8);

    expect(0, BENCH " --out whole");
    cut_off(UNPUBLISH "sed -i '7,$d' summary*; cp -r . ../copy");
    assert_string_equal(columns(expect(0, RESUME " --dry-run --format csv").out, "size"), "4;");
    expect(0, "diff -r run copy");
}

#define HUGE_LAST "puzzlelab bench --puzzle snakes --size 2,2048 --count 1000000 --out run"

TEST(a_case_that_cannot_fit_is_refused_before_the_first_one_runs) {
    outcome got = expect(2, HUGE_LAST);
    assert_contains(got.err, "size 2048 cannot fit: 1000000 instances take 15625.0 GiB");
    assert_string_equal(got.out, "");
    assert_contains(expect(2, HUGE_LAST " --dry-run").out, "2 cases");
    expect(0, "test ! -e run");
    skip_if_sanitized();
    assert_contains(expect(2, "ulimit -v 500000; puzzlelab bench --puzzle lock --size 8").err,
                    "size 8 cannot fit");
}

RUN_TESTS(shell_test(a_run_goes_on_from_every_state_that_a_kill_can_leave),
          shell_test(a_live_run_is_left_alone_and_a_killed_one_goes_on),
          shell_test(other_terms_are_refused_and_nothing_is_touched),
          shell_test(files_that_no_kill_leaves_are_refused),
          shell_test(the_users_files_count_by_their_contents),
          shell_test(a_dry_run_lists_what_is_to_do_and_writes_nothing),
          shell_test(a_case_that_cannot_fit_is_refused_before_the_first_one_runs))
