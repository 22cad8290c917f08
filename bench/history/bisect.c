/* Every commit is gated against the good one, on the benchmark that slowed most. It counts as bad
 * past half of that slowdown, which is as far from doubt as a line can be. A last gate, of the
 * commit found against the good one before it, must then agree. */
#include "bench/history/bisect.h"

#include <math.h>

#include "bench/build/revisions.h"
#include "bench/compare/gate.h"
#include "bench/display/table.h"
#include "bench/display/units.h"
#include "bench/plan/pairs.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

typedef struct {
    char name[72];
} commit;

typedef PL_ARRAY(commit) commits;

typedef struct {
    const pl_bisection *request;
    pl_build_cache cache;
    pl_side sides[PL_SIDES];
    commit named[PL_SIDES];
    char benchmark[PL_MESSAGE_BYTES]; /* "" until it is chosen */
    commit bad;
    commits good, skipped, suspects;
} search;

static commit commit_named(const char *name) {
    commit c;
    snprintf(c.name, sizeof c.name, "%.*s", (int)strcspn(name, " "), name);
    return c;
}

static bool is_among(const commits *list, const commit *c) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, c->name) == 0) return true;
    return false;
}

static bool build(search *s, int side, commit c, bool quiet, pl_error *error) {
    s->named[side] = c;
    pl_unpin();
    return pl_revision_named(s->named[side].name, &s->sides[side], error) &&
           pl_build_revision(&s->cache, &s->sides[side], side,
                             s->request->rules.metric == PL_TIME_METRIC ? PL_LAYOUTS : 1, quiet,
                             error);
}

/* Gives the row of the benchmark, without its name. At first that is the one that slowed most. */
static bool gate(search *s, double threshold, pl_pair *found, pl_error *error) {
    pl_comparison comparison = s->request->rules;
    pl_words only = {&(pl_word){.text = s->benchmark}, 1, 1};
    bool chosen = *s->benchmark;
    comparison.threshold = threshold;
    if (chosen) comparison.filters = &only;
    for (int side = 0; side < PL_SIDES; side++) comparison.labels[side] = s->sides[side].label;
    char folder[PATH_MAX] = "";
    pl_plan plan = {0};
    pl_run_options options = s->request->options;
    options.plan = &plan;
    bool ok = pl_plan_pairs(&plan, s->sides, options.flags, comparison.filters, false, error) &&
              (!s->request->cpus || pl_pin_to_cpus(s->request->cpus, error)) &&
              pl_make_temporary_folder(folder, error) &&
              pl_gate(&options, folder, &comparison, error);
    *found = (pl_pair){.verdict = PL_SAME, .ratio.value = 1};
    for (size_t i = 0; ok && i < comparison.rows.count; i++) {
        const pl_pair *row = &comparison.rows.items[i];
        if (!chosen && (row->verdict != PL_SLOWER || row->ratio.value < found->ratio.value))
            continue;
        *found = *row;
        found->name = NULL;
        snprintf(s->benchmark, sizeof s->benchmark, "%s", row->name);
    }
    if (*folder) pl_remove_tree(folder);
    pl_plan_free(&plan);
    pl_comparison_free(&comparison);
    return ok;
}

/* The commits that may still be the one, the best to try first. */
static bool list_suspects(search *s, pl_error *error) {
    pl_scratch range = {0}, listed = {0};
    if (!pl_scratch_open(&range, error)) return false;
    fprintf(range.stream, "%s\n", s->bad.name);
    for (size_t i = 0; i < s->good.count; i++)
        fprintf(range.stream, "^%s\n", s->good.items[i].name);
    pl_tool git = PL_GIT("rev-list", "--bisect-all", "--stdin");
    git.in = range.descriptor;
    bool ok = pl_scratch_rewind(&range, error) && pl_read_tool(&git, &listed, error);
    s->suspects.count = 0;
    for (char line[256]; ok && pl_next_line(listed.stream, line, sizeof line);)
        ok = pl_append(&s->suspects, commit_named(line), error);
    pl_scratch_close(&range);
    pl_scratch_close(&listed);
    return ok && (s->suspects.count > 0 ||
                  pl_fail(error, PL_BAD_INPUT, "the bad revision must come after the good one"));
}

static const commit *next_to_try(const search *s) {
    for (const commit *c = s->suspects.items; c < s->suspects.items + s->suspects.count; c++)
        if (strcmp(c->name, s->bad.name) != 0 && !is_among(&s->skipped, c)) return c;
    return NULL;
}

static bool try_commit(search *s, commit c, double halfway, pl_error *error) {
    pl_pair row;
    if (!build(s, PL_NEW, c, true, error) || !gate(s, halfway - 1, &row, error)) {
        if (error->outcome != PL_BAD_INPUT) return false;
        pl_remark("Stepping over it: %s", error->message);
        return pl_append(&s->skipped, c, error);
    }
    if (isnan(row.ratio.value)) {
        pl_remark("Stepping over it: the benchmark is %s there", pl_verdict_name(row.verdict));
        return pl_append(&s->skipped, c, error);
    }
    bool bad = row.ratio.value > halfway;
    pl_remark("It is %s: %s", bad ? "bad" : "good", pl_show_change(row.ratio.value).text);
    if (bad) s->bad = c;
    return bad || pl_append(&s->good, c, error);
}

/* The good commit that the suspects follow: the bad one's parent if that is known to be good. */
static bool last_good(const search *s, commit *found, pl_error *error) {
    char revision[sizeof found->name + 8], parent[PATH_MAX];
    snprintf(revision, sizeof revision, "%s^", s->bad.name);
    if (!pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", revision), parent, error))
        return false;
    *found = commit_named(parent);
    if (!is_among(&s->good, found)) *found = s->good.items[s->good.count - 1];
    return true;
}

static bool print_outcome(const search *s, const pl_pair *row, FILE *out, pl_error *error) {
    fputs(s->suspects.count == 1 ? "This commit made "
                                 : "Not all of these commits can be measured. One of them made ",
          out);
    pl_print_plain(s->benchmark, PL_FORMAT_TABLE, out);
    fprintf(out, " slower, by %s (%s):\n", pl_show_change(row->ratio.value).text,
            s->request->rules.metric == PL_INSTRUCTIONS_METRIC
                ? "in instructions"
                : pl_show_change_interval(row->ratio).text);
    for (size_t i = 0; i < s->suspects.count; i++) {
        char line[PATH_MAX];
        if (!pl_ask_git(PL_GIT("log", "-1", "--no-show-signature", "--format=%H %s",
                               s->suspects.items[i].name, "--"),
                        line, error))
            return false;
        pl_print_plain(line, PL_FORMAT_TABLE, out);
        fputc('\n', out);
    }
    return true;
}

static bool confirm(search *s, FILE *out, pl_error *error) {
    commit before;
    pl_pair row;
    if (!last_good(s, &before, error) || !build(s, PL_BASE, before, false, error) ||
        !build(s, PL_NEW, s->bad, false, error) ||
        !gate(s, s->request->rules.threshold, &row, error))
        return false;
    if (row.verdict == PL_SLOWER) return print_outcome(s, &row, out, error);
    return pl_fail(
        error, PL_VERDICT_AGAINST,
        "%.500s is slower, but no one commit is shown to be the cause. The search ended at %.500s, "
        "which by itself reads %s; try a lower --threshold or a longer --budget",
        s->benchmark, s->sides[PL_NEW].label, pl_show_change(row.ratio.value).text);
}

static bool run(search *s, FILE *out, pl_error *error) {
    char names[PL_SIDES][PATH_MAX];
    for (int side = 0; side < PL_SIDES; side++)
        if (!pl_find_commit(s->request->revisions[side], names[side], error)) return false;
    s->bad = commit_named(names[PL_NEW]);
    pl_pair whole;
    if (!pl_append(&s->good, commit_named(names[PL_BASE]), error) || !list_suspects(s, error) ||
        !pl_check_selection_early(s->request->options.flags, error) ||
        !build(s, PL_BASE, *s->good.items, false, error) ||
        !build(s, PL_NEW, s->bad, false, error) ||
        !gate(s, s->request->rules.threshold, &whole, error))
        return false;
    if (!*s->benchmark)
        return pl_fail(error, PL_BAD_INPUT,
                       "no benchmark is shown to be slower in %.200s than in %.200s, so there is "
                       "nothing to find",
                       s->request->revisions[PL_NEW], s->request->revisions[PL_BASE]);
    pl_remark("Following %s, which is %s", s->benchmark, pl_show_change(whole.ratio.value).text);
    for (const commit *next; (next = next_to_try(s));)
        if (!try_commit(s, *next, sqrt(whole.ratio.value), error) || !list_suspects(s, error))
            return false;
    return confirm(s, out, error);
}

bool pl_bisect(const pl_bisection *request, FILE *out, pl_error *error) {
    search s = {.request = request};
    bool ok = run(&s, out, error);
    pl_build_cache_close(&s.cache);
    free(s.good.items);
    free(s.skipped.items);
    free(s.suspects.items);
    return ok;
}
