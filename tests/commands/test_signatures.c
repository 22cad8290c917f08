/* Functions as C programmers write them: drawn instances, outputs, helpers and compilers. */
#include <stdlib.h>

#include "support/array.h"
#include "tests/support/shell.h"

#define BENCH "puzzlelab bench --budget 0.01 --format csv "

static const char *statuses(int status, const char *flags) {
    return columns(expect(status, BENCH "%s", flags).out, "solver status");
}

TEST(hashes_race_with_nothing_but_their_source) {
    copy_inputs("functions/hashes.c");
    outcome got = expect(0, BENCH "--function crc,fnv,seeded --source hashes.c --size 16,1k "
                                  "--set seed=0x10 --check none --out r");
    assert_contains(columns(got.out, "family size params solver checked"),
                    "random 16 seed=0x10 seeded no;random 1024 seed=0x10 crc no;");
    double time_ns = strtod(columns(got.out, "median_ns"), NULL);
    const char *counters = file_text("r/counters.csv");
    assert_contains(columns(counters, "size solver counter"), "16 crc bytes_per_second;");
    assert_in_range(strtod(columns(counters, "value"), NULL) * time_ns / 1e6, 15900, 16100);
    assert_contains(expect(2, BENCH "--function crc,seeded --source hashes.c").err,
                    "hashes.c:22: seeded needs a value for its argument seed");
}

TEST(each_parameter_gets_what_it_is_for) {
    copy_inputs("functions/signatures.c");
    const struct {
        const char *words, *answer;
    } calls[] = {
        {"shared", "\"5 1\"\n"},
        {"before", "\"5 5\"\n"},
        {"apart", "\"5 1\"\n"},
        {"apart --set srcSize=3", "\"3 1\"\n"},
        {"search --set key=-7", "\"-7 5\"\n"},
        {"range --set lo=0 --set hi=4", "\"0 4\"\n"},
        {"word", "\"5\"\n"},
        {"grid", "\"5 5\"\n"},
        {"number", "\"5\"\n"},
        {"keyed --set outlen=8", "\"5 8 1\"\n"},
        {"last", "4\n"},
    };
    for (size_t i = 0; i < PL_LENGTH(calls); i++)
        assert_string_equal(expect(0,
                                   "puzzlelab solve --source signatures.c --size 5 --function %s",
                                   calls[i].words)
                                .out,
                            calls[i].answer);
    assert_string_equal(expect(0, "echo '{\"b\":[1],\"a\":[1,2]}' | puzzlelab solve --source "
                                  "signatures.c --function before")
                            .out,
                        "\"2 1\"\n");
}

TEST(the_families_are_what_they_are_called) {
    expect(0, "echo 'def f(a: list[int]): return [a == sorted(a), a == sorted(a)[::-1], "
              "len(set(a)) <= 8]' >f.py");
    outcome got = expect(0, "puzzlelab verify --function f --source f.py --size 50 --out v");
    assert_string_equal(columns(file_text("v/verify.csv"), "family"),
                        "random;sorted;reversed;few;");
    assert_contains(got.out, "Nothing was checked");
    assert_string_equal(
        expect(0, "puzzlelab solve --function f --source f.py --size 50 --family all").out,
        "[false,false,false]\n[true,false,false]\n[false,true,false]\n[false,false,true]\n");
}

TEST(a_sort_is_checked_even_where_it_has_nothing_to_do) {
    copy_inputs("functions/sorts");
    expect(0, "echo 'void sort(int *a, int n) {}' >sorts/empty.c; "
              "echo 'void sort(int *a, int n) { *a = 0; }' >sorts/spoiling.c");
    assert_string_equal(statuses(1, "--function sort --source sorts --size 9 --family sorted"),
                        "empty ok;insertion ok;library ok;python ok;spoiling wrong;");
    assert_string_equal(statuses(1, "--function sort --source sorts --size 9"),
                        "empty wrong;insertion ok;library ok;python ok;spoiling wrong;");
}

TEST(an_output_is_part_of_the_answer) {
    copy_inputs("functions/{encoders,encode.py}");
    const char *all = "empty wrong;plain ok;table ok;unterminated wrong;";
    assert_string_equal(statuses(1, "--function encode --source encoders --size 9"), all);
    assert_string_equal(
        statuses(1, "--function encode --source encoders --size 9 --reference encode.py"), all);
    expect(0, "echo '{\"in\":[1,171],\"expected\":\"01ab\"}' >in");
    assert_string_equal(statuses(1, "--function encode --source encoders --input in"), all);

    outcome got =
        expect(1, "puzzlelab verify --function encode --source encoders/{plain,empty}.c --out v");
    assert_contains(got.out, "fails on this minimal instance");
    expect(0, "puzzlelab verify --function encode --source encoders/table.c --reference "
              "encoders/plain.c --input v/failures.jsonl");
}

TEST(outputs_of_every_kind_are_checked) {
    copy_inputs("functions/outputs.c");
    const struct {
        const char *functions;
        int status;
    } races[] = {
        {"keep,keep_branchless", 0},    {"keep_branchless,keep", 0},
        {"count,count_afresh", 0},      {"count_afresh,count", 1},
        {"mask,mask_without_zeros", 1}, {"pack,pack_short", 1},
        {"digest,digest_half", 1},      {"flip,flip_nothing", 1},
        {"both,both_but_one", 1},       {"mask,mask_tiring", 1},
        {"first,first_tiring", 1},      {"first,first_spoiling", 0},
        {"copy,copy_nothing", 1},       {"axpy,axpy_backwards", 0},
        {"axpy,axpy_storing", 1},       {"relu,relu_without_zeros --check close", 1},
    };
    for (size_t i = 0; i < PL_LENGTH(races); i++) {
        outcome got =
            expect(races[i].status, BENCH "--source outputs.c --size 20 --count 8 --function %s",
                   races[i].functions);
        assert_string_equal(columns(got.out, "status"), races[i].status ? "ok;wrong;" : "ok;ok;");
    }
}

TEST(rows_that_are_moved_keep_their_lengths) {
    expect(0, "echo 'void f(int **a, int n, int *w) { int *r = *a, l = *w; *a = a[1]; *w = w[1]; "
              "a[1] = r; w[1] = l; }' >f.c; echo '{\"a\":[[1],[2,3]]}' >in");
    assert_string_equal(expect(0, "puzzlelab solve --function f --source f.c in").out,
                        "[[2,3],[1]]\n");
}

TEST(a_suites_families_go_to_the_sections_that_have_them) {
    copy_inputs("functions/{sorts,mixed.ini}");
    assert_string_equal(columns(expect(0, BENCH "--suite mixed.ini").out, "puzzle family"),
                        "lock dense;sort random;sort few;sort generated;");
    assert_string_equal(
        columns(expect(0, BENCH "--suite mixed.ini --family few").out, "puzzle family"),
        "sort few;");
}

TEST(a_null_string_is_not_an_empty_one) {
    expect(0, "echo 'const char *none(const char *s) { return *s ? 0 : s; } "
              "const char *empty(const char *s) { return \"\"; }' >f.c; echo '{\"s\": \"a\"}' >in");
    assert_contains(expect(1, "puzzlelab verify --function none,empty --source f.c --input in").out,
                    "right answer: null\nwrong answer: \"\"");
}

TEST(a_lone_function_that_crashes_shows_the_sanitizer_s_report) {
    skip_if_sanitized();
    expect(0, "echo 'int f(const int *a, int n) { return a[0] << 40; }' >f.c");
    assert_contains(expect(2, "puzzlelab verify --function f --source f.c").err,
                    "f.c:1:42: runtime error: shift exponent 40");
}

TEST(throughput_counts_the_bytes_of_a_string) {
    expect(0,
           "echo 'int f(const char *s) { return strlen(s); }' >f.c; echo '{\"s\": \"数\\n\"}' >in");
    outcome got = expect(0, BENCH "--function f --source f.c --input in --out run");
    double ns = strtod(columns(got.out, "median_ns"), NULL);
    double rate = strtod(columns(file_text("run/counters.csv"), "value"), NULL);
    assert_int_equal((int)(rate * ns / 1e9 + 0.5), 4);
}

TEST(nothing_to_check_is_not_passed) {
    expect(0,
           "echo 'void f(const int *in, int n, int *out) {}' >empty.c; "
           "echo 'int f(const char *in, int n, char *out) { *out = 0; return -1; }' >refusing.c; "
           "echo 'def f(n: int): print(n)' >printing.py");
    const char *const files[] = {"empty.c", "refusing.c", "printing.py"};
    for (size_t i = 0; i < PL_LENGTH(files); i++) {
        assert_contains(expect(2, "puzzlelab verify --function f --source %s", files[i]).err,
                        ":1: there is nothing to check");
        outcome got = expect(0, BENCH "--function f --size 3 --check none --source %s", files[i]);
        assert_string_equal(columns(got.out, "status checked"), "ok no;");
    }
}

TEST(one_answer_for_all_checks_nothing) {
    expect(0, "echo 'int f(const char *a, const char *b) { return !strcmp(a, b); }' >right.c; "
              "echo 'int f(const char *a, const char *b) { return 0; }' >stub.c");
    const char *flags = "--function f --source right.c stub.c --size 50";
    assert_string_equal(columns(expect(0, BENCH "%s", flags).out, "checked"), "no;no;");
    outcome got = expect(0, "puzzlelab verify %s", flags);
    assert_contains(got.out, "every instance has the answer 0");
    assert_contains(got.out, "Nothing was checked");
}

TEST(a_change_that_is_not_checked_is_always_named) {
    expect(0, "echo 'int f(int *a, int n) { if (n > 3) *a = a[1]; return n; }' >f.c");
    assert_contains(expect(0, "puzzlelab verify --function f --source f.c").err,
                    "f changes a, but it returns a value");
}

TEST(a_reference_that_contradicts_itself_is_told_so) {
    expect(0, "printf '#include <unistd.h>\\nint f(int n) { return getpid(); }' >a.c; "
              "echo 'int f(int n) { return n; }' >b.c");
    assert_contains(expect(1, BENCH "--function f --source a.c").out, "it gave both");
    assert_null(strstr(expect(1, BENCH "--function f --source b.c a.c").out, "it gave both"));
}

TEST(a_value_that_does_not_suit_its_type_is_named_with_its_line) {
    expect(0, "echo 'int f(uint8_t n) { return n; }' >f.c; printf '{\"n\":1}\\n{\"n\":300}' >in");
    const char *const commands[] = {"solve", "bench", "verify"};
    for (size_t i = 0; i < PL_LENGTH(commands); i++)
        assert_contains(
            expect(2, "puzzlelab %s --function f --source f.c --input in", commands[i]).err,
            "in:2: argument 1 has 300");
}

TEST(a_given_output_is_checked_and_an_overrun_is_caught) {
    expect(0, "echo 'void f(const int *in, int n, int *out, int m) { out[m - 1] = *in; }' >a.c; "
              "echo 'void f(const int *in, int n, int *out, int m) {}' >b.c; "
              "echo 'void f(const int *in, int n, int *out, int m) { for (;;) *out++ = 1; }' >c.c; "
              "echo '{\"out\":[0,0],\"in\":[7]}' >in");
    assert_string_equal(expect(0, "puzzlelab solve --function f --source a.c in").out, "[0,7]\n");
    assert_string_equal(statuses(1, "--function f --source b.c a.c --input in"), "b wrong;a ok;");
    assert_string_equal(statuses(1, "--function f --source a.c c.c --size 2 --count 1"),
                        "a ok;c crash;");
}

TEST(helpers_are_linked_from_the_nearest_folder) {
    copy_inputs("functions/spread");
    expect(0, "touch spread/a.java spread/b.go spread/notes.txt spread/tool.py; "
              "printf '#include <absent.h>\\nint main() { total(0, 0); }' >spread/unused.c; echo "
              "'{\"a\":[1],\"expected\":2}' >in");
    outcome got = expect(1, BENCH "--function total --source spread --input in");
    assert_string_equal(columns(got.out, "solver status"), "fast/main ok;slow/main wrong;");
    assert_contains(got.out, "answered 3, not 2");
    assert_contains(got.err, "2 files in other languages");
    expect(0, "puzzlelab verify --function total --source spread/fast/{main,step}.c --reference "
              "spread/slow/main.c");
    assert_contains(expect(2, BENCH "--function total --source spread/fast/main.c").err,
                    "give the file that defines it as a --source too");
}

TEST(a_gate_builds_each_revisions_own_helpers) {
    copy_inputs("functions/spread/fast");
    expect(0, "git init -q; git add fast; git commit -qm first; sed -i 's/+ 1/+ 0/' fast/step.c");
    outcome got =
        expect(1, "puzzlelab gate HEAD . --function total --source fast --size 3 --budget "
                  "0.01 --brief --format csv");
    assert_string_equal(columns(got.out, "name verdict"), "total/random/3/main failed;");
}

TEST(compilers_are_variants_with_their_versions) {
    copy_inputs("functions/sorts");
    outcome got = expect(
        0, BENCH
        "--function sort --source sorts --size 3 --compiler gcc,clang --cflags '-Wall -Werror'");
    assert_string_equal(columns(got.out, "solver"),
                        "insertion[gcc];insertion[clang];library[gcc];library[clang];python;");
    assert_contains(got.out, "clang++ -std");
    assert_contains(got.out, expect(0, "gcc --version | head -1 | tr -d '\\n'").out);
    assert_contains(expect(3, BENCH "--function sort --source sorts --compiler gcc,absent").err,
                    "absent is not installed");
}

TEST(a_file_may_use_the_names_of_headers_that_it_does_not_include) {
    copy_inputs("functions/own-names.c");
    assert_string_equal(expect(0, "puzzlelab solve --function f --source own-names.c --size 4").out,
                        "5\n");
}

TEST(what_cannot_be_drawn_or_passed_names_its_place) {
    const struct {
        const char *file, *code, *message;
    } mistakes[] = {
        {"f.c", "struct t; int f(int n,\\nstruct t *table) { return 0; }",
         "f.c:2: the type of the argument table of f is not supported"},
        {"f.c", "void f(void *a, size_t n, int (*less)(const void *, const void *)) {}",
         "f.c:1: the type of the argument less of f"},
        {"f.c", "\\nlong double f(int n) { return n; }", "f.c:2: the type of the result of f"},
        {"f.cpp", "int f(map<int, int> &seen) { return 0; }",
         "f.cpp:1: the type of the argument seen"},
        {"f.c", "int f(const int *begin, const int *end) { return 0; }",
         "f.c:1: the lab cannot draw the argument end"},
        {"f.cpp", "int f() { return 0; }", "f.cpp:1: f takes no arguments"},
        {"f.c", "void f(const char *in, size_t n, char **out) {}", "cannot draw the argument out"},
        {"f.c", "int f(void) { return 0; }", "f.c:1: f takes no arguments"},
    };
    for (size_t i = 0; i < PL_LENGTH(mistakes); i++) {
        outcome got = expect(2, "printf '%s' >%s; " BENCH "--function f --source %s",
                             mistakes[i].code, mistakes[i].file, mistakes[i].file);
        assert_contains(got.err, mistakes[i].message);
        assert_contains(got.err, "puzzlelab_benchmark.h");
        assert_null(strstr(got.err, "judge"));
    }
    expect(0, "echo 'void f(char *text, int len, const char *key, int keylen) { while (len--) "
              "text[len] ^= "
              "*key; }' >f.c");
    assert_contains(expect(2, BENCH "--function f --source f.c").err, "only meant as a capacity");
    expect(0, "echo 'int f(const int *a, int n) { assert(n > 5); return *a; }' >f.c");
    outcome got = expect(2, BENCH "--function f --source f.c --size 9,2");
    assert_contains(got.err, "f.c cannot take the instance {\"a\":[");
    assert_contains(got.err, "with --set, or make instances that suit it with --generate");
    assert_contains(expect(2, BENCH "--function f --source f.c --set n=1001").err, "raise --size");
    assert_contains(expect(2, BENCH "--function f --source f.c --set m=1").err, "argument 'm'");
    assert_contains(expect(2, BENCH "--function f --source f.c --family sortd").err, "sorted");
    assert_contains(expect(2, BENCH "--function f --source f.c --size 4000M --count 999").err,
                    "cannot fit");
}

RUN_TESTS(shell_test(hashes_race_with_nothing_but_their_source),
          shell_test(each_parameter_gets_what_it_is_for),
          shell_test(the_families_are_what_they_are_called),
          shell_test(a_sort_is_checked_even_where_it_has_nothing_to_do),
          shell_test(an_output_is_part_of_the_answer),
          shell_test(outputs_of_every_kind_are_checked),
          shell_test(rows_that_are_moved_keep_their_lengths),
          shell_test(a_suites_families_go_to_the_sections_that_have_them),
          shell_test(a_null_string_is_not_an_empty_one),
          shell_test(a_lone_function_that_crashes_shows_the_sanitizer_s_report),
          shell_test(throughput_counts_the_bytes_of_a_string),
          shell_test(nothing_to_check_is_not_passed), shell_test(one_answer_for_all_checks_nothing),
          shell_test(a_change_that_is_not_checked_is_always_named),
          shell_test(a_reference_that_contradicts_itself_is_told_so),
          shell_test(a_value_that_does_not_suit_its_type_is_named_with_its_line),
          shell_test(a_given_output_is_checked_and_an_overrun_is_caught),
          shell_test(helpers_are_linked_from_the_nearest_folder),
          shell_test(a_gate_builds_each_revisions_own_helpers),
          shell_test(compilers_are_variants_with_their_versions),
          shell_test(a_file_may_use_the_names_of_headers_that_it_does_not_include),
          shell_test(what_cannot_be_drawn_or_passed_names_its_place))
