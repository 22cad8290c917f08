/* The commands that drive other tools or feed them: `profile`, `startup`, `export`, --allocator. */
#include <jansson.h>
#include <math.h>

#include "bench/statistics/estimates.h"
#include "tests/support/shell.h"

static long total_of(const char *folded) {
    return strtol(expect(0, "awk '{ sum += $NF } END { print sum + 0 }' %s", folded).out, NULL, 10);
}

TEST(a_profile_names_the_solvers_functions_and_nothing_else) {
    outcome got =
        expect(0, "puzzlelab profile --puzzle conveyor --solver dijkstra --count 4 --out p");
    assert_string_equal(expect(0, "ls p").out,
                        "dijkstra.folded\ndijkstra.prof\ndijkstra.svg\ndijkstra.txt\n");
    assert_true(total_of("p/dijkstra.folded") >= 1000);
    assert_contains(file_text("p/dijkstra.folded"), "dijkstra;solve;search;pop");
    assert_null(strstr(file_text("p/dijkstra.folded"), "serve"));
    assert_contains(file_text("p/dijkstra.svg"), "<title>pop: ");
    assert_contains(got.out, "conveyor/dijkstra.c:");
    assert_null(strstr(got.err, "PROFILE"));
}

TEST(several_cases_get_a_folder_each_inside_a_run) {
    expect(0, "puzzlelab bench --solver chain --count 1 --budget 0.01 --out run");
    expect(0, "for i in 1 2; do puzzlelab profile --solver chain --size 9,10 --count 4 --samples 5 "
              "--out run || exit; done");
    assert_string_equal(
        expect(0, "find run -name '*.svg' -o -name INCOMPLETE | LC_ALL=C sort").out,
        "run/profile/1-conveyor-uniform-9/chain.svg\nrun/profile/2-conveyor-uniform-10/chain.svg\n"
        "run/profile_2/1-conveyor-uniform-9/chain.svg\nrun/profile_2/2-conveyor-uniform-10/"
        "chain.svg\n");
}

TEST(a_flame_graph_keeps_a_files_name_as_text) {
    expect(0, "puzzlelab gen --puzzle lock >'<b>&.json'; puzzlelab profile --input '<b>&.json' "
              "--solver wave --samples 5 --out p");
    copy_inputs("tools/xml_text.py");
    assert_contains(expect(0, "'" PL_PYTHON "' xml_text.py p/wave.svg").out, "<b>&");
}

TEST(a_faulty_solver_gets_no_profile) {
    copy_inputs("faults/values.jsonl");
    const char *out = expect(1, "puzzlelab-rigged profile --input values.jsonl --solver "
                                "wrong,crash,null --samples 5 --out p")
                          .out;
    assert_contains(out, "wrong: values.jsonl:3: answered 14, not 13");
    assert_string_equal(expect(0, "ls p/*.folded").out, "p/null.folded\n");
}

TEST(a_heap_profile_counts_the_bytes_that_solves_allocate) {
    skip_if_sanitized();
    /* Ten codes fit the first table: 128 places in the queue and 256 slots, of four bytes each. */
    const char *out = expect(0, "puzzlelab profile --heap --puzzle lock --size 1 --count 3 "
                                "--solver bfs-hashset,astar --out p")
                          .out;
    assert_int_equal(total_of("p/bfs-hashset.folded"), 3 * (128 + 256) * 4);
    assert_contains(file_text("p/bfs-hashset.folded"), "pl_hash_queue_grow");
    assert_contains(out, "astar on lock random (dead=0.05), size 1: allocates 0 B a call");
    assert_string_equal(expect(0, "ls p | grep -c heap").out, "2\n");
}

TEST(the_allocator_reaches_the_solver) {
    skip_if_sanitized();
    const char *run =
        "puzzlelab-rigged bench --solver needs-tcmalloc --budget 0.01 --format csv %s";
    assert_string_equal(columns(expect(0, run, "--allocator tcmalloc").out, "status allocator"),
                        "ok tcmalloc;");
    assert_string_equal(columns(expect(1, run, "").out, "status allocator"), "wrong system;");
    assert_contains(expect(2, run, "--allocator tcmaloc").err, "did you mean 'tcmalloc'?");
}

TEST(startup_checks_each_command_and_writes_an_ordinary_run) {
    copy_inputs("faults/values.jsonl");
    expect(1, "puzzlelab-rigged startup --input values.jsonl --solver "
              "null,auto,wrong,wrong-when-timed,chatty,crash --budget 0.01 --out run");
    assert_string_equal(
        columns(file_text("run/summary.csv"), "solver status metric"),
        "null ok command;auto ok command;wrong wrong command;wrong-when-timed wrong command;"
        "chatty wrong command;crash crash command;");
    assert_contains(expect(0, "puzzlelab export run --format bencher").out,
                    "\"startup/echo/input/1/file=values.jsonl/auto\"");
}

TEST(a_missing_tool_is_status_3_with_its_package) {
    const char *bare = "lab=$(command -v puzzlelab); PATH=/nowhere \"$lab\" %s";
    assert_contains(expect(3, bare, "startup").err, "hyperfine is not installed");
    expect(0, "test ! -e results");
    assert_contains(expect(3, bare, "profile --solver chain --count 1 --samples 5").err,
                    "binutils");
    expect(0, "puzzlelab bench --solver chain --count 1 --budget 0.01 --out run");
    assert_contains(expect(3, bare, "report run").err, "python3-matplotlib");
}

static json_t *exported(const char *format) {
    outcome got = expect(0, "puzzlelab export run --format %s", format);
    assert_contains(got.err, "left out: 1 of 2 rows");
    return json_loads(got.out, 0, NULL);
}

TEST(exports_carry_the_summarys_figures) {
    expect(1, "puzzlelab-rigged bench --solver null,wrong --seed 2 --budget 0.01 --out run");
    char *at =
        (char *)columns(file_text("run/summary.csv"), "median_ns ci_low_ns ci_high_ns restarts");
    double median = strtod(at, &at), low = strtod(at, &at), high = strtod(at, &at), value, lower,
           upper;
    size_t restarts = strtoul(at, NULL, 10);
    assert_true(0 < low && low <= median && median <= high && restarts > 0);
    const char *right = "echo/small/1/seed=2/null", *name, *unit;

    json_t *root = exported("bencher");
    assert_int_equal(json_unpack(root, "{s:{s:{s:f, s:f, s:f}} !}", right, "latency", "value",
                                 &value, "lower_value", &lower, "upper_value", &upper),
                     0);
    assert_true(value == median && lower == low && upper == high);
    json_decref(root);

    root = exported("github");
    assert_int_equal(
        json_unpack(root, "[{s:s, s:s, s:f} !]", "name", &name, "unit", &unit, "value", &value), 0);
    assert_true(strcmp(name, right) == 0 && strcmp(unit, "ns") == 0 && value == median);
    json_decref(root);

    root = exported("gbench");
    const json_t *benchmarks = json_object_get(root, "benchmarks");
    assert_int_equal(json_array_size(benchmarks), restarts + 1);
    double rounds[PL_MOST_ROUNDS];
    for (size_t i = 0; i < restarts; i++) {
        assert_int_equal(json_unpack(json_array_get(benchmarks, i), "{s:s, s:f}", "name", &name,
                                     "real_time", &value),
                         0);
        assert_string_equal(name, right);
        rounds[i] = value;
    }
    assert_true(fabs(pl_estimate(rounds, NULL, restarts, PL_CONFIDENCE).value / median - 1) <
                0.002);
    json_decref(root);
    assert_contains(expect(2, "puzzlelab export run --format gbnch").err, "did you mean 'gbench'?");
    expect(2, "puzzlelab export run");
}

TEST(compare_py_pairs_an_export_with_another_and_with_gbench) {
    const char *selection = "--solver astar --count 4";
    expect(0,
           "puzzlelab bench %s --budget 0.01 --out run && puzzlelab export run --format gbench "
           ">a.json",
           selection);
    expect(0,
           "puzzlelab gbench %s --benchmark_min_time=0.001 --benchmark_repetitions=9 "
           "--benchmark_out=b.json",
           selection);
    for (int other = 'a'; other <= 'b'; other++) {
        const char *compared =
            expect(0,
                   "'" PL_PYTHON "' -B /usr/share/benchmark/compare.py benchmarks a.json %c.json",
                   other)
                .out;
        assert_contains(compared, "lock/random/4/dead=0.05/astar_pvalue");
        assert_null(strstr(compared, "WARNING"));
    }
}

RUN_TESTS(shell_test(a_profile_names_the_solvers_functions_and_nothing_else),
          shell_test(several_cases_get_a_folder_each_inside_a_run),
          shell_test(a_flame_graph_keeps_a_files_name_as_text),
          shell_test(a_faulty_solver_gets_no_profile),
          shell_test(a_heap_profile_counts_the_bytes_that_solves_allocate),
          shell_test(the_allocator_reaches_the_solver),
          shell_test(startup_checks_each_command_and_writes_an_ordinary_run),
          shell_test(a_missing_tool_is_status_3_with_its_package),
          shell_test(exports_carry_the_summarys_figures),
          shell_test(compare_py_pairs_an_export_with_another_and_with_gbench))
