/* Finds instances in a text that does not label them: in assignments, in objects, and in values
 * that begin a line. The rest is prose or code. */
#include <stdio.h>

#include "generators/reader/scanner.h"
#include "support/names.h"

/* Past the `[2][2]` after a name. */
static pl_token *past_indices(pl_lexer *lexer, pl_token *token) {
    enum { MOST_TOKENS = 16 };
    bool is_inside = false;
    for (int i = 0; i < MOST_TOKENS && !token->starts_line; i++) {
        if (!is_inside && token->kind != '[') break;
        is_inside = token->kind != ']';
        token = pl_after(lexer, token);
    }
    return token;
}

/* From a name. It may have a type before it, and the sizes of an array after it. */
static bool read_assignment(pl_scanner *s, pl_field field, bool has_type) {
    pl_gathering *g = s->g;
    pl_lexer *lexer = g->lexer;
    size_t line = lexer->at->line;
    pl_advance(lexer);
    pl_token *mark = past_indices(lexer, lexer->at), *value = mark;
    bool is_indexed = mark != lexer->at;
    if (value->kind == ':') value = pl_next(lexer, value);
    if (value->kind == '=') value = pl_next(lexer, value);
    /* C++ needs no equals sign before a brace. */
    if (mark->starts_line || (value == mark && mark->kind != '{')) return true;
    if (is_indexed && !has_type && value->kind != '{')
        return mark->kind != '=' || !pl_record_find(&g->record, field.name) ||
               pl_fail_here(g->error, lexer,
                            "this changes %s, which is not worked out; write the value itself",
                            field.name);
    /* A word is prose, a type or a variable, and if the instance needs this key it will say so. */
    if (!pl_is_scalar(value) && !pl_list_opening(lexer, value)) return true;
    pl_move_to(lexer, value);
    return pl_read_named(s, field, line);
}

/* Such as deadends.append("0001"). */
static bool changes_a_value(const pl_gathering *g, const char *word) {
    static const pl_names changing = {{"append", "extend", "insert", "add", "push", "push_back",
                                       "emplace_back", "pop", "pop_back", "remove", "erase",
                                       "clear", "reverse"},
                                      13};
    char name[PL_KEY_BYTES];
    int length = (int)strcspn(word, ".");
    snprintf(name, sizeof name, "%.*s", length, word);
    return word[length] && pl_names_have(&changing, word + length + 1) &&
           pl_record_find(&g->record, name);
}

/* An argument may have any name, but once there are enough, a new name is some other variable. */
static bool may_be_an_argument(const pl_scanner *s, pl_token *word) {
    const pl_record *record = &s->g->record;
    if (!s->g->problem || word->kind != PL_TOKEN_WORD || s->section == PL_PROSE ||
        pl_after(s->g->lexer, word)->kind != '=')
        return false;
    if (!word->starts_line) return record->values.count > 0 && word->line == s->value_end;
    return record->values.count < s->g->problem->arity ||
           (record->values.count > 0 &&
            strcmp(record->values.items->field.name, word->text.items) == 0);
}

static bool read_word(pl_scanner *s) {
    pl_gathering *g = s->g;
    pl_lexer *lexer = g->lexer;
    bool has_type = (pl_is_type_word(lexer->at) || lexer->at->kind == '*') &&
                    pl_field_at(g, pl_after(lexer, lexer->at)).name;
    if (has_type) pl_advance(lexer);
    char key[PL_KEY_BYTES];
    snprintf(key, sizeof key, "%s", lexer->at->text.items);
    pl_field field =
        may_be_an_argument(s, lexer->at) ? pl_field_named(key) : pl_field_at(g, lexer->at);
    if (field.name) return read_assignment(s, field, has_type);
    if (changes_a_value(g, key))
        return pl_fail_here(g->error, lexer, "%.40s is not worked out; write the value itself",
                            key);
    pl_advance(lexer);
    return true;
}

bool pl_read_unlabelled(pl_scanner *s) {
    pl_gathering *g = s->g;
    pl_token *at = g->lexer->at;
    if (pl_begins_call(g, at)) return pl_read_call(s);
    if (at->starts_line && pl_begins_objects(g->lexer, at)) {
        if (!pl_flush(s) || !pl_read_objects(g)) return false;
    } else if (s->section == PL_PROSE) {
        if (at->starts_line) return read_word(s);
    } else {
        bool is_a_value = at->starts_line && pl_stands_alone(g->lexer, at);
        return is_a_value ? pl_read_run(s) : read_word(s);
    }
    pl_advance(g->lexer);
    return true;
}
