/* Reads a store, and puts its runs in the order of their commits. */
#include <glob.h>
#include <math.h>
#include <time.h>

#include "bench/history/store.h"
#include "bench/system/files.h"
#include "bench/system/json_file.h"

/* Drafts begin with a dot, so they never match. Free `found` if this gives true. */
static bool find_kept_runs(const char *store, glob_t *found) {
    const char *pattern = pl_text("%s/*/*/*/" PL_HISTORY_FILE, pl_escaped(store, "*?[\\", '\\'));
    return glob(pattern, 0, NULL, found) == 0;
}

size_t pl_count_history(const char *folder) {
    glob_t found;
    if (!find_kept_runs(folder, &found)) return 0;
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static bool read_facts(const char *path, const json_t *facts, pl_kept_run *kept, pl_error *error) {
    double version = pl_number_in(facts, "format_version");
    if (version > PL_HISTORY_FORMAT_VERSION)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s has format version %.0f, which needs a newer puzzlelab", path, version);
    kept->commit.name = pl_kept_text_in(facts, "commit");
    kept->commit.subject = pl_kept_text_in(facts, "subject");
    kept->committed = pl_number_in(facts, "committed");
    kept->depth = pl_number_in(facts, "depth");
    if (version >= 1 && *kept->commit.name) return true;
    return pl_fail(error, PL_BAD_INPUT, "%s needs a format_version and a commit", path);
}

/* The commit's, or else the run's. */
static const char *date_of(const pl_kept_run *kept) {
    bool known = fabs(kept->committed) < 1e11;
    if (!known) return pl_text("%.10s", kept->run.began);
    char date[32];
    struct tm parts;
    time_t committed = (time_t)kept->committed;
    strftime(date, sizeof date, "%Y-%m-%d", gmtime_r(&committed, &parts));
    return pl_text("%s", date);
}

/* 0 if the folder does not say. */
static double added_at(const char *folder) {
    double earliest = NAN;
    pl_texts marks = pl_find_in_folder(folder, PL_ADDED_AT "*");
    for (size_t i = 0; i < marks.count; i++) {
        const char *place = strrchr(marks.items[i], '/') + strlen("/" PL_ADDED_AT);
        earliest = fmin(earliest, (double)strtoull(place, NULL, 10));
    }
    return fmax(earliest, 0);
}

static const char *tags_in(const char *folder) {
    char tags[256] = "";
    pl_texts files = pl_find_in_folder(folder, PL_TAGGED "*");
    if (files.count > 0) pl_read_property(files.items[0], "", tags, sizeof tags);
    return pl_printable(tags);
}

/* `path` is its history.json. */
static bool load_kept_run(const char *path, pl_kept_run *kept, pl_error *error) {
    json_t *facts = pl_read_json(path, error);
    if (!facts) return false;
    bool read = read_facts(path, facts, kept, error);
    json_decref(facts);
    const char *folder = pl_text("%.*s", (int)(strrchr(path, '/') - path), path);
    if (!read || !pl_load_run(folder, &kept->run, error)) return false;
    kept->commit.date = date_of(kept);
    kept->commit.tags = tags_in(folder);
    kept->added = added_at(folder);
    return true;
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int by_run(const void *left, const void *right) {
    const pl_kept_run *a = left, *b = right;
    int order = strcmp(a->run.began, b->run.began);
    if (order == 0)
        order = compare_numbers(fmax(a->run.began_nanosecond, 0), fmax(b->run.began_nanosecond, 0));
    if (order == 0) order = compare_numbers(a->added, b->added);
    if (order == 0) order = strverscmp(a->run.folder, b->run.folder);
    return order;
}

static int by_depth(const void *left, const void *right) {
    const pl_kept_run *a = left, *b = right;
    int order = compare_numbers(a->depth, b->depth);
    return order ? order : by_run(a, b);
}

static int by_commit_time(const void *left, const void *right) {
    const pl_kept_run *a = left, *b = right;
    int order = compare_numbers(a->committed, b->committed);
    return order ? order : by_run(a, b);
}

/* Runs go by their own times, and then those whose commits git knew change places among themselves.
 * A rebase gives many commits one time, so the number of ancestors tells their order best. */
static void put_in_order(pl_kept_run *runs, size_t count) {
    qsort(runs, count, sizeof *runs, by_run);
    pl_kept_run *known = pl_keep_zeros(count, sizeof *known);
    size_t known_count = 0;
    bool all_have_depth = true;
    for (size_t i = 0; i < count; i++) {
        if (isnan(runs[i].committed)) continue;
        known[known_count++] = runs[i];
        if (isnan(runs[i].depth)) all_have_depth = false;
    }
    qsort(known, known_count, sizeof *known, all_have_depth ? by_depth : by_commit_time);
    for (size_t i = 0; i < count; i++)
        if (!isnan(runs[i].committed)) runs[i] = *known++;
}

bool pl_history_load(const char *store, pl_kept_runs *runs, pl_error *error) {
    glob_t found;
    if (!find_kept_runs(store, &found))
        return pl_fail(error, PL_BAD_INPUT, "%s holds no history; 'history add RUN' starts one",
                       store);
    size_t count = found.gl_pathc;
    *runs = (pl_kept_runs){pl_keep_zeros(count, sizeof *runs->items), count, count};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = load_kept_run(found.gl_pathv[i], &runs->items[i], error);
    globfree(&found);
    if (ok)
        put_in_order(runs->items, count);
    else
        pl_kept_runs_free(runs);
    return ok;
}

void pl_kept_runs_free(pl_kept_runs *runs) {
    for (size_t i = 0; i < runs->count; i++) pl_saved_run_free(&runs->items[i].run);
}
