#include "bench/runs/rows.h"

#include <math.h>

#include "bench/engines/worker/check.h"
#include "bench/measure/result.h"
#include "bench/runs/csv.h"

/* As "solver/isa solver/isa". */
static void list_ties(const pl_result *result, const pl_row *row, char *text, size_t room) {
    *text = '\0';
    for (const pl_row *other = result->rows;
         row->restart_ns && other < result->rows + result->c->variant_count; other++) {
        size_t used = strlen(text);
        if (other != row && other->restart_ns && pl_rows_tie(result, row, other))
            snprintf(text + used, room - used, "%s%s/%s", used ? " " : "", other->variant->name,
                     pl_isa_name(other->variant->isa));
    }
}

static void summary_row(pl_csv *csv, const pl_result *result, const pl_row *row) {
    const pl_case *c = result->c;
    const pl_entrant *entrant = row->entrant;
    bool ok = entrant->status.code == PL_OK;
    char detail[PL_CASE_TEXT_BYTES], ties[PL_MESSAGE_BYTES];
    list_ties(result, row, ties, sizeof ties);
    pl_explain_status(c, &entrant->status, detail);

    pl_csv_identity(csv, c, row->variant);
    pl_csv_text(csv, "status", pl_status_name(entrant->status.code));
    pl_csv_real(csv, "median_ns", 3, row->time_ns.value);
    pl_csv_real(csv, "ci_low_ns", 3, row->time_ns.low);
    pl_csv_real(csv, "ci_high_ns", 3, row->time_ns.high);
    pl_csv_text(csv, "baseline", c->variants[c->baseline].name);
    pl_csv_real(csv, "speedup", 6, row->speedup.value);
    pl_csv_real(csv, "speedup_low", 6, row->speedup.low);
    pl_csv_real(csv, "speedup_high", 6, row->speedup.high);
    pl_csv_whole(csv, "memory_bytes", ok, entrant->memory_bytes);
    pl_csv_whole(csv, "workspace_bytes", ok, entrant->workspace_bytes);
    pl_csv_real(csv, "states", 1, ok ? entrant->states : NAN);
    pl_csv_real(csv, "instructions", 1,
                ok && entrant->instructions > 0 ? entrant->instructions : NAN);
    pl_csv_workload(csv, c);
    pl_csv_text(csv, "baseline_isa", pl_isa_name(c->variants[c->baseline].isa));
    pl_csv_whole(csv, "instances", true, c->count);
    pl_csv_whole(csv, "restarts", ok, result->race->restarts);
    pl_csv_text(csv, "tied_with", ties);
    pl_csv_text(csv, "detail", detail);
    pl_csv_text(csv, "allocator", result->race->allocator);
    pl_csv_text(csv, "role",
                row->variant->user_solver ? "guest" : pl_role_name(row->variant->solver->role));
    pl_csv_real(csv, "floor_ns", 3, ok ? result->floor.time_ns.value : NAN);
    pl_csv_real(csv, "over_floor", 6, row->over_floor.value);
    pl_csv_real(csv, "over_floor_low", 6, row->over_floor.low);
    pl_csv_real(csv, "over_floor_high", 6, row->over_floor.high);
    pl_csv_machine(csv);
    /* Last comes a column that is never empty, so that a row which is cut short shows. */
    pl_csv_text(csv, "metric", result->race->metric);
    pl_csv_end_row(csv);
}

void pl_write_summary(const void *result, bool first, FILE *out) {
    const pl_result *measured = result;
    pl_csv csv = {.out = out, .header = first};
    if (first) summary_row(&csv, measured, measured->rows);
    for (size_t i = 0; i < measured->c->variant_count; i++)
        summary_row(&csv, measured, &measured->rows[i]);
}

static void sample_row(pl_csv *csv, const pl_result *result, const pl_sample *sample) {
    const pl_case *c = result->c;
    const double *floor_ns = result->floor.restart_ns;
    pl_csv_identity(csv, c, &c->variants[sample->variant]);
    pl_csv_whole(csv, "restart", true, sample->restart);
    pl_csv_whole(csv, "first", true, sample->first);
    pl_csv_whole(csv, "count", true, sample->count);
    pl_csv_whole(csv, "passes", true, sample->passes);
    pl_csv_whole(csv, "real_ns", true, sample->real_ns);
    pl_csv_whole(csv, "cpu_ns", sample->cpu_ns > 0, sample->cpu_ns);
    pl_csv_real(csv, "floor_ns", 3, floor_ns ? floor_ns[sample->restart] : NAN);
    pl_csv_whole(csv, "time_ns", true, sample->time_ns);
    pl_csv_end_row(csv);
}

void pl_write_samples(const void *result, bool first, FILE *out) {
    const pl_result *measured = result;
    const pl_race *race = measured->race;
    pl_csv csv = {.out = out, .header = first};
    if (first) sample_row(&csv, measured, &(pl_sample){0});
    for (size_t i = 0; i < race->samples.count; i++) {
        const pl_sample *sample = &race->samples.items[i];
        /* A solver that went wrong later keeps no times at all. The floor's are a column. */
        if (sample->variant < measured->c->variant_count &&
            race->entrants[sample->variant].status.code == PL_OK)
            sample_row(&csv, measured, sample);
    }
}
