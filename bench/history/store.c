#include "bench/history/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/history/layout.h"
#include "bench/runs/folder.h"
#include "bench/runs/meta.h"
#include "bench/runs/rows.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"
#include "support/array.h"

/* The samples would outweigh the rest a hundred times. Their header keeps the entry a whole run. */
static const char NO_SAMPLES[] =
    "puzzle,family,size,params,seed,solver,isa,restart,first,count,passes,real_ns,cpu_ns,time_ns\n";

static const char *const copied[] = {"summary.csv", "meta.json"};

static json_t *describe_by_git(const char *commit, pl_error *error) {
    const char *date = pl_ask_git(
                   PL_GIT("log", "-1", "--no-show-signature", "--format=%ct %s", commit, "--"),
                   error),
               *depth =
                   date ? pl_ask_git(PL_GIT("rev-list", "--count", commit, "--"), error) : NULL;
    bool shallow;
    if (!depth || !pl_clone_is_shallow(&shallow, error)) return NULL;
    const char *space = strchr(date, ' '), *subject = space ? space + 1 : "";
    return json_pack("{s:o, s:I, s:o}", "subject", pl_json_text(subject), "committed",
                     strtoll(date, NULL, 10), "depth",
                     shallow ? json_null() : json_integer(strtoll(depth, NULL, 10)));
}

/* A name that git does not know here is still a name, and is ordered by the time of its run. */
static json_t *describe(const char *revision, pl_error *error) {
    static const char dirty[] = PL_DIRTY;
    size_t length = strlen(revision);
    bool is_dirty = length > strlen(dirty) && strcmp(revision + length - strlen(dirty), dirty) == 0;
    const char *commit, *name = pl_text("%.*s", (int)(length - is_dirty * strlen(dirty)), revision);
    bool known = pl_find_commit(name, &commit, error);
    json_t *entry = known ? describe_by_git(commit, error) : json_object();
    if (!known)
        pl_remark("puzzlelab: note: git does not know %s here, so it is placed by the time of "
                  "its run",
                  revision);
    name = pl_text("%s%s", known ? commit : revision, known && is_dirty ? dirty : "");
    json_object_update_new(entry,
                           json_pack("{s:i, s:o}", "format_version", PL_HISTORY_FORMAT_VERSION,
                                     "commit", pl_json_text(name)));
    return entry;
}

static void write_json(const void *json, bool first, FILE *out) {
    (void)first;
    json_dumpf(json, out, JSON_INDENT(2) | JSON_SORT_KEYS);
    fputc('\n', out);
}

static bool copy(const pl_folder *draft, const char *run, const char *name, uint64_t *hash,
                 pl_error *error) {
    const char *path = pl_path_in(run, name);
    FILE *file = fopen(path, "re");
    if (!file) return pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    *hash = pl_hash_stream(file, *hash);
    bool ok = !draft || pl_folder_save(draft, name, pl_write_copy, file, error);
    fclose(file);
    return ok;
}

static bool fill(const pl_folder *draft, const char *folder, const json_t *run, const json_t *entry,
                 uint64_t *hash, pl_error *error) {
    const json_t *meta = json_object_get(run, "meta");
    bool imported = !pl_folder_has(folder, ".");
    if (imported && !(pl_folder_save(draft, "summary.csv", pl_write_summary_of, run, error) &&
                      pl_folder_save(draft, "meta.json", pl_write_meta, meta, error)))
        return false;
    for (size_t i = 0; i < PL_LENGTH(copied); i++)
        if (!copy(imported ? NULL : draft, imported ? draft->path : folder, copied[i], hash, error))
            return false;
    return pl_folder_save(draft, "samples.csv", pl_write_text, NO_SAMPLES, error) &&
           pl_folder_save(draft, PL_HISTORY_FILE, write_json, entry, error) &&
           pl_folder_finish(draft, error);
}

static bool move_in(const pl_folder *draft, const char *store, const json_t *run,
                    const json_t *entry, uint64_t hash, const char **kept_as, pl_error *error) {
    const char *kind = pl_text_in(json_array_get(json_object_get(run, "rows"), 0), "machine");
    const char *path = pl_text("%s/%s/%s", store, pl_file_name_from(*kind ? kind : "unknown"),
                               pl_file_name_from(pl_text_in(entry, "commit")));
    bool ok = pl_make_folders(path, 0777);
    *kept_as = path = pl_text("%s/%016" PRIx64, path, hash);
    return (ok && (rename(draft->path, path) == 0 || errno == EEXIST || errno == ENOTEMPTY)) ||
           pl_fail(error, PL_CANNOT_RUN, "cannot write %s: %s", path, strerror(errno));
}

/* Those who add share a lock, so whoever gets it alone finds only drafts that were abandoned.
 * Returns its descriptor. */
static int clear_old_drafts(const char *store) {
    int lock = open(store, O_RDONLY | O_CLOEXEC);
    DIR *entries = flock(lock, LOCK_EX | LOCK_NB) == 0 ? opendir(store) : NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (strncmp(entry->d_name, ".draft-", strlen(".draft-")) == 0)
            pl_remove_tree(pl_path_in(store, entry->d_name));
    if (entries) closedir(entries);
    flock(lock, LOCK_SH);
    return lock;
}

static bool keep(const char *store, const char *folder, const json_t *run, const json_t *entry,
                 const char **kept_as, pl_error *error) {
    const char *stem = pl_text("%s/.draft-%d-%.6f", store, (int)getpid(), pl_now_seconds());
    pl_folder draft;
    /* The name takes in all of the content, so two stores never differ about one folder. */
    char *described = json_dumps(entry, JSON_SORT_KEYS);
    if (!described) return pl_fail_memory(error);
    uint64_t hash = XXH3_64bits(described, strlen(described));
    free(described);
    pl_make_folders(store, 0777);
    int lock = clear_old_drafts(store);
    if (!pl_folder_create_numbered(&draft, stem, error)) return close(lock), false;
    const char *place = pl_text(PL_ADDED_AT "%zu", pl_count_history(store) + 1);
    bool ok = pl_folder_save(&draft, place, pl_write_text, "", error) &&
              fill(&draft, folder, run, entry, &hash, error) &&
              move_in(&draft, store, run, entry, hash, kept_as, error);
    pl_folder_discard(&draft);
    close(lock);
    return ok;
}

/* That of a gate's new side, of the checkout where a user's programs ran, or of the lab. */
static const char *commit_of(const json_t *run) {
    const json_t *rows = json_object_get(run, "rows"), *meta = json_object_get(run, "meta");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (pl_row_is_current(row) && *pl_text_in(row, "commit")) return pl_text_in(row, "commit");
    }
    return pl_text_in(meta,
                      pl_row_is_of_a_program(json_array_get(rows, 0)) ? "checkout" : "commit");
}

bool pl_history_add(const char *store, const char *folder, const char *revision,
                    const char **kept_as, pl_error *error) {
    json_t *run = pl_load_run(folder, error), *entry = NULL;
    if (!run) return false;
    if (!revision) revision = commit_of(run);
    bool ok = (*revision && strcmp(revision, "unknown") != 0) ||
              pl_fail(error, PL_BAD_INPUT, "%s names no commit; give one with --commit", folder);
    ok = ok && (entry = describe(revision, error)) &&
         keep(store, pl_run_folder(folder), run, entry, kept_as, error);
    json_decref(entry);
    json_decref(run);
    return ok;
}
