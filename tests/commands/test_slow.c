/* For `scripts/test --all`: the whole of `verify`, the largest sizes, and other people's tools. */
#include "tests/support/shell.h"

TEST(verify_passes_in_full) {
    expect(0, "puzzlelab verify");
    expect(0, "puzzlelab verify --size large --family all --count 1 --timeout 600");
}

TEST(every_solver_takes_the_largest_size) {
    static const char *const largest[] = {"lock --family detour --size 8",
                                          "conveyor --family scattered --size 16384",
                                          "snakes --family classic --size 8192"};
    for (size_t i = 0; i < PL_LENGTH(largest); i++)
        expect(0, "puzzlelab verify --puzzle %s --count 1 --timeout 600", largest[i]);
}

TEST(compare_py_reads_gbench) {
    const char *run = "puzzlelab gbench --solver astar --benchmark_min_time=0.001 "
                      "--benchmark_repetitions=9 --benchmark_out=%s";
    expect(0, run, "a.json");
    expect(0, run, "b.json");
    const char *compared =
        expect(0, "'" PL_PYTHON "' /usr/share/benchmark/compare.py benchmarks a.json b.json").out;
    assert_contains(compared, "lock/random/4/dead=0.05/astar_pvalue");
}

#if defined(__x86_64__)
TEST(the_same_binary_runs_without_avx2) {
    const char *old = "qemu-x86_64 -cpu core2duo \"$(command -v puzzlelab)\"";
    expect(0, "puzzlelab gen --puzzle all --family all --count 5 >all.jsonl");
    assert_string_equal(expect(0, "%s solve all.jsonl", old).out,
                        expect(0, "puzzlelab solve all.jsonl --solver reference").out);
    assert_contains(expect(3, "%s solve all.jsonl --isa avx2", old).err, "this CPU lacks it");
}
#define ON_X86(test) test
#else
#define ON_X86(test)
#endif

RUN_TESTS(shell_test(verify_passes_in_full), shell_test(every_solver_takes_the_largest_size),
          shell_test(compare_py_reads_gbench),
          ON_X86(shell_test(the_same_binary_runs_without_avx2)))
