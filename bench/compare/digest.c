#include "bench/compare/digest.h"

#include "bench/display/units.h"
#include "bench/system/places.h"

/* With its heading, a digest then has under 40 lines. One that is short enough hides nothing. */
enum { MOST_ROWS = 12, MOST_NOTES = 8, MOST_WHEN_WHOLE = 20 };

/* Of rows that pass with one verdict, or that share a cause. */
enum { MOST_ALIKE = 3 };

/* Of the very worst, whatever they share. */
enum { ALWAYS_SHOWN = 5 };

/* Where both compete for room. */
enum { FAILING_PER_PASSING = 4 };

static const char *tally_of(const pl_comparison *comparison) {
    size_t counts[PL_VERDICTS] = {0}, accepted = 0, refused = 0;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const pl_pair *row = &comparison->rows.items[i];
        if (!pl_pair_is_aside(row)) counts[row->verdict]++;
        accepted += row->accepted;
        refused += row->verdict == PL_REMOVED && !row->passes;
    }
    const char *tally = "";
    for (pl_verdict verdict = 0; verdict < PL_VERDICTS; verdict++)
        if (counts[verdict] > 0)
            tally =
                pl_join(tally, ", ", pl_text("%zu %s", counts[verdict], pl_verdict_name(verdict)));
    if (accepted > 0) tally = pl_text("%s (%zu accepted)", tally, accepted);
    return refused > 0 ? pl_text("%s (--strict lets none be removed)", tally) : tally;
}

/* The means of the rows' ends bound it, however the rows' errors depend on each other. */
static const char *mean_of(const pl_comparison *comparison) {
    pl_interval logs = {0, 0, 0};
    double count = 0;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const pl_pair *row = &comparison->rows.items[i];
        if (!(row->ratio.value > 0) || row->is_process) continue;
        logs.value += log(row->ratio.value);
        logs.low += log(row->ratio.low);
        logs.high += log(row->ratio.high);
        count++;
    }
    if (count < 2) return "";
    pl_interval mean = {exp(logs.value / count), exp(logs.low / count), exp(logs.high / count)};
    const char *sentence =
        pl_text("Geometric mean of %.0f changes: %s", count, pl_show_change(mean.value));
    if (mean.low == mean.high) return sentence;
    const char *ends = pl_show_change_interval(mean);
    return pl_text("%s (%s)", sentence, *ends ? ends : "too few measurements for an interval");
}

static pl_pair_list worst_first(const pl_comparison *comparison) {
    pl_pair_list rows = {0};
    for (size_t i = 0; i < comparison->rows.count; i++) pl_push(&rows, &comparison->rows.items[i]);
    if (rows.count > 0) qsort(rows.items, rows.count, sizeof(const pl_pair *), pl_worse_first);
    return rows;
}

/* Takes the first of each kind, then the second of each, and so on, so that no kind crowds another
 * out. An item's rank is how many of its kind come before it, or PL_NOWHERE if it is not wanted. */
static bool *choose(const size_t *ranks, size_t count, size_t most) {
    bool *chosen = pl_keep_zeros(count, sizeof *chosen);
    size_t taken = 0;
    for (size_t rank = 0; rank < most; rank++) {
        for (size_t i = 0; i < count && taken < most; i++) {
            if (ranks[i] != rank) continue;
            chosen[i] = true;
            taken++;
        }
    }
    return chosen;
}

static bool *choose_rows(const pl_pair_list *rows) {
    size_t *ranks = pl_keep_zeros(rows->count, sizeof *ranks);
    json_t *counts = json_object();
    for (size_t i = 0; i < rows->count; i++) {
        const pl_pair *row = rows->items[i];
        const char *kind = pl_text("%d %d %s", row->passes, (int)row->verdict, row->cause);
        ranks[i] = pl_count_key(counts, kind) - 1;
        if (i < ALWAYS_SHOWN && !row->passes)
            ranks[i] = 0;
        else if (ranks[i] >= MOST_ALIKE && (row->passes || *row->cause))
            ranks[i] = PL_NOWHERE;
        else if (row->passes)
            ranks[i] *= FAILING_PER_PASSING;
    }
    json_decref(counts);
    return choose(ranks, rows->count, MOST_ROWS);
}

/* What one note is about. A kind of note that comes earlier here is printed earlier. */
typedef enum { A_FAILURE, A_CAUSE, A_COUNTER, A_REMARK, TOPICS } topic;

typedef struct {
    topic about;
    size_t number; /* in the order in which they were found */
    pl_pair_list rows;
    const pl_counter_change *change; /* of a counter: the largest, which is in `changed` */
    const pl_pair *changed;
} group;

typedef struct {
    PL_ARRAY(group) all;
    json_t *places;
} grouping;

static group *join_group(grouping *g, topic about, const char *key, const pl_pair *row) {
    key = pl_text("%d %s", (int)about, key);
    size_t place = pl_place_of(g->places, key);
    if (place >= g->all.count) {
        place = g->all.count;
        pl_set_place(g->places, key, place);
        pl_push(&g->all, ((group){about, .number = place}));
    }
    group *own = &g->all.items[place];
    pl_push(&own->rows, row);
    return own;
}

static double size_of(const pl_counter_change *change) {
    return change->base * change->new > 0 ? fabs(log(change->new / change->base)) : INFINITY;
}

static void group_row(grouping *g, const pl_pair *row) {
    if (*row->cause)
        join_group(g, A_CAUSE, row->cause, row);
    else if (*row->detail)
        join_group(g, row->passes ? A_REMARK : A_FAILURE, row->detail, row);
    for (size_t i = 0; i < row->counters.count; i++) {
        const pl_counter_change *change = &row->counters.items[i];
        group *own = join_group(g, A_COUNTER, change->name, row);
        if (own->change && size_of(own->change) >= size_of(change)) continue;
        own->change = change;
        own->changed = row;
    }
}

static pl_note counter_note(const group *g) {
    const char *name = g->change->name, *change = pl_show_counter_change(g->change);
    if (g->rows.count == 1)
        return (pl_note){pl_text("%s: %s went %s", g->changed->name, name, change), ""};
    return (pl_note){pl_text("%s changed in %zu benchmarks, most in %s: %s", name, g->rows.count,
                             g->changed->name, change),
                     ""};
}

static pl_note cause_note(const group *g) {
    const pl_pair *worst = g->rows.items[0];
    double least = INFINITY;
    for (size_t i = 0; i < g->rows.count; i++) {
        const pl_pair *row = g->rows.items[i];
        least = fmin(least, row->ratio.value);
        if (row->ratio.value > worst->ratio.value) worst = row;
    }
    const char *text =
        pl_text("%s: %zu benchmarks slowed most in this function, by %s to %s", worst->cause,
                g->rows.count, pl_show_change(least), pl_show_change(worst->ratio.value));
    if (*worst->flame_graph) text = pl_text("%s; see %s", text, worst->flame_graph);
    return (pl_note){text, worst->flame_graph};
}

static pl_note note_of(const group *g) {
    if (g->about == A_COUNTER) return counter_note(g);
    if (g->about == A_CAUSE && g->rows.count > 1) return cause_note(g);
    const pl_pair *first = g->rows.items[0];
    const char *others = "";
    if (g->rows.count == 2) others = g->rows.items[1]->name;
    if (g->rows.count > 2) others = pl_text("%zu more", g->rows.count - 1);
    return (pl_note){pl_text("%s: %s", pl_join(first->name, " and ", others), first->detail),
                     first->flame_graph};
}

/* Counters go by the size of their change. Other groups keep the order of their worst rows. */
static int larger_change_first(const void *left, const void *right) {
    const group *a = left, *b = right;
    double first = a->change ? size_of(a->change) : 0, second = b->change ? size_of(b->change) : 0;
    if (first != second) return first < second ? 1 : -1;
    return (a->number > b->number) - (a->number < b->number);
}

static void add_notes(pl_digest *digest, grouping *g, size_t most) {
    if (g->all.count > 0) qsort(g->all.items, g->all.count, sizeof(group), larger_change_first);
    size_t *ranks = pl_keep_zeros(g->all.count, sizeof *ranks), counts[TOPICS] = {0};
    for (size_t i = 0; i < g->all.count; i++) ranks[i] = counts[g->all.items[i].about]++;
    const bool *chosen = choose(ranks, g->all.count, most);
    for (topic about = 0; about < TOPICS; about++)
        for (size_t i = 0; i < g->all.count; i++)
            if (chosen[i] && g->all.items[i].about == about)
                pl_push(&digest->notes, note_of(&g->all.items[i]));
    digest->folded_notes = g->all.count - digest->notes.count;
}

pl_digest pl_digest_comparison(const pl_comparison *comparison) {
    pl_digest digest = {.tally = tally_of(comparison), .mean = mean_of(comparison)};
    pl_pair_list rows = worst_first(comparison);
    grouping g = {.places = json_object()};
    for (size_t i = 0; i < rows.count; i++) group_row(&g, rows.items[i]);
    json_decref(g.places);

    bool is_whole = rows.count + g.all.count <= MOST_WHEN_WHOLE;
    digest.rows = rows;
    digest.is_shown = choose_rows(&rows);
    for (size_t i = 0; is_whole && i < rows.count; i++) digest.is_shown[i] = true;
    add_notes(&digest, &g, is_whole ? MOST_WHEN_WHOLE : MOST_NOTES);
    return digest;
}

pl_note pl_note_on(const pl_pair *row) {
    return (pl_note){pl_join(pl_show_counter_changes(&row->counters), "; ", row->detail),
                     row->flame_graph};
}
