#include "bench/measure/figures.h"

void pl_round_figures(const pl_samples *samples, size_t variant, size_t layout, pl_metric metric,
                      size_t rounds, double *figures) {
    pl_round_total totals[PL_MOST_ROUNDS] = {0};
    for (size_t i = 0; i < samples->count; i++) {
        const pl_sample *s = &samples->items[i];
        if (s->variant == variant && (layout == PL_ANY_LAYOUT ||
                                      s->layout % PL_LAYOUTS_IN_SET == layout % PL_LAYOUTS_IN_SET))
            pl_add_sample(&totals[s->round], s);
    }
    for (size_t i = 0; i < rounds; i++)
        figures[i] =
            metric == PL_MEMORY_METRIC ? pl_peak_bytes_of(totals[i]) : pl_mean_ns(totals[i]);
}
