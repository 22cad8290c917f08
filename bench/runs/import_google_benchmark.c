/* Google Benchmark's JSON as rows. */
#include <math.h>

#include "bench/engines/gbench/json.h"
#include "bench/runs/importer.h"

/* Returns whether the result says that its benchmark failed or was skipped. */
static bool take_mishap(const json_t *result, pl_row *row) {
    bool failed = json_is_true(json_object_get(result, "error_occurred"));
    bool skipped = json_is_true(json_object_get(result, "skipped"));
    if (!failed && !skipped) return false;
    row->status = failed ? PL_ERROR : PL_SKIPPED;
    row->detail = pl_kept_text_in(result, failed ? "error_message" : "skip_message");
    row->rounds.count = 0;
    return true;
}

/* `results` are all those of one benchmark. */
static bool import_benchmark(pl_importer *im, const json_t *root, bool divided, const char *name,
                             const json_t *results) {
    const char *program = pl_kept_text_in(json_object_get(root, "context"), "executable");
    pl_row *row = pl_import_row(im, PL_GBENCH, name, *program ? program : "program", name);
    if (!row) return false;
    row->counters = json_object();
    pl_moments stated = {NAN, NAN, pl_number_in(json_array_get(results, 0), "repetitions")};
    double median = NAN;
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        if (take_mishap(result, row)) return true;
        const char *aggregate = pl_text_in(result, "aggregate_name");
        bool is_single = !*aggregate;
        bool is_mean = strcmp(aggregate, "mean") == 0;
        double ns = pl_gbench_real_ns(result, divided);
        if (is_single && !pl_import_time(im, row, ns)) return false;
        if (is_single || is_mean) pl_gbench_add_counters(result, row->counters);
        if (!*row->label) row->label = pl_gbench_label(result);
        if (!isfinite(ns)) continue;
        if (is_mean) stated.mean = ns;
        if (strcmp(aggregate, "median") == 0) median = ns;
        if (strcmp(aggregate, "stddev") == 0) stated.deviation = ns;
    }
    if (isnan(stated.mean)) stated.mean = median;
    return pl_settle_row(im, row, stated);
}

/* Repetitions may be interleaved, and two benchmarks may have one name. So a group's key is the
 * benchmark's place in its program, a space and its name. */
static bool group_results(pl_importer *im, const json_t *results, json_t *groups) {
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        bool of_complexity = json_object_get(result, "big_o") || json_object_get(result, "rms");
        if (of_complexity) continue;
        const char *name = pl_text_in(result, "run_name");
        if (!*name) name = pl_text_in(result, "name");
        if (!*name)
            return pl_fail(im->error, PL_BAD_INPUT, "%s: benchmark %zu has no name" PL_WAY_TO_SAVE,
                           im->path, i + 1);
        const char *key = pl_text("%g,%g %s", pl_number_in(result, "family_index"),
                                  pl_number_in(result, "per_family_instance_index"), name);
        if (!json_object_get(groups, key)) json_object_set_new(groups, key, json_array());
        if (json_array_append(json_object_get(groups, key), result) != 0)
            return pl_fail_memory(im->error);
    }
    return true;
}

bool pl_import_google_benchmark(pl_importer *im, const json_t *root) {
    json_t *groups = json_object(), *group;
    const char *key;
    bool divided = pl_gbench_divides_by_threads(root);
    bool ok = group_results(im, json_object_get(root, "benchmarks"), groups);
    json_object_foreach(groups, key, group) {
        if (!ok) break;
        ok = import_benchmark(im, root, divided, pl_numbered_name(im, strchr(key, ' ') + 1), group);
    }
    json_decref(groups);
    return ok;
}
