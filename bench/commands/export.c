/* `export`: a run's ok rows in the formats that other tools read. */
#include <math.h>

#include "bench/commands/command.h"
#include "bench/runs/load.h"
#include "bench/system/remark.h"
#include "support/names.h"

/* `index` counts the rows exported so far. */
typedef bool row_exporter(json_t *document, const pl_row *row, size_t index, pl_error *error);

static json_t *begin_gbench(const json_t *meta) {
    const json_t *machine = json_object_get(meta, "machine");
    return json_pack("{s:{s:s, s:s, s:s, s:O*}, s:[]}", "context", "date",
                     pl_text_in(json_object_get(meta, "began"), "time"), "host_name",
                     pl_text_in(machine, "host"), "executable", "puzzlelab", "num_cpus",
                     json_object_get(machine, "cores"), "benchmarks");
}

/* A repetition for each round, so that compare.py's test is fed independent samples. The rounds of
 * code that remembers time only its cache, so it has one repetition: its first call. */
static bool add_gbench(json_t *document, const pl_row *row, size_t index, pl_error *error) {
    json_t *benchmarks = json_object_get(document, "benchmarks");
    bool remembers = pl_row_remembers(row);
    size_t count = remembers ? 1 : row->rounds.count;
    if (count == 0)
        return pl_fail(error, PL_BAD_INPUT, "samples.csv has nothing for %s", row->name);
    for (size_t i = 0; i <= count; i++) {
        bool median = i == count;
        double ns = median || remembers ? row->time_ns.value : row->rounds.items[i].ns;
        json_t *result = json_pack("{s:s+, s:I, s:i, s:s, s:s, s:I, s:i, s:i, s:f, s:f, s:s}",
                                   "name", row->name, median ? "_median" : "", "family_index",
                                   (json_int_t)index, "per_family_instance_index", 0, "run_name",
                                   row->name, "run_type", median ? "aggregate" : "iteration",
                                   "repetitions", (json_int_t)count, "threads", 1, "iterations", 1,
                                   "real_time", ns, "cpu_time", ns, "time_unit", "ns");
        if (median) {
            json_object_set_new(result, "aggregate_name", json_string("median"));
            json_object_set_new(result, "aggregate_unit", json_string("time"));
        } else {
            json_object_set_new(result, "repetition_index", json_integer((json_int_t)i));
        }
        if (row->counters) json_object_update_missing(result, row->counters);
        if (json_array_append_new(benchmarks, result) != 0) return pl_fail_memory(error);
    }
    return true;
}

static json_t *begin_github(const json_t *meta) {
    (void)meta;
    return json_array();
}

static bool add_github(json_t *document, const pl_row *row, size_t index, pl_error *error) {
    (void)index;
    pl_interval ns = row->time_ns;
    json_t *result =
        json_pack("{s:s, s:s, s:f}", "name", row->name, "unit", "ns", "value", ns.value);
    if (!isnan(ns.low)) {
        double reach = fmax(ns.value - ns.low, ns.high - ns.value);
        json_object_set_new(result, "range", json_sprintf("± %.3f", reach));
        json_object_set_new(result, "extra",
                            json_sprintf("95%% interval %.3f to %.3f ns%s%s, workload %s", ns.low,
                                         ns.high, *row->isa ? ", on " : "", row->isa,
                                         row->workload));
    }
    return json_array_append_new(document, result) == 0 || pl_fail_memory(error);
}

static json_t *begin_bencher(const json_t *meta) {
    (void)meta;
    return json_object();
}

static bool add_bencher(json_t *document, const pl_row *row, size_t index, pl_error *error) {
    (void)index;
    pl_interval ns = row->time_ns;
    json_t *result = json_pack("{s:{s:f, s:o*, s:o*}}", "latency", "value", ns.value, "lower_value",
                               json_real(ns.low), "upper_value", json_real(ns.high));
    return json_object_set_new(document, row->name, result) == 0 || pl_fail_memory(error);
}

static const struct format {
    const char *name;
    json_t *(*begin)(const json_t *meta);
    row_exporter *add;
} formats[] = {{"gbench", begin_gbench, add_gbench},
               {"github", begin_github, add_github},
               {"bencher", begin_bencher, add_bencher},
               {0}};

static bool add_rows(json_t *document, const pl_rows *rows, row_exporter *add, pl_error *error) {
    size_t exported = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const pl_row *row = &rows->items[i];
        if (row->status != PL_OK || !row->current) continue;
        if (!add(document, row, exported, error)) return false;
        exported++;
    }
    return true;
}

static void remark_on_gaps(const pl_saved_run *run) {
    size_t timeless = 0;
    for (size_t i = 0; i < run->rows.count; i++) timeless += run->rows.items[i].status != PL_OK;
    if (timeless > 0)
        pl_remark("puzzlelab: left out: %zu of %zu rows, which are not ok and so have no time",
                  timeless, run->rows.count);
    if (run->is_gate) pl_remark("puzzlelab: left out: the base side of this gate");
    if (run->of_revisions) pl_remark("puzzlelab: left out: all revisions but the last");
    if (!run->complete) pl_remark("puzzlelab: note: this run did not finish");
}

static bool print_export(const pl_saved_run *run, const char *name, pl_error *error) {
    const struct format *format = pl_choose(formats, "format", name, error);
    if (!format) return false;
    json_t *document = format->begin(run->meta);
    bool ok = add_rows(document, &run->rows, format->add, error);
    if (ok) {
        json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
        remark_on_gaps(run);
    }
    json_decref(document);
    return ok;
}

bool pl_command_export(pl_invocation *call, pl_error *error) {
    const char *format = pl_last_text(&call->flags.of[PL_OPTION_FORMAT]);
    if (!format || !pl_operand(call))
        return pl_fail(error, PL_BAD_INPUT,
                       "export needs a run's folder, and --format gbench, github or bencher");
    pl_saved_run run;
    if (!pl_load_run(pl_operand(call), &run, error)) return false;
    bool ok = print_export(&run, format, error);
    pl_saved_run_free(&run);
    return ok;
}
