#include "bench/build/builds.h"

#include <sys/stat.h>
#include <unistd.h>

#include "bench/build/checkout.h"
#include "bench/build/manifest.h"
#include "bench/build/overlay.h"
#include "bench/build/own_code.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"

/* Beside the checkout in an entry. The second holds how many of its parts could not be had. */
#define MANIFEST "manifest"
#define MISSING "missing"

typedef struct {
    pl_build_result *result;
    pl_overlay overlay;
    uint64_t hash_before_overlay;
    const char *entry;
    bool quiet;
    pl_trace trace;
} builder;

static const char *in_entry(const builder *b, const char *name) {
    return pl_path_in(b->entry, name);
}

static bool fail_for_room(const builder *b, pl_error *error) {
    return pl_fail(error, PL_CANNOT_RUN,
                   "cannot build %s, since the disk is full; it is built in %s, which "
                   "XDG_CACHE_HOME can move, and compilers write to TMPDIR",
                   b->result->revision->label, b->result->all_builds);
}

static bool check_out(const builder *b, const char *folder, size_t *missing, pl_error *error) {
    const pl_revision *revision = b->result->revision;
    if (!pl_make_folders(folder, 0777)) return pl_fail_to(error, "create", folder);
    if (pl_check_out(b->overlay.top, revision->commit, folder, missing, error)) return true;
    if (pl_tells_of_a_full_disk(error->message) || pl_disk_is_full(folder))
        return fail_for_room(b, error);
    return pl_fail_within(error, "cannot check out %s: ", revision->label);
}

/* A submodule, say, may have come within reach. */
static bool lacks_as_much_as_before(const builder *b) {
    char before[32];
    if (!pl_read_property(in_entry(b, MISSING), "", before, sizeof before)) return true;
    size_t missing = 0;
    pl_error unreported;
    pl_remove_tree(in_entry(b, "trial"));
    bool ok = check_out(b, in_entry(b, "trial"), &missing, &unreported);
    pl_remove_tree(in_entry(b, "trial"));
    return ok && strcmp(before, pl_text("%zu", missing)) == 0;
}

static bool read_tags_that_have_changed(const builder *b) {
    for (size_t i = 0; i < b->trace.files.count; i++) {
        const pl_used_file *file = &b->trace.files.items[i];
        if (file->uses & PL_READ && strstr(file->path, PL_TAGS_FILE))
            return !pl_has_present_tags(b->result->checkout);
    }
    return false;
}

static bool show_end_of(const builder *b, pl_scratch *log, pl_error *error) {
    const char *path = in_entry(b, "build.log");
    FILE *copy = fopen(path, "we");
    if (copy) pl_write_copy(log->stream, copy);
    if (!copy || fclose(copy) != 0) return pl_fail_to(error, "write", path);
    pl_scratch end = {0};
    bool ok =
        pl_read_tool(&(pl_tool){.words = PL_WORDS("tail", "--lines=40", "--", path)}, &end, error);
    if (ok) pl_scratch_show(&end, 200, stderr);
    pl_scratch_close(&end);
    pl_remark("The whole log is %s", path);
    return ok;
}

/* A compiler removes what it could not finish, so the disk may have room again. */
static bool take_failure(builder *b, const pl_tool *shell, pl_scratch *log, pl_error *error) {
    bool lacked_room = pl_disk_is_full(b->entry);
    for (const char *line; !lacked_room && (line = pl_next_line(log->stream));)
        lacked_room = pl_tells_of_a_full_disk(line);
    if (!b->quiet && !show_end_of(b, log, error) && !lacked_room) return false;
    if (lacked_room) return fail_for_room(b, error);
    b->result->failure = pl_text("does not build: the command %s", pl_describe_end(shell));
    return true;
}

static bool run_command(builder *b, bool is_traced, pl_error *error) {
    pl_build_result *result = b->result;
    if (access(result->folder, F_OK) != 0) {
        result->failure = "does not build: that revision has no folder like the current one";
        return true;
    }
    pl_scratch log = {0}, notes = {0};
    if (!pl_scratch_open(&notes, error)) return false;
    /* A make that started the lab must not steer this one. */
    pl_tool shell = {.words =
                         PL_WORDS("/bin/sh", "-c", "exec /bin/sh -c \"$0\" 2>&1", result->command),
                     .watched = true,
                     .tracing = {is_traced ? notes.descriptor : 0, .in_depth = true},
                     .folder = result->folder,
                     .environment = PL_WORDS(PL_WITHOUT_GIT_VARIABLES, "MAKEFLAGS")};
    bool ok = pl_read_tool(&shell, &log, error) && pl_read_trace(&notes, &b->trace, error);
    bool is_void = is_traced && b->trace.was_hindered;
    if (ok && !is_void && shell.ending.wait_status != 0) ok = take_failure(b, &shell, &log, error);
    pl_scratch_close(&log);
    pl_scratch_close(&notes);
    return ok;
}

/* A failure is not kept, since its cause may lie outside the checkout. Nor are files that changed
 * while they were copied. */
static bool build_afresh(builder *b, bool is_traced, pl_error *error) {
    pl_build_result *result = b->result;
    pl_remove_tree(b->entry);
    size_t missing = 0;
    uint64_t copied = b->hash_before_overlay;
    struct timespec began;
    clock_gettime(CLOCK_REALTIME, &began);
    if (!check_out(b, result->checkout, &missing, error) ||
        !pl_apply_overlay(&b->overlay, result->checkout, &copied, error) ||
        !run_command(b, is_traced, error))
        return false;
    pl_note_installs(&b->trace, result->checkout, PL_CODE_AND_DATA);
    if (result->failure || copied != result->hash) return true;
    return (missing == 0 || pl_write_file(in_entry(b, MISSING), pl_text("%zu", missing), error)) &&
           pl_save_manifest(in_entry(b, MANIFEST), &b->trace, result->checkout, began, error);
}

static bool find_or_build(builder *b, pl_build_cache *cache, pl_error *error) {
    const char *label = b->result->revision->label;
    if (pl_restore_from_manifest(in_entry(b, MANIFEST), b->result->checkout, &b->trace) &&
        !read_tags_that_have_changed(b) && lacks_as_much_as_before(b)) {
        if (!b->quiet) pl_remark("Cached: %s", label);
        return true;
    }
    pl_remark("Building %s", label);
    b->trace = (pl_trace){0};
    bool ok =
        build_afresh(b, true, error) && (!b->trace.was_hindered || build_afresh(b, false, error));
    pl_trim_cache(cache, b->entry);
    return ok;
}

/* A trace is large, and a plan may hold a thousand builds. So only the products are kept. */
static bool build_in_a_scope(builder *b, pl_build_cache *cache, pl_error *error) {
    pl_build_result *result = b->result;
    pl_scope scope = pl_open_scope();
    if (!find_or_build(b, cache, error)) return pl_end_scope(scope, false, error);
    PL_ARRAY(pl_used_file) products = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < b->trace.files.count; i++) {
        pl_used_file file = b->trace.files.items[i];
        if (!(file.uses & PL_WRITTEN) || access(file.path, F_OK) != 0) continue;
        file.path = strdup(file.path);
        ok = pl_append(&products, file, error);
        if (!ok) free((void *)file.path);
    }
    result->products.files.items = products.items;
    result->products.files.count = products.count;
    ok = ok && (result->failure || pl_check_build_inputs(result, &b->trace, error));
    if (ok)
        pl_close_scope(scope, PL_SURVIVORS(&result->failure));
    else
        pl_end_scope(scope, false, error);
    for (size_t i = 0; i < products.count; i++) pl_keep((void *)products.items[i].path);
    if (products.items) pl_keep(products.items);
    return ok;
}

bool pl_build_revision(pl_build_cache *cache, const pl_revision *revision, pl_build_request request,
                       pl_build_result *result, pl_error *error) {
    *result = (pl_build_result){revision, request.command, .differences = request.differences,
                                .overlay = request.overlay};
    const char *top = pl_git_line(PL_GIT("rev-parse", "--show-toplevel"), error);
    const char *subfolder = !top ? NULL
                            : request.at_top
                                ? ""
                                : pl_git_line(PL_GIT("rev-parse", "--show-prefix"), error);
    if (!subfolder) return false;
    const char *const defining[] = {revision->commit, subfolder, request.command};
    for (size_t i = 0; i < PL_LENGTH(defining); i++)
        result->hash = pl_hash_text(defining[i], result->hash);
    builder b = {
        result, {top, revision->changes, request.overlay}, result->hash, .quiet = request.quiet};
    if (!pl_apply_overlay(&b.overlay, NULL, &result->hash, error)) return false;
    b.entry = pl_claim_entry(cache, result->hash, error);
    if (!b.entry) return false;
    result->all_builds = cache->folder;
    result->checkout = in_entry(&b, "tree");
    result->folder = pl_text("%s%s%.*s", result->checkout, *subfolder ? "/" : "",
                             (int)strlen(subfolder) - (*subfolder != '\0'), subfolder);
    return build_in_a_scope(&b, cache, error);
}

bool pl_check_built(const pl_build_result *result, pl_error *error) {
    return !result->failure ||
           pl_fail(error, PL_BAD_INPUT, "%s %s", result->revision->label, result->failure);
}
