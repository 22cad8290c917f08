#include "bench/build/revisions.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "bench/build/cache.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/remark.h"

enum { MOST_FOLDERS = 64, MOST_WORDS = 32 };

typedef struct {
    char text[PATH_MAX + 64];
} phrase;

/* A path in the cache, perhaps as the value of a flag or a variable. */
static phrase within(const pl_build_cache *w, const char *before, const char *name) {
    phrase p;
    snprintf(p.text, sizeof p.text, "%s%s/%s", before, w->folder, name);
    return p;
}

static bool fail_to_write(const char *path, pl_error *error) {
    return pl_fail(error, PL_CANNOT_RUN, "cannot write %.1500s: %s", path, strerror(errno));
}

static bool put(const pl_build_cache *w, const char *name, const char *text, pl_error *error) {
    phrase path = within(w, "", name);
    FILE *file = fopen(path.text, "we");
    bool written = file && fprintf(file, "%s\n", text) >= 0;
    return (file && fclose(file) == 0 && written) || fail_to_write(path.text, error);
}

/* Each gate that runs at the same time gets a folder of its own. */
static bool claim_folder(pl_build_cache *w, pl_error *error) {
    char cache[PL_CACHE_FOLDER_BYTES];
    if (!pl_cache_folder(cache, error)) return false;
    for (int number = 1; number <= MOST_FOLDERS; number++) {
        snprintf(w->folder, sizeof w->folder, "%s/revisions-%d", cache, number);
        phrase tree = within(w, "", "tree"), objects = within(w, "", "objects/info");
        int lock = pl_make_folders(tree.text, 0700) && pl_make_folders(objects.text, 0700)
                       ? open(within(w, "", "lock").text, O_WRONLY | O_CREAT | O_CLOEXEC, 0600)
                       : -1;
        if (lock < 0) break;
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) return w->lock = lock, true;
        close(lock);
    }
    return fail_to_write(w->folder, error);
}

static bool open_cache(pl_build_cache *w, pl_error *error) {
    char relative[PATH_MAX], objects[PATH_MAX];
    if (!pl_ask_git(PL_GIT("rev-parse", "--show-toplevel"), w->checkout, error) ||
        !pl_ask_git(PL_GIT("rev-parse", "--absolute-git-dir"), w->repository, error) ||
        !pl_ask_git(PL_GIT("rev-parse", "--git-path", "objects"), relative, error))
        return false;
    if (!*w->checkout || !realpath(relative, objects))
        return pl_fail(error, PL_BAD_INPUT,
                       "revisions need a git checkout of puzzlelab, and this is none");
    if (!claim_folder(w, error)) return false;
    /* Left by a gate that was killed. */
    unlink(within(w, "", "index.lock").text);
    unlink(within(w, "", "snapshot.lock").text);
    return put(w, "objects/info/alternates", objects, error);
}

/* Runs git on `tree` with the cache's objects and the index of this name. */
static bool run_git(const pl_build_cache *w, const char *tree, const char *index,
                    const char *const *words, char answer[PATH_MAX], pl_error *error) {
    const char *all[MOST_WORDS] = {"git",
                                   "-C",
                                   tree,
                                   "--git-dir",
                                   w->repository,
                                   "--work-tree",
                                   tree,
                                   "-c",
                                   "core.hooksPath=/dev/null",
                                   "-c",
                                   "core.fsmonitor=false",
                                   "-c",
                                   "core.splitIndex=false",
                                   "-c",
                                   "core.sparseCheckout=false",
                                   "-c",
                                   "submodule.recurse=false"},
               **next = all;
    while (*next) next++;
    const char *verb = *words;
    while (*words) *next++ = *words++;
    phrase index_file = within(w, "GIT_INDEX_FILE=", index),
           objects = within(w, "GIT_OBJECT_DIRECTORY=", "objects");
    pl_scratch said = {0};
    bool ok = pl_scratch_open(&said, error);
    pl_tool git = {.words = all,
                   .err = said.descriptor,
                   .environment = (const char *[]){index_file.text, objects.text, NULL}};
    ok = ok && pl_ask_tool(&git, answer, error);
    if (ok && git.ending.wait_status != 0) {
        pl_scratch_show(&said, 20, stderr);
        ok = pl_fail(error, PL_CANNOT_RUN, "git %s failed in %.1000s", verb, w->folder);
    }
    pl_scratch_close(&said);
    return ok;
}

/* The working tree is all that git does not ignore, whether or not it was added. */
static bool snapshot(const pl_build_cache *w, char tree[PATH_MAX], pl_error *error) {
    char head[PATH_MAX];
    return pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", "HEAD"), head, error) &&
           run_git(w, w->checkout, "snapshot", PL_WORDS("read-tree", *head ? head : "--empty"),
                   tree, error) &&
           run_git(w, w->checkout, "snapshot", PL_WORDS("add", "--all"), tree, error) &&
           run_git(w, w->checkout, "snapshot", PL_WORDS("write-tree"), tree, error);
}

static bool check_out(const pl_build_cache *w, const pl_side *side, pl_error *error) {
    char tree[PATH_MAX], unread[PATH_MAX];
    phrase folder = within(w, "", "tree");
    return (*side->commit || snapshot(w, tree, error)) &&
           run_git(w, folder.text, "index",
                   PL_WORDS("read-tree", "--reset", "-u", *side->commit ? side->commit : tree),
                   unread, error) &&
           run_git(w, folder.text, "index", PL_WORDS("clean", "-ffdxq"), unread, error);
}

typedef struct {
    const pl_build_cache *w;
    const pl_side *side;
    phrase folder;
    bool quiet;
} build;

static bool run_cmake(const build *b, const char *const *words, pl_error *error) {
    pl_scratch said = {0};
    bool ok = pl_scratch_open(&said, error);
    /* A make that started the gate must not steer this one. */
    pl_tool cmake = {.words = words,
                     .package = "cmake",
                     .err = said.descriptor,
                     .environment = PL_WORDS("MAKEFLAGS=")};
    ok = ok && pl_run_tool(&cmake, error);
    if (ok && cmake.ending.wait_status != 0) {
        if (!b->quiet) pl_scratch_show(&said, 60, stderr);
        ok = pl_fail(error, PL_BAD_INPUT, "%.1000s does not build", b->side->label);
    }
    pl_scratch_close(&said);
    return ok;
}

/* The rule itself is replaced, since a revision's own flags come after any that it is given. */
#define ALIGNED(language)                                                                          \
    ("-DCMAKE_" language "_COMPILE_OBJECT=<CMAKE_" language                                        \
     "_COMPILER> <DEFINES> <INCLUDES> <FLAGS> " PL_ALIGNMENT_FLAGS " -o <OBJECT> -c <SOURCE>")

static bool compile(const build *b, bool aligned, pl_error *error) {
    phrase tree = within(b->w, "", "tree"),
           padding = within(b->w, "-DCMAKE_EXE_LINKER_FLAGS=\"", "padding.c\"");
    char jobs[24], settings[sizeof b->folder.text + 32];
    snprintf(jobs, sizeof jobs, "%ld", sysconf(_SC_NPROCESSORS_ONLN));
    /* Or one revision's defaults would be the next one's settings. */
    snprintf(settings, sizeof settings, "%s/CMakeCache.txt", b->folder.text);
    unlink(settings);
    return put(b->w, "padding.c", pl_padding_for(0).text, error) &&
           run_cmake(b,
                     PL_WORDS("cmake", "-S", tree.text, "-B", b->folder.text, "-G",
                              "Unix Makefiles", aligned ? padding.text : NULL, ALIGNED("C"),
                              ALIGNED("CXX")),
                     error) &&
           run_cmake(b,
                     PL_WORDS("cmake", "--build", b->folder.text, "--target", "puzzlelab",
                              "--parallel", jobs),
                     error);
}

static bool link_layout(const build *b, size_t layout, const char *program, pl_error *error) {
    char linked[sizeof b->folder.text + 32];
    snprintf(linked, sizeof linked, "%s/puzzlelab", b->folder.text);
    return (layout == 0 ||
            (put(b->w, "padding.c", pl_padding_for(layout).text, error) &&
             run_cmake(b,
                       PL_WORDS("cmake", "--build", b->folder.text, "--target", "puzzlelab/fast"),
                       error))) &&
           (rename(linked, program) == 0 || fail_to_write(program, error));
}

/* A compiler that was killed leaves half an object, which make would take for a whole one. */
static bool mark_unfinished(const build *b, pl_error *error) {
    return (access(within(b->w, "", "unfinished").text, F_OK) != 0 ||
            run_cmake(b,
                      PL_WORDS("cmake", "-E", "rm", "-rf", within(b->w, "", "aligned").text,
                               within(b->w, "", "plain").text),
                      error)) &&
           put(b->w, "unfinished", "", error);
}

bool pl_build_revision(pl_build_cache *cache, pl_side *side, int which, size_t layouts, bool quiet,
                       pl_error *error) {
    if (!cache->lock && !open_cache(cache, error)) return false;
    pl_remark("Building %s", side->label);
    build b = {cache, side, within(cache, "", layouts ? "aligned" : "plain"), quiet};
    bool ok = mark_unfinished(&b, error) && check_out(cache, side, error) &&
              compile(&b, layouts > 0, error);
    side->layouts = layouts ? layouts : 1;
    for (size_t i = 0; ok && i < side->layouts; i++) {
        snprintf(side->programs[i], PATH_MAX, "%s/%s-%zu", cache->folder, pl_side_name(which), i);
        ok = link_layout(&b, i, side->programs[i], error);
    }
    if (ok || error->outcome == PL_BAD_INPUT) unlink(within(cache, "", "unfinished").text);
    return ok;
}

void pl_build_cache_close(pl_build_cache *cache) {
    if (!cache->lock) return;
    for (int side = 0; side < PL_SIDES; side++) {
        for (size_t i = 0; i < PL_LAYOUTS; i++) {
            char name[32];
            snprintf(name, sizeof name, "%s-%zu", pl_side_name(side), i);
            unlink(within(cache, "", name).text);
        }
    }
    close(cache->lock);
    cache->lock = 0;
}
