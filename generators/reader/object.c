/* Instances that are written as JSON objects. */
#include "generators/reader/gathering.h"

static bool read_members(pl_gathering *g, int depth);

static bool read_member(pl_gathering *g, int depth) {
    pl_lexer *lexer = g->lexer;
    char key[PL_KEY_BYTES], plain[PL_PLAIN_NAME_BYTES];
    snprintf(key, sizeof key, "%s", lexer->at->text);
    pl_plain_name(lexer->at, plain);
    pl_label_kind label = pl_knows_key(g, key) ? PL_NO_LABEL : pl_label_named(plain);
    if (!pl_pass_key(lexer, "an instance")) return false;
    if (pl_label_begins_instance(label) && lexer->at->kind == '{')
        return read_members(g, depth + 1);
    bool claims = pl_label_claims(label);
    if (lexer->at->kind == PL_TOKEN_NULL && (claims || !g->problem)) return true;
    if (claims ? pl_has_claim(g, label) : pl_record_find(&g->now.record, key) != NULL)
        return pl_fail_here(lexer, "%s is given twice", key);
    if (!claims) return pl_gather_value(g, key);
    size_t line = lexer->at->line;
    return pl_read_as_json(lexer, key, &g->answer) && pl_claim(g, label, line);
}

static bool read_members(pl_gathering *g, int depth) {
    enum { DEEPEST = 4 };
    if (depth == DEEPEST)
        return pl_fail_here(g->lexer, "an instance is nested more than %d deep", DEEPEST);
    for (pl_step(g->lexer); g->lexer->at->kind != '}';)
        if (!read_member(g, depth) || !pl_next_item(g->lexer, '}', "an instance")) return false;
    return true;
}

bool pl_gather_object(pl_gathering *g) {
    size_t line = g->now.record.line = g->lexer->at->line;
    g->now.is_an_object = true;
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
        if (g->lexer->at->kind != '{') return pl_fail_unexpected(g->lexer, "'{'", inside);
        if (!pl_read_objects(g) || !pl_next_item(g->lexer, ']', inside)) return false;
    }
    return true;
}

bool pl_begins_objects(pl_token *token) {
    return pl_begins_object(token->kind == '[' ? pl_next(token) : token);
}

bool pl_read_only_objects(pl_gathering *g) {
    pl_lexer *lexer = g->lexer;
    lexer->is_json = true;
    for (; lexer->at->kind != PL_TOKEN_END; pl_advance(lexer)) {
        if (lexer->at->in_comment || lexer->at->kind == ',') continue;
        /* Passing over it could lose a damaged instance. */
        if (lexer->at->kind != '{' && lexer->at->kind != '[')
            return pl_fail_unexpected(lexer, "'{' or '['", "a JSON or JSON Lines file");
        if (!pl_read_objects(g)) return false;
    }
    return true;
}
