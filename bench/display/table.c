#include "bench/display/table.h"

#include "bench/system/csv.h"
#include "bench/system/text.h"

void pl_table_cell(pl_table *table, const char *text) {
    pl_push(&table->cells, text);
}

void pl_print_plain(const char *text, pl_format format, FILE *out) {
    char *printable = strdup(text);
    if (!printable) return;
    pl_make_printable(printable);
    for (const char *at = printable; *at; at++) {
        if (format == PL_FORMAT_MARKDOWN && strchr("\\`*_[]<>|&~$", *at)) fputc('\\', out);
        fputc(*at, out);
    }
    free(printable);
}

typedef struct {
    size_t count;
    const char *names[PL_MOST_COLUMNS];
    bool right[PL_MOST_COLUMNS];
    size_t widths[PL_MOST_COLUMNS]; /* 0 for a column that is left out */
} layout;

static layout lay_out(const pl_table *table) {
    layout columns = {0};
    for (; table->headings[columns.count]; columns.count++) {
        columns.right[columns.count] = *table->headings[columns.count] == '>';
        columns.names[columns.count] =
            table->headings[columns.count] + columns.right[columns.count];
    }
    for (size_t column = 0; column < columns.count; column++) {
        size_t width = 0, heading = pl_character_count(columns.names[column]);
        for (size_t i = column; i < table->cells.count; i += columns.count)
            if (pl_character_count(table->cells.items[i]) > width)
                width = pl_character_count(table->cells.items[i]);
        columns.widths[column] = width > 0 && heading > width ? heading : width;
    }
    return columns;
}

static void print_aligned(const layout *columns, const char *const *cells, FILE *out) {
    size_t owed = 0; /* spaces wait for text to follow them, so that no line ends in any */
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->widths[i] == 0) continue;
        size_t slack = columns->widths[i] - pl_character_count(cells[i]);
        owed += columns->right[i] ? slack : 0;
        if (*cells[i]) {
            fprintf(out, "%*s", (int)owed, "");
            pl_print_plain(cells[i], PL_FORMAT_TABLE, out);
            owed = 0;
        }
        owed += 2 + (columns->right[i] ? 0 : slack);
    }
    fputc('\n', out);
}

static void print_markdown(const layout *columns, const char *const *cells, FILE *out) {
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->widths[i] == 0) continue;
        fputs("| ", out);
        pl_print_plain(cells[i], PL_FORMAT_MARKDOWN, out);
        fputc(' ', out);
    }
    fputs("|\n", out);
}

static void print_csv(const layout *columns, const char *const *cells, FILE *out) {
    pl_csv csv = {.out = out};
    for (size_t i = 0; i < columns->count; i++) pl_csv_text(&csv, columns->names[i], cells[i]);
    pl_csv_end_row(&csv);
}

void pl_table_print(const pl_table *table, pl_format format, FILE *out) {
    static void (*const print_row[PL_FORMATS])(const layout *, const char *const *,
                                               FILE *) = {print_aligned, print_csv, print_markdown};
    layout columns = lay_out(table);
    print_row[format](&columns, columns.names, out);
    if (format == PL_FORMAT_MARKDOWN) {
        const char *rules[PL_MOST_COLUMNS];
        for (size_t i = 0; i < columns.count; i++) rules[i] = columns.right[i] ? "---:" : "---";
        print_markdown(&columns, rules, out);
    }
    for (size_t i = 0; i < table->cells.count; i += columns.count)
        print_row[format](&columns, table->cells.items + i, out);
}
