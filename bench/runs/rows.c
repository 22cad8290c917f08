#include "bench/runs/rows.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

#include "bench/engines/programs.h"
#include "bench/engines/worker/check.h"
#include "bench/measure/summary.h"
#include "bench/runs/host.h"
#include "bench/system/elf_file.h"
#include "bench/system/text.h"

/* For a header, whose cells are never read. */
static const pl_case NO_CASE = {.puzzle = ""};
static const pl_variant NO_VARIANT = {.name = ""};

/* The prefix names the hash, and keeps a spreadsheet from taking the digits for a number. */
const char *pl_name_hash(uint64_t hash) {
    return pl_text("xxh3-%016" PRIx64, hash);
}

const char *pl_name_workload(const char *name) {
    return pl_name_hash(XXH3_64bits(name, strlen(name)));
}

void pl_csv_case(pl_csv *csv, const pl_case *c) {
    pl_csv_text(csv, "puzzle", c->puzzle);
    pl_csv_text(csv, "family", c->family);
    pl_csv_text(csv, "size", c->size);
    pl_csv_text(csv, "params", c->params);
    pl_csv_text(csv, "seed", c->seed);
}

void pl_csv_identity(pl_csv *csv, const pl_case *c, const pl_variant *variant) {
    pl_csv_case(csv, c);
    pl_csv_text(csv, "solver", variant->name);
    pl_csv_text(csv, "isa", pl_variant_isa(variant));
}

static const char *side_of(const pl_case *c, const pl_variant *variant) {
    return c->lineup == PL_PAIR ? pl_side_name((int)variant->version) : "";
}

static const char *commit_of(const pl_variant *variant) {
    return variant->revision ? variant->revision->name : "";
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* As "solver/isa solver/isa". */
static const char *ties_of(const pl_measurement *m, size_t own) {
    if (m->c->lineup == PL_REVISIONS || !pl_is_running(m, own)) return "";
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    const char *separator = "";
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        if (i == own || !pl_is_running(m, i) || !pl_variants_tie(m, own, i)) continue;
        const pl_variant *other = &m->c->variants.items[i];
        fprintf(out, "%s%s/%s", separator, other->name, pl_variant_isa(other));
        separator = " ";
    }
    return pl_close_text(&text);
}

static const char *workload_of(const pl_measurement *m, const pl_variant *variant) {
    const pl_case *c = m->c;
    if (variant->other_instances) return "another";
    bool by_family = strcmp(c->puzzle, PL_GBENCH) == 0 && *c->family;
    if (!c->instances) return pl_name_workload(by_family ? c->family : c->params);
    return m->pool_hash ? pl_name_hash(m->pool_hash) : "";
}

static void take_case(pl_row *row, const pl_measurement *m) {
    const pl_case *c = m->c;
    const pl_variant *baseline = &c->variants.items[m->baseline];
    row->puzzle = c->puzzle;
    row->family = c->family;
    row->size = c->size;
    row->params = c->params;
    row->seed = c->seed;
    row->pair = or_empty(c->pair);
    row->figure = or_empty(c->figure);
    row->metric = c->engine->metric;
    row->baseline = baseline->name;
    row->baseline_isa = pl_variant_isa(baseline);
    if (c->instances) row->instances = c->instances->count;
    if (c->has_threshold) row->threshold_percent = c->threshold_percent;
}

static void take_program(pl_row *row, const pl_program *p) {
    if (p->compiled_by) {
        row->build = p->compiled_by;
        return;
    }
    if (p->build) row->build = or_empty(p->build->command);
    const char *file = pl_own_executable(p);
    if (file) row->compiler = pl_compilers_of(file);
}

static void take_variant(pl_row *row, const pl_case *c, const pl_variant *variant,
                         const char *allocator) {
    row->solver = variant->name;
    row->isa = pl_variant_isa(variant);
    row->name = or_empty(variant->full_name);
    row->commit = commit_of(variant);
    if (c->lineup == PL_PAIR) row->side = (int)variant->version;
    if (variant->solver) {
        row->allocator = or_empty(allocator);
        row->role = variant->user_solver ? "guest" : pl_role_name(variant->solver->role);
    }
    if (variant->user_solver) row->build = or_empty(variant->user_solver->build);
    if (variant->own) take_program(row, variant->own);
}

static void take_result(pl_row *row, const pl_case *c, const pl_result *result) {
    row->status = result->status.code;
    if (row->status == PL_OK) {
        row->reason = result->caution;
        row->detail = pl_reasons[result->caution].sentence;
    } else {
        row->reason = row->status == PL_UNMEASURED ? result->status.reason : PL_NO_REASON;
        row->detail = pl_explain_status(c->instances, &result->status);
    }
    row->checked = result->checked;
    row->label = or_empty(json_string_value(result->label));
    row->explain_detail = result->explain_detail;
    row->time_ns = pl_row_interval(result->time_ns);
    row->steady_ns = pl_row_interval(result->steady_ns);
    row->speedup = pl_row_interval(result->speedup);
    row->over_floor = pl_row_interval(result->over_floor);
    if (result->pool_ns.value > 0) {
        pl_interval pool_ns = pl_row_interval(result->pool_ns);
        row->pool_low_ns = pool_ns.low;
        row->pool_high_ns = pool_ns.high;
    }
    row->memory_bytes = result->memory_bytes;
    row->workspace_bytes = result->workspace_bytes;
    row->states = result->states;
    row->instructions = result->instructions;
    row->instructions_doubt = result->instructions_doubt;
    row->first_run_ns = result->first_run_ns;
    row->least_ratio = result->least_ratio;
    row->control_speedup = result->control_speedup;
    row->rounding = result->rounding;
    row->later_call_ns = result->later_call_ns;
    row->first_speedup = pl_row_interval(result->first_speedup);
}

/* What depends on the case's other variants. */
static void take_measurement(pl_row *row, const pl_measurement *m, size_t index) {
    size_t rows = pl_row_count(m->c), timed = 0;
    for (size_t i = 0; i < m->c->variants.count; i++) timed += pl_is_running(m, i);
    bool has_floor = rows < m->c->variants.count;
    if (has_floor) row->floor_ns = m->results[rows].time_ns.value;
    row->interleaved = timed > 1 && pl_is_running(m, index);
    row->explained = pl_is_explained(m, index);
    row->workload = workload_of(m, &m->c->variants.items[index]);
    row->restarts = (double)m->samples.rounds;
    row->tied_with = ties_of(m, index);
}

static void take_machine(pl_row *row) {
    /* Looked up once, since it takes a dozen files to tell. */
    static json_t *machine;
    if (!machine) machine = pl_describe_machine(0);
    row->host = pl_text_in(machine, "host");
    row->machine = pl_machine_kind(machine);
}

static void write_summary(const pl_measurement *m, const char *allocator, FILE *out) {
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        pl_row row = pl_blank_row();
        take_case(&row, m);
        take_variant(&row, m->c, &m->c->variants.items[i], allocator);
        take_result(&row, m->c, &m->results[i]);
        take_measurement(&row, m, i);
        take_machine(&row);
        pl_write_summary_row(&row, PL_LATER_COLUMN, out);
    }
}

static void write_sample(pl_csv *csv, const pl_case *c, const pl_variant *variant,
                         const pl_sample *sample, double floor_ns) {
    pl_csv_identity(csv, c, variant);
    pl_csv_whole(csv, "restart", true, sample->round);
    pl_csv_whole(csv, "first", true, sample->first);
    pl_csv_whole(csv, "count", true, sample->count);
    pl_csv_whole(csv, "passes", true, sample->passes);
    pl_csv_whole(csv, "real_ns", true, sample->real_ns);
    pl_csv_whole(csv, "cpu_ns", sample->cpu_ns > 0, sample->cpu_ns);
    pl_csv_real(csv, "floor_ns", 3, floor_ns);
    pl_csv_text(csv, "side", side_of(c, variant));
    pl_csv_text(csv, "commit", commit_of(variant));
    pl_csv_whole(csv, "layout", true, sample->layout);
    pl_csv_whole(csv, "memory_bytes", sample->memory_bytes > 0, sample->memory_bytes);
    pl_csv_real(csv, "call_ns", 3, (double)sample->time_ns / sample->count / sample->passes);
    pl_csv_text(csv, "figure", or_empty(c->figure));
    pl_csv_whole(csv, "time_ns", true, sample->time_ns);
    pl_csv_end_row(csv);
}

/* A variant that went wrong later keeps no times at all. The floor's are a column. */
static void write_samples(const pl_measurement *m, pl_csv *csv) {
    pl_sample batch, *sample = &batch;
    for (size_t i = 0; pl_samples_read(&m->samples, i, sample); i++) {
        size_t rows = pl_row_count(m->c);
        bool floored = rows < m->c->variants.count && pl_is_running(m, rows);
        if (sample->variant < rows && pl_is_running(m, sample->variant))
            write_sample(csv, m->c, &m->c->variants.items[sample->variant], sample,
                         floored ? m->results[rows].round_ns[sample->round] : NAN);
    }
}

static void write_counter(pl_csv *csv, const pl_case *c, const pl_variant *variant,
                          const char *name, const json_t *value, json_t *range) {
    double least = NAN, greatest = NAN;
    json_unpack(range, "[ff]", &least, &greatest);
    pl_csv_identity(csv, c, variant);
    pl_csv_text(csv, "side", side_of(c, variant));
    pl_csv_text(csv, "commit", commit_of(variant));
    pl_csv_text(csv, "counter", name);
    pl_csv_real(csv, "value", -1, json_number_value(value));
    pl_csv_text(csv, "figure", or_empty(c->figure));
    pl_csv_real(csv, "least", -1, least);
    pl_csv_real(csv, "greatest", -1, greatest);
    pl_csv_end_row(csv);
}

static void write_counters(const pl_measurement *m, pl_csv *csv) {
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        const char *name;
        json_t *value;
        if (!pl_is_running(m, i)) continue;
        json_object_foreach(m->results[i].counters, name, value) {
            if (csv->header) write_counter(csv, &NO_CASE, &NO_VARIANT, "", NULL, NULL);
            write_counter(csv, m->c, &m->c->variants.items[i], name, value,
                          json_object_get(m->results[i].counter_ranges, name));
        }
    }
}

void pl_write_case(int table, const pl_measured_case *measured, bool first, FILE *out) {
    pl_csv csv = {.out = out, .header = first};
    if (first && table == PL_SUMMARY_TABLE) pl_write_summary_header(PL_LATER_COLUMN, out);
    if (first && table == PL_SAMPLES_TABLE)
        write_sample(&csv, &NO_CASE, &NO_VARIANT, &(pl_sample){0}, NAN);
    const pl_measurement *m;
    for (size_t i = 0; measured->m && (m = pl_shown_part(measured->m, i)); i++) {
        if (table == PL_SAMPLES_TABLE) write_samples(m, &csv);
        if (table == PL_COUNTERS_TABLE) write_counters(m, &csv);
        if (table == PL_SUMMARY_TABLE) write_summary(m, measured->allocator, out);
    }
}
