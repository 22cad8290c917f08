/* Intervals that cover the draw of instances, and figures among revisions. No test reads a clock.
 */
#include <math.h>

#include "bench/measure/summary.h"
#include "tests/support/scripted.h"
#include "tests/support/shell.h"

#define MS 1e6

/* The first variant takes 2 ms on any instance. The second takes 1 or 3 ms, and the third twice
 * that. */
static double by_parity(const scripted_call *call, void *context) {
    (void)context;
    return call->variant == 0 ? 2 * MS : call->variant * MS * (call->instance % 2 ? 3 : 1);
}

static void assert_exact(pl_interval interval, double value) {
    assert_within(interval.low, value, 1e-6);
    assert_within(interval.high, value, 1e-6);
}

/* Of 32 instances that lie 50% from their mean, that mean has a standard error of 0.5 / sqrt(31).
 */
static void assert_covers_the_draw(pl_interval interval, double value) {
    double error = 0.5 / sqrt(31);
    assert_within(interval.value, value, 1e-6);
    /* Student's quantile is 2.04 for 31 degrees of freedom, and 2.13 for half as many. */
    assert_within(log(interval.high / value) / error, 2.085, 0.025);
    assert_within(log(value / interval.low) / error, 2.085, 0.025);
}

TEST(drawn_instances_widen_what_depends_on_them) {
    script s = {by_parity, NULL, 3, 32, .drawn = FROM_A_COMMAND, .budget_seconds = 8};
    play(&s);
    assert_exact(s.m.results[0].time_ns, 2 * MS);
    assert_exact(s.m.results[1].pool_ns, 2 * MS);
    assert_covers_the_draw(s.m.results[1].time_ns, 2 * MS);
    assert_covers_the_draw(s.m.results[2].speedup, 0.5);
    /* These two are slow on the same instances, so their ratio holds on any. */
    assert_false(pl_variants_tie(&s.m, 1, 2));
    assert_true(pl_variants_tie(&s.m, 0, 1));
    forget(&s);
}

TEST(a_file_and_a_comparison_of_versions_are_not_widened) {
    const script scripts[] = {
        {by_parity, NULL, 2, 32, .drawn = FROM_A_FILE, .budget_seconds = 8},
        {by_parity, NULL, 2, 32, .drawn = FROM_A_FAMILY, .lineup = PL_PAIR, .budget_seconds = 8},
        {by_parity, NULL, 2, 32, .drawn = FROM_A_FAMILY, .lineup = PL_REVISIONS,
         .budget_seconds = 8},
    };
    for (size_t i = 0; i < PL_LENGTH(scripts); i++) {
        script s = scripts[i];
        play(&s);
        assert_exact(s.m.results[1].time_ns, 2 * MS);
        forget(&s);
    }
}

static double hard_beyond_the_pool(const scripted_call *call, void *context) {
    (void)context;
    return call->instance % 8 == 7 ? 9 * MS : MS;
}

TEST(a_small_pool_that_lacks_its_familys_hard_instances_still_covers_them) {
    script s = {hard_beyond_the_pool, NULL, 1, 4, .drawn = FROM_A_FAMILY, .budget_seconds = 2};
    play(&s);
    const pl_result *r = s.m.results;
    assert_exact(r->pool_ns, MS);
    assert_within(r->time_ns.value, MS, 1e-6);
    /* The family's mean. */
    assert_true(r->time_ns.high > 2 * MS);
    forget(&s);

    /* A command cannot be asked for more. */
    s = (script){hard_beyond_the_pool, NULL, 1, 4, .drawn = FROM_A_COMMAND, .budget_seconds = 2};
    play(&s);
    assert_exact(s.m.results->time_ns, MS);
    forget(&s);
}

enum { COMMITS = 7 };

typedef struct {
    double ns[COMMITS];
    double drift; /* of every other round, for all alike */
    double noise; /* the most by which one strays in a round */
} commits;

static double by_commit(const scripted_call *call, void *context) {
    const commits *c = context;
    double luck = sin(7.0 * call->round * (call->variant + 1) + call->variant);
    return c->ns[call->variant] * (1 + call->round % 2 * c->drift) * exp(luck * c->noise);
}

static script revisions_of(commits *c, bool may_run_over) {
    return (script){
        by_commit,          c, COMMITS, .lineup = PL_REVISIONS, .may_run_over = may_run_over,
        .budget_seconds = 2};
}

TEST(what_slowed_a_whole_round_is_taken_out_of_each_revision) {
    script s = revisions_of(
        &(commits){{MS, MS, MS, MS, 1.02 * MS, 1.02 * MS, 1.02 * MS}, .drift = 0.5}, true);
    play(&s);
    const pl_result *r = s.m.results;
    assert_true(r[4].time_ns.low < r[3].time_ns.high);
    assert_exact(r[4].steady_ns, 1.02 * r[3].steady_ns.value);
    assert_true(s.seconds <= 2);
    forget(&s);
}

TEST(a_step_that_may_lie_at_either_of_two_commits_gets_more_time) {
    commits doubtful = {{MS, MS, MS, 1.04 * MS, 1.08 * MS, 1.08 * MS, 1.08 * MS}, .noise = 0.15};
    commits clear = {{MS, MS, MS, 1.5 * MS, 1.5 * MS, 1.5 * MS, 1.5 * MS}, .noise = 0.1};
    const struct {
        script s;
        double least_seconds, most_seconds;
    } runs[] = {{revisions_of(&doubtful, true), 2.5, 8},
                {revisions_of(&doubtful, false), 1.8, 2.01},
                {revisions_of(&clear, true), 1.8, 2.01}};
    for (size_t i = 0; i < PL_LENGTH(runs); i++) {
        script s = runs[i].s;
        play(&s);
        require(s.seconds > runs[i].least_seconds && s.seconds < runs[i].most_seconds,
                "run %zu took %g s", i, s.seconds);
        forget(&s);
    }
}

RUN_TESTS(shell_test(drawn_instances_widen_what_depends_on_them),
          shell_test(a_file_and_a_comparison_of_versions_are_not_widened),
          shell_test(a_small_pool_that_lacks_its_familys_hard_instances_still_covers_them),
          shell_test(what_slowed_a_whole_round_is_taken_out_of_each_revision),
          shell_test(a_step_that_may_lie_at_either_of_two_commits_gets_more_time))
