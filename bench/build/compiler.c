#include "bench/build/compiler.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "bench/build/cache.h"
#include "bench/build/layouts.h"
#include "bench/build/own_code.h"
#include "bench/build/sanitizers.h"
#include "bench/system/files.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"
#include "bench/system/shell.h"
#include "bench/system/text.h"

/* Two sanitizer runtimes cannot share a process. */
#ifdef PL_SANITIZED
static const bool CAN_SANITIZE = false;
#else
static const bool CAN_SANITIZE = true;
#endif

void pl_print_line_mark(size_t line, const char *file, FILE *out) {
    fprintf(out, "\n#line %zu \"", line);
    for (; *file; file++) fprintf(out, "\\%03o", (unsigned char)*file);
    fputs("\"\n", out);
}

const char *pl_unit_as_written(const pl_source_file *source) {
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    pl_print_line_mark(1, source->file, out);
    fprintf(out, "%s\n", source->code);
    return pl_close_text(&text);
}

/* "g++-13" for "gcc-13". One that has no such partner is taken to compile both. */
static const char *cpp_driver_of(const char *compiler) {
    static const char *const partners[][2] = {{"clang++", "clang++"},
                                              {"clang", "clang++"},
                                              {"gcc", "g++"},
                                              {"icx", "icpx"},
                                              {"cc", "c++"}};
    const char *slash = strrchr(compiler, '/'), *name = slash ? slash + 1 : compiler;
    for (size_t i = 0; i < PL_LENGTH(partners); i++) {
        const char *at = strstr(name, partners[i][0]);
        if (!at) continue;
        return pl_text("%.*s%s%s", (int)(at - compiler), compiler, partners[i][1],
                       at + strlen(partners[i][0]));
    }
    return compiler;
}

static bool check_is_installed(const char *program, const char *package, pl_error *error) {
    bool is_a_path = strchr(program, '/') && access(program, X_OK) == 0;
    return is_a_path || pl_need_program(program, package, error);
}

const char *pl_named_program(const pl_language *language) {
    const char *given = getenv(language->variable);
    return given && *given ? given : NULL;
}

const char *const *pl_language_program(const pl_language *language, pl_error *error) {
    const char *given = pl_named_program(language);
    const char *const *words = pl_split_words(given ? given : language->program, NULL);
    if (!words) {
        pl_error_set(error, PL_BAD_INPUT, "%s is not a plain command", language->variable);
        return NULL;
    }
    return check_is_installed(*words, language->package, error) ? words : NULL;
}

/* A compiler that was asked for by name must be there, so its rows are not merely skipped. */
static const char *const *compiler_of(const pl_source_file *source, pl_error *error) {
    if (!source->compiler) return pl_language_program(source->language, error);
    const char *program =
        source->language->is_cpp ? cpp_driver_of(source->compiler) : source->compiler;
    if (strchr(program, '/') ? access(program, X_OK) == 0 : pl_find_on_path(program) != NULL)
        return pl_join_words(PL_WORDS(program), NULL);
    pl_error_set(error, PL_CANNOT_RUN, "--compiler: %s is not installed", program);
    return NULL;
}

/* The first line that a compiler prints for a flag. It is asked once, as a folder may hold hundreds
 * of files. NULL on failure. */
static const char *ask_compiler(const char *const *compiler, const char *flag, pl_error *error) {
    static json_t *answers;
    if (!answers) answers = json_object();
    const char *question = flag;
    for (size_t i = 0; compiler[i]; i++) question = pl_join(question, " ", compiler[i]);
    if (json_object_get(answers, question)) return pl_text_in(answers, question);
    const char *answer =
        pl_ask_tool(&(pl_tool){.words = pl_join_words(compiler, PL_WORDS(flag))}, error);
    if (answer) json_object_set_new_nocheck(answers, question, json_string_nocheck(answer));
    return answer;
}

const char *pl_ask_version(const pl_source_file *source, pl_error *error) {
    const char *const *compiler = compiler_of(source, error);
    return compiler ? ask_compiler(compiler, "--version", error) : NULL;
}

bool pl_ask_release(const pl_source_file *source, pl_compiler_release *release, pl_error *error) {
    const char *const *compiler = compiler_of(source, error);
    const char *name = compiler ? ask_compiler(compiler, "--version", error) : NULL;
    const char *number = name ? ask_compiler(compiler, "-dumpversion", error) : NULL;
    if (!number) return false;
    *release = (pl_compiler_release){strstr(name, "clang"), strtol(number, NULL, 10)};
    return true;
}

/* Sets the build's `sanitizer`, or else `why_unsanitized`. */
static bool find_sanitizer(pl_compilation *build, const char *const *compiler,
                           pl_compiler_release release, pl_error *error) {
    struct utsname system;
    uname(&system);
    /* clang's has the machine either in its name or in its folder's. */
    const char *const *names =
        release.is_clang
            ? PL_WORDS(pl_text("libclang_rt.asan-%s.so", system.machine), "libclang_rt.asan.so")
            : PL_WORDS("libasan.so");
    const char *runtime = NULL;
    for (; *names && !runtime; names++) {
        const char *file = ask_compiler(compiler, pl_text("-print-file-name=%s", *names), error);
        if (!file) return false;
        runtime = pl_sanitizer_library(file);
    }
    bool starts = false;
    if (runtime && !pl_sanitizer_starts(runtime, &starts, error)) return false;
    if (starts)
        build->sanitizer = runtime;
    else if (runtime)
        build->why_unsanitized = "the sanitizers cannot start here, as under ulimit -v";
    else
        build->why_unsanitized =
            pl_text("%s has no sanitizers (Debian package: %s-%ld-dev)", *compiler,
                    release.is_clang ? "libclang-rt" : "libgcc", release.major);
    return true;
}

/* Only for what was built, since a compiler may have been tried in vain. */
static void note_if_unsanitized(const pl_compilation *build) {
    static bool told;
    if (told || !build->why_unsanitized) return;
    told = true;
    pl_remark("puzzlelab: note: %s, so memory errors may go unseen", build->why_unsanitized);
}

static const struct {
    const char *ending, *flags;
    const char *system_libraries; /* last, since the user's flags may name files that need them */
    bool can_be_sanitized;
} products[] = {
    [PL_LIBRARY] = {"so", "-shared -Wl,-z,defs", "-lm", true},
    [PL_PREPROCESSED] = {"i", "-E", "", false},
    [PL_OBJECT] = {"o", "-c", "", true},
    [PL_ALIGNED_OBJECT] = {"o", "-c " PL_ALIGNMENT_FLAGS, "", false},
    [PL_BENCHMARKS] = {"gbench", "-pthread", "-lbenchmark_main -lbenchmark -lstdc++ -lm", false},
};

/* Newer compilers refuse old habits in C that the judge accepts, such as a comparator for qsort
 * that takes `int *`. In the lab's own call, the prelude makes errors of those that matter. */
static const char *lenience_of(pl_compiler_release release) {
    if (!release.is_clang) return release.major >= 14 ? "-fpermissive" : "";
    return "-Wno-error=incompatible-pointer-types -Wno-error=int-conversion "
           "-Wno-error=implicit-int -Wno-error=implicit-function-declaration "
           "-Wno-error=return-type -fno-sanitize=function";
}

/* The user's flags come after ours, to override them, and after the input, so that -l works. */
static const char *const *compose(pl_compilation *build, pl_error *error) {
    const pl_source_file *source = build->source;
    const char *const *words = compiler_of(source, error);
    const char *version = words ? ask_compiler(words, "--version", error) : NULL;
    pl_compiler_release release;
    if (!version || !pl_ask_release(source, &release, error)) return NULL;
    bool cpp = source->language->is_cpp, clang = release.is_clang;
    bool sanitize = source->sanitize && CAN_SANITIZE && products[build->product].can_be_sanitized;
    build->sanitizer = "";
    if (sanitize && !find_sanitizer(build, words, release, error)) return NULL;
    const char *standard = cpp ? "-std=gnu++2b" : "-std=gnu11";
    build->command = pl_join(pl_join(pl_text("%s %s -O2", *words, standard), " ", source->cflags),
                             "; ", pl_printable(version));
    const char *real = pl_real_path(source->file);
    char *path = pl_copy_of(real ? real : source->file);
    const char *input = build->unit ? "-" : source->file;
    /* Hidden, so that the user's names neither clash with a library's nor cost an indirect call. */
    words =
        pl_join_words(words, PL_WORDS(standard, "-O2", "-gdwarf-4", "-falign-functions=64", "-fPIC",
                                      "-fvisibility=hidden", "-iquote", dirname(path), "-x",
                                      cpp ? "c++" : "c", input, "-x", "none", build->object));
    words = pl_join_words(words, build->libraries);
    const char *flags =
        pl_text("%s %s %s %s %s %s", products[build->product].flags,
                *build->sanitizer ? "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all "
                                    "-fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS"
                                  : "",
                *build->sanitizer && clang ? "-shared-libasan" : "",
                cpp ? "-fno-access-control" : lenience_of(release), source->cflags,
                products[build->product].system_libraries);
    const char *const *split = pl_split_words(flags, NULL);
    if (!split)
        pl_error_set(error, PL_BAD_INPUT,
                     "--cflags has an unmatched quote, or one of | & ; < > ( ) { } ` unquoted");
    return split ? pl_join_words(words, split) : NULL;
}

static bool blames_the_machine(const char *message) {
    static const char *const limits[] = {
        "File size limit",  "File too large", "Cannot allocate memory", "out of memory",
        "memory exhausted", "Killed signal",  "failed to map segment"};
    for (size_t i = 0; i < PL_LENGTH(limits); i++)
        if (strstr(message, limits[i])) return true;
    return pl_tells_of_a_full_disk(message);
}

/* With the compiler's first complaint, which names the line. */
static bool fail_to_compile(const pl_compilation *build, pl_scratch *said, pl_error *error) {
    const pl_source_file *source = build->source;
    if (!pl_scratch_rewind(said, error)) return false;
    const char *complaint = "";
    for (const char *line; (line = pl_next_line(said->stream));) {
        bool quotes_the_source = *line == ' ';
        if (!quotes_the_source && blames_the_machine(line))
            return pl_fail(error, PL_CANNOT_RUN, "cannot compile %s here: %s", source->file, line);
        if (!*complaint && (strstr(line, "error: ") || strstr(line, "undefined reference")))
            complaint = line;
    }
    if (source->messages) pl_write_copy(said->stream, source->messages->stream);
    pl_error_set(error, PL_BAD_INPUT, "%s %s", source->file,
                 pl_join("does not compile", ": ", complaint));
    if (strstr(source->code, "UT_hash_handle") && access("/usr/include/uthash.h", R_OK) != 0)
        pl_error_append(error, "; it may need uthash (Debian package: uthash-dev)");
    return false;
}

/* gcc 14 aligns a short loop to a cache line whatever the flags say. The linker would then move the
 * whole object only by whole lines, and every layout would be the same. */
static bool loosen_alignment(const pl_cache_entry *entry, pl_error *error) {
    pl_tool objcopy = {
        .words = PL_WORDS("objcopy", "--set-section-alignment", ".text*=16", entry->draft),
        .package = "binutils",
        .watched = true};
    if (!pl_run_tool(&objcopy, error)) return false;
    return objcopy.ending.wait_status == 0 ||
           pl_fail(error, PL_CANNOT_RUN, "objcopy %s", pl_describe_end(&objcopy));
}

static bool run(const char *const *words, const pl_compilation *build, pl_cache_entry *entry,
                pl_error *error) {
    pl_scratch unit = {0}, said = {0}, notes = {0};
    bool ok = pl_scratch_open(&unit, error) && pl_scratch_open(&said, error) &&
              pl_scratch_open(&notes, error);
    if (ok && build->unit) fputs(build->unit, unit.stream);
    pl_tool compiler = {.words = pl_join_words(words, PL_WORDS("-o", entry->draft)),
                        .tracing = {notes.descriptor, .in_depth = true},
                        .package = build->source->language->package,
                        .folder = entry->folder,
                        .in = unit.descriptor,
                        .err = said.descriptor};
    if (!build->object && build->product != PL_PREPROCESSED)
        pl_remark("Compiling %s%s", build->source->file,
                  *build->sanitizer                     ? " with sanitizers"
                  : build->product == PL_ALIGNED_OBJECT ? " for several layouts"
                                                        : "");
    ok = ok && pl_scratch_rewind(&unit, error) && pl_run_tool(&compiler, error) &&
         (compiler.ending.wait_status == 0 || fail_to_compile(build, &said, error)) &&
         pl_read_trace(&notes, &entry->trace, error);
    if (ok && build->product == PL_ALIGNED_OBJECT) ok = loosen_alignment(entry, error);
    pl_scratch_close(&unit);
    pl_scratch_close(&said);
    pl_scratch_close(&notes);
    return ok;
}

static bool find_or_compile(const char *const *words, const pl_compilation *build,
                            pl_cache_entry *entry, pl_error *error) {
    if (!pl_cache_entry_for(words, build->unit ? build->unit : "", entry, error)) return false;
    if (pl_cache_find(entry)) return true;
    struct timespec began;
    clock_gettime(CLOCK_REALTIME, &began);
    bool ok = run(words, build, entry, error) && pl_cache_store(entry, began, error);
    unlink(entry->draft);
    return ok;
}

bool pl_compile(pl_compilation *build, pl_error *error) {
    const char *const *words = compose(build, error);
    if (!words) return false;
    const pl_build_result *checkout = build->source->checkout;
    pl_cache_entry entry = {products[build->product].ending, .folder = pl_build_folder(checkout)};
    pl_scope scope = pl_open_scope();
    bool ok = find_or_compile(words, build, &entry, error) &&
              pl_check_build_inputs(checkout, &entry.trace, error);
    if (!ok) return pl_end_scope(scope, false, error);
    build->path = entry.product;
    pl_close_scope(scope, PL_SURVIVORS(&build->path));
    note_if_unsanitized(build);
    return true;
}
