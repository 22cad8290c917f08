#include "bench/system/shell.h"

#include <elf.h>
#include <wordexp.h>

#include "bench/system/files.h"
#include "bench/system/text.h"

#define PLAIN "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+-.,/:@%"

enum { DEEPEST = 64 };

void pl_print_word(const char *word, FILE *out) {
    if (*word && !word[strspn(word, PLAIN "=")])
        fputs(word, out);
    else
        pl_print_quoted(word, out);
}

/* What the shell has open at a place in a command: quotes, backquotes and parentheses. */
typedef struct {
    char open[DEEPEST];
    size_t depth;
} nesting;

static char innermost(const nesting *n) {
    return (char)(n->depth ? n->open[n->depth - 1] : '\0');
}

static void follow(nesting *n, char before, char next) {
    char open = innermost(n);
    bool opens = next == '`' || (next == '(' && (open != '"' || before == '$')) ||
                 (open != '"' && (next == '"' || next == '\''));
    if (open && next == (open == '(' ? ')' : open))
        n->depth--;
    else if (open != '\'' && opens && n->depth < DEEPEST)
        n->open[n->depth++] = next;
}

static pl_binding *binding_at(const char *at, const pl_bindings *bindings) {
    for (size_t i = 0; *at == '{' && i < bindings->count; i++) {
        size_t length = strlen(bindings->items[i].key);
        if (strncmp(at + 1, bindings->items[i].key, length) == 0 && at[length + 1] == '}')
            return &bindings->items[i];
    }
    return NULL;
}

/* A line end would end a comment, and backquotes have an escape of their own. Before a
 * redirection, a bare number would be its descriptor. */
static bool print_value(const char *value, char after, const nesting *n, FILE *out) {
    char open = innermost(n);
    bool descriptor = (after == '<' || after == '>') && open != '"' && open != '\'' &&
                      !value[strspn(value, "0123456789")];
    if (descriptor) return fprintf(out, "'%s'", value) >= 0;
    if (!value[strspn(value, PLAIN)]) return fputs(value, out) >= 0;
    if (strchr(value, '\n') || (memchr(n->open, '`', n->depth) && strpbrk(value, "`\\$")))
        return false;
    if (open == '"' || open == '\'') fputc(open, out);
    pl_print_quoted(value, out);
    if (open == '"' || open == '\'') fputc(open, out);
    return true;
}

/* Without `error`, no shell reads the text. */
static const char *fill(const char *text, const pl_bindings *bindings, pl_error *error) {
    pl_text_stream stream;
    FILE *out = pl_open_text(&stream);
    char before = '\0';
    nesting n = {.depth = 0};
    bool ok = true;
    for (const char *at = text; ok && *at; before = *at++) {
        /* ${KEY} is the shell's own variable. */
        pl_binding *binding = before == '$' ? NULL : binding_at(at, bindings);
        if (binding) {
            binding->used = true;
            at += strlen(binding->key) + 1;
            if (!error)
                fputs(binding->value, out);
            else if (!print_value(binding->value, at[1], &n, out))
                ok = pl_fail(error, PL_BAD_INPUT,
                             "the value '%.80s' cannot be quoted where {%s} stands in '%s'",
                             binding->value, binding->key, text);
            continue;
        }
        fputc(*at, out);
        if (*at == '\\' && at[1] && innermost(&n) != '\'')
            fputc(*++at, out);
        else
            follow(&n, before, *at);
    }
    const char *filled = pl_close_text(&stream);
    return ok ? filled : NULL;
}

const char *pl_fill_text(const char *text, const pl_bindings *bindings) {
    return fill(text, bindings, NULL);
}

const char *pl_fill_command(const char *command, const pl_bindings *bindings, pl_error *error) {
    return fill(command, bindings, error);
}

/* Only a shell runs its own built-in commands, and a script that does not begin with #!. */
bool pl_needs_shell(const char *command, const char *folder) {
    if (strpbrk(command, "|&;<>(){}$`*?[#~\n")) return true;
    char magic[SELFMAG] = "";
    command += strspn(command, " \t");
    const char *name = pl_text("%.*s", (int)strcspn(command, " \t"), command);
    const char *path = strchr(name, '/') ? pl_path_in(folder, name) : pl_find_on_path(name);
    FILE *file = path && !strchr(name, '=') ? fopen(path, "re") : NULL;
    if (!file) return true;
    bool whole = fread(magic, sizeof magic, 1, file) == 1;
    fclose(file);
    return !whole || (memcmp(magic, ELFMAG, SELFMAG) != 0 && memcmp(magic, "#!", 2) != 0);
}

static size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words && words[count]) count++;
    return count;
}

const char *const *pl_join_words(const char *const *first, const char *const *second) {
    size_t before = count_words(first), count = before + count_words(second);
    const char **all = pl_keep_zeros(count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = pl_text("%s", i < before ? first[i] : second[i - before]);
    return all;
}

const char *const *pl_split_words(const char *command, const char *const *more) {
    wordexp_t split;
    if (wordexp(command, &split, WRDE_NOCMD) != 0) return NULL;
    const char *const *words =
        split.we_wordc ? pl_join_words((const char *const *)split.we_wordv, more) : NULL;
    wordfree(&split);
    return words;
}
