/* Finds the solutions in one file, and builds each. */
#include <inttypes.h>
#include <xxhash.h>

#include "bench/build/user_solver.h"
#include "bench/workloads/puzzle.h"
#include "support/text_file.h"

enum { MOST_SOURCE_BYTES = 16 << 20 };

static bool read_code(pl_source_file *file, pl_error *error) {
    pl_text_file source;
    pl_text_stream code;
    FILE *out = pl_open_text(&code);
    bool ok = pl_text_file_open(&source, file->file, NULL, error);
    for (int byte, count = 0; ok && (byte = pl_text_file_next(&source)) != PL_END_OF_TEXT;
         count++) {
        if (byte == '\0' || count == MOST_SOURCE_BYTES)
            ok = pl_fail_at(error, file->file, source.line,
                            "this is not source text of at most 16 MiB");
        fputc(byte, out);
    }
    pl_text_file_close(&source);
    file->code = pl_close_text(&code);
    return ok && pl_text_file_check(&source, error);
}

/* People save C++ under any name. */
static const pl_language *language_of(const char *path, const char *code) {
    const pl_language *named = pl_language_of(path);
    bool cpp = pl_code_mentions(code, "Solution")
                   ? pl_code_mentions(code, "class") || !named
                   : !named && (pl_code_mentions(code, "vector") || strstr(path, ".hpp"));
    return named && named != &pl_languages[PL_C] ? named : &pl_languages[cpp ? PL_CPP : PL_C];
}

/* A class named as the judge's comes before another, and any class before a free function, which is
 * then a helper. */
static int rank_of(const pl_definition *d) {
    return strstr(d->owner, "Solution") ? 2 : *d->owner != '\0';
}

static bool find(const pl_source_file *source, const char *function, pl_definitions *found,
                 pl_error *error) {
    found->count = 0;
    if (!source->language->find(source, function, found, error)) return false;
    int best = 0;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        best = rank_of(&found->items[i]) > best ? rank_of(&found->items[i]) : best;
    for (size_t i = 0; i < found->count; i++)
        if (rank_of(&found->items[i]) == best) found->items[kept++] = found->items[i];
    found->count = kept;
    return true;
}

typedef struct {
    pl_user_solvers *solvers;
    pl_user_solver own;
    pl_source_file source;
    pl_definitions found;
    pl_error *error;
} builder;

/* "v2.Solution", from "v2::Solution::". */
static const char *scope_of(const pl_definition *d) {
    const char *scope = "";
    for (const char *at = pl_join(d->space, "", d->owner); *at; at += strcspn(at, ":") + 2)
        scope = pl_join(scope, ".", pl_text("%.*s", (int)strcspn(at, ":"), at));
    return scope;
}

/* The first definition bears the name, and each other adds its class. */
static bool add(builder *b, const pl_definition *d, const char *name) {
    const pl_source_file *source = &b->source;
    pl_user_solver solver = b->own;
    solver.function = pl_join(scope_of(d), ".", d->function);
    solver.name = pl_join(name, ".", d > b->found.items ? scope_of(d) : "");
    solver.build = source->language->program;
    if (source->language->build && !source->language->build(source, d, &solver, b->error))
        return false;
    solver.build = pl_text("%s; source xxh3-%016" PRIx64, solver.build,
                           (uint64_t)XXH3_64bits(source->code, strlen(source->code)));
    pl_push(b->solvers, solver);
    return true;
}

/* A puzzle's function is called with the judge's types, whatever it declares. */
static void declare_as_the_judge(pl_definition *d, const pl_signature *signature, bool pointers) {
    static const char *const types[][2] = {
        [PL_NUMBER] = {"int", "int"},
        [PL_NUMBERS] = {"std::vector<int32_t> &", "int32_t *, int32_t"},
        [PL_NUMBER_ROWS] = {"std::vector<std::vector<int32_t>> &",
                            "int32_t **, int32_t, int32_t *"},
        [PL_STRING] = {"std::string &", "char *"},
        [PL_STRINGS] = {"std::vector<std::string> &", "char **, int32_t"}};
    const char *text = "";
    for (size_t i = 0; i < pl_signature_arity(signature); i++)
        text = pl_join(text, ",", types[signature->parameters[i].shape][pointers]);
    pl_declare_parameters(d, text);
    d->generic = false;
}

/* A helper may bear the name of another puzzle's function, so what counts is which call builds. */
static bool add_for_signature(builder *b, const pl_signature *signature, bool *tried) {
    pl_source_file *source = &b->source;
    if (!pl_code_mentions(source->code, signature->name) && !source->language->adapter) return true;
    if (!strstr(source->code, signature->name)) return true;
    pl_error earlier = *b->error;
    bool ok = find(source, signature->name, &b->found, b->error);
    if (ok && b->found.count == 0 && !source->language->adapter) {
        const char *owner = pl_code_mentions(source->code, "Solution") ? "Solution::" : "";
        pl_push(&b->found, ((pl_definition){signature->name, "", owner, source->file, .line = 1}));
    }
    b->own.signature = signature;
    for (pl_definition *d = b->found.items; ok && d && d < b->found.items + b->found.count; d++) {
        if (source->language->adapter && d->count != pl_signature_arity(signature)) continue;
        declare_as_the_judge(d, signature, d->pointers || source->language == &pl_languages[PL_C]);
        ok = add(b, d, b->own.name);
    }
    if (ok || b->error->outcome != PL_BAD_INPUT) return ok;
    if (*tried) *b->error = earlier;
    *tried = true;
    source->messages = NULL;
    return b->found.count < 2;
}

static bool add_for_puzzles(builder *b) {
    size_t before = b->solvers->count;
    bool tried = false;
    PL_FOR_EACH_SIGNATURE {
        size_t had = b->solvers->count;
        b->own.workload = pl_puzzle_workload(*each);
        if (!add_for_signature(b, signature, &tried)) return false;
        if (b->solvers->count > had) break; /* to the next puzzle */
    }
    if (b->solvers->count > before || tried) return b->solvers->count > before;
    pl_error_set(b->error, PL_BAD_INPUT, "%s defines none of the judge's functions:", b->own.file);
    PL_FOR_EACH_SIGNATURE pl_error_append(b->error, " %s", signature->name);
    pl_error_append(b->error, "; name another with --function");
    b->error->kind = PL_NO_PUZZLES;
    return false;
}

static size_t pointers_in(const pl_definition *d, size_t i) {
    size_t count = *d->parameters[i].after != '\0';
    for (const char *at = d->parameters[i].before; *at; at++)
        if (*at == '*') count++;
    return count;
}

/* How many of the parameters after this one give its lengths, going by the judge's habits. */
static size_t lengths_after(const pl_definition *d, size_t i) {
    size_t pointers = pointers_in(d, i), text = strstr(d->parameters[i].before, "char") != NULL;
    if (pointers == 0 || i + 1 == d->count || pointers_in(d, i + 1) > 0) return 0;
    const char *name = d->parameters[i + 1].name;
    if (text && pointers == 1) return strcasestr(name, "size") || strcasestr(name, "len");
    return 1U + (pointers > 1 && i + 2 < d->count && pointers_in(d, i + 2) == 1 &&
                 (!text || strcasestr(d->parameters[i + 2].name, "col")));
}

static void learn_parameters(pl_problem *problem, const pl_definition *d) {
    /* One odd file in a folder must not decide for the rest. */
    size_t *votes = problem->votes,
           own = d->pointers || d->count > PL_MOST_ARGUMENTS ? 0 : ++votes[d->count];
    if (problem->arity_is_certain ? own + (d->count > problem->arity) <= votes[problem->arity]
                                  : problem->arity > 0 && d->pointers)
        return;
    problem->arity_is_certain = !d->pointers;
    problem->arity = 0;
    for (size_t i = 0; i < d->count && problem->arity < PL_MOST_ARGUMENTS;
         i += 1 + lengths_after(d, i)) {
        /* A list would have its length after it, so this takes the result's. */
        if (pointers_in(d, i) > 0 && lengths_after(d, i) == 0 &&
            !strstr(d->parameters[i].before, "char") && problem->arity > 0)
            break;
        snprintf(problem->keys[problem->arity++], PL_KEY_BYTES, "%s", d->parameters[i].name);
    }
}

/* With several functions, each names its solution, after the file if there are several of those
 * too. */
static bool add_for_problem(builder *b, const pl_solutions_request *request) {
    pl_problem *problem = &request->function->problem;
    size_t before = b->solvers->count;
    bool several = problem->functions[1],
         alone = request->sources->count == 1 && !request->has_partner && b->own.was_named;
    for (const char *const *function = problem->functions; *function; function++) {
        if (!find(&b->source, *function, &b->found, b->error)) return false;
        for (const pl_definition *d = b->found.items; d && d < b->found.items + b->found.count;
             d++) {
            if (!add(b, d,
                     pl_join(several && alone ? "" : b->own.name, ".", several ? *function : "")))
                return false;
            learn_parameters(problem, d);
        }
    }
    if (b->solvers->count > before) return true;
    /* A fault in the text may hide the function. */
    if (b->source.language->build &&
        !b->source.language->build(&b->source, NULL, &(pl_user_solver){0}, b->error))
        return false;
    return pl_fail_at(b->error, b->own.file, (size_t)1, "this file does not define %s",
                      *problem->functions);
}

bool pl_add_solutions_in(pl_user_solvers *solvers, pl_user_solver own,
                         const pl_solutions_request *request, pl_scratch *messages,
                         pl_error *error) {
    builder b = {solvers,
                 own,
                 {.file = own.file,
                  .cflags = own.cflags,
                  .compiler = own.compiler,
                  .checkout = own.checkout,
                  .sanitize = request->sanitize,
                  .messages = messages},
                 .error = error};
    if (!read_code(&b.source, error)) return false;
    b.own.language = b.source.language = language_of(own.file, b.source.code);
    return request->function ? add_for_problem(&b, request) : add_for_puzzles(&b);
}
