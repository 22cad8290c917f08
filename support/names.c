#include "support/names.h"

#include <ctype.h>
#include <string.h>

enum { COMPARED_CHARACTERS = 40 };

bool pl_names_have(const pl_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->names[i], name) == 0) return true;
    return false;
}

bool pl_is_among(const char *word, const char *list) {
    size_t length = strcspn(word, " ");
    if (length == 0 || word[length]) return false;
    for (const char *at = list; (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
    return false;
}

void pl_names_add(pl_names *names, const char *name) {
    if (names->count < PL_MOST_NAMES && !pl_names_have(names, name))
        names->names[names->count++] = name;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edit distance that ignores case and counts a swap of neighbours as one edit. */
static size_t distance(const char *a, const char *b) {
    size_t rows = strnlen(a, COMPARED_CHARACTERS), columns = strnlen(b, COMPARED_CHARACTERS);
    size_t edits[COMPARED_CHARACTERS + 1][COMPARED_CHARACTERS + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            edits[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            edits[i][j] =
                least(edits[i - 1][j - 1] + differ, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[rows][columns];
}

static const char *nearest(const char *given, const pl_names *valid) {
    const char *best = NULL;
    size_t fewest = strlen(given) / 3 + 2;
    for (size_t i = 0; i < valid->count; i++) {
        size_t edits = distance(given, valid->names[i]);
        if (strlen(given) >= 3 && strstr(valid->names[i], given)) edits = least(edits, 2);
        if (edits < fewest) {
            fewest = edits;
            best = valid->names[i];
        }
    }
    return best;
}

void pl_error_unknown(pl_error *error, const char *kind, const char *given, const pl_names *valid) {
    const char *guess = nearest(given, valid);
    pl_error_set(error, PL_BAD_INPUT, "unknown %s '%.80s'", kind, given);
    if (guess)
        pl_error_append(error, "; did you mean '%s'?", guess);
    else
        pl_error_append(error, ".");
    for (size_t i = 0; i < valid->count; i++)
        pl_error_append(error, "%s%s", i == 0 ? " Valid: " : ", ", valid->names[i]);
    if (valid->count == 0) pl_error_append(error, " There are none to choose from here");
}

const void *pl_choose_among(const void *table, size_t item_bytes, const char *kind,
                            const char *given, pl_error *error) {
    pl_names valid = {0};
    for (const char *item = table;; item += item_bytes) {
        const char *name = *(const char *const *)(const void *)item;
        if (!name) break;
        if (strcmp(name, given) == 0) return item;
        pl_names_add(&valid, name);
    }
    pl_error_unknown(error, kind, given, &valid);
    return NULL;
}
