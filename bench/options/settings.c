#include "bench/options/settings.h"

#include <ctype.h>
#include <stdio.h>

#include "support/memory.h"
#include "support/number.h"

/* clang-format off */
const pl_option_info pl_options[PL_OPTIONS] = {
    [PL_OPTION_SUITE] = {"suite", "NAME|FILE",
        PL_FILE_VALUE, PL_REPEATABLE, PL_FLAG_ONLY, PL_SELECTS,
        "a built-in suite or an INI file; other flags narrow it"},
    [PL_OPTION_PUZZLE] = {"puzzle", "P",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "which puzzle; see 'list puzzles'"},
    [PL_OPTION_FAMILY] = {"family", "F,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "families of random instances, or 'all'"},
    [PL_OPTION_SIZE] = {"size", "N,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "sizes such as 16,1k,1M; a puzzle's 'judge' (default) or 'large'"},
    [PL_OPTION_SOLVER] = {"solver", "S",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "which solver; see 'list solvers', or 'own' for yours"},
    [PL_OPTION_SET] = {"set", "K=V,...",
        PL_TEXT_VALUE, PL_ASSIGNMENTS, PL_IN_SECTIONS, PL_SELECTS,
        "values for {K}, an argument or a parameter; a table for each"},
    [PL_OPTION_VARY] = {"vary", "K=V,...",
        PL_TEXT_VALUE, PL_ASSIGNMENTS, PL_IN_SECTIONS, PL_SELECTS,
        "values for {K} in a command or --cflags; a row for each"},
    [PL_OPTION_SEED] = {"seed", "S",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "seed of the random instances (default 1)"},
    [PL_OPTION_COUNT] = {"count", "K",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "instances in each case"},
    [PL_OPTION_INPUT] = {"input", "FILE",
        PL_FILE_BY_SUITE_VALUE, PL_REPEATABLE, PL_IN_SECTIONS, PL_SELECTS,
        "instances from a file instead of a family"},
    [PL_OPTION_FUNCTION] = {"function", "NAME,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "the function to time or check, or several to compare"},
    [PL_OPTION_GENERATE] = {"generate", "CMD",
        PL_SHELL_LINE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "prints its instances as JSON Lines, for {size} {seed} {count}"},
    [PL_OPTION_REFERENCE] = {"reference", "FILE",
        PL_FILE_BY_SUITE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "code that gives the right answers (default \"expected\", or the first source)"},
    [PL_OPTION_SOURCE] = {"source", "FILE|DIR",
        PL_FILE_BY_SUITE_VALUE, PL_REPEATABLE, PL_IN_SECTIONS, PL_SELECTS,
        "your C, C++ or Python files; they run with your rights"},
    [PL_OPTION_CFLAGS] = {"cflags", "FLAGS",
        PL_TEXT_VALUE, PL_REPEATABLE, PL_IN_SECTIONS, PL_DEFINES,
        "compiler flags for them, after the default -O2"},
    [PL_OPTION_COMPILER] = {"compiler", "NAME,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "compilers for them, such as gcc,clang; a variant for each"},
    [PL_OPTION_PLUGIN] = {"plugin", "FILE",
        PL_FILE_VALUE, PL_REPEATABLE, PL_FLAG_ONLY, PL_SELECTS,
        "a shared library of solvers; it runs with your rights"},
    [PL_OPTION_ISA] = {"isa", "I",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "which instruction set; see 'list isas'"},
    [PL_OPTION_TIMEOUT] = {"timeout", "SECONDS",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_HEAD, PL_DEFINES,
        "limit on one call (default 10), or one run of a program (600)"},
    [PL_OPTION_MEMORY] = {"memory", "MIB",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_HEAD, PL_DEFINES,
        "limit on one process (default half the machine)"},
    [PL_OPTION_CPU] = {"cpu", "N,...|all",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "the cores to use (default as many as the code needs)"},
    [PL_OPTION_BASELINE] = {"baseline", "S",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "the variant that speed-ups are against"},
    [PL_OPTION_BUDGET] = {"budget", "SECONDS",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "measuring time for each table, or each benchmark of a gate (default 2)"},
    [PL_OPTION_TIME_LIMIT] = {"time-limit", "SECONDS",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_HEAD, PL_INCIDENTAL,
        "hard limit on all the measuring, building aside"},
    [PL_OPTION_METRIC] = {"metric", "M",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_HEAD, PL_DEFINES,
        "time (the default), instructions or memory"},
    [PL_OPTION_EXPLAIN] = {"explain", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "also count a call's instructions, misses and allocations"},
    [PL_OPTION_THRESHOLD] = {"threshold", "PERCENT",
        PL_PERCENT_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_SELECTS,
        "the smallest change that counts (default 3; among commits 1)"},
    [PL_OPTION_STRICT] = {"strict", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_IN_HEAD, PL_DEFINES,
        "fail on an inconclusive or a removed benchmark too"},
    [PL_OPTION_PROGRAM] = {NULL, NULL,
        PL_NO_VALUE, PL_REPEATABLE, PL_IN_SECTIONS, PL_DEFINES,
        NULL},
    [PL_OPTION_BUILD] = {"build", "CMD",
        PL_SHELL_LINE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "builds a revision of your repository, in a cached checkout"},
    [PL_OPTION_OVERLAY] = {"overlay", "PATH,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_DEFINES,
        "files of the working tree to copy over every checkout"},
    [PL_OPTION_SHARED] = {"shared", "PATH,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_HEAD, PL_INCIDENTAL,
        "code outside the checkouts that every revision is meant to use"},
    [PL_OPTION_REVISIONS] = {"revisions", "A..B|A,B,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_FLAG_ONLY, PL_SELECTS,
        "time these commits against each other"},
    [PL_OPTION_VARIANTS] = {"variants", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "compare a program's benchmarks with each other"},
    [PL_OPTION_NAME] = {"name", "N,...",
        PL_TEXT_VALUE, PL_COMMA_LIST, PL_IN_SECTIONS, PL_SELECTS,
        "a name for each command or program"},
    [PL_OPTION_SETUP] = {"setup", "CMD",
        PL_SHELL_LINE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "run once before a table's programs are timed"},
    [PL_OPTION_PREPARE] = {"prepare", "CMD",
        PL_SHELL_LINE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "run before every run of a program, untimed"},
    [PL_OPTION_CLEANUP] = {"cleanup", "CMD",
        PL_SHELL_LINE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "run once after they are timed"},
    [PL_OPTION_STDIN] = {"stdin", "FILE",
        PL_FILE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "what every run of a command reads; - for the lab's own input"},
    [PL_OPTION_CHECK] = {"check", "HOW",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "exact, unordered, close, none (commands' default) or a command"},
    [PL_OPTION_FIGURES] = {"figures", "FORMAT",
        PL_SHELL_LINE_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "catch2, nanobench, go, criterion, none, or a pattern for its times"},
    [PL_OPTION_SHELL] = {"shell", "PROGRAM",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "the commands' shell, or none (default sh, if one needs it)"},
    [PL_OPTION_IGNORE_FAILURE] = {"ignore-failure", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_IN_SECTIONS, PL_DEFINES,
        "time a command whatever its exit status"},
    [PL_OPTION_FILTER] = {"filter", "PATTERN",
        PL_TEXT_VALUE, PL_REPEATABLE, PL_IN_SECTIONS, PL_SELECTS,
        "only benchmarks whose names match, as in a shell"},
    [PL_OPTION_ACCEPT] = {"accept", "PATTERN",
        PL_TEXT_VALUE, PL_REPEATABLE, PL_IN_HEAD, PL_DEFINES,
        "benchmarks that may be slower without failing"},
    [PL_OPTION_BRIEF] = {"brief", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_IN_HEAD, PL_DEFINES,
        "do not profile a benchmark that is slower"},
    [PL_OPTION_DRIFT] = {"drift", "PERCENT",
        PL_PERCENT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_DEFINES,
        "how far the machine's speed may differ between runs (default 25)"},
    [PL_OPTION_COMMIT] = {"commit", "REVISION",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_DEFINES,
        "the commit that was measured (default the one checked out then)"},
    [PL_OPTION_STORE] = {"store", "DIR",
        PL_FOLDER_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_DEFINES,
        "the history's folder (default results/history)"},
    [PL_OPTION_ALLOCATOR] = {"allocator", "A",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_DEFINES,
        "system (the default) or tcmalloc"},
    [PL_OPTION_HEAP] = {"heap", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_DEFINES,
        "profile allocations instead of time"},
    [PL_OPTION_SAMPLES] = {"samples", "N",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_DEFINES,
        "the fewest samples for each variant (default 1000)"},
    [PL_OPTION_SHARD] = {"shard", "I/N",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "only part I of N of the cases, counted from 1"},
    [PL_OPTION_SHARDS] = {"shards", "N",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "how many jobs to split the cases over"},
    [PL_OPTION_RESUME] = {"resume", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "go on with the run in --out, or begin it"},
    [PL_OPTION_DRY_RUN] = {"dry-run", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "build, but only list the cases with their likely time"},
    [PL_OPTION_WAIT] = {"wait", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "return when the jobs have ended, with the run's status"},
    [PL_OPTION_OUT] = {"out", "DIR",
        PL_FOLDER_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "the folder for the results"},
    [PL_OPTION_TITLE] = {"title", "TEXT",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "the page's title (default what was compared)"},
    [PL_OPTION_FORMAT] = {"format", "F",
        PL_TEXT_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_INCIDENTAL,
        "what to print; see below"},
    [PL_OPTION_PATH] = {"path", NULL,
        PL_NO_VALUE, PL_LAST_WINS, PL_FLAG_ONLY, PL_DEFINES,
        "after each answer, a tab and the moves of a shortest path"},
};
/* clang-format on */

/* The word has all but its text. */
static void add_word(pl_words *words, pl_word word, const char *text) {
    word.text = text;
    word.used = pl_keep_zeros(1, sizeof *word.used);
    pl_push(words, word);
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

static bool add_list(pl_words *words, const pl_option_info *option, pl_word word, pl_error *error) {
    const char *text = word.text;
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
        add_word(words, word, pl_text("%s%.*s", key, (int)length, item));
    }
    return true;
}

bool pl_settings_add(pl_settings *settings, pl_option option, pl_word word, pl_error *error) {
    const pl_option_info *info = &pl_options[option];
    pl_words *words = &settings->of[option];
    if (!word.option) word.option = info->name;
    bool may_be_empty = info->type == PL_NO_VALUE || option == PL_OPTION_CFLAGS;
    if (!*word.text && !may_be_empty)
        return pl_fail_at_word(error, &word, "%s needs a value", info->name);
    if (info->form == PL_COMMA_LIST || info->form == PL_ASSIGNMENTS)
        return add_list(words, info, word, error) || pl_fail_word(error, &word);
    if (info->form == PL_LAST_WINS) words->count = 0;
    size_t length = strlen(word.text);
    if (info->type == PL_PERCENT_VALUE && word.text[length - 1] == '%')
        length = trim(&word.text, length - 1);
    add_word(words, word, pl_text("%.*s", (int)length, word.text));
    return true;
}

bool pl_has_option(const pl_settings *settings, pl_option option) {
    return settings->of[option].count > 0;
}

bool pl_words_whole(const pl_words *words, uint64_t least, uint64_t most, uint64_t *value,
                    pl_error *error) {
    const pl_word *word = words->items;
    return words->count == 0 ||
           pl_parse_whole(word->option, word->text, least, most, value, error) ||
           pl_fail_word(error, word);
}

bool pl_words_real(const pl_words *words, double least, double most, double *value,
                   pl_error *error) {
    const pl_word *word = words->items;
    return words->count == 0 ||
           pl_parse_real(word->option, word->text, least, most, value, error) ||
           pl_fail_word(error, word);
}
