#include "generators/reader/scanner.h"

#include <ctype.h>

bool pl_advance(pl_scanner *s) {
    s->last_line = s->lexer->line;
    return pl_lex_any(s->lexer, s->g->error);
}

bool pl_flush(pl_scanner *s) {
    pl_record *record = &s->g->record;
    bool telling = s->g->unnamed > 0 || pl_has_claim(s->g, PL_NO_LABEL);
    for (size_t i = 0; i < record->values.count; i++)
        telling |= record->values.items[i].field.identifies;
    /* An empty list by itself is a list of no instances, and a `start` by itself is someone's code.
     */
    if (!telling || (!s->g->problem && s->g->unnamed == 1 && record->values.count == 1 &&
                     record->values.items->shape == PL_EMPTY_LIST)) {
        pl_record_clear(record);
        s->g->unnamed = 0;
        s->g->named = NULL;
    }
    s->loose_claim_gap = 0;
    return record->values.count == 0 || pl_deliver(s->g);
}

bool pl_end_value(pl_scanner *s, size_t began) {
    pl_lexer *lexer = s->lexer;
    s->gap = s->g->record.values.count > 1 ? began - s->value_end : 0;
    s->value_end = lexer->line;
    s->value_may_come = s->after_value = true;
    bool after_string = lexer->kind == PL_TOKEN_STRING;
    int next = pl_lex_peek(lexer);
    if (!pl_advance(s)) return false;
    /* Markdown's stars come in pairs or end the line. */
    if (lexer->line == s->value_end &&
        (next == '+' || (next == '[' && !s->g->unnamed) ||
         (after_string && next == '"' && !s->g->unnamed) ||
         (next == '*' && isalnum(pl_lex_peek(lexer) & 0x7f) && pl_lex_peek(lexer) > 0)))
        return pl_fail_here(
            s->g->error, lexer,
            "this is an expression, which is not worked out; write the value itself");
    return true;
}

/* A key that cannot be part of the record begins the next. That is a guess only where the key
 * before it may have been meant for the next as well. */
bool pl_make_room_for(pl_scanner *s, const char *key, size_t line) {
    pl_gathering *g = s->g;
    const pl_record *record = &g->record;
    bool answered = pl_has_claim(g, PL_OUTPUT) || s->section == PL_EXPECTED;
    bool beside_unnamed = g->unnamed > 0 && (g->problem ? g->unnamed >= g->problem->arity
                                                        : !pl_awaits_argument(g, PL_NUMBERS) &&
                                                              !pl_awaits_argument(g, PL_STRING));
    if (!pl_record_find(record, key) && !pl_key_is_foreign(g, key) && !beside_unnamed && !answered)
        return true;
    if (record->values.count == 0) return true;
    if (answered && s->loose_claim_gap > line - g->claims[PL_EXPECTED].line &&
        pl_has_claim(g, PL_EXPECTED))
        return pl_fail_at(g->error, record->file, g->claims[PL_EXPECTED].line,
                          "expected" PL_AMBIGUOUS);
    const pl_value *last = &record->values.items[record->values.count - 1];
    if (!answered && !last->field.identifies && s->gap > line - s->value_end &&
        pl_record_find(record, key))
        return pl_fail_at(g->error, record->file, last->line, "%s" PL_AMBIGUOUS, last->field.name);
    s->section = PL_INPUT;
    return pl_flush(s);
}
