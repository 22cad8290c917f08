#include "bench/display/units.h"

#include <math.h>
#include <string.h>

#include "support/memory.h"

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

static const char *show(double value, const scale *s) {
    if (isnan(value)) return "";
    notation n = notation_for(value, s);
    return pl_text("%.*f%s", n.decimals, value / n.divisor, n.unit);
}

static const char *show_interval(pl_interval interval, const scale *s) {
    if (!isfinite(interval.high)) return "";
    notation n = notation_for(interval.value, s);
    double digit = pow(10, n.decimals);
    return pl_text("%.*f – %.*f", n.decimals, floor(interval.low / n.divisor * digit) / digit,
                   n.decimals, ceil(interval.high / n.divisor * digit) / digit);
}

const char *pl_show_time(double ns) {
    return show(ns, &times);
}

const char *pl_show_ratio(double ratio) {
    return show(ratio, &ratios);
}

const char *pl_show_bytes(double bytes) {
    return show(bytes, &sizes);
}

const char *pl_show_count(double count) {
    return show(count, &counts);
}

const char *pl_show_in(const char *unit, double value) {
    return show(value, strcmp(unit, "ns") == 0      ? &times
                       : strcmp(unit, "bytes") == 0 ? &sizes
                                                    : &counts);
}

/* Counts and bytes are shown whole, and a mean or a counter need not be. */
static const char *show_any(double value, const scale *s) {
    if (value < 0 || value >= 1e15 || (value < 999.5 && value != floor(value)))
        return pl_text("%.3g%s", value, s->units[0]);
    return show(value, s);
}

bool pl_is_throughput(const char *counter) {
    return strcmp(counter, "bytes_per_second") == 0 || strcmp(counter, "items_per_second") == 0;
}

const char *pl_show_counter(const char *name, double value) {
    static const scale byte_rates = {1000, {" B/s", " kB/s", " MB/s", " GB/s"}};
    static const scale item_rates = {1000, {" items/s", "k items/s", "M items/s", "G items/s"}};
    static const struct {
        const char *name;
        const scale *scale;
    } known[] = {{"bytes_per_second", &byte_rates},
                 {"items_per_second", &item_rates},
                 {"output_bytes", &sizes},
                 {"allocated_bytes", &sizes}};
    for (size_t i = 0; i < PL_LENGTH(known); i++)
        if (strcmp(name, known[i].name) == 0) return show_any(value, known[i].scale);
    return show_any(value, &counts);
}

const char *pl_show_time_interval(pl_interval ns) {
    return show_interval(ns, &times);
}

const char *pl_show_ratio_interval(pl_interval ratio) {
    return show_interval(ratio, &ratios);
}

/* Adding zero keeps a rounded -0.01 from showing as -0.0. */
static double percent(double ratio, double (*rounding)(double)) {
    return rounding(round(1e9 * (ratio - 1)) / 1e6) / 10 + 0.0;
}

const char *pl_show_change(double ratio) {
    if (!isnan(ratio)) return pl_text("%+.1f%%", percent(ratio, round));
    return "";
}

const char *pl_show_change_interval(pl_interval ratio) {
    if (isinf(ratio.high) && ratio.low > 0)
        return pl_text("%+.1f%% or more", percent(ratio.low, floor));
    if (isfinite(ratio.high))
        return pl_text("%+.1f%% to %+.1f%%", percent(ratio.low, floor), percent(ratio.high, ceil));
    return "";
}

const char *pl_show_duration(double seconds) {
    if (seconds < 100) return pl_text("%.0f s", fmax(1, seconds));
    if (seconds < 100 * 60) return pl_text("%.0f min", seconds / 60);
    return pl_text("%.1f h", seconds / 3600);
}
