#include "bench/plan/suite.h"

#include <strings.h>
#include <unistd.h>

#include "bench/system/child.h"
#include "bench/system/text.h"
#include "support/names.h"
#include "support/text_file.h"

extern const char pl_file_suites_quick[], pl_file_suites_speed[], pl_file_suites_scaling[],
    pl_file_suites_peers[], pl_file_suites_traps[], pl_file_suites_climbed[];

const pl_builtin_suite pl_builtin_suites[] = {
    {"quick", pl_file_suites_quick},     {"speed", pl_file_suites_speed},
    {"scaling", pl_file_suites_scaling}, {"peers", pl_file_suites_peers},
    {"traps", pl_file_suites_traps},     {0},
};

const char *pl_builtin_instances(const pl_word *input) {
    return pl_same_text(input->file, "traps") && strcmp(input->text, "climbed") == 0
               ? pl_file_suites_climbed
               : NULL;
}

enum { MOST_LINE_BYTES = 1 << 20, MOST_BYTES = 16 << 20, MOST_SECTIONS = 50000 };

typedef struct {
    pl_text_file source;
    size_t line, bytes;
    PL_ARRAY(char) text;
    pl_suite *suite;
    pl_settings *section; /* NULL before the first heading */
    pl_error *error;
} parser;

#define fail(p, ...) pl_fail_at((p)->error, (p)->source.name, (p)->line, __VA_ARGS__)

static bool read_line(parser *p) {
    p->line = p->source.line;
    p->text.count = 0;
    for (int byte; (byte = pl_text_file_next(&p->source)) != '\n' && byte != PL_END_OF_TEXT;) {
        if (byte == '\0') return fail(p, "this is not a text file");
        if (p->text.count == MOST_LINE_BYTES) return fail(p, "the line is longer than 1 MiB");
        if (!pl_append(&p->text, (char)byte, p->error)) return false;
    }
    if ((p->bytes += p->text.count + 1) > MOST_BYTES)
        return fail(p, "a suite can have at most 16 MiB");
    return pl_text_file_check(&p->source, p->error) && pl_append(&p->text, '\0', p->error);
}

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && strchr(" \t", end[-1]);) *--end = '\0';
    return text;
}

/* Also without the quotes around all of it, within which no comment begins. */
static char *without_comment(char *text) {
    char *close = *text && strchr("\"'", *text) ? strchr(text + 1, *text) : NULL;
    for (char *at = close ? close : text; *at; at++) {
        if (!strchr(";#", *at) || (at > text && !strchr(" \t", at[-1]))) continue;
        *at = '\0';
        break;
    }
    text = trimmed(text);
    if (!close || close[1]) return text;
    *close = '\0';
    return text + 1;
}

static bool begin_section(parser *p, char *heading) {
    char *close = strchr(heading, ']');
    if (!close) return fail(p, "the heading has no closing ']'");
    if (*without_comment(close + 1)) return fail(p, "a heading must have its line to itself");
    *close = '\0';
    pl_section section = {pl_text("%s", trimmed(heading + 1)), .line = p->line};
    p->section = &p->suite->shared;
    if (strcasecmp(section.name, "suite") == 0) return true;
    if (p->suite->sections.count == MOST_SECTIONS)
        return fail(p, "a suite can have at most %d sections", MOST_SECTIONS);
    if (!pl_append(&p->suite->sections, section, p->error)) return false;
    p->section = &p->suite->sections.items[p->suite->sections.count - 1].settings;
    return true;
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcasecmp(word, *words) != 0) words++;
    return *words;
}

static bool add_option(parser *p, pl_option option, char *value) {
    const pl_option_info *info = &pl_options[option];
    const char *file = p->source.name, *slash = strrchr(file, '/');
    if (info->form == PL_LAST_WINS && pl_has_option(p->section, option))
        return fail(p, "%s is given twice in this section", info->name);
    if (info->in_suites == PL_IN_HEAD && p->section != &p->suite->shared)
        return fail(p, "%s holds for all sections, so it belongs under [suite]", info->name);
    bool program = option == PL_OPTION_COMMAND || option == PL_OPTION_GBENCH,
         command = option == PL_OPTION_COMMAND || pl_same_text(info->placeholder, "CMD") ||
                   (option == PL_OPTION_CHECK && strchr(value, '{'));
    if (!command) value = without_comment(value);
    if (program && !*value) return fail(p, "%s needs a value", info->name);
    if (!program && !info->placeholder) {
        if (is_among(value, PL_WORDS("no", "false", "off", "0"))) return true;
        if (!is_among(value, PL_WORDS("yes", "true", "on", "1")))
            return fail(p, "%s takes yes or no", info->name);
    }
    /* A file lies relative to its suite, so that the two can move together. */
    bool relative = (option == PL_OPTION_INPUT || option == PL_OPTION_SOURCE ||
                     option == PL_OPTION_REFERENCE) &&
                    slash && *value && *value != '/';
    return pl_settings_add(p->section, option,
                           pl_text("%.*s%s", relative ? (int)(slash + 1 - file) : 0, file, value),
                           file, p->line, p->error);
}

static bool add_key(parser *p, const char *key, char *value) {
    if (!p->section) return fail(p, "%.40s stands before any [section] heading", key);
    if (strcasecmp(key, "description") == 0) {
        if (p->section == &p->suite->shared)
            p->suite->description = pl_text("%s", without_comment(value));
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

static bool take_line(parser *p) {
    char *text = trimmed(p->text.items), *mark = text + strcspn(text, "=:;#");
    if (!*text || strchr(";#", *text)) return true;
    if (*text == '[') return begin_section(p, text);
    if (*mark != '=' && *mark != ':') return fail(p, "expected [section] or key = value");
    *mark = '\0';
    return add_key(p, trimmed(text), trimmed(mark + 1));
}

static size_t kinds_of_program(const pl_settings *settings) {
    return (size_t)pl_has_option(settings, PL_OPTION_COMMAND) +
           pl_has_option(settings, PL_OPTION_GBENCH);
}

static bool check_keys_suit(parser *p, const pl_settings *settings) {
    bool programs = p->suite->of_programs;
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        if (!pl_has_option(settings, option) ||
            pl_options[option].in_suites != (programs ? PL_IN_PUZZLES : PL_IN_PROGRAMS))
            continue;
        p->line = settings->of[option].items->line;
        return fail(p,
                    programs ? "%s is for puzzles and functions, which need a suite apart from "
                               "commands and programs"
                             : "%s needs a section with a command or a gbench",
                    pl_options[option].name);
    }
    return true;
}

static bool check_sections(parser *p) {
    pl_suite *suite = p->suite;
    const pl_section *first = suite->sections.items, *end = first + suite->sections.count;
    suite->of_programs = kinds_of_program(&suite->shared);
    for (const pl_section *s = first; s < end; s++)
        suite->of_programs |= kinds_of_program(&s->settings) > 0;
    for (const pl_section *s = first; s < end; s++) {
        if (!check_keys_suit(p, &s->settings)) return false;
        size_t own = kinds_of_program(&s->settings);
        p->line = s->line;
        if (suite->of_programs && (own ? own : kinds_of_program(&suite->shared)) != 1)
            return fail(p, "this section needs either a command or a gbench");
    }
    return check_keys_suit(p, &suite->shared);
}

static bool parse(parser *p) {
    while (pl_text_file_peek(&p->source) != PL_END_OF_TEXT)
        if (!read_line(p) || !take_line(p)) return false;
    if (!pl_text_file_check(&p->source, p->error)) return false;
    p->line = 1;
    if (!p->section) return fail(p, "the suite has no [section], and so no cases");
    /* A [suite] section alone is a selection too. */
    return (p->suite->sections.count > 0 ||
            pl_append(&p->suite->sections, ((pl_section){"", .line = 1}), p->error)) &&
           check_sections(p);
}

bool pl_suite_load(pl_suite *suite, const char *name, pl_error *error) {
    *suite = (pl_suite){.description = ""};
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
    bool ok = pl_text_file_open(&p->source, name, text, error) && parse(p);
    pl_text_file_close(&p->source);
    free(p->text.items);
    free(p);
    return ok;
}

void pl_suite_free(pl_suite *suite) {
    for (size_t i = 0; i < suite->sections.count; i++)
        pl_settings_free(&suite->sections.items[i].settings);
    free(suite->sections.items);
    pl_settings_free(&suite->shared);
}

static bool lend_head(const pl_settings *head, pl_settings *flags, uint64_t options,
                      pl_error *error) {
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        if (pl_options[option].in_suites != PL_IN_HEAD || !(options >> option & 1) ||
            (pl_has_option(flags, option) && pl_options[option].form == PL_LAST_WINS))
            continue;
        const pl_words *words = &head->of[option];
        for (size_t i = 0; i < words->count; i++)
            if (!pl_settings_add(flags, option, words->items[i].text, words->items[i].file,
                                 words->items[i].line, error))
                return false;
    }
    return true;
}

bool pl_suites_load(pl_suites *suites, pl_settings *flags, uint64_t options, pl_error *error) {
    const pl_words *names = &flags->of[PL_OPTION_SUITE];
    flags->suites = suites;
    if (!pl_reserve(&suites->all, names->count, error)) return false;
    for (size_t i = 0; i < names->count; i++) {
        pl_suite *suite = &suites->all.items[suites->all.count++];
        if (!pl_suite_load(suite, names->items[i].text, error) ||
            !lend_head(&suite->shared, flags, options, error))
            return false;
        suites->has_problems |= pl_has_option(&suite->shared, PL_OPTION_FUNCTION);
        for (size_t j = 0; j < suite->sections.count; j++)
            suites->has_problems |=
                pl_has_option(&suite->sections.items[j].settings, PL_OPTION_FUNCTION);
        if (i > 0 && suite->of_programs != suites->of_programs)
            return pl_fail(error, PL_BAD_INPUT,
                           "a suite of puzzles cannot go with one of commands or programs");
        suites->of_programs = suite->of_programs;
    }
    return true;
}

void pl_suites_free(pl_suites *suites) {
    for (size_t i = 0; i < suites->all.count; i++) pl_suite_free(&suites->all.items[i]);
    free(suites->all.items);
}

bool pl_selects_programs(const pl_settings *flags) {
    return kinds_of_program(flags) > 0 || (flags->suites && flags->suites->of_programs);
}

bool pl_selects_problems(const pl_settings *flags) {
    return pl_has_option(flags, PL_OPTION_FUNCTION) ||
           (flags->suites && flags->suites->has_problems);
}
