#include "bench/jobs/random_values.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "generators/problem/json.h"
#include "generators/problem/tree.h"
#include "support/number.h"

const pl_order_info pl_orders[PL_ORDERS + 1] = {{"random"}, {"sorted"}, {"reversed"}, {"few"}};

enum { FEW_VALUES = 8, PRINTABLE = '~' - ' ' + 1, FRACTION_BITS = 20 };

/* Signed numbers leave room, since a sum that overflows is a fault in C. */
static unsigned bits_of(unsigned type) {
    unsigned bytes = pl_bytes_of(type);
    if (pl_kind_of(type) == PL_TRUTH_KIND) return 1;
    if (pl_kind_of(type) == PL_REAL_KIND) return FRACTION_BITS + 1;
    return pl_kind_of(type) == PL_SIGNED_KIND && bytes >= 4 ? 5 * bytes + 1 : 8 * bytes;
}

/* An item's rank among those of its type, so that all types are put in order alike. */
static uint64_t draw_rank(pl_random *random, unsigned type) {
    if (pl_is_text(type)) return pl_random_below(random, PRINTABLE);
    return pl_random_next(random) >> (64 - bits_of(type));
}

/* Far quicker than printf, which a list of millions would wait for. */
static void print_digits(uint64_t number, FILE *out) {
    char digits[20], *first = digits + sizeof digits;
    do *--first = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    while (first < digits + sizeof digits) putc_unlocked(*first++, out);
}

static void print_character(char character, FILE *out) {
    char text[8];
    fwrite_unlocked(text, 1, pl_json_escape((unsigned char)character, text), out);
}

static void print_item(uint64_t rank, unsigned type, FILE *out) {
    uint64_t middle = UINT64_C(1) << (bits_of(type) - 1);
    if (pl_is_text(type)) {
        print_character((char)(' ' + rank), out);
    } else if (pl_kind_of(type) == PL_TRUTH_KIND) {
        fputs(rank ? "true" : "false", out);
    } else if (pl_kind_of(type) == PL_REAL_KIND) {
        fprintf(out, "%.17g", ((double)rank - (double)middle) / (double)middle);
    } else if (pl_kind_of(type) == PL_SIGNED_KIND) {
        if (rank < middle) putc_unlocked('-', out);
        print_digits(rank < middle ? middle - rank : rank - middle, out);
    } else {
        print_digits(rank, out);
    }
}

static int ascending(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void print_items(pl_random *random, unsigned type, uint32_t length, pl_order order,
                        FILE *out) {
    pl_scope scope = pl_open_scope();
    uint64_t few[FEW_VALUES], *ranks = pl_keep_zeros(length, sizeof *ranks);
    for (size_t i = 0; i < FEW_VALUES; i++) few[i] = draw_rank(random, type);
    for (size_t i = 0; i < length; i++)
        ranks[i] =
            order == PL_FEW ? few[pl_random_below(random, FEW_VALUES)] : draw_rank(random, type);
    if (order == PL_SORTED || order == PL_REVERSED) qsort(ranks, length, sizeof *ranks, ascending);
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && !pl_is_text(type)) putc_unlocked(',', out);
        print_item(ranks[order == PL_REVERSED ? length - 1 - i : i], type, out);
    }
    pl_close_scope(scope, NULL);
}

/* The list that stands for them in an instance. */
static unsigned without_nodes(unsigned type) {
    return pl_has_nodes(type) ? PL_TYPE_CODE(PL_SIGNED_KIND, sizeof(int), pl_nesting_of(type))
                              : type;
}

static void print_tree(pl_random *random, unsigned type, uint32_t length, pl_order order,
                       FILE *out) {
    pl_text_stream items;
    pl_print_random_value(random, without_nodes(type), length, order, pl_open_text(&items));
    if (!pl_print_random_tree(random, pl_close_text(&items), out)) abort();
}

void pl_print_random_value(pl_random *random, unsigned type, uint32_t length, pl_order order,
                           FILE *out) {
    if (pl_is_a_tree(type)) {
        print_tree(random, type, length, order, out);
        return;
    }
    if (pl_kind_of(type) == PL_LIST_KIND) type = without_nodes(type);
    unsigned depth = pl_nesting_of(type);
    const char *marks = pl_is_text(type) && depth <= 1 ? "\"\"" : depth > 0 ? "[]" : "";
    if (*marks) fputc(marks[0], out);
    if (depth <= 1) print_items(random, type, depth > 0 ? length : 1, order, out);
    for (size_t i = 0; depth > 1 && i < length; i++) {
        if (i > 0) fputc(',', out);
        pl_print_random_value(random, pl_pointed_to(type), length, order, out);
    }
    if (*marks) fputc(marks[1], out);
}

double pl_text_bytes_for(unsigned type, uint32_t length) {
    type = without_nodes(type);
    double digits = pl_kind_of(type) == PL_REAL_KIND ? FRACTION_BITS : bits_of(type) / 3.0;
    return (pl_is_text(type) ? 1 : digits + 2) * pow(length, pl_depth_of(type));
}

/* Seeds are often written in hexadecimal. */
static bool print_given_whole(const char *name, const char *text, FILE *out, pl_error *error) {
    const char *digits = text + (*text == '-');
    char *end;
    errno = 0;
    uint64_t size = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    if (*digits < '0' || *digits > '9' || *end || errno)
        return pl_fail(error, PL_BAD_INPUT, "--set %s takes a whole number, not '%.80s'", name,
                       text);
    fprintf(out, "%s%" PRIu64, digits > text ? "-" : "", size);
    return true;
}

bool pl_print_given_value(unsigned type, const char *name, const char *text, FILE *out,
                          pl_error *error) {
    bool is_string = pl_depth_of(type) == 1 && pl_bytes_of(type) == 1;
    if (is_string || (pl_is_text(type) && pl_depth_of(type) == 0)) {
        fputc('"', out);
        for (; *text; text++) print_character(*text, out);
        fputc('"', out);
        return true;
    }
    if (pl_nesting_of(type) > 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "--set cannot give the list %s; make the instances with --generate", name);
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        fputs(text, out);
        return true;
    }
    if (pl_kind_of(type) != PL_REAL_KIND) return print_given_whole(name, text, out, error);
    double value;
    if (!pl_parse_real(name, text, -1e300, 1e300, &value, error)) return false;
    fprintf(out, "%.17g", value);
    return true;
}
