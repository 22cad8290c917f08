#include "bench/runs/import.h"

#include <math.h>
#include <time.h>
#include <xxhash.h>

#include "bench/engines/gbench/json.h"
#include "bench/engines/gbench/program.h"
#include "bench/runs/columns.h"
#include "bench/runs/host.h"
#include "bench/runs/meta.h"
#include "bench/runs/rows.h"
#include "bench/system/text.h"

#define WAY_OUT "; save it with --benchmark_out=FILE, or with hyperfine's --export-json"

/* The shortest time that a summary holds, and one that no measurement reaches. */
static const double LEAST_NS = 0.01, MOST_NS = 1e18;

typedef struct {
    const char *path;
    const json_t *root;
    pl_rows *rows;
    json_t *names; /* how often each has been used */
    pl_error *error;
    bool divides_by_threads;
} importer;

/* Of a benchmark's times, for a file that has no single ones. */
typedef struct {
    double mean, deviation, count;
} moments;

static const char *numbered(importer *im, const char *name) {
    json_int_t uses = json_integer_value(json_object_get(im->names, name)) + 1;
    json_object_set_new(im->names, name, json_integer(uses));
    return uses > 1 ? pl_text("%s#%lld", name, (long long)uses) : pl_text("%s", name);
}

/* The pointer lasts until the next is added. NULL on failure. */
static pl_row *add_row(importer *im, const char *puzzle, const char *family, const char *solver,
                       const char *name) {
    const char *size = pl_size_in_benchmark(family);
    pl_row row = pl_blank_row();
    row.kind = PL_PROGRAM_ROW;
    row.puzzle = puzzle;
    row.family = family;
    if (*size) row.size = pl_text("%lld", strtoll(size, NULL, 10));
    row.solver = solver;
    row.baseline = solver;
    row.name = name;
    row.workload = pl_name_hash(XXH3_64bits(family, strlen(family)));
    row.metric = *family ? pl_gbench_engine.metric : pl_command_engine.metric;
    if (!pl_append(im->rows, row, im->error)) return NULL;
    return &im->rows->items[im->rows->count - 1];
}

static bool add_time(importer *im, pl_row *row, double ns) {
    bool plausible = ns >= 0 && ns < MOST_NS;
    if (!plausible)
        return pl_fail(im->error, PL_BAD_INPUT, "%s: %s lacks a time, or its unit" WAY_OUT,
                       im->path, row->name);
    pl_saved_round round = {.ns = fmax(ns, LEAST_NS), .cpu_ns = NAN, .bytes = NAN};
    pl_push(&row->rounds, round);
    return true;
}

/* Where there are more than the estimator takes, neighbours are averaged. */
static pl_interval estimate_of(const pl_saved_round *times, size_t count) {
    size_t rounds = count < PL_MOST_ROUNDS ? count : PL_MOST_ROUNDS;
    double means[PL_MOST_ROUNDS] = {0}, mean = 0, squares = 0;
    for (size_t i = 0; i < rounds; i++) {
        size_t first = count * i / rounds, end = count * (i + 1) / rounds;
        for (size_t j = first; j < end; j++) means[i] += times[j].ns / (double)(end - first);
        mean += means[i] / (double)rounds;
    }
    if (count >= PL_FEWEST_ROUNDS) return pl_estimate(means, NULL, rounds, PL_CONFIDENCE);
    for (size_t i = 0; i < count; i++) squares += pow(means[i] - mean, 2);
    return pl_estimate_from_moments(mean, sqrt(squares / ((double)count - 1)), (double)count);
}

static bool settle(importer *im, pl_row *row, moments stated) {
    pl_interval ns;
    if (row->rounds.count > 0) {
        ns = estimate_of(row->rounds.items, row->rounds.count);
    } else {
        if (!add_time(im, row, stated.mean)) return false;
        ns = pl_estimate_from_moments(fmax(stated.mean, LEAST_NS), stated.deviation, stated.count);
    }
    if (ns.low < LEAST_NS / 10) ns = (pl_interval){ns.value, 0, INFINITY};
    row->time_ns = pl_row_interval(ns);
    row->restarts = isinf(ns.high) ? 1 : (double)row->rounds.count;
    return true;
}

static bool all_succeeded(const json_t *exit_codes) {
    for (size_t i = 0; i < json_array_size(exit_codes); i++) {
        const json_t *code = json_array_get(exit_codes, i);
        if (!json_is_number(code) || json_number_value(code) != 0) return false;
    }
    return true;
}

static bool import_command(importer *im, const json_t *result) {
    if (!*pl_text_in(result, "command"))
        return pl_fail(im->error, PL_BAD_INPUT, "%s: a result has no command" WAY_OUT, im->path);
    const char *command = numbered(im, pl_text_in(result, "command"));
    pl_row *row = add_row(im, PL_COMMAND, "", command, pl_join(PL_COMMAND, "/", command));
    if (!row) return false;
    const json_t *times = json_object_get(result, "times");
    for (size_t i = 0; i < json_array_size(times); i++) {
        const json_t *seconds = json_array_get(times, i);
        double ns = json_is_number(seconds) ? 1e9 * json_number_value(seconds) : NAN;
        if (!add_time(im, row, ns)) return false;
    }
    if (!all_succeeded(json_object_get(result, "exit_codes")))
        row->detail = "some of its runs failed, and hyperfine was told to time them too";
    if (!settle(im, row, (moments){1e9 * pl_number_in(result, "mean"), NAN, 1})) return false;

    const pl_row *first = im->rows->items;
    row->baseline = first->solver;
    if (row == first)
        row->speedup = (pl_interval){1, 1, 1};
    else
        row->speedup = pl_row_interval(pl_unpaired_ratio(
            pl_time_between_runs(first), pl_time_between_runs(row), PL_USUAL_DRIFT, PL_CONFIDENCE));
    return true;
}

static bool import_commands(importer *im, const json_t *results) {
    for (size_t i = 0; i < json_array_size(results); i++)
        if (!import_command(im, json_array_get(results, i))) return false;
    return true;
}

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
static bool import_benchmark(importer *im, const char *name, const json_t *results) {
    const char *program = pl_kept_text_in(json_object_get(im->root, "context"), "executable");
    pl_row *row = add_row(im, PL_GBENCH, name, *program ? program : "program", name);
    if (!row) return false;
    row->counters = json_object();
    moments stated = {NAN, NAN, pl_number_in(json_array_get(results, 0), "repetitions")};
    double median = NAN;
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        if (take_mishap(result, row)) return true;
        const char *aggregate = pl_text_in(result, "aggregate_name");
        bool is_single = !*aggregate;
        bool is_mean = strcmp(aggregate, "mean") == 0;
        double ns = pl_gbench_real_ns(result, im->divides_by_threads);
        if (is_single && !add_time(im, row, ns)) return false;
        if (is_single || is_mean) pl_gbench_add_counters(result, row->counters);
        if (!isfinite(ns)) continue;
        if (is_mean) stated.mean = ns;
        if (strcmp(aggregate, "median") == 0) median = ns;
        if (strcmp(aggregate, "stddev") == 0) stated.deviation = ns;
    }
    if (isnan(stated.mean)) stated.mean = median;
    return settle(im, row, stated);
}

/* Repetitions may be interleaved, and two benchmarks may have one name. So a group's key is the
 * benchmark's place in its program, a space and its name. */
static bool group_results(importer *im, const json_t *results, json_t *groups) {
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        bool of_complexity = json_object_get(result, "big_o") || json_object_get(result, "rms");
        if (of_complexity) continue;
        const char *name = pl_text_in(result, "run_name");
        if (!*name) name = pl_text_in(result, "name");
        if (!*name)
            return pl_fail(im->error, PL_BAD_INPUT, "%s: benchmark %zu has no name" WAY_OUT,
                           im->path, i + 1);
        const char *key = pl_text("%g,%g %s", pl_number_in(result, "family_index"),
                                  pl_number_in(result, "per_family_instance_index"), name);
        if (!json_object_get(groups, key)) json_object_set_new(groups, key, json_array());
        if (json_array_append(json_object_get(groups, key), result) != 0)
            return pl_fail_memory(im->error);
    }
    return true;
}

static bool import_benchmarks(importer *im, const json_t *results) {
    json_t *groups = json_object(), *group;
    const char *key;
    im->divides_by_threads = pl_gbench_divides_by_threads(im->root);
    bool ok = group_results(im, results, groups);
    json_object_foreach(groups, key, group) {
        if (!ok) break;
        ok = import_benchmark(im, numbered(im, strchr(key, ' ') + 1), group);
    }
    json_decref(groups);
    return ok;
}

/* Neither tool names the CPU, so Google Benchmark's is known by its cores and its largest cache. */
static json_t *machine_of(const json_t *context) {
    double cores = pl_number_in(context, "num_cpus");
    bool described = cores > 0 && cores < 1e6;
    if (!described) return json_object();
    const json_t *caches = json_object_get(context, "caches");
    double cache = pl_number_in(json_array_get(caches, json_array_size(caches) - 1), "size");
    const char *cpu = cache > 0 ? pl_text("a CPU with %.0f KiB of cache", cache / 1024) : "a CPU";
    return json_pack("{s:s, s:s, s:s, s:i}", "host", pl_text_in(context, "host_name"), "cpu", cpu,
                     "architecture", "unknown", "cores", (int)cores);
}

static json_t *meta_for(const json_t *context, const char *tool) {
    char began[32] = "";
    struct tm parts = {0};
    if (strptime(pl_text_in(context, "date"), "%Y-%m-%dT%H:%M:%S%z", &parts)) {
        time_t moment = -parts.tm_gmtoff;
        moment += timegm(&parts);
        strftime(began, sizeof began, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&moment, &parts));
    }
    return json_pack("{s:i, s:b, s:s, s:{s:s}, s:o}", "format_version", PL_RUN_FORMAT_VERSION,
                     "complete", true, "imported", tool, "began", "time", began, "machine",
                     machine_of(context));
}

static bool import_all(importer *im, pl_saved_run *run) {
    const json_t *benchmarks = json_object_get(im->root, "benchmarks");
    bool ok = benchmarks ? import_benchmarks(im, benchmarks)
                         : import_commands(im, json_object_get(im->root, "results"));
    if (!ok) return false;
    if (run->rows.count == 0)
        return pl_fail(im->error, PL_BAD_INPUT,
                       "%s holds no results of Google Benchmark or hyperfine" WAY_OUT, im->path);

    run->folder = pl_text("%s", im->path);
    run->complete = true;
    run->meta = meta_for(json_object_get(im->root, "context"),
                         benchmarks ? "Google Benchmark" : "hyperfine");
    if (!run->meta) return pl_fail_memory(im->error);
    const json_t *machine = json_object_get(run->meta, "machine");
    const char *kind = pl_machine_kind(machine);
    const char *host = pl_kept_text_in(machine, "host");
    for (size_t i = 0; i < run->rows.count; i++) {
        run->rows.items[i].machine = kind;
        run->rows.items[i].host = host;
    }
    return true;
}

bool pl_import_run(const char *path, pl_saved_run *run, pl_error *error) {
    json_t *root = pl_read_benchmark_json(path, error);
    if (!root) {
        if (error->outcome == PL_BAD_INPUT)
            pl_error_append(error, "; it is not a folder that holds a run, nor whole JSON" WAY_OUT);
        return false;
    }
    importer im = {path, root, &run->rows, json_object(), error, false};
    bool ok = import_all(&im, run);
    json_decref(im.names);
    json_decref(root);
    return ok;
}

void pl_write_imported_summary(const void *run, FILE *out) {
    const pl_rows *rows = &((const pl_saved_run *)run)->rows;
    pl_write_summary_header(PL_OPTIONAL_COLUMN, out);
    for (size_t i = 0; i < rows->count; i++)
        pl_write_summary_row(&rows->items[i], PL_OPTIONAL_COLUMN, out);
}
