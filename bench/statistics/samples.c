#include "bench/statistics/samples.h"

#include <stdlib.h>

static int in_order(const void *left, const void *right) {
    const pl_sample *a = left, *b = right;
    if (a->variant != b->variant) return a->variant < b->variant ? -1 : 1;
    if (a->restart != b->restart) return a->restart < b->restart ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

void pl_sort_samples(pl_sample *samples, size_t count) {
    qsort(samples, count, sizeof *samples, in_order);
}

size_t pl_restart_length(const pl_sample *samples, size_t count) {
    size_t length = 1;
    while (length < count && samples[length].variant == samples->variant &&
           samples[length].restart == samples->restart)
        length++;
    return length;
}

double pl_mean_solve_ns(const pl_sample *samples, size_t count, double (*typical)(double *, size_t),
                        double *scratch) {
    double pool_ns = 0, instances = 0;
    for (size_t at = 0; at < count;) {
        const pl_sample *slice = &samples[at];
        size_t repeats = 0;
        for (; at < count && samples[at].first == slice->first; at++)
            scratch[repeats++] = (double)samples[at].time_ns / samples[at].passes;
        pool_ns += typical(scratch, repeats);
        instances += slice->count;
    }
    return pool_ns / instances;
}

uint32_t pl_instances_covered(const pl_sample *samples, size_t count) {
    uint32_t instances = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || samples[i].first != samples[i - 1].first) instances += samples[i].count;
    return instances;
}
