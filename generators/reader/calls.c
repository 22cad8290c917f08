/* Finds instances and their answers in test code: a call of the function, and the assertion or the
 * comment around it. */
#include <stdio.h>

#include "generators/reader/scanner.h"
#include "support/names.h"

static bool advance_twice(pl_scanner *s) {
    if (!pl_advance(s)) return false;
    return pl_advance(s);
}

/* An assertion may be broken over lines before its call. */
enum { LINES_OF_AN_ASSERTION = 3 };

static bool at_word(const pl_lexer *lexer, const char *word) {
    return lexer->kind == PL_TOKEN_WORD && strcmp(lexer->text, word) == 0;
}

/* For a user's problem, any of its functions has the one signature. */
static const pl_signature *signature_named(const pl_gathering *g, const char *word) {
    const char *name = strrchr(word, '.') ? strrchr(word, '.') + 1 : word;
    for (const char *const *function = g->problem ? g->problem->functions : NULL;
         function && *function; function++)
        if (strcmp(*function, name) == 0) return &g->problem->signature;
    PL_FOR_EACH_SIGNATURE {
        if (!g->problem && strcmp(signature->name, name) == 0) return signature;
    }
    return NULL;
}

/* Moves into a value that is written out, if one begins here. The `[]` of a declaration is none. */
static bool open_literal(pl_scanner *s, int *closing, bool *found) {
    pl_lexer *lexer = s->lexer;
    if (!pl_open_list(lexer, closing, s->g->error)) return false;
    int after = *closing && lexer->kind == *closing ? pl_lex_peek(lexer) : 0;
    *found = after ? after > 0 && after < 0x80 && strchr(",);=\n", after) != NULL
                   : pl_at_scalar(lexer) ||
                         (*closing && (pl_closing_mark(lexer->kind) || pl_at_type_word(lexer)));
    *found |= after == PL_END_OF_TEXT;
    return true;
}

/* `key` is NULL if the argument comes in its place in a call that has none but such. */
static bool read_argument(pl_scanner *s, const char *key, int closing) {
    pl_gathering *g = s->g;
    size_t line = s->lexer->line;
    pl_field field = key && g->problem ? pl_field_named(key) : pl_field_for(g, key);
    if (!field.name)
        return pl_fail_here(g->error, s->lexer, "%.40s is no argument of this function", key);
    if (key && !pl_make_room_for(s, field.name, line)) return false;
    g->unnamed += !key;
    s->section = PL_INPUT;
    return pl_gather_value(g, field, line, closing) && pl_end_value(s, line);
}

/* Stops at the closing parenthesis, or else where the call turns out to be something else. */
static bool read_arguments(pl_scanner *s, const pl_signature *signature) {
    pl_lexer *lexer = s->lexer;
    const pl_problem *problem = s->g->problem;
    size_t arity = problem ? problem->arity : pl_signature_arity(signature);
    bool in_order = true;
    for (size_t place = 0; lexer->kind != ')'; place++) {
        char key[PL_KEY_BYTES] = "";
        if (lexer->kind == PL_TOKEN_WORD && pl_lex_peek(lexer) == '=') {
            if (problem)
                snprintf(key, sizeof key, "%s", lexer->text);
            else
                pl_plain_name(lexer, key);
            if (!advance_twice(s)) return false;
        }
        int closing;
        bool literal;
        if (!open_literal(s, &closing, &literal)) return false;
        /* In C, a list's length follows it. */
        bool length = !in_order && lexer->kind == PL_TOKEN_INTEGER && !closing && !problem && !*key;
        in_order &= literal && !*key;
        if (literal && !length && (place < arity || *key || problem)) {
            if (in_order && place == 0 && !pl_flush(s)) return false;
            const char *own = *key                         ? key
                              : in_order || place >= arity ? NULL
                              : problem                    ? problem->keys[place]
                                                           : signature->parameters[place].key;
            if (!read_argument(s, own, closing)) return false;
        } else if (closing || (!literal && lexer->kind != PL_TOKEN_WORD)) {
            return true;
        } else {
            place -= length;
            if (!pl_advance(s)) return false;
        }
        if (lexer->kind != ',') return true;
        if (!pl_advance(s)) return false;
    }
    return true;
}

static bool claim(pl_scanner *s, pl_characters *json, size_t line) {
    pl_gathering *g = s->g;
    pl_characters *own = &g->claims[PL_EXPECTED].json, earlier = *own;
    if (g->record.values.count == 0)
        return pl_fail_at(
            g->error, s->lexer->source.name, line,
            "the arguments of this call are not written out, so its answer cannot be checked");
    if (earlier.count > 0 && strcmp(earlier.items, json->items) != 0)
        return pl_fail_at(g->error, s->lexer->source.name, line,
                          "this instance already has the answer %.40s", earlier.items);
    *own = *json;
    *json = earlier;
    json->count = 0;
    g->claims[PL_EXPECTED].line = line;
    s->section = PL_EXPECTED;
    return true;
}

/* Moves past what says that the call's answer comes next: `==`, the comma of an assertion,
 * `.toBe(`, or `// ->`. */
static bool find_answer(pl_scanner *s, bool asserted, bool *found, bool *in_comment) {
    static const pl_names fillers = {
        {"=", ">", "-", ":", "→", "is", "returns", "return", "should", "be", "prints", "gives"},
        12};
    pl_lexer *lexer = s->lexer;
    size_t line = lexer->line;
    while (lexer->line == line && (lexer->kind == ')' || lexer->kind == ';')) {
        asserted &= lexer->kind != ';';
        if (!pl_advance(s)) return false;
    }
    bool matcher = lexer->kind == PL_TOKEN_WORD && *lexer->text == '.' &&
                   !strcasestr(lexer->text, "not") && pl_lex_peek(lexer) == '(' &&
                   (strcasestr(lexer->text, "equal") || strcasestr(lexer->text, "be") ||
                    strstr(lexer->text, "eq"));
    *in_comment = lexer->line == line && lexer->kind == '#';
    *found = matcher || at_word(lexer, "==") || (asserted && lexer->kind == ',') || *in_comment ||
             (lexer->line == line && pl_names_have(&fillers, lexer->text) && lexer->kind != ':');
    if (*found && (!pl_advance(s) || (matcher && !pl_advance(s)))) return false;
    while (*found && lexer->line == line && lexer->kind != PL_TOKEN_STRING &&
           pl_names_have(&fillers, lexer->text))
        if (!pl_advance(s)) return false;
    *found &= !*in_comment || lexer->line == line;
    *in_comment &= lexer->line == line;
    return true;
}

static bool read_answer_after(pl_scanner *s, bool asserted) {
    pl_lexer *lexer = s->lexer;
    bool found, in_comment;
    int closing = 0;
    char name[PL_PLAIN_NAME_BYTES];
    if (!find_answer(s, asserted, &found, &in_comment) ||
        (found && !open_literal(s, &closing, &found)))
        return false;
    size_t line = lexer->line;
    /* A comment may begin with a number and go on. */
    if (found && in_comment && !closing)
        found = strchr("\n(,.;", pl_lex_peek(lexer)) || pl_lex_peek(lexer) == PL_END_OF_TEXT;
    if (found)
        return pl_read_as_json(lexer, closing, "the answer", &s->asserted, s->g->error) &&
               claim(s, &s->asserted, line) && pl_advance(s);
    pl_plain_name(lexer, name);
    if (!in_comment || pl_label_named(name) != PL_NO_LABEL) return true;
    pl_lex_skip_line(lexer);
    return pl_advance(s);
}

bool pl_read_call(pl_scanner *s, bool *taken) {
    pl_lexer *lexer = s->lexer;
    const pl_signature *signature =
        pl_lex_peek(lexer) == '(' ? signature_named(s->g, lexer->text) : NULL;
    size_t line = lexer->line;
    *taken = signature;
    if (!signature) return true;
    bool asserted = s->assertion_line > 0 && line < s->assertion_line + LINES_OF_AN_ASSERTION,
         before = asserted && s->asserted.count > 0;
    s->assertion_line = 0;
    if (!advance_twice(s) || !read_arguments(s, signature)) return false;
    s->value_may_come = s->after_value = false;
    return lexer->kind != ')' ||
           (before ? claim(s, &s->asserted, line) : read_answer_after(s, asserted));
}

/* The last of the values before the call is its answer, since a message may come first. */
bool pl_read_assertion(pl_scanner *s, bool *taken) {
    pl_lexer *lexer = s->lexer;
    const char *word = lexer->text;
    int next = pl_lex_peek(lexer);
    bool named = strcasestr(word, "assert") || strcasestr(word, "expect") ||
                 strcasestr(word, "check") || strcasestr(word, "require") ||
                 strcasestr(word, "equal");
    *taken = strcmp(word, "assert") == 0 || (named && (next == '(' || next == '!'));
    if (!*taken) return true;
    bool denies = strcasestr(word, "not") || strcasestr(word, "_ne") || strcasestr(word, "true") ||
                  strcasestr(word, "false");
    s->assertion_line = denies ? 0 : lexer->line;
    s->asserted.count = 0;
    do
        if (!pl_advance(s)) return false;
    while (lexer->kind == '(' || lexer->kind == '!');
    for (bool literal = true; !denies;) {
        int closing;
        if (!open_literal(s, &closing, &literal)) return false;
        if (!literal) break;
        if (!pl_read_as_json(lexer, closing, "the answer", &s->asserted, s->g->error) ||
            !pl_advance(s))
            return false;
        if (lexer->kind != ',' && !at_word(lexer, "=="))
            s->asserted.count = 0;
        else if (!pl_advance(s))
            return false;
    }
    return true;
}
