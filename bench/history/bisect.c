/* Every commit is gated against the good one, on the benchmark that slowed most. It counts as bad
 * past half of that slowdown, which is as far from doubt as a line can be, or if it times out. A
 * last gate, of the commit found against the good one before it, must then agree. */
#include "bench/history/bisect.h"

#include <math.h>

#include "bench/compare/gate.h"
#include "bench/display/table.h"
#include "bench/display/units.h"
#include "bench/statistics/steps.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/machine.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"

typedef struct {
    const pl_bisection *bisection;
    const char *benchmark; /* "" until it is chosen */
    const char *bad;
    pl_texts good, skipped, suspects;
} search;

/* Where the bad end times out, no slowdown that can be measured is the one that is sought. */
static const double LINE_OF_A_TIMEOUT = 1e6;

static bool has_slowed(const pl_pair *row) {
    return row->verdict == PL_SLOWER || row->timed_out;
}

static double slowdown_of(const pl_pair *row) {
    return row->timed_out ? INFINITY : row->ratio.value;
}

/* At first, the row that slowed most, or else the one that is likeliest to have. */
static const pl_pair *row_to_follow(const pl_comparison *comparison, const char *benchmark) {
    const pl_pair *found = NULL;
    for (const pl_pair *row = comparison->rows.items;
         row < comparison->rows.items + comparison->rows.count; row++) {
        if (strcmp(row->name, benchmark) == 0) return row;
        if (row->skipped || (found && has_slowed(row) < has_slowed(found))) continue;
        if (!found || has_slowed(row) > has_slowed(found) || isnan(slowdown_of(found)) ||
            slowdown_of(row) > slowdown_of(found))
            found = row;
    }
    return found;
}

static const char *show_slowdown(const pl_pair *row) {
    return row->timed_out ? "past --timeout" : pl_show_change(row->ratio.value);
}

static bool measure(const search *s, const pl_run_options *options, pl_comparison comparison,
                    pl_pair *found, pl_error *error) {
    const char *folder = pl_make_temporary_folder(error);
    if (!folder) return false;
    bool ok = pl_gate(options, folder, &comparison, error);
    const pl_pair *row = ok ? row_to_follow(&comparison, s->benchmark) : NULL;
    *found = row ? *row : (pl_pair){.verdict = PL_REMOVED, .detail = "", .ratio = {NAN, NAN, NAN}};
    pl_remove_tree(folder);
    pl_comparison_free(&comparison);
    return ok;
}

/* With `line` 0 the question is whether it is slower, and by how much well enough to halve that. */
static bool is_clear(const pl_pair *row, double line) {
    pl_interval ratio = row->ratio;
    if (line > 0) return !(ratio.low <= line && line <= ratio.high);
    return row->verdict == PL_SLOWER ? ratio.low > sqrt(ratio.value)
                                     : isnan(ratio.value) || ratio.high < 1 + row->threshold;
}

/* One wrong turn loses the search, so a gate that leaves the answer in doubt is taken again for
 * twice as long. */
static bool measure_until_clear(const search *s, pl_run_options options, pl_comparison rules,
                                double line, pl_pair *found, pl_error *error) {
    enum { MOST_TRIES = 4 };
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (!measure(s, &options, rules, found, error)) return false;
        if (is_clear(found, line)) break;
        options.terms.budget_factor *= 2;
    }
    return true;
}

static bool gate_commits(const search *s, const char *base, const char *new, double line,
                         pl_pair *found, pl_error *error) {
    pl_plan_request request = s->bisection->request;
    request.lenient = line > 0;
    if (*s->benchmark)
        request.filters =
            (pl_words){pl_keep_copy(&(pl_word){.text = s->benchmark}, sizeof(pl_word)), 1, 1};
    if (!pl_add_revision(&request.versions, base, error) ||
        !pl_add_revision(&request.versions, new, error))
        return false;

    pl_comparison rules = s->bisection->rules;
    if (!rules.threshold_was_given) rules.threshold = PL_THRESHOLD_AMONG_COMMITS;
    if (line > 0) rules.threshold = line - 1;
    rules.threshold_was_given = true;
    for (int side = 0; side < PL_SIDES; side++)
        rules.labels[side] = request.versions.items[side].label;

    pl_plan plan = {0};
    pl_run_options options = s->bisection->options;
    options.plan = &plan;
    /* The builds may have all the cores. */
    pl_unpin();
    bool ok = pl_make_plan(&request, &plan, error) &&
              measure_until_clear(s, options, rules, line, found, error);
    if (ok && line > 0 && !isnan(slowdown_of(found)))
        pl_remark("It is %s, %s%s: %s", slowdown_of(found) > line ? "bad" : "good",
                  found->timed_out ? "" : "at ", show_slowdown(found), rules.labels[PL_NEW]);
    pl_plan_free(&plan);
    return ok;
}

/* Gives the row of the benchmark, and keeps nothing else of the step. */
static bool gate(search *s, const char *base, const char *new, double line, pl_pair *found,
                 pl_error *error) {
    pl_scope scope = pl_open_scope();
    if (!gate_commits(s, base, new, line, found, error)) {
        pl_end_scope(scope, false, error);
        return false;
    }
    pl_close_scope(scope, PL_SURVIVORS(&found->name, &found->detail));
    if (has_slowed(found)) s->benchmark = found->name;
    return true;
}

/* The commits that may still be the one, the best to try first. */
static bool list_suspects(search *s, pl_error *error) {
    pl_tool git = PL_GIT("rev-list", "--bisect-all", s->bad, "--not");
    for (size_t i = 0; i < s->good.count; i++)
        git.words = pl_join_words(git.words, PL_WORDS(s->good.items[i]));
    git.words = pl_join_words(git.words, PL_WORDS("--"));
    pl_texts lines = {0};
    if (!pl_read_records(&git, '\n', &lines, error)) return false;
    s->suspects.count = 0;
    for (size_t i = 0; i < lines.count; i++)
        pl_push(&s->suspects, pl_text("%.*s", (int)strcspn(lines.items[i], " "), lines.items[i]));
    return lines.count > 0 ||
           pl_fail(error, PL_BAD_INPUT, "the bad revision must come after the good one");
}

static const char *next_to_try(const search *s) {
    for (size_t i = 0; i < s->suspects.count; i++) {
        const char *commit = s->suspects.items[i];
        if (strcmp(commit, s->bad) != 0 && !pl_texts_have(&s->skipped, commit)) return commit;
    }
    return NULL;
}

static bool try_commit(search *s, const char *commit, double halfway, pl_error *error) {
    pl_pair row;
    if (!gate(s, *s->good.items, commit, halfway, &row, error)) {
        if (error->outcome != PL_BAD_INPUT || error->kind == PL_WRONG_CODE) return false;
        pl_remark("Skipping this commit: %s", error->message);
        pl_push(&s->skipped, commit);
    } else if (isnan(slowdown_of(&row))) {
        pl_remark("Skipping this commit: %s",
                  *row.detail ? row.detail : pl_verdict_name(row.verdict));
        pl_push(&s->skipped, commit);
    } else if (slowdown_of(&row) > halfway) {
        s->bad = commit;
    } else {
        pl_push(&s->good, commit);
    }
    return true;
}

/* The good commit that the suspects follow: the bad one's parent if that is known to be good. */
static const char *last_good(const search *s, pl_error *error) {
    const char *parent =
        pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", pl_text("%s^", s->bad)), error);
    if (!parent) return NULL;
    return pl_texts_have(&s->good, parent) ? parent : s->good.items[s->good.count - 1];
}

static bool print_outcome(const search *s, const pl_pair *row, FILE *out, pl_error *error) {
    fputs(s->suspects.count == 1 ? "This commit made "
                                 : "Not all of these commits can be measured. One of them made ",
          out);
    pl_print_plain(s->benchmark, PL_FORMAT_TABLE, out);
    bool counted = s->bisection->rules.metric == PL_INSTRUCTIONS_METRIC;
    if (row->timed_out)
        fputs(" so slow that it passes --timeout:\n", out);
    else
        fprintf(out, " slower, by %s (%s):\n", pl_show_change(row->ratio.value),
                counted ? "in instructions" : pl_show_change_interval(row->ratio));
    for (size_t i = 0; i < s->suspects.count; i++) {
        const char *line = pl_ask_git(PL_GIT("log", "-1", "--no-show-signature", "--format=%H %s",
                                             s->suspects.items[i], "--"),
                                      error);
        if (!line) return false;
        pl_print_plain(line, PL_FORMAT_TABLE, out);
        fputc('\n', out);
    }
    return true;
}

static bool confirm(search *s, FILE *out, pl_error *error) {
    const char *before = last_good(s, error);
    pl_pair row;
    if (!before || !gate(s, before, s->bad, 0, &row, error)) return false;
    if (has_slowed(&row)) return print_outcome(s, &row, out, error);
    return pl_fail(
        error, PL_VERDICT_AGAINST,
        "%s is slower, but no one commit is shown to be the cause. The search ended at %.10s, "
        "whose own change is %s; try a lower --threshold or a longer --budget",
        s->benchmark, s->bad,
        isnan(row.ratio.value) ? pl_verdict_name(row.verdict) : pl_show_change(row.ratio.value));
}

static bool find_end(const char *given, const char **end, pl_error *error) {
    pl_revision revision;
    if (!pl_revision_named(given, &revision, error)) return false;
    *end = revision.commit;
    return !revision.changes ||
           pl_fail(
               error, PL_BAD_INPUT,
               "the working tree has changes, and bisect needs commits; use HEAD, or --overlay");
}

/* Or a shallow clone's first commit would be blamed for all that it hides. */
static bool check_joined(const char *const ends[PL_SIDES], pl_error *error) {
    const char *base = pl_ask_git(PL_GIT("merge-base", ends[PL_BASE], ends[PL_NEW]), error);
    if (!base) return false;
    if (*base) return true;
    pl_error_set(error, PL_BAD_INPUT, "the two revisions have no ancestor in common");
    return pl_fail_if_shallow(error);
}

bool pl_bisect(const pl_bisection *bisection, FILE *out, pl_error *error) {
    search s = {.bisection = bisection, .benchmark = ""};
    const char *ends[PL_SIDES];
    for (int side = 0; side < PL_SIDES; side++)
        if (!find_end(bisection->revisions[side], &ends[side], error)) return false;
    s.bad = ends[PL_NEW];
    pl_push(&s.good, ends[PL_BASE]);
    pl_pair whole;
    if (!check_joined(ends, error) || !list_suspects(&s, error) ||
        !gate(&s, ends[PL_BASE], s.bad, 0, &whole, error))
        return false;
    if (whole.verdict == PL_FAILED && !whole.timed_out)
        return pl_fail(error, PL_BAD_INPUT, "the two ends cannot be compared: %s", whole.detail);
    if (!*s.benchmark)
        return pl_fail(error, PL_BAD_INPUT,
                       "no benchmark is shown to be slower in %s than in %s by more than the "
                       "--threshold, so there is nothing to find",
                       bisection->revisions[PL_NEW], bisection->revisions[PL_BASE]);
    pl_remark("Following %s, which is %s", s.benchmark, show_slowdown(&whole));
    double halfway = whole.timed_out ? LINE_OF_A_TIMEOUT : sqrt(whole.ratio.value);
    for (const char *next; (next = next_to_try(&s));)
        if (!try_commit(&s, next, halfway, error) || !list_suspects(&s, error)) return false;
    return confirm(&s, out, error);
}
