#include "bench/display/units.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    double step;
    const char *units[5]; /* ends at NULL */
} scale;

static const scale times = {1000, {" ns", " µs", " ms", " s"}};
static const scale sizes = {1024, {" B", " KiB", " MiB", " GiB"}};
static const scale counts = {1000, {"", "k", "M", "G"}};
static const scale ratios = {1000, {"×"}};

typedef struct {
    double divisor;
    const char *unit;
    int decimals;
} notation;

static notation notation_for(double value, const scale *s) {
    notation n = {1, s->units[0], 0};
    for (int i = 1; s->units[i] && value / n.divisor >= 999.5; i++) {
        n.divisor *= s->step;
        n.unit = s->units[i];
    }
    if (value > 0) n.decimals = (int)fmax(0, 2 - floor(log10(value / n.divisor / 0.9995)));
    if (n.divisor == 1 && (s == &sizes || s == &counts)) n.decimals = 0;
    return n;
}

static pl_figure show(double value, const scale *s) {
    pl_figure figure = {""};
    if (isnan(value)) return figure;
    notation n = notation_for(value, s);
    snprintf(figure.text, sizeof figure.text, "%.*f%s", n.decimals, value / n.divisor, n.unit);
    return figure;
}

static pl_figure show_interval(pl_interval interval, const scale *s) {
    pl_figure figure = {""};
    if (!isfinite(interval.high)) return figure;
    notation n = notation_for(interval.value, s);
    double digit = pow(10, n.decimals);
    snprintf(figure.text, sizeof figure.text, "%.*f – %.*f", n.decimals,
             floor(interval.low / n.divisor * digit) / digit, n.decimals,
             ceil(interval.high / n.divisor * digit) / digit);
    return figure;
}

pl_figure pl_show_time(double ns) {
    return show(ns, &times);
}

pl_figure pl_show_ratio(double ratio) {
    return show(ratio, &ratios);
}

pl_figure pl_show_bytes(double bytes) {
    return show(bytes, &sizes);
}

pl_figure pl_show_count(double count) {
    return show(count, &counts);
}

pl_figure pl_show_in(const char *unit, double value) {
    return show(value, strcmp(unit, "ns") == 0      ? &times
                       : strcmp(unit, "bytes") == 0 ? &sizes
                                                    : &counts);
}

pl_figure pl_show_counter(const char *name, double value) {
    static const scale rates = {1024, {" B/s", " KiB/s", " MiB/s", " GiB/s"}};
    pl_figure figure = show(value, strcmp(name, "bytes_per_second") == 0 ? &rates
                                   : strcmp(name, "output_bytes") == 0   ? &sizes
                                                                         : &counts);
    if (value < 0 || value >= 1e15 || (value < 999.5 && value != floor(value)))
        snprintf(figure.text, sizeof figure.text, "%.3g", value);
    return figure;
}

pl_figure pl_show_time_interval(pl_interval ns) {
    return show_interval(ns, &times);
}

pl_figure pl_show_ratio_interval(pl_interval ratio) {
    return show_interval(ratio, &ratios);
}

/* Adding zero keeps a rounded -0.01 from showing as -0.0. */
static double percent(double ratio, double (*rounding)(double)) {
    return rounding(round(1e9 * (ratio - 1)) / 1e6) / 10 + 0.0;
}

pl_figure pl_show_change(double ratio) {
    pl_figure figure = {""};
    if (!isnan(ratio)) snprintf(figure.text, sizeof figure.text, "%+.1f%%", percent(ratio, round));
    return figure;
}

pl_figure pl_show_change_interval(pl_interval ratio) {
    pl_figure figure = {""};
    if (isinf(ratio.high) && ratio.low > 0)
        snprintf(figure.text, sizeof figure.text, "%+.1f%% or more", percent(ratio.low, floor));
    else if (isfinite(ratio.high))
        snprintf(figure.text, sizeof figure.text, "%+.1f%% to %+.1f%%", percent(ratio.low, floor),
                 percent(ratio.high, ceil));
    return figure;
}

pl_figure pl_show_duration(double seconds) {
    pl_figure figure;
    if (seconds < 100)
        snprintf(figure.text, sizeof figure.text, "%.0f s", fmax(1, seconds));
    else if (seconds < 100 * 60)
        snprintf(figure.text, sizeof figure.text, "%.0f min", seconds / 60);
    else
        snprintf(figure.text, sizeof figure.text, "%.1f h", seconds / 3600);
    return figure;
}
