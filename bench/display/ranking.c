#include "bench/display/ranking.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/engines/worker/check.h"
#include "bench/engines/worker/reference.h"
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

/* Failed rows go last, in the case's order. */
static double rank_of(const pl_measurement *m, size_t index) {
    if (!pl_is_running(m, index)) return INFINITY;
    return m->c->lineup == PL_REVISIONS ? 0 : m->results[index].time_ns.value;
}

static int fastest_first(const void *left, const void *right, void *measurement) {
    const pl_measurement *m = measurement;
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    double first = rank_of(m, a), second = rank_of(m, b);
    return first != second ? (first > second) - (first < second) : (a > b) - (a < b);
}

static const char *shortened(const char *label) {
    enum { SHOWN = 60 };
    return pl_shortened(label, SHOWN);
}

static bool is_a_puzzle(const pl_case *c) {
    return c->instances && c->instances->pool.workload->generator;
}

static const char *variant_noun(const pl_case *c) {
    return c->instances && !is_a_puzzle(c) ? "variant" : c->engine->noun;
}

/* The revision, the name and the instruction set. */
static void add_identity(pl_table *table, const pl_case *c, size_t index) {
    const pl_variant *variant = &c->variants.items[index];
    pl_table_cell(table, c->lineup == PL_REVISIONS ? shortened(variant->revision->label) : "");
    pl_table_cell(table, c->lineup == PL_REVISIONS && !c->instances ? "" : variant->name);
    pl_table_cell(table, is_a_puzzle(c) ? pl_variant_isa(variant) : "");
}

/* Those of --explain have a table of their own. */
static bool is_own_counter(const pl_measurement *m, size_t index, const char *name) {
    for (pl_event event = 0; pl_is_explained(m, index) && event < PL_EVENTS; event++)
        if (strcmp(name, pl_event_name(event)) == 0) return false;
    return pl_is_running(m, index);
}

static pl_texts shown_counters(const ranking *r) {
    pl_texts names = {0};
    for (size_t i = 0; i < r->timed; i++) {
        const char *name;
        json_t *value;
        json_object_foreach(r->m->results[r->ranked[i]].counters, name, value) {
            bool is_new = is_own_counter(r->m, r->ranked[i], name) && !pl_texts_have(&names, name);
            if (is_new && names.count < MOST_COUNTERS) pl_push(&names, name);
        }
    }
    return names;
}

/* A command that exits with 1 has not crashed. */
static const char *show_status(const pl_case *c, pl_status_code code) {
    return code == PL_CRASH && strcmp(c->puzzle, PL_COMMAND) == 0 ? "failed" : pl_status_name(code);
}

static void add_row(pl_table *table, const pl_measurement *m, size_t index,
                    const pl_texts *counters) {
    const pl_result *r = &m->results[index];
    bool ok = pl_is_running(m, index), alone = !m->c->instances && m->c->variants.count == 1;
    bool is_compared = !alone && pl_is_running(m, m->baseline);
    add_identity(table, m->c, index);
    pl_table_cell(table, ok ? pl_show_time(r->time_ns.value) : show_status(m->c, r->status.code));
    pl_table_cell(table, pl_show_time_interval(r->time_ns));
    pl_table_cell(table, pl_show_time(ok ? r->later_call_ns : NAN));
    pl_table_cell(table, pl_show_ratio(is_compared ? r->speedup.value : NAN));
    const char *interval = index == m->baseline ? "baseline" : pl_show_ratio_interval(r->speedup);
    pl_table_cell(table, is_compared ? interval : "");
    pl_table_cell(table, pl_show_ratio(r->over_floor.value));
    pl_table_cell(table, pl_show_bytes(ok ? r->memory_bytes : NAN));
    pl_table_cell(table, pl_show_count(ok ? r->states : NAN));
    pl_table_cell(table, pl_show_count(ok ? r->instructions : NAN));
    for (size_t i = 0; i < counters->count; i++) {
        const char *name = counters->items[i];
        double value = is_own_counter(m, index, name) ? pl_number_in(r->counters, name) : NAN;
        pl_table_cell(table, pl_show_counter(name, value));
    }
    pl_table_cell(table, r->label ? shortened(json_string_value(r->label)) : "");
}

static void print_table(const ranking *r) {
    const pl_case *c = r->m->c;
    pl_table table = {.headings = {"revision", variant_noun(c), "isa", ">time", ">95% interval",
                                   ">later calls", ">speed-up", ">95% interval", ">over floor",
                                   ">memory", ">states", ">instructions"}};
    const char **heading = table.headings;
    while (*heading) heading++;
    pl_texts counters = shown_counters(r);
    for (size_t i = 0; i < counters.count; i++)
        *heading++ =
            pl_is_throughput(counters.items[i]) ? ">throughput" : pl_text(">%s", counters.items[i]);
    *heading = "label";
    /* Revisions keep their order, even one that failed. */
    for (size_t i = 0; i < r->count; i++)
        add_row(&table, r->m, c->lineup == PL_REVISIONS ? i : r->ranked[i], &counters);
    pl_table_print(&table, r->format, r->out);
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

/* Only where there are instances, since a program's output is checked only on request. */
static void print_unchecked(const ranking *r) {
    const pl_case *c = r->m->c;
    size_t unchecked = 0, named = 0;
    for (size_t i = 0; i < r->timed; i++) unchecked += !r->m->results[r->ranked[i]].checked;
    if (!c->instances || unchecked == 0) return;
    if (c->instances->pool.workload->checker.method == PL_CHECK_NONE) {
        fprintf(r->out, "%sNothing was checked, because of --check none.\n", bullet(r));
        return;
    }
    if (pl_answers_tell_nothing(c->instances)) {
        fprintf(r->out,
                "%sNothing was checked, as every instance has the answer %s; --generate can "
                "make others.\n",
                bullet(r), c->instances->pool.items.items->answer);
        return;
    }
    if (unchecked == r->timed) {
        fprintf(r->out, "%sNothing was checked, as there is nothing to compare the answers with",
                bullet(r));
    } else {
        for (size_t i = 0; i < r->timed; i++)
            if (!r->m->results[r->ranked[i]].checked) print_name(r, named++ ? ", " : bullet(r), i);
        fputs(": not checked, as there is nothing to compare the answers with", r->out);
    }
    fputs("; a --reference would do it.\n", r->out);
}

static pl_reason caution_at(const ranking *r, size_t place) {
    return r->m->results[r->ranked[place]].caution;
}

/* One that every row has is given once. */
static void print_cautions(const ranking *r) {
    size_t counts[PL_REASONS] = {0};
    for (size_t i = 0; i < r->timed; i++) counts[caution_at(r, i)]++;
    for (size_t i = 0; i < r->timed; i++) {
        pl_reason caution = caution_at(r, i);
        if (caution == PL_NO_REASON || counts[caution] == 0) continue;
        bool all_have_it = r->count > 2 && counts[caution] == r->timed;
        if (all_have_it) {
            fprintf(r->out, "%sEach row", bullet(r));
            counts[caution] = 0;
        } else {
            print_name(r, bullet(r), i);
        }
        fprintf(r->out, ": %s\n", pl_reasons[caution].sentence);
    }
}

static void print_remarks(const ranking *r) {
    const pl_measurement *m = r->m;
    print_cautions(r);
    for (size_t i = 0; i < r->timed && m->c->lineup != PL_REVISIONS; i++) print_ties(r, i);
    for (size_t i = r->timed; i < r->count; i++) {
        print_name(r, bullet(r), i);
        fputs(": ", r->out);
        pl_print_plain(pl_explain_status(m->c->instances, &m->results[r->ranked[i]].status),
                       r->format, r->out);
        fputc('\n', r->out);
    }
    if (r->timed > 0 && m->c->instances && m->sliced_share == 0 && m->c->lineup != PL_REVISIONS &&
        pl_instances_are_drawn(m->c->instances))
        fprintf(r->out,
                "%sThe intervals hold for these instances only; other random ones may give other "
                "times.\n",
                bullet(r));
    if (r->timed > 0 && !pl_is_running(m, m->baseline))
        fprintf(r->out, "%sThe baseline has no time, so there are no speed-ups.\n", bullet(r));
    if (r->timed > 0 && json_object_get(m->results[*r->ranked].counters, PL_PRINTED_RATE))
        fprintf(r->out, "%s" PL_ABOUT_RATES "\n", bullet(r));
    print_unchecked(r);
    print_peers(r);
    if (r->timed > 0 && r->count < m->c->variants.count && pl_is_running(m, r->count))
        fprintf(r->out, "%sThe floor, the time to read an instance once, is %s.\n", bullet(r),
                pl_show_time(m->results[r->count].time_ns.value));
}

static bool is_counted(const pl_measurement *m, size_t index) {
    return pl_is_explained(m, index) &&
           json_object_get(m->results[index].counters, pl_event_name(PL_INSTRUCTIONS));
}

/* To a hundredth, below which a mean holds only what a batch of calls costs once. */
static void add_counts(pl_table *table, const pl_result *result) {
    for (pl_event event = 0; event < PL_EVENTS; event++) {
        const char *name = pl_event_name(event);
        double mean = pl_number_in(result->counters, name);
        pl_table_cell(table, pl_show_counter(name, round(100 * mean) / 100));
    }
}

/* A table of its own, since one table with all the columns would be too wide. */
static void print_counts(const ranking *r) {
    const pl_measurement *m = r->m;
    pl_table table = {.headings = {"revision", variant_noun(m->c), "isa", ">time", ">instructions",
                                   ">branch misses", ">cache misses", ">allocations",
                                   ">allocated"}};
    for (size_t i = 0; i < r->timed; i++) {
        const pl_result *result = &m->results[r->ranked[i]];
        if (!is_counted(m, r->ranked[i])) continue;
        add_identity(&table, m->c, r->ranked[i]);
        pl_table_cell(&table, pl_show_time(result->time_ns.value));
        add_counts(&table, result);
    }
    if (table.cells.count == 0) return;
    fputc('\n', r->out);
    pl_table_print(&table, r->format, r->out);
    fprintf(r->out,
            "%sThe counts are for one %s. Misses are simulated, with a first-level data cache of "
            "32 KiB.\n",
            bullet(r),
            pl_batches_calls(m->c)                       ? "call"
            : m->c->engine->batch == PL_BATCH_OF_ONE_RUN ? "run"
                                                         : "iteration");
}

static const char *explain_detail_at(const ranking *r, size_t place) {
    return r->m->results[r->ranked[place]].explain_detail;
}

/* Each once, after the names of all the rows that have it. */
static void print_explain_details(const ranking *r) {
    pl_texts printed = {0};
    for (size_t i = 0; i < r->timed; i++) {
        const char *detail = explain_detail_at(r, i);
        if (!*detail || pl_texts_have(&printed, detail)) continue;
        pl_push(&printed, detail);
        for (size_t j = i; j < r->timed; j++)
            if (strcmp(explain_detail_at(r, j), detail) == 0)
                print_name(r, j > i ? ", " : bullet(r), j);
        fputs(": ", r->out);
        pl_print_plain(detail, r->format, r->out);
        fputs(".\n", r->out);
    }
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
    print_counts(&r);
    print_explain_details(&r);
    fputc('\n', out);
}
