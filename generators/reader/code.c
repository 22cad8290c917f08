/* Finds instances in a text that does not label them: in assignments, in objects, and in values
 * that begin a line. The rest is prose or code. */
#include "generators/reader/gathering.h"

/* A line that begins a definition or a docstring, or that ends with an opening mark. */
static bool shows_code(pl_token *token) {
    if (pl_closing_mark(token)) return pl_after(token)->starts_line;
    bool has_three_quotes =
        token->quote && token->length == 0 && pl_after(token)->quote && !token->next->starts_line;
    return token->starts_line && (has_three_quotes || pl_is_word(token, "def class import"));
}

/* Such as deadends.append("0001"), or board[0][1] = 3. */
static bool changes_a_value(const pl_gathering *g, pl_token *word) {
    char name[PL_KEY_BYTES], *method = name;
    snprintf(name, sizeof name, "%s", word->text);
    if (word->kind != PL_TOKEN_WORD || !pl_record_find(&g->now.record, strsep(&method, ".")))
        return false;
    if (method)
        return pl_is_among(method, "append extend insert add push push_back emplace_back pop "
                                   "pop_back remove erase clear reverse");
    return pl_past_indices(word)->kind == '=' && word->next->kind == '[' && !pl_after_name(g, word);
}

/* An argument may have any name. Where a call follows, that tells which variables are arguments.
 * Elsewhere a new name is some other variable once there are enough. */
static bool names_an_argument(const pl_gathering *g, pl_token *word, const pl_token *value) {
    enum { MOST_ASSIGNMENTS = 64 };
    const pl_record *record = &g->now.record;
    if (pl_is_own_name(g, word)) return true;
    if (!g->problem || g->section == PL_PROSE || pl_after(word)->kind != '=') return false;
    /* A number that C declares is likely a length. */
    bool may_count = word->starts_line || !pl_is_scalar(value), in_call = false;
    size_t farthest = g->is_code || g->instances == 0 ? PL_FARTHEST_LOOK : 0, assignments = 0;
    for (pl_token *token = word; farthest-- > 0 && assignments < MOST_ASSIGNMENTS;
         token = pl_next(token)) {
        if (in_call && pl_is_word(token, word->text))
            return may_count && pl_ends_argument(pl_next(token));
        if (token->kind == PL_TOKEN_END || (in_call && token->kind == ')')) break;
        in_call |= pl_signature_at(g, token) != NULL;
        assignments += token->kind == '=';
    }
    if (in_call || g->is_code) return false;
    if (!word->starts_line) return record->values.count > 0 && word->line == g->value_end;
    return record->values.count < g->problem->arity ||
           (record->values.count > 0 && strcmp(record->values.items->name, word->text) == 0);
}

bool pl_read_unlabelled(pl_gathering *g) {
    pl_token *at = g->lexer->at, *value = pl_after_name(g, at);
    if (pl_signature_at(g, at) || pl_asserts(at)) return pl_read_call(g);
    if (at->starts_line && pl_begins_objects(at)) {
        if (!pl_flush(g) || !pl_read_objects(g)) return false;
    } else if (g->section != PL_PROSE || at->starts_line) {
        if (changes_a_value(g, at))
            return pl_fail_here(
                g->lexer, "this changes %.*s, which is not worked out; write the value itself",
                (int)strcspn(at->text, "."), at->text);
        if (value && pl_begins_argument(g, at) && names_an_argument(g, at, value))
            return pl_read_argument(g, NULL) && pl_read_bare_answer(g);
        if (value && !g->problem && pl_is_word(at, "input")) {
            pl_move_to(g->lexer, value);
            return pl_read_run(g);
        }
        if (at->starts_line && !g->is_code && g->section != PL_PROSE && pl_stands_alone(at))
            return pl_read_run(g);
    }
    g->is_code |= shows_code(g->lexer->at);
    pl_advance(g->lexer);
    return true;
}
