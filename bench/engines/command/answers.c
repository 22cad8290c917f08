#include "bench/engines/command/answers.h"

#include <ctype.h>
#include <xxhash.h>

#include "generators/problem/json.h"
#include "support/array.h"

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

static comparer *comparer_for(const char *how) {
    static const struct {
        const char *word;
        comparer *compare;
    } checks[] = {
        {"exact", compare_exactly}, {"unordered", compare_unordered}, {"close", compare_closely}};
    for (size_t i = 0; i < PL_LENGTH(checks); i++)
        if (strcmp(how, checks[i].word) == 0) return checks[i].compare;
    return NULL;
}

bool pl_is_check_word(const char *how) {
    return comparer_for(how);
}

bool pl_compare_answers(const char *how, FILE *expected, FILE *answer, char *difference,
                        size_t room, pl_error *error) {
    size_t line = comparer_for(how)(expected, answer);
    *difference = '\0';
    if (line == SIZE_MAX)
        snprintf(difference, room, "its output has other lines than");
    else if (line > 0)
        snprintf(difference, room, "line %zu of its output differs from that of", line);
    return (!ferror(expected) && !ferror(answer)) || pl_fail_memory(error);
}
