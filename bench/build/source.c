/* Finds the solutions in one file, and builds each. */
#include <inttypes.h>
#include <xxhash.h>

#include "bench/build/compiler.h"
#include "bench/build/user_solver.h"
#include "bench/system/text.h"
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
    bool is_a_base = strstr(d->owner, "Base") || strstr(d->owner, "Abstract");
    return strstr(d->owner, "Solution") && !is_a_base ? 2 : *d->owner != '\0';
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

/* One that is missing skips its rows later. */
static const char *interpreter_of(const pl_source_file *source) {
    const char *named = pl_named_program(source->language);
    pl_error unreported;
    const char *version = pl_ask_version(source, &unreported);
    return pl_join(named ? named : source->language->program, "; ",
                   version ? pl_printable(version) : "");
}

/* The first definition bears the name, and each other adds its class. */
static bool add(builder *b, const pl_definition *d, const char *name) {
    const pl_source_file *source = &b->source;
    pl_user_solver solver = b->own;
    solver.function = pl_join(scope_of(d), ".", d->function);
    solver.name = pl_join(name, ".", d > b->found.items ? scope_of(d) : "");
    if (source->language->adapter) solver.build = interpreter_of(source);
    solver.prototype = pl_keep_copy(&(pl_prototype){.declared = *d}, sizeof *solver.prototype);
    for (size_t i = 0; source->language->adapter && i < d->count; i++)
        solver.prototype->types[i + 1] = (unsigned)strtoul(d->parameters[i].before + 1, NULL, 10);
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

static void learn_parameters(pl_problem *problem, const pl_prototype *p) {
    /* One odd file in a folder must not decide for the rest. */
    const pl_definition *d = &p->declared;
    size_t *votes = problem->votes,
           own = d->pointers || d->count > PL_MOST_ARGUMENTS ? 0 : ++votes[d->count];
    if (problem->arity_is_certain ? own + (d->count > problem->arity) <= votes[problem->arity]
                                  : problem->arity > 0 && d->pointers)
        return;
    problem->arity_is_certain = !d->pointers;
    problem->arity = 0;
    problem->parameters = "";
    pl_passings usual = pl_usual_passings(p);
    for (size_t slot = 1; slot <= d->count; slot++) {
        const char *name = pl_parameter_in(p, slot)->name;
        problem->parameters = pl_join(problem->parameters, " ", name);
        if (pl_is_usually_given(p, &usual, slot) && problem->arity < PL_MOST_ARGUMENTS)
            snprintf(problem->keys[problem->arity++], PL_KEY_BYTES, "%s", name);
    }
    problem->optional = 0;
}

/* What one solution knows and another may not, as Python without annotations does not. */
static void learn_details(pl_function_workload *function, const pl_prototype *p) {
    pl_problem *problem = &function->problem;
    const pl_definition *d = &p->declared;
    unsigned answer = p->types[*p->types == PL_VOID_KIND] | d->answer_type;
    function->workload.checker.answers_are_trees |= pl_kind_of(answer) == PL_TREE_KIND;
    if (d->count != problem->arity) return;
    for (size_t key = 0; key < d->count; key++)
        problem->is_a_tree[key] |= pl_is_a_tree(p->types[key + 1]);
    for (size_t key = d->count + problem->optional;
         key < d->count + d->optional && key < PL_MOST_ARGUMENTS; key++, problem->optional++)
        snprintf(problem->keys[key], PL_KEY_BYTES, "%s", d->parameters[key].name);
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
            const pl_prototype *added = b->solvers->items[b->solvers->count - 1].prototype;
            learn_parameters(problem, added);
            learn_details(request->function, added);
        }
    }
    if (b->solvers->count > before) return true;
    /* A fault in the text may hide the function. */
    if (b->source.language->build &&
        !b->source.language->build(&b->source, NULL, &b->own, b->error))
        return false;
    return pl_fail_at(b->error, b->own.file, (size_t)1, "this file does not define %s",
                      *problem->functions);
}

bool pl_read_source(const pl_user_solver *own, const pl_solutions_request *request,
                    pl_source_file *source, pl_error *error) {
    *source = (pl_source_file){.file = own->file,
                               .cflags = own->cflags,
                               .compiler = own->compiler,
                               .checkout = own->checkout,
                               .sanitize = request->sanitize};
    if (!read_code(source, error)) return false;
    source->language = language_of(own->file, source->code);
    return true;
}

bool pl_count_functions_in(const pl_source_file *source, const pl_solutions_request *request,
                           size_t *defined, bool *may_hide_one, pl_error *error) {
    *defined = 0;
    *may_hide_one = false;
    for (const char *const *function = request->function->problem.functions; *function;
         function++) {
        pl_definitions found = {0};
        if (!find(source, *function, &found, error)) return false;
        *defined += found.count > 0;
        *may_hide_one |= pl_may_hide_definition(source->code, *function);
    }
    return true;
}

bool pl_add_solutions_in(pl_user_solvers *solvers, pl_user_solver own,
                         const pl_solutions_request *request, pl_scratch *messages,
                         pl_error *error) {
    builder b = {solvers, own, .error = error};
    if (!pl_read_source(&own, request, &b.source, error)) return false;
    b.source.messages = messages;
    b.own.language = b.source.language;
    return request->function ? add_for_problem(&b, request) : add_for_puzzles(&b);
}
