#include "bench/runs/export.h"

#include <math.h>

#include "support/array.h"
#include "support/names.h"

/* `index` counts the rows exported so far. */
typedef bool row_exporter(json_t *document, const json_t *row, const char *name, size_t index,
                          pl_error *error);

static json_t *begin_gbench(const json_t *meta) {
    const json_t *machine = json_object_get(meta, "machine");
    return json_pack("{s:{s:s, s:s, s:s, s:O*}, s:[]}", "context", "date",
                     pl_text_in(json_object_get(meta, "began"), "time"), "host_name",
                     pl_text_in(machine, "host"), "executable", "puzzlelab", "num_cpus",
                     json_object_get(machine, "cores"), "benchmarks");
}

/* A repetition for each round, so that compare.py's test is fed independent samples. */
static bool add_gbench(json_t *document, const json_t *row, const char *name, size_t index,
                       pl_error *error) {
    json_t *restarts = json_object_get(row, "restart_ns"),
           *benchmarks = json_object_get(document, "benchmarks");
    size_t count = json_array_size(restarts);
    if (count == 0) return pl_fail(error, PL_BAD_INPUT, "samples.csv has nothing for %s", name);
    for (size_t i = 0; i <= count; i++) {
        bool median = i == count;
        json_t *time = median ? json_object_get(row, "median_ns") : json_array_get(restarts, i);
        json_t *entry = json_pack("{s:s+, s:I, s:i, s:s, s:s, s:I, s:i, s:i, s:O, s:O, s:s}",
                                  "name", name, median ? "_median" : "", "family_index",
                                  (json_int_t)index, "per_family_instance_index", 0, "run_name",
                                  name, "run_type", median ? "aggregate" : "iteration",
                                  "repetitions", (json_int_t)count, "threads", 1, "iterations", 1,
                                  "real_time", time, "cpu_time", time, "time_unit", "ns");
        json_object_update_new(entry, median
                                          ? json_pack("{s:s, s:s}", "aggregate_name", "median",
                                                      "aggregate_unit", "time")
                                          : json_pack("{s:I}", "repetition_index", (json_int_t)i));
        json_object_update_missing(entry, json_object_get(row, "counters"));
        if (json_array_append_new(benchmarks, entry) != 0) return pl_fail_memory(error);
    }
    return true;
}

static json_t *begin_github(const json_t *meta) {
    (void)meta;
    return json_array();
}

static bool add_github(json_t *document, const json_t *row, const char *name, size_t index,
                       pl_error *error) {
    (void)index;
    double median = pl_number_in(row, "median_ns"), low = pl_number_in(row, "ci_low_ns"),
           high = pl_number_in(row, "ci_high_ns");
    json_t *entry = json_pack("{s:s, s:s, s:f}", "name", name, "unit", "ns", "value", median);
    const char *isa = pl_text_in(row, "isa");
    if (!isnan(low))
        json_object_update_new(
            entry,
            json_pack("{s:o, s:o}", "range",
                      json_sprintf("± %.3f", fmax(median - low, high - median)), "extra",
                      json_sprintf("95%% interval %.3f to %.3f ns%s%s, workload %s", low, high,
                                   *isa ? ", on " : "", isa, pl_text_in(row, "workload"))));
    return json_array_append_new(document, entry) == 0 || pl_fail_memory(error);
}

static json_t *begin_bencher(const json_t *meta) {
    (void)meta;
    return json_object();
}

static bool add_bencher(json_t *document, const json_t *row, const char *name, size_t index,
                        pl_error *error) {
    (void)index;
    json_t *entry =
        json_pack("{s:{s:f, s:o*, s:o*}}", "latency", "value", pl_number_in(row, "median_ns"),
                  "lower_value", json_real(pl_number_in(row, "ci_low_ns")), "upper_value",
                  json_real(pl_number_in(row, "ci_high_ns")));
    return json_object_set_new(document, name, entry) == 0 || pl_fail_memory(error);
}

static const struct {
    const char *name;
    json_t *(*begin)(const json_t *meta);
    row_exporter *add;
} formats[] = {{"gbench", begin_gbench, add_gbench},
               {"github", begin_github, add_github},
               {"bencher", begin_bencher, add_bencher}};

static bool add_rows(json_t *document, const json_t *rows, row_exporter *add, pl_error *error) {
    for (size_t i = 0, exported = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (isnan(pl_number_in(row, "median_ns")) || !pl_row_is_current(row)) continue;
        if (!add(document, row, pl_text_in(row, "name"), exported++, error)) return false;
    }
    return true;
}

json_t *pl_export(const json_t *run, const char *format, pl_error *error) {
    pl_names valid = {0};
    for (size_t i = 0; i < PL_LENGTH(formats); i++) {
        pl_names_add(&valid, formats[i].name);
        if (strcmp(format, formats[i].name) != 0) continue;
        json_t *document = formats[i].begin(json_object_get(run, "meta"));
        if (add_rows(document, json_object_get(run, "rows"), formats[i].add, error))
            return document;
        json_decref(document);
        return NULL;
    }
    pl_error_unknown(error, "format", format, &valid);
    return NULL;
}
