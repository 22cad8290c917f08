/* From a solution as it was submitted to the judge, to a translation unit that the lab can call. */
#include <ctype.h>
#include <xxhash.h>

#include "bench/build/compiler.h"
#include "bench/build/user_solver.h"
#include "generators/reader/source.h"

enum { MOST_SOURCE_BYTES = 16 << 20 };

extern const char pl_file_generators_argument[], pl_file_build_prelude[];

typedef PL_ARRAY(char) text;

static bool read_text(const char *path, text *code, pl_error *error) {
    pl_source *source = malloc(sizeof *source);
    if (!source) return pl_fail_memory(error);
    bool ok = pl_source_open(source, path, NULL, error);
    for (int byte; ok && (byte = pl_source_next(source)) != PL_END_OF_TEXT;)
        ok = byte != '\0' && code->count < MOST_SOURCE_BYTES
                 ? pl_append(code, (char)byte, error)
                 : pl_fail_at(error, path, source->line,
                              "this is not C or C++ text of at most 16 MiB");
    ok = ok && pl_source_check(source, error) && pl_append(code, '\0', error);
    pl_source_close(source);
    free(source);
    return ok;
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

/* Past one name, comment, literal or other character. A literal ends with its line at the latest.
 */
static const char *skip_token(const char *at) {
    if (strncmp(at, "//", 2) == 0) return at + strcspn(at, "\n");
    if (strncmp(at, "/*", 2) == 0)
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
    const char *end = at + 1;
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at && *end != '\n') end += *end == '\\' && end[1] ? 2 : 1;
        return end + (*end == *at);
    }
    /* An apostrophe inside a number parts its digits. */
    while (is_name_character(*at) &&
           (is_name_character(*end) || (isdigit((unsigned char)*at) && *end == '\'')))
        end++;
    return end;
}

static bool mentions(const char *code, const char *name) {
    for (const char *at = code, *end; *at; at = end) {
        end = skip_token(at);
        if ((size_t)(end - at) == strlen(name) && memcmp(at, name, strlen(name)) == 0) return true;
    }
    return false;
}

/* The #line makes the compiler and the profiler speak of the user's own file and lines. */
static void write_unit(const pl_user_solver *user_solver, const char *code, bool in_class,
                       FILE *out) {
    static const char *const passing[] = {[PL_NUMBERS] = "NUMBERS",
                                          [PL_NUMBER_ROWS] = "NUMBER_ROWS",
                                          [PL_STRING] = "STRING",
                                          [PL_STRINGS] = "STRINGS"};
    fprintf(out, "#line 1 \"<the judge's headers>\"\n%s%s%s#line 1 \"",
            in_class ? "#define PL_IN_CLASS\n" : "", pl_file_generators_argument,
            pl_file_build_prelude);
    for (const char *at = user_solver->file; *at; at++) fprintf(out, "\\%03o", (unsigned char)*at);
    fprintf(out, "\"\n%s\n\n#line 1 \"<the judge's call>\"\nPL_ENTER(%s", code, user_solver->entry);
    for (size_t i = 0; i < pl_signature_arity(user_solver->signature); i++)
        fprintf(out, ", PL_PASS_%s(%zu)", passing[user_solver->signature->parameters[i].shape], i);
    fputs(")\n", out);
}

static const char *base_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static const char *ending_of(const char *path) {
    const char *dot = strrchr(base_name(path), '.');
    return dot && dot != base_name(path) ? dot : path + strlen(path);
}

/* Works out the job's language and unit. */
static bool build(pl_build_job *job, const char *code, pl_error *error) {
    const pl_user_solver *user_solver = job->user_solver;
    static const pl_names cpp_endings = {{".cpp", ".cc", ".cxx", ".c++", ".C", ".hpp"}, 6};
    bool in_class = mentions(code, "Solution") &&
                    (mentions(code, "class") || strcmp(ending_of(user_solver->file), ".c") != 0);
    job->cpp = in_class || pl_names_have(&cpp_endings, ending_of(user_solver->file));
    job->source_hash = XXH3_64bits(code, strlen(code));
    FILE *unit = open_memstream(&job->unit, &job->unit_bytes);
    if (!unit) return pl_fail_memory(error);
    write_unit(user_solver, code, in_class, unit);
    bool ok = (fclose(unit) == 0 || pl_fail_memory(error)) && pl_compile(job, error);
    free(job->unit);
    job->unit = NULL;
    return ok;
}

/* A helper may bear the name of another puzzle's entry point, so what counts is which call
 * compiles. */
static bool add_user_solvers(pl_user_solvers *user_solvers, pl_user_solver user_solver,
                             const char *code, bool sanitize, pl_scratch *messages,
                             pl_error *error) {
    size_t before = user_solvers->count;
    bool tried = false;
    pl_error_set(error, PL_BAD_INPUT,
                 "%s defines none of the judge's functions:", user_solver.file);
    PL_FOR_EACH_SIGNATURE {
        if (!tried) pl_error_append(error, " %s", signature->name);
        if (!mentions(code, signature->name)) continue;
        user_solver.generator = *entry;
        user_solver.signature = signature;
        snprintf(user_solver.entry, sizeof user_solver.entry, "%s", signature->name);
        bool built = build(&(pl_build_job){.user_solver = &user_solver,
                                           .sanitize = sanitize,
                                           .messages = tried ? NULL : messages},
                           code, error);
        tried = true;
        if (built ? !pl_append(user_solvers, user_solver, error) : error->outcome != PL_BAD_INPUT)
            return false;
        if (built) break; /* to the next puzzle */
    }
    return user_solvers->count > before;
}

bool pl_user_solvers_from_source(pl_user_solvers *user_solvers, pl_user_solver user_solver,
                                 bool sanitize, pl_error *error) {
    snprintf(user_solver.name, sizeof user_solver.name, "%.*s",
             (int)(ending_of(user_solver.file) - base_name(user_solver.file)),
             base_name(user_solver.file));
    text code = {0};
    pl_scratch messages = {0};
    bool ok = read_text(user_solver.file, &code, error) && pl_scratch_open(&messages, error) &&
              add_user_solvers(user_solvers, user_solver, code.items, sanitize, &messages, error);
    if (!ok && messages.stream) pl_scratch_show(&messages, 60, stderr);
    pl_scratch_close(&messages);
    free(code.items);
    return ok;
}

bool pl_user_solver_lay_out(const pl_user_solver *user_solver, pl_user_solver layouts[PL_LAYOUTS],
                            pl_error *error) {
    text code = {0};
    pl_scratch messages = {0};
    pl_user_solver unlinked = *user_solver;
    pl_build_job job = {.user_solver = &unlinked, .aligned_object = true, .messages = &messages};
    bool ok = read_text(user_solver->file, &code, error) && pl_scratch_open(&messages, error) &&
              build(&job, code.items, error);
    for (size_t i = 0; ok && i < PL_LAYOUTS; i++) {
        pl_padding padding = pl_padding_for(i);
        layouts[i] = *user_solver;
        ok = pl_compile(&(pl_build_job){.user_solver = &layouts[i],
                                        .unit = padding.text,
                                        .unit_bytes = strlen(padding.text),
                                        .cpp = job.cpp,
                                        .object = unlinked.library,
                                        .messages = &messages},
                        error);
    }
    if (!ok && messages.stream) pl_scratch_show(&messages, 60, stderr);
    pl_scratch_close(&messages);
    free(code.items);
    return ok;
}
