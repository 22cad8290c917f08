/* `bench` and `profile` on users' commands and Google Benchmark programs. */
#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "tests/support/shell.h"

#define BENCH "puzzlelab bench --budget 0.001 --format csv "
#define COMMANDS BENCH "--command "
#define GBENCH BENCH "--gbench "

TEST(values_make_variants_and_cases) {
    outcome got = expect(0, COMMANDS "'{tool} -c {size} /dev/zero' 'echo {size} {other}' --vary "
                                     "tool=head,/usr/bin/head --set size=3,50 --out r");
    assert_string_equal(columns(got.out, "puzzle size params solver status checked"),
                        "command 3 size=3 head -c {size} /dev/zero ok no;command 3 size=3 "
                        "/usr/bin/head -c {size} /dev/zero ok no;"
                        "command 3 size=3 echo {size} {other} ok no;"
                        "command 50 size=50 head -c {size} /dev/zero ok no;command 50 size=50 "
                        "/usr/bin/head -c {size} /dev/zero ok no;"
                        "command 50 size=50 echo {size} {other} ok no;");
    assert_string_equal(columns(file_text("r/counters.csv"), "counter value"),
                        "output_bytes 3;output_bytes 3;output_bytes 10;output_bytes "
                        "50;output_bytes 50;output_bytes 11;");
    assert_string_equal(
        columns(expect(0, COMMANDS
                       "'true {n}' true true --vary n=1,2 --name one,two,two --baseline two")
                    .out,
                "solver baseline"),
        "one (n=1) two;one (n=2) two;two two;two#2 two;");
}

TEST(a_value_stays_one_word_wherever_it_stands) {
    static const char *const places[] = {"{v}", "'{v}'", "\"{v}\"", "\"$(printf %s {v})\"",
                                         "\"$(printf %s \"{v}\")\""};
    const char *value = "a b;touch x'y\"$(touch x)`touch x`\\*";
    setenv("VALUE", value, true);
    for (size_t i = 0; i < PL_LENGTH(places); i++) {
        setenv("PLACE", places[i], true);
        expect(0, COMMANDS "\"printf [%%s] $PLACE >got\" --set \"v=$VALUE\" && test ! -e x && test "
                           "\"$(cat got)\" = \"[$VALUE]\"");
    }
    expect(0, COMMANDS "'echo {v}>got' --set v=2 && grep -x 2 got");
    assert_contains(expect(2, COMMANDS "'echo `echo {v}`' --set \"v=$VALUE\"").err,
                    "cannot be quoted");
    assert_contains(expect(0, COMMANDS "true --name =1+1").out, ",'=1+1,");
}

TEST(setup_prepare_and_cleanup_run_when_they_should) {
    expect(
        0, COMMANDS
        "'printf r >>log{n}' --set n=1,2 --setup 'printf s >>log{n}; sleep 600 & echo $! >server' "
        "--prepare 'kill -0 $(cat server) && printf p >>log{n}' --cleanup 'printf c >>log{n}'");
    expect(0,
           "grep -xE 's(pr){11,}c' log1 && grep -xE 's(pr){11,}c' log2 && ! kill -0 $(cat server)");
    assert_string_equal(
        columns(expect(1, COMMANDS "'true {n}' --vary n=0,3 --setup 'echo no >&2; exit {n}'").out,
                "status detail"),
        "ok ;error its --setup exited with status 3, after 'no';");
}

TEST(every_run_reads_the_input_and_writes_to_a_pipe) {
    const char *command = "'test -p /dev/stdout && test \"$(cat)\" = data'";
    expect(0, "echo data >'a file'; " COMMANDS "%s --stdin 'a file'", command);
    expect(0, "echo data | " COMMANDS "%s --stdin -", command);
    assert_contains(expect(0, COMMANDS "cat <'a file'").err, "'--stdin -'");
    assert_contains(expect(2, COMMANDS "cat --stdin missing").err, "No such file");
}

TEST(answers_are_checked_on_every_run) {
    const char *run = COMMANDS "'printf \"1.0 a\\n2\\n\"' 'printf \"2\\n1.0 a\\n\"' 'printf "
                               "\"1.000001  a\\n2\\n\"' 'printf \"1.1 a\\n2\\n\"' --check %s";
    assert_string_equal(columns(expect(1, run, "exact").out, "status"), "ok;wrong;wrong;wrong;");
    assert_string_equal(columns(expect(1, run, "unordered").out, "status"), "ok;ok;wrong;wrong;");
    assert_string_equal(columns(expect(1, run, "close").out, "status"), "ok;wrong;ok;wrong;");
    assert_string_equal(
        columns(expect(1, run, "'test $(wc -c <{answer}) = $(wc -c <{expected})'").out,
                "status checked"),
        "ok yes;ok yes;wrong yes;ok yes;");
    assert_string_equal(
        columns(expect(1, "echo 1 >n; " COMMANDS "cat 'echo >>runs; test $(wc -l <runs) = 7 || "
                          "cat' --stdin n --check 'cmp {instance} {answer}'")
                    .out,
                "status"),
        "ok;wrong;");
}

TEST(each_fault_of_a_command_becomes_its_rows_status) {
    expect(0, "echo 'exit 0' >bare; chmod +x bare");
    outcome got = expect(
        1, COMMANDS "--timeout 2 --memory 200 --name later,hang,daemon,missing,hog,bare "
                    "'echo >>runs; test $(wc -l <runs) != 8 || { echo quota >&2; exit 22; }' "
                    "'echo stuck; sleep 600' 'setsid sleep 600 & echo $! >pid' no-such-program "
                    "'dd if=/dev/zero of=/dev/null bs=300M status=none' ./bare");
    assert_string_equal(columns(got.out, "solver status"),
                        "later crash;hang timeout;daemon error;missing crash;hog memory;bare ok;");
    assert_contains(got.out, "exited with status 22, after 'quota'");
    assert_contains(got.out, "took over 2 s, after 'stuck'");
    assert_contains(got.out, "still running");
    expect(1, "kill -0 $(cat pid)");
    assert_contains(expect(1, COMMANDS "'yes flood >&2'").out, "flooded its output, past 1 GiB");
    expect(0, COMMANDS "false --ignore-failure");
    expect(0, COMMANDS "'[[ a == a ]]' --shell bash");
    assert_contains(expect(2, COMMANDS "'true | true' --shell none").err, "needs a shell");
}

TEST(nothing_outlives_a_lab_that_is_killed) {
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    pid_t lab = start_shell("exec " COMMANDS
                            "'(setsid sleep 600 &); sleep 600 | sleep 600 & touch ready; wait'");
    assert_int_equal(system("timeout 60 sh -c 'until test -e ready; do sleep 0.02; done'"), 0);
    kill(lab, SIGKILL);
    finish_shell(lab);
    /* Only the keeper comes here as an orphan. */
    assert_true(wait(NULL) > 0);
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

TEST(commands_get_the_cores_that_the_lab_has_unless_told) {
    expect(0, COMMANDS "\"test \\$(nproc) = $(nproc)\"");
    expect(0, COMMANDS "\"test \\$(nproc) = $(nproc)\" --cpu all");
    expect(
        0, COMMANDS
        "'test $(nproc) = 1' --cpu $(grep -oP 'Cpus_allowed_list:\\s*\\K\\d+' /proc/self/status)");
    expect(3, COMMANDS "true --cpu 0,1023");
}

TEST(a_run_that_time_cut_short_is_resumed_and_shards_keep_their_counters) {
    const char *run = COMMANDS "'echo {n}; test {n} = 1 -o -e go || sleep 600' --set n=1,22,333 %s";
    assert_contains(expect(3, run, "--time-limit 4 --out r").err, "1 of 3 cases are saved");
    expect(0, "test -e r/INCOMPLETE; touch go");
    expect(0, run, "--resume --out r");
    expect(0, run, "--shard 1/2 --out a");
    expect(0, run, "--shard 2/2 --out b");
    expect(0, "puzzlelab merge b a --out m; cmp m/counters.csv r/counters.csv");
    assert_string_equal(columns(file_text("m/counters.csv"), "params value"),
                        "n=1 2;n=22 3;n=333 4;");
}

TEST(benchmarks_are_raced_across_programs_or_within_one) {
    const char *program =
        "'tunable Sort/Quick/8=1 Sort/Merge/8=2 Sort/Quick/n:64=4 Sort/Merge/n:64=1 bad/8=error'";
    assert_string_equal(columns(expect(1, GBENCH "%s --variants --out r", program).out,
                                "puzzle family size solver status speedup"),
                        "gbench 8/manual_time 8 Sort/Quick ok 1.000000;gbench 8/manual_time 8 "
                        "Sort/Merge ok 0.500000;"
                        "gbench 8/manual_time 8 bad error ;"
                        "gbench n:64/manual_time  Sort/Quick ok 1.000000;gbench n:64/manual_time  "
                        "Sort/Merge ok 4.000000;");
    assert_contains(columns(file_text("r/counters.csv"), "solver counter value"),
                    "Sort/Merge cpu_time -7.5;");
    assert_contains(expect(0, "puzzlelab export r --format gbench").out,
                    "\"name\": \"Sort/Merge/8/manual_time\"");
    assert_string_equal(
        columns(expect(0, "BENCHMARK_LIST_TESTS=true BENCHMARK_FILTER=b " GBENCH
                          "'tunable a={t} b=1' --vary t=1,4 --filter 'a*'")
                    .out,
                "family solver median_ns"),
        "a/manual_time tunable a=1 b=1 1000.000;a/manual_time tunable a=4 b=1 4000.000;");
}

TEST(output_that_cannot_be_read_is_named) {
    copy_inputs("programs/writes-{elsewhere,broken-json}");
    outcome got = expect(1, GBENCH "./writes-elsewhere ./writes-broken-json");
    assert_contains(got.out, "wrote nothing to --benchmark_out");
    assert_contains(got.out, "its JSON cannot be read: line 2");
}

TEST(programs_are_profiled_into_their_run) {
    skip_if_sanitized();
    expect(0, COMMANDS "true --out r");
    expect(0,
           "puzzlelab profile --command 'true; tunable once 30000000 | cat' --samples 20 --out r");
    assert_contains(file_text("r/profile/1-true--tunable-once-30000000---cat.folded"),
                    ";main;work");
    assert_contains(expect(0, "puzzlelab profile --gbench 'tunable real 1000' --samples 20").out,
                    "work");
    assert_contains(expect(0, "puzzlelab profile --heap --command 'tunable once 1'").out,
                    "allocates");
}

TEST(flags_that_cannot_work_are_refused) {
    static const char *const mistakes[][2] = {
        {"true", "needs --command"},
        {"--command", "needs a command"},
        {"--command ' '", "empty"},
        {"--setup true", "needs --command or --gbench"},
        {"--command true --vary n=1,2", "no {n} in any command"},
        {"--command 'true {n}' --vary n=1 --set n=2", "both --set and --vary"},
        {"--command true true --name a,b,c", "3 names for 2 variants"},
        {"--command true --baseline false", "name of no variant"},
        {"--command true --check exactly", "unknown check"},
        {"--command true --variants", "cannot go with --command"},
        {"--command 'cat f' --vary n=1,2 --setup 'seq {n} >f'", "differ only in their --setup"},
        {"--command 'echo {x}' --vary x=,a", "empty item"},
        {"--gbench tunable --stdin a", "cannot go with --gbench"},
        {"--command 'true {a}{b}' --vary a=$(seq -s, 40),b=$(seq -s, 40)",
         "over 1000 combinations"},
        {"--command true --time-limit 0", "time-limit must be"},
    };
    for (size_t i = 0; i < PL_LENGTH(mistakes); i++)
        assert_contains(expect(2, BENCH "%s", mistakes[i][0]).err, mistakes[i][1]);
    expect(1, "test -e results");
}

RUN_TESTS(shell_test(values_make_variants_and_cases),
          shell_test(a_value_stays_one_word_wherever_it_stands),
          shell_test(setup_prepare_and_cleanup_run_when_they_should),
          shell_test(every_run_reads_the_input_and_writes_to_a_pipe),
          shell_test(answers_are_checked_on_every_run),
          shell_test(each_fault_of_a_command_becomes_its_rows_status),
          shell_test(nothing_outlives_a_lab_that_is_killed),
          shell_test(commands_get_the_cores_that_the_lab_has_unless_told),
          shell_test(a_run_that_time_cut_short_is_resumed_and_shards_keep_their_counters),
          shell_test(benchmarks_are_raced_across_programs_or_within_one),
          shell_test(output_that_cannot_be_read_is_named),
          shell_test(programs_are_profiled_into_their_run),
          shell_test(flags_that_cannot_work_are_refused))
