/* --explain, and what the table says of rates and of answers that nothing checked. */
#include <math.h>

#include "support/memory.h"
#include "tests/support/shell.h"

#define BENCH "puzzlelab bench --budget 0.01 --out run "
#define EXPLAIN BENCH "--explain "
#define ONE_NUMBER "echo '{\"n\":5}' >n.jsonl; "

/* NAN if the run has none. */
static double counter(const char *variant, const char *name) {
    const char *all =
        pl_text(";%s", columns(file_text("run/counters.csv"), "solver counter value"));
    const char *key = pl_text(";%s %s ", variant, name), *found = strstr(all, key);
    return found ? strtod(found + strlen(key), NULL) : NAN;
}

static void assert_counter_between(const char *variant, const char *name, double low, double high) {
    double value = counter(variant, name);
    require(value >= low && value <= high, "%s has %g %s", variant, value, name);
}

static void assert_allocates(const char *variant, double blocks, double bytes) {
    assert_counter_between(variant, "allocations", blocks, blocks);
    assert_counter_between(variant, "allocated_bytes", bytes, bytes);
}

static const char *summary(const char *names) {
    return columns(file_text("run/summary.csv"), names);
}

TEST(a_call_s_allocations_are_exact_and_the_lab_s_own_work_is_left_out) {
    skip_if_sanitized();
    copy_inputs("explain/blocks.c");
    outcome got = expect(0, "echo '{\"items\":[1,2,3]}' >in.jsonl; " EXPLAIN
                            "--function none,three,every --source blocks.c --input in.jsonl");
    assert_allocates("none", 0, 0);
    assert_allocates("three", 3, 300);
    assert_allocates("every", 6, 1000537);
    assert_counter_between("none", "instructions", 1, 30);
    assert_contains(got.out, "instructions  branch misses  cache misses  allocations  allocated\n");
    assert_contains(got.out, " 3      300 B\n");
    assert_contains(got.out, "Misses are simulated");
    assert_string_equal(summary("explained explain_detail"), "yes ;yes ;yes ;");
}

TEST(misses_are_those_of_a_warm_call) {
    skip_if_sanitized();
    copy_inputs("explain/misses.c");
    expect(0, ONE_NUMBER EXPLAIN
           "--function near,far,steady,erratic --source misses.c --input n.jsonl");
    assert_counter_between("near", "cache_misses", 0, 10);
    assert_counter_between("far", "cache_misses", 4096, 4120);
    assert_counter_between("steady", "branch_misses", 0, 20);
    assert_counter_between("erratic", "branch_misses", 1000, 3000);
}

TEST(a_command_is_counted_with_all_that_it_starts) {
    copy_inputs("explain/program.c");
    expect(0, "cc -O2 program.c -o plain && cc -O2 -DOWN_ALLOCATOR program.c -o own");
    expect(0, "echo '(true); ./plain $1; true' >script");
    outcome got = expect(0, EXPLAIN "--command './plain 3' 'sh script 10' 'sh script 30' "
                                    "'./own 3' 'env -u LD_PRELOAD ./plain 3' "
                                    "--name three,ten,thirty,own,hidden");
    assert_allocates("three", 3, 300);
    assert_allocates("thirty", counter("ten", "allocations") + 20,
                     counter("ten", "allocated_bytes") + 2000);
    /* Neither may pass for a program that allocates nothing. */
    for (const char *const *name = (const char *[]){"own", "hidden", NULL}; *name; name++) {
        assert_true(counter(*name, "instructions") > 0);
        assert_true(isnan(counter(*name, "allocations")));
    }
    assert_contains(got.out, "allocations not counted");
}

TEST(a_benchmark_is_counted_in_its_timed_loop_and_keeps_its_own_counter) {
    copy_inputs("explain/loops.cpp");
    expect(0, "c++ -O2 loops.cpp -o loops $(pkg-config --cflags --libs benchmark) -pthread");
    outcome got = expect(0, EXPLAIN "--gbench ./loops --variants");
    assert_allocates("paused", 2, 300);
    assert_allocates("counting", 0, 0);
    assert_counter_between("counting", "instructions", 1, 20);
    assert_counter_between("counting", "own_allocations", 42, 42);
    assert_contains(got.out, "its own counter allocations is called own_allocations");
    assert_contains(got.out, "throughput");
    assert_contains(got.out, "B/s");
}

TEST(what_cannot_be_counted_keeps_its_time) {
    skip_if_sanitized();
    copy_inputs("explain/shy.c");
    outcome got = expect(0, ONE_NUMBER "echo 'def f(n): return n' >script.py; " EXPLAIN
                                       "--function f --source shy.c --source script.py "
                                       "--input n.jsonl");
    assert_string_equal(summary("status explained"), "ok yes;ok yes;");
    assert_true(isnan(counter("shy", "instructions")) && isnan(counter("script", "instructions")));
    assert_contains(got.out, "shy: not counted: it failed under callgrind");
    assert_contains(got.out, "script: not counted: only compiled code");
    assert_null(strstr(got.out, "simulated"));
}

TEST(a_missing_valgrind_is_told_first) {
    outcome got = expect(0, "lab=$(command -v puzzlelab); PATH=$PWD $lab bench --budget 0.01 "
                            "--out run --explain --puzzle lock --size 2 --solver wave");
    assert_contains(got.err, "--explain will count nothing");
    assert_true(strstr(got.err, "valgrind") < strstr(got.err, "[1/1"));
    assert_string_equal(summary("status explain_detail"),
                        "ok not counted: valgrind is not installed;");
}

TEST(counting_ends_at_the_time_limit_and_leaves_later_cases_their_share) {
    copy_inputs("explain/valgrind");
    expect(0, "PATH=$PWD:$PATH timeout 100 " EXPLAIN
              "--puzzle lock --size 2,3 --count 2 --solver wave --time-limit 6");
    assert_string_equal(summary("status explain_detail"),
                        "ok not counted: --time-limit has passed;"
                        "ok not counted: --time-limit has passed;");
}

TEST(a_suite_explains_only_the_variants_of_that_section_in_shards_too) {
    skip_if_sanitized();
    copy_inputs("explain/some.ini");
    expect(0, "for i in 1 2; do puzzlelab bench --suite some.ini --shard $i/2 --out $i; done; "
              "puzzlelab merge 1 2 --out run");
    assert_string_equal(summary("size solver explained"),
                        "2 bfs-hashset yes;2 bfs-bitset no;3 bfs-hashset no;3 bfs-bitset no;");
    assert_true(counter("bfs-hashset", "allocations") > 0);
    assert_true(isnan(counter("bfs-bitset", "instructions")));
    assert_contains(expect(2, "puzzlelab bench --suite some.ini --shard 1/2 --out 1 --resume "
                              "--explain")
                        .err,
                    "the selection differs");
}

TEST(the_table_says_when_nothing_was_checked) {
    copy_inputs("explain/misses.c");
    const char *race = ONE_NUMBER "rm -rf run; " BENCH "--source misses.c --input n.jsonl %s";
    assert_contains(expect(0, race, "--function near,far --check none").out,
                    "Nothing was checked, because of --check none.");
    assert_contains(expect(0, race, "--function near").out, "a --reference would do it");
    assert_null(strstr(expect(0, race, "--function near,far").out, "checked"));
}

RUN_TESTS(shell_test(a_call_s_allocations_are_exact_and_the_lab_s_own_work_is_left_out),
          shell_test(misses_are_those_of_a_warm_call),
          shell_test(a_command_is_counted_with_all_that_it_starts),
          shell_test(a_benchmark_is_counted_in_its_timed_loop_and_keeps_its_own_counter),
          shell_test(what_cannot_be_counted_keeps_its_time),
          shell_test(a_missing_valgrind_is_told_first),
          shell_test(counting_ends_at_the_time_limit_and_leaves_later_cases_their_share),
          shell_test(a_suite_explains_only_the_variants_of_that_section_in_shards_too),
          shell_test(the_table_says_when_nothing_was_checked))
