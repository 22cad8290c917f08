#include "bench/build/languages.h"

#include <sys/wait.h>
#include <sysexits.h>

#include "bench/build/compiler.h"
#include "bench/system/output.h"
#include "bench/system/shell.h"

extern const char pl_file_prelude_c[], pl_file_prelude_cpp[], pl_file_python_start[],
    pl_file_python_pl_nodes[], pl_file_python_pl_definitions[], pl_file_python_pl_judge[],
    pl_file_python_pl_solution[], pl_file_python_pl_worker[];

static const char *const PYTHON_ADAPTER[] = {"-I",
                                             "-c",
                                             pl_file_python_start,
                                             pl_file_python_pl_nodes,
                                             pl_file_python_pl_definitions,
                                             pl_file_python_pl_judge,
                                             pl_file_python_pl_solution,
                                             pl_file_python_pl_worker,
                                             NULL};

/* An adapter prints a line for each definition: its line, the type of its answer, its class or "-",
 * and its parameters. Each has for its type a T, with the code of its annotation. */
static bool find_by_adapter(const pl_source_file *source, const char *function,
                            pl_definitions *found, pl_error *error) {
    const char *const *program = pl_language_program(source->language, error);
    if (!program) return false;
    pl_texts lines = {0};
    pl_tool lister = {.words = pl_join_words(pl_join_words(program, source->language->adapter),
                                             PL_WORDS(source->file, function)),
                      .watched = true};
    if (!pl_read_records(&lister, '\n', &lines, error)) return false;
    const char *tail = lister.ending.tails[0],
               *said = pl_text("%.*s", (int)strcspn(tail, "\n"), tail);
    int status = lister.ending.wait_status;
    if (WEXITSTATUS(status) == EX_UNAVAILABLE)
        return pl_fail_as(error, PL_CANNOT_RUN, PL_NOT_INSTALLED, "%s", said);
    if (WEXITSTATUS(status) == EX_DATAERR) return pl_fail(error, PL_BAD_INPUT, "%s", said);
    if (status != 0)
        return pl_fail(error, PL_BAD_INPUT, "%s does not compile: %s", source->file, said);
    for (size_t i = 0; i < lines.count; i++) {
        char *rest;
        pl_definition d = {function, "", "", source->file,
                           .line = strtoul(pl_copy_of(lines.items[i]), &rest, 10)};
        d.answer_type = (unsigned)strtoul(rest, &rest, 10);
        const char *owner = strsep(&(char *){++rest}, " ");
        if (*owner != '-') d.owner = pl_text("%s::", owner);
        pl_declare_parameters(&d, rest + strlen(owner) + 1);
        pl_push(found, d);
    }
    return true;
}

const pl_language pl_languages[PL_LANGUAGES] = {
    [PL_C] = {".c ", "CC", "cc", "gcc", pl_find_compiled, pl_build_compiled,
              .prelude = pl_file_prelude_c},
    [PL_CPP] = {".cpp .cc .cxx .c++ .C ", "CXX", "c++", "g++", pl_find_compiled, pl_build_compiled,
                .prelude = pl_file_prelude_cpp, .is_cpp = true},
    [PL_PY] = {".py ", "PYTHON", "python3", "python3", find_by_adapter, .adapter = PYTHON_ADAPTER},
};

const pl_language *pl_language_of(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < PL_LANGUAGES; i++)
        if (pl_is_among(dot, pl_languages[i].endings)) return &pl_languages[i];
    return NULL;
}
