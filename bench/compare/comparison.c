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
                     .label = "",
                     .cause = "",
                     .flame_graph = "",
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

void pl_describe_pair(pl_pair *pair, const pl_row *base, const pl_row *new) {
    const char *before = base ? base->label : "", *after = new ? new->label : "";
    pair->label = strcmp(before, after) == 0 ? after : pl_join(before, " → ", after);
    if (!base || !new) return;
    pair->is_process = base->reason == PL_TIMES_ITSELF || new->reason == PL_TIMES_ITSELF;
    pair->counters = pl_changed_counters(base, new);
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
void pl_apply_rules(pl_comparison *comparison) {
    for (size_t i = 0; i < comparison->rows.count; i++) {
        pl_pair *row = &comparison->rows.items[i];
        bool can_be = row->verdict != PL_FAILED || row->base_at_fault;
        bool needs_it = stands_against(comparison, row) || row->undecided;
        row->accepted = can_be && needs_it && pl_words_match(comparison->accepted, row->name);
        row->passes = row->accepted || !needs_it;
    }
}

bool pl_pair_is_aside(const pl_pair *row) {
    return row->is_process && row->verdict == PL_INCONCLUSIVE && row->passes;
}

const char *pl_show_verdict(const pl_pair *row) {
    if (pl_pair_is_aside(row)) return "not judged";
    return pl_join(pl_verdict_name(row->verdict), ", ", row->accepted ? "accepted" : "");
}

/* Among gains, the largest is the one that people want to hear of first. */
static double weight_of(const pl_pair *row) {
    if (isnan(row->ratio.value)) return 0;
    return row->verdict == PL_FASTER ? 1 / row->ratio.value : row->ratio.value;
}

int pl_worse_first(const void *left, const void *right) {
    const pl_pair *a = *(const pl_pair *const *)left, *b = *(const pl_pair *const *)right;
    if (pl_pair_is_aside(a) != pl_pair_is_aside(b)) return pl_pair_is_aside(a) ? 1 : -1;
    if (a->passes != b->passes) return a->passes ? 1 : -1;
    if (a->verdict != b->verdict) return a->verdict > b->verdict ? 1 : -1;
    if (weight_of(a) != weight_of(b)) return weight_of(a) < weight_of(b) ? 1 : -1;
    return (a > b) - (a < b);
}

bool pl_comparison_passes(const pl_comparison *comparison, pl_error *error) {
    size_t count = 0, failures = 0, undecided = 0, compared = 0;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const pl_pair *row = &comparison->rows.items[i];
        count += !pl_pair_is_aside(row);
        compared += !isnan(row->ratio.value) || row->verdict == PL_FAILED;
        if (row->passes) continue;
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
               "nothing was compared: no benchmark ran on both sides with the same name and input");
}
