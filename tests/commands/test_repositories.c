/* Revisions of a user's own repository. Its benchmark states its time, so no test needs a clock. */
#include "support/memory.h"
#include "tests/support/shell.h"

#define IN "cd 'my repo'; "
#define QUICK " --budget 0.02 "
#define GATE "puzzlelab gate --brief" QUICK
#define BUILT " --build 'sh build' --gbench ./speed "

/* `lines` change the working tree. The subject is a tag too. */
static void commit(const char *subject, const char *lines) {
    expect(0, IN "%s; git add --all; git commit --quiet --allow-empty -m %s; git tag %s", lines,
           subject, subject);
}

/* The benchmark takes as many microseconds as the file `cost` says. Each build leaves a line in
 * `builds`. */
static void make_repository(void) {
    copy_inputs("repositories/{make-repository,build.in}");
    expect(0, "./make-repository");
    commit("first", ":");
}

static size_t builds(void) {
    return strlen(file_text("builds"));
}

static const char *ratios(int status, const char *command) {
    return columns(expect(status, IN "%s --format csv", command).out, "ratio");
}

#define STATE                                                                                      \
    "find . -type f ! -path './results/*' | sort | xargs -d '\\n' cksum; git --no-optional-locks " \
    "status --porcelain"

TEST(a_gate_builds_each_side_once_and_leaves_the_checkout_alone) {
    make_repository();
    expect(0, IN "echo 150 >cost");
    const char *before = expect(0, IN STATE).out;
    assert_string_equal(ratios(1, GATE "main ." BUILT), "1.500000;1.000000;");
    assert_string_equal(expect(0, IN STATE).out, before);
    expect(1, IN GATE "main ." BUILT "--out here");
    expect(1, IN GATE "main ." BUILT);
    assert_int_equal(builds(), 2);
    assert_contains(columns(file_text("my repo/here/run/summary.csv"), "solver side build"),
                    "./speed base sh build;./speed new sh build;");

    expect(0, IN "echo 50 >cost");
    assert_string_equal(ratios(0, GATE "main ." BUILT), "0.500000;1.000000;");
    assert_int_equal(builds(), 3);
    expect(0, IN "CFLAGS=-O1 " GATE "main main" BUILT);
    expect(0, IN GATE "main main --build 'sh ./build' --gbench ./speed");
    assert_int_equal(builds(), 5);
    for (int i = 0; i < 2; i++)
        expect(0,
               IN "echo 'sh build # %d' >../b.sh; " GATE
                  "main main --build \"sh $OLDPWD/b.sh\" --gbench ./speed",
               i);
    assert_int_equal(builds(), 7);
}

TEST(the_working_tree_is_taken_as_it_is) {
    make_repository();
    commit("second", "mkdir old; touch old/file gone; echo 1 >hidden");
    expect(0, IN "rm -r old gone; touch old 'new file' speed; ln -s cost link; git update-index "
                 "--assume-unchanged hidden; echo 2 >hidden; "
                 "puzzlelab bench" QUICK "--build 'echo $(ls) $(cat link hidden) $(git describe "
                 "--tags) >'$OLDPWD/seen --command true");
    assert_string_equal(file_text("seen"), "build cost hidden link new file old 100 2 second\n");
}

TEST(a_tag_that_begins_its_commit_s_hash_is_still_named) {
    make_repository();
    const char *hash = expect(0, IN "git rev-parse HEAD").out;
    const char *said = expect(0, IN "git tag %.3s; " GATE "%.3s %.7s" BUILT, hash, hash, hash).out;
    assert_contains(said, pl_text("base: %.3s, %.10s first", hash, hash));
    assert_contains(said, pl_text("new: %.10s first", hash));
}

TEST(a_subfolder_a_merge_base_and_an_overlay) {
    make_repository();
    commit("moved", "mkdir lib; git mv build cost lib; echo data >>.gitignore; ln -s "
                    "$OLDPWD/outside lib/linked");
    commit("ahead", "echo 400 >lib/cost");
    expect(0, IN "git checkout --quiet -b topic moved; echo 200 >lib/cost");
    assert_string_equal(ratios(1, "cd lib; " GATE "main... ." BUILT), "2.000000;1.000000;");
    assert_string_equal(ratios(0, "cd lib; " GATE ":/moved main --overlay cost" BUILT),
                        "1.000000;1.000000;");
    assert_contains(expect(2, IN "cd lib; " GATE "first ." BUILT).err,
                    "no folder like the current one");

    expect(0, "mkdir outside; " IN
              "cd lib; rm linked; mkdir -p data/deep linked; touch data/deep/x linked/y; " GATE
              "moved main --threshold 1000000 --overlay data,linked/y --build 'cat data/deep/x "
              "linked/y' --command true");
    assert_string_equal(expect(0, "ls outside").out, "");
    assert_contains(expect(2, IN GATE "main . --overlay ../outside" BUILT).err, "must lie within");
    assert_contains(expect(2, IN GATE "main . --overlay none" BUILT).err,
                    "cannot read the overlay none");
}

TEST(submodules_are_at_each_revision_s_commit) {
    make_repository();
    expect(0,
           "git init --quiet part; cd part; echo 100 >cost; git add .; git commit --quiet -m one");
    commit("with", "git -c protocol.file.allow=always submodule --quiet add ../part 'the part'; ln "
                   "-sf 'the part/cost' cost");
    commit("later", "(cd 'the part'; echo 200 >cost; git commit --quiet -am two)");
    assert_string_equal(
        ratios(1, GATE
               "with later --build 'git submodule update --init && sh build' --gbench ./speed"),
        "2.000000;1.000000;");
    assert_string_equal(ratios(1, "echo 600 >'the part/cost'; " GATE "later ." BUILT),
                        "3.000000;1.000000;");
    commit("without", "git rm --quiet --force 'the part' cost; echo 100 >cost");
    assert_string_equal(ratios(0, GATE "later ." BUILT), "0.500000;1.000000;");
    assert_contains(
        expect(2, "git clone --quiet 'my repo' bare; cd bare; " GATE "with ." BUILT).err,
        "git submodule update --init");
}

TEST(what_cannot_be_gated_is_refused_with_the_way_out) {
    static const char *const cases[][2] = {
        {GATE "first broken" BUILT, "broken does not build: the command exited with status 1"},
        {GATE "first . --build 'seq 100; echo oops >&2; false' --command true", "99\n100\noops\n"},
        {GATE "nowhere ." BUILT, "'nowhere' is no revision"},
        {GATE "first . --build true --gbench ./speed", "--overlay bring it"},
        {GATE "first . --build true --command ./speed", "command not found: ./speed"},
        {"sh build; " GATE "first . --build true --command \"env '$PWD/speed'\"",
         "from your own checkout"},
        {"PATH=$PWD:$PATH " GATE "first . --build true --command speed", "from your own checkout"},
        {GATE "first . --build \"cd '$PWD' && sh build\" --command true", "from your own checkout"},
        {GATE "first . --build \"cat '$PWD/cost'\" --command true", "from your own checkout"},
        {"puzzlelab bench --revisions first...main" BUILT, "a range has two dots"},
        {GATE "first . --build true", "needs --command or --gbench"},
        {GATE "first . --build true --gbench", "--gbench needs a program"},
        {GATE "first . --gbench ./speed", "revisions need --build"},
        {"GIT_TEST_ASSUME_DIFFERENT_OWNER=1 " GATE "first ." BUILT, "safe.directory"},
        {"git clone --quiet . ../far; cd ../far; git switch --quiet -c x; git branch -D main; " GATE
         "main ." BUILT,
         "did you mean 'origin/main'"},
        {"git clone --quiet --depth 1 \"file://$PWD\" ../flat; cd ../flat; " GATE "HEAD~1 ." BUILT,
         "--unshallow"},
        {"cd ../flat; git fetch --quiet --depth 1 origin tag first; " GATE "first... ." BUILT,
         "--unshallow"},
        {"cd ../flat; puzzlelab history bisect first main" BUILT, "--unshallow"},
        {"cd ../flat; puzzlelab bench --revisions first..main" BUILT, "--unshallow"},
        {"puzzlelab bench --revisions main..first" BUILT, "must come after"},
        {"puzzlelab bench --revisions broken" BUILT, "no revision can be measured"},
        {"puzzlelab bench --revisions first,main --build false --command true",
         "no revision can be measured"},
    };
    make_repository();
    commit("broken", "echo 0 >cost");
    commit("mended", "echo 1 >cost");
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_contains(expect(2, IN "%s", cases[i][0]).err, cases[i][1]);
}

TEST(the_cache_keeps_to_its_size_and_mends_itself) {
    make_repository();
    commit("second", ":");
    commit("third", ":");
    for (int i = 1; i <= 3; i++)
        expect(
            0,
            IN
            "PUZZLELAB_CACHE_MIB=5 " GATE
            "HEAD~%d HEAD --build 'sh build; head -c 2000000 /dev/urandom >big' --gbench ./speed",
            i > 1 ? 2 : 1);
    assert_int_equal(builds(), 3);
    assert_string_equal(expect(0, "ls .cache/puzzlelab/builds | wc -l").out, "2\n");
    expect(0, IN GATE "HEAD HEAD" BUILT "--cleanup 'rm -f speed' --filter 'b*'");
    expect(0, IN GATE "HEAD HEAD" BUILT);
    assert_int_equal(builds(), 5);
}

TEST(two_gates_at_once_have_checkouts_of_their_own) {
    make_repository();
    copy_inputs("repositories/two-gates");
    expect(0, IN "../two-gates " GATE "main main" BUILT "--filter 'a*' --timeout 60");
}

TEST(a_suite_gives_each_section_its_own_rules) {
    make_repository();
    commit("slower", "echo 105 >cost");
    copy_inputs("suites/own-rules.ini");
    expect(1, IN GATE "first . --suite ../own-rules.ini --out ../o");
    assert_string_equal(columns(file_text("o/comparison.csv"), "name verdict threshold"),
                        "a/manual_time same 10.000;a/manual_time/section=tight slower "
                        "2.000;b/manual_time/section=tight same 2.000;command/tool/n=1 same "
                        "1000000.000;command/tool/n=2 same 1000000.000;");
    assert_int_equal(builds(), 2);
    expect(1, "puzzlelab compare o");
    expect(0, "puzzlelab compare o --threshold 6 --filter 'a*'");
    expect(0, IN GATE "first . --suite ../own-rules.ini --threshold 6 --filter 'a*'");
    assert_string_equal(
        columns(expect(0, IN "puzzlelab bench" QUICK
                             "--suite <(cat ../own-rules.ini) --filter tool --set n=0 --format csv")
                    .out,
                "puzzle family params status"),
        "command tool n=0 ok;");
}

static void make_history(void) {
    make_repository();
    commit("quiet", ":");
    commit("broken", "echo 0 >cost");
    commit("mended", "echo 100 >cost");
    commit("slow", "echo 102 >cost");
    commit("last", ":");
}

TEST(bisection_steps_over_what_does_not_build) {
    make_history();
    outcome got = expect(0, IN "puzzlelab history bisect first slow" QUICK BUILT);
    assert_contains(got.out, "This commit made a/manual_time slower, by +2.0%");
    assert_contains(got.out, " slow\n");
    assert_contains(got.err, "Skipping this commit");
    assert_contains(expect(2, IN "puzzlelab history bisect first mended" QUICK BUILT).err,
                    "nothing to find");
}

TEST(a_commit_that_times_out_is_bad) {
    make_repository();
    commit("quick", "echo 'echo a 100' >job");
    commit("slower", "echo 'echo a 200' >job");
    commit("hangs", "echo 'sleep 600' >job");
    commit("last", ":");
    outcome got =
        expect(0, IN "puzzlelab history bisect quick last" QUICK "--build true --command 'sh job' "
                     "--timeout 2 --figures '(?<name>a) (?<time>\\d+)'");
    assert_contains(got.out, "This commit made a so slow that it passes --timeout");
    assert_contains(got.out, " hangs\n");
}

TEST(a_full_disk_is_no_commit_s_fault) {
    static const char *const steps[] = {"--build 'sh build && sh job'",
                                        "--build 'sh build' --prepare 'sh job'",
                                        "--build 'sh build' --setup 'sh job 2>&1'"};
    make_repository();
    commit("roomy", "echo : >job");
    commit("full", "echo 'LC_ALL=C cp job /dev/full' >job");
    commit("slow", "echo : >job; echo 200 >cost");
    for (size_t i = 0; i < PL_LENGTH(steps); i++)
        assert_contains(expect(3,
                               IN "puzzlelab history bisect roomy slow" QUICK "--gbench ./speed %s",
                               steps[i])
                            .err,
                        "the disk is full");
}

TEST(raced_revisions_show_their_step_wherever_they_are_read) {
    make_history();
    assert_contains(
        expect(0, IN "puzzlelab bench --revisions first..main --out ../r" QUICK BUILT).out,
        "+2.0%");
    assert_contains(
        columns(file_text("r/summary.csv"), "status steady_ns"),
        "ok 100000.000;ok 100000.000;skipped ;ok 100000.000;ok 102000.000;ok 102000.000;");
    expect(0, IN "puzzlelab history add ../r --store ../store");
    assert_string_equal(
        columns(expect(0, "puzzlelab history show --store store --filter 'a*' --format csv").out,
                "subject step"),
        "first ;quiet ;mended ;slow slower;last ;");
    assert_string_equal(expect(0, "puzzlelab export r --format github | grep -o '\"value.*'").out,
                        "\"value\": 102000.0,\n\"value\": 7000.0,\n");
    assert_contains(
        expect(0, IN "puzzlelab bench --revisions first..main --out ../r --resume" QUICK BUILT).err,
        "complete already");
    expect(0,
           IN "puzzlelab bench --revisions first..main --threshold 5 --out ../coarse" QUICK BUILT);
    expect(0, "puzzlelab history add coarse --store coarse-store");
    const char *steps = "puzzlelab history show --store coarse-store --format csv %s";
    assert_null(strstr(expect(0, steps, "").out, "slower"));
    assert_contains(expect(0, steps, "--threshold 1").out, "slower");
    assert_contains(expect(2, "puzzlelab bench --threshold 5").err,
                    "--threshold needs --revisions");
    skip_if_sanitized();
    expect(0, "puzzlelab report r");
    assert_contains(file_text("r/report/report.md"), "1 step, in 1 of 2 benchmarks");
    expect(0, "grep -q '2.0%% *slow' r/report/charts/history-a-manual-time.svg");
}

TEST(data_that_differs_between_the_sides_is_pointed_out) {
    make_repository();
    expect(0, IN "echo 150 >cost");
    const char *gate = IN GATE "main . --build true --threshold 1000000 --command 'cat %s' %s";
    assert_contains(expect(0, gate, "cost", "").out, "it reads a data file that differs");
    assert_null(strstr(expect(0, gate, "build", "").out, "data file"));
    assert_null(strstr(expect(0, gate, "cost", "--overlay cost").out, "data file"));
}

RUN_TESTS(shell_test(data_that_differs_between_the_sides_is_pointed_out),
          shell_test(a_gate_builds_each_side_once_and_leaves_the_checkout_alone),
          shell_test(the_working_tree_is_taken_as_it_is),
          shell_test(a_tag_that_begins_its_commit_s_hash_is_still_named),
          shell_test(a_subfolder_a_merge_base_and_an_overlay),
          shell_test(submodules_are_at_each_revision_s_commit),
          shell_test(what_cannot_be_gated_is_refused_with_the_way_out),
          shell_test(the_cache_keeps_to_its_size_and_mends_itself),
          shell_test(two_gates_at_once_have_checkouts_of_their_own),
          shell_test(a_suite_gives_each_section_its_own_rules),
          shell_test(bisection_steps_over_what_does_not_build),
          shell_test(a_commit_that_times_out_is_bad), shell_test(a_full_disk_is_no_commit_s_fault),
          shell_test(raced_revisions_show_their_step_wherever_they_are_read))
