#include "bench/build/overlay.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/interrupt.h"
#include "bench/system/output.h"

/* Or each gate's results would be a change for the next one to build. */
static bool lies_in_results(const char *top, const char *path) {
    static const char *const marks[][2] = {{"INCOMPLETE", "."},
                                           {"meta.json", "summary.csv"},
                                           {"comparison.csv", "junit.xml"},
                                           {"report.md", "charts"}};
    bool found = false;
    for (const char *slash = path; !found && (slash = strchr(slash + 1, '/'));) {
        const char *folder = pl_text("%s/%.*s", top, (int)(slash - path), path);
        for (size_t i = 0; i < PL_LENGTH(marks); i++)
            found |= pl_folder_has(folder, marks[i][0]) && pl_folder_has(folder, marks[i][1]);
    }
    return found;
}

bool pl_list_changes(const char *const **changes, pl_error *error) {
    const char *top = pl_git_line(PL_GIT("rev-parse", "--show-toplevel"), error);
    if (!top) return false;
    pl_tool status = PL_GIT("-C", top, "-c", "core.fsmonitor=false", "--no-optional-locks",
                            "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all",
                            "--ignore-submodules=none");
    pl_tool files = PL_GIT("-C", top, "-c", "core.fsmonitor=false", "ls-files", "-v", "-z");
    pl_texts changed = {0}, tracked = {0}, paths = {0};
    if (!pl_run_git(status, '\0', &changed, error) || !pl_run_git(files, '\0', &tracked, error))
        return false;
    for (size_t i = 0; i < changed.count; i++)
        if (*changed.items[i] != '?' || !lies_in_results(top, changed.items[i] + 3))
            pl_push(&paths, changed.items[i] + 3);
    /* git does not look at a file that it was told to take for unchanged. */
    for (size_t i = 0; i < tracked.count; i++)
        if (strchr("hsS", *tracked.items[i]) && pl_folder_has(top, tracked.items[i] + 2))
            pl_push(&paths, tracked.items[i] + 2);
    if (paths.count > 0) pl_push(&paths, NULL);
    *changes = paths.items;
    return true;
}

typedef struct {
    const char *top, *checkout;
    uint64_t hash;
    pl_error *error;
} copier;

static void mix(copier *c, const char *text, mode_t mode) {
    c->hash = XXH3_64bits_withSeed(text, strlen(text), c->hash + (mode & (S_IFMT | S_IXUSR)));
}

/* Nothing is written through a link, which might lead out of the checkout. */
static const char *make_way(const copier *c, const char *path, bool keep) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        const char *folder = pl_text("%s/%.*s", c->checkout, (int)(slash - path), path);
        unlink(folder);
        mkdir(folder, 0777);
    }
    const char *target = pl_path_in(c->checkout, path);
    if (!keep) pl_remove_tree(target);
    return target;
}

static bool take_file(copier *c, const char *source, const char *target, mode_t mode) {
    FILE *from = fopen(source, "re");
    if (!from) return pl_fail_to_read(c->error, source);
    c->hash = pl_hash_stream(from, c->hash);
    FILE *to = target ? fopen(target, "we") : NULL;
    if (to) pl_write_copy(from, to);
    bool written = to && !ferror(to) && fchmod(fileno(to), (mode & ACCESSPERMS) | S_IWUSR) == 0;
    written = to && fclose(to) == 0 && written;
    bool ok = !ferror(from) || pl_fail_to_read(c->error, source);
    if (ok && target && !written) ok = pl_fail_to(c->error, "write", target);
    fclose(from);
    return ok;
}

static bool take_link(copier *c, const char *source, const char *target) {
    char text[PATH_MAX] = "";
    if (readlink(source, text, sizeof text - 1) < 0) return pl_fail_to_read(c->error, source);
    mix(c, text, 0);
    return !target || symlink(text, target) == 0 || pl_fail_to(c->error, "write", target);
}

static bool list_submodule(const char *source, pl_texts *files, pl_error *error) {
    pl_tool git =
        PL_GIT("-C", source, "--git-dir=.git", "--work-tree=.", "-c", "core.fsmonitor=false",
               "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    git.environment = PL_WORDS(PL_WITHOUT_GIT_VARIABLES);
    return pl_run_git(git, '\0', files, error);
}

/* A change is taken as git sees it: a folder is a submodule's, or else has its files listed apart.
 * What --overlay names is taken whole. */
typedef enum { CHANGED, NAMED, WITHIN_NAMED } reason;

static bool take(copier *c, const char *path, reason why) {
    struct stat status;
    const char *source = pl_path_in(c->top, path);
    if ((why == NAMED ? stat : lstat)(source, &status) != 0) status.st_mode = 0;
    bool folder = S_ISDIR(status.st_mode),
         repository = folder && why == CHANGED && pl_folder_has(source, ".git");
    mix(c, path, status.st_mode);
    /* What stood above a file that is gone may be a file by now. */
    const char *target = !c->checkout || (!status.st_mode && !pl_folder_has(c->checkout, path))
                             ? NULL
                             : make_way(c, path, folder && !repository);
    if (!pl_not_interrupted(c->error)) return false;
    if (S_ISREG(status.st_mode)) return take_file(c, source, target, status.st_mode);
    if (S_ISLNK(status.st_mode)) return take_link(c, source, target);

    pl_texts within = {0};
    if (repository && !list_submodule(source, &within, c->error)) return false;
    if (folder && why != CHANGED && !pl_list_folder(source, &within))
        return pl_fail_to_read(c->error, source);
    for (size_t i = 0; i < within.count; i++) {
        if (strcmp(within.items[i], ".git") == 0) continue;
        if (!take(c, pl_path_in(path, within.items[i]), why == CHANGED ? CHANGED : WITHIN_NAMED))
            return false;
    }
    return true;
}

/* The path keeps its links, since the checkout's commands will use it as it was typed. */
static bool take_named(copier *c, const char *given) {
    pl_tool resolver = {
        .words = PL_WORDS("realpath", "--no-symlinks", "--relative-base", c->top, "--", given)};
    if (access(given, R_OK) != 0)
        return pl_fail(c->error, PL_BAD_INPUT, "cannot read the overlay %s: %s", given,
                       strerror(errno));
    const char *path = pl_ask_tool(&resolver, c->error);
    if (!path) return false;
    if (!*path || *path == '/' || strcmp(path, ".") == 0)
        return pl_fail(c->error, PL_BAD_INPUT,
                       "the overlay %s must lie within, and be only a part of, %s", given, c->top);
    return take(c, path, NAMED);
}

bool pl_apply_overlay(const pl_overlay *overlay, const char *checkout, uint64_t *hash,
                      pl_error *error) {
    copier c = {overlay->top, checkout, *hash, error};
    for (const char *const *path = overlay->changes; path && *path; path++)
        if (!take(&c, *path, CHANGED)) return false;
    for (size_t i = 0; overlay->named && i < overlay->named->count; i++)
        if (!take_named(&c, overlay->named->items[i].text))
            return pl_fail_word(error, &overlay->named->items[i]);
    *hash = c.hash;
    return true;
}
