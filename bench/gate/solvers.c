/* The lab's own cases. Each side enters a race once for each layout of a set, and a restart of that
 * race is one sample. */
#include <math.h>

#include "bench/engines/worker/check.h"
#include "bench/gate/contests.h"
#include "bench/gate/explain.h"
#include "bench/measure/instructions.h"
#include "bench/plan/pairs.h"

/* Repeats of each slice, so that some are undisturbed even where half of all blocks are not. */
enum { LAPS_WANTED = 4 };

typedef struct {
    pl_contest contest;
    pl_matches m;
    pl_limits limits;
    size_t layouts;           /* in one race, for each side */
    pl_user_solver *laid_out; /* PL_LAYOUTS for each of the plan's user solvers, or NULL */
    pl_case *prepared;
} solvers;

/* One generated pool is held at a time. */
static bool prepare(solvers *s, pl_case *c, pl_error *error) {
    if (s->prepared == c) return true;
    if (s->prepared && s->prepared->recipe.family) pl_pool_free(&s->prepared->pool);
    s->prepared = c;
    return pl_prepare_case(c, error);
}

static pl_variant in_layout(const solvers *s, const pl_match *match, int side, size_t layout) {
    pl_variant variant = match->of[side];
    const pl_side *from = &s->m.sides[side];
    if (!pl_side_is_user_solver(from)) variant.program = from->programs[layout];
    if (s->laid_out)
        variant.user_solver =
            &s->laid_out[(size_t)(variant.user_solver - s->m.plan.user_solvers.items) * PL_LAYOUTS +
                         layout];
    /* As twins, the two sides get the same slices. */
    if (variant.user_solver) variant.solver = match->of[PL_NEW].solver;
    return variant;
}

/* A case of the same pool whose variants are the new side's layouts, and then any base's. The
 * second set starts one later, so that in a relay each place in a cache line gets other instances.
 */
static pl_case duel_of(const solvers *s, const pl_match *match, size_t set, size_t layouts) {
    pl_case duel = *match->c;
    duel.variant_count = duel.baseline = 0;
    duel.team_size = (uint32_t)layouts;
    for (int side = PL_SIDES; side-- > 0 && match->of[side].solver;)
        for (size_t i = 0; i < layouts; i++)
            duel.variants[duel.variant_count++] =
                in_layout(s, match, side, set * layouts + (set + i) % layouts);
    return duel;
}

static int side_of(size_t variant, size_t layouts) {
    return variant < layouts ? PL_NEW : PL_BASE;
}

static bool is_measured(const pl_pair *row) {
    return !row->skipped && (row->verdict == PL_INCONCLUSIVE || row->verdict == PL_ADDED);
}

static void take_verdicts(const pl_case *duel, const pl_race *race, size_t layouts, pl_pair *row) {
    const char *failures[PL_SIDES] = {0}, *skips[PL_SIDES] = {0};
    char causes[PL_SIDES][PL_CASE_TEXT_BYTES + 16], cause[PL_CASE_TEXT_BYTES];
    for (size_t i = 0; i < duel->variant_count; i++) {
        const pl_status *status = &race->entrants[i].status;
        int side = side_of(i, layouts);
        if (status->code == PL_SKIPPED) skips[side] = status->cause;
        if (!pl_counts_against(status->code)) continue;
        pl_explain_status(duel, status, cause);
        snprintf(causes[side], sizeof causes[side], "%s: %s", pl_status_name(status->code), cause);
        failures[side] = causes[side];
    }
    pl_pair_ran(row, failures, skips);
}

/* A side's parts in a restart add up to its mean for a solve, over all that its layouts solved. */
static bool take_samples(pl_race *race, size_t layouts, pl_pairs *pairs, pl_error *error) {
    pl_sample *samples = race->samples.items;
    size_t count = race->samples.count;
    if (count == 0) return true;
    struct {
        double ns[PL_LAYOUTS_IN_SET][PL_SIDES], instances[PL_SIDES];
    } *sums = calloc(race->restarts, sizeof *sums);
    double *scratch = calloc(count, sizeof *scratch);
    bool ok = (sums && scratch) || pl_fail_memory(error);
    pl_sort_samples(samples, count);
    for (size_t first = 0, length; ok && first < count; first += length) {
        const pl_sample *sample = &samples[first];
        length = pl_restart_length(sample, count - first);
        int side = side_of(sample->variant, layouts);
        double instances = pl_instances_covered(sample, length);
        sums[sample->restart].ns[sample->variant % layouts][side] =
            instances * pl_mean_solve_ns(sample, length, pl_lower_mean, scratch);
        sums[sample->restart].instances[side] += instances;
    }
    for (uint32_t i = 0; ok && i < race->restarts && sums[i].instances[PL_NEW] > 0; i++) {
        for (size_t layout = 0; ok && layout < layouts; layout++) {
            double *ns = sums[i].ns[layout];
            for (int side = 0; side < PL_SIDES; side++)
                ns[side] = sums[i].instances[side] > 0 ? ns[side] / sums[i].instances[side] : NAN;
            ok = pl_pairs_add(&pairs[layout], ns, error);
        }
    }
    free(sums);
    free(scratch);
    return ok;
}

static void observe_nothing(void *context, double seconds_left) {
    (void)context;
    (void)seconds_left;
}

static bool time_match(pl_contest *contest, size_t index, pl_round round, pl_pairs *pairs,
                       pl_error *error) {
    solvers *s = (solvers *)contest;
    const pl_match *match = &s->m.matches.items[index];
    pl_pair *row = &contest->comparison->rows.items[index];
    if (!match->c) return true;
    if (!prepare(s, match->c, error)) return false;
    pl_case duel = duel_of(s, match, s->layouts > 1 ? round.layout_set : 0, s->layouts);
    duel.budget_seconds = round.seconds;
    duel.fewest_restarts = round.fewest_samples;
    duel.laps_wanted = LAPS_WANTED;
    pl_race race = {0};
    bool ok = pl_race_workers(&duel, s->limits, observe_nothing, NULL, &race, error);
    if (ok) take_verdicts(&duel, &race, s->layouts, row);
    ok = ok && (!is_measured(row) || take_samples(&race, s->layouts, pairs, error));
    free(race.samples.items);
    return ok;
}

static bool count_match(pl_contest *contest, size_t index, double instructions[PL_SIDES],
                        pl_error *error) {
    solvers *s = (solvers *)contest;
    const pl_match *match = &s->m.matches.items[index];
    pl_pair *row = &contest->comparison->rows.items[index];
    if (!match->c) return true;
    if (!prepare(s, match->c, error)) return false;
    pl_case duel = duel_of(s, match, 0, 1);
    pl_race race = {0};
    for (size_t i = 0; i < duel.variant_count; i++) {
        pl_process process;
        double pass_ns;
        bool ok = pl_qualify(&duel, i, s->limits, &process, &race.entrants[i], &pass_ns, error);
        pl_process_stop(&process);
        if (!ok) return false;
    }
    take_verdicts(&duel, &race, 1, row);
    if (!is_measured(row)) return true;
    if (!pl_count_entrants(&duel, s->limits, &race, error)) return false;
    for (size_t i = 0; i < duel.variant_count; i++)
        if (race.entrants[i].status.code == PL_OK)
            instructions[side_of(i, 1)] = race.entrants[i].instructions;
    return true;
}

static bool explain_match(pl_contest *contest, size_t index, const pl_folder *folder,
                          pl_error *error) {
    solvers *s = (solvers *)contest;
    const pl_match *match = &s->m.matches.items[index];
    const pl_variant variants[PL_SIDES] = {in_layout(s, match, PL_BASE, 0),
                                           in_layout(s, match, PL_NEW, 0)};
    return prepare(s, match->c, error) &&
           pl_explain_slowdown(match->c, variants, s->limits, contest->comparison, index, folder,
                               error);
}

/* A case's budget is shared among its solvers. */
static double budget_of(pl_contest *contest, size_t index) {
    const pl_matches *m = &((solvers *)contest)->m;
    const pl_case *c = m->matches.items[index].c;
    double sharing = 0;
    for (size_t i = 0; i < m->matches.count; i++) sharing += m->matches.items[i].c == c;
    return c ? c->budget_seconds / sharing : 0;
}

static void free_solvers(pl_contest *contest) {
    solvers *s = (solvers *)contest;
    pl_matches_free(&s->m);
    free(s->laid_out);
    free(s);
}

static bool lay_out(solvers *s, pl_error *error) {
    const pl_side *sides = s->m.sides;
    const pl_user_solvers *user_solvers = &s->m.plan.user_solvers;
    bool solutions = sides[PL_BASE].kind == PL_SOLUTION && sides[PL_NEW].kind == PL_SOLUTION &&
                     !s->m.comparison->counted;
    s->layouts = solutions || sides[PL_BASE].layouts == PL_LAYOUTS ? PL_LAYOUTS_IN_SET : 1;
    if (!solutions) return true;
    s->laid_out = calloc(user_solvers->count * PL_LAYOUTS, sizeof *s->laid_out);
    if (!s->laid_out) return pl_fail_memory(error);
    for (size_t i = 0; i < user_solvers->count; i++)
        if (!pl_user_solver_lay_out(&user_solvers->items[i], &s->laid_out[i * PL_LAYOUTS], error))
            return false;
    return true;
}

bool pl_contest_of_solvers(const pl_side sides[PL_SIDES], const pl_settings *flags,
                           pl_limits limits, pl_comparison *comparison, pl_contest **contest,
                           pl_error *error) {
    solvers *s = malloc(sizeof *s);
    if (!s) return pl_fail_memory(error);
    *s = (solvers){
        .contest = {comparison, budget_of, time_match, count_match, explain_match, free_solvers},
        .m = {.sides = sides, .comparison = comparison},
        .limits = limits};
    *contest = &s->contest;
    if (!pl_matches_find(&s->m, flags, error) || !lay_out(s, error)) return false;
    snprintf(comparison->method, sizeof comparison->method, "%s",
             comparison->counted ? "Callgrind counted the instructions of a solve."
             : s->layouts > 1    ? "The sides took turns on one core, each in several layouts."
                              : "The sides took turns on one core, as they were built, so a change "
                                "may be one of layout.");
    return true;
}
