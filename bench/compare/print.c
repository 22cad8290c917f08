/* A comparison for people: the outcome, a table with the worst first, and the reasons. */
#include "bench/compare/digest.h"
#include "bench/compare/publish.h"
#include "bench/display/units.h"
#include "bench/system/text.h"

/* In bytes. A label is no reason for a table to be wider than the screen. */
enum { LONGEST_LABEL = 44 };

typedef struct {
    const pl_comparison *comparison;
    pl_printing style;
    bool markdown;
    FILE *out;
} printer;

static bool has_one_threshold(const pl_comparison *comparison) {
    for (size_t i = 1; i < comparison->rows.count; i++)
        if (comparison->rows.items[i].threshold != comparison->rows.items->threshold) return false;
    return comparison->rows.count > 0;
}

static void print_heading(const printer *p, const pl_digest *digest) {
    const pl_comparison *comparison = p->comparison;
    pl_error unreported;
    const char *outcome = pl_comparison_passes(comparison, &unreported) ? "Passed" : "Not passed";
    const char *bullet = p->markdown ? "- " : "";
    fprintf(p->out, p->markdown ? "## %s\n\n" : "%s\n", pl_join(outcome, ": ", digest->tally));
    if (*digest->mean) fprintf(p->out, "%s%s\n", bullet, digest->mean);
    for (int side = 0; side < PL_SIDES; side++) {
        fprintf(p->out, "%s%s: ", bullet, pl_side_name(side));
        pl_print_plain(comparison->labels[side], p->style.format, p->out);
        fputc('\n', p->out);
    }
    fprintf(p->out, "%s%s", p->markdown ? "\n" : "", comparison->method);
    if (has_one_threshold(comparison))
        fprintf(p->out, " The threshold is %g%%.", 100 * comparison->rows.items->threshold);
    fputc('\n', p->out);
}

static void print_table(const printer *p, const pl_pair_list *rows) {
    pl_table table = {.headings = {"benchmark", "label", ">base", ">new", ">change", ">interval",
                                   ">threshold", "verdict"}};
    bool alike = has_one_threshold(p->comparison);
    const char *unit = pl_metric_unit(p->comparison->metric);
    for (size_t i = 0; i < rows->count; i++) {
        const pl_pair *row = rows->items[i];
        pl_table_cell(&table, row->name);
        pl_table_cell(&table, p->markdown ? row->label : pl_shortened(row->label, LONGEST_LABEL));
        for (int side = 0; side < PL_SIDES; side++)
            pl_table_cell(&table, pl_show_in(unit, row->figures[side]));
        pl_table_cell(&table, pl_show_change(row->ratio.value));
        pl_table_cell(&table,
                      row->ratio.low == row->ratio.high ? "" : pl_show_change_interval(row->ratio));
        pl_table_cell(&table, alike ? "" : pl_text("%g%%", 100 * row->threshold));
        pl_table_cell(&table, pl_show_verdict(row));
    }
    if (rows->count == 0) return;
    fputc('\n', p->out);
    pl_table_print(&table, p->style.format, p->out);
}

/* The lab made its name, which is therefore safe in a link. */
static void print_file(const printer *p, const char *name) {
    const char *folder = p->style.folder;
    if (p->markdown && folder)
        fprintf(p->out, "[%s](%s)", pl_escaped(name, "_", '\\'), name);
    else
        pl_print_plain(pl_path_in(folder, name), p->style.format, p->out);
}

static void print_note(const printer *p, pl_note note) {
    int words = (int)(strlen(note.text) - strlen(note.flame_graph));
    fputs("- ", p->out);
    pl_print_plain(pl_text("%.*s", words, note.text), p->style.format, p->out);
    if (*note.flame_graph) print_file(p, note.flame_graph);
    fputc('\n', p->out);
}

static void print_each_note(const printer *p, const pl_pair_list *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        pl_note note = pl_note_on(rows->items[i]);
        if (!*note.text) continue;
        note.text = pl_text("%s: %s", rows->items[i]->name, note.text);
        print_note(p, note);
    }
}

static pl_pair_list rows_that(const pl_digest *digest, bool are_shown) {
    pl_pair_list rows = {0};
    for (size_t i = 0; i < digest->rows.count; i++)
        if (digest->is_shown[i] == are_shown) pl_push(&rows, digest->rows.items[i]);
    return rows;
}

static void print_fold(const printer *p, const pl_pair_list *shown, pl_pair_list rest) {
    size_t left_out = rest.count > p->style.most_folded ? rest.count - p->style.most_folded : 0;
    rest.count -= left_out;
    print_table(p, &rest);
    fputc('\n', p->out);
    print_each_note(p, shown);
    print_each_note(p, &rest);
    if (left_out > 0) fprintf(p->out, "\nThere is no room here for the other %zu.\n", left_out);
}

static void print_the_rest(const printer *p, const pl_pair_list *shown, pl_pair_list rest) {
    const char *contents = "All notes";
    if (rest.count > 0)
        contents =
            pl_text("%zu more benchmark%s, and all notes", rest.count, rest.count == 1 ? "" : "s");
    if (p->markdown) {
        fprintf(p->out, "\n<details><summary>%s</summary>\n", contents);
        print_fold(p, shown, rest);
        fputs("\n</details>\n", p->out);
    } else {
        fprintf(p->out, "\n%s: ", contents);
        print_file(p, "comparison.md");
        fputc('\n', p->out);
    }
}

void pl_print_comparison(const pl_comparison *comparison, pl_printing style, FILE *out) {
    printer p = {comparison, style, style.format == PL_FORMAT_MARKDOWN, out};
    pl_digest digest = pl_digest_comparison(comparison);
    pl_pair_list shown = rows_that(&digest, true), rest = rows_that(&digest, false);
    print_heading(&p, &digest);
    print_table(&p, &shown);
    if (digest.notes.count > 0) fputc('\n', out);
    for (size_t i = 0; i < digest.notes.count; i++) print_note(&p, digest.notes.items[i]);
    if (rest.count > 0 || digest.folded_notes > 0) print_the_rest(&p, &shown, rest);
}
