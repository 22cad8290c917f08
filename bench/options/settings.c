#include "bench/options/settings.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>

#include "support/memory.h"
#include "support/number.h"

/* clang-format off */
const pl_option_info pl_options[PL_OPTIONS] = {
    [PL_OPTION_SUITE] = {"suite", "NAME|FILE", PL_REPEATABLE, 0,
        "a built-in suite or an INI file; other flags narrow it"},
    [PL_OPTION_PUZZLE] = {"puzzle", "P", PL_COMMA_LIST, PL_IN_PUZZLES,
        "which puzzle; see 'list puzzles'"},
    [PL_OPTION_FAMILY] = {"family", "F,...", PL_COMMA_LIST, PL_IN_PUZZLES,
        "families of random instances, or 'all'"},
    [PL_OPTION_SIZE] = {"size", "N,...", PL_COMMA_LIST, PL_IN_PUZZLES,
        "sizes: numbers, 'judge' (the default) or 'large'"},
    [PL_OPTION_SOLVER] = {"solver", "S", PL_COMMA_LIST, PL_IN_PUZZLES,
        "which solver; see 'list solvers', or 'own' for yours"},
    [PL_OPTION_SET] = {"set", "K=V,...", PL_ASSIGNMENTS, PL_IN_ANY,
        "a family's parameter, or a value for {K}; a case for each"},
    [PL_OPTION_VARY] = {"vary", "K=V,...", PL_ASSIGNMENTS, PL_IN_ANY,
        "a value for {K} in a command or --cflags; a variant for each"},
    [PL_OPTION_SEED] = {"seed", "S", PL_LAST_WINS, PL_IN_PUZZLES,
        "seed of the random instances (default 1)"},
    [PL_OPTION_COUNT] = {"count", "K", PL_LAST_WINS, PL_IN_PUZZLES,
        "instances in each case"},
    [PL_OPTION_INPUT] = {"input", "FILE", PL_REPEATABLE, PL_IN_PUZZLES,
        "instances from a file instead of a family"},
    [PL_OPTION_FUNCTION] = {"function", "NAME,...", PL_COMMA_LIST, PL_IN_PUZZLES,
        "your own problem: the function that its solutions define"},
    [PL_OPTION_GENERATE] = {"generate", "CMD", PL_LAST_WINS, PL_IN_PUZZLES,
        "prints its instances as JSON Lines, for {size} {seed} {count}"},
    [PL_OPTION_REFERENCE] = {"reference", "FILE", PL_LAST_WINS, PL_IN_PUZZLES,
        "its right solution (default \"expected\", or the first source)"},
    [PL_OPTION_SOURCE] = {"source", "FILE|DIR", PL_REPEATABLE, PL_IN_PUZZLES,
        "your C, C++ or Python solutions; they run with your rights"},
    [PL_OPTION_CFLAGS] = {"cflags", "FLAGS", PL_REPEATABLE, PL_IN_PUZZLES,
        "compiler flags for them, after the default -O2"},
    [PL_OPTION_PLUGIN] = {"plugin", "FILE", PL_REPEATABLE, 0,
        "a shared library of solvers; it runs with your rights"},
    [PL_OPTION_ISA] = {"isa", "I", PL_COMMA_LIST, PL_IN_PUZZLES,
        "which instruction set; see 'list isas'"},
    [PL_OPTION_TIMEOUT] = {"timeout", "SECONDS", PL_LAST_WINS, PL_IN_HEAD,
        "limit on one solve (default 10), or one run of a program (600)"},
    [PL_OPTION_MEMORY] = {"memory", "MIB", PL_LAST_WINS, PL_IN_HEAD,
        "limit on one process (default half the machine)"},
    [PL_OPTION_CPU] = {"cpu", "N,...|all", PL_LAST_WINS, 0,
        "the cores to use (default as many as the code needs)"},
    [PL_OPTION_BASELINE] = {"baseline", "S", PL_LAST_WINS, PL_IN_ANY,
        "the variant that speed-ups are against"},
    [PL_OPTION_BUDGET] = {"budget", "SECONDS", PL_LAST_WINS, PL_IN_ANY,
        "measuring time for each case (default 2)"},
    [PL_OPTION_TIME_LIMIT] = {"time-limit", "SECONDS", PL_LAST_WINS, PL_IN_HEAD,
        "hard limit on all the measuring, building aside"},
    [PL_OPTION_METRIC] = {"metric", "M", PL_LAST_WINS, PL_IN_HEAD,
        "time (the default), instructions or memory"},
    [PL_OPTION_THRESHOLD] = {"threshold", "PERCENT", PL_LAST_WINS, PL_IN_ANY,
        "the smallest change that counts (default 3; among commits 1)"},
    [PL_OPTION_STRICT] = {"strict", NULL, PL_LAST_WINS, PL_IN_HEAD,
        "fail on an inconclusive benchmark too"},
    [PL_OPTION_GBENCH] = {"gbench", NULL, PL_REPEATABLE, PL_IN_PROGRAMS,
        "the operands are Google Benchmark programs"},
    [PL_OPTION_COMMAND] = {"command", NULL, PL_REPEATABLE, PL_IN_PROGRAMS,
        "the operands are commands, timed by hyperfine"},
    [PL_OPTION_BUILD] = {"build", "CMD", PL_LAST_WINS, PL_IN_PROGRAMS,
        "builds a revision of your repository, in a cached checkout"},
    [PL_OPTION_OVERLAY] = {"overlay", "PATH,...", PL_COMMA_LIST, PL_IN_PROGRAMS,
        "files of the working tree to copy over every checkout"},
    [PL_OPTION_REVISIONS] = {"revisions", "A..B|A,B,...", PL_COMMA_LIST, 0,
        "race these commits in the same rounds"},
    [PL_OPTION_VARIANTS] = {"variants", NULL, PL_LAST_WINS, PL_IN_PROGRAMS,
        "race a program's functions against each other"},
    [PL_OPTION_NAME] = {"name", "N,...", PL_COMMA_LIST, PL_IN_PROGRAMS,
        "a name for each command or program"},
    [PL_OPTION_SETUP] = {"setup", "CMD", PL_LAST_WINS, PL_IN_PROGRAMS,
        "run before each case, untimed"},
    [PL_OPTION_PREPARE] = {"prepare", "CMD", PL_LAST_WINS, PL_IN_PROGRAMS,
        "run before every run of a program, untimed"},
    [PL_OPTION_CLEANUP] = {"cleanup", "CMD", PL_LAST_WINS, PL_IN_PROGRAMS,
        "run after each case, untimed"},
    [PL_OPTION_STDIN] = {"stdin", "FILE", PL_LAST_WINS, PL_IN_PROGRAMS,
        "what every run of a command reads; - for the lab's own input"},
    [PL_OPTION_CHECK] = {"check", "HOW", PL_LAST_WINS, PL_IN_ANY,
        "exact, unordered, close, none (commands' default) or a command"},
    [PL_OPTION_SHELL] = {"shell", "PROGRAM", PL_LAST_WINS, PL_IN_PROGRAMS,
        "the commands' shell, or none (default sh, if one needs it)"},
    [PL_OPTION_IGNORE_FAILURE] = {"ignore-failure", NULL, PL_LAST_WINS, PL_IN_PROGRAMS,
        "time a command whatever its exit status"},
    [PL_OPTION_FILTER] = {"filter", "PATTERN", PL_REPEATABLE, PL_IN_PROGRAMS,
        "only benchmarks whose names match, as in a shell"},
    [PL_OPTION_ACCEPT] = {"accept", "PATTERN", PL_REPEATABLE, PL_IN_HEAD,
        "benchmarks that may be slower without failing"},
    [PL_OPTION_BRIEF] = {"brief", NULL, PL_LAST_WINS, PL_IN_HEAD,
        "do not look into why a benchmark is slower"},
    [PL_OPTION_DRIFT] = {"drift", "PERCENT", PL_LAST_WINS, 0,
        "how far times stray between runs (default 25)"},
    [PL_OPTION_COMMIT] = {"commit", "REVISION", PL_LAST_WINS, 0,
        "what the run measured (default the lab's own commit)"},
    [PL_OPTION_STORE] = {"store", "DIR", PL_LAST_WINS, 0,
        "the history's folder (default results/history)"},
    [PL_OPTION_ALLOCATOR] = {"allocator", "A", PL_LAST_WINS, 0,
        "system (the default) or tcmalloc"},
    [PL_OPTION_HEAP] = {"heap", NULL, PL_LAST_WINS, 0,
        "profile allocations instead of time"},
    [PL_OPTION_SAMPLES] = {"samples", "N", PL_LAST_WINS, 0,
        "the fewest samples for each variant (default 1000)"},
    [PL_OPTION_SHARD] = {"shard", "I/N", PL_LAST_WINS, 0,
        "only part I of N of the cases, counted from 1"},
    [PL_OPTION_SHARDS] = {"shards", "N", PL_LAST_WINS, 0,
        "how many jobs to split the cases over"},
    [PL_OPTION_RESUME] = {"resume", NULL, PL_LAST_WINS, 0,
        "go on with the run in --out, or begin it"},
    [PL_OPTION_DRY_RUN] = {"dry-run", NULL, PL_LAST_WINS, 0,
        "only list the cases, with their likely time and memory"},
    [PL_OPTION_WAIT] = {"wait", NULL, PL_LAST_WINS, 0,
        "return when the jobs have ended, with the run's status"},
    [PL_OPTION_OUT] = {"out", "DIR", PL_LAST_WINS, 0,
        "the folder for the results"},
    [PL_OPTION_FORMAT] = {"format", "F", PL_LAST_WINS, 0,
        "what to print; see below"},
    [PL_OPTION_PATH] = {"path", NULL, PL_LAST_WINS, 0,
        "after each answer, a tab and the moves of a shortest path"},
};
/* clang-format on */

/* The new word is `head` followed by `tail`. */
static bool add_word(pl_words *words, pl_word word, const char *head, size_t head_length,
                     const char *tail, size_t tail_length, pl_error *error) {
    if (!pl_reserve(words, 1, error)) return false;
    if (asprintf(&word.text, "%.*s%.*s", (int)head_length, head, (int)tail_length, tail) < 0)
        return pl_fail_memory(error);
    words->items[words->count++] = word;
    return true;
}

static size_t trim(const char **text, size_t length) {
    for (; length > 0 && strchr(" \t", **text); length--) ++*text;
    while (length > 0 && strchr(" \t", (*text)[length - 1])) length--;
    return length;
}

static bool opens_with_key(const char *text) {
    static const char *const blank = " \t";
    text += strspn(text, blank);
    if (!isalpha((unsigned char)*text) && *text != '_') return false;
    while (isalnum((unsigned char)*text) || *text == '_' || *text == '-') text++;
    return text[strspn(text, blank)] == '=';
}

/* A semicolon parts assignments, as in a run's `params`, or numbers. Elsewhere it is in a value. */
static size_t item_length(const char *item, bool assigns) {
    const char *end = item;
    for (; *end && *end != ','; end++)
        if (assigns && *end == ';' &&
            (opens_with_key(end + 1) || (end > item && isdigit((unsigned char)end[-1]) &&
                                         isdigit((unsigned char)end[1 + (end[1] == ' ')]))))
            break;
    return (size_t)(end - item);
}

/* As "day=01,02" is, whose later zeros are then no surprise. */
static bool is_padded(const char *list) {
    const char *equals = strchr(list, '='), *first = equals ? equals + 1 : list;
    return *first == '0' && isdigit((unsigned char)first[1]);
}

static bool add_list(pl_words *words, const pl_option_info *option, pl_word word, const char *text,
                     pl_error *error) {
    bool assigns = option->form == PL_ASSIGNMENTS;
    const char *key = "";
    for (const char *next = text; next;) {
        const char *item = next;
        size_t length = item_length(item, assigns);
        next = item[length] ? item + length + 1 : NULL;
        const char *equals = assigns && opens_with_key(item) ? memchr(item, '=', length) : NULL;
        if (equals) {
            length -= (size_t)(equals + 1 - item);
            int key_length = (int)trim(&item, (size_t)(equals - item));
            key = pl_text("%.*s=", key_length, item);
            item = equals + 1;
        }
        length = trim(&item, length);
        if (assigns && !*key)
            return pl_fail(error, PL_BAD_INPUT, "%s takes KEY=VALUE, not '%.80s'", option->name,
                           text);
        if (length == 0)
            return pl_fail(error, PL_BAD_INPUT, "%s has an empty item in '%.80s'", option->name,
                           text);
        const char *comma = item > text + 1 && item[-1] == ',' ? item - 1 : NULL;
        if (comma && isdigit((unsigned char)comma[-1]) && *item == '0' && length > 1 &&
            strspn(item, "0123456789") == length && !is_padded(text))
            return pl_fail(
                error, PL_BAD_INPUT,
                "%s has '%.80s', in which a comma seems to be part of a number; write a decimal "
                "point and no marks between thousands, or a space after the comma",
                option->name, text);
        if (!add_word(words, word, key, strlen(key), item, length, error)) return false;
    }
    return true;
}

bool pl_settings_add(pl_settings *settings, pl_option option, const char *text, const char *file,
                     size_t line, pl_error *error) {
    const pl_option_info *info = &pl_options[option];
    pl_words *words = &settings->of[option];
    pl_word word = {.file = file, .line = line};
    bool ok;
    if (info->placeholder && !*text && option != PL_OPTION_CFLAGS)
        ok = pl_fail(error, PL_BAD_INPUT, "%s needs a value", info->name);
    else if (info->form == PL_COMMA_LIST || info->form == PL_ASSIGNMENTS)
        ok = add_list(words, info, word, text, error);
    else
        ok = add_word(words, word, "", 0, text, strlen(text), error);
    if (ok && info->form == PL_LAST_WINS && words->count == 2) {
        free(words->items[0].text);
        words->items[0] = words->items[--words->count];
    }
    return ok || pl_fail_word(error, &word);
}

void pl_settings_free(pl_settings *settings) {
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        pl_words *words = &settings->of[option];
        for (size_t i = 0; i < words->count; i++) free(words->items[i].text);
        free(words->items);
    }
}

const char *pl_last_text(const pl_words *words) {
    return words->count ? words->items[words->count - 1].text : NULL;
}

bool pl_has_option(const pl_settings *settings, pl_option option) {
    return settings->of[option].count > 0;
}

bool pl_words_match(const pl_words *patterns, const char *name) {
    for (size_t i = 0; patterns && i < patterns->count; i++)
        if (strcmp(patterns->items[i].text, name) == 0 ||
            fnmatch(patterns->items[i].text, name, 0) == 0)
            return true;
    return false;
}

bool pl_passes_filters(const pl_words *patterns, const char *name) {
    return !patterns || patterns->count == 0 || pl_words_match(patterns, name);
}

bool pl_words_whole(const pl_words *words, pl_option option, uint64_t least, uint64_t most,
                    uint64_t *value, pl_error *error) {
    return words->count == 0 ||
           pl_parse_whole(pl_options[option].name, words->items->text, least, most, value, error) ||
           pl_fail_word(error, words->items);
}

bool pl_words_real(const pl_words *words, pl_option option, double least, double most,
                   double *value, pl_error *error) {
    if (words->count == 0) return true;
    char *text = words->items->text, *sign = strrchr(text, '%');
    if (sign && !sign[1] && strcmp(pl_options[option].placeholder, "PERCENT") == 0)
        text[trim(&(const char *){text}, (size_t)(sign - text))] = '\0';
    return pl_parse_real(pl_options[option].name, text, least, most, value, error) ||
           pl_fail_word(error, words->items);
}

void pl_error_blame(pl_error *error, const pl_word *word) {
    if (word->file) pl_error_prefix(error, "%s:%zu: ", word->file, word->line);
}

void pl_error_unmatched(pl_error *error, const pl_words *patterns) {
    const char *last = patterns ? pl_last_text(patterns) : NULL;
    pl_error_set(error, PL_BAD_INPUT, "the selection matches no benchmark");
    if (last && !strchr(last, '*'))
        pl_error_append(error, "; a filter must match the whole name, as '%.80s*' may", last);
}
