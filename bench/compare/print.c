/* A comparison for people: the outcome, a table with the worst first, and the reasons. */
#include "bench/compare/publish.h"
#include "bench/display/units.h"

typedef PL_ARRAY(const pl_pair *) pair_list;

static pair_list rows_to_show(const pl_comparison *comparison, size_t most) {
    pair_list shown = {0};
    for (pl_verdict verdict = 0; verdict < PL_VERDICTS; verdict++)
        for (size_t i = 0; i < comparison->rows.count && shown.count < most; i++)
            if (comparison->rows.items[i].verdict == verdict)
                pl_push(&shown, &comparison->rows.items[i]);
    return shown;
}

static bool has_one_threshold(const pl_comparison *comparison) {
    for (size_t i = 1; i < comparison->rows.count; i++)
        if (comparison->rows.items[i].threshold != comparison->rows.items->threshold) return false;
    return comparison->rows.count > 0;
}

static void print_heading(const pl_comparison *comparison, pl_format format, FILE *out) {
    pl_error unreported;
    bool markdown = format == PL_FORMAT_MARKDOWN;
    fprintf(out, "%s%s:", markdown ? "## " : "",
            pl_comparison_passes(comparison, &unreported) ? "Passed" : "Not passed");
    const char *separator = " ";
    for (pl_verdict verdict = 0; verdict < PL_VERDICTS; verdict++) {
        size_t count = 0;
        for (size_t i = 0; i < comparison->rows.count; i++)
            count += comparison->rows.items[i].verdict == verdict;
        if (count == 0) continue;
        fprintf(out, "%s%zu %s", separator, count, pl_verdict_name(verdict));
        separator = ", ";
    }
    fputs(markdown ? "\n\n" : "\n", out);
    for (int side = 0; side < PL_SIDES; side++) {
        fprintf(out, "%s%s: ", markdown ? "- " : "", pl_side_name(side));
        pl_print_plain(comparison->labels[side], format, out);
        fputc('\n', out);
    }
    fprintf(out, "%s%s", markdown ? "\n" : "", comparison->method);
    if (has_one_threshold(comparison))
        fprintf(out, " The threshold is %g%%.", 100 * comparison->rows.items->threshold);
    fputs("\n\n", out);
}

static void print_table(const pl_comparison *comparison, const pair_list *shown, pl_format format,
                        FILE *out) {
    pl_table table = {.headings = {"benchmark", ">base", ">new", ">change", ">interval",
                                   ">threshold", "verdict"}};
    bool alike = has_one_threshold(comparison);
    for (size_t i = 0; i < shown->count; i++) {
        const pl_pair *row = shown->items[i];
        pl_table_cell(&table, row->name);
        for (int side = 0; side < PL_SIDES; side++)
            pl_table_cell(&table,
                          pl_show_in(pl_metric_unit(comparison->metric), row->figures[side]));
        pl_table_cell(&table, pl_show_change(row->ratio.value));
        pl_table_cell(&table,
                      row->ratio.low == row->ratio.high ? "" : pl_show_change_interval(row->ratio));
        pl_table_cell(&table, alike ? "" : pl_text("%g%%", 100 * row->threshold));
        pl_table_cell(&table, pl_text("%s%s", pl_verdict_name(row->verdict),
                                      pl_pair_accepted(comparison, row) ? ", accepted" : ""));
    }
    pl_table_print(&table, format, out);
}

static void print_details(const pair_list *shown, pl_format format, FILE *out) {
    const char *opening = "\n";
    for (size_t i = 0; i < shown->count; i++) {
        if (!*shown->items[i]->detail) continue;
        fprintf(out, "%s- ", opening);
        opening = "";
        pl_print_plain(shown->items[i]->name, format, out);
        fputs(": ", out);
        pl_print_plain(shown->items[i]->detail, format, out);
        fputc('\n', out);
    }
}

void pl_print_comparison(const pl_comparison *comparison, pl_format format, size_t most_rows,
                         FILE *out) {
    pair_list shown = rows_to_show(comparison, most_rows);
    print_heading(comparison, format, out);
    if (shown.count > 0) print_table(comparison, &shown, format, out);
    print_details(&shown, format, out);
    if (shown.count < comparison->rows.count)
        fprintf(out, "\ncomparison.csv has the other %zu.\n", comparison->rows.count - shown.count);
}
