#include "bench/statistics/steps.h"

#include <math.h>
#include <string.h>

#include "bench/statistics/estimates.h"

enum { SHORTEST_STRETCH = 2, FEWEST_TO_TELL_NOISE = 6 };

/* In variances, on top of the price for the length: a known error leaves out what each build has of
 * its own. */
static const double PRICE_IN_TURNS = 12;

/* The median distance between two normal values, in standard deviations. */
static const double MEDIAN_GAP = 0.954;

static double median_of(const double *values, size_t count, double *room) {
    memcpy(room, values, count * sizeof *room);
    return pl_median(room, count);
}

/* From the gaps between neighbours, few of which span a step. */
static double noise_in(const double *values, size_t count, double *room) {
    for (size_t i = 1; i < count; i++) room[i - 1] = fabs(log(values[i] / values[i - 1]));
    return pl_median(room, count - 1) / MEDIAN_GAP;
}

/* The price of a step, in variances. A short series tells its own noise poorly, so it pays more. */
static double price_for(size_t count) {
    return 4 * log((double)count) + 150 / (double)count;
}

static void smooth(const double *values, size_t count, double *logs) {
    for (size_t i = 0; i < count; i++) {
        size_t middle = i == 0 ? 1 : i == count - 1 ? count - 2 : i;
        double three[3];
        logs[i] = log(median_of(values + middle - 1, 3, three));
    }
}

/* `starts[end]` is where the last stretch begins in the best partition of the first `end`. */
static void partition(const double *logs, size_t count, size_t shortest, double price,
                      double *costs, double *starts) {
    costs[0] = 0;
    for (size_t end = 1; end <= count; end++) {
        double sum = 0, squares = 0;
        costs[end] = INFINITY;
        starts[end] = 0;
        for (size_t start = end; start-- > 0;) {
            double offset = logs[start] - logs[end - 1];
            sum += offset;
            squares += offset * offset;
            double cost = costs[start] + price + squares - sum * sum / (double)(end - start);
            if (end - start < shortest || cost > costs[end]) continue;
            costs[end] = cost;
            starts[end] = (double)start;
        }
    }
}

static void level(const double *values, size_t start, size_t end, double *levels, double *room) {
    double median = median_of(values + start, end - start, room);
    for (size_t i = start; i < end; i++) levels[i] = median;
}

/* The place of the smallest step, or 0 if each is larger than `least`. */
static size_t smallest_step(const double *levels, size_t count, double least) {
    size_t found = 0;
    for (size_t i = 1; i < count; i++) {
        double size = fabs(log(levels[i] / levels[i - 1]));
        if (size == 0 || size > least) continue;
        least = size;
        found = i;
    }
    return found;
}

void pl_find_levels(const double *values, size_t count, double error, double threshold,
                    double *levels, double *scratch) {
    double *room = scratch, *logs = room + count + 1, *costs = logs + count + 1,
           *starts = costs + count + 1;
    level(values, 0, count, levels, room);
    size_t shortest = error > 0 ? 1 : SHORTEST_STRETCH;
    if (count < 2 * shortest) return;
    double noise = error > 0 && count < FEWEST_TO_TELL_NOISE
                       ? error
                       : fmax(error, noise_in(values, count, room)),
           price = error > 0 ? 4 * log((double)count) + PRICE_IN_TURNS : price_for(count);
    if (error > 0)
        for (size_t i = 0; i < count; i++) logs[i] = log(values[i]);
    else
        smooth(values, count, logs);
    partition(logs, count, shortest, price * noise * noise + 1e-12, costs, starts);
    for (size_t end = count; end > 0; end = (size_t)starts[end])
        level(values, (size_t)starts[end], end, levels, room);

    for (size_t step; (step = smallest_step(levels, count, log1p(threshold)));) {
        size_t start = step - 1, end = step + 1;
        while (start > 0 && levels[start - 1] == levels[step - 1]) start--;
        while (end < count && levels[end] == levels[step]) end++;
        level(values, start, end, levels, room);
    }
}
