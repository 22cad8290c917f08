/* From a solution in C or C++, as it was submitted to the judge, to a library that a worker can
 * call. */
#include <fnmatch.h>

#include "bench/build/compiler.h"
#include "bench/build/helpers.h"
#include "bench/build/newer.h"
#include "bench/build/user_solver.h"

extern const char pl_file_prelude_interface[];

/* A failed assertion gives the number of the slot after this. */
#define UNSUPPORTED "the lab cannot pass slot "

/* The system's headers define no solution, and would take ten times as long. */
static const char *without_system_headers(const pl_source_file *source) {
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    for (const char *line = source->code; *line;) {
        char start[64], mark;
        size_t own = strcspn(line, "\n");
        snprintf(start, sizeof start, "%.*s", (int)(own < sizeof start ? own : sizeof start), line);
        bool of_the_system = sscanf(start, " # include %c", &mark) == 1 && mark == '<';
        fprintf(out, "%.*s\n", of_the_system ? 0 : (int)own, line);
        line += own + (line[own] == '\n');
    }
    return pl_close_text(&text);
}

/* Where the preprocessor cannot do without those headers, the text is read as it is. */
bool pl_find_compiled(const pl_source_file *source, const char *function, pl_definitions *found,
                      pl_error *error) {
    pl_source_file quiet = *source;
    quiet.messages = NULL;
    pl_compilation build = {&quiet, without_system_headers(source), .product = PL_PREPROCESSED};
    if (!pl_compile(&build, error) && error->outcome != PL_BAD_INPUT) return false;
    char *code = NULL;
    size_t room = 0;
    FILE *file = build.path ? fopen(build.path, "re") : NULL;
    bool read = file && getdelim(&code, &room, '\0', file) > 0;
    size_t first = found->count;
    pl_find_definitions(read ? code : source->code, source->file, function, found);
    const char *macros = first < found->count ? pl_node_macros_for(read ? code : source->code) : "";
    for (size_t i = first; i < found->count; i++) found->items[i].node_macros = macros;
    if (file) fclose(file);
    free(code);
    return true;
}

static void print_each(const char *macro, size_t count, FILE *out) {
    for (size_t i = 1; i <= count; i++) fprintf(out, "%s%s(%zu)", i > 1 ? ", " : "", macro, i);
}

/* The parameters are declared again, where the class's own names for types hold. */
static void print_call(const pl_definition *d, bool cpp, FILE *out) {
    int owner = *d->owner ? (int)strlen(d->owner) - 2 : 0;
    pl_print_line_mark(d->line, d->file, out);
    if (*d->space) fprintf(out, "using namespace %.*s; ", (int)strlen(d->space) - 2, d->space);
    if (cpp && owner && !d->is_final)
        fprintf(out, "struct pl_scope : %s%.*s { ", d->space, owner, d->owner);
    else if (cpp)
        fputs("struct pl_scope { ", out);
    for (size_t i = 0; i < d->passable; i++)
        if (cpp)
            fprintf(out, "typedef void pl_declared%zu(%s %s); ", i + 1, d->parameters[i].before,
                    d->parameters[i].after);
        else
            fprintf(out, "typedef %s pl_declared%zu%s; ", d->parameters[i].before, i + 1,
                    d->parameters[i].after);
    if (cpp) fputs("}; ", out);
    if (cpp && owner)
        fprintf(out,
                "static_assert(__is_constructible(::%s%.*s), \"the lab makes a class without "
                "arguments and calls one function, so it cannot run several operations\"); ",
                d->space, owner, d->owner);
    for (size_t i = 1; i <= d->passable; i++) fprintf(out, "PL_PARAMETER(%zu) ", i);
    pl_print_line_mark(1, PL_CALL_FILE, out);
    fprintf(out, "PL_ENTER(%zu, (", d->passable);
    for (size_t count = d->count; count <= d->passable; count++) {
        if (count < d->passable) fprintf(out, "pl_given.pl_count == %zu ? ", count);
        fprintf(out, "%s%s%.*s%s%s(", cpp ? "::" : "", d->space, owner, d->owner,
                owner ? "()." : "", d->function);
        print_each("PL_ARGUMENT", count, out);
        fputs(count < d->passable ? ") : " : ")), ", out);
    }
    print_each("PL_TYPE", d->passable, out);
    fputs(")\n", out);
}

typedef enum { AS_FOR_THE_JUDGE, AS_WRITTEN } surroundings;

/* Without a definition, it only shows whether the file compiles. */
static const char *unit_for(const pl_source_file *source, const pl_definition *d,
                            surroundings around) {
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    fputs("#line 1 \"" PL_HEADERS_FILE "\"\n#define PL_UNSUPPORTED \"" UNSUPPORTED "\"\n", out);
    /* It counts only before the first header. */
    if (strstr(source->code, "define _GNU_SOURCE") && !source->language->is_cpp)
        fputs("#define _GNU_SOURCE\n", out);
    if (d && d->pointers) fputs("#define PL_POINTERS\n", out);
    if (around == AS_WRITTEN) fputs("#define PL_AS_WRITTEN\n", out);
    fputs(d && d->node_macros ? d->node_macros : pl_node_macros_for(source->code), out);
    fprintf(out, "%s%s%s", pl_file_prelude_interface, source->language->prelude,
            pl_unit_as_written(source));
    if (d) print_call(d, source->language->is_cpp, out);
    return pl_close_text(&text);
}

static bool fail_on_type(const pl_definition *d, size_t slot, pl_error *error) {
    const pl_declared *parameter = slot > 0 ? &d->parameters[slot - 1] : NULL;
    const char *what = "the result";
    if (parameter)
        what = *parameter->name ? pl_text("the argument %s", parameter->name)
                                : pl_text("argument %zu", slot);
    return pl_fail_at(
        error, d->file, parameter ? parameter->line : d->line,
        "the type of %s of %s is not supported%s; the lab passes numbers, booleans, "
        "characters, strings, a ListNode or TreeNode of only an int val and its links, "
        "and lists of them. For other types, write a benchmark with puzzlelab_benchmark.h, and run "
        "it with --gbench",
        what, d->function, d->generic ? " in a template" : "");
}

static bool check_parameters(const pl_definition *d, pl_error *error) {
    for (size_t i = 0; d && i < d->count; i++)
        if (d->generic || d->parameters[i].is_compound) return fail_on_type(d, i + 1, error);
    return true;
}

/* The judge's headers can clash with a file that includes what it needs, as when that defines its
 * own `bool`. If neither way builds, the first complaint stands, unless the second got as far as
 * the call. */
static bool compile_either_way(pl_compilation *build, const pl_definition *d, pl_error *error) {
    const pl_source_file *source = build->source;
    build->unit = unit_for(source, d, AS_FOR_THE_JUDGE);
    if (pl_compile(build, error)) return true;
    bool may_clash = error->outcome == PL_BAD_INPUT && error->kind == PL_PLAIN_ERROR &&
                     !strstr(error->message, UNSUPPORTED) &&
                     pl_code_mentions(source->code, "include");
    if (!may_clash) return false;
    pl_source_file quiet = *source;
    quiet.messages = NULL;
    pl_error second;
    build->source = &quiet;
    build->unit = unit_for(source, d, AS_WRITTEN);
    bool ok = pl_compile(build, &second);
    build->source = source;
    if (!ok && strstr(second.message, UNSUPPORTED)) *error = second;
    return ok;
}

/* The judge declares its other nodes itself, so the compiler only misses their names. Else 0. */
static size_t slot_of_other_node(const pl_definition *d, const char *complaint) {
    for (size_t i = 0; d && strstr(complaint, "Node") && i < d->count; i++) {
        const char *type = d->parameters[i].before;
        if (fnmatch("*Node*", type, 0) == 0 &&
            fnmatch("?(* )@(List|Tree)Node *", type, FNM_EXTMATCH) != 0)
            return i + 1;
    }
    return 0;
}

static bool explain_failure(const pl_source_file *source, const pl_definition *d,
                            const pl_helpers *helpers, pl_error *error) {
    const char *assertion = d ? strstr(error->message, UNSUPPORTED) : NULL;
    if (strstr(error->message, "undefined reference")) pl_explain_missing_helper(helpers, error);
    size_t slot = assertion ? strtoul(assertion + strlen(UNSUPPORTED), NULL, 10)
                            : slot_of_other_node(d, error->message);
    if (!assertion && slot == 0) return false;
    /* The rest of what the compiler says is about the lab's own code. */
    if (source->messages) pl_scratch_clear(source->messages);
    return fail_on_type(d, slot, error);
}

static bool read_types(const char *library, pl_prototype *prototype, pl_error *error) {
    static const unsigned mark[] = {PL_TYPES_MARK};
    FILE *file = fopen(library, "re");
    if (!file) return pl_fail_to(error, "read", library);
    unsigned window[PL_MARK_WORDS] = {0};
    while (memcmp(window, mark, sizeof mark) != 0) {
        memmove(window, window + 1, sizeof window - sizeof *window);
        if (fread(&window[PL_MARK_WORDS - 1], sizeof *window, 1, file) != 1) break;
    }
    size_t count = 1 + prototype->declared.count;
    bool found = fread(prototype->types, sizeof *prototype->types, count, file) == count;
    fclose(file);
    return found || pl_fail(error, PL_CANNOT_RUN, "%s is damaged; remove it", library);
}

/* A complaint that begins with a place is the lab's own, about a type. */
static bool compiler_refused(const pl_error *error) {
    return error->outcome == PL_BAD_INPUT && error->kind == PL_PLAIN_ERROR && !error->file;
}

static bool another_may_do(const pl_error *error) {
    return compiler_refused(error) || error->kind == PL_NOT_INSTALLED;
}

static bool build_library(const pl_source_file *source, const pl_definition *definition,
                          pl_user_solver *solver, pl_error *error) {
    pl_compilation build = {source, .product = PL_LIBRARY};
    if (!pl_link_helpers(&build, solver->helpers, PL_AS_USUAL, error)) return false;
    if (!compile_either_way(&build, definition, error)) {
        explain_failure(source, definition, solver->helpers, error);
        if (compiler_refused(error)) pl_blame_old_compiler(source, error);
        return false;
    }
    solver->unit = build.unit;
    solver->library = build.path;
    solver->sanitizer = build.sanitizer;
    solver->build = build.command;
    if (!definition) return true;
    solver->prototype->takes_pointers = definition->pointers || !source->language->is_cpp;
    return read_types(build.path, solver->prototype, error);
}

static pl_user_solver with_compiler(pl_user_solver solver, const char *compiler) {
    solver.compiler = compiler;
    solver.helpers = pl_helpers_for_compiler(solver.helpers, compiler);
    return solver;
}

/* The complaint that stands is that of the first compiler which is not plainly too old. */
static bool build_with_newer(const pl_source_file *source, const pl_definition *definition,
                             pl_user_solver *solver, pl_error *error) {
    pl_texts compilers = {0};
    if (!pl_find_newer_compilers(source, &compilers, error)) return false;
    for (size_t i = 0; i < compilers.count && another_may_do(error); i++) {
        bool was_too_old = error->kind == PL_NOT_INSTALLED;
        pl_source_file again = *source;
        again.compiler = compilers.items[i];
        if (!was_too_old) again.messages = NULL;
        if (again.messages) pl_scratch_clear(again.messages);
        pl_user_solver built = with_compiler(*solver, again.compiler);
        pl_error own;
        if (build_library(&again, definition, &built, &own)) {
            *solver = built;
            solver->needs_newer_compiler = true;
            return true;
        }
        if (was_too_old || !another_may_do(&own)) *error = own;
    }
    return false;
}

bool pl_build_compiled(const pl_source_file *source, const pl_definition *definition,
                       pl_user_solver *solver, pl_error *error) {
    if (!check_parameters(definition, error)) return false;
    if (build_library(source, definition, solver, error)) return true;
    return another_may_do(error) && build_with_newer(source, definition, solver, error);
}

static pl_source_file source_of(const pl_user_solver *solver) {
    return (pl_source_file){solver->language,
                            solver->file,
                            solver->unit,
                            .cflags = solver->cflags,
                            .compiler = solver->compiler,
                            .checkout = solver->checkout,
                            .sanitize = *solver->sanitizer};
}

bool pl_user_solver_rebuild(pl_user_solver *solver, const char *compiler, pl_error *error) {
    pl_user_solver built = with_compiler(*solver, compiler);
    pl_source_file source = source_of(&built);
    pl_compilation build = {&source, solver->unit, .product = PL_LIBRARY};
    if (!pl_link_helpers(&build, built.helpers, PL_AS_USUAL, error) || !pl_compile(&build, error))
        return false;
    const char *hash_of_source = strrchr(solver->build, ';');
    built.library = build.path;
    built.sanitizer = build.sanitizer;
    built.build = pl_join(build.command, "", hash_of_source);
    *solver = built;
    return true;
}

bool pl_user_solver_lay_out(pl_user_solver *solver, pl_error *error) {
    pl_user_solver *layouts = pl_keep_zeros(PL_LAYOUTS, sizeof *layouts);
    pl_source_file source = source_of(solver);
    pl_compilation unlinked = {&source, solver->unit, .product = PL_ALIGNED_OBJECT};
    pl_compilation linking = {&source, .product = PL_LIBRARY};
    if (!pl_compile(&unlinked, error) ||
        !pl_link_helpers(&linking, solver->helpers, PL_FOR_LAYOUTS, error))
        return false;
    linking.object = unlinked.path;
    for (size_t i = 0; i < PL_LAYOUTS; i++) {
        pl_padding padding = pl_padding_for(i);
        linking.unit = padding.text;
        if (!pl_compile(&linking, error)) return false;
        layouts[i] = *solver;
        layouts[i].library = linking.path;
    }
    solver->layouts = layouts;
    return true;
}
