#include "bench/display/forecast.h"

#include <inttypes.h>
#include <math.h>

#include "bench/display/units.h"
#include "bench/plan/cost.h"

static void add_row(pl_table *table, const pl_forecast *forecast, bool plain_numbers) {
    const pl_case *c = forecast->c;
    double seconds = pl_case_seconds(c);
    uint64_t bytes = pl_peak_bytes(forecast->footprint);
    const char *const names[] = {c->puzzle, c->family, c->size, c->params, c->seed};
    if (plain_numbers) {
        for (size_t i = 0; i < PL_LENGTH(names); i++) pl_table_cell(table, names[i]);
    } else {
        pl_table_cell(table, c->title);
    }
    pl_table_cell(table, pl_text("%.0u", c->instances ? c->instances->count : 0));
    pl_table_cell(table, pl_text("%zu", pl_row_count(c)));
    if (plain_numbers) {
        pl_table_cell(table, pl_text("%.3f", seconds));
        pl_table_cell(table, pl_text("%.0" PRIu64, bytes));
    } else {
        pl_table_cell(table, pl_show_duration(seconds));
        pl_table_cell(table, bytes ? pl_show_bytes((double)bytes) : "");
    }
}

void pl_print_forecasts(const pl_forecast *forecasts, size_t count, double most_seconds,
                        pl_format format, FILE *out) {
    bool csv = format == PL_FORMAT_CSV;
    if (!csv && count == 0) {
        fputs("There is no case to run.\n", out);
        return;
    }
    static const pl_table for_programs = {.headings = {"puzzle", "family", "size", "params", "seed",
                                                       "instances", "solvers", "seconds",
                                                       "memory_bytes"}};
    static const pl_table for_people = {
        .headings = {"case", ">instances", ">variants", ">time", ">memory"}};
    pl_table table = csv ? for_programs : for_people;
    double seconds = 0;
    uint64_t most_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        add_row(&table, &forecasts[i], csv);
        seconds += pl_case_seconds(forecasts[i].c);
        uint64_t bytes = pl_peak_bytes(forecasts[i].footprint);
        if (bytes > most_bytes) most_bytes = bytes;
    }
    pl_table_print(&table, format, out);
    if (csv) return;
    fprintf(out, "\n%zu case%s: about %s in all, ", count, count == 1 ? "" : "s",
            pl_show_duration(fmin(seconds, most_seconds)));
    if (forecasts->c->lineup == PL_PAIR)
        fputs("if each takes its budget.\n"
              "A benchmark stops sooner once its answer is clear. It takes longer if seven runs\n"
              "of each side need it, and up to ten budgets while it may be slower.\n",
              out);
    else if (most_bytes == 0)
        fputs("or more if ten runs of each variant need it.\n", out);
    else
        fprintf(out, "and %s of memory at the peak.\n", pl_show_bytes((double)most_bytes));
}
