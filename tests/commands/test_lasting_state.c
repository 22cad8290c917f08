/* Solutions that keep something from one call to the next, and what else they hold. Those that
 * remember sleep where they do not, so no test needs a quiet machine. */
#include "tests/support/shell.h"

#define THREE "printf '{\"n\":%%d}\\n' 3 1 3 2 >in.jsonl; "
#define BENCH "puzzlelab bench --function f --input in.jsonl --budget 0.01 --format csv --source "

/* Each of the rows' figures in a column. */
static void assert_all_between(const char *csv, const char *column, size_t rows, double least,
                               double most) {
    size_t seen = 0;
    for (char *at = (char *)columns(csv, column); *at; at++, seen++) {
        double figure = strtod(at, &at);
        require(figure >= least && figure <= most, "%s is %g in:\n%s", column, figure, csv);
    }
    assert_int_equal(seen, rows);
}

TEST(every_kind_of_memory_gives_two_times) {
    copy_inputs("state/remembers");
    size_t rows = 8;
#ifdef PL_SANITIZED
    /* Only the C library's heap can be watched. */
    expect(0, "rm remembers/*heap.cpp");
    rows -= 2;
#endif
    static const char *const pools[] = {"$(seq 12) 3", "7"};
    for (size_t i = 0; i < PL_LENGTH(pools); i++) {
        const char *csv =
            expect(0, "printf '{\"n\":%%d}\\n' %s >in.jsonl; " BENCH "remembers", pools[i]).out;
        assert_all_between(csv, "median_ns", rows, 0.3e6, 1e12);
        assert_all_between(csv, "later_call_ns", rows, 0.001, 1e12);
    }
}

TEST(a_cache_is_found_in_a_module_however_that_is_imported) {
    copy_inputs("state/remembers/decorated.py");
    expect(
        0,
        "mkdir -p own/folder outside; cp decorated.py own/beside.py; cp decorated.py own/folder; "
        "cp decorated.py outside");
    static const char *const solutions[] = {
        "def f(n): import beside; return beside.f(n)",
        "import folder.decorated\\ndef f(n): return folder.decorated.f(n)",
        "from folder import decorated\\ndef f(n): return decorated.f(n)",
        "sys.path.append(\"outside\"); import decorated\\ndef f(n): return decorated.f(n)"};
    for (size_t i = 0; i < PL_LENGTH(solutions); i++) {
        outcome got = expect(0, THREE "printf '%s' >own/a.py; " BENCH "own/a.py", solutions[i]);
        assert_all_between(got.out, "median_ns", 1, 0.3e6, 1e12);
    }
}

TEST(an_export_has_no_time_of_a_later_call) {
    copy_inputs("state/remembers");
    expect(0, THREE BENCH "remembers/table.c --out run");
    const char *csv = expect(0, "echo ns; puzzlelab export run --format gbench | "
                                "sed -n 's/.*\"real_time\": \\(.*\\),/\\1/p'")
                          .out;
    assert_all_between(csv, "ns", 2, 0.3e6, 1e12);
}

TEST(code_that_changes_nothing_or_only_sets_itself_up_has_one_time) {
    copy_inputs("state/forgets");
    assert_string_equal(
        columns(expect(0, THREE BENCH "forgets").out, "status reason later_call_ns"),
        "ok  ;ok  ;ok  ;ok  ;");
}

TEST(a_set_up_beside_a_scratch_variable_is_neither_timed_nor_repeated) {
    copy_inputs("state/scratch");
    assert_all_between(expect(0, THREE BENCH "scratch").out, "median_ns", 2, 0.001, 15e6);
    expect(0, "echo '{\"n\": 1}' >in.jsonl; " BENCH "scratch");
}

TEST(memory_counts_whenever_it_was_taken) {
    skip_if_sanitized();
    copy_inputs("state/memory");
    assert_all_between(expect(0, THREE BENCH "memory").out, "memory_bytes", 3, 23 << 20, 26 << 20);
}

TEST(a_python_function_is_not_charged_for_its_arguments) {
    expect(
        0,
        "echo 'def f(a): return a[0]' >a.py; "
        "for n in 200000 200001 200002; do echo \"{\\\"a\\\":[$(seq -s, $n)]}\"; done >in.jsonl");
    assert_all_between(expect(0, BENCH "a.py").out, "memory_bytes", 1, 0, 1 << 20);
}

TEST(the_work_of_a_lazy_result_is_timed) {
    copy_inputs("state/lazy.py");
    assert_all_between(expect(0, THREE BENCH "lazy.py").out, "median_ns", 1, 2e6, 1e12);
}

RUN_TESTS(shell_test(every_kind_of_memory_gives_two_times),
          shell_test(a_cache_is_found_in_a_module_however_that_is_imported),
          shell_test(an_export_has_no_time_of_a_later_call),
          shell_test(code_that_changes_nothing_or_only_sets_itself_up_has_one_time),
          shell_test(a_set_up_beside_a_scratch_variable_is_neither_timed_nor_repeated),
          shell_test(memory_counts_whenever_it_was_taken),
          shell_test(a_python_function_is_not_charged_for_its_arguments),
          shell_test(the_work_of_a_lazy_result_is_timed))
