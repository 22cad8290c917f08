#include "bench/display/ranking.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/engines/worker/check.h"
#include "bench/measure/summary.h"
#include "bench/system/text.h"

/* counters.csv has any others. */
enum { MOST_COUNTERS = 6 };

typedef struct {
    const pl_measurement *m;
    size_t *ranked, count, timed; /* the timed ones come first */
    pl_format format;
    FILE *out;
} ranking;

/* Revisions keep their order. Failed rows go last, in the case's order. */
static double rank_of(const pl_measurement *m, size_t index) {
    return !pl_is_running(m, index)       ? INFINITY
           : m->c->lineup == PL_REVISIONS ? 0
                                          : m->results[index].time_ns.value;
}

static int fastest_first(const void *left, const void *right, void *measurement) {
    const pl_measurement *m = measurement;
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    double first = rank_of(m, a), second = rank_of(m, b);
    return first != second ? (first > second) - (first < second) : (a > b) - (a < b);
}

static const char *shortened(const char *label) {
    enum { SHOWN = 60 };
    if (strlen(label) <= SHOWN + strlen("…")) return label;
    int length = SHOWN;
    while (length > 0 && (label[length] & 0xc0) == 0x80) length--;
    return pl_text("%.*s…", length, label);
}

/* `counters` are the headings of those that are shown. */
static void add_row(pl_table *table, const pl_measurement *m, size_t index,
                    const char *const *counters) {
    const pl_result *r = &m->results[index];
    const pl_variant *variant = &m->c->variants.items[index];
    bool ok = pl_is_running(m, index), alone = !m->c->instances && m->c->variants.count == 1;
    pl_table_cell(table, m->c->lineup == PL_REVISIONS ? shortened(variant->revision->label) : "");
    pl_table_cell(table, m->c->lineup == PL_REVISIONS && !m->c->instances ? "" : variant->name);
    pl_table_cell(table, pl_variant_isa(variant));
    pl_table_cell(table, ok ? pl_show_time(r->time_ns.value) : pl_status_name(r->status.code));
    pl_table_cell(table, pl_show_time_interval(r->time_ns));
    pl_table_cell(table, pl_show_time(ok ? r->later_call_ns : NAN));
    pl_table_cell(table, pl_show_ratio(alone ? NAN : r->speedup.value));
    const char *interval = index == m->baseline ? "baseline" : pl_show_ratio_interval(r->speedup);
    pl_table_cell(table, alone ? "" : interval);
    pl_table_cell(table, pl_show_ratio(r->over_floor.value));
    pl_table_cell(table, pl_show_bytes(ok ? r->memory_bytes : NAN));
    pl_table_cell(table, pl_show_count(ok ? r->states : NAN));
    pl_table_cell(table, pl_show_count(ok ? r->instructions : NAN));
    for (; *counters; counters++)
        pl_table_cell(table, pl_show_counter(*counters + 1,
                                             ok ? pl_number_in(r->counters, *counters + 1) : NAN));
}

static void print_table(const ranking *r) {
    const pl_case *c = r->m->c;
    pl_table table = {.headings = {"revision", c->engine->noun, "isa", ">time", ">95% interval",
                                   ">later calls", ">speed-up", ">95% interval", ">over floor",
                                   ">memory", ">states", ">instructions"}};
    const char **counters = table.headings, *name;
    while (*counters) counters++;
    json_t *all = json_object(), *value;
    for (size_t i = 0; i < r->timed; i++)
        json_object_update(all, r->m->results[r->ranked[i]].counters);
    size_t shown = 0;
    json_object_foreach(all, name, value) {
        const char *heading = pl_text(">%s", name);
        if (shown < MOST_COUNTERS) counters[shown++] = heading;
    }
    for (size_t i = 0; i < r->count; i++) add_row(&table, r->m, r->ranked[i], counters);
    pl_table_print(&table, r->format, r->out);
    json_decref(all);
}

/* With its instruction set, if the name alone is ambiguous. */
static void print_name(const ranking *r, const char *before, size_t place) {
    const pl_variant *variant = &r->m->c->variants.items[r->ranked[place]];
    fputs(before, r->out);
    pl_print_plain(r->m->c->lineup == PL_REVISIONS ? shortened(variant->revision->label)
                                                   : variant->name,
                   r->format, r->out);
    if (pl_has_namesake(r->m->c, variant)) fprintf(r->out, " (%s)", pl_variant_isa(variant));
}

static const char *bullet(const ranking *r) {
    return r->format == PL_FORMAT_MARKDOWN ? "\n- " : "  ";
}

/* Between one row and the slower ones. In a long table, only the fastest row's are worth a line. */
static void print_ties(const ranking *r, size_t own) {
    enum { MOST_NAMED = 6, MOST_ROWS = 24 };
    size_t tied[MOST_NAMED], count = 0;
    for (size_t i = own + 1; i < r->timed && (own == 0 || r->timed <= MOST_ROWS); i++)
        if (pl_variants_tie(r->m, r->ranked[own], r->ranked[i]) && count++ < MOST_NAMED)
            tied[count - 1] = i;
    if (count == 0) return;
    print_name(r, bullet(r), own);
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        print_name(r,
                   i == 0          ? " cannot be told apart from "
                   : i + 1 < count ? ", "
                                   : " or ",
                   tied[i]);
    if (count > MOST_NAMED) fprintf(r->out, " or %zu more", count - MOST_NAMED);
    fputs(".\n", r->out);
}

static void print_peers(const ranking *r) {
    size_t peers = 0;
    for (size_t i = 0; i < r->timed; i++) {
        const pl_solver *solver = r->m->c->variants.items[r->ranked[i]].solver;
        if (solver && solver->preparation) print_name(r, peers++ ? " and " : bullet(r), i);
    }
    /* A whole command has no untimed part. */
    if (peers > 0)
        fputs(!pl_batches_calls(r->m->c)
                  ? ": building the graph is part of the command.\n"
                  : ": building the graph is not counted, which favours a library.\n",
              r->out);
}

static void print_remarks(const ranking *r) {
    const pl_measurement *m = r->m;
    for (size_t i = 0; i < r->count; i++) {
        const pl_result *result = &m->results[r->ranked[i]];
        const char *cause = pl_explain_status(m->c->instances, &result->status);
        if (i >= r->timed || result->caution) {
            print_name(r, bullet(r), i);
            fputs(": ", r->out);
            pl_print_plain(i >= r->timed ? cause : pl_reasons[result->caution].sentence, r->format,
                           r->out);
            fputc('\n', r->out);
        }
        if (m->c->lineup != PL_REVISIONS) print_ties(r, i);
    }
    if (r->timed > 0 && m->c->instances && m->sliced_share == 0 && m->c->lineup != PL_REVISIONS &&
        pl_instances_are_drawn(m->c->instances))
        fprintf(r->out,
                "%sThe intervals hold for these instances, and not for others of their kind.\n",
                bullet(r));
    if (r->timed > 0 && !pl_is_running(m, m->baseline))
        fprintf(r->out, "%sThe baseline has no time, so there are no speed-ups.\n", bullet(r));
    print_peers(r);
    if (r->timed > 0 && r->count < m->c->variants.count && pl_is_running(m, r->count))
        fprintf(r->out, "%sThe floor, one read of an instance, is %s.\n", bullet(r),
                pl_show_time(m->results[r->count].time_ns.value));
}

void pl_print_ranking(const pl_measurement *m, pl_format format, FILE *out) {
    const pl_case *c = m->c;
    ranking r = {m,  pl_keep_zeros(c->variants.count, sizeof(size_t)), pl_row_count(c), 0, format,
                 out};
    for (size_t i = 0; i < r.count; i++) {
        r.ranked[i] = i;
        r.timed += pl_is_running(m, i);
    }
    qsort_r(r.ranked, r.count, sizeof *r.ranked, fastest_first, (void *)m);

    if (format == PL_FORMAT_MARKDOWN) fputs("### ", out);
    pl_print_plain(c->title, format, out);
    if (c->instances)
        fprintf(out, ": %u instance%s%s", c->instances->count, c->instances->count == 1 ? "" : "s",
                pl_batches_calls(c) ? "" : ", in one whole command");
    fputs(format == PL_FORMAT_MARKDOWN ? "\n\n" : "\n", out);
    print_table(&r);
    print_remarks(&r);
    fputc('\n', out);
}
