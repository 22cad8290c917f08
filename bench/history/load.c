/* Reads a store, and puts its runs in the order of their commits. */
#include <dirent.h>
#include <glob.h>
#include <math.h>
#include <time.h>

#include "bench/history/layout.h"
#include "bench/history/store.h"
#include "bench/system/json_file.h"
#include "support/array.h"

/* Drafts begin with a dot, so they never match. Free `found` if this gives true. */
static bool find_entries(const char *store, glob_t *found) {
    char *pattern = pl_keep_zeros(2 * strlen(store) + 1, 1), *end = pattern;
    for (const char *at = store; *at; at++) {
        if (strchr("*?[\\", *at)) *end++ = '\\';
        *end++ = *at;
    }
    return glob(pl_text("%s/*/*/*/" PL_HISTORY_FILE, pattern), 0, NULL, found) == 0;
}

size_t pl_count_history(const char *folder) {
    glob_t found;
    if (!find_entries(folder, &found)) return 0;
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static bool check_entry(const char *path, const json_t *entry, pl_error *error) {
    double version = pl_number_in(entry, "format_version");
    if (version > PL_HISTORY_FORMAT_VERSION)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s has format version %.0f, which needs a newer puzzlelab", path, version);
    return (version >= 1 && *pl_text_in(entry, "commit")) ||
           pl_fail(error, PL_BAD_INPUT, "%s needs a format_version and a commit", path);
}

static void add_date(json_t *entry, const json_t *run) {
    char date[32];
    struct tm parts;
    double committed = pl_number_in(entry, "committed");
    snprintf(date, sizeof date, "%.10s",
             pl_text_in(json_object_get(json_object_get(run, "meta"), "began"), "time"));
    if (fabs(committed) < 1e11)
        strftime(date, sizeof date, "%Y-%m-%d", gmtime_r(&(time_t){(time_t)committed}, &parts));
    json_object_set_new(entry, "date", json_string(date));
}

/* 0 if the entry does not say. */
static double added_at(const char *folder) {
    double earliest = NAN;
    DIR *files = opendir(folder);
    for (const struct dirent *file; files && (file = readdir(files));)
        if (strncmp(file->d_name, PL_ADDED_AT, strlen(PL_ADDED_AT)) == 0)
            earliest =
                fmin(earliest, (double)strtoull(file->d_name + strlen(PL_ADDED_AT), NULL, 10));
    if (files) closedir(files);
    return fmax(earliest, 0);
}

static json_t *load_entry(char *path, pl_error *error) {
    json_t *entry = pl_read_json(path, error), *run = NULL;
    if (entry && check_entry(path, entry, error)) {
        *strrchr(path, '/') = '\0';
        run = pl_load_run(path, error);
    }
    if (run) add_date(entry, run);
    if (run) json_object_set_new(entry, "added", json_real(added_at(path)));
    json_object_set_new(run, "history", entry);
    return run;
}

static double fact(const json_t *run, const char *key) {
    return pl_number_in(json_object_get(run, "history"), key);
}

static const json_t *began(const json_t *run) {
    return json_object_get(json_object_get(run, "meta"), "began");
}

/* `key` is a fact of git's that every run has, or NULL. */
static int in_order(const void *left, const void *right, void *key) {
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    double by_git = key ? fact(a, key) - fact(b, key) : 0;
    int by_time = strcmp(pl_text_in(began(a), "time"), pl_text_in(began(b), "time"));
    const double differences[] = {by_git, by_time,
                                  fmax(pl_number_in(began(a), "nanosecond"), 0) -
                                      fmax(pl_number_in(began(b), "nanosecond"), 0),
                                  fact(a, "added") - fact(b, "added")};
    for (size_t i = 0; i < PL_LENGTH(differences); i++)
        if (differences[i] != 0) return differences[i] < 0 ? -1 : 1;
    return strverscmp(pl_text_in(a, "folder"), pl_text_in(b, "folder"));
}

/* Runs go by their own times, and then those whose commits git knew change places among themselves.
 * A rebase gives many commits one time, so the number of ancestors tells their order best. */
static void put_in_order(json_t **runs, size_t count, json_t **room) {
    size_t known = 0;
    bool deep = true;
    qsort_r(runs, count, sizeof(json_t *), in_order, NULL);
    for (size_t i = 0; i < count; i++) {
        if (isnan(fact(runs[i], "committed"))) continue;
        room[known++] = runs[i];
        deep &= !isnan(fact(runs[i], "depth"));
    }
    qsort_r(room, known, sizeof(json_t *), in_order, deep ? "depth" : "committed");
    for (size_t i = 0; i < count; i++)
        if (!isnan(fact(runs[i], "committed"))) runs[i] = *room++;
}

json_t *pl_history_load(const char *store, pl_error *error) {
    glob_t found;
    if (!find_entries(store, &found)) {
        pl_error_set(error, PL_BAD_INPUT, "%s holds no history; 'history add RUN' starts one",
                     store);
        return NULL;
    }
    size_t count = found.gl_pathc;
    json_t **runs = calloc(2 * count, sizeof(json_t *)), *ordered = json_array();
    bool ok = (runs && ordered) || pl_fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) ok = (runs[i] = load_entry(found.gl_pathv[i], error));
    if (ok) put_in_order(runs, count, runs + count);
    for (size_t i = 0; runs && i < count; i++) json_array_append_new(ordered, runs[i]);
    free(runs);
    globfree(&found);
    if (ok) return ordered;
    json_decref(ordered);
    return NULL;
}
