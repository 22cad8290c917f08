/* Values that follow one another in a text, with or without names, and where one instance ends and
 * the next begins. */
#include "generators/reader/gathering.h"

bool pl_flush(pl_gathering *g) {
    const pl_record *record = &g->now.record;
    if (record->values.count == 0) return true;
    if (g->problem || g->now.unnamed > 0 || g->now.claimed_by || pl_puzzle_by_keys(record))
        return pl_deliver(g);
    /* A `start` by itself is someone's code. */
    pl_begin_record(g);
    return true;
}

const char *pl_key_of(const pl_gathering *g, const pl_token *word, char key[PL_KEY_BYTES]) {
    if (g->problem)
        snprintf(key, PL_KEY_BYTES, "%s", word->text);
    else
        pl_plain_name(word, key);
    return key;
}

bool pl_is_own_name(const pl_gathering *g, const pl_token *word) {
    return pl_knows_key(g, pl_key_of(g, word, (char[PL_KEY_BYTES]){0}));
}

pl_token *pl_after_name(const pl_gathering *g, pl_token *name) {
    if (name->kind != PL_TOKEN_WORD && name->kind != PL_TOKEN_STRING) return NULL;
    bool is_own = pl_is_own_name(g, name);
    if (name->kind == PL_TOKEN_STRING && !is_own) return NULL;
    pl_token *mark = pl_past_indices(name), *value = mark;
    if (mark->starts_line) return NULL;
    /* A parameter may be named like a label. */
    if (!(is_own && mark->kind == '=') && pl_label_at(name).kind != PL_NO_LABEL) return NULL;
    if (value->kind == ':') value = pl_next(value);
    if (value->kind == '=') value = pl_next(value);
    /* C++ needs no equals sign before a brace. With indices, only C declares an array, after its
     * type. */
    if (value == mark) return is_own && mark->kind == '{' ? mark : NULL;
    bool declares = !name->starts_line && (value->kind == '{' || value->quote == '"');
    return mark == name->next || declares ? value : NULL;
}

/* A number or a string that begins a sentence is no value. */
bool pl_stands_alone(pl_token *token) {
    if (!pl_begins_value(token) || token->kind == PL_TOKEN_BROKEN_STRING) return false;
    if (!pl_is_scalar(token)) return token->kind != '(' || !token->starts_line;
    pl_token *next = pl_after(token);
    return next->starts_line || next->in_comment != token->in_comment || pl_ends_argument(next) ||
           next->kind == ';' || pl_label_at(next).kind != PL_NO_LABEL;
}

bool pl_begins_argument(const pl_gathering *g, pl_token *token) {
    pl_token *value = pl_after_name(g, token);
    if (!value) return pl_stands_alone(token) || pl_begins_object(token);
    return pl_is_scalar(value) || pl_list_opening(value);
}

/* From a value's last token. Only a value without a name may have another right after it. */
static bool end_value(pl_gathering *g, bool may_have_a_neighbour) {
    bool was_in_comment = g->lexer->at->in_comment;
    g->value_end = g->lexer->at->line;
    pl_advance(g->lexer);
    pl_token *at = g->lexer->at;
    if (at->starts_line || at->in_comment != was_in_comment) return true;
    /* A star of Markdown's has nothing after it. */
    bool multiplies = at->kind == '*' && !pl_after(at)->starts_line && at->next->kind != ',';
    bool subtracts = pl_is_word(at, "-") && pl_after(at)->kind == PL_TOKEN_INTEGER;
    bool is_another = at->kind == '[' || (pl_is_scalar(at) && at->kind != PL_TOKEN_BROKEN_STRING);
    if (multiplies || subtracts || at->kind == '+' || at->kind == '/' ||
        (is_another && !may_have_a_neighbour))
        return pl_fail_here(
            g->lexer, "this is an expression, which is not worked out; write the value itself");
    return true;
}

bool pl_read_claim(pl_gathering *g, pl_label_kind kind, const char *name) {
    size_t line = g->lexer->at->line;
    bool may_have_parts = g->problem && g->now.claim_is_loose;
    return (may_have_parts ? pl_read_parts_as_json : pl_read_as_json)(g->lexer, name, &g->answer) &&
           pl_claim(g, kind, line) && end_value(g, false);
}

/* Whether the record can take the present token's value as its next argument. The judge's box has
 * one instance after another, with each argument on a line. */
static bool awaits_argument(const pl_gathering *g) {
    size_t count = g->now.record.values.count;
    if (count == 0 || g->now.is_answered) return false;
    if (!g->problem) return g->now.unnamed == count && pl_puzzle_awaits_argument(g);
    size_t wanted = g->problem->arity + (g->is_labelled ? g->problem->optional : 0);
    return count < wanted || !g->lexer->at->starts_line;
}

/* A key that cannot be part of the record begins the next. That is a guess where the key before it
 * stands nearer to this one than to its own. */
static bool make_room_for(pl_gathering *g, const char *key) {
    const struct pl_gathered *now = &g->now;
    const pl_generator *puzzle = g->problem ? NULL : pl_puzzle_by_keys(&now->record);
    bool is_full = now->is_answered || (now->unnamed > 0 && !awaits_argument(g));
    bool is_foreign = puzzle && !pl_field_for(puzzle, key).name;
    if (!is_full && !is_foreign && !pl_record_find(&now->record, key)) return true;
    if (now->stray && now->stray_gap > g->lexer->at->line - g->value_end)
        return pl_fail_at(g->error, now->record.file, g->value_end,
                          "%s may belong to the instance before it or to the one after; begin "
                          "each with 'Input:'",
                          now->stray);
    return pl_flush(g);
}

bool pl_read_argument(pl_gathering *g, const char *key_if_unnamed) {
    pl_token *at = g->lexer->at, *value = pl_after_name(g, at);
    char own_key[PL_KEY_BYTES];
    const char *key = value ? pl_key_of(g, at, own_key) : key_if_unnamed;
    if (!value && pl_begins_object(at))
        return pl_flush(g) && pl_gather_object(g) && end_value(g, true);
    /* No puzzle begins with a number or a string. */
    if (!key && !g->problem && pl_is_scalar(at) && !awaits_argument(g)) return end_value(g, true);
    if (!key && !awaits_argument(g) && !pl_flush(g)) return false;
    if (key && (g->problem || pl_knows_key(g, key)) && !make_room_for(g, key)) return false;
    pl_field field = pl_field_for(NULL, key);
    bool may_stray = !g->problem && !field.identifies && g->now.record.values.count > 0;
    g->now.stray = may_stray ? field.name : NULL;
    g->now.stray_gap = at->line - g->value_end;
    g->section = PL_INPUT;
    if (value) pl_move_to(g->lexer, value);
    return pl_gather_value(g, key) && end_value(g, !key);
}

/* A value by itself that is too much for the instance before it, and cannot begin another. */
static bool is_left_over(const pl_gathering *g) {
    const pl_record *record = &g->now.record;
    pl_token *at = g->lexer->at;
    if (record->values.count == 0 || !pl_stands_alone(at)) return false;
    if (!g->problem) return at->kind == PL_TOKEN_INTEGER && !awaits_argument(g);
    bool is_unlike_the_first = pl_is_scalar(at) && *record->values.items->characters.items == '[';
    if (!at->starts_line || record->values.count < g->problem->arity) return false;
    return g->now.unnamed == 0 || (is_unlike_the_first && g->problem->arity_is_certain);
}

/* In a labelled text it is prose, such as the root of a tree that is drawn below its list. */
bool pl_read_bare_answer(pl_gathering *g) {
    if (g->is_labelled || g->now.claimed_by || g->lexer->at->in_comment || !is_left_over(g))
        return true;
    return pl_read_claim(g, PL_OUTPUT, "the answer");
}

/* A separator, or a remark at the end of a line. */
static bool is_between_values(pl_token *at, bool in_comment) {
    if (at->in_comment == in_comment)
        return at->kind == ',' || at->kind == ';' || at->kind == '*' || pl_is_word(at, "and 和");
    return !at->starts_line && pl_label_at(at).kind == PL_NO_LABEL;
}

/* On the same line, a name without a value is a mistake, and an argument that is still missing may
 * have prose after it. */
static bool is_due(const pl_gathering *g, pl_token *at) {
    if (!pl_is_scalar(at)) return !at->starts_line && pl_after_name(g, at) && at->next->kind == '=';
    if (!g->problem) return at->quote && awaits_argument(g);
    return !at->starts_line && g->now.record.values.count < g->problem->arity;
}

bool pl_read_run(pl_gathering *g) {
    pl_lexer *lexer = g->lexer;
    bool in_comment = lexer->at->in_comment;
    for (bool goes_on = pl_begins_argument(g, lexer->at); goes_on;) {
        if (!pl_read_argument(g, NULL)) return false;
        while (is_between_values(lexer->at, in_comment)) pl_advance(lexer);
        if (!pl_read_bare_answer(g)) return false;
        goes_on = lexer->at->in_comment == in_comment && !is_left_over(g) &&
                  (is_due(g, lexer->at) || pl_begins_argument(g, lexer->at));
    }
    return true;
}
