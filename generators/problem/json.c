#include "generators/problem/json.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "generators/random.h"

static const char *next_character(const char *at) {
    if (*at == '\\') return at + strnlen(at, at[1] == 'u' ? 6 : 2);
    do at++;
    while ((*at & 0xc0) == 0x80);
    return at;
}

static const char *string_end(const char *at) {
    for (at++; *at && *at != '"';) at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at != '\0');
}

const char *pl_json_end(const char *value) {
    if (*value == '"') return string_end(value);
    if (*value != '[') {
        while (*value && *value != ',' && *value != ']') value++;
        return value;
    }
    size_t depth = 0;
    while (*(value += strcspn(value, "[]\""))) {
        depth += (size_t)((*value == '[') - (*value == ']'));
        value = *value == '"' ? string_end(value) : value + 1;
        if (depth == 0) break;
    }
    return value;
}

const char *pl_json_next_item(const char *sequence, const char *item) {
    if (*sequence == '"') return next_character(item);
    item = pl_json_end(item);
    return item + (*item == ',');
}

size_t pl_json_length(const char *sequence) {
    size_t length = 0;
    PL_FOR_EACH_ITEM(item, sequence) length++;
    return length;
}

static const char ESCAPED[] = "\"\\\b\f\n\r\t", ESCAPES[] = "\"\\bfnrt";

size_t pl_json_escape(unsigned char byte, char text[8]) {
    *text = (char)byte;
    if (byte >= ' ' && byte != '"' && byte != '\\') return 1;
    const char *known = byte ? strchr(ESCAPED, byte) : NULL;
    return (size_t)(known ? snprintf(text, 8, "\\%c", ESCAPES[known - ESCAPED])
                          : snprintf(text, 8, "\\u%04x", byte));
}

char pl_json_unescape(const char **at) {
    const char *own = *at;
    if (*own != '\\') return *(*at)++;
    *at = next_character(own);
    const char *known = own[1] ? strchr(ESCAPES, own[1]) : NULL;
    char digits[5] = "";
    memcpy(digits, own + 2, *at - own == 6 ? 4 : 0);
    return (char)(known ? ESCAPED[known - ESCAPES] : strtol(digits, NULL, 16));
}

bool pl_numbers_are_close(double a, double b) {
    static const double TOLERANCE = 1e-5;
    double gap = a > b ? a - b : b - a, x = a < 0 ? -a : a, y = b < 0 ? -b : b,
           smaller = x < y ? x : y;
    return a == b || gap <= TOLERANCE * (smaller > 1 ? smaller : 1);
}

/* A mark, a string or null by its spelling, or a number. */
typedef struct {
    const char *text;
    size_t length;
    bool is_number;
    long double number; /* holds any whole number of 64 bits */
    bool is_huge;       /* a whole number beyond that, which goes by its spelling */
} token;

static token take_token(const char **at) {
    token t = {.text = *at};
    *at = strchr("[],", **at) ? *at + (**at != '\0') : pl_json_end(*at);
    t.length = (size_t)(*at - t.text);
    bool is_whole = strspn(t.text, "-0123456789") == t.length;
    t.is_number = *t.text && strchr("-0123456789tf", *t.text);
    if (t.is_number)
        t.number = *t.text == 't' || *t.text == 'f' ? *t.text == 't'
                   : is_whole                       ? strtold(t.text, NULL)
                                                    : strtod(t.text, NULL);
    t.is_huge = is_whole && (t.number >= 0x1p64L || t.number <= -0x1p64L);
    return t;
}

static uint64_t hash_of(const char *value) {
    pl_random hash = {0};
    for (const char *at = value, *end = pl_json_end(value); at < end;) {
        token t = take_token(&at);
        char spelling[48];
        if (t.is_number && !t.is_huge)
            t = (token){spelling, .length = (size_t)snprintf(spelling, sizeof spelling, "%.21Lg",
                                                             t.number + 0)};
        for (size_t i = 0; i < t.length; i++) pl_random_absorb(&hash, (unsigned char)t.text[i]);
    }
    return hash.state;
}

/* A sum is the same in any order. */
static uint64_t sum_of_items(const char *list, bool nested) {
    uint64_t sum = 0;
    PL_FOR_EACH_ITEM(item, list) {
        pl_random mixed = {0};
        pl_random_absorb(&mixed, nested && *item == '[' ? sum_of_items(item, true) : hash_of(item));
        sum += mixed.state;
    }
    return sum;
}

/* One place is how any program prints a round number, so that is held to the judge's five. */
static bool rounds_to(token real, token claim) {
    const char *point = memchr(claim.text, '.', claim.length);
    if (!point) return false;
    size_t places = strspn(point + 1, "0123456789");
    if (point + 1 + places != claim.text + claim.length) return false;
    long double half = 0.5L * (1 + 1e-6L), gap = real.number - claim.number;
    for (size_t i = 0; i < (places > 1 ? places : 5); i++) half /= 10;
    return gap <= half && gap >= -half;
}

static bool tokens_are_alike(token x, token y, pl_likeness how) {
    if (!x.is_number || !y.is_number || (x.is_huge && y.is_huge && how != PL_CLOSE))
        return x.length == y.length && memcmp(x.text, y.text, x.length) == 0;
    if (how == PL_CLOSE) return pl_numbers_are_close((double)x.number, (double)y.number);
    return x.number == y.number || (how == PL_AS_CLAIMED && rounds_to(x, y));
}

static const char *past_last_nulls(const char *at) {
    const char *end = at;
    while (strncmp(end, ",null", 5) == 0) end += 5;
    return *end == ']' ? end : at;
}

bool pl_json_alike(const char *a, const char *b, pl_likeness how) {
    if (strcmp(a, b) == 0) return true;
    if (how == PL_AS_CLAIMED && strcmp(b, "null") == 0) return strcmp(a, "[]") == 0;
    if ((how == PL_UNORDERED || how == PL_NESTED) && *a == '[' && *b == '[')
        return sum_of_items(a, how == PL_NESTED) == sum_of_items(b, how == PL_NESTED);
    while (*a && *b) {
        if (how == PL_AS_CLAIMED && *a == ']') b = past_last_nulls(b);
        token x = take_token(&a), y = take_token(&b);
        if (!tokens_are_alike(x, y, how)) return false;
    }
    return *a == *b;
}
