/* Google Benchmark for C, and --gbench with a source file. Counters tell which code ran. */
#include "tests/support/shell.h"

#define PROJECT PL_TESTS_FOLDER "/.."
#define QUICK "--budget 0.02 --format csv "
#define BENCH "puzzlelab bench " QUICK "--gbench "
#define GATE "puzzlelab gate --brief --budget 0.02 --threshold 1000000 --gbench "
#define OF_THE_REPOSITORY "bench/steps.c --cflags -Iinclude "

static const char *in_file(const char *path, const char *names) {
    return columns(file_text(path), names);
}

TEST(the_header_serves_c_and_cpp_under_both_compilers) {
    static const char *const compilers[] = {"gcc -std=c11", "clang -std=c11",
                                            "g++ -std=c++11 -x c++", "clang++ -std=c++11 -x c++"};
    copy_inputs("benchmarks/{everything.c,table.h}");
    expect(0, "sed -n '/^#include/,/^PL_BENCHMARK/p' '" PROJECT
              "/docs/benchmarks.md' | cat table.h - >manual.c");
    expect(0, "c++ -c -I '" PROJECT "/include' '" PROJECT "/shim/shim.cpp'");
    for (size_t i = 0; i < PL_LENGTH(compilers); i++) {
        expect(0,
               "%s -O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -I '" PROJECT
               "/include' everything.c manual.c -x none shim.o -lbenchmark_main -lbenchmark "
               "-lstdc++ -lm",
               compilers[i]);
        assert_string_equal(expect(0, "./a.out --benchmark_list_tests | xargs").out,
                            "values sized/0 sized/7 sized/5000000000 paused fails leaves unsized "
                            "lookup/1000 lookup/100000\n");
        const char *json = expect(0, "./a.out --benchmark_min_time=0.001 --benchmark_format=json "
                                     "| tr -d ' \\n'")
                               .out;
        assert_contains(json, "\"evaluations\":1.0000");
        assert_contains(json, "\"range\":5.0000000000000000e+09");
        assert_contains(json, "\"bytes_per_second\"");
        assert_contains(json, "\"items_per_second\"");
        assert_contains(json, "\"label\":\"counted\"");
        assert_null(strstr(json, "miscounted"));
    }
}

TEST(a_benchmark_that_fails_or_leaves_its_loop_has_no_time) {
    copy_inputs("benchmarks/everything.c");
    const char *csv = expect(1, BENCH "everything.c --filter paused --filter fails --filter leaves "
                                      "--filter unsized")
                          .out;
    assert_string_equal(columns(csv, "name status"),
                        "paused ok;fails error;leaves error;unsized error;");
    assert_contains(csv, "on purpose");
    assert_contains(csv, "returned before pl_keep_running");
    assert_contains(csv, "pl_range needs sizes");
}

TEST(what_is_not_optimized_is_computed_in_every_iteration) {
    copy_inputs("benchmarks/steps.c");
    const char *counts =
        columns(expect(0, BENCH "steps.c --cflags -DSTEPS=100 --compiler gcc,clang "
                                "--metric instructions")
                    .out,
                "instructions");
    double by_gcc = strtod(counts, NULL), by_clang = strtod(strchr(counts, ';') + 1, NULL);
    assert_true(by_gcc > 100 && by_clang > 100);
}

TEST(the_example_races_its_functions_and_is_compiled_once) {
    expect(0, "cp '" PROJECT "/examples/tables.c' .");
    outcome first = expect(0, BENCH "tables.c --variants --filter '*/8' --out run");
    assert_string_equal(columns(first.out, "size solver status"),
                        "8 linear ok;8 binary ok;8 hashed ok;");
    assert_contains(first.err, "Compiling tables.c");
    expect(1, "grep -r '[.]gbench' run/*.csv");
    assert_null(strstr(expect(0, BENCH "tables.c --filter hashed/8").err, "Compiling"));
    expect(0, "sed -i s/hashed/renamed/ tables.c; " BENCH "tables.c --filter renamed/8");
}

TEST(compilers_and_flags_make_variants) {
    copy_inputs("benchmarks/steps.c");
    expect(0, BENCH "steps.c --compiler gcc,clang --cflags '-DSTEPS={n}' --vary n=3,4 --out run");
    assert_string_equal(in_file("run/counters.csv", "solver value"),
                        "steps.c (n=3;compiler=gcc) 3;steps.c (n=3;compiler=clang) 3;"
                        "steps.c (n=4;compiler=gcc) 4;steps.c (n=4;compiler=clang) 4;");
    const char *builds = in_file("run/summary.csv", "build");
    assert_contains(builds, "gcc -std=gnu11 -O2 -DSTEPS=3; gcc ");
    assert_contains(builds, "clang -std=gnu11 -O2 -DSTEPS=4; ");
    assert_contains(builds, "clang version");
}

TEST(ordinary_benchmarks_need_no_main_and_may_have_further_files) {
    copy_inputs("benchmarks/ordinary.cpp");
    expect(0, "echo 'extern \"C\" int helper(int x) { return x; }' >helper.cpp; "
              "(cat ordinary.cpp; echo 'BENCHMARK_MAIN();') >whole.cc");
    assert_string_equal(
        columns(expect(0, BENCH "ordinary.cpp whole.cc --cflags helper.cpp").out, "solver status"),
        "ordinary.cpp ok;whole.cc ok;");
}

TEST(mistakes_are_named) {
    copy_inputs("benchmarks/steps.c");
    expect(0, "sed 's/(walk,/(wlak,/' steps.c >bad.c");
    assert_contains(expect(2, BENCH "bad.c --cflags -DSTEPS=1").err,
                    "bad.c does not compile: bad.c:18:");
    assert_contains(expect(2, BENCH "none.c").err, "cannot read none.c");
    assert_contains(expect(2, BENCH "steps.c --vary n=1,2").err, "no {n} in --cflags");
    assert_contains(expect(2, BENCH "tunable --cflags -O3").err, "--cflags is for compiling a .c");
    assert_contains(expect(3, BENCH "steps.c --compiler no-such-cc").err, "is not installed");
    assert_contains(expect(3, "CXX='c++ -nostdinc' " BENCH "steps.c").err, "libbenchmark-dev");
}

TEST(the_shim_is_compiled_for_the_library_that_the_flags_choose) {
    copy_inputs("benchmarks/steps.c");
    expect(0, "mkdir -p own/benchmark; echo '#error chosen' >own/benchmark/benchmark.h");
    assert_contains(expect(3, BENCH "steps.c --cflags '-DSTEPS=1 -I own'").err, "#error chosen");
}

TEST(a_gate_takes_two_files) {
    copy_inputs("benchmarks/steps.c");
    expect(0, "sed '1a #define STEPS 3' steps.c >old.c; sed '1a #define STEPS 4' steps.c >new.c");
    expect(0, GATE "old.c new.c --out gate");
    assert_string_equal(in_file("gate/run/counters.csv", "side value"), "base 3;new 4;");
}

TEST(each_revision_is_compiled_with_its_own_headers) {
    copy_inputs("benchmarks/{steps.c,make-repository}");
    expect(0, "./make-repository; echo '#define STEPS 30' >repo/include/steps.h");
    expect(0, "cd repo; " GATE "HEAD~1 . " OF_THE_REPOSITORY "--out ../gate");
    assert_string_equal(in_file("gate/run/counters.csv", "solver side value"),
                        "bench/steps.c base 10;bench/steps.c new 30;");
    assert_contains(expect(2, "cd repo; " GATE "HEAD~2 HEAD " OF_THE_REPOSITORY).err,
                    "bench/steps.c does not compile: include/steps.h:1:");

    expect(0, "cd repo; " BENCH OF_THE_REPOSITORY "--revisions HEAD~2,HEAD~1,HEAD --out ../all");
    assert_string_equal(in_file("all/summary.csv", "status"), "skipped;ok;ok;");
    assert_string_equal(in_file("all/counters.csv", "value"), "10;20;");
    assert_contains(expect(2, "cd repo; " BENCH "bench/steps.c --cflags -I$PWD/include "
                              "--revisions HEAD~1,HEAD")
                        .err,
                    "from your own checkout");
}

TEST(a_suite_s_flags_for_compiling_pass_over_its_programs) {
    copy_inputs("benchmarks/steps.c");
    expect(0, "printf '%%s\\n' '[suite]' 'cflags = -DSTEPS={n}' 'vary = n=3,4' '[source]' 'gbench "
              "= steps.c' "
              "'[program]' 'gbench = ./program' >perf.ini");
    expect(0, "c++ -O2 -DSTEPS=5 -I '" PROJECT "/include' -x c++ steps.c '" PROJECT
              "/shim/shim.cpp' -lbenchmark_main -lbenchmark -o program");
    expect(0, "puzzlelab bench " QUICK "--suite perf.ini --out run");
    assert_string_equal(in_file("run/counters.csv", "solver value"),
                        "steps.c (n=3) 3;steps.c (n=4) 4;./program 5;");
}

TEST(a_profile_names_the_file_s_own_functions) {
    copy_inputs("benchmarks/steps.c");
    assert_contains(
        expect(0, "puzzlelab profile --gbench steps.c --cflags -DSTEPS=1000 --samples 100").out,
        ", in walk");
}

RUN_TESTS(shell_test(the_header_serves_c_and_cpp_under_both_compilers),
          shell_test(a_benchmark_that_fails_or_leaves_its_loop_has_no_time),
          shell_test(what_is_not_optimized_is_computed_in_every_iteration),
          shell_test(the_example_races_its_functions_and_is_compiled_once),
          shell_test(compilers_and_flags_make_variants),
          shell_test(ordinary_benchmarks_need_no_main_and_may_have_further_files),
          shell_test(mistakes_are_named),
          shell_test(the_shim_is_compiled_for_the_library_that_the_flags_choose),
          shell_test(a_gate_takes_two_files),
          shell_test(each_revision_is_compiled_with_its_own_headers),
          shell_test(a_suite_s_flags_for_compiling_pass_over_its_programs),
          shell_test(a_profile_names_the_file_s_own_functions))
