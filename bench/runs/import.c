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
    json_t *root, *rows;
    json_t *names; /* how often each has been used */
    pl_error *error;
} importer;

static void set_text(json_t *row, const char *column, const char *text) {
    json_object_set_new(row, column, pl_json_text(text));
}

static const char *numbered(importer *im, const char *name) {
    json_int_t uses = json_integer_value(json_object_get(im->names, name)) + 1;
    json_object_set_new(im->names, name, json_integer(uses));
    return uses > 1 ? pl_text("%s#%lld", name, (long long)uses) : name;
}

static json_t *add_row(importer *im, const char *puzzle, const char *family, const char *solver,
                       const char *name) {
    const char *size = pl_size_in_benchmark(family);
    json_t *row = json_pack("{s:s, s:s, s:o, s:s, s:s, s:s, s:s, s:b, s:[], s:[], s:{}}", "puzzle",
                            puzzle, "family", family, "size",
                            *size ? json_integer(strtoll(size, NULL, 10)) : json_null(), "params",
                            "", "seed", "", "solver", solver, "isa", "", "raced", false,
                            "restart_ns", "restart_bytes", "counters");
    for (const pl_column *column = pl_summary_columns; column->name; column++)
        json_object_set_new(row, column->name,
                            column->kind == PL_TEXT   ? json_string("")
                            : column->kind == PL_FLAG ? json_false()
                                                      : json_null());
    set_text(row, "status", pl_status_name(PL_OK));
    set_text(row, "name", name);
    set_text(row, "baseline", solver);
    set_text(row, "workload", pl_name_hash(XXH3_64bits(family, strlen(family))));
    set_text(row, "metric", *family ? pl_gbench_engine.metric : pl_command_engine.metric);
    return json_array_append_new(im->rows, row) == 0 ? row : NULL;
}

static bool check_time(importer *im, const json_t *row, double ns) {
    return (ns >= 0 && ns < MOST_NS) ||
           pl_fail(im->error, PL_BAD_INPUT, "%s: %s lacks a time, or its unit" WAY_OUT, im->path,
                   pl_text_in(row, "name"));
}

static bool add_time(importer *im, json_t *row, double ns) {
    return check_time(im, row, ns) && (json_array_append_new(json_object_get(row, "restart_ns"),
                                                             json_real(fmax(ns, LEAST_NS))) == 0 ||
                                       pl_fail_memory(im->error));
}

/* Where there are more than the estimator takes, neighbours are averaged. */
static pl_interval estimate_of(const json_t *times) {
    size_t count = json_array_size(times), rounds = count < PL_MOST_ROUNDS ? count : PL_MOST_ROUNDS;
    double means[PL_MOST_ROUNDS] = {0}, mean = 0, squares = 0;
    for (size_t i = 0; i < rounds; i++) {
        size_t first = count * i / rounds, end = count * (i + 1) / rounds;
        for (size_t j = first; j < end; j++)
            means[i] += json_real_value(json_array_get(times, j)) / (double)(end - first);
        mean += means[i] / (double)rounds;
    }
    if (count >= PL_FEWEST_ROUNDS) return pl_estimate(means, NULL, rounds, PL_CONFIDENCE);
    for (size_t i = 0; i < count; i++) squares += pow(means[i] - mean, 2);
    return pl_estimate_from_moments(mean, sqrt(squares / ((double)count - 1)), (double)count);
}

/* The moments count only where the file has no single times. */
static bool settle(importer *im, json_t *row, double mean, double deviation, double count) {
    const json_t *times = json_object_get(row, "restart_ns");
    bool single = json_array_size(times) > 0;
    if (!single && !add_time(im, row, mean)) return false;
    pl_interval ns = single ? estimate_of(times)
                            : pl_estimate_from_moments(fmax(mean, LEAST_NS), deviation, count);
    if (ns.low < LEAST_NS / 10) ns = (pl_interval){ns.value, 0, INFINITY};
    pl_set_interval(row, "median_ns", "ci_low_ns", "ci_high_ns", ns);
    json_object_set_new(row, "restarts",
                        json_real(isinf(ns.high) ? 1 : (double)json_array_size(times)));
    return true;
}

static pl_interval time_of(const json_t *row) {
    double value = pl_number_in(row, "median_ns");
    return (pl_interval){value, fmin(value, pl_number_in(row, "ci_low_ns")),
                         fmax(value, pl_number_in(row, "ci_high_ns"))};
}

static bool import_command(importer *im, const json_t *result) {
    if (!*pl_text_in(result, "command"))
        return pl_fail(im->error, PL_BAD_INPUT, "%s: a result has no command" WAY_OUT, im->path);
    const char *command = numbered(im, pl_text_in(result, "command"));
    const json_t *times = json_object_get(result, "times"),
                 *codes = json_object_get(result, "exit_codes");
    json_t *row = add_row(im, PL_COMMAND, "", command, pl_join(PL_COMMAND, "/", command));
    if (!row) return pl_fail_memory(im->error);
    for (size_t i = 0; i < json_array_size(times); i++)
        if (!add_time(im, row,
                      json_is_number(json_array_get(times, i))
                          ? 1e9 * json_number_value(json_array_get(times, i))
                          : NAN))
            return false;
    for (size_t i = 0; i < json_array_size(codes); i++)
        if (!json_is_number(json_array_get(codes, i)) ||
            json_number_value(json_array_get(codes, i)) != 0)
            set_text(row, "detail",
                     "some of its runs failed, and hyperfine was told to time them too");
    if (!settle(im, row, 1e9 * pl_number_in(result, "mean"), NAN, 1)) return false;
    const json_t *first = json_array_get(im->rows, 0);
    set_text(row, "baseline", pl_text_in(first, "solver"));
    pl_set_interval(row, "speedup", "speedup_low", "speedup_high",
                    row == first ? (pl_interval){1, 1, 1}
                                 : pl_unpaired_ratio(time_of(first), time_of(row), PL_USUAL_DRIFT,
                                                     PL_CONFIDENCE));
    return true;
}

/* `runs` are all the entries of one benchmark. */
static bool import_benchmark(importer *im, const char *name, const json_t *runs) {
    const char *program = pl_text_in(json_object_get(im->root, "context"), "executable");
    json_t *row = add_row(im, PL_GBENCH, name, *program ? program : "program", name);
    if (!row) return pl_fail_memory(im->error);
    json_t *moments = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i);
        const char *aggregate = pl_text_in(run, "aggregate_name");
        bool failed = json_is_true(json_object_get(run, "error_occurred"));
        if (failed || json_is_true(json_object_get(run, "skipped"))) {
            set_text(row, "status", pl_status_name(failed ? PL_ERROR : PL_SKIPPED));
            set_text(row, "detail", pl_text_in(run, failed ? "error_message" : "skip_message"));
            json_array_clear(json_object_get(row, "restart_ns"));
            json_decref(moments);
            return true;
        }
        if (*aggregate)
            json_object_set_new(moments, aggregate, json_real(pl_gbench_real_ns(im->root, run)));
        else
            ok = add_time(im, row, pl_gbench_real_ns(im->root, run));
        if (!*aggregate || strcmp(aggregate, "mean") == 0)
            pl_gbench_add_counters(run, json_object_get(row, "counters"));
    }
    ok = ok && settle(im, row,
                      pl_number_in(moments, json_object_get(moments, "mean") ? "mean" : "median"),
                      pl_number_in(moments, "stddev"),
                      pl_number_in(json_array_get(runs, 0), "repetitions"));
    json_decref(moments);
    return ok;
}

/* Repetitions may be interleaved, and two benchmarks may have one name. */
static bool import_benchmarks(importer *im, const json_t *runs) {
    json_t *groups = json_object(), *group;
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i);
        const char *name = pl_text_in(run, *pl_text_in(run, "run_name") ? "run_name" : "name"),
                   *key = pl_text("%g,%g %s", pl_number_in(run, "family_index"),
                                  pl_number_in(run, "per_family_instance_index"), name);
        if (json_object_get(run, "big_o") || json_object_get(run, "rms")) continue;
        if (!json_object_get(groups, key)) json_object_set_new(groups, key, json_array());
        ok = *name ? json_array_append(json_object_get(groups, key), run) == 0 ||
                         pl_fail_memory(im->error)
                   : pl_fail(im->error, PL_BAD_INPUT, "%s: benchmark %zu has no name" WAY_OUT,
                             im->path, i + 1);
    }
    const char *key;
    json_object_foreach(groups, key, group) ok =
        ok && import_benchmark(im, numbered(im, strchr(key, ' ') + 1), group);
    json_decref(groups);
    return ok;
}

/* Neither tool names the CPU, so Google Benchmark's is known by its cores and its largest cache. */
static json_t *meta_for(const json_t *context, const char *tool) {
    const json_t *caches = json_object_get(context, "caches");
    double cache = pl_number_in(json_array_get(caches, json_array_size(caches) - 1), "size"),
           cores = pl_number_in(context, "num_cpus");
    char began[32] = "";
    struct tm parts = {0};
    if (strptime(pl_text_in(context, "date"), "%Y-%m-%dT%H:%M:%S%z", &parts)) {
        time_t moment = -parts.tm_gmtoff;
        moment += timegm(&parts);
        strftime(began, sizeof began, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&moment, &parts));
    }
    json_t *machine =
        !(cores > 0 && cores < 1e6)
            ? json_object()
            : json_pack("{s:s, s:o, s:s, s:i}", "host", pl_text_in(context, "host_name"), "cpu",
                        cache > 0 ? json_sprintf("a CPU with %.0f KiB of cache", cache / 1024)
                                  : json_string("a CPU"),
                        "architecture", "unknown", "cores", (int)cores);
    return json_pack("{s:i, s:b, s:s, s:{s:s}, s:o}", "format_version", PL_RUN_FORMAT_VERSION,
                     "complete", true, "imported", tool, "began", "time", began, "machine",
                     machine);
}

json_t *pl_import_run(const char *path, pl_error *error) {
    importer im = {path, pl_read_benchmark_json(path, error), json_array(), json_object(),
                   .error = error};
    if (!im.root && error->outcome == PL_BAD_INPUT)
        pl_error_append(error, "; it is not a folder that holds a run, nor whole JSON" WAY_OUT);
    const json_t *benchmarks = json_object_get(im.root, "benchmarks"),
                 *results = json_object_get(im.root, "results");
    bool ok = im.root && (!benchmarks || import_benchmarks(&im, benchmarks));
    for (size_t i = 0; ok && !benchmarks && i < json_array_size(results); i++)
        ok = import_command(&im, json_array_get(results, i));
    ok = ok && (json_array_size(im.rows) > 0 ||
                pl_fail(error, PL_BAD_INPUT,
                        "%s holds no results of Google Benchmark or hyperfine" WAY_OUT, path));
    json_t *run = ok ? json_pack("{s:o, s:O, s:b, s:o}", "folder", pl_json_text(path), "rows",
                                 im.rows, "complete", true, "meta",
                                 meta_for(json_object_get(im.root, "context"),
                                          benchmarks ? "Google Benchmark" : "hyperfine"))
                     : NULL;
    const json_t *machine = json_object_get(json_object_get(run, "meta"), "machine");
    for (size_t i = 0; i < json_array_size(im.rows); i++)
        json_object_update_new(json_array_get(im.rows, i),
                               json_pack("{s:s, s:s}", "machine", pl_machine_kind(machine), "host",
                                         pl_text_in(machine, "host")));
    if (ok && !run) pl_error_set(error, PL_CANNOT_RUN, "out of memory");
    json_decref(im.root);
    json_decref(im.rows);
    json_decref(im.names);
    return run;
}
