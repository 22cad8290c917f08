#include "bench/display/hot_spots.h"

#include "bench/display/table.h"

enum { SHOWN = 8 };

static int heaviest_first(const void *left, const void *right) {
    const pl_count *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                  : strcmp(a->name, b->name);
}

static void add_share(pl_table *table, const pl_profile *profile, uint64_t weight) {
    pl_table_cell(table, pl_text("%.1f%%", 100.0 * (double)weight / (double)profile->total));
}

/* `inclusive` may be NULL. */
static void print_heaviest(const pl_profile *profile, pl_counts *counts, const pl_counts *inclusive,
                           pl_table table, FILE *out) {
    if (counts->count == 0) return;
    qsort(counts->items, counts->count, sizeof *counts->items, heaviest_first);
    for (size_t i = 0; i < counts->count && i < SHOWN; i++) {
        add_share(&table, profile, counts->items[i].weight);
        for (size_t j = 0; inclusive && j < inclusive->count; j++)
            if (strcmp(inclusive->items[j].name, counts->items[i].name) == 0)
                add_share(&table, profile, inclusive->items[j].weight);
        pl_table_cell(&table, counts->items[i].name);
    }
    pl_table_print(&table, PL_FORMAT_TABLE, out);
}

void pl_print_hot_spots(pl_profile *profile, FILE *out) {
    pl_print_plain(profile->title, PL_FORMAT_TABLE, out);
    fputc('\n', out);
    print_heaviest(profile, &profile->own, &profile->inclusive,
                   (pl_table){.headings = {">self", ">total", "function"}}, out);
    print_heaviest(profile, &profile->lines, NULL, (pl_table){.headings = {">self", "line"}}, out);
    fputc('\n', out);
}
