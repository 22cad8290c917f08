/* Programs as a gate's sides: what may share a core, how they end, and what a benchmark reports. */
#include <math.h>
#include <stdio.h>

#include "support/memory.h"
#include "tests/support/shell.h"

#define GATE "puzzlelab gate --budget 0.01 --threshold 1000000 --brief --format csv "

/* Gives what the command printed, after "began". */
static const char *under_a_guard(const char *command) {
    return expect(0,
                  "core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status); "
                  "puzzlelab launch 3 $core sh -c 'echo began; %s' 3>report 2>/dev/null | cat",
                  command)
        .out;
}

TEST(a_guard_lets_a_command_compute_and_stops_all_else_before_it_has_an_effect) {
    if (!strstr(file_text("/proc/sys/kernel/seccomp/actions_avail"), "user_notif")) skip();
    expect(0, "echo b >kept; nproc >cores");
    assert_string_equal(under_a_guard("tr b c <kept | cat; echo >/dev/null && nproc"),
                        pl_text("began\nc\n%s", file_text("cores")));
    static const char *const effects[] = {
        "echo >>kept", "echo >new",
        "rm kept",     "mv kept new",
        "mkdir new",   "flock kept true",
        "sleep 0.001", "ln -s kept new",
        "kill -0 $$",  (PL_PYTHON " -c \"import socket; socket.socket()\"")};
    for (size_t i = 0; i < PL_LENGTH(effects); i++)
        assert_string_equal(under_a_guard(pl_text("%s && echo done", effects[i])), "began\n");
    expect(0, "test ! -e new && test $(cat kept) = b");
}

TEST(commands_that_use_one_file_or_lock_never_meet) {
    static const char *const commands[] = {"mkdir lock && seq 9999 >file && rmdir lock",
                                           "flock --nonblock . seq 9999",
                                           "seq 9999 >file; seq 9999 | cmp - file"};
    for (size_t i = 0; i < PL_LENGTH(commands); i++) {
        expect(0, GATE "--command '%s' '%s'", commands[i], commands[i]);
        expect(0, "seq 9999 | cmp - file");
    }
}

/* A shared core's samples count CPU time, and those in turns count wall time. */
TEST(commands_that_divide_their_work_take_turns_even_where_no_core_is_free) {
    expect(0, "echo 'seq 3000000 >/dev/null' >work");
    const char *got =
        expect(0, "core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status); " GATE
                  "--cpu $core --command '. ./work & . ./work; wait' '. ./work; . ./work; true' "
                  "--out gate >/dev/null; cat gate/run/samples.csv")
            .out;
    assert_string_equal(columns(got, "time_ns"), columns(got, "real_ns"));
}

TEST(a_command_that_is_cut_off_can_remove_its_lock) {
    expect(0, "echo 'trap \"rmdir lock; exit\" TERM; mkdir lock; sleep 600 & wait' >slow");
    outcome got = expect(3, GATE "--time-limit 3 --command 'sh slow' 'sh slow'");
    assert_contains(got.err, "--time-limit stopped a command");
    expect(0, "test ! -e lock");
}

TEST(a_side_whose_server_has_ended_is_not_served_by_the_other) {
    expect(0, "git init -q r && cd r && git -c user.name=a -c user.email=a@b commit -q "
              "--allow-empty -m a && touch new");
    outcome got =
        expect(1, "export PORT=$PWD/port; cd r; " GATE "HEAD . --build true --command true "
                  "--setup '(mkdir $PORT && sleep 600) &'");
    assert_contains(got.out, "new: error: its --setup left nothing running");
    expect(0, "cd r; " GATE "HEAD . --build true --command true --setup 'sleep 600 &'");
}

TEST(sides_that_end_differently_fail_whatever_is_ignored) {
    static const char *const ends[][3] = {
        {"exit 1", "kill -SEGV $$", "new: died of signal 11"},
        {"kill -SEGV $$", "exit 1", "base: died of signal 11"},
        {"exit 139", "kill -SEGV $$", "new: died of signal 11"},
        {"exit 1", "exit 2", "new: exited with status 2"},
        {"true; true", "exit 1", "new: exited with status 1"},
        {"exit 1", "echo >>runs; test $(wc -l <runs) != 4 || exit 9; exit 1", "status 9"}};
    for (size_t i = 0; i < PL_LENGTH(ends); i++) {
        outcome got =
            expect(1, GATE "--ignore-failure --command '%s' '%s'", ends[i][0], ends[i][1]);
        assert_string_equal(columns(got.out, "verdict"), "failed;");
        assert_contains(got.out, ends[i][2]);
    }
    expect(0, GATE "--ignore-failure --command 'exit 3' 'exit 3'");
}

TEST(an_undecided_row_can_be_accepted_and_is_a_failure_in_junit) {
    expect(0, "cp -r '" PL_TESTS_FOLDER "/released/32be2e1/cut-off-benchmark' gate");
    expect(3, "puzzlelab compare gate --out open");
    assert_contains(file_text("open/junit.xml"), "failures=\"1\"");
    expect(1, "puzzlelab compare gate --strict");
    assert_contains(expect(0, "puzzlelab compare gate --accept walk").out,
                    "inconclusive, accepted");
}

TEST(a_dry_run_forecasts_a_gate_and_runs_nothing) {
    outcome got = expect(0, "puzzlelab gate --command 'touch a{k}' 'touch b{k}' --set k=1,2,3 "
                            "--budget 20 --dry-run --out gate; ! ls a1 b1 gate 2>/dev/null");
    assert_contains(got.out, "3 cases: about 60 s in all");
    assert_contains(
        expect(0, "puzzlelab gate --command true true --budget 99 --time-limit 7 --dry-run").out,
        "about 7 s in all");
    assert_contains(expect(0, GATE "--command 'true {k}' 'true {k}' --set k=1,2").err,
                    "[1/2, about ");
}

#define TRAPS "c++ -O1 library-traps.cpp -lbenchmark -lpthread -o traps "

TEST(a_set_number_of_iterations_is_cold_and_aggregates_keep_their_fractions) {
    copy_inputs("gate/library-traps.cpp");
    outcome got = expect(0, TRAPS "; echo 'sleep 0.05; exec ./traps \"$@\"' >late; "
                                  "puzzlelab bench --gbench 'sh late' --budget 0.01 --format csv "
                                  "--benchmark_filter=manual");
    double cold, stated;
    assert_int_equal(sscanf(columns(got.out, "median_ns"), "%lf;%lf;", &cold, &stated), 2);
    assert_true(cold == 5e6 && fabs(stated - 1234.5) < 0.01);
}

TEST(instructions_are_of_the_reported_trial_beside_a_memory_manager_and_aggregates) {
    copy_inputs("gate/library-traps.cpp");
    outcome got = expect(0, TRAPS "-DMANAGED; puzzlelab bench --gbench ./traps --budget 0.01 "
                                  "--format csv --metric instructions --benchmark_filter=counted");
    double plain, aggregated;
    assert_int_equal(sscanf(columns(got.out, "instructions"), "%lf;%lf;", &plain, &aggregated), 2);
    require(plain > 2000 && plain < 9000 && fabs(aggregated / plain - 1) < 0.01, "%s", got.out);
}

TEST(real_time_is_divided_by_the_threads_once_whatever_version_a_copy_claims) {
    /* The version, the real time and the CPU time of four threads. */
    static const char *const files[][3] = {{"", "25", "10"},
                                           {"v1.8.5", "25", "10"},
                                           {"v1.9.4", "100", "99"},
                                           {"v0.3.1", "100", "99"},
                                           {"v7.2.0", "25", "99"}};
    for (size_t i = 0; i < PL_LENGTH(files); i++) {
        outcome got = expect(
            0,
            "echo '{\"context\": {\"library_version\": \"%s\"}, \"benchmarks\": [{\"name\": \"a\", "
            "\"threads\": 4, \"real_time\": %s, \"cpu_time\": %s, \"time_unit\": \"ns\"}]}' "
            ">a.json; "
            "puzzlelab compare a.json a.json --format csv",
            files[i][0], files[i][1], files[i][2]);
        assert_string_equal(columns(got.out, "new"), "25.000;");
    }
}

RUN_TESTS(shell_test(a_guard_lets_a_command_compute_and_stops_all_else_before_it_has_an_effect),
          shell_test(commands_that_use_one_file_or_lock_never_meet),
          shell_test(commands_that_divide_their_work_take_turns_even_where_no_core_is_free),
          shell_test(a_command_that_is_cut_off_can_remove_its_lock),
          shell_test(a_side_whose_server_has_ended_is_not_served_by_the_other),
          shell_test(sides_that_end_differently_fail_whatever_is_ignored),
          shell_test(an_undecided_row_can_be_accepted_and_is_a_failure_in_junit),
          shell_test(a_dry_run_forecasts_a_gate_and_runs_nothing),
          shell_test(a_set_number_of_iterations_is_cold_and_aggregates_keep_their_fractions),
          shell_test(instructions_are_of_the_reported_trial_beside_a_memory_manager_and_aggregates),
          shell_test(real_time_is_divided_by_the_threads_once_whatever_version_a_copy_claims))
