/* Finds instances and their answers in test code: a call of the function, and the assertion around
 * it. */
#include "generators/reader/gathering.h"

/* For a user's problem, any of its functions has the one signature. */
const pl_signature *pl_signature_at(const pl_gathering *g, pl_token *token) {
    if (token->kind != PL_TOKEN_WORD || pl_after(token)->kind != '(') return NULL;
    const char *dot = strrchr(token->text, '.'), *name = dot ? dot + 1 : token->text;
    for (size_t i = 0; g->problem && g->problem->functions[i]; i++)
        if (strcmp(g->problem->functions[i], name) == 0) return &g->problem->signature;
    PL_FOR_EACH_SIGNATURE {
        if (!g->problem && strcmp(signature->name, name) == 0) return signature;
    }
    return NULL;
}

static bool mentions_any(const pl_token *token, const pl_names *parts) {
    for (size_t i = 0; token->kind == PL_TOKEN_WORD && i < parts->count; i++)
        if (strcasestr(token->text, parts->names[i])) return true;
    return false;
}

/* That two things are equal, as `assert`, `EXPECT_EQ(` and `.toBe(` say. */
bool pl_asserts(pl_token *token) {
    static const pl_names affirming = {{"assert", "expect", "check", "require", "eq", ".toBe"}, 6};
    static const pl_names denying = {{"not", "_ne", "true", "false", "less", "greater"}, 6};
    if (!mentions_any(token, &affirming) || mentions_any(token, &denying)) return false;
    return pl_after(token)->kind == '(' || token->next->kind == '!' || pl_is_word(token, "assert");
}

bool pl_next_call_passes(const pl_gathering *g, pl_token *variable) {
    enum { MOST_ASSIGNMENTS = 64 };
    bool in_call = false;
    pl_token *token = variable;
    for (size_t i = 0, assignments = 0; i < PL_FARTHEST_LOOK && assignments < MOST_ASSIGNMENTS;
         i++) {
        if (in_call && pl_is_word(token, variable->text)) return true;
        if (token->kind == PL_TOKEN_END || (in_call && token->kind == ')')) break;
        in_call |= pl_signature_at(g, token) != NULL;
        assignments += token->kind == '=';
        token = pl_next(token);
    }
    return false;
}

/* From the opening parenthesis to the closing one, or to where this turns out to be no call. A
 * variable's value is in the record already. */
static bool read_arguments(pl_gathering *g, const pl_signature *signature) {
    pl_lexer *lexer = g->lexer;
    bool after_variable = false;
    for (size_t place = 0; place < PL_MOST_ARGUMENTS && (place == 0 || lexer->at->kind == ',');
         place++) {
        pl_step(lexer);
        pl_token *value = pl_after_name(g, lexer->at);
        const char *key = g->problem ? g->problem->keys[place] : signature->parameters[place].key;
        /* In C, a list's length follows it. */
        if (after_variable && !g->problem && lexer->at->kind == PL_TOKEN_INTEGER) {
            place--;
            pl_step(lexer);
        } else if (pl_begins_argument(g, lexer->at)) {
            bool begins_anew = place == 0 && (!value || g->now.unnamed > 0);
            if (begins_anew && !pl_flush(g)) return false;
            if (!pl_read_argument(g, key && *key ? key : NULL)) return false;
        } else if (lexer->at->kind == PL_TOKEN_WORD) {
            after_variable = true;
            pl_move_to(lexer, pl_next(value ? value : lexer->at));
        }
    }
    return true;
}

/* Moves from an assertion to the call. The last value between is the answer, as a message may come
 * first. */
static bool read_answer_before(pl_gathering *g) {
    pl_lexer *lexer = g->lexer;
    do pl_step(lexer);
    while (lexer->at->kind == '(' || lexer->at->kind == '!');
    for (; pl_begins_value(lexer->at); pl_step(lexer)) {
        if (!pl_read_as_json(lexer, "the answer", &g->answer)) return false;
        pl_step(lexer);
        if (lexer->at->kind == ',' || pl_is_word(lexer->at, "==")) continue;
        g->answer.count = 0;
        break;
    }
    /* Such as `new Solution().` or `solution->`, but not `len(`, whose result the answer would be.
     */
    for (size_t line = lexer->at->line; lexer->at->line == line; pl_step(lexer)) {
        pl_token *at = lexer->at;
        if (at->kind == '(' && pl_after(at)->kind == ')')
            pl_step(lexer);
        else if (pl_signature_at(g, at) ||
                 (at->kind != PL_TOKEN_WORD && at->kind != ':' && at->kind != '>'))
            break;
    }
    return true;
}

/* Past words such as `=>` or "should be". */
static pl_token *past_fillers(pl_token *token) {
    static const pl_names fillers = {
        {"=", "→", "is", "returns", "return", "should", "be", "prints", "gives"}, 9};
    while (!token->quote && !token->starts_line) {
        bool is_an_arrow = strchr("-=", *token->text) && pl_after(token)->kind == '>';
        if (!is_an_arrow && !pl_names_have(&fillers, token->text)) break;
        token = pl_after(is_an_arrow ? token->next : token);
    }
    return token;
}

/* The value after `==`, the comma of an assertion or `).toBe(`, or in a remark such as `); // 4` or
 * `-> 4`. NULL if the call that ends before this has none. */
static pl_token *answer_after(pl_token *token, bool is_asserted) {
    if (pl_is_word(token, "==") || (is_asserted && token->kind == ',')) return pl_next(token);
    if (token->kind == ')') token = pl_after(token);
    if (is_asserted && *token->text == '.' && pl_asserts(token)) return pl_next(token->next);
    if (token->kind == ';') token = pl_after(token);
    pl_token *value = past_fillers(token);
    bool is_a_remark = !value->starts_line && (value->in_comment || value != token);
    return is_a_remark && pl_stands_alone(value) ? value : NULL;
}

bool pl_read_call(pl_gathering *g) {
    pl_lexer *lexer = g->lexer;
    bool is_asserted = !pl_signature_at(g, lexer->at);
    g->answer.count = 0;
    if (is_asserted && !read_answer_before(g)) return false;
    const pl_signature *signature = pl_signature_at(g, lexer->at);
    if (!signature) return true;
    size_t line = lexer->at->line;
    pl_step(lexer);
    if (!read_arguments(g, signature)) return false;
    if (lexer->at->kind != ')') return true;
    pl_advance(lexer);
    pl_token *answer = answer_after(lexer->at, is_asserted);
    if (g->answer.count == 0 && !(answer && pl_begins_value(answer))) return pl_read_bare_answer(g);
    if (g->now.record.values.count == 0)
        return pl_fail_at(
            g->error, g->now.record.file, line,
            "the arguments of this call are not written out, so its answer cannot be checked");
    if (g->answer.count > 0) return pl_claim(g, PL_EXPECTED, line);
    pl_move_to(lexer, answer);
    return pl_read_claim(g, PL_EXPECTED, "the answer");
}
