#include "bench/options/settings.h"

#include <stdio.h>

#include "generators/support/number.h"

/* clang-format off */
const pl_option_info pl_options[PL_OPTIONS] = {
    [PL_OPTION_SUITE] = {"suite", "NAME|FILE", PL_REPEATABLE, false,
        "a built-in suite or an INI file; other flags narrow it"},
    [PL_OPTION_PUZZLE] = {"puzzle", "P", PL_COMMA_LIST, true,
        "which puzzle; see 'list puzzles'"},
    [PL_OPTION_FAMILY] = {"family", "F,...", PL_COMMA_LIST, true,
        "families of random instances, or 'all'"},
    [PL_OPTION_SIZE] = {"size", "N,...", PL_COMMA_LIST, true,
        "sizes: numbers, 'judge' (the default) or 'large'"},
    [PL_OPTION_SOLVER] = {"solver", "S", PL_COMMA_LIST, true,
        "which solver; see 'list solvers'"},
    [PL_OPTION_SET] = {"set", "K=V,...", PL_ASSIGNMENTS, true,
        "a family's parameter; several values make a case each"},
    [PL_OPTION_SEED] = {"seed", "S", PL_LAST_WINS, true,
        "seed of the random instances (default 1)"},
    [PL_OPTION_COUNT] = {"count", "K", PL_LAST_WINS, true,
        "instances in each case"},
    [PL_OPTION_INPUT] = {"input", "FILE", PL_REPEATABLE, true,
        "instances from a file instead of a family"},
    [PL_OPTION_SOURCE] = {"source", "FILE", PL_REPEATABLE, false,
        "your own C or C++ solution; it runs with your rights"},
    [PL_OPTION_CFLAGS] = {"cflags", "FLAGS", PL_LAST_WINS, false,
        "compiler flags for it, after the default -O2"},
    [PL_OPTION_PLUGIN] = {"plugin", "FILE", PL_REPEATABLE, false,
        "a shared library of solvers; it runs with your rights"},
    [PL_OPTION_ISA] = {"isa", "I", PL_COMMA_LIST, true,
        "which instruction set; see 'list isas'"},
    [PL_OPTION_TIMEOUT] = {"timeout", "SECONDS", PL_LAST_WINS, false,
        "limit on one solve (default 10)"},
    [PL_OPTION_MEMORY] = {"memory", "MIB", PL_LAST_WINS, false,
        "limit on one worker (default half the machine)"},
    [PL_OPTION_CPU] = {"cpu", "N", PL_LAST_WINS, false,
        "the core to use (default the one it starts on)"},
    [PL_OPTION_BASELINE] = {"baseline", "S", PL_LAST_WINS, true,
        "the solver that speed-ups are against"},
    [PL_OPTION_BUDGET] = {"budget", "SECONDS", PL_LAST_WINS, true,
        "measuring time for each case (default 2)"},
    [PL_OPTION_METRIC] = {"metric", "M", PL_LAST_WINS, false,
        "time (the default) or instructions, counted by callgrind"},
    [PL_OPTION_THRESHOLD] = {"threshold", "PERCENT", PL_LAST_WINS, false,
        "the smallest change that counts (default 3)"},
    [PL_OPTION_STRICT] = {"strict", NULL, PL_LAST_WINS, false,
        "fail on an inconclusive benchmark too"},
    [PL_OPTION_GBENCH] = {"gbench", NULL, PL_LAST_WINS, false,
        "the sides are Google Benchmark programs"},
    [PL_OPTION_COMMAND] = {"command", NULL, PL_LAST_WINS, false,
        "the sides are commands, timed by hyperfine"},
    [PL_OPTION_FILTER] = {"filter", "PATTERN", PL_REPEATABLE, false,
        "only benchmarks whose names match, as in a shell"},
    [PL_OPTION_ACCEPT] = {"accept", "PATTERN", PL_REPEATABLE, false,
        "benchmarks that may be slower without failing"},
    [PL_OPTION_BRIEF] = {"brief", NULL, PL_LAST_WINS, false,
        "do not look into why a benchmark is slower"},
    [PL_OPTION_DRIFT] = {"drift", "PERCENT", PL_LAST_WINS, false,
        "how far times stray between runs (default 25)"},
    [PL_OPTION_COMMIT] = {"commit", "REVISION", PL_LAST_WINS, false,
        "what the run measured (default the lab's own commit)"},
    [PL_OPTION_STORE] = {"store", "DIR", PL_LAST_WINS, false,
        "the history's folder (default results/history)"},
    [PL_OPTION_ALLOCATOR] = {"allocator", "A", PL_LAST_WINS, false,
        "system (the default) or tcmalloc"},
    [PL_OPTION_HEAP] = {"heap", NULL, PL_LAST_WINS, false,
        "profile allocations instead of time"},
    [PL_OPTION_SAMPLES] = {"samples", "N", PL_LAST_WINS, false,
        "the fewest samples for each solver (default 1000)"},
    [PL_OPTION_SHARD] = {"shard", "I/N", PL_LAST_WINS, false,
        "only part I of N of the cases, counted from 1"},
    [PL_OPTION_SHARDS] = {"shards", "N", PL_LAST_WINS, false,
        "how many jobs to split the cases over"},
    [PL_OPTION_RESUME] = {"resume", NULL, PL_LAST_WINS, false,
        "go on with the run in --out, or begin it"},
    [PL_OPTION_DRY_RUN] = {"dry-run", NULL, PL_LAST_WINS, false,
        "only list the cases, with their likely time and memory"},
    [PL_OPTION_WAIT] = {"wait", NULL, PL_LAST_WINS, false,
        "return when the jobs have ended, with the run's status"},
    [PL_OPTION_OUT] = {"out", "DIR", PL_LAST_WINS, false,
        "the folder for the results"},
    [PL_OPTION_FORMAT] = {"format", "F", PL_LAST_WINS, false,
        "what to print; see below"},
    [PL_OPTION_PATH] = {"path", NULL, PL_LAST_WINS, false,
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

static bool add_list(pl_words *words, const pl_option_info *option, pl_word word, const char *text,
                     pl_error *error) {
    bool assigns = option->form == PL_ASSIGNMENTS;
    char key[64] = "";
    for (const char *next = text; next;) {
        const char *item = next;
        size_t length = strcspn(item, assigns ? ",;" : ",");
        next = item[length] ? item + length + 1 : NULL;
        const char *equals = assigns ? memchr(item, '=', length) : NULL;
        if (equals) {
            length -= (size_t)(equals + 1 - item);
            int key_length = (int)trim(&item, (size_t)(equals - item));
            snprintf(key, sizeof key, "%.*s=", key_length < 60 ? key_length : 60, item);
            item = equals + 1;
        }
        length = trim(&item, length);
        if (assigns && (!*key || length == 0))
            return pl_fail(error, PL_BAD_INPUT, "%s takes KEY=VALUE, not '%.80s'", option->name,
                           text);
        if (length == 0)
            return pl_fail(error, PL_BAD_INPUT, "%s has an empty item in '%.80s'", option->name,
                           text);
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

bool pl_words_whole(const pl_words *words, pl_option option, uint64_t least, uint64_t most,
                    uint64_t *value, pl_error *error) {
    return words->count == 0 ||
           pl_parse_whole(pl_options[option].name, words->items->text, least, most, value, error) ||
           pl_fail_word(error, words->items);
}

bool pl_words_real(const pl_words *words, pl_option option, double least, double most,
                   double *value, pl_error *error) {
    return words->count == 0 ||
           pl_parse_real(pl_options[option].name, words->items->text, least, most, value, error) ||
           pl_fail_word(error, words->items);
}

void pl_error_blame(pl_error *error, const pl_word *word) {
    if (word->file) pl_error_prefix(error, "%s:%zu: ", word->file, word->line);
}
