/* The start and end of reading. */
#include "generators/reader/gathering.h"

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
