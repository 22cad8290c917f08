#include "bench/build/own_code.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/build/checkout.h"
#include "bench/build/manifest.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/text.h"

typedef struct {
    const pl_build_result *build;
    enum { BUILDING, SETTING_UP, RUNNING } step;
    const pl_trace *set_up; /* once it is running */
    pl_texts read_at_home;  /* as they were named */
    pl_texts changed;       /* its own versions of the files that differ among the revisions */
} side;

/* A file that it read outside its checkout. */
typedef struct {
    const char *path, *real;
    const char *of_user; /* its path from the top of the user's checkout, or NULL */
    pl_file_kind kind;
} stranger;

static bool is_a_library(const char *name) {
    return fnmatch("*.@(a|so|so.[0-9]*)", name, FNM_EXTMATCH) == 0;
}

static bool is_shared(const pl_differences *differences, const char *real) {
    for (size_t i = 0; i < differences->shared.count; i++)
        if (pl_path_within(differences->shared.items[i], real)) return true;
    return false;
}

bool pl_must_run_own_code(const pl_build_result *build) {
    return build && build->differences && !is_shared(build->differences, "/");
}

/* Other people's packages are often installed within a project's folder. CI keeps tools' caches
 * there too, in .cache, .cargo and the like. */
static bool lies_among_packages(const char *top, const char *path) {
    if (*path == '.' && strchr(path, '/')) return true;
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        const char *folder = pl_text("%s/%.*s", top, (int)(slash - path), path);
        if (pl_folder_has(folder, "pyvenv.cfg") || pl_folder_has(folder, "conda-meta") ||
            strcmp(basename(folder), "node_modules") == 0)
            return true;
    }
    return false;
}

static bool has_same_content(const char *a, const char *b) {
    return pl_hash_file(a, 0) == pl_hash_file(b, 0);
}

static bool has_read_one_named(const side *s, const char *name) {
    for (size_t i = 0; i < s->read_at_home.count; i++)
        if (strcmp(basename(s->read_at_home.items[i]), name) == 0) return true;
    return false;
}

static bool has_read(const side *s, const char *real) {
    for (size_t i = 0; i < s->read_at_home.count; i++) {
        const char *path = s->read_at_home.items[i];
        if (strcmp(basename(path), basename(real)) == 0 && pl_same_text(pl_real_path(path), real))
            return true;
    }
    return false;
}

/* NULL unless its own build or setup wrote this file. */
static const pl_used_file *installed_as(const side *s, const stranger *file) {
    const pl_trace *const traces[] = {s->set_up, &s->build->products};
    for (size_t i = 0; i < PL_LENGTH(traces); i++) {
        for (size_t j = 0; traces[i] && j < traces[i]->files.count; j++) {
            const pl_used_file *own = &traces[i]->files.items[j];
            if (own->uses & PL_INSTALLED &&
                strcmp(basename(own->path), basename(file->real)) == 0 &&
                pl_same_text(pl_real_path(own->path), file->real))
                return own;
        }
    }
    return NULL;
}

static bool mentions(const char *path, const char *name) {
    pl_tool grep = {.words =
                        PL_WORDS("grep", "--quiet", "--text", "--fixed-strings", "--", name, path)};
    return pl_run_tool(&grep, &(pl_error){0}) && grep.ending.wait_status == 0;
}

/* The system's own tools load libraries too, and one of those may be this project. */
static bool was_loaded_for_its_own_code(const side *s, const char *library) {
    bool has_machine_code = false;
    for (size_t i = 0; i < s->read_at_home.count; i++) {
        if (pl_kind_of_file(s->read_at_home.items[i]) != PL_MACHINE_CODE) continue;
        if (mentions(s->read_at_home.items[i], library)) return true;
        has_machine_code = true;
    }
    return !has_machine_code && s->step == RUNNING;
}

/* Whether it would matter that its build has made a namesake. A build runs the system's tools by
 * right, so there only what it links does. */
static bool may_stand_in(const side *s, const stranger *file) {
    const char *name = basename(file->path);
    if (file->of_user || file->kind < PL_SCRIPT) return file->of_user && file->kind != PL_DATA;
    if (s->step == BUILDING) return fnmatch("*.@(a|so)", name, FNM_EXTMATCH) == 0;
    return !is_a_library(name) || was_loaded_for_its_own_code(s, name);
}

/* What its build made under the file's name, if it used no such thing; else NULL. */
static const char *unused_product(const side *s, const stranger *file) {
    const char *found = NULL;
    for (size_t i = 0; i < s->build->products.files.count; i++) {
        const char *product = s->build->products.files.items[i].path;
        if (strcmp(basename(product), basename(file->path)) != 0) continue;
        if (has_same_content(product, file->real)) return NULL;
        if (pl_kind_of_file(product) != PL_DATA) found = product;
    }
    return found && !has_read_one_named(s, basename(file->path)) && may_stand_in(s, file) ? found
                                                                                          : NULL;
}

/* Of the repository or the submodule that holds `own`. */
static bool is_in_the_history(const char *path, const char *own) {
    struct stat status;
    pl_error unreported;
    if (stat(path, &status) != 0 || status.st_size == 0) return false;
    pl_tool git = PL_GIT("hash-object", "--no-filters", path);
    git.folder = pl_text("%.*s", (int)(basename(own) - own), own);
    git.environment = PL_WORDS(PL_WITHOUT_GIT_VARIABLES);
    const char *object = pl_git_line(git, &unreported);
    git.words = PL_WORDS("git", "cat-file", "-e", object);
    return object && pl_run_git(git, '\n', NULL, &unreported);
}

/* Its own version of a changed file, if it read another version in place of that; else NULL. An
 * installer rewrites the first line of a script, so that is known by its name alone. */
static const char *unused_source(const side *s, const stranger *file) {
    const char *found = NULL;
    for (size_t i = 0; i < s->changed.count; i++) {
        const char *own = s->changed.items[i];
        if (strcmp(basename(own), basename(file->real)) != 0) continue;
        if (has_same_content(own, file->real)) return NULL;
        if (access(own, F_OK) == 0 && !has_read(s, own)) found = own;
    }
    if (!found) return NULL;
    bool is_a_command =
        file->kind == PL_SCRIPT && s->step != BUILDING && access(file->real, X_OK) == 0;
    return is_a_command || is_in_the_history(file->real, found) ? found : NULL;
}

static bool list_changed(side *s, pl_error *error) {
    const pl_texts *changed = &s->build->differences->changed;
    for (size_t i = 0; i < changed->count; i++) {
        const char *own = pl_path_in(s->build->checkout, changed->items[i]);
        pl_push(&s->changed, own);
        if (!pl_folder_has(own, ".git")) continue;
        pl_tool git = PL_GIT("-C", own, "ls-files", "-z");
        git.environment = PL_WORDS(PL_WITHOUT_GIT_VARIABLES);
        pl_texts within = {0};
        if (!pl_run_git(git, '\0', &within, error)) return false;
        for (size_t j = 0; j < within.count; j++)
            pl_push(&s->changed, pl_path_in(own, within.items[j]));
    }
    return true;
}

/* A submodule is one change, for all that it holds. */
static bool differs_by_revision(const side *s, const stranger *file) {
    const pl_texts *changed = &s->build->differences->changed;
    for (size_t i = 0; i < changed->count; i++)
        if (pl_path_within(changed->items[i], file->of_user)) return true;
    return false;
}

static bool was_built_by_the_user(const side *s, const stranger *file) {
    const char *own = pl_path_in(s->build->checkout, file->of_user);
    bool is_in_the_revision =
        pl_folder_has(s->build->checkout, file->of_user) && !pl_find_used(&s->build->products, own);
    return file->kind >= PL_SCRIPT && !is_in_the_revision;
}

static const char *likely_cause(const stranger *file) {
    const char *name = basename(file->path), *ending = strrchr(name, '.');
    if (pl_same_text(ending, ".py")) return "an editable or earlier install, or PYTHONPATH";
    if (is_a_library(name)) return "LD_LIBRARY_PATH, or a linker's -L or -rpath";
    if (ending && ending[1] == 'h') return "an include flag with a full path, or CPATH";
    return file->kind >= PL_SCRIPT ? "PATH, or a full path in a command"
                                   : "a full path in a command";
}

/* What is wrong with it, or NULL. */
static const char *fault_in(const side *s, const stranger *file) {
    const pl_used_file *installed = installed_as(s, file);
    if (pl_path_within(s->build->all_builds, file->real))
        return "from the build of another revision. The likely cause is a build that installs a "
               "link to itself, or an editable package, outside its checkout";
    if (installed && pl_was_replaced(installed))
        return "after another revision had overwritten it, so both would get the same file. The "
               "build or --setup writes outside its checkout; give it a folder within";
    if (installed) return NULL;
    if (file->of_user && (differs_by_revision(s, file) || was_built_by_the_user(s, file)))
        return pl_text("from your own checkout, so every revision would get the same. The likely "
                       "cause is %s; give paths from the current folder",
                       likely_cause(file));
    const char *own = unused_product(s, file);
    if (!own) own = unused_source(s, file);
    if (!own) return NULL;
    const char *at_home = pl_path_within(s->build->checkout, own);
    return pl_text("in place of its own %s, so every revision would get the same file. The likely "
                   "cause is %s",
                   at_home ? at_home : own, likely_cause(file));
}

static const char *fault_of(const side *s, const char *path) {
    const pl_differences *differences = s->build->differences;
    stranger file = {path, .real = pl_real_path(path)};
    if (!file.real || is_shared(differences, file.real)) return NULL;
    file.kind = pl_kind_of_file(file.real);
    file.of_user = pl_path_within(differences->top, file.real);
    bool is_the_labs =
        pl_path_within(pl_real_path(pl_path_in(s->build->all_builds, "..")), file.real);
    if (file.of_user && !differs_by_revision(s, &file) &&
        lies_among_packages(differences->top, file.of_user))
        file.of_user = NULL;
    if (is_the_labs) file.of_user = NULL;
    return fault_in(s, &file);
}

static bool check(side *s, const pl_trace *trace, pl_error *error) {
    static const char *const steps[] = {"the build", "the --setup", "the run"};
    const char *label = s->build->revision->label, *what = steps[s->step];
    /* A build may use the folder above its checkout, which is no other's. */
    const char *home = pl_real_path(pl_path_in(s->build->checkout, ".."));
    pl_texts all = pl_files_read(trace), strangers = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (!pl_path_within(home, pl_real_path(all.items[i])))
            pl_push(&strangers, all.items[i]);
        else if (!pl_is_lfs_pointer(all.items[i]))
            pl_push(&s->read_at_home, all.items[i]);
        else
            return pl_fail(error, PL_CANNOT_RUN,
                           "%s of %s read %s, which is a Git LFS pointer and not the data; install "
                           "git-lfs, and run 'git lfs install' and 'git lfs fetch --all'",
                           what, label, basename(all.items[i]));
    }
    if (!pl_must_run_own_code(s->build)) return true;
    if (!list_changed(s, error)) return false;
    for (size_t i = 0; i < strangers.count; i++) {
        const char *fault = fault_of(s, strangers.items[i]);
        if (fault)
            return pl_fail_as(error, PL_BAD_INPUT, PL_WRONG_CODE,
                              "%s of %s read %s %s. If all revisions are meant to use that file, "
                              "name it or its folder with --shared",
                              what, label, pl_real_path(strangers.items[i]), fault);
    }
    return !trace->unseen ||
           pl_fail(error, PL_CANNOT_RUN,
                   "cannot tell whether %s of %s uses that revision's own code, since %s; "
                   "'--shared /' does without this check",
                   what, label, trace->unseen);
}

static bool check_in_a_scope(side s, const pl_trace *trace, pl_error *error) {
    if (!s.build) return true;
    pl_scope scope = pl_open_scope();
    return pl_end_scope(scope, check(&s, trace, error), error);
}

bool pl_check_build_inputs(const pl_build_result *build, const pl_trace *trace, pl_error *error) {
    return check_in_a_scope((side){build, .step = BUILDING}, trace, error);
}

bool pl_check_setup_inputs(const pl_build_result *build, const pl_trace *trace, pl_error *error) {
    return check_in_a_scope((side){build, .step = SETTING_UP}, trace, error);
}

bool pl_check_run_inputs(const pl_build_result *build, const pl_trace *set_up,
                         const pl_trace *trace, pl_error *error) {
    return check_in_a_scope((side){build, RUNNING, .set_up = set_up}, trace, error);
}

/* `path` is from the top of the checkout, and an overlay's from the current folder. */
static bool is_overlaid(const pl_build_result *build, const char *path) {
    const char *real = pl_real_path(pl_path_in(build->differences->top, path));
    for (size_t i = 0; build->overlay && i < build->overlay->count; i++)
        if (pl_path_within(pl_real_path(build->overlay->items[i].text), real)) return true;
    return false;
}

bool pl_reads_changed_data(const pl_build_result *build, const pl_trace *trace) {
    if (!build || !build->differences) return false;
    pl_scope scope = pl_open_scope();
    const char *checkout = pl_real_path(build->checkout);
    pl_texts read = pl_files_read(trace);
    bool found = false;
    for (size_t i = 0; !found && i < read.count; i++) {
        const char *real = pl_real_path(read.items[i]), *own = pl_path_within(checkout, real);
        found = own && pl_texts_have(&build->differences->changed, own) &&
                !is_overlaid(build, own) && pl_kind_of_file(real) == PL_DATA;
    }
    pl_close_scope(scope, NULL);
    return found;
}
