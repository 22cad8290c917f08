#include "bench/workloads/checker.h"

#include <ctype.h>
#include <xxhash.h>

#include "bench/system/child.h"
#include "bench/system/shell.h"
#include "bench/system/text.h"
#include "generators/problem/json.h"
#include "support/names.h"

/* Each gives 0 if the two agree, and else the line where they part, or SIZE_MAX if it cannot tell.
 */
typedef size_t comparer(FILE *expected, FILE *answer);

static size_t compare_exactly(FILE *expected, FILE *answer) {
    size_t line = 1;
    for (int byte; (byte = getc_unlocked(expected)) == getc_unlocked(answer); line += byte == '\n')
        if (byte == EOF) return 0;
    return line;
}

/* A sum is the same in any order. */
static uint64_t sum_of_lines(FILE *file) {
    char *line = NULL;
    size_t room = 0;
    uint64_t sum = 0;
    for (ssize_t length; (length = getline(&line, &room, file)) > 0;)
        sum += XXH3_64bits(line, (size_t)length - (line[length - 1] == '\n'));
    free(line);
    return sum;
}

static size_t compare_unordered(FILE *expected, FILE *answer) {
    return sum_of_lines(expected) == sum_of_lines(answer) ? 0 : SIZE_MAX;
}

/* Moves past a decimal number if one begins here. */
static bool take_number(char **at, double *value) {
    const char *digits = *at + (**at == '-' || **at == '+');
    if (!isdigit((unsigned char)digits[*digits == '.']) || (digits[1] | ' ') == 'x') return false;
    *value = strtod(*at, at);
    return true;
}

static bool lines_are_close(char *a, const char *a_end, char *b, const char *b_end) {
    for (;;) {
        while (a < a_end && isspace((unsigned char)*a)) a++;
        while (b < b_end && isspace((unsigned char)*b)) b++;
        if (a == a_end || b == b_end) return a == a_end && b == b_end;
        double x, y;
        bool number = take_number(&a, &x);
        if (number != take_number(&b, &y) || (number ? !pl_numbers_are_close(x, y) : *a++ != *b++))
            return false;
    }
}

static size_t compare_closely(FILE *expected, FILE *answer) {
    char *a = NULL, *b = NULL;
    size_t rooms[2] = {0}, line = 1;
    for (;; line++) {
        ssize_t a_length = getline(&a, &rooms[0], expected),
                b_length = getline(&b, &rooms[1], answer);
        if (a_length < 0 && b_length < 0) line = 0;
        if (a_length < 0 || b_length < 0 || !lines_are_close(a, a + a_length, b, b + b_length))
            break;
    }
    free(a);
    free(b);
    return line;
}

static const struct {
    const char *word;
    pl_likeness of_values;
    comparer *of_outputs;
} methods[] = {
    [PL_CHECK_NONE] = {"none", PL_EXACT, NULL},
    [PL_CHECK_EXACT] = {"exact", PL_EXACT, compare_exactly},
    [PL_CHECK_UNORDERED] = {"unordered", PL_UNORDERED, compare_unordered},
    [PL_CHECK_NESTED] = {"unordered-nested", PL_NESTED, NULL},
    [PL_CHECK_CLOSE] = {"close", PL_CLOSE, compare_closely},
};

bool pl_parse_check(const char *text, pl_answer_kind kind, pl_checker *checker, pl_error *error) {
    pl_names valid = {0};
    for (pl_check_method method = 0; method < PL_LENGTH(methods); method++) {
        if (method == PL_CHECK_NESTED && kind == PL_ANSWERS_ARE_OUTPUT) continue;
        checker->method = method;
        if (strcmp(text, methods[method].word) == 0) return true;
        pl_names_add(&valid, methods[method].word);
    }
    checker->method = PL_CHECK_BY_COMMAND;
    checker->command = text;
    if (strpbrk(text, " /{")) return true;
    pl_names_add(&valid, "or a command on {answer}");
    return pl_fail_unknown(error, "check", text, &valid);
}

/* The order of a tree's values is its shape. */
bool pl_values_agree(const pl_checker *checker, const char *answer, const char *expected) {
    pl_likeness how = methods[checker->method].of_values;
    if (checker->answers_are_trees && (how == PL_UNORDERED || how == PL_NESTED))
        how = strncmp(expected, "[[", 2) == 0 ? PL_UNORDERED : PL_EXACT;
    return pl_json_alike(answer, expected, how);
}

const char *pl_check_that_would_pass(const pl_checker *checker, const char *answer,
                                     const char *expected) {
    pl_checker other = *checker;
    for (other.method = PL_CHECK_UNORDERED;
         checker->method != PL_CHECK_BY_COMMAND && other.method < PL_LENGTH(methods);
         other.method++)
        if (pl_values_agree(&other, answer, expected))
            return pl_text("; if %s, give --check %s",
                           other.method == PL_CHECK_CLOSE ? "that is near enough"
                                                          : "any order will do",
                           methods[other.method].word);
    return "";
}

const char *pl_compare_outputs(const pl_checker *checker, FILE *answer, FILE *expected) {
    size_t line = methods[checker->method].of_outputs(expected, answer);
    if (line == 0) return NULL;
    if (line == SIZE_MAX) return "its output has other lines than";
    return pl_text("line %zu of its output differs from that of", line);
}

bool pl_run_checker(const pl_checker *checker, const char *const paths[PL_CHECKED_FILES],
                    pl_finding *finding, pl_error *error) {
    pl_binding files[] = {{.key = "instance", .value = paths[PL_INSTANCE_FILE]},
                          {.key = "expected", .value = paths[PL_EXPECTED_FILE]},
                          {.key = "answer", .value = paths[PL_ANSWER_FILE]}};
    const char *command =
        pl_fill_command(checker->command, &(pl_bindings){files, PL_LENGTH(files), 0}, error);
    if (!command) return false;
    pl_tool tool = {.words = pl_join_words(checker->shell, PL_WORDS(command)),
                    .watched = true,
                    .timeout_seconds = checker->timeout_seconds,
                    .folder = checker->folder};
    if (!pl_run_tool(&tool, error)) return false;

    *finding = (pl_finding){.outcome = PL_ACCEPTED};
    if (tool.ending.wait_status == 0) return true;
    bool broke = pl_tool_was_missing(&tool) || tool.ending.breach;
    *finding = (pl_finding){broke ? PL_CHECKER_BROKE : PL_REFUSED, pl_describe_end(&tool),
                            *tool.ending.tails[0]};
    return true;
}

const char *pl_excerpt_of(const char *answer, const char *other) {
    enum { SHOWN = 100, BEFORE = 30 };
    size_t alike = 0, length = strlen(answer);
    while (other && answer[alike] && answer[alike] == other[alike]) alike++;
    size_t first = length > SHOWN && alike > BEFORE ? alike - BEFORE : 0;
    return pl_printable(pl_text("%s%.*s%s", first ? "..." : "", SHOWN, answer + first,
                                length > first + SHOWN ? "..." : ""));
}
