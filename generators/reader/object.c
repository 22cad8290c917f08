/* Instances that are written as JSON objects. */
#include "generators/reader/gathering.h"

static bool read_members(pl_gathering *g, int depth);

static bool read_member(pl_gathering *g, int depth) {
    pl_lexer *lexer = g->lexer;
    char key[PL_KEY_BYTES], plain[PL_PLAIN_NAME_BYTES];
    snprintf(key, sizeof key, "%s", lexer->at->text.items);
    pl_plain_name(lexer->at, plain);
    pl_field field = pl_field_for(g, key);
    pl_label_kind label = field.name ? PL_NO_LABEL : pl_label_named(plain);
    if (!pl_pass_key(lexer, "an instance", g->error)) return false;
    if (pl_label_begins_instance(label) && lexer->at->kind == '{')
        return read_members(g, depth + 1);
    bool claims = pl_label_claims(label);
    if (g->problem && !field.name && !claims) field = pl_field_named(key);
    if ((!field.name && !claims) || (lexer->at->kind == PL_TOKEN_NULL && (claims || !g->problem)))
        return pl_skip_value(lexer, key, g->error);
    if (claims ? pl_has_claim(g, label) : pl_record_find(&g->record, field.name) != NULL)
        return pl_fail_here(g->error, lexer, "%s is given twice", key);
    if (!claims) return pl_gather_value(g, field);
    g->claims[label].line = lexer->at->line;
    return pl_read_as_json(lexer, key, &g->claims[label].json, g->error);
}

static bool read_members(pl_gathering *g, int depth) {
    enum { DEEPEST = 4 };
    if (depth == DEEPEST)
        return pl_fail_here(g->error, g->lexer, "an instance is nested more than %d deep", DEEPEST);
    for (pl_step(g->lexer); g->lexer->at->kind != '}';)
        if (!read_member(g, depth) || !pl_next_item(g->lexer, '}', "an instance", g->error))
            return false;
    return true;
}

bool pl_gather_object(pl_gathering *g) {
    size_t line = g->record.line = g->lexer->at->line;
    g->is_an_object = true;
    if (read_members(g, 0)) return true;
    /* A line that was cut short fails on the next one. */
    if (g->lexer->at->line != line)
        pl_error_append(g->error, " (the instance begins on line %zu)", line);
    return false;
}

bool pl_read_objects(pl_gathering *g) {
    const char *inside = "a list of instances";
    if (g->lexer->at->kind == '{') return pl_gather_object(g) && pl_deliver(g);
    for (pl_step(g->lexer); g->lexer->at->kind != ']';) {
        if (g->lexer->at->kind != '{') return pl_fail_unexpected(g->lexer, "'{'", inside, g->error);
        if (!pl_read_objects(g) || !pl_next_item(g->lexer, ']', inside, g->error)) return false;
    }
    return true;
}

bool pl_begins_objects(pl_lexer *lexer, pl_token *token) {
    return pl_begins_object(lexer, token->kind == '[' ? pl_next(lexer, token) : token);
}

bool pl_read_only_objects(pl_gathering *g) {
    pl_lexer *lexer = g->lexer;
    lexer->is_json = true;
    for (; lexer->at->kind != PL_TOKEN_END; pl_move_to(lexer, pl_after(lexer, lexer->at))) {
        if (lexer->at->in_comment || lexer->at->kind == ',') continue;
        /* Passing over it could lose a damaged instance. */
        if (lexer->at->kind != '{' && lexer->at->kind != '[')
            return pl_fail_unexpected(lexer, "'{' or '['", "a JSON or JSON Lines file", g->error);
        if (!pl_read_objects(g)) return false;
    }
    return true;
}
