/* An instance that is written as a JSON object. */
#include "generators/reader/gathering.h"

static bool read_members(pl_gathering *g);

static bool read_member(pl_gathering *g) {
    pl_lexer *lexer = &g->lexer;
    char key[PL_KEY_BYTES], plain[PL_PLAIN_NAME_BYTES];
    snprintf(key, sizeof key, "%s", lexer->text);
    pl_plain_name(lexer, plain);
    pl_field field = pl_field_for(g, key);
    pl_label label = field.name ? PL_NO_LABEL : pl_label_named(plain);
    if (!pl_lex_colon(lexer, "an instance", g->error)) return false;
    if (label == PL_INPUT && lexer->kind == '{') return pl_lex(lexer, g->error) && read_members(g);
    bool claims = pl_label_claims(label);
    if (g->problem && !field.name && !claims) field = pl_field_named(key);
    if ((!field.name && !claims) || (lexer->kind == PL_TOKEN_NULL && (claims || !g->problem)))
        return pl_lex_skip(lexer, key, g->error);
    if (claims ? pl_has_claim(g, label) : pl_record_find(&g->record, field.name) != NULL)
        return pl_fail_here(g->error, lexer, "%s is given twice", key);
    return claims ? pl_gather_claim(g, label, key, 0) : pl_gather_value(g, field, lexer->line, 0);
}

static bool read_members(pl_gathering *g) {
    enum { DEEPEST = 4 };
    if (++g->depth > DEEPEST)
        return pl_fail_here(g->error, &g->lexer, "an instance is nested more than %d deep",
                            DEEPEST);
    while (g->lexer.kind != '}')
        if (!read_member(g) || !pl_lex_next_item(&g->lexer, '}', "an instance", g->error))
            return false;
    g->depth--;
    return true;
}

bool pl_read_object(pl_gathering *g, size_t line) {
    g->record.line = line;
    g->lexer.verbatim = true;
    if (!read_members(g)) {
        /* A line that was cut short fails on the next one. */
        if (g->lexer.line != line)
            pl_error_append(g->error, " (the instance begins on line %zu)", line);
        return false;
    }
    g->lexer.verbatim = g->problem;
    return pl_deliver(g);
}
