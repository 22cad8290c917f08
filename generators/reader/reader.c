/* JSON objects, and the start and end of reading. */
#include "generators/reader/gathering.h"

static bool read_member(pl_gathering *g) {
    pl_lexer *lexer = &g->lexer;
    pl_field field = pl_field_for(g, lexer->text);
    char key[48];
    snprintf(key, sizeof key, "%.40s", lexer->text);
    if (!pl_lex_colon(lexer, "an instance", g->error)) return false;
    if (!field.name || lexer->kind == PL_TOKEN_NULL) return pl_lex_skip(lexer, key, g->error);
    if (pl_record_find(&g->record, field.name))
        return pl_fail_here(g->error, lexer, "%s is given twice", field.name);
    return pl_gather_value(g, field, lexer->line, 0);
}

bool pl_read_object(pl_gathering *g, size_t line) {
    g->record.line = line;
    g->lexer.in_json = true;
    while (g->lexer.kind != '}') {
        if (read_member(g) && pl_lex_next_item(&g->lexer, '}', "an instance", g->error)) continue;
        /* A line that was cut short fails on the next one. */
        if (g->lexer.line != line)
            pl_error_append(g->error, " (the instance begins on line %zu)", line);
        return false;
    }
    g->lexer.in_json = false;
    return pl_deliver(g);
}

bool pl_read_instances(const char *path, const char *text, const pl_generator *assumed,
                       pl_entry_handler *handle, void *context, pl_error *error) {
    pl_gathering *g = calloc(1, sizeof *g);
    if (!g) return pl_fail_memory(error);
    g->assumed = assumed;
    g->handle = handle;
    g->context = context;
    g->error = error;
    g->lexer.line = 1;
    bool ok = pl_source_open(&g->lexer.source, path, text, error) && pl_lex_any(&g->lexer, error) &&
              pl_read_text(g) &&
              (g->instances > 0 || pl_fail_at(error, g->lexer.source.name, (size_t)1,
                                              "no instance found; write one as JSON, or as in "
                                              "deadends = [\"0001\"], target = \"0002\""));
    pl_record_clear(&g->record);
    pl_source_close(&g->lexer.source);
    free(g);
    return ok;
}
