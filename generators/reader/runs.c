/* Values that follow one another in a text, with or without names, and where one instance ends and
 * the next begins. */
#include <stdio.h>

#include "generators/reader/scanner.h"

bool pl_flush(pl_scanner *s) {
    pl_gathering *g = s->g;
    const pl_record *record = &g->record;
    bool is_telling = g->unnamed > 0 || pl_has_claim(g, PL_NO_LABEL);
    for (size_t i = 0; i < record->values.count; i++)
        is_telling |= record->values.items[i].field.identifies;
    s->loose_claim_gap = 0;
    s->is_answered = false;
    if (record->values.count == 0) return true;
    if (is_telling) return pl_deliver(g);
    /* A `start` by itself is someone's code. */
    pl_begin_record(g);
    return true;
}

pl_field pl_field_at(const pl_gathering *g, const pl_token *word) {
    char name[PL_PLAIN_NAME_BYTES];
    pl_plain_name(word, name);
    return pl_field_for(g, g->problem ? word->text.items : name);
}

/* From a value's last token. Only a value without a name may have another right after it. */
static bool end_value(pl_scanner *s, bool may_have_a_neighbour) {
    pl_lexer *lexer = s->g->lexer;
    bool was_in_comment = lexer->at->in_comment;
    s->value_end = lexer->at->line;
    pl_advance(lexer);
    pl_token *at = lexer->at;
    if (at->starts_line || at->in_comment != was_in_comment) return true;
    /* A star of Markdown's has nothing after it. */
    bool multiplies = at->kind == '*' && !pl_after(lexer, at)->starts_line && at->next->kind != ',';
    bool is_another = at->kind == '[' || (pl_is_scalar(at) && at->kind != PL_TOKEN_BROKEN_STRING);
    if (multiplies || at->kind == '+' || at->kind == '/' || (is_another && !may_have_a_neighbour) ||
        (pl_is_word(at, "-") && pl_after(lexer, at)->kind == PL_TOKEN_INTEGER))
        return pl_fail_here(
            s->g->error, lexer,
            "this is an expression, which is not worked out; write the value itself");
    return true;
}

static bool read_value(pl_scanner *s, pl_field field, size_t line, bool is_named) {
    s->gap = s->g->record.values.count > 0 ? line - s->value_end : 0;
    s->section = PL_INPUT;
    return pl_gather_value(s->g, field) && end_value(s, !is_named);
}

/* A key that cannot be part of the record begins the next. That is a guess only where the key
 * before it may have been meant for the next as well. */
static bool make_room_for(pl_scanner *s, const char *key, size_t line) {
    pl_gathering *g = s->g;
    const pl_record *record = &g->record;
    bool is_repeated = pl_record_find(record, key);
    bool is_full =
        g->unnamed > 0 && (g->problem ? g->unnamed >= g->problem->arity : !pl_awaits_argument(g));
    if (record->values.count == 0 ||
        !(is_repeated || is_full || s->is_answered || pl_key_is_foreign(g, key)))
        return true;
    size_t claimed = g->claims[PL_EXPECTED].line;
    if (s->loose_claim_gap > line - claimed)
        return pl_fail_at(g->error, record->file, claimed, "expected" PL_AMBIGUOUS);
    const pl_value *last = &record->values.items[record->values.count - 1];
    if (!s->is_answered && is_repeated && !last->field.identifies && s->gap > line - s->value_end)
        return pl_fail_at(g->error, record->file, last->line, "%s" PL_AMBIGUOUS, last->field.name);
    return pl_flush(s);
}

bool pl_read_claim(pl_scanner *s, pl_label_kind kind, const char *name) {
    pl_gathering *g = s->g;
    g->claims[kind].line = g->lexer->at->line;
    s->is_answered = g->record.values.count > 0;
    return (g->problem ? pl_read_parts_as_json
                       : pl_read_as_json)(g->lexer, name, &g->claims[kind].json, g->error) &&
           end_value(s, false);
}

/* A number or a string that begins a sentence is no value. */
bool pl_stands_alone(pl_lexer *lexer, pl_token *token) {
    if (!pl_begins_value(lexer, token) || token->kind == PL_TOKEN_BROKEN_STRING) return false;
    if (!pl_is_scalar(token)) return token->kind != '(' || !token->starts_line;
    pl_token *next = pl_after(lexer, token);
    return next->starts_line || next->in_comment != token->in_comment || next->kind == ',' ||
           next->kind == ')' || next->kind == ';' || pl_label_at(lexer, next).kind != PL_NO_LABEL;
}

pl_token *pl_after_name(const pl_gathering *g, pl_token *name) {
    pl_lexer *lexer = g->lexer;
    bool is_own = pl_field_at(g, name).name;
    if (name->kind != PL_TOKEN_WORD && !(name->kind == PL_TOKEN_STRING && is_own)) return NULL;
    pl_token *mark = pl_past_indices(lexer, name), *value = mark;
    if (mark->starts_line) return NULL;
    /* A parameter may be named like a label. */
    if (!(is_own && mark->kind == '=') && pl_label_at(lexer, name).kind != PL_NO_LABEL) return NULL;
    if (value->kind == ':') value = pl_next(lexer, value);
    if (value->kind == '=') value = pl_next(lexer, value);
    /* C++ needs no equals sign before a brace. With indices, only C declares an array. */
    if (value == mark) return is_own && mark->kind == '{' ? mark : NULL;
    return mark == name->next || value->kind == '{' || value->quote == '"' ? value : NULL;
}

bool pl_begins_argument(const pl_gathering *g, pl_token *token) {
    pl_token *value = pl_after_name(g, token);
    if (!value) return pl_stands_alone(g->lexer, token) || pl_begins_object(g->lexer, token);
    return pl_is_scalar(value) || pl_list_opening(g->lexer, value);
}

static bool read_unnamed(pl_scanner *s) {
    pl_gathering *g = s->g;
    pl_lexer *lexer = g->lexer;
    if (pl_begins_object(lexer, lexer->at))
        return pl_flush(s) && pl_gather_object(g) && end_value(s, true);
    bool is_awaited = !s->is_answered && pl_awaits_argument(g);
    bool is_whole = g->problem ? g->record.values.count >= g->problem->arity
                               : g->record.values.count > 0 && lexer->at->kind == PL_TOKEN_INTEGER;
    if (!is_awaited && is_whole && !s->is_labelled && !pl_has_claim(g, PL_NO_LABEL) &&
        lexer->at->line <= s->value_end + 1)
        return pl_read_claim(s, PL_OUTPUT, "the answer");
    /* No puzzle begins with a number or a string. */
    if (!is_awaited && !g->problem && pl_is_scalar(lexer->at)) return end_value(s, true);
    if (!is_awaited && !pl_flush(s)) return false;
    g->unnamed++;
    return read_value(s, pl_field_for(g, NULL), lexer->at->line, false);
}

bool pl_read_argument(pl_scanner *s, const char *its_key) {
    pl_gathering *g = s->g;
    pl_token *name = g->lexer->at, *value = pl_after_name(g, name);
    if (!value && !its_key) return read_unnamed(s);
    char key[PL_KEY_BYTES];
    snprintf(key, sizeof key, "%s", value ? name->text.items : its_key);
    /* A statement may call an argument by another name than the solution does. */
    pl_field field = g->problem ? pl_field_named(key)
                     : value    ? pl_field_at(g, name)
                                : pl_field_for(g, key);
    size_t line = name->line;
    if (value) pl_move_to(g->lexer, value);
    if (!field.name) return pl_skip_value(g->lexer, key, g->error) && end_value(s, true);
    return make_room_for(s, field.name, line) && read_value(s, field, line, true);
}

/* A separator, or a remark at the end of a line. */
static bool is_between_values(pl_lexer *lexer, bool in_comment) {
    pl_token *at = lexer->at;
    if (at->in_comment == in_comment) return at->kind == ',' || at->kind == ';' || at->kind == '*';
    return !at->starts_line && pl_label_at(lexer, at).kind == PL_NO_LABEL;
}

/* Such as the root of a tree, below the list that gives it. No further instance begins so. */
static bool is_a_drawing(const pl_scanner *s) {
    const pl_gathering *g = s->g;
    const pl_record *record = &g->record;
    if (!g->problem || !s->is_labelled || !pl_is_scalar(g->lexer->at) || record->values.count == 0)
        return false;
    return record->values.count == g->problem->arity && g->lexer->at->starts_line &&
           (g->unnamed == 0 || *record->values.items->characters.items == '[');
}

bool pl_read_run(pl_scanner *s) {
    pl_lexer *lexer = s->g->lexer;
    bool in_comment = lexer->at->in_comment;
    for (bool goes_on = pl_begins_argument(s->g, lexer->at); goes_on;) {
        if (!pl_read_argument(s, NULL)) return false;
        while (is_between_values(lexer, in_comment)) pl_advance(lexer);
        /* On the same line, a name without a value is a mistake. */
        bool is_due = !lexer->at->starts_line && pl_after_name(s->g, lexer->at) &&
                      lexer->at->next->kind == '=';
        goes_on = !is_a_drawing(s) && lexer->at->in_comment == in_comment &&
                  (is_due || pl_begins_argument(s->g, lexer->at));
    }
    return true;
}
