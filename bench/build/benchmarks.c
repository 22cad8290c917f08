#include "bench/build/benchmarks.h"

#include <inttypes.h>
#include <unistd.h>

#include "bench/build/cache.h"
#include "bench/build/compiler.h"
#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/shell.h"
#include "bench/system/text.h"

#define SHIM_HEADER "puzzlelab_benchmark.h"
#define LIBRARY_HEADER "benchmark/benchmark.h"

extern const char pl_file_include_puzzlelab_benchmark[], pl_file_shim_shim[];

bool pl_is_benchmark_source(const char *given) {
    const pl_language *language = pl_language_of(given);
    bool is_one_path = !strchr(given, ' ') || access(given, F_OK) == 0;
    return language && !language->adapter && is_one_path;
}

/* A folder in the cache that holds the header alone. It is written once, and whole, since another
 * run may be compiling with it. NULL on failure. */
static const char *unpack_header(pl_error *error) {
    const char *text = pl_file_include_puzzlelab_benchmark, *cache = pl_cache_folder(error);
    if (!cache) return NULL;
    const char *folder = pl_text("%s/shim-%016" PRIx64, cache, pl_hash_text(text, 0));
    if (pl_folder_has(folder, SHIM_HEADER)) return folder;
    const char *draft = pl_text("%s.%d.draft", folder, (int)getpid());
    if (!pl_write_file(draft, text, error)) return NULL;
    if (pl_make_folders(folder, 0700) && rename(draft, pl_path_in(folder, SHIM_HEADER)) == 0)
        return folder;
    (void)pl_fail_to(error, "write to", folder);
    return NULL;
}

/* The shim must be compiled for the Google Benchmark that it will be linked with. Of the user's
 * flags, which may be for C alone, it gets only a folder that holds that library's header. */
static const char *chosen_headers(const pl_source_file *source) {
    static const char *const flags[] = {"-I", "-isystem"};
    const char *const *words = pl_split_words(source->cflags, NULL);
    for (; words && *words; words++) {
        for (size_t i = 0; i < PL_LENGTH(flags); i++) {
            if (strncmp(*words, flags[i], strlen(flags[i])) != 0) continue;
            const char *attached = *words + strlen(flags[i]);
            const char *named = *attached ? attached : words[1];
            const char *folder = named ? pl_path_in(pl_build_folder(source->checkout), named) : "";
            if (pl_folder_has(folder, LIBRARY_HEADER)) return pl_real_path(folder);
        }
    }
    return NULL;
}

/* NULL on failure, which is never the fault of the user's file. */
static const char *compile_shim(const pl_source_file *source, const char *header_folder,
                                pl_error *error) {
    const char *chosen = chosen_headers(source);
    pl_source_file shim = {&pl_languages[PL_CPP], "the library of " SHIM_HEADER, pl_file_shim_shim,
                           .cflags = ""};
    pl_compilation build = {
        &shim, pl_text("#line 1 \"puzzlelab_benchmark.cpp\"\n%s", shim.code), PL_OBJECT,
        .libraries = PL_WORDS("-isystem", header_folder, chosen ? "-isystem" : NULL, chosen)};
    if (pl_compile(&build, error)) return build.path;
    if (error->outcome == PL_BAD_INPUT) error->outcome = PL_CANNOT_RUN;
    if (!chosen && strstr(error->message, LIBRARY_HEADER))
        (void)pl_fail_as(error, PL_CANNOT_RUN, PL_NOT_INSTALLED,
                         "%s needs Google Benchmark's headers (Debian package: libbenchmark-dev)",
                         source->file);
    return NULL;
}

bool pl_build_benchmarks(pl_source_file source, pl_built_benchmarks *built, pl_error *error) {
    if (access(pl_path_in(pl_build_folder(source.checkout), source.file), R_OK) != 0)
        return pl_fail_to_read(error, source.file);
    const char *header_folder = unpack_header(error);
    const char *shim = header_folder ? compile_shim(&source, header_folder, error) : NULL;
    if (!shim) return false;

    source.language = pl_language_of(source.file);
    source.code = "";
    /* As a system header, so that a mistake within one of its macros has the user's line. */
    pl_compilation build = {&source, .product = PL_BENCHMARKS,
                            .libraries = PL_WORDS("-isystem", header_folder, shim)};
    if (!pl_compile(&build, error)) {
        bool does_not_compile = error->outcome == PL_BAD_INPUT && error->kind != PL_WRONG_CODE;
        if (does_not_compile) error->kind = PL_WRONG_PROGRAM;
        return false;
    }
    *built = (pl_built_benchmarks){build.path, build.command};
    return true;
}
