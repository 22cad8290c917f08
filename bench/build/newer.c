#include "bench/build/newer.h"

#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>

#include "bench/build/compiler.h"
#include "bench/system/files.h"

/* Counts half-years, so that the two families compare: gcc 14 and clang 18 came out together. */
static long generation_of(pl_compiler_release release) {
    return release.is_clang ? release.major + 10 : 2 * release.major;
}

/* NULL if there is none after that generation. */
static const char *newest_on_path(bool is_clang, long generation) {
    const char *prefix = is_clang ? "clang++-" : "g++-", *newest = NULL, *path = getenv("PATH");
    char *folders = pl_copy_of(path ? path : "");
    while (folders) {
        pl_texts found = pl_find_in_folder(strsep(&folders, ":"), pl_text("%s[0-9][0-9]", prefix));
        for (size_t i = 0; i < found.count; i++) {
            const char *name = strrchr(found.items[i], '/') + 1;
            pl_compiler_release release = {is_clang, strtol(name + strlen(prefix), NULL, 10)};
            if (generation_of(release) <= generation || !pl_find_on_path(name)) continue;
            generation = generation_of(release);
            newest = name;
        }
    }
    return newest;
}

bool pl_find_newer_compilers(const pl_source_file *source, pl_texts *compilers, pl_error *error) {
    if (!source->language->is_cpp || source->compiler || pl_named_program(source->language))
        return true;
    pl_compiler_release usual;
    if (!pl_ask_release(source, &usual, error)) return false;
    const char *of_its_family = newest_on_path(usual.is_clang, generation_of(usual));
    const char *of_the_other = newest_on_path(!usual.is_clang, generation_of(usual));
    if (of_its_family) pl_push(compilers, of_its_family);
    if (of_the_other) pl_push(compilers, of_the_other);
    return true;
}

/* As in `[&](this auto &&self)` and `int size(this const Tree &tree)`. */
static bool has_explicit_object(const char *code) {
    regex_t parameter;
    if (regcomp(&parameter, "\\(\\s*this\\s+(const\\s+)?(auto\\b|\\w+\\s*&)", REG_EXTENDED) != 0)
        return false;
    bool found = regexec(&parameter, code, 0, NULL, 0) == 0;
    regfree(&parameter);
    return found;
}

void pl_blame_old_compiler(const pl_source_file *source, pl_error *error) {
    static const pl_compiler_release first_to_have_it = {.major = 14};
    bool lacks_a_name =
        fnmatch("*@(is not a member of|in namespace) *std*", error->message, FNM_EXTMATCH) == 0;
    if (!source->language->is_cpp || !(lacks_a_name || has_explicit_object(source->code))) return;
    pl_compiler_release own;
    if (!pl_ask_release(source, &own, error)) return;
    if (generation_of(own) >= generation_of(first_to_have_it)) return;
    /* It may be a slip, so that stays an error. clang has the library of the system's g++. */
    if (lacks_a_name) {
        pl_error_append(error,
                        "; if that is C++23, it may need g++ 14 (Debian 13's package: g++-14)");
        return;
    }
    (void)pl_fail_as(error, PL_CANNOT_RUN, PL_NOT_INSTALLED,
                     "%s has `this` as a parameter, which needs g++ 14 or clang++ 18, not %s %ld "
                     "(Debian package: clang-19)",
                     source->file, own.is_clang ? "clang++" : "g++", own.major);
}
