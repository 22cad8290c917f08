#include "bench/runs/rows.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

#include "bench/engines/worker/check.h"
#include "bench/measure/summary.h"
#include "bench/runs/host.h"
#include "bench/system/text.h"

/* For a header, whose cells are never read. */
static const pl_case NO_CASE = {.puzzle = ""};
static const pl_variant NO_VARIANT = {.name = ""};

/* The prefix names the hash, and keeps a spreadsheet from taking the digits for a number. */
const char *pl_name_hash(uint64_t hash) {
    return pl_text("xxh3-%016" PRIx64, hash);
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

static void set_text(json_t *row, const char *column, const char *text) {
    if (text) json_object_set_new(row, column, pl_json_text(text));
}

/* JSON takes no NAN or infinity, which leaves the cell empty. */
static void set_number(json_t *row, const char *column, double value) {
    json_object_set_new(row, column, json_real(value));
}

void pl_set_interval(json_t *row, const char *value, const char *low, const char *high,
                     pl_interval interval) {
    set_number(row, value, interval.value);
    set_number(row, low, isinf(interval.high) ? NAN : interval.low);
    set_number(row, high, interval.high);
}

/* As "solver/isa solver/isa". */
static void set_ties(json_t *row, const pl_measurement *m, size_t own) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (size_t i = 0; out && pl_is_running(m, own) && i < pl_row_count(m->c); i++)
        if (i != own && pl_is_running(m, i) && pl_variants_tie(m, own, i))
            fprintf(out, "%s%s/%s", ftell(out) ? " " : "", m->c->variants.items[i].name,
                    pl_variant_isa(&m->c->variants.items[i]));
    if (out) fclose(out);
    set_text(row, "tied_with", text);
    free(text);
}

static void set_workload(json_t *row, const pl_case *c, const pl_variant *variant) {
    const char *named_by = strcmp(c->puzzle, PL_GBENCH) == 0 && *c->family ? c->family : c->params;
    uint64_t hash =
        c->instances ? c->instances->pool.hash : XXH3_64bits(named_by, strlen(named_by));
    set_text(row, "workload",
             variant->other_instances ? "another"
             : hash                   ? pl_name_hash(hash)
                                      : "");
    if (c->instances) set_number(row, "instances", c->instances->count);
}

static void set_machine(json_t *row) {
    /* Looked up once, since it takes a dozen files to tell. */
    static json_t *machine;
    if (!machine) machine = pl_describe_machine(0);
    set_text(row, "host", pl_text_in(machine, "host"));
    set_text(row, "machine", pl_machine_kind(machine));
}

static json_t *summary_row(const pl_measured_case *measured, size_t index) {
    const pl_measurement *m = measured->m;
    const pl_case *c = m->c;
    const pl_variant *variant = &c->variants.items[index],
                     *baseline = &c->variants.items[m->baseline];
    const pl_result *r = &m->results[index], *floor = &m->results[pl_row_count(c)];
    size_t timed = 0;
    for (size_t i = 0; i < c->variants.count; i++) timed += pl_is_running(m, i);
    const char *detail = pl_explain_status(c->instances, &r->status);
    json_t *row = json_pack("{s:b, s:b}", "checked", r->checked, "interleaved",
                            timed > 1 && pl_is_running(m, index));
    set_text(row, "status", pl_status_name(r->status.code));
    set_text(row, "detail", pl_is_running(m, index) ? pl_reasons[r->caution].sentence : detail);
    pl_set_interval(row, "median_ns", "ci_low_ns", "ci_high_ns", r->time_ns);
    pl_set_interval(row, "speedup", "speedup_low", "speedup_high", r->speedup);
    pl_set_interval(row, "over_floor", "over_floor_low", "over_floor_high", r->over_floor);
    if (pl_row_count(c) < c->variants.count) set_number(row, "floor_ns", floor->time_ns.value);
    set_text(row, "baseline", baseline->name);
    set_text(row, "baseline_isa", pl_variant_isa(baseline));
    set_number(row, "memory_bytes", r->memory_bytes);
    set_number(row, "workspace_bytes", r->workspace_bytes);
    set_number(row, "states", r->states);
    set_number(row, "instructions", r->instructions);
    set_number(row, "instructions_doubt", r->instructions_doubt);
    set_number(row, "restarts", (double)m->rounds);
    set_number(row, "first_run_ns", r->first_run_ns);
    set_number(row, "least_ratio", r->least_ratio);
    if (variant->solver) {
        set_text(row, "allocator", measured->allocator);
        set_text(row, "role", variant->user_solver ? "guest" : pl_role_name(variant->solver->role));
    }
    if (variant->user_solver) set_text(row, "build", variant->user_solver->build);
    set_text(row, "name", variant->full_name);
    set_text(row, "side", side_of(c, variant));
    set_text(row, "commit", commit_of(variant));
    if (variant->own && variant->own->build) set_text(row, "build", variant->own->build->command);
    if (c->has_threshold) set_number(row, "threshold", c->threshold_percent);
    pl_set_interval(row, "steady_ns", "steady_low_ns", "steady_high_ns", r->steady_ns);
    if (r->pool_ns.value > 0)
        pl_set_interval(row, "median_ns", "pool_low_ns", "pool_high_ns", r->pool_ns);
    set_text(row, "pair", c->pair);
    set_text(row, "metric", c->engine->metric);
    if (c->lineup != PL_REVISIONS) set_ties(row, m, index);
    set_workload(row, c, variant);
    set_machine(row);
    return row;
}

static void write_summary_cells(pl_csv *csv, const json_t *row) {
    bool ok = strcmp(pl_text_in(row, "status"), pl_status_name(PL_OK)) == 0;
    for (const pl_column *column = pl_summary_columns; column->name; column++) {
        if (column->kind == PL_TEXT)
            pl_csv_text(csv, column->name, pl_text_in(row, column->name));
        else if (column->kind == PL_FLAG)
            pl_csv_text(csv, column->name,
                        json_is_true(json_object_get(row, column->name)) ? "yes" : "no");
        else
            pl_csv_real(csv, column->name, column->decimals,
                        ok || column->kind != PL_FIGURE ? pl_number_in(row, column->name) : NAN);
    }
    pl_csv_end_row(csv);
}

static void write_summary_row(pl_csv *csv, const pl_case *c, const pl_variant *variant,
                              json_t *row) {
    pl_csv_identity(csv, c, variant);
    write_summary_cells(csv, row);
    json_decref(row);
}

void pl_write_summary_of(const void *run, bool first, FILE *out) {
    static const char *const identity[] = {PL_IDENTITY};
    const json_t *rows = json_object_get(run, "rows");
    pl_csv csv = {.out = out, .header = first};
    if (first) write_summary_row(&csv, &NO_CASE, &NO_VARIANT, NULL);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        for (size_t j = 0; j < PL_LENGTH(identity); j++)
            if (json_is_string(json_object_get(row, identity[j])))
                pl_csv_text(&csv, identity[j], pl_text_in(row, identity[j]));
            else
                pl_csv_real(&csv, identity[j], 0, pl_number_in(row, identity[j]));
        write_summary_cells(&csv, row);
    }
}

static void write_summary(const void *context, bool first, FILE *out) {
    const pl_measurement *m = ((const pl_measured_case *)context)->m;
    pl_csv csv = {.out = out, .header = first};
    if (first) write_summary_row(&csv, &NO_CASE, &NO_VARIANT, NULL);
    for (size_t i = 0; m && i < pl_row_count(m->c); i++)
        write_summary_row(&csv, m->c, &m->c->variants.items[i], summary_row(context, i));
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
    pl_csv_whole(csv, "time_ns", true, sample->time_ns);
    pl_csv_end_row(csv);
}

/* A variant that went wrong later keeps no times at all. The floor's are a column. */
static void write_samples(const void *context, bool first, FILE *out) {
    const pl_measurement *m = ((const pl_measured_case *)context)->m;
    pl_csv csv = {.out = out, .header = first};
    if (first) write_sample(&csv, &NO_CASE, &NO_VARIANT, &(pl_sample){0}, NAN);
    for (size_t i = 0; m && i < m->samples.count; i++) {
        const pl_sample *sample = &m->samples.items[i];
        size_t rows = pl_row_count(m->c);
        bool floored = rows < m->c->variants.count && pl_is_running(m, rows);
        if (sample->variant < rows && pl_is_running(m, sample->variant))
            write_sample(&csv, m->c, &m->c->variants.items[sample->variant], sample,
                         floored ? m->results[rows].round_ns[sample->round] : NAN);
    }
}

static void write_counter(pl_csv *csv, const pl_case *c, const pl_variant *variant,
                          const char *name, const json_t *value) {
    pl_csv_identity(csv, c, variant);
    pl_csv_text(csv, "side", side_of(c, variant));
    pl_csv_text(csv, "commit", commit_of(variant));
    pl_csv_text(csv, "counter", name);
    pl_csv_real(csv, "value", -1, json_number_value(value));
    pl_csv_end_row(csv);
}

static void write_counters(const void *context, bool first, FILE *out) {
    const pl_measurement *m = ((const pl_measured_case *)context)->m;
    pl_csv csv = {.out = out, .header = first};
    for (size_t i = 0; m && i < pl_row_count(m->c); i++) {
        const char *name;
        json_t *value;
        if (!pl_is_running(m, i)) continue;
        json_object_foreach(m->results[i].counters, name, value) {
            if (csv.header) write_counter(&csv, &NO_CASE, &NO_VARIANT, "", NULL);
            write_counter(&csv, m->c, &m->c->variants.items[i], name, value);
        }
    }
}

pl_piece_writer *const pl_table_writers[PL_TABLES] = {write_samples, write_counters, write_summary};
