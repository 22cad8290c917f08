/* Finds instances and their answers in test code: a call of the function, and the assertion around
 * it. */
#include <ctype.h>
#include <fnmatch.h>

#include "generators/reader/gathering.h"

/* For a user's problem, any of its functions has the one signature. */
const pl_signature *pl_signature_at(const pl_gathering *g, pl_token *token) {
    if (token->kind != PL_TOKEN_WORD || pl_after(token)->kind != '(') return NULL;
    const char *name = token->text + token->length;
    while (name > token->text && !strchr(".>", name[-1])) name--;
    for (size_t i = 0; g->problem && g->problem->functions[i]; i++)
        if (strcmp(g->problem->functions[i], name) == 0) return &g->problem->signature;
    PL_FOR_EACH_SIGNATURE {
        if (!g->problem && strcmp(signature->name, name) == 0) return signature;
    }
    return NULL;
}

static bool matches(const pl_token *word, const char *pattern) {
    return fnmatch(pattern, word->text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

/* That two things are equal, as `assert`, `EXPECT_EQ(` and `.toBe(` say. */
bool pl_asserts(pl_token *token) {
    if (token->kind != PL_TOKEN_WORD) return false;
    if (pl_after(token)->kind != '(' && token->next->kind != '!')
        return pl_is_word(token, "assert");
    return matches(token, "*@(assert|expect|check|require|eq|.toBe)*") &&
           !matches(token, "*@(not|_ne|_g[te]|_l[te]|true|false|less|greater)*");
}

/* From the opening parenthesis to the closing one, or to where this turns out to be no call. Tells
 * whether the record has any of the arguments, as it may have a variable's already. */
static bool read_arguments(pl_gathering *g, const pl_signature *signature, bool *has_any) {
    pl_lexer *lexer = g->lexer;
    bool after_variable = false;
    for (size_t place = 0; place < PL_MOST_ARGUMENTS && (place == 0 || lexer->at->kind == ',');
         place++) {
        pl_step(lexer);
        pl_token *name = lexer->at, *named = pl_after_name(g, name), *value = named ? named : name;
        const char *key = g->problem ? g->problem->keys[place] : signature->parameters[place].key;
        if (key && !*key) key = NULL;
        /* In C, a list's length follows it. */
        if (after_variable && name->kind == PL_TOKEN_INTEGER && (!g->problem || !key)) {
            place--;
            pl_step(lexer);
        } else if (pl_begins_value(value)) {
            bool begins_anew = place == 0 && (!named || g->now.unnamed > 0);
            if ((begins_anew && !pl_flush(g)) || !pl_read_argument(g, key)) return false;
            *has_any = true;
            after_variable = false;
        } else if (value->kind == PL_TOKEN_WORD) {
            char own_key[PL_KEY_BYTES];
            *has_any |=
                g->now.unnamed > 0 || pl_record_find(&g->now.record, pl_key_of(g, value, own_key));
            after_variable = true;
            pl_move_to(lexer, pl_next(value));
        }
    }
    return true;
}

/* A number such as 9L or 1_000 is then refused, and not passed over. */
static bool is_meant_as_a_value(pl_token *token) {
    return pl_begins_value(token) || isdigit((unsigned char)*token->text);
}

/* Moves from an assertion to the call, past `t,` or `new Solution().` but not into `len(`. The last
 * value between is the answer, as a message may come first. */
static bool read_answer_before(pl_gathering *g) {
    pl_lexer *lexer = g->lexer;
    do pl_step(lexer);
    while (lexer->at->kind == '(' || lexer->at->kind == '!');
    for (bool after_word = false; !pl_signature_at(g, lexer->at); pl_step(lexer)) {
        pl_token *at = lexer->at;
        bool is_a_value = !after_word && is_meant_as_a_value(at);
        after_word = at->kind == PL_TOKEN_WORD && !pl_is_word(at, "==");
        if (is_a_value) {
            if (!pl_read_as_json(lexer, "the answer", &g->answer)) return false;
            if (pl_next(lexer->at)->kind != ',' && !pl_is_word(pl_next(lexer->at), "==")) break;
        } else if (at->kind == '(' && pl_after(at)->kind == ')') {
            pl_step(lexer);
        } else if (at->kind != PL_TOKEN_WORD && at->kind != ',' && at->kind != ':') {
            break;
        }
        if (lexer->at->kind != ',' && pl_next(lexer->at)->starts_line) break;
    }
    return true;
}

/* The value after `==`, the comma of an assertion or `).toBe(`, or in a remark such as `); // 4` or
 * `-> 4`. NULL if the call that ends before this has none. */
static pl_token *answer_after(pl_token *token, bool is_asserted) {
    if (pl_is_word(token, "==") || (is_asserted && token->kind == ',')) return pl_next(token);
    if (token->kind == ')') token = pl_after(token);
    if (is_asserted && *token->text == '.' && pl_asserts(token)) return pl_next(token->next);
    if (token->kind == ';') token = pl_after(token);
    pl_token *value =
        token->kind == '=' && pl_after(token)->kind == '>' ? pl_after(token->next) : token;
    while (pl_is_word(value, "-> → is returns return should be prints gives") &&
           !value->starts_line)
        value = pl_after(value);
    bool is_a_remark = !value->starts_line && (value->in_comment || value != token);
    return is_a_remark && pl_stands_alone(value) ? value : NULL;
}

static bool fail_on_call(const pl_gathering *g, size_t line) {
    return pl_fail_at(
        g->error, g->now.record.file, line,
        "the arguments of this call are not written out, so its answer cannot be checked");
}

bool pl_read_call(pl_gathering *g) {
    pl_lexer *lexer = g->lexer;
    bool is_asserted = !pl_signature_at(g, lexer->at), has_arguments = false;
    g->answer.count = 0;
    g->is_code |= is_asserted;
    if (is_asserted && !read_answer_before(g)) return false;
    const pl_signature *signature = pl_signature_at(g, lexer->at);
    if (!signature) return true;
    size_t line = lexer->at->line;
    pl_step(lexer);
    if (!read_arguments(g, signature, &has_arguments)) return false;
    if (lexer->at->kind != ')') return !is_asserted || fail_on_call(g, line);
    g->now.stray = NULL;
    pl_advance(lexer);
    pl_token *end = lexer->at, *after = answer_after(end, is_asserted);
    /* A call that goes on, as with `.length`, has not the answer that came before it. */
    if (g->answer.count > 0 && (pl_ends_argument(end) || end->starts_line || end->in_comment))
        return has_arguments ? pl_claim(g, PL_EXPECTED, line) : fail_on_call(g, line);
    if (!after || !is_meant_as_a_value(after)) return pl_read_bare_answer(g);
    /* A macro needs parentheses around `vector<int>{2, 1}`. */
    bool is_wrapped = after->kind == '(' && pl_next(after)->kind == PL_TOKEN_WORD;
    pl_move_to(lexer, is_wrapped ? pl_next(after) : after);
    return has_arguments ? pl_read_claim(g, PL_EXPECTED, "the answer") : fail_on_call(g, line);
}
