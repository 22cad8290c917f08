/* Help, `list`, `gen`, `solve`, and the answers to bad usage. */
#include "tests/support/shell.h"

#define LOCK "'{\"deadends\":[\"0001\"],\"target\":\"0002\",\"expected\":4}'"

TEST(every_command_has_help) {
    static const char *const commands[] = {"list",   "gen",    "solve",   "verify",  "bench",
                                           "gbench", "report", "profile", "startup", "export"};
    for (size_t i = 0; i < PL_LENGTH(commands); i++) {
        assert_contains(expect(0, "puzzlelab --help").out, commands[i]);
        assert_contains(expect(0, "puzzlelab %s --help", commands[i]).out, "Example: ");
    }
}

TEST(list_names_everything) {
    assert_string_equal(
        columns(expect(0, "puzzlelab list puzzles --format csv").out, "puzzle judge large"),
        "lock 4 7;conveyor 100 2048;snakes 20 2048;");
    const char *solvers = columns(
        expect(0, "puzzlelab list solvers --puzzle snakes --format csv").out, "puzzle solver role");
    assert_contains(solvers, "snakes reference reference;snakes bfs-hashset textbook;");
    assert_contains(solvers, "snakes auto auto;");
    assert_true(!strstr(solvers, "lock ") && !strstr(solvers, "floor"));
    assert_contains(columns(expect(0, "puzzlelab list families --format=csv").out, "family params"),
                    "detour dead=0.02;holes=3;");
    assert_contains(columns(expect(0, "puzzlelab list suites --format csv").out, "suite"),
                    "quick;speed;scaling;");
    assert_contains(expect(0, "puzzlelab list").out, "portable");
}

TEST(gen_is_reproducible_and_feeds_solve) {
    const char *first = expect(0, "puzzlelab gen --puzzle snakes --size 6 --count 3 --seed 7").out;
    assert_string_equal(
        expect(0, "puzzlelab gen --puzzle snakes --size 6 --count 9 --seed 7 | sed -n 1,3p").out,
        first);
    assert_string_not_equal(
        expect(0, "puzzlelab gen --puzzle snakes --size 6 --count 3 --seed 8").out, first);
    assert_string_equal(
        expect(0, "puzzlelab gen --puzzle lock --family split --count 2 | puzzlelab solve").out,
        "-1\n-1\n");
    assert_string_equal(expect(0, "puzzlelab gen --puzzle snakes --set jumps=0 | puzzlelab solve - "
                                  "--solver wave --isa portable")
                            .out,
                        "67\n");
}

TEST(solve_prints_answers_and_nothing_else) {
    outcome got =
        expect(0, "echo " LOCK
                  " '{\"deadends\":[\"1\"],\"target\":\"1\"}' >a.json; puzzlelab solve a.json");
    assert_string_equal(got.out, "4\n-1\n");
    assert_contains(got.err, "a.json:1: note: the target is a dead end");
    assert_string_equal(
        expect(0, "echo '{\"deadends\":[],\"target\":\"90000001\"}' | puzzlelab solve").out, "2\n");
    assert_string_equal(expect(0, "echo '{\"grid\":[[1,2,2]]}' | puzzlelab solve --path").out,
                        "1\t[0,0] -> [0,1] -> [0,2] (+1)\n");
    assert_string_equal(
        expect(0, "echo '{\"value\":3}' | puzzlelab-rigged solve --solver picky").out, "skipped\n");
    assert_contains(
        expect(1, "echo '{\"value\":13}' | puzzlelab-rigged solve --solver wrong --path").err,
        "answered 14, not 13");
}

TEST(bad_usage_is_status_2_with_the_way_out) {
    static const char *const cases[][2] = {
        {"", "--help"},
        {"bnech", "did you mean 'bench'?"},
        {"gate a b --explain", "gate does not take --explain"},
        {"bench --budgte 1", "did you mean '--budget'?"},
        {"bench --budget", "--budget needs a value"},
        {"bench --budget nan", "budget must be a number"},
        {"bench --count 0", "count must be a whole number from 1"},
        {"bench --seed -1", "seed must be a whole number"},
        {"bench --format cvs", "did you mean 'csv'?"},
        {"bench --solver wav", "did you mean 'wave'?"},
        {"bench --solver wave,", "empty item"},
        {"bench --baseline astra", "did you mean 'astar'?"},
        {"bench --puzzle snake", "did you mean 'snakes'?"},
        {"bench --puzzle lock --solver tiles", "Valid: reference, bfs-hashset"},
        {"bench --family uniform --solver wave", "--solver wave matches nothing"},
        {"bench --puzzle lock --size 4,9", "lock takes sizes from 1 to 8"},
        {"bench --size 99999", "not 99999"},
        {"bench --size big", "'judge' or 'large'"},
        {"bench --puzzle lock --set holes=2", "--set holes=2 matches nothing"},
        {"bench --set ded=0.1", "did you mean 'dead'?"},
        {"bench --set dead=2", "dead must be a number from 0 to 1"},
        {"bench --set dead", "KEY=VALUE"},
        {"bench --isa avx3", "unknown instruction set"},
        {"bench --suite sped", "did you mean 'speed'?"},
        {"bench --suite quick --size 7", "--size 7 matches nothing"},
        {"bench --input missing.json", "cannot read missing.json"},
        {"bench --input a.json --puzzle snakes", "matches nothing"},
        {"bench --input a.json --size 4", "size cannot go with instances that are read"},
        {"bench extra", "unexpected argument 'extra'"},
        {"list solver", "did you mean 'solvers'?"},
        {"gen", "needs --puzzle"},
        {"gen --puzzle lock --family detour --size 1", "cannot have size 1"},
        {"solve .", "cannot read ."},
        {"solve a.json --solver tiles", "a.json:1: for lock, unknown solver 'tiles'"},
        {"solve a.json --puzzle snakes", "a.json:1: this is a lock instance"},
        {"solve a.json --solver wave,astar", "not a list"},
        {"gbench --benchmark_filtre=x", "--benchmark_filtre"},
        {"gbench --benchmark_format=yaml", "does not take"},
        {"gbench --benchmark_filter=nothing", "matches nothing"},
    };
    expect(0, "echo " LOCK " >a.json");
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        outcome got = expect(2, "puzzlelab %s", cases[i][0]);
        assert_contains(got.err, cases[i][1]);
        assert_string_equal(got.out, "");
    }
    expect(0, "test ! -e results");
}

TEST(an_endless_instance_is_refused) {
    assert_contains(expect(2, "puzzlelab solve < <(printf '{\"board\":[['; yes -- -1,)").err,
                    "<stdin>:8193: board is too large");
}

TEST(what_cannot_run_here_is_status_3) {
    expect(0, "echo " LOCK " >a.json");
    /* No CPU has both. */
    const char *lacking = strstr(expect(0, "puzzlelab list isas").out, "neon") ? "avx2" : "neon";
    assert_contains(expect(3, "puzzlelab solve a.json --isa %s", lacking).err, " is not available");
    assert_contains(expect(3, "puzzlelab bench --cpu 1023").err, "core 1023");
    assert_contains(expect(3, "puzzlelab solve a.json >/dev/full").err, "No space left");
    assert_contains(expect(3, "puzzlelab gen --puzzle lock --count 9 >/dev/full").err,
                    "standard output");
    assert_contains(expect(3, "puzzlelab list >&-").err, "standard output");
    assert_contains(expect(3, "puzzlelab bench --out a.json/run/x").err, "cannot create");
}

TEST(control_characters_do_not_reach_the_terminal) {
    assert_null(
        strchr(expect(2, "echo '{\"puzzle\":\"\\u001b[2J\"}' | puzzlelab solve").err, '\033'));
}

RUN_TESTS(shell_test(every_command_has_help), shell_test(list_names_everything),
          shell_test(gen_is_reproducible_and_feeds_solve),
          shell_test(solve_prints_answers_and_nothing_else),
          shell_test(bad_usage_is_status_2_with_the_way_out),
          shell_test(an_endless_instance_is_refused), shell_test(what_cannot_run_here_is_status_3),
          shell_test(control_characters_do_not_reach_the_terminal))
