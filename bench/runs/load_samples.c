/* Reads samples.csv and counters.csv. */
#include <math.h>

#include "bench/runs/loader.h"

enum { MOST_SAMPLES = 20000000 };

typedef PL_ARRAY(pl_sample) sample_list;

typedef struct {
    pl_loader *run;
    sample_list samples;
} reading;

#define SAMPLE_NUMBERS "restart", "first", "count", "passes", "real_ns", "time_ns"

static bool on_sample_row(void *context, pl_sheet *sheet, pl_error *error) {
    enum { RESTART, FIRST, COUNT, PASSES, REAL, TIME, NUMBERS };
    static const char *const columns[NUMBERS] = {SAMPLE_NUMBERS};
    reading *l = context;
    double n[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
        if (!pl_sheet_number(sheet, columns[i], &n[i], error)) return false;
        bool is_time = i >= REAL;
        double least = i >= COUNT ? 1 : 0;
        double most = is_time ? 1e18 : UINT32_MAX;
        if (!(n[i] >= least && n[i] <= most))
            return pl_fail(error, PL_BAD_INPUT, "%s is empty or out of range", columns[i]);
        if (!is_time && n[i] != floor(n[i]))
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
    const pl_row *row = pl_summary_row_of(l->run, sheet);
    if (!row) return true;
    if (l->samples.count == MOST_SAMPLES)
        return pl_fail(error, PL_BAD_INPUT, "a run can have at most %d samples", MOST_SAMPLES);
    pl_sample sample = {.variant = (uint32_t)(row - l->run->rows->items),
                        .round = (uint32_t)n[RESTART],
                        .layout = layout > 0,
                        .count = (uint32_t)n[COUNT],
                        .passes = (uint32_t)n[PASSES],
                        .real_ns = (uint64_t)n[REAL],
                        .cpu_ns = (uint64_t)fmin(fmax(cpu_ns, 0), 1e18),
                        .time_ns = (uint64_t)n[TIME],
                        .memory_bytes = (uint64_t)fmin(fmax(bytes, 0), 1e18)};
    return pl_append(&l->samples, sample, error);
}

static bool on_counter_row(void *loader, pl_sheet *sheet, pl_error *error) {
    double value, least, greatest;
    if (!pl_sheet_any_number(sheet, "value", &value, error) ||
        !pl_sheet_any_number(sheet, "least", &least, error) ||
        !pl_sheet_any_number(sheet, "greatest", &greatest, error))
        return false;
    pl_row *row = pl_summary_row_of(loader, sheet);
    if (!row) return true;
    if (!row->counters) {
        row->counters = json_object();
        row->counter_ranges = json_object();
    }
    const char *name = pl_sheet_text(sheet, "counter");
    json_object_set_new(row->counters, name, json_real(value));
    if (least <= greatest)
        json_object_set_new(row->counter_ranges, name, json_pack("[ff]", least, greatest));
    return true;
}

static int by_row_and_round(const void *left, const void *right) {
    const pl_sample *a = left, *b = right;
    if (a->variant != b->variant) return a->variant < b->variant ? -1 : 1;
    return (a->round > b->round) - (a->round < b->round);
}

/* The samples are all of one row's, in the order of their rounds. */
static void add_rounds(pl_row *row, const pl_sample *samples, size_t count) {
    pl_round_total total = {0};
    double round_cpu_ns = 0, real_ns = 0, time_ns = 0;
    for (size_t i = 0; i < count; i++) {
        pl_add_sample(&total, &samples[i]);
        round_cpu_ns += (double)samples[i].cpu_ns;
        real_ns += (double)samples[i].real_ns;
        time_ns += (double)samples[i].time_ns;
        if (samples[i].layout) row->laid_out = true;

        bool round_goes_on = i + 1 < count && samples[i + 1].round == samples[i].round;
        if (round_goes_on) continue;
        pl_saved_round round = {.ns = pl_mean_ns(total),
                                .cpu_ns = round_cpu_ns / total.calls,
                                .bytes = pl_peak_bytes_of(total)};
        pl_push(&row->rounds, round);
        total = (pl_round_total){0};
        round_cpu_ns = 0;
    }
    row->lost_share = 1 - time_ns / real_ns;
}

static void share_out(sample_list *samples, pl_rows *rows) {
    if (samples->count == 0) return;
    qsort(samples->items, samples->count, sizeof *samples->items, by_row_and_round);
    for (size_t first = 0, end = 0; first < samples->count; first = end) {
        uint32_t row = samples->items[first].variant;
        while (end < samples->count && samples->items[end].variant == row) end++;
        add_rounds(&rows->items[row], &samples->items[first], end - first);
    }
}

static bool check_rounds(const pl_row *row, size_t place, const char *path, pl_error *error) {
    if (row->rounds.count == 0) return true;
    if ((double)row->rounds.count < row->restarts)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s has only %zu of the %.0f restarts of %s; it may be cut short", path,
                       row->rounds.count, row->restarts, row->solver);
    /* A point that was taken for a mark between thousands moves a figure a thousandfold. */
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < row->rounds.count; i++) {
        least = fmin(least, row->rounds.items[i].ns);
        most = fmax(most, row->rounds.items[i].ns);
    }
    double time = pl_row_remembers(row) ? row->later_call_ns : row->time_ns.value;
    if (time > 100 * most || time < least / 100)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s does not bear out the %g ns of %s in row %zu of the summary; a "
                       "spreadsheet may have taken a point for a mark between thousands",
                       path, time, row->solver, place + 1);
    return true;
}

bool pl_load_samples(const char *folder, pl_loader *l, pl_error *error) {
    static const char *const of_samples[] = {PL_IDENTITY, SAMPLE_NUMBERS, NULL};
    static const char *const of_counters[] = {PL_IDENTITY, "counter", "value", NULL};
    reading r = {.run = l};
    const char *path = pl_path_in(folder, "samples.csv");
    bool read = pl_read_sheet(path, of_samples, on_sample_row, &r, error);
    if (read) share_out(&r.samples, l->rows);
    free(r.samples.items);
    if (!read) return false;
    for (size_t i = 0; i < l->rows->count; i++)
        if (!check_rounds(&l->rows->items[i], i, path, error)) return false;

    if (!pl_folder_has(folder, "counters.csv")) return true;
    return pl_read_sheet(pl_path_in(folder, "counters.csv"), of_counters, on_counter_row, l, error);
}
