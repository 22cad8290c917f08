#include "bench/history/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/runs/folder.h"
#include "bench/runs/import.h"
#include "bench/runs/meta.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"
#include "support/array.h"

/* The samples would outweigh the rest a hundred times. Their header keeps the run a whole one. */
static const char NO_SAMPLES[] =
    "puzzle,family,size,params,seed,solver,isa,restart,first,count,passes,real_ns,cpu_ns,time_ns\n";

static const char *const copied[] = {"summary.csv", "meta.json"};

/* A run on its way into a store. */
typedef struct {
    const char *store;
    pl_saved_run run;
    const char *commit;
    json_t *facts; /* its history.json */
    pl_folder draft;
    uint64_t hash; /* of all of its content, so that two stores never differ about one folder */
} arrival;

static json_t *describe_by_git(const char *commit, pl_error *error) {
    const char *date = pl_ask_git(
        PL_GIT("log", "-1", "--no-show-signature", "--format=%ct %s", commit, "--"), error);
    if (!date) return NULL;
    const char *depth = pl_ask_git(PL_GIT("rev-list", "--count", commit, "--"), error);
    bool shallow;
    if (!depth || !pl_clone_is_shallow(&shallow, error)) return NULL;
    const char *space = strchr(date, ' '), *subject = space ? space + 1 : "";
    return json_pack("{s:o, s:I, s:o}", "subject", pl_json_text(subject), "committed",
                     strtoll(date, NULL, 10), "depth",
                     shallow ? json_null() : json_integer(strtoll(depth, NULL, 10)));
}

/* A name that git does not know here is still a name, and is ordered by the time of its run. */
static bool describe(arrival *a, const char *revision, pl_error *error) {
    size_t length = strlen(revision), mark = strlen(PL_DIRTY);
    bool is_dirty = length > mark && strcmp(revision + length - mark, PL_DIRTY) == 0;
    const char *name = is_dirty ? pl_text("%.*s", (int)(length - mark), revision) : revision;
    const char *commit;
    if (pl_find_commit(name, &commit, error)) {
        a->commit = pl_text("%s%s", commit, is_dirty ? PL_DIRTY : "");
        a->facts = describe_by_git(commit, error);
        if (!a->facts) return false;
    } else if (error->outcome == PL_CANNOT_RUN && error->kind != PL_NOT_INSTALLED) {
        return false;
    } else {
        pl_remark("puzzlelab: note: git does not know %s here, so the history orders it by when it "
                  "was measured",
                  revision);
        a->commit = revision;
        a->facts = json_object();
    }
    json_object_set_new(a->facts, "format_version", json_integer(PL_HISTORY_FORMAT_VERSION));
    json_object_set_new(a->facts, "commit", pl_json_text(a->commit));

    const char *text = pl_keep(json_dumps(a->facts, JSON_SORT_KEYS));
    a->hash = XXH3_64bits(text, strlen(text));
    return true;
}

static void write_json(const void *json, FILE *out) {
    json_dumpf(json, out, JSON_INDENT(2) | JSON_SORT_KEYS);
    fputc('\n', out);
}

/* Takes the file into the hash, and into the draft unless it is there already. */
static bool take_file(arrival *a, const char *name, pl_error *error) {
    bool drafted = pl_folder_has(a->draft.path, name);
    const char *path = pl_path_in(drafted ? a->draft.path : a->run.folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return pl_fail_to_read(error, path);
    a->hash = pl_hash_stream(file, a->hash);
    bool ok = drafted || pl_folder_save(&a->draft, name, pl_write_copy, file, error);
    fclose(file);
    return ok;
}

static bool draft_import(const arrival *a, pl_error *error) {
    return pl_folder_save(&a->draft, "summary.csv", pl_write_imported_summary, &a->run, error) &&
           pl_folder_save(&a->draft, "meta.json", pl_write_meta, a->run.meta, error);
}

static bool save_tags(const arrival *a, pl_error *error) {
    json_t *all = pl_tags_by_commit();
    const char *tags = pl_kept_text_in(all, a->commit);
    json_decref(all);
    const char *name = pl_text(PL_TAGGED "%016" PRIx64, pl_hash_text(tags, 0));
    return !*tags || pl_folder_save(&a->draft, name, pl_write_text, tags, error);
}

static bool fill(arrival *a, pl_error *error) {
    const char *place = pl_text(PL_ADDED_AT "%zu", pl_count_history(a->store) + 1);
    if (!pl_folder_save(&a->draft, place, pl_write_text, "", error)) return false;
    bool is_one_file = !pl_folder_has(a->run.folder, ".");
    if (is_one_file && !draft_import(a, error)) return false;
    for (size_t i = 0; i < PL_LENGTH(copied); i++)
        if (!take_file(a, copied[i], error)) return false;
    return save_tags(a, error) &&
           pl_folder_save(&a->draft, "samples.csv", pl_write_text, NO_SAMPLES, error) &&
           pl_folder_save(&a->draft, PL_HISTORY_FILE, write_json, a->facts, error) &&
           pl_folder_finish(&a->draft, error);
}

static bool move_in(const arrival *a, const char **kept_as, pl_error *error) {
    const char *kind = a->run.rows.items->machine;
    const char *parent = pl_text("%s/%s/%s", a->store, pl_file_name_from(*kind ? kind : "unknown"),
                                 pl_file_name_from(a->commit));
    *kept_as = pl_text("%s/%016" PRIx64, parent, a->hash);
    if (pl_make_folders(parent, 0777)) {
        if (rename(a->draft.path, *kept_as) == 0) return true;
        bool kept_already = errno == EEXIST || errno == ENOTEMPTY;
        if (kept_already) return true;
    }
    return pl_fail_to(error, "write", *kept_as);
}

/* Those who add share a lock, so whoever gets it alone finds only drafts that were abandoned.
 * Returns its descriptor. */
static int clear_old_drafts(const char *store) {
    int lock = open(store, O_RDONLY | O_CLOEXEC);
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
        pl_texts drafts = pl_find_in_folder(store, ".draft-*");
        for (size_t i = 0; i < drafts.count; i++) pl_remove_tree(drafts.items[i]);
    }
    flock(lock, LOCK_SH);
    return lock;
}

static bool keep(arrival *a, const char **kept_as, pl_error *error) {
    const char *stem = pl_text("%s/.draft-%d-%.6f", a->store, (int)getpid(), pl_now_seconds());
    pl_make_folders(a->store, 0777);
    int lock = clear_old_drafts(a->store);
    bool ok = pl_folder_create_numbered(&a->draft, stem, error);
    if (ok) {
        ok = fill(a, error) && move_in(a, kept_as, error);
        pl_folder_discard(&a->draft);
    }
    close(lock);
    return ok;
}

/* That of a gate's new side, of the checkout where a user's code ran, or of the lab. */
static const char *commit_of(const pl_saved_run *run) {
    bool has_programs = false;
    for (size_t i = 0; i < run->rows.count; i++) {
        const pl_row *row = &run->rows.items[i];
        if (row->current && *row->commit) return row->commit;
        has_programs |= row->kind == PL_PROGRAM_ROW;
    }
    return has_programs || *run->checkout ? run->checkout : run->lab_commit;
}

bool pl_history_add(const char *store, const char *folder, const char *revision,
                    const char **kept_as, pl_error *error) {
    arrival a = {.store = store};
    if (!pl_load_run(folder, &a.run, error)) return false;
    if (!revision) revision = commit_of(&a.run);
    bool named = *revision && strcmp(revision, "unknown") != 0;
    if (!named)
        pl_error_set(error, PL_BAD_INPUT, "%s names no commit; give one with --commit", folder);
    bool ok = named && describe(&a, revision, error) && keep(&a, kept_as, error);
    json_decref(a.facts);
    pl_saved_run_free(&a.run);
    return ok;
}
