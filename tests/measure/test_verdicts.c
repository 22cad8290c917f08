/* What a pass means, and the rules that lead to it, from stated times. No test reads a clock. */
#include <math.h>

#include "bench/measure/decision.h"
#include "bench/measure/summary.h"
#include "tests/support/scripted.h"
#include "tests/support/shell.h"

#define MS 1e6

static script gate_of(scripted_times *times, void *context, const pl_engine *engine) {
    return (script){times,
                    context,
                    2,
                    engine == &pl_worker_engine ? 16 : 0,
                    engine,
                    PL_PAIR,
                    .threshold = 0.03,
                    .budget_seconds = 2};
}

static const pl_engine *const ENGINES[] = {&pl_worker_engine, &pl_command_engine,
                                           &pl_gbench_engine};

TEST(the_next_step_follows_from_the_need_the_controls_and_the_time) {
    const struct {
        pl_standing standing;
        pl_step step;
    } rows[] = {
        /* rounds, fewest, recent, need, control, a round, a control, budget, overtime, limit */
        {{0, 6, 0, PL_ANSWERED, PL_UNCHECKED, 9, 9, -1, -1, -1}, PL_TAKE_A_ROUND},
        {{3, 6, 0, PL_ANSWERED, PL_UNCHECKED, 1, 9, -1, -1, 1}, PL_TAKE_A_ROUND},
        {{3, 6, 0, PL_WORTH_OVERTIME, PL_UNCHECKED, 1, 1, 9, 9, 0.9}, PL_STOP},
        {{8, 6, 0, PL_ANSWERED, PL_CONFIRMED, 1, 0, 9, 9, 9}, PL_STOP},
        {{8, 6, 0, PL_ANSWERED, PL_UNCHECKED, 1, 1, 9, 9, 9}, PL_TAKE_A_CONTROL},
        {{8, 6, 0, PL_WORTH_THE_BUDGET, PL_UNCHECKED, 1, 2, 3, 9, 9}, PL_TAKE_A_ROUND},
        {{8, 6, 0, PL_WORTH_THE_BUDGET, PL_UNCHECKED, 1, 2, 2.9, 9, 9}, PL_TAKE_A_CONTROL},
        {{8, 6, 0, PL_WORTH_THE_BUDGET, PL_CONFIRMED, 1, 2, 0.9, 9, 9}, PL_STOP},
        {{8, 6, 0, PL_WORTH_OVERTIME, PL_CONFIRMED, 1, 2, -5, 1, 9}, PL_TAKE_A_ROUND},
        {{8, 6, 0, PL_WORTH_OVERTIME, PL_CONFIRMED, 1, 2, -5, 0.9, 9}, PL_STOP},
        {{8, 6, 0, PL_WORTH_OVERTIME, PL_CONFIRMED, 1, 2, -5, 9, 0.9}, PL_STOP},
        {{128, 6, 0, PL_WORTH_OVERTIME, PL_CONFIRMED, 1, 2, 9, 9, 9}, PL_STOP},
        {{8, 6, 1, PL_ANSWERED, PL_DISPUTED, 1, 2, -5, -5, 2}, PL_TAKE_A_CONTROL},
        {{8, 6, 1, PL_ANSWERED, PL_DISPUTED, 1, 2, 9, 9, 1.9}, PL_STOP},
        {{8, 6, 0, PL_ANSWERED, PL_DISPUTED, 1, 2, -5, -5, 2}, PL_TAKE_A_ROUND},
        {{22, 6, 2, PL_ANSWERED, PL_DISPUTED, 1, 2, -5, -5, 2}, PL_TAKE_A_ROUND},
        {{128, 6, 0, PL_ANSWERED, PL_DISPUTED, 1, 2, -5, -5, 2}, PL_TAKE_A_CONTROL},
        {{8, 6, 0, PL_ANSWERED, PL_REFUTED, 1, 2, -5, -5, -5}, PL_GO_BY_THE_CONTROLS},
    };
    for (size_t i = 0; i < PL_LENGTH(rows); i++)
        require(pl_next_step(rows[i].standing) == rows[i].step, "row %zu", i);
}

/* The new side swings by a factor from round to round, about the time of the base. */
static double swinging(const scripted_call *call, void *factor) {
    double swing = call->round % 2 ? *(double *)factor : 1 / *(double *)factor;
    double mean = (swing + 1 / swing) / 2;
    return 0.1 * MS * (call->variant == PL_NEW ? swing / mean : 1);
}

static double swinging_base(const scripted_call *call, void *factor) {
    scripted_call other = *call;
    other.variant = PL_NEW - call->variant;
    return swinging(&other, factor);
}

/* It may be the machine's doing or the code's. */
static double spiking(const scripted_call *call, void *context) {
    (void)context;
    return call->variant == PL_NEW && call->round == 3 ? 4 * MS : 0.1 * MS;
}

TEST(a_row_that_rules_out_a_large_slowdown_passes_within_its_budget) {
    for (size_t i = 0; i < PL_LENGTH(ENGINES); i++) {
        script s = gate_of(swinging_base, &(double){1.2}, ENGINES[i]);
        play(&s);
        rating got = rate_saved(&s, "run");
        assert_string_equal(got.verdict, "inconclusive");
        assert_true(got.passes && s.seconds < 2.1);
        forget(&s);
    }
}

TEST(a_row_that_does_not_is_measured_for_ten_budgets_and_does_not_pass) {
    for (size_t i = 0; i < PL_LENGTH(ENGINES); i++) {
        script s = gate_of(spiking, NULL, ENGINES[i]);
        play(&s);
        rating got = rate_saved(&s, "run");
        assert_string_equal(got.verdict, "inconclusive");
        assert_int_equal(got.outcome, PL_CANNOT_RUN);
        require(s.seconds > 15 && s.seconds < 20.5, "engine %zu took %g s", i, s.seconds);
        forget(&s);
    }
}

static double slow_tail(const scripted_call *call, void *context) {
    (void)context;
    return call->variant == PL_NEW && call->calls_in_all % 5 == 3 ? 1100 * MS : 100 * MS;
}

TEST(overtime_finds_the_slow_tail_that_the_budget_leaves_open) {
    script s = gate_of(slow_tail, NULL, &pl_command_engine);
    assert_within(expect_verdict(s, "slower", 0).ratio.value, 3, 0.2);
    s.time_limit = 3;
    assert_int_equal(expect_verdict(s, "inconclusive", 0).outcome, PL_CANNOT_RUN);
}

static double a_tenth_slower_but_for_a_spike(const scripted_call *call, void *context) {
    (void)context;
    if (call->variant == PL_NEW) return 44 * MS;
    return call->round == 3 ? 120 * MS : 40 * MS;
}

/* The rounds that fit in the budget are unlucky. */
static double slower_at_first(const scripted_call *call, void *context) {
    (void)context;
    bool unlucky = call->variant == PL_NEW && call->round < 7;
    return (unlucky ? 150 : 140) * MS + (call->variant + call->round) % 2 * MS;
}

TEST(a_reading_past_the_threshold_is_measured_until_it_is_shown_or_gone) {
    script s = gate_of(a_tenth_slower_but_for_a_spike, NULL, &pl_command_engine);
    assert_within(expect_verdict(s, "slower", 0).ratio.value, 1.1, 1e-6);
    assert_true(
        expect_verdict(gate_of(slower_at_first, NULL, &pl_command_engine), "inconclusive", 0)
            .passes);
}

static double fourfold(const scripted_call *call, void *context) {
    (void)context;
    return call->variant == PL_NEW ? 40 * MS : 10 * MS;
}

TEST(too_few_rounds_for_a_change_are_no_pass) {
    script s = gate_of(fourfold, NULL, &pl_command_engine);
    s.time_limit = 0.3;
    assert_int_equal(expect_verdict(s, "inconclusive", 0).outcome, PL_CANNOT_RUN);
}

/* The first case meets a spike, which its share of the limit cannot outweigh. */
static double noisy_at_first(const scripted_call *call, void *s) {
    return ((script *)s)->seconds < 1 ? spiking(call, NULL) : 0.1 * MS;
}

TEST(a_pair_that_its_share_left_undecided_gets_what_the_later_ones_leave) {
    double ends[4] = {0};
    script s = gate_of(noisy_at_first, NULL, &pl_worker_engine);
    s.context = &s;
    s.time_limit = 8;
    play_run(&s, 4, ends);
    /* Each of the others takes half a second, and so does its second try. */
    assert_true(ends[0] > 2 && ends[3] > ends[2] + 0.4 && ends[3] < 5);
    forget(&s);
}

/* A command's time alone and beside the other side, for each side. */
typedef struct {
    double alone[PL_SIDES], shared[PL_SIDES];
    double noise_alone;
} sharing;

static double by_company(const scripted_call *call, void *context) {
    const sharing *c = context;
    if (call->shares_a_core) return c->shared[call->variant] * MS;
    double luck = sin(2.3 * (double)call->calls_in_all * (call->variant + 1));
    return c->alone[call->variant] * MS * (1 + c->noise_alone * luck);
}

static script sharing_gate(sharing *c, uint64_t guarded_runs) {
    script s = gate_of(by_company, c, &pl_command_engine);
    s.guarded_runs = guarded_runs;
    s.threshold = 0.01;
    s.budget_seconds = 5;
    return s;
}

TEST(sharing_a_core_shows_what_turns_cannot) {
    sharing close = {{100, 102}, {100, 102}, 0.1};
    assert_within(expect_verdict(sharing_gate(&close, 1000), "slower", 8).ratio.value, 1.02, 1e-9);
    script in_turns = sharing_gate(&close, 0);
    in_turns.time_limit = in_turns.budget_seconds;
    expect_verdict(in_turns, "inconclusive", 0);
}

TEST(turns_prevail_where_sharing_changes_the_ratio_or_the_times) {
    sharing crowded = {{100, 115}, {120, 120}, 0};
    assert_within(expect_verdict(sharing_gate(&crowded, 1000), "slower", 0).ratio.value, 1.15,
                  1e-9);
    sharing mostly_waiting = {{100, 100}, {10, 10.2}, 0};
    expect_verdict(sharing_gate(&mostly_waiting, 1000), "same", 0);
}

static double twice_as_fast_from_the_first_control(const scripted_call *call, void *has_begun) {
    *(bool *)has_begun |= !call->shares_a_core && call->calls_in_all > 1;
    return by_company(call, &(sharing){{100, 102}, {100, 102}, 0.1}) / (*(bool *)has_begun ? 2 : 1);
}

TEST(a_change_in_the_machine_is_not_taken_for_an_effect_of_sharing) {
    script s = sharing_gate(NULL, 1000);
    s.times = twice_as_fast_from_the_first_control;
    s.context = &(bool){false};
    assert_within(expect_verdict(s, "slower", 0).ratio.value, 1.02, 1e-9);
}

TEST(a_run_that_its_guard_refuses_sends_the_pair_back_to_turns) {
    sharing hidden = {{100, 110}, {100, 100}, 0};
    for (uint64_t allowed = 1; allowed < 45; allowed += 3) {
        script s = sharing_gate(&hidden, allowed);
        assert_within(expect_verdict(s, "slower", 0).ratio.value, 1.1, 1e-9);
    }
}

TEST(controls_that_time_left_in_dispute_stay_in_the_interval) {
    script s = sharing_gate(&(sharing){{100, 140}, {100, 100}, 0}, 1000);
    s.time_limit = 4;
    rating got = expect_verdict(s, "inconclusive", 0);
    assert_within(got.ratio.high, 1.4, 1e-5);
    assert_false(got.passes);
}

/* In microseconds, for each side. */
typedef struct {
    double first[PL_SIDES], later[PL_SIDES];
} two_times;

static double by_memory(const scripted_call *call, void *context) {
    const two_times *t = context;
    return 1e3 * (call->is_first ? t->first : t->later)[call->variant];
}

TEST(a_verdict_needs_both_first_calls_and_later_ones) {
    const struct {
        two_times times;
        const char *verdict;
        bool passes;
    } rows[] = {{{{100, 300}, {100, 2}}, "inconclusive", false},
                {{{100, 100}, {100, 2}}, "inconclusive", true},
                {{{100, 50}, {100, 2}}, "faster", true},
                {{{100, 300}, {2, 2}}, "inconclusive", false},
                {{{100, 300}, {2, 4}}, "slower", false},
                {{{100, 100}, {2, 2}}, "same", true},
                {{{100, 105}, {100, 105}}, "slower", false}};
    for (size_t i = 0; i < PL_LENGTH(rows); i++) {
        two_times times = rows[i].times;
        script s = gate_of(by_memory, &times, &pl_worker_engine);
        s.writes_state = true;
        s.budget_seconds = 0.2;
        assert_int_equal(expect_verdict(s, rows[i].verdict, 0).passes, rows[i].passes);
    }
}

TEST(a_race_shows_both_times_and_no_winner_that_only_one_supports) {
    script s = gate_of(by_memory, &(two_times){{100, 300}, {100, 2}}, &pl_worker_engine);
    s.lineup = PL_RIVALS;
    s.writes_state = true;
    s.budget_seconds = 0.2;
    play(&s);
    const pl_result *plain = &s.m.results[0], *memo = &s.m.results[1];
    assert_true(plain->caution == PL_NO_REASON && isnan(plain->later_call_ns));
    assert_int_equal(memo->caution, PL_REMEMBERS_ANSWERS);
    assert_within(memo->time_ns.value, 300e3, 1e-9);
    assert_within(memo->later_call_ns, 2e3, 1e-9);
    assert_true(pl_variants_tie(&s.m, 0, 1));
    forget(&s);
}

/* The machine stalls one copy's very first pass. */
static double stalled_once(const scripted_call *call, void *context) {
    (void)context;
    bool stalls = call->variant == 1 && call->calls_in_all == 0;
    return stalls ? 9 * MS : 50;
}

TEST(one_disturbed_pass_does_not_set_the_size_of_a_copys_batches) {
    script s = {stalled_once, NULL, 2, 256, .budget_seconds = 0.2};
    play(&s);
    const pl_sample *last = &s.ran.items[s.ran.count - 1];
    for (const pl_sample *batch = last; batch->round == last->round; batch--)
        assert_in_range(batch->count * batch->passes, 25000, 35000);
    forget(&s);
}

static double first_runs(const scripted_call *call, void *ms) {
    return call->calls_in_all == 0 ? ((double *)ms)[call->variant] * MS : MS;
}

TEST(a_first_run_that_does_the_work_passes_only_if_it_is_not_far_slower) {
    script s = gate_of(first_runs, (double[]){300, 320}, &pl_command_engine);
    assert_true(expect_verdict(s, "inconclusive", 0).passes);
    s.context = (double[]){100, 1000};
    assert_false(expect_verdict(s, "inconclusive", 0).passes);
}

RUN_TESTS(cmocka_unit_test(the_next_step_follows_from_the_need_the_controls_and_the_time),
          shell_test(a_row_that_rules_out_a_large_slowdown_passes_within_its_budget),
          shell_test(a_row_that_does_not_is_measured_for_ten_budgets_and_does_not_pass),
          shell_test(overtime_finds_the_slow_tail_that_the_budget_leaves_open),
          shell_test(a_reading_past_the_threshold_is_measured_until_it_is_shown_or_gone),
          shell_test(too_few_rounds_for_a_change_are_no_pass),
          shell_test(a_pair_that_its_share_left_undecided_gets_what_the_later_ones_leave),
          shell_test(sharing_a_core_shows_what_turns_cannot),
          shell_test(turns_prevail_where_sharing_changes_the_ratio_or_the_times),
          shell_test(a_change_in_the_machine_is_not_taken_for_an_effect_of_sharing),
          shell_test(a_run_that_its_guard_refuses_sends_the_pair_back_to_turns),
          shell_test(controls_that_time_left_in_dispute_stay_in_the_interval),
          shell_test(a_verdict_needs_both_first_calls_and_later_ones),
          shell_test(a_race_shows_both_times_and_no_winner_that_only_one_supports),
          shell_test(one_disturbed_pass_does_not_set_the_size_of_a_copys_batches),
          shell_test(a_first_run_that_does_the_work_passes_only_if_it_is_not_far_slower))
