/* A comparison for other programs: CSV and JUnit. */
#include <math.h>

#include "bench/compare/publish.h"
#include "bench/display/units.h"
#include "bench/system/csv.h"
#include "bench/system/text.h"

static void csv_row(pl_csv *csv, const pl_comparison *comparison, const pl_pair *row) {
    pl_csv_text(csv, "name", row->name);
    pl_csv_real(csv, "base", 3, row->figures[PL_BASE]);
    pl_csv_real(csv, "new", 3, row->figures[PL_NEW]);
    pl_csv_text(csv, "unit", pl_metric_unit(comparison->metric));
    pl_csv_real(csv, "ratio", 6, row->ratio.value);
    pl_csv_real(csv, "ratio_low", 6, row->ratio.low);
    pl_csv_real(csv, "ratio_high", 6, row->ratio.high);
    pl_csv_text(csv, "verdict", pl_verdict_name(row->verdict));
    pl_csv_whole(csv, "samples", row->samples > 0, row->samples);
    pl_csv_text(csv, "detail", row->detail);
    pl_csv_text(csv, "passes", row->passes ? "yes" : "no");
    pl_csv_real(csv, "threshold", 3, 100 * row->threshold);
    pl_csv_text(csv, "label", row->label);
    pl_csv_text(csv, "cause", row->cause);
    pl_csv_text(csv, "changed_counters", pl_show_counter_changes(&row->counters));
    pl_csv_end_row(csv);
}

void pl_write_comparison_csv(const void *comparison, FILE *out) {
    const pl_comparison *c = comparison;
    pl_csv csv = {.out = out, .header = true};
    csv_row(&csv, c, c->rows.items);
    for (size_t i = 0; i < c->rows.count; i++) csv_row(&csv, c, &c->rows.items[i]);
}

/* A benchmark that was not shown to be as fast as before is no pass. */
static const char *junit_element(const pl_pair *row) {
    if (!row->passes) return "failure";
    return row->verdict == PL_SAME || row->verdict == PL_FASTER ? NULL : "skipped";
}

static void print_finding(const pl_pair *row, FILE *out) {
    fputs(pl_verdict_name(row->verdict), out);
    if (row->accepted) fputs(", accepted", out);
    if (!isnan(row->ratio.value))
        fprintf(out, ": %s (%s)", pl_show_change(row->ratio.value),
                pl_show_change_interval(row->ratio));
    if (*row->detail) fputs("; ", out);
    pl_print_xml(row->detail, SIZE_MAX, out);
}

/* Some readers show the message, and GitLab only the text. */
static void test_case(const pl_pair *row, FILE *out) {
    const char *element = junit_element(row);
    fputs("    <testcase classname=\"puzzlelab\" name=\"", out);
    pl_print_xml(row->name, SIZE_MAX, out);
    if (!element) {
        fputs("\"/>\n", out);
        return;
    }
    fprintf(out, "\">\n      <%s message=\"", element);
    print_finding(row, out);
    fputs("\">", out);
    print_finding(row, out);
    fprintf(out, "</%s>\n    </testcase>\n", element);
}

void pl_write_junit(const void *comparison, FILE *out) {
    const pl_comparison *c = comparison;
    size_t failures = 0, marked = 0;
    for (size_t i = 0; i < c->rows.count; i++) {
        failures += !c->rows.items[i].passes;
        marked += junit_element(&c->rows.items[i]) != NULL;
    }
    fprintf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"puzzlelab\" "
        "tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
        c->rows.count, failures, marked - failures);
    for (size_t i = 0; i < c->rows.count; i++) test_case(&c->rows.items[i], out);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
