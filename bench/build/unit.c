/* From a solution in C or C++, as it was submitted to the judge, to a library that a worker can
 * call. */
#include "bench/build/compiler.h"
#include "bench/build/user_solver.h"

extern const char pl_file_prelude_interface[];

#define SUPPORTED "; use whole numbers, reals, booleans, characters, strings, and lists of them"

/* So that the compiler and the profiler speak of the user's own file and lines. */
static void print_line(size_t line, const char *file, FILE *out) {
    fprintf(out, "\n#line %zu \"", line);
    for (; *file; file++) fprintf(out, "\\%03o", (unsigned char)*file);
    fputs("\"\n", out);
}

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
    pl_find_definitions(read ? code : source->code, source->file, function, found);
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
    print_line(d->line, d->file, out);
    if (*d->space) fprintf(out, "using namespace %.*s; ", (int)strlen(d->space) - 2, d->space);
    if (cpp && owner && !d->is_final)
        fprintf(out, "struct pl_scope : %s%.*s { ", d->space, owner, d->owner);
    else if (cpp)
        fputs("struct pl_scope { ", out);
    for (size_t i = 0; i < d->count; i++)
        if (cpp)
            fprintf(out, "typedef void pl_declared%zu(%s %s); ", i + 1, d->parameters[i].before,
                    d->parameters[i].after);
        else
            fprintf(out, "typedef %s pl_declared%zu%s; ", d->parameters[i].before, i + 1,
                    d->parameters[i].after);
    if (cpp) fputs("}; ", out);
    for (size_t i = 1; i <= d->count; i++) fprintf(out, "PL_PARAMETER(%zu) ", i);
    print_line(1, PL_CALL_FILE, out);
    fprintf(out, "PL_ENTER(%zu, %s%s%.*s%s%s(", d->count, cpp ? "::" : "", d->space, owner,
            d->owner, owner ? "()." : "", d->function);
    print_each("PL_ARGUMENT", d->count, out);
    fputs("), ", out);
    print_each("PL_TYPE", d->count, out);
    fputs(")\n", out);
}

/* Without a definition, it only shows whether the file compiles. */
static const char *unit_for(const pl_source_file *source, const pl_definition *d) {
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    fprintf(
        out,
        "#line 1 \"" PL_HEADERS_FILE
        "\"\n%s#define PL_UNSUPPORTED_ARGUMENT \"the type of an argument is not supported" SUPPORTED
        "\"\n"
        "#define PL_UNSUPPORTED_RESULT \"the type of the result, at line %zu, is not "
        "supported" SUPPORTED "\"\n%s%s",
        d && d->pointers ? "#define PL_POINTERS\n" : "", d ? d->line : 0, pl_file_prelude_interface,
        source->language->prelude);
    print_line(1, source->file, out);
    fprintf(out, "%s\n", source->code);
    if (d) print_call(d, source->language->is_cpp, out);
    return pl_close_text(&text);
}

/* The judge declares its lists and trees itself, so the compiler would only miss their names. */
static bool check_parameters(const pl_definition *d, pl_error *error) {
    for (size_t i = 0; d && i < d->count; i++)
        if (d->generic || strstr(d->parameters[i].before, "Node"))
            return pl_fail_at(error, d->file, d->line,
                              "the type of %s is not supported%s" SUPPORTED,
                              *d->parameters[i].name ? d->parameters[i].name : "an argument",
                              d->generic ? " in a template" : "");
    return true;
}

bool pl_build_compiled(const pl_source_file *source, const pl_definition *definition,
                       pl_user_solver *solver, pl_error *error) {
    pl_compilation build = {source, unit_for(source, definition), .product = PL_LIBRARY};
    if (!check_parameters(definition, error) || !pl_compile(&build, error)) return false;
    solver->unit = build.unit;
    solver->library = build.path;
    solver->sanitizer = build.sanitizer;
    solver->build = build.command;
    return true;
}

bool pl_user_solver_lay_out(pl_user_solver *solver, pl_error *error) {
    pl_user_solver *layouts = pl_keep_zeros(PL_LAYOUTS, sizeof *layouts);
    pl_source_file source = {solver->language,
                             solver->file,
                             solver->unit,
                             .cflags = solver->cflags,
                             .compiler = solver->compiler,
                             .checkout = solver->checkout};
    pl_compilation unlinked = {&source, solver->unit, .product = PL_ALIGNED_OBJECT};
    if (!pl_compile(&unlinked, error)) return false;
    for (size_t i = 0; i < PL_LAYOUTS; i++) {
        pl_padding padding = pl_padding_for(i);
        pl_compilation build = {&source, padding.text, PL_LIBRARY, .object = unlinked.path};
        if (!pl_compile(&build, error)) return false;
        layouts[i] = *solver;
        layouts[i].library = build.path;
    }
    solver->layouts = layouts;
    return true;
}
