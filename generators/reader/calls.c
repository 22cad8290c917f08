/* Finds instances and their answers in test code: a call of the function, and the assertion around
 * it. */
#include "generators/reader/scanner.h"
#include "support/names.h"

/* For a user's problem, any of its functions has the one signature. NULL if this is no call. */
static const pl_signature *signature_at(const pl_gathering *g, pl_token *token) {
    if (token->kind != PL_TOKEN_WORD || pl_after(g->lexer, token)->kind != '(') return NULL;
    const char *dot = strrchr(token->text.items, '.'), *name = dot ? dot + 1 : token->text.items;
    for (const char *const *function = g->problem ? g->problem->functions : NULL;
         function && *function; function++)
        if (strcmp(*function, name) == 0) return &g->problem->signature;
    PL_FOR_EACH_SIGNATURE {
        if (!g->problem && strcmp(signature->name, name) == 0) return signature;
    }
    return NULL;
}

static bool mentions_any(const pl_token *token, const pl_names *parts) {
    for (size_t i = 0; token->kind == PL_TOKEN_WORD && i < parts->count; i++)
        if (strcasestr(token->text.items, parts->names[i])) return true;
    return false;
}

/* That two things are equal, as `assert`, `EXPECT_EQ(` and `.toBe(` say. */
static bool asserts(pl_lexer *lexer, pl_token *token) {
    static const pl_names affirming = {{"assert", "expect", "check", "require", "eq", ".toBe"}, 6};
    static const pl_names denying = {{"not", "_ne", "true", "false", "less", "greater"}, 6};
    if (!mentions_any(token, &affirming) || mentions_any(token, &denying)) return false;
    int next = pl_after(lexer, token)->kind;
    return next == '(' || next == '!' || pl_is_word(token, "assert");
}

bool pl_begins_call(const pl_gathering *g, pl_token *token) {
    return signature_at(g, token) || asserts(g->lexer, token);
}

/* From the opening parenthesis to the closing one, or to where this turns out to be no call. After
 * a variable, a value goes by the name of its parameter. */
static bool read_arguments(pl_scanner *s, const pl_signature *signature) {
    pl_lexer *lexer = s->g->lexer;
    const pl_problem *problem = s->g->problem;
    size_t arity = problem ? problem->arity + problem->optional : pl_signature_arity(signature);
    bool saw_a_variable = false;
    for (size_t place = 0; place == 0 || lexer->at->kind == ','; place++) {
        pl_step(lexer);
        /* In C, a list's length follows it. */
        if (saw_a_variable && !problem && lexer->at->kind == PL_TOKEN_INTEGER) {
            place--;
            pl_step(lexer);
        } else if (pl_begins_argument(s->g, lexer->at)) {
            const char *key = NULL;
            if (saw_a_variable && place < arity)
                key = problem ? problem->keys[place] : signature->parameters[place].key;
            bool is_first = place == 0 && !pl_after_name(s->g, lexer->at);
            if ((is_first && !pl_flush(s)) || !pl_read_argument(s, key)) return false;
        } else if (lexer->at->kind == PL_TOKEN_WORD) {
            saw_a_variable = true;
            if (pl_after_name(s->g, lexer->at)) pl_move_to(lexer, pl_after_name(s->g, lexer->at));
            pl_step(lexer);
        }
    }
    return true;
}

/* Moves to the call. The last of the values before it is its answer, as a message may come first.
 */
static bool read_answer_before(pl_scanner *s, pl_characters *answer) {
    pl_lexer *lexer = s->g->lexer;
    do pl_step(lexer);
    while (lexer->at->kind == '(' || lexer->at->kind == '!');
    for (; pl_begins_value(lexer, lexer->at); pl_step(lexer)) {
        answer->count = 0;
        if (!pl_read_as_json(lexer, "the answer", answer, s->g->error)) return false;
        pl_step(lexer);
        if (lexer->at->kind == ',' || pl_is_word(lexer->at, "==")) continue;
        answer->count = 0;
        break;
    }
    /* Such as `new Solution().` */
    size_t line = lexer->at->line;
    while (!signature_at(s->g, lexer->at) && lexer->at->line == line &&
           (lexer->at->kind == PL_TOKEN_WORD || lexer->at->kind == '(' || lexer->at->kind == ')'))
        pl_step(lexer);
    return true;
}

/* From the call's end, past `==`, the comma of an assertion, or `.toBe(`. */
static bool read_answer_after(pl_scanner *s, bool is_asserted, pl_characters *answer) {
    pl_lexer *lexer = s->g->lexer;
    while (lexer->at->kind == ')') pl_advance(lexer);
    bool is_matcher = *lexer->at->text.items == '.' && asserts(lexer, lexer->at);
    if (!is_matcher && !pl_is_word(lexer->at, "==") && !(is_asserted && lexer->at->kind == ','))
        return true;
    if (is_matcher) pl_step(lexer);
    pl_step(lexer);
    if (!pl_begins_value(lexer, lexer->at)) return true;
    bool ok = pl_read_as_json(lexer, "the answer", answer, s->g->error);
    pl_advance(lexer);
    return ok;
}

static bool claim(pl_scanner *s, pl_characters *answer, size_t line) {
    pl_gathering *g = s->g;
    pl_characters earlier = g->claims[PL_EXPECTED].json;
    if (g->record.values.count == 0)
        return pl_fail_at(
            g->error, g->record.file, line,
            "the arguments of this call are not written out, so its answer cannot be checked");
    if (earlier.count > 0 && strcmp(earlier.items, answer->items) != 0)
        return pl_fail_at(g->error, g->record.file, line,
                          "this instance already has the answer %.40s", earlier.items);
    g->claims[PL_EXPECTED].json = *answer;
    g->claims[PL_EXPECTED].line = line;
    *answer = earlier;
    s->is_answered = true;
    return true;
}

static bool read_call(pl_scanner *s, pl_characters *answer) {
    pl_lexer *lexer = s->g->lexer;
    bool is_asserted = !signature_at(s->g, lexer->at);
    if (is_asserted && !read_answer_before(s, answer)) return false;
    const pl_signature *signature = signature_at(s->g, lexer->at);
    if (!signature) return true;
    size_t line = lexer->at->line;
    pl_step(lexer);
    if (!read_arguments(s, signature)) return false;
    if (lexer->at->kind != ')') return true;
    if (answer->count == 0 && !read_answer_after(s, is_asserted, answer)) return false;
    return answer->count == 0 || claim(s, answer, line);
}

bool pl_read_call(pl_scanner *s) {
    pl_characters answer = {0};
    bool ok = read_call(s, &answer);
    free(answer.items);
    return ok;
}
