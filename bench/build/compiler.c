#include "bench/build/compiler.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <wordexp.h>

#include "bench/build/cache.h"
#include "bench/build/layouts.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"

/* Two sanitizer runtimes cannot share a process. */
#ifdef PL_SANITIZED
static const bool CAN_SANITIZE = false;
#else
static const bool CAN_SANITIZE = true;
#endif

enum { MOST_WORDS = 256 };

typedef struct {
    const char *words[MOST_WORDS];
    size_t count, compiler_words;
    const char *package;
    wordexp_t split[3];
    size_t splits;
} command;

static void add(command *c, const char *const *words) {
    while (*words) c->words[c->count++] = *words++;
}

#define ADD(c, ...) add(c, (const char *const[]){__VA_ARGS__, NULL})

/* Splits as a shell would, but runs no command. */
static bool add_split(command *c, const char *what, const char *text, pl_error *error) {
    wordexp_t *split = &c->split[c->splits];
    if (wordexp(text, split, WRDE_NOCMD) != 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s has an unmatched quote, or one of | & ; < > ( ) { } ` unquoted", what);
    c->splits++;
    if (split->we_wordc > MOST_WORDS / 3)
        return pl_fail(error, PL_BAD_INPUT, "%s has too many words", what);
    add(c, (const char *const *)split->we_wordv);
    return true;
}

/* The first line of what the compiler says to one flag. */
static bool query(const command *c, const char *flag, char answer[PATH_MAX], pl_error *error) {
    const char *words[MOST_WORDS] = {0};
    memcpy(words, c->words, c->compiler_words * sizeof *words);
    words[c->compiler_words] = flag;
    return pl_ask_tool(&(pl_tool){.words = words, .package = c->package}, answer, error);
}

static bool add_sanitizers(command *c, pl_user_solver *user_solver, pl_error *error) {
    char version[PATH_MAX], flag[128];
    struct utsname system;
    uname(&system);
    if (!query(c, "--version", version, error)) return false;
    bool clang = strstr(version, "clang");
    snprintf(flag, sizeof flag,
             clang ? "-print-file-name=libclang_rt.asan-%s.so" : "-print-file-name=libasan.so",
             system.machine);
    if (!query(c, flag, user_solver->sanitizer, error)) return false;
    if (*user_solver->sanitizer != '/' || access(user_solver->sanitizer, R_OK) != 0) {
        *user_solver->sanitizer = '\0';
        pl_remark("puzzlelab: note: %s has no sanitizers, so memory errors may go unseen",
                  *c->words);
        return true;
    }
    ADD(c, "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
        "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS");
    if (clang) ADD(c, "-shared-libasan");
    return true;
}

/* The user's flags come after ours, to override them, and after the input, so that -l works. */
static bool compose(command *c, const pl_build_job *job, const char *folder, pl_error *error) {
    const char *variable = job->cpp ? "CXX" : "CC", *compiler = getenv(variable);

    c->package = job->cpp ? "g++" : "gcc";
    if (!add_split(c, variable, compiler ? compiler : "", error)) return false;
    if (c->count == 0) ADD(c, job->cpp ? "c++" : "cc");
    c->compiler_words = c->count;
    /* Hidden, so that the user's names neither clash with a library's nor cost an indirect call. */
    ADD(c, job->cpp ? "-std=gnu++2b" : "-std=gnu11", "-O2", "-gdwarf-4", "-falign-functions=64",
        "-fPIC", "-fvisibility=hidden", "-iquote", folder, "-x", job->cpp ? "c++" : "c", "-", "-x",
        "none", job->object);
    if (!job->aligned_object)
        ADD(c, "-shared", "-Wl,-z,defs");
    else if (!add_split(c, "the alignment", "-c " PL_ALIGNMENT_FLAGS, error))
        return false;
    *job->user_solver->sanitizer = '\0';
    if ((job->sanitize && CAN_SANITIZE && !add_sanitizers(c, job->user_solver, error)) ||
        !add_split(c, "--cflags", job->user_solver->cflags, error))
        return false;
    if (!job->aligned_object) ADD(c, "-lm");
    return true;
}

static bool run(command *c, const pl_build_job *job, const pl_cache_entry *entry, pl_error *error) {
    pl_scratch unit = {0};
    if (!pl_scratch_open(&unit, error)) return false;
    fwrite(job->unit, 1, job->unit_bytes, unit.stream);
    ADD(c, "-MMD", "-MT", "x", "-MF", entry->draft_inputs, "-o", entry->draft_library);
    pl_tool compiler = {.words = c->words,
                        .package = c->package,
                        .in = unit.descriptor,
                        .err = job->messages ? job->messages->descriptor : 0};
    if (!job->object)
        pl_remark("Compiling %s%s", job->user_solver->file,
                  *job->user_solver->sanitizer ? " with sanitizers"
                  : job->aligned_object        ? " for several layouts"
                                               : "");
    bool ok = pl_scratch_rewind(&unit, error) && pl_run_tool(&compiler, error);
    pl_scratch_close(&unit);
    if (!ok || compiler.ending.wait_status == 0) return ok;
    pl_error_set(error, PL_BAD_INPUT, "%s does not compile", job->user_solver->file);
    if (!job->cpp && strstr(job->unit, "UT_hash_handle") &&
        access("/usr/include/uthash.h", R_OK) != 0)
        pl_error_append(error, "; it may need uthash (Debian package: uthash-dev)");
    return false;
}

/* With the flags that a reader would need to build it again. */
static void describe(const command *c, const pl_build_job *job) {
    char *text = job->user_solver->build;
    size_t room = sizeof job->user_solver->build;
    snprintf(text, room, "%s%s -O2 %s", *c->words, job->cpp ? " -std=gnu++2b" : " -std=gnu11",
             job->user_solver->cflags);
    size_t used = strlen(text) - !*job->user_solver->cflags;
    snprintf(text + used, room - used, "; source xxh3-%016" PRIx64, job->source_hash);
}

bool pl_compile(const pl_build_job *job, pl_error *error) {
    char path[PATH_MAX];
    if (!realpath(job->user_solver->file, path))
        snprintf(path, sizeof path, "%s", job->user_solver->file);
    command c = {0};
    pl_cache_entry entry = {.ending = job->aligned_object ? "o" : "so"};
    bool ok = compose(&c, job, dirname(path), error) &&
              pl_cache_entry_for(c.words, job->unit, job->unit_bytes, &entry, error);
    if (ok && !pl_cache_find(&entry, job->user_solver->library)) {
        ok =
            run(&c, job, &entry, error) && pl_cache_store(&entry, job->user_solver->library, error);
        pl_cache_discard_drafts(&entry);
    }
    if (ok && !job->object) describe(&c, job);
    while (c.splits > 0) wordfree(&c.split[--c.splits]);
    return ok;
}
