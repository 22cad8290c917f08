/* Compilers that are older or newer than a solution expects, and sanitizers that are hard to start.
 */
#include "tests/support/shell.h"

#define RELEASE "--function release --input zero.jsonl"
#define RACE "bench " RELEASE " --check none --budget 0.01 --format csv"

static void set_up_mocks(void) {
    copy_inputs("toolchains/*");
    expect(0, "echo '{\"n\": 0}' >zero.jsonl");
}

TEST(the_newest_compiler_builds_only_what_the_usual_one_cannot) {
    set_up_mocks();
    outcome got = expect(0, "./with_mocks 'g++-14 g++-15' " RACE " --source modern.cpp plain.cpp");
    assert_contains(got.err, "note: g++-15 builds modern.cpp, which the usual compiler cannot");
    assert_contains(columns(got.out, "solver build"), "modern g++-15 -std=gnu++2b -O2; mock 15;");
    assert_contains(columns(got.out, "solver build"), "plain c++ -std=gnu++2b -O2; mock 12;");
}

TEST(helper_files_get_the_newer_compiler_too) {
    set_up_mocks();
    expect(0, "echo 'int release(int); int call(int n) { return release(n); }' >call.cpp");
    const char *solve = "./with_mocks g++-14 solve --function call --source call.cpp "
                        "--source modern.cpp --input zero.jsonl";
    assert_string_equal(expect(0, "%s", solve).out, "14\n");
}

TEST(without_a_compiler_that_is_new_enough_the_row_is_skipped) {
    set_up_mocks();
    outcome got = expect(0, "./with_mocks g++-13 " RACE " --source modern.cpp plain.cpp");
    assert_contains(columns(got.out, "solver status"), "modern skipped;");
    assert_contains(got.out, "not g++ 13 (Debian package: clang-19)");
    assert_contains(
        expect(3, "./with_mocks g++-14 " RACE " --source modern.cpp --compiler c++").err,
        "not g++ 12 (Debian package: clang-19)");
}

TEST(broken_code_gets_the_complaint_of_the_first_compiler_that_could_know) {
    set_up_mocks();
    expect(0, "sed -i '$a static_assert(RELEASE != 12, \"by 12\");\\n"
              "static_assert(RELEASE != 14, \"by 14\");' plain.cpp modern.cpp");
    const char *err = expect(2, "./with_mocks g++-14 " RACE " --source plain.cpp").err;
    assert_contains(err, "failed: by 12");
    assert_null(strstr(err, "by 14"));
    err = expect(2, "./with_mocks g++-14 " RACE " --source modern.cpp").err;
    assert_contains(err, "failed: by 14");
    assert_null(strstr(err, "too old"));
}

/* The answer is the release, so the sides agree only if one compiler built them. */
TEST(a_gate_gives_both_sides_one_compiler_or_says_that_it_cannot) {
    set_up_mocks();
    const char *gate =
        "./with_mocks g++-14 gate plain.cpp modern.cpp " RELEASE " --threshold 900 --budget 0.01";
    assert_contains(expect(0, "%s", gate).err, "g++-14 builds plain.cpp too");
    expect(0, "echo 'static_assert(RELEASE == 12);' >>plain.cpp");
    assert_contains(expect(1, "%s", gate).err, "g++-14 does not build plain.cpp, so a change");
}

/* With each compiler that is installed, since only the newer ones object. */
TEST(old_habits_in_c_pass_but_not_in_the_labs_own_call) {
    copy_inputs("toolchains/old_habits.c");
    expect(0, "echo '{\"values\": [3, 1, 2], \"expected\": 2}' >three.jsonl; "
              "echo 'int openLock(int ends, int count, int target) { return 0; }' >misfit.c");
    const char *each = "for CC in gcc clang $(compgen -c | grep -xE 'gcc-1[4-9]|clang-1[6-9]' | "
                       "sort -u); do export CC; %s || exit; done";
    expect(0, each, "puzzlelab verify --function median --source old_habits.c --input three.jsonl");
    expect(0, each, "{ puzzlelab verify --source misfit.c || :; } 2>&1 | grep int-conversion");
}

/* Gives what the lab says, where the compiler names that file as its runtime. */
static outcome verify_overrun(int status, const char *runtime) {
    return expect(status,
                  "RUNTIME=$PWD/%s ./with_mocks '' verify --function overrun --source overrun.c "
                  "--input zero.jsonl",
                  runtime);
}

TEST(a_linker_script_leads_to_the_sanitizers_runtime) {
    skip_if_sanitized();
    set_up_mocks();
    expect(0,
           "echo \"/* GNU ld script */ INPUT ( $(g++ -print-file-name=libasan.so) )\" >script.so");
    const char *report = verify_overrun(1, "script.so").out;
    assert_contains(report, "heap-buffer-overflow");
    assert_contains(report, "overrun.c:4\n");
    assert_contains(report, "allocated by"); /* for which the lab's frames leave no room */
}

TEST(sanitizers_that_are_missing_or_cannot_start_cost_only_a_note) {
    skip_if_sanitized();
    set_up_mocks();
    expect(0, "echo 'INPUT ( /nowhere/libasan.so.8 )' >script.so; printf '\\177ELF' >damaged.so; "
              "gcc -shared -fPIC dies_at_once.c -o dies.so");
    assert_contains(verify_overrun(0, "script.so").err,
                    "cc has no sanitizers (Debian package: libgcc-12-dev)");
    assert_contains(verify_overrun(0, "damaged.so").err, "the sanitizers cannot start");
    assert_contains(verify_overrun(0, "dies.so").err, "the sanitizers cannot start");
}

TEST(a_sanitized_worker_lies_among_the_libraries) {
    skip_if_sanitized();
    copy_inputs("toolchains/among_libraries.c");
    expect(0, "echo '{\"n\": 0, \"expected\": true}' >true.jsonl; puzzlelab verify --function "
              "is_among_libraries --source among_libraries.c --input true.jsonl");
}

RUN_TESTS(shell_test(the_newest_compiler_builds_only_what_the_usual_one_cannot),
          shell_test(helper_files_get_the_newer_compiler_too),
          shell_test(without_a_compiler_that_is_new_enough_the_row_is_skipped),
          shell_test(broken_code_gets_the_complaint_of_the_first_compiler_that_could_know),
          shell_test(a_gate_gives_both_sides_one_compiler_or_says_that_it_cannot),
          shell_test(old_habits_in_c_pass_but_not_in_the_labs_own_call),
          shell_test(a_linker_script_leads_to_the_sanitizers_runtime),
          shell_test(sanitizers_that_are_missing_or_cannot_start_cost_only_a_note),
          shell_test(a_sanitized_worker_lies_among_the_libraries))
