#include "bench/measure/result.h"

#include <math.h>

/* `numbers` holds a series for each row, one for the floor, and then room to work in. */
static double *series(const pl_result *result, size_t row) {
    return result->numbers + row * result->race->restarts;
}

static double *scratch(const pl_result *result) {
    return series(result, result->c->variant_count + 1);
}

static pl_interval ratio(const pl_result *result, const pl_row *over, const pl_row *under) {
    return pl_paired_ratio(over->restart_ns, under->restart_ns, result->race->restarts,
                           scratch(result));
}

static bool fill_series(const pl_result *result, pl_error *error) {
    const pl_race *race = result->race;
    size_t count = race->samples.count;
    pl_sample *sorted = calloc(count + 1, sizeof *sorted);
    if (!sorted) return pl_fail_memory(error);
    if (count > 0) memcpy(sorted, race->samples.items, count * sizeof *sorted);
    pl_sort_samples(sorted, count);
    for (size_t first = 0, length; first < count; first += length) {
        length = pl_restart_length(sorted + first, count - first);
        series(result, sorted[first].variant)[sorted[first].restart] =
            pl_mean_solve_ns(sorted + first, length, pl_midmean, scratch(result));
    }
    free(sorted);
    return true;
}

static pl_row row_of(const pl_result *result, size_t lane, bool raced) {
    const pl_interval none = {NAN, NAN, NAN};
    const pl_race *race = result->race;
    pl_row row = {NULL, &race->entrants[lane], none, none, none, NULL};
    if (!raced || row.entrant->status.code != PL_OK) return row;
    row.restart_ns = series(result, lane);
    memcpy(scratch(result), row.restart_ns, race->restarts * sizeof(double));
    row.time_ns = pl_median_interval(scratch(result), race->restarts);
    return row;
}

bool pl_summarise(const pl_case *c, const pl_race *race, pl_result *result, pl_error *error) {
    *result = (pl_result){.c = c, .race = race};
    result->numbers =
        calloc((c->variant_count + 2) * race->restarts + race->samples.count + 1, sizeof(double));
    if (!result->numbers) return pl_fail_memory(error);
    if (!fill_series(result, error)) return false;

    result->floor = row_of(result, c->variant_count, race->has_floor && race->restarts > 0);
    for (size_t i = 0; i < c->variant_count; i++) {
        pl_row *row = &result->rows[i];
        *row = row_of(result, i, true);
        row->variant = &c->variants[i];
        if (row->restart_ns && result->floor.restart_ns)
            row->over_floor = ratio(result, row, &result->floor);
    }
    const pl_row *baseline = &result->rows[c->baseline];
    for (size_t i = 0; i < c->variant_count && baseline->restart_ns; i++)
        if (result->rows[i].restart_ns)
            result->rows[i].speedup = ratio(result, baseline, &result->rows[i]);
    return true;
}

bool pl_rows_tie(const pl_result *result, const pl_row *a, const pl_row *b) {
    pl_interval between = ratio(result, a, b);
    return between.low <= 1 && 1 <= between.high;
}
