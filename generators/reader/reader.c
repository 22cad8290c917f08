/* JSON objects, and the start and end of reading. */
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

/* A puzzle's strings are rows, and a problem's may be all of an instance. Room costs nothing until
 * it is used. */
enum { PUZZLE_TOKEN_BYTES = 1 << 16, PROBLEM_TOKEN_BYTES = 1 << 26 };

static bool read_all(const char *path, const char *name, const char *text,
                     const pl_generator *assumed, const pl_problem *problem,
                     pl_instance_handler *handle, void *context, pl_error *error) {
    pl_gathering *g = calloc(1, sizeof *g);
    if (!g) return pl_fail_memory(error);
    g->assumed = assumed;
    g->problem = problem;
    g->handle = handle;
    g->context = context;
    g->error = error;
    pl_lexer *lexer = &g->lexer;
    lexer->line = 1;
    lexer->verbatim = g->problem;
    lexer->room = g->problem ? PROBLEM_TOKEN_BYTES : PUZZLE_TOKEN_BYTES;
    bool ok = pl_text_file_open(&lexer->source, path, text, error) &&
              ((lexer->text = malloc(lexer->room)) || pl_fail_memory(error));
    if (name) lexer->source.name = name;
    ok = ok && pl_lex_any(lexer, error) && pl_read_text(g, name) &&
         (g->instances > 0 || pl_fail_at(error, lexer->source.name, (size_t)1,
                                         "no instance found; write one as JSON, or as in %s",
                                         g->problem ? "Input: nums = [2,7], target = 9"
                                                    : "deadends = [\"0001\"], target = \"0002\""));
    pl_record_clear(&g->record);
    for (size_t i = 0; i < PL_LENGTH(g->claims); i++) free(g->claims[i].json.items);
    pl_text_file_close(&lexer->source);
    free(lexer->text);
    free(g);
    return ok;
}

bool pl_read_instances(const char *path, const char *text, const pl_generator *assumed,
                       pl_instance_handler *handle, void *context, pl_error *error) {
    return read_all(path, NULL, text, assumed, NULL, handle, context, error);
}

bool pl_read_arguments(const char *path, const char *name, const pl_problem *problem,
                       pl_instance_handler *handle, void *context, pl_error *error) {
    return read_all(path, name, NULL, NULL, problem, handle, context, error);
}
