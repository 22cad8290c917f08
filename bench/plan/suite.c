#include "bench/plan/suite.h"

#include <ini.h>
#include <strings.h>
#include <unistd.h>

#include "generators/reader/source.h"
#include "generators/support/names.h"

extern const char pl_file_suites_quick[], pl_file_suites_speed[], pl_file_suites_scaling[],
    pl_file_suites_peers[], pl_file_suites_traps[];

const pl_builtin_suite pl_builtin_suites[] = {
    {"quick", pl_file_suites_quick},     {"speed", pl_file_suites_speed},
    {"scaling", pl_file_suites_scaling}, {"peers", pl_file_suites_peers},
    {"traps", pl_file_suites_traps},     {0},
};

typedef struct {
    pl_source source;
    size_t line;
    pl_suite *suite;
    pl_settings *section; /* NULL before the first heading */
    bool failed;
    pl_error *error;
} parser;

#define fail(p, ...) pl_fail_at((p)->error, (p)->source.name, (p)->line, __VA_ARGS__)

/* Drops comments and indentation, so that inih never takes a line for the rest of the one before.
 */
static bool read_line(parser *p, char *text, size_t room) {
    size_t length = 0;
    bool in_comment = false, after_space = true;
    for (int byte; (byte = pl_source_next(&p->source)) != '\n' && byte != PL_END_OF_TEXT;) {
        in_comment |= after_space && (byte == ';' || byte == '#');
        after_space = byte == ' ' || byte == '\t';
        if (in_comment || (after_space && length == 0)) continue;
        if (byte == '\0') return fail(p, "this is not a text file");
        if (length + 1 == room)
            return fail(p,
                        "the line is longer than %zu characters; a list can go on under the same "
                        "key on another line",
                        length);
        text[length++] = (char)byte;
    }
    text[length] = '\0';
    return pl_source_check(&p->source, p->error);
}

/* inih reports keys only, which would lose an empty section and join two of one name. */
static bool begin_section(parser *p, const char *heading) {
    const char *close = strchr(heading, ']');
    if (!close) return fail(p, "the heading has no closing ']'");
    if (close[1 + strspn(close + 1, " \t")])
        return fail(p, "a heading must have its line to itself");
    p->section = &p->suite->shared;
    const char *name = heading + 1 + strspn(heading + 1, " \t"), *after = name + strlen("suite");
    if (strncasecmp(name, "suite", strlen("suite")) == 0 && after + strspn(after, " \t") == close)
        return true;
    if (!pl_append(&p->suite->sections, (pl_settings){0}, p->error)) return false;
    p->section = &p->suite->sections.items[p->suite->sections.count - 1];
    return true;
}

static char *next_line(char *text, int room, void *context) {
    parser *p = context;
    p->line = p->source.line;
    if (p->failed || pl_source_peek(&p->source) == PL_END_OF_TEXT) return NULL;
    p->failed = !read_line(p, text, (size_t)room - 2) || (*text == '[' && !begin_section(p, text));
    return p->failed ? NULL : text;
}

static bool add_option(parser *p, pl_option option, const char *value) {
    const char *file = p->source.name, *slash = strrchr(file, '/');
    if (pl_options[option].form == PL_LAST_WINS && p->section->of[option].count > 0)
        return fail(p, "%s is given twice in this section", pl_options[option].name);
    size_t length = strlen(value);
    bool quoted = length >= 2 && strchr("\"'", *value) && value[length - 1] == *value;
    /* An input lies relative to its suite, so that the two can move together. */
    bool relative = option == PL_OPTION_INPUT && slash && length > 0 && value[quoted] != '/';
    char *text;
    if (asprintf(&text, "%.*s%.*s", relative ? (int)(slash + 1 - file) : 0, file,
                 (int)length - 2 * quoted, value + quoted) < 0)
        return pl_fail_memory(p->error);
    bool ok = pl_settings_add(p->section, option, text, file, p->line, p->error);
    free(text);
    return ok;
}

static bool add_key(parser *p, const char *key, const char *value) {
    if (!p->section) return fail(p, "%.40s stands before any [section] heading", key);
    if (strcasecmp(key, "description") == 0) {
        if (p->section == &p->suite->shared)
            snprintf(p->suite->description, sizeof p->suite->description, "%s", value);
        return true;
    }
    pl_names valid = {0};
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        if (!pl_options[option].in_suites) continue;
        if (strcasecmp(key, pl_options[option].name) == 0) return add_option(p, option, value);
        pl_names_add(&valid, pl_options[option].name);
    }
    pl_names_add(&valid, "description");
    pl_error_unknown(p->error, "key", key, &valid);
    return pl_fail_within(p->error, "%s:%zu: ", p->source.name, p->line);
}

static int on_key(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    parser *p = context;
    p->failed = !add_key(p, key, value);
    return true;
}

static bool parse(parser *p) {
    int bad_line = ini_parse_stream(next_line, p, on_key, p);
    if (bad_line < 0) return pl_fail_memory(p->error);
    if (bad_line > 0)
        return pl_fail_at(p->error, p->source.name, (size_t)bad_line,
                          "expected [section] or key = value");
    if (p->failed || !pl_source_check(&p->source, p->error)) return false;
    if (!p->section)
        return pl_fail_at(p->error, p->source.name, (size_t)1,
                          "the suite has no [section], and so no cases");
    /* A [suite] section alone is a selection too. */
    return p->suite->sections.count > 0 ||
           pl_append(&p->suite->sections, (pl_settings){0}, p->error);
}

bool pl_suite_load(pl_suite *suite, const char *name, pl_error *error) {
    *suite = (pl_suite){0};
    const char *text = NULL;
    pl_names builtin = {0};
    for (const pl_builtin_suite *entry = pl_builtin_suites; entry->name; entry++) {
        if (strcmp(entry->name, name) == 0) text = entry->text;
        pl_names_add(&builtin, entry->name);
    }
    if (!text && !strpbrk(name, "./-") && access(name, F_OK) != 0)
        return pl_fail_unknown(error, "suite", name, &builtin);

    parser *p = calloc(1, sizeof *p);
    if (!p) return pl_fail_memory(error);
    p->suite = suite;
    p->error = error;
    bool ok = pl_source_open(&p->source, name, text, error) && parse(p);
    pl_source_close(&p->source);
    free(p);
    return ok;
}

void pl_suite_free(pl_suite *suite) {
    for (size_t i = 0; i < suite->sections.count; i++) pl_settings_free(&suite->sections.items[i]);
    free(suite->sections.items);
    pl_settings_free(&suite->shared);
}
