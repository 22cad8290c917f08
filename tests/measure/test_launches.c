/* Engines other than the workers and the commands, and what batches leave behind. No test reads a
 * clock. */
#include <math.h>

#include "tests/support/scripted.h"
#include "tests/support/shell.h"

#define MS 1e6

/* A call takes 10 us. The new side's take `later_ns` once its process has made `after` of them. */
typedef struct {
    uint64_t after;
    double later_ns;
} ageing;

static double by_age(const scripted_call *call, void *context) {
    const ageing *a = context;
    return call->variant == PL_NEW && call->calls_in_life >= a->after ? a->later_ns : 1e4;
}

static script gate_of_launches(ageing *a) {
    return (script){by_age,
                    a,
                    2,
                    .like = &pl_gbench_engine,
                    .lineup = PL_PAIR,
                    .may_age = true,
                    .launch_ns = 2 * MS,
                    .threshold = 0.03,
                    .budget_seconds = 2};
}

TEST(a_launch_is_timed_by_the_call_and_without_its_start) {
    script s = gate_of_launches(&(ageing){0, 4e4});
    s.lineup = PL_RIVALS;
    s.may_age = false;
    play(&s);
    assert_within(s.m.results[0].time_ns.value, 1e4, 1e-9);
    assert_within(s.m.results[1].speedup.value, 0.25, 1e-9);
    /* Each is asked for 5 ms, and the starts count against the budget. */
    for (size_t i = 0; i < s.ran.count; i++)
        assert_int_equal(s.ran.items[i].passes, s.ran.items[i].variant ? 125 : 500);
    assert_in_range(s.ran.count, 1.8e9 / (7 * MS), 2e9 / (7 * MS));
    forget(&s);
}

TEST(one_long_launch_of_each_side_bears_the_short_ones_out) {
    script s = gate_of_launches(&(ageing){0, 1e4});
    play(&s);
    size_t long_ones[PL_SIDES] = {0};
    for (size_t i = 0; i < s.ran.count; i++)
        long_ones[s.ran.items[i].variant] += s.ran.items[i].passes > 10000;
    assert_true(long_ones[PL_BASE] == 1 && long_ones[PL_NEW] == 1);
    assert_string_equal(rate_saved(&s, "run").verdict, "same");
    forget(&s);
}

TEST(a_cost_that_only_a_long_launch_meets_is_a_slowdown) {
    rating got = expect_verdict(gate_of_launches(&(ageing){1000, 2e4}), "slower", 0);
    assert_true(got.ratio.value > 1.8 && got.ratio.value < 2);

    script fixed_length = gate_of_launches(&(ageing){1000, 2e4});
    fixed_length.may_age = false;
    expect_verdict(fixed_length, "same", 0);
}

TEST(a_launch_that_is_cut_off_shows_no_slowdown_and_a_command_does) {
    script s = gate_of_launches(&(ageing){0, 1e5 * MS});
    s.time_limit = 2;
    assert_false(expect_verdict(s, "inconclusive", 0).passes);
    s.like = &pl_command_engine;
    s.may_age = false;
    expect_verdict(s, "slower", 0);
}

TEST(a_whole_command_takes_its_pool_in_one_run) {
    script s = {by_age,
                &(ageing){0, 3e4},
                2,
                50,
                &pl_startup_engine,
                .drawn = FROM_A_FAMILY,
                .budget_seconds = 0.01};
    play(&s);
    assert_int_equal(s.starts, 0);
    for (size_t i = 0; i < s.ran.count; i++)
        assert_true(s.ran.items[i].count == 1 && s.ran.items[i].passes == 1);
    assert_within(s.m.results[1].time_ns.high, 3e4, 1e-9);
    forget(&s);
}

TEST(a_gate_of_counts_goes_by_them_on_every_engine_that_can_count) {
    const pl_engine *const engines[] = {&pl_worker_engine, &pl_command_engine, &pl_gbench_engine};
    for (size_t i = 0; i < PL_LENGTH(engines); i++) {
        script s = {by_age,
                    &(ageing){0, 1.04e4},
                    2,
                    i ? 0 : 8,
                    engines[i],
                    PL_PAIR,
                    PL_INSTRUCTIONS_METRIC,
                    .threshold = 0.03,
                    .budget_seconds = 2};
        assert_within(expect_verdict(s, "slower", PL_FEWEST_ROUNDS).ratio.value, 1.04, 1e-9);
    }
}

static size_t blocks_kept_by(size_t launches) {
    script s = {by_age, &(ageing){0, 1e4}, 2, .budget_seconds = 1.3e-5 * (double)launches};
    pl_scope before = pl_open_scope();
    play(&s);
    assert_true(s.m.samples.count >= launches);
    assert_int_equal(s.m.samples.subtotals.count, 2 * s.m.samples.rounds);
    size_t kept = pl_kept_since(before);
    forget(&s);
    pl_close_scope(before, NULL);
    return kept;
}

TEST(twenty_thousand_launches_keep_no_more_than_a_hundred) {
    assert_int_equal(blocks_kept_by(20000), blocks_kept_by(100));
}

/* The sides are equal for the first case's calls, and after that too noisy to tell apart. */
static double noisy_later(const scripted_call *call, void *first_ended) {
    bool is_noisy = *(const double *)first_ended > 0 && call->variant == PL_NEW;
    return is_noisy ? MS * (call->round % 2 ? 1.28 : 0.72) : MS;
}

TEST(a_pair_that_is_decided_early_hands_its_time_on_and_a_case_keeps_nothing) {
    double ends[2] = {0};
    script s = {noisy_later, ends, 2, .lineup = PL_PAIR, .threshold = 0.03, .budget_seconds = 2};
    pl_scope before = pl_open_scope();
    play_run(&s, 2, ends);
    assert_true(ends[0] < 1);
    assert_within(ends[1], 4, 0.05);
    /* The arrays of its variants and of its cases, each of which has grown once. */
    assert_int_equal(pl_kept_since(before), 4);
    forget(&s);
}

RUN_TESTS(shell_test(a_launch_is_timed_by_the_call_and_without_its_start),
          shell_test(one_long_launch_of_each_side_bears_the_short_ones_out),
          shell_test(a_cost_that_only_a_long_launch_meets_is_a_slowdown),
          shell_test(a_launch_that_is_cut_off_shows_no_slowdown_and_a_command_does),
          shell_test(a_whole_command_takes_its_pool_in_one_run),
          shell_test(a_gate_of_counts_goes_by_them_on_every_engine_that_can_count),
          shell_test(twenty_thousand_launches_keep_no_more_than_a_hundred),
          shell_test(a_pair_that_is_decided_early_hands_its_time_on_and_a_case_keeps_nothing))
