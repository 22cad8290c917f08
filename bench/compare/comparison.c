#include "bench/compare/comparison.h"

#include <math.h>
#include <stdarg.h>

#include "bench/system/text.h"

const char *pl_metric_unit(pl_metric metric) {
    static const char *const units[PL_METRICS] = {"ns", "instructions", "bytes"};
    return units[metric];
}

const char *pl_flame_graph_name(size_t place, const char *name) {
    return pl_text("%s.svg", pl_file_name_from(pl_text("%zu-%s", place + 1, name)));
}

pl_pair *pl_comparison_add(pl_comparison *comparison, const char *name, bool in_base, bool in_new,
                           pl_error *error) {
    if (!pl_reserve(&comparison->rows, 1, error)) return NULL;
    pl_pair *row = &comparison->rows.items[comparison->rows.count++];
    *row = (pl_pair){.name = pl_text("%s", name),
                     .detail = "",
                     .verdict = PL_INCONCLUSIVE,
                     .threshold = comparison->threshold,
                     .added_cpu_ns = NAN,
                     .figures = {NAN, NAN},
                     .ratio = {NAN, NAN, NAN}};
    if (!in_new) row->verdict = PL_REMOVED;
    if (!in_base) row->verdict = PL_ADDED;
    return row;
}

void pl_comparison_free(pl_comparison *comparison) {
    free(comparison->rows.items);
}

void pl_pair_note(pl_pair *row, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    row->detail = pl_join(row->detail, "; ", pl_text_from(format, arguments));
    va_end(arguments);
}

static bool is_unmeasured(const pl_pair *row) {
    return row->undecided && isnan(row->ratio.value);
}

static bool stands_against(const pl_comparison *comparison, const pl_pair *row) {
    if (row->verdict == PL_FAILED || row->verdict == PL_SLOWER) return true;
    if (!comparison->strict || row->skipped || is_unmeasured(row)) return false;
    return row->verdict == PL_INCONCLUSIVE || row->verdict == PL_REMOVED;
}

/* Nobody can accept a wrong answer, but the change that mends one must be able to pass. */
bool pl_pair_accepted(const pl_comparison *comparison, const pl_pair *row) {
    bool can_be = row->verdict != PL_FAILED || row->base_at_fault;
    bool needs_it = stands_against(comparison, row) || row->undecided;
    return can_be && needs_it && pl_words_match(comparison->accepted, row->name);
}

bool pl_pair_passes(const pl_comparison *comparison, const pl_pair *row) {
    return pl_pair_accepted(comparison, row) ||
           !(stands_against(comparison, row) || row->undecided);
}

bool pl_comparison_passes(const pl_comparison *comparison, pl_error *error) {
    size_t count = comparison->rows.count, failures = 0, undecided = 0, compared = 0;
    for (const pl_pair *row = comparison->rows.items; row < comparison->rows.items + count; row++) {
        compared += !isnan(row->ratio.value) || row->verdict == PL_FAILED;
        if (pl_pair_passes(comparison, row)) continue;
        failures += stands_against(comparison, row);
        undecided += row->undecided;
    }
    if (failures > 0)
        return pl_fail(error, PL_VERDICT_AGAINST, "%zu of %zu benchmarks did not pass", failures,
                       count);
    if (undecided > 0)
        return pl_fail(
            error, PL_CANNOT_RUN,
            "undecided: a large slowdown is not ruled out in %zu of %zu benchmarks; a larger "
            "--budget or --time-limit may decide them, and --accept excuses them",
            undecided, count);
    return compared > 0 ||
           pl_fail(
               error, PL_CANNOT_RUN,
               "nothing was compared: no benchmark ran on both sides with one name and workload");
}
