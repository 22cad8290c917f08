/* Reads samples.csv and counters.csv. */
#include <math.h>

#include "bench/runs/loader.h"

enum { MOST_SAMPLES = 20000000 };

typedef struct {
    pl_loader *run;
    pl_samples samples;
} reading;

#define SAMPLE_NUMBERS "restart", "first", "count", "passes", "real_ns", "time_ns"

static bool on_sample_row(void *context, pl_sheet *sheet, pl_error *error) {
    enum { RESTART, FIRST, COUNT, PASSES, REAL, TIME, NUMBERS };
    static const char *const columns[NUMBERS] = {SAMPLE_NUMBERS};
    reading *l = context;
    double n[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
        if (!pl_sheet_number(sheet, columns[i], &n[i], error)) return false;
        if (!(n[i] >= (i >= COUNT) && n[i] <= (i < REAL ? UINT32_MAX : 1e18)))
            return pl_fail(error, PL_BAD_INPUT, "%s is empty or out of range", columns[i]);
        if (i < REAL && n[i] != floor(n[i]))
            return pl_fail(error, PL_BAD_INPUT,
                           "%s is no whole number; save the file without marks between thousands",
                           columns[i]);
    }
    double cpu_ns, layout, bytes;
    if (!pl_sheet_number(sheet, "cpu_ns", &cpu_ns, error) ||
        !pl_sheet_number(sheet, "layout", &layout, error) ||
        !pl_sheet_number(sheet, "memory_bytes", &bytes, error))
        return false;
    if (pl_sheet_text(sheet, "cpu_ns") && n[TIME] != n[REAL] && n[TIME] != cpu_ns)
        return pl_fail(error, PL_BAD_INPUT,
                       "time_ns is neither real_ns nor cpu_ns; the file may be cut short");
    /* A row may have been taken out of the summary on purpose. */
    const json_t *place = pl_place_of_row(l->run, sheet);
    if (!place) return true;
    pl_sample sample = {.variant = (uint32_t)json_integer_value(place),
                        .round = (uint32_t)n[RESTART],
                        .layout = layout > 0,
                        .count = (uint32_t)n[COUNT],
                        .passes = (uint32_t)n[PASSES],
                        .real_ns = (uint64_t)n[REAL],
                        .cpu_ns = (uint64_t)fmin(fmax(cpu_ns, 0), 1e18),
                        .time_ns = (uint64_t)n[TIME],
                        .memory_bytes = (uint64_t)fmin(fmax(bytes, 0), 1e18)};
    return l->samples.count < MOST_SAMPLES
               ? pl_append(&l->samples, sample, error)
               : pl_fail(error, PL_BAD_INPUT, "a run can have at most %d samples", MOST_SAMPLES);
}

static bool on_counter_row(void *context, pl_sheet *sheet, pl_error *error) {
    const reading *l = context;
    const json_t *place = pl_place_of_row(l->run, sheet);
    double value;
    if (!pl_sheet_any_number(sheet, "value", &value, error)) return false;
    if (place)
        json_object_set_new(
            json_object_get(json_array_get(l->run->rows, (size_t)json_integer_value(place)),
                            "counters"),
            pl_sheet_text(sheet, "counter"), json_real(value));
    return true;
}

static int by_row_and_round(const void *left, const void *right) {
    const pl_sample *a = left, *b = right;
    if (a->variant != b->variant) return a->variant < b->variant ? -1 : 1;
    return (a->round > b->round) - (a->round < b->round);
}

static void add_rounds(const reading *l) {
    if (l->samples.count == 0) return;
    const pl_sample *end = l->samples.items + l->samples.count;
    qsort(l->samples.items, l->samples.count, sizeof *end, by_row_and_round);
    pl_round_total total = {0};
    double real_ns = 0, time_ns = 0, cpu_ns = 0;
    for (const pl_sample *s = l->samples.items; s < end; s++) {
        json_t *row = json_array_get(l->run->rows, s->variant);
        pl_add_sample(&total, s);
        real_ns += (double)s->real_ns;
        cpu_ns += (double)s->cpu_ns;
        time_ns += (double)s->time_ns;
        if (s->layout) json_object_set_new(row, "laid_out", json_true());
        if (s + 1 < end && by_row_and_round(s, s + 1) == 0) continue;
        json_array_append_new(json_object_get(row, "restart_ns"), json_real(pl_mean_ns(total)));
        json_array_append_new(json_object_get(row, "restart_bytes"),
                              json_real(pl_peak_bytes_of(total)));
        json_object_set_new(row, "lost_share", json_real(1 - time_ns / real_ns));
        json_array_append_new(json_object_get(row, "restart_cpu_ns"),
                              json_real(cpu_ns / total.calls));
        total = (pl_round_total){0};
        cpu_ns = 0;
        if (s + 1 < end && s[1].variant != s->variant) real_ns = time_ns = 0;
    }
}

static bool check_restarts(const json_t *rows, const char *samples_path, pl_error *error) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        double found = (double)json_array_size(json_object_get(row, "restart_ns")),
               stated = pl_number_in(row, "restarts");
        if (found > 0 && found < stated)
            return pl_fail(error, PL_BAD_INPUT,
                           "%s has only %.0f of the %.0f restarts of %s; it may be cut short",
                           samples_path, found, stated, pl_text_in(row, "solver"));
        /* A point that was taken for a mark between thousands moves a figure a thousandfold. */
        double least = INFINITY, most = 0, time = pl_number_in(row, "median_ns");
        for (size_t round = 0; round < (size_t)found; round++) {
            double ns =
                json_number_value(json_array_get(json_object_get(row, "restart_ns"), round));
            least = fmin(least, ns), most = fmax(most, ns);
        }
        if (found > 0 && (time > 100 * most || time < least / 100))
            return pl_fail(error, PL_BAD_INPUT,
                           "%s does not bear out the %g ns of %s in row %zu of the summary; a "
                           "spreadsheet may have taken a point for a mark between thousands",
                           samples_path, time, pl_text_in(row, "solver"), i + 1);
    }
    return true;
}

bool pl_load_samples(const char *folder, pl_loader *l, pl_error *error) {
    reading r = {.run = l};
    const char *path = pl_path_in(folder, "samples.csv");
    bool ok = pl_read_sheet(path, (const char *[]){PL_IDENTITY, SAMPLE_NUMBERS, NULL},
                            on_sample_row, &r, error);
    if (ok) add_rounds(&r);
    free(r.samples.items);
    return ok && check_restarts(l->rows, path, error) &&
           (!pl_folder_has(folder, "counters.csv") ||
            pl_read_sheet(pl_path_in(folder, "counters.csv"),
                          (const char *[]){PL_IDENTITY, "counter", "value", NULL}, on_counter_row,
                          &r, error));
}
