#include "bench/engines/command/figures.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <ctype.h>
#include <math.h>
#include <pcre2.h>

#include "bench/engines/command/formats.h"
#include "bench/system/places.h"
#include "bench/system/text.h"
#include "support/names.h"

static const struct {
    const char *spellings;
    double ns;
} UNITS[] = {
    {" ps picosecond picoseconds ", 1e-3},
    {" ns nsec nsecs nanosecond nanoseconds ", 1},
    {" us µs μs usec usecs microsecond microseconds ", 1e3},
    {" ms msec msecs millisecond milliseconds ", 1e6},
    {" s sec secs second seconds ", 1e9},
    {" m min minute minutes ", 60e9},
};

static bool has_group(const pcre2_code *code, const char *name) {
    return pcre2_substring_number_from_name(code, (PCRE2_SPTR)name) != PCRE2_ERROR_NOSUBSTRING;
}

static const char *describe(int fault) {
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(fault, message, sizeof message);
    return pl_text("%s", (const char *)message);
}

/* Both give NULL on failure. */
static const pl_figure_format *format_for(const char *given, pl_error *error) {
    if (!strchr(given, '(')) return pl_choose(pl_figure_formats, "format of figures", given, error);
    return pl_keep_copy(&(pl_figure_format){"", .pattern = given}, sizeof(pl_figure_format));
}

static pcre2_code *compile(const char *pattern, pl_error *error) {
    int fault;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                      PCRE2_UTF | PCRE2_MULTILINE | PCRE2_DUPNAMES, &fault, &offset, NULL);
    if (!code)
        pl_error_set(error, PL_BAD_INPUT, "the pattern of --figures is wrong at character %zu: %s",
                     offset + 1, describe(fault));
    return code;
}

bool pl_check_figure_format(const char *format, pl_error *error) {
    const pl_figure_format *own = format_for(format, error);
    pcre2_code *code = own ? compile(own->pattern, error) : NULL;
    if (!code) return false;
    bool whole = has_group(code, "name") && (has_group(code, "time") || has_group(code, "rate"));
    pcre2_code_free(code);
    return whole || pl_fail(error, PL_BAD_INPUT,
                            "the pattern of --figures needs a group (?<name>...), and either "
                            "(?<time>...) or (?<rate>...)");
}

/* On one line, without the blanks around it. NULL if the group took no part. */
static const char *group_text(pcre2_match_data *match, const char *group) {
    PCRE2_UCHAR *found;
    PCRE2_SIZE length;
    if (pcre2_substring_get_byname(match, (PCRE2_SPTR)group, &found, &length) != 0) return NULL;
    char *text = pl_copy_of((const char *)found), *end = text;
    pcre2_substring_free(found);
    for (const char *at = text; *at;) {
        size_t blanks = strspn(at, " \t\n");
        bool parts_a_word = end > text && end[-1] == '-' && memchr(at, '\n', blanks);
        if (blanks == 0)
            *end++ = *at++;
        else if (parts_a_word)
            end--;
        else if (end > text && at[blanks])
            *end++ = ' ';
        at += blanks;
    }
    *end = '\0';
    return text;
}

static const char *without_entities(const char *name) {
    static const char *const entities[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}};
    for (size_t i = 0; i < PL_LENGTH(entities); i++)
        for (const char *at; (at = strstr(name, entities[i][0]));)
            name = pl_text("%.*s%s%s", (int)(at - name), name, entities[i][1],
                           at + strlen(entities[i][0]));
    return name;
}

/* A comma is the decimal mark where it is last, unless it is all that parts the last thousand. */
static char decimal_mark_in(const char *text) {
    const char *comma = strrchr(text, ','), *point = strrchr(text, '.');
    if (!comma || (point && point > comma)) return '.';
    return point || *text == '0' || strspn(comma + 1, "0123456789") != 3 ? ',' : '.';
}

/* `*step` is one in its last digit. */
static bool read_number(const char *text, double *value, double *step) {
    char mark = decimal_mark_in(text), *plain = pl_copy_of(text), *end = plain;
    for (const char *at = text; *at; at++)
        if (*at == mark)
            *end++ = '.';
        else if (!strchr(",.'_", *at))
            *end++ = *at;
    *end = '\0';
    *value = strtod(plain, &end);
    const char *point = strchr(plain, '.'), *exponent = strpbrk(plain, "eE");
    double decimals = point ? (double)strspn(point + 1, "0123456789") : 0;
    *step = pow(10, (exponent ? strtod(exponent + 1, NULL) : 0) - decimals);
    return end > plain && !*end && *value >= 0 && isfinite(*value);
}

static double ns_in(const char *unit) {
    if (!unit || !*unit) return 1;
    for (size_t i = 0; i < PL_LENGTH(UNITS); i++)
        if (strcasestr(UNITS[i].spellings, pl_text(" %s ", unit))) return UNITS[i].ns;
    return NAN;
}

/* A program may go from 990 MB/s to 1.01 GB/s. */
static double multiple_in(const char *unit) {
    static const char prefixes[] = "KMGT";
    if (!unit || !*unit || strncasecmp(unit, "key", strlen("key")) == 0) return 1;
    const char *prefix = strchr(prefixes, *unit == 'k' ? 'K' : *unit);
    bool is_binary = unit[1] == 'i' && toupper((unsigned char)unit[2]) == 'B';
    return prefix ? pow(is_binary ? 1024 : 1000, (double)(prefix - prefixes + 1)) : 1;
}

typedef struct {
    const pl_figure_format *format;
    pl_figures *figures;
    pl_texts groups;  /* the present one last, after those that it lies in */
    const char *unit; /* of the heading; may be NULL */
    json_t *counts;   /* of each name in each group */
} reading;

static bool read_figure(const reading *r, const char *number, const char *unit, pl_figure *figure,
                        pl_error *error) {
    static const double LEAST_NS = 1e-7, MOST_NS = 1e17, MOST_ROUNDING = 0.99;
    double value, step;
    if (!read_number(number, &value, &step) || (figure->is_a_rate && value == 0))
        return pl_fail(error, PL_BAD_INPUT, "'%.40s' is no %s, for %.80s", number,
                       figure->is_a_rate ? "rate" : "time", figure->name);
    /* A time of 0 is somewhere below half a step. */
    value = fmax(value, step / 4);
    /* A little over half, so that neighbouring figures overlap. */
    figure->rounding = fmin(0.505 * step / value, MOST_ROUNDING);
    if (!unit && !figure->is_a_rate) unit = r->unit;
    figure->ns = figure->is_a_rate ? 1e9 / (value * multiple_in(unit)) : value * ns_in(unit);
    if (isnan(figure->ns))
        return pl_fail(error, PL_BAD_INPUT,
                       "'%.40s' is no unit of time, for %.80s; those are ps, ns, us, ms, s and min",
                       unit, figure->name);
    return (figure->ns > LEAST_NS && figure->ns < MOST_NS) ||
           pl_fail(error, PL_BAD_INPUT, "'%.40s' is out of range, for %.80s", number, figure->name);
}

static const char *present_group(const reading *r) {
    return r->groups.count > 0 ? r->groups.items[r->groups.count - 1] : "";
}

static void take_heading(pcre2_match_data *match, reading *r) {
    const char *group = group_text(match, "group"), *subgroup = group_text(match, "subgroup");
    if (group) r->groups.count = 0;
    if (subgroup) group = pl_join(present_group(r), " ", subgroup);
    if (group) pl_push(&r->groups, pl_printable(without_entities(group)));
    if (group_text(match, "end") && r->groups.count > 0) r->groups.count--;
}

static const char *numbered(const reading *r, const char *name) {
    for (;;) {
        size_t count = pl_count_key(r->counts, pl_join(present_group(r), "\n", name));
        if (count == 1 || r->format->repeats) return name;
        name = pl_text("%s#%zu", name, count);
    }
}

static bool take_match(pcre2_match_data *match, reading *r, pl_error *error) {
    const char *name = group_text(match, "name"), *unit = group_text(match, "unit"),
               *time = group_text(match, "time"), *number = time ? time : group_text(match, "rate");
    const char *failure = group_text(match, "failure");
    if (failure)
        return pl_fail(error, PL_VERDICT_AGAINST, "it printed '%.80s'", pl_printable(failure));
    take_heading(match, r);
    if (!number) {
        if (unit) r->unit = unit;
        return true;
    }
    if (!name) return pl_fail(error, PL_BAD_INPUT, "the figure '%.40s' has no name", number);
    if (r->figures->count == PL_MOST_FIGURES)
        return pl_fail(error, PL_BAD_INPUT, "there are over %d figures", PL_MOST_FIGURES);
    pl_figure figure = {numbered(r, *name ? pl_printable(without_entities(name)) : "unnamed"),
                        present_group(r), r->format->name, .is_a_rate = !time};
    if (!read_figure(r, number, unit, &figure, error)) return false;
    pl_push(r->figures, figure);
    return true;
}

static bool match_all(const pcre2_code *code, const char *text, pcre2_match_data *match, reading *r,
                      pl_error *error) {
    size_t length = strlen(text);
    for (size_t at = 0;; at = pcre2_get_ovector_pointer(match)[1]) {
        int result = pcre2_match(code, (PCRE2_SPTR)text, length, at,
                                 PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, match, NULL);
        if (result == PCRE2_ERROR_NOMATCH) return true;
        if (result < 0)
            return pl_fail(error, PL_BAD_INPUT, "the pattern cannot be matched: %s",
                           describe(result));
        if (!take_match(match, r, error)) return false;
    }
}

static bool find_by(const pl_figure_format *format, const char *text, pl_figures *figures,
                    pl_error *error) {
    pcre2_code *code = format ? compile(format->pattern, error) : NULL;
    if (!code) return false;
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(code, NULL);
    reading r = {format, figures, .counts = json_object()};
    bool ok = match ? match_all(code, text, match, &r, error) : pl_fail_memory(error);
    json_decref(r.counts);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    return ok;
}

static bool shows_a_sign(const pl_figure_format *format, const char *text) {
    for (size_t i = 0; i < PL_LENGTH(format->signs); i++)
        if (format->signs[i] && strstr(text, format->signs[i])) return true;
    return false;
}

bool pl_find_figures(const char *format, const char *text, pl_figures *figures, pl_error *error) {
    if (format) return find_by(format_for(format, error), text, figures, error);
    for (const pl_figure_format *known = pl_figure_formats; known->name; known++)
        if (shows_a_sign(known, text) && !find_by(known, text, figures, error))
            return pl_fail_within(error, "as the output of %s: ", known->name);
    return true;
}

void pl_note_namesakes(const pl_figures *figures, json_t *ambiguous) {
    json_t *firsts = json_object();
    for (size_t i = 0; i < figures->count; i++) {
        const pl_figure *own = &figures->items[i];
        size_t first = pl_place_of(firsts, own->name);
        if (first == PL_NOWHERE)
            pl_set_place(firsts, own->name, i);
        else if (strcmp(figures->items[first].group, own->group) != 0)
            pl_count_key(ambiguous, own->name);
    }
    json_decref(firsts);
}

const char *pl_name_figure(const pl_figure *figure, const json_t *ambiguous) {
    return pl_join(json_object_get(ambiguous, figure->name) ? figure->group : "", "/",
                   figure->name);
}
