/* The start and end of reading. */
#include "generators/reader/gathering.h"

static bool is_json(pl_lexer *lexer) {
    pl_token *first = lexer->at;
    while (first->in_comment) first = pl_after(first);
    return pl_begins_objects(first) || (first->kind == '{' && pl_next(first)->kind == '}');
}

static bool read_all(pl_gathering g, const char *path, const char *name, const char *text) {
    pl_lexer lexer;
    pl_lexer_open(&lexer, path, text, g.problem, g.error);
    if (name) lexer.source.name = name;
    g.lexer = &lexer;
    pl_begin_record(&g);
    bool ok = name || is_json(&lexer) ? pl_read_only_objects(&g) : pl_read_text(&g);
    if (ok && g.instances == 0)
        ok = pl_fail_at(g.error, lexer.source.name, (size_t)1,
                        "no instance found; write one as JSON, or as in %s",
                        g.problem ? "Input: nums = [2,7], target = 9"
                                  : "deadends = [\"0001\"], target = \"0002\"");
    if (lexer.failed) *g.error = lexer.failure;
    pl_begin_record(&g);
    free(g.answer.items);
    pl_lexer_close(&lexer);
    return ok && !lexer.failed;
}

bool pl_read_instances(const char *path, const char *text, const pl_generator *assumed,
                       pl_instance_handler *handle, void *context, pl_error *error) {
    pl_gathering g = {.assumed = assumed, .handle = handle, .context = context, .error = error};
    return read_all(g, path, NULL, text);
}

bool pl_read_arguments(const char *path, const char *name, const pl_problem *problem,
                       pl_instance_handler *handle, void *context, pl_error *error) {
    pl_gathering g = {.problem = problem, .handle = handle, .context = context, .error = error};
    return read_all(g, path, name, NULL);
}
