#include "bench/display/ranking.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/engines/worker/check.h"

/* Failed rows go last, in the case's order. */
static int fastest_first(const void *left, const void *right) {
    const pl_row *a = left, *b = right;
    double first = a->restart_ns ? a->time_ns.value : INFINITY,
           second = b->restart_ns ? b->time_ns.value : INFINITY;
    if (first != second) return first < second ? -1 : 1;
    return (a->variant > b->variant) - (a->variant < b->variant);
}

static void add_row(pl_table *table, const pl_result *result, const pl_row *row) {
    const pl_entrant *entrant = row->entrant;
    bool ok = row->restart_ns,
         is_baseline = row->variant == &result->c->variants[result->c->baseline];
    pl_table_cell(table, "%s", row->variant->name);
    pl_table_cell(table, "%s", pl_isa_name(row->variant->isa));
    pl_table_cell(table, "%s",
                  ok ? pl_show_time(row->time_ns.value).text
                     : pl_status_name(entrant->status.code));
    pl_table_cell(table, "%s", pl_show_time_interval(row->time_ns).text);
    pl_table_cell(table, "%s", pl_show_ratio(row->speedup.value).text);
    pl_table_cell(table, "%s",
                  is_baseline ? "baseline" : pl_show_ratio_interval(row->speedup).text);
    pl_table_cell(table, "%s", pl_show_ratio(row->over_floor.value).text);
    pl_table_cell(table, "%s", pl_show_bytes(ok ? (double)entrant->memory_bytes : NAN).text);
    pl_table_cell(table, "%s", pl_show_count(ok ? entrant->states : NAN).text);
    pl_table_cell(
        table, "%s",
        pl_show_count(ok && entrant->instructions > 0 ? entrant->instructions : NAN).text);
}

/* With its instruction set, if the name alone is ambiguous. */
static void print_name(const pl_case *c, const pl_variant *variant, pl_format format, FILE *out) {
    pl_print_plain(variant->name, format, out);
    if (pl_has_namesake(c, variant)) fprintf(out, " (%s)", pl_isa_name(variant->isa));
}

static const char *bullet_for(pl_format format) {
    return format == PL_FORMAT_MARKDOWN ? "\n- " : "  ";
}

/* Between one row and the slower ones. */
static void print_ties(const pl_result *result, const pl_row *ranked, size_t own, pl_format format,
                       FILE *out) {
    const pl_case *c = result->c;
    const pl_variant *tied[PL_MOST_VARIANTS];
    size_t count = 0;
    for (size_t i = own + 1; i < c->variant_count && ranked[i].restart_ns; i++)
        if (pl_rows_tie(result, &ranked[own], &ranked[i])) tied[count++] = ranked[i].variant;
    if (count == 0) return;
    fputs(bullet_for(format), out);
    print_name(c, ranked[own].variant, format, out);
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? " cannot be told apart from " : i + 1 < count ? ", " : " or ", out);
        print_name(c, tied[i], format, out);
    }
    fputs(".\n", out);
}

static void print_peers(const pl_result *result, const pl_row *ranked, pl_format format,
                        FILE *out) {
    size_t peers = 0;
    for (size_t i = 0; i < result->c->variant_count && ranked[i].restart_ns; i++) {
        if (!ranked[i].variant->solver->preparation) continue;
        fputs(peers++ ? " and " : bullet_for(format), out);
        print_name(result->c, ranked[i].variant, format, out);
    }
    /* A whole command has no untimed part. */
    if (peers > 0)
        fputs(strcmp(result->race->metric, "command") == 0
                  ? ": building the graph is part of the command.\n"
                  : ": building the graph is not counted, which favours a library.\n",
              out);
}

static void print_remarks(const pl_result *result, const pl_row *ranked, pl_format format,
                          FILE *out) {
    const pl_case *c = result->c;
    const char *bullet = bullet_for(format);
    for (size_t i = 0; i < c->variant_count; i++) {
        const pl_status *status = &ranked[i].entrant->status;
        if (status->code != PL_OK) {
            char cause[PL_CASE_TEXT_BYTES];
            pl_explain_status(c, status, cause);
            fputs(bullet, out);
            print_name(c, ranked[i].variant, format, out);
            fputs(": ", out);
            pl_print_plain(cause, format, out);
            fputc('\n', out);
        }
        print_ties(result, ranked, i, format, out);
    }
    if (ranked->restart_ns && !result->rows[c->baseline].restart_ns)
        fprintf(out, "%sThe baseline has no time, so there are no speed-ups.\n", bullet);
    print_peers(result, ranked, format, out);
    if (ranked->restart_ns && result->floor.restart_ns)
        fprintf(out, "%sThe floor, one read of an instance, is %s.\n", bullet,
                pl_show_time(result->floor.time_ns.value).text);
}

bool pl_print_ranking(const pl_result *result, pl_format format, FILE *out, pl_error *error) {
    const pl_case *c = result->c;
    pl_row ranked[PL_MOST_VARIANTS];
    memcpy(ranked, result->rows, sizeof ranked);
    qsort(ranked, c->variant_count, sizeof *ranked, fastest_first);

    char title[PL_CASE_TEXT_BYTES];
    pl_case_title(c, title);
    if (format == PL_FORMAT_MARKDOWN) fputs("### ", out);
    pl_print_plain(title, format, out);
    fprintf(out, ": %u instance%s%s\n%s", c->count, c->count == 1 ? "" : "s",
            strcmp(result->race->metric, "command") == 0 ? ", in one whole command" : "",
            format == PL_FORMAT_MARKDOWN ? "\n" : "");

    pl_table table = {.headings = {"solver", "isa", ">time", ">95% interval", ">speed-up",
                                   ">95% interval", ">over floor", ">memory", ">states",
                                   ">instructions"}};
    for (size_t i = 0; i < c->variant_count; i++) add_row(&table, result, &ranked[i]);
    if (!pl_table_print(&table, format, out, error)) return false;
    print_remarks(result, ranked, format, out);
    fputc('\n', out);
    return true;
}
