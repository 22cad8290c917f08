#include "bench/options/words.h"

#include <fnmatch.h>

void pl_add_words(pl_words *to, const pl_words *more) {
    for (size_t i = 0; i < more->count; i++) pl_push(to, more->items[i]);
}

const char *pl_last_text(const pl_words *words) {
    return words->count ? words->items[words->count - 1].text : NULL;
}

const char *pl_joined_text(const pl_words *words) {
    const char *all = "";
    for (size_t i = 0; i < words->count; i++) all = pl_join(all, " ", words->items[i].text);
    return all;
}

const char *pl_spell_option(const pl_word *word) {
    return pl_text("%s%s", word->file ? "" : "--", word->option);
}

static bool means(const pl_word *word, const char *name) {
    return strcmp(word->text, name) == 0 || strcmp(word->text, "all") == 0;
}

bool pl_words_admit(const pl_words *words, const char *name) {
    for (size_t i = 0; i < words->count; i++)
        if (means(&words->items[i], name)) return true;
    return words->count == 0;
}

void pl_words_use(const pl_words *words, const char *name) {
    for (size_t i = 0; i < words->count; i++)
        *words->items[i].used |= means(&words->items[i], name);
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

void pl_error_unmatched(pl_error *error, const pl_words *patterns) {
    const char *last = patterns ? pl_last_text(patterns) : NULL;
    pl_error_set(error, PL_BAD_INPUT, "the selection matches no benchmark");
    if (last && !strchr(last, '*'))
        pl_error_append(error, "; a filter must match the whole name, as '%.80s*' may", last);
}

const char *pl_word_key(const pl_word *word) {
    return pl_text("%.*s", (int)strcspn(word->text, "="), word->text);
}

const char *pl_word_value(const pl_word *word) {
    return strchr(word->text, '=') + 1;
}

const char *pl_word_folder(const pl_word *word) {
    const char *slash = word->file ? strrchr(word->file, '/') : NULL;
    return slash ? pl_text("%.*s", (int)(slash + 1 - word->file), word->file) : NULL;
}

void pl_error_blame(pl_error *error, const pl_word *word) {
    if (word->file) pl_error_place(error, word->file, word->line);
}
