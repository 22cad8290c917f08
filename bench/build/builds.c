#include "bench/build/builds.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/build/cache.h"
#include "bench/build/checkout.h"
#include "bench/build/overlay.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"
#include "support/names.h"

#define BETWEEN_WORDS " \t\n;&|=\"'"

/* Other files that the command names may be its own output. */
static bool is_script(const char *path) {
    static const pl_names endings = {{".sh", ".mk", ".cmake", ".py"}, 4};
    struct stat status;
    const char *dot = strrchr(path, '.');
    if (dot && pl_names_have(&endings, dot)) return true;
    return stat(path, &status) == 0 && status.st_mode & S_IXUSR;
}

/* A base that an earlier compiler or other flags made would pass for a change in the code. */
static uint64_t mix_toolchain(uint64_t hash, const char *command) {
    static const char
        *const compilers[] = {"cc", "c++", "gcc", "g++", "clang", "clang++"},
               *const usual = " CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LDLIBS CMAKE_BUILD_TYPE ";
    for (size_t i = 0; i < PL_LENGTH(compilers); i++) hash = pl_hash_program(compilers[i], hash);
    for (const char *word = command; *(word += strspn(word, BETWEEN_WORDS));
         word += strcspn(word, BETWEEN_WORDS)) {
        const char *path = pl_text("%.*s", (int)strcspn(word, BETWEEN_WORDS), word);
        if (*path == '/' && is_script(path)) hash = pl_hash_file(path, hash);
    }
    for (char **variable = environ; *variable; variable++) {
        int length = (int)strcspn(*variable, "=");
        bool named = strstr(command, pl_text("$%.*s", length, *variable)) ||
                     strstr(command, pl_text("${%.*s", length, *variable));
        /* A sum, since their order is chance. */
        if ((named && strncmp(*variable, "PWD=", 4) != 0 && strncmp(*variable, "_=", 2) != 0) ||
            strstr(usual, pl_text(" %.*s ", length, *variable)))
            hash += pl_hash_text(*variable, 0);
    }
    return hash;
}

static void show_end_of(const char *log) {
    pl_scratch end = {0};
    pl_error unreported;
    if (pl_read_tool(&(pl_tool){.words = PL_WORDS("tail", "--lines=40", "--", log)}, &end,
                     &unreported))
        pl_scratch_show(&end, 200, stderr);
    pl_scratch_close(&end);
}

static bool run_command(const char *entry, bool quiet, pl_build_result *result, pl_error *error) {
    if (access(result->folder, F_OK) != 0) {
        result->failure = "does not build: it lacks the current folder";
        return true;
    }
    const char *log = pl_path_in(entry, "build.log");
    /* A make that started the lab must not steer this one. */
    pl_tool shell = {.words =
                         PL_WORDS("/bin/sh", "-c", "exec /bin/sh -c \"$0\" 2>&1", result->command),
                     .out = open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0666),
                     .watched = true,
                     .folder = result->folder,
                     .environment = PL_WORDS(PL_WITHOUT_GIT_VARIABLES, "MAKEFLAGS")};
    if (shell.out < 0) return pl_fail_to(error, "write", log);
    bool ok = pl_run_tool(&shell, error);
    close(shell.out);
    if (!ok || shell.ending.wait_status == 0) return ok;
    if (!quiet) show_end_of(log);
    if (!quiet) pl_remark("The whole log is %s", log);
    result->failure = pl_text("does not build: the command %s", pl_describe_end(&shell));
    return true;
}

bool pl_build_revision(pl_build_cache *cache, const pl_revision *revision, pl_build_request request,
                       pl_build_result *result, pl_error *error) {
    *result = (pl_build_result){.revision = revision, .command = request.command};
    const char *top = pl_git_line(PL_GIT("rev-parse", "--show-toplevel"), error);
    const char *subfolder = !top ? NULL
                            : request.at_top
                                ? ""
                                : pl_git_line(PL_GIT("rev-parse", "--show-prefix"), error);
    if (!subfolder) return false;
    pl_overlay overlay = {top, revision->changes, request.overlay};
    const char *const defining[] = {revision->commit, subfolder, request.command};
    for (size_t i = 0; i < PL_LENGTH(defining); i++)
        result->hash = pl_hash_text(defining[i], result->hash);
    uint64_t copied = result->hash;
    if (!pl_apply_overlay(&overlay, NULL, &result->hash, error)) return false;
    const char *entry = pl_claim_entry(cache, mix_toolchain(result->hash, request.command), error);
    if (!entry) return false;
    const char *tree = pl_path_in(entry, "tree");
    result->folder = pl_text("%s%s%.*s", tree, *subfolder ? "/" : "",
                             (int)strlen(subfolder) - (*subfolder != '\0'), subfolder);
    if (pl_entry_is_sealed(entry)) {
        if (!request.quiet) pl_remark("Cached: %s", revision->label);
        return true;
    }

    pl_remark("Building %s", revision->label);
    pl_remove_tree(entry);
    if (mkdir(entry, 0777) != 0 || mkdir(tree, 0777) != 0) return pl_fail_to(error, "create", tree);
    bool whole = true;
    /* A failure is not kept, since its cause may lie outside the checkout. Nor are files that
     * changed while they were copied. */
    bool ok = (pl_check_out(top, revision->commit, tree, &whole, error) ||
               pl_fail_within(error, "cannot check out %s: ", revision->label)) &&
              pl_apply_overlay(&overlay, tree, &copied, error) &&
              run_command(entry, request.quiet, result, error) &&
              (result->failure || !whole || copied != result->hash || pl_seal_entry(entry, error));
    pl_trim_cache(cache, entry);
    return ok;
}

bool pl_check_built(const pl_build_result *result, pl_error *error) {
    return !result->failure ||
           pl_fail(error, PL_BAD_INPUT, "%s %s", result->revision->label, result->failure);
}
