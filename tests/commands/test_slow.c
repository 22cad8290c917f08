/* For `scripts/test --all`: the whole of `verify`, the largest sizes, and an old CPU. */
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

          ON_X86(shell_test(the_same_binary_runs_without_avx2)))
