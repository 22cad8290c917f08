/* The graph libraries, the floor, and solvers chosen by role. */
#include "tests/support/shell.h"

#define BENCH "puzzlelab bench --budget 0.01 --count 4 --puzzle lock "

static void skip_without_peers(void) {
    if (!strstr(expect(0, "puzzlelab list solvers --format csv").out, ",peer,")) skip();
}

TEST(the_floor_is_columns_and_no_row) {
    const char *summary = expect(0, BENCH "--solver wave,bfs-bitset --format csv --out run").out;
    assert_string_equal(columns(summary, "solver role"), "wave tuned;bfs-bitset baseline;");
    char *at = (char *)columns(summary, "floor_ns over_floor_low over_floor over_floor_high");
    double floor_ns = strtod(at, &at), low = strtod(at, &at), over = strtod(at, &at);
    assert_true(floor_ns > 0 && 0 < low && low <= over && over <= strtod(at, &at));
    assert_true(strtod(at + 1, NULL) == floor_ns);
    assert_null(strstr(columns(file_text("run/samples.csv"), "solver"), "floor"));
    assert_contains(expect(0, BENCH "--solver wave").out,
                    "The floor, the time to read an instance once, is");
    assert_contains(expect(2, BENCH "--solver floor").err, "unknown solver 'floor'");
}

TEST(a_role_stands_for_its_solvers) {
    const char *run = BENCH "--size 2 --solver role:auto,role:baseline --format csv";
    assert_string_equal(columns(expect(0, "%s", run).out, "solver"), "auto;bfs-bitset;");
    assert_contains(expect(2, BENCH "--solver role:tune").err, "did you mean 'role:tuned'?");
}

TEST(the_table_says_that_a_graph_is_not_counted) {
    skip_without_peers();
    assert_contains(expect(0, BENCH "--size 2 --solver role:peer").out, "graph is not counted");
    assert_null(strstr(expect(0, BENCH "--size 2 --solver wave").out, "graph"));
}

TEST(a_peer_takes_six_wheels_and_skips_seven) {
    skip_without_peers();
    const char *solve = "echo '{\"deadends\":[],\"target\":\"%s\"}' | puzzlelab solve --solver "
                        "$(puzzlelab list solvers --format csv | grep ^lock.*,peer, | tail -n 1 | "
                        "cut -d, -f2)";
    assert_string_equal(expect(0, solve, "000029").out, "3\n");
    assert_string_equal(expect(0, solve, "0000029").out, "skipped\n");
}

RUN_TESTS(shell_test(the_floor_is_columns_and_no_row), shell_test(a_role_stands_for_its_solvers),
          shell_test(the_table_says_that_a_graph_is_not_counted),
          shell_test(a_peer_takes_six_wheels_and_skips_seven))
