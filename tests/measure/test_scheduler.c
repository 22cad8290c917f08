/* The scheduler, from stated times to saved runs and verdicts. No test reads a clock. */
#include <math.h>

#include "bench/measure/summary.h"
#include "bench/statistics/looks.h"
#include "tests/support/scripted.h"
#include "tests/support/shell.h"

#define MS 1e6

/* A variant's usual time, and what else it costs. */
typedef struct {
    double ns[3];
    uint32_t odd_one;
    uint64_t every,
        after; /* calls of the odd one, in a life or else in all, that cost `extra_ns` */
    bool in_all;
    double extra_ns;
    double drift; /* as a share, for each call of any variant */
    uint64_t calls;
} costs;

static double by_costs(const scripted_call *call, void *context) {
    costs *c = context;
    uint64_t before = c->in_all ? call->calls_in_all : call->calls_in_life;
    bool extra = call->variant == c->odd_one && before >= c->after && c->every &&
                 (before - c->after) % c->every == 0;
    return (c->ns[call->variant] + extra * c->extra_ns) * (1 + c->drift * (double)c->calls++);
}

static script gate_of(costs *c, uint32_t instances) {
    return (script){by_costs,           c, 2, instances, .lineup = PL_PAIR, .threshold = 0.03,
                    .budget_seconds = 2};
}

TEST(a_speed_up_is_the_baseline_over_the_row_and_a_gate_new_over_base) {
    script s = {by_costs, &(costs){.ns = {4000, 1000, 8000}}, 3, 10, .budget_seconds = 0.5};
    play(&s);
    assert_within(s.m.results[1].speedup.value, 4, 1e-9);
    assert_within(s.m.results[2].speedup.high, 0.5, 1e-9);
    assert_within(s.m.results[2].time_ns.value, 8000, 1e-9);
    forget(&s);
    assert_within(
        expect_verdict(gate_of(&(costs){.ns = {1e5, 1.25e5}}, 16), "slower", 0).ratio.value, 1.25,
        1e-9);
    assert_within(
        expect_verdict(gate_of(&(costs){.ns = {1.25e5, 1e5}}, 16), "faster", 0).ratio.value, 0.8,
        1e-9);
}

static double by_instance(const scripted_call *call, void *context) {
    (void)context;
    return call->instance == 7 && call->variant == 1 ? 50 * MS : 1 * MS;
}

TEST(every_timed_batch_is_kept_and_every_instance_counts_alike) {
    for (uint32_t instances = 9; instances < 40; instances += 15) {
        script s = {by_instance,        NULL, 2, instances, .lineup = PL_PAIR, .laid_out = true,
                    .budget_seconds = 2};
        play(&s);
        /* Each process has one batch to warm up. */
        assert_int_equal(s.m.samples.count + s.starts, s.ran.count);
        assert_int_equal(s.starts, s.m.samples.rounds * PL_SIDES * PL_LAYOUTS_IN_SET);
        assert_within(rate_saved(&s, "run").ratio.value, (instances + 49.0) / instances, 1e-9);
        forget(&s);
    }
}

TEST(turns_are_shuffled_and_then_mirrored) {
    script s = {by_costs, &(costs){.ns = {MS, MS, MS}}, 3, .budget_seconds = 0.39};
    size_t led[3] = {0};
    play(&s);
    assert_int_equal(s.ran.count % 12, 0);
    for (const pl_sample *turn = s.ran.items; turn < s.ran.items + s.ran.count; turn += 6) {
        for (int place = 0; place < 3; place++)
            assert_int_equal(turn[place].variant, turn[5 - place].variant);
        assert_int_equal(1 << turn[0].variant | 1 << turn[1].variant | 1 << turn[2].variant, 7);
        led[turn->variant]++;
    }
    for (int i = 0; i < 3; i++) assert_in_range(led[i], s.ran.count / 36, s.ran.count / 12);
    forget(&s);
}

/* The machine ends up several times as slow as it began. */
TEST(drift_neither_hides_a_difference_nor_makes_one) {
    script s = {by_costs, &(costs){.ns = {1e5, 1e5, 1.02e5}, .drift = 3e-4}, 3, 4,
                .budget_seconds = 2};
    play(&s);
    assert_true(pl_variants_tie(&s.m, 0, 1));
    assert_false(pl_variants_tie(&s.m, 0, 2));
    assert_within(s.m.results[2].speedup.value, 1 / 1.02, 0.002);
    forget(&s);
}

TEST(a_gate_stops_at_the_first_look_that_can_decide) {
    expect_verdict(gate_of(&(costs){.ns = {1e5, 1.05e5}}, 16), "slower", 8);
    expect_verdict(gate_of(&(costs){.ns = {1e5, 1.01e5}}, 16), "same", 8);
    script among_many = gate_of(&(costs){.ns = {1e5, 1.05e5}}, 16);
    among_many.pairs = 30;
    expect_verdict(among_many, "slower", 16);
    /* Slow commands get the fewest rounds that can show a change, whatever the budget. */
    expect_verdict(gate_of(&(costs){.ns = {1000 * MS, 2000 * MS}}, 0), "slower", 6);
}

static double wavering(const scripted_call *call, void *context) {
    (void)context;
    return call->variant == 0 ? 1e5 : 0.8e5 + 0.05e5 * (call->round * 7 % 9);
}

TEST(what_is_not_clear_takes_the_budget_and_no_more) {
    script s = {wavering, NULL, 2, 16, .lineup = PL_PAIR, .threshold = 0.03, .budget_seconds = 2};
    play(&s);
    assert_string_equal(rate_saved(&s, "run").verdict, "inconclusive");
    assert_true(s.seconds > 1.85 && s.seconds <= 2.01);
    forget(&s);
    s = (script){by_costs, &(costs){.ns = {1e5, 3e5}}, 2, 16, .budget_seconds = 2};
    play(&s);
    assert_true(s.seconds > 1.85 && s.seconds <= 2.01);
    forget(&s);
    s = (script){by_costs, &(costs){.ns = {1000 * MS}}, 1, .budget_seconds = 2};
    play(&s);
    assert_int_equal(s.m.samples.rounds, 10);
    forget(&s);
}

static double one_set_slower(const scripted_call *call, void *context) {
    (void)context;
    return call->variant == 1 && call->layout >= PL_LAYOUTS_IN_SET ? 1.1e5
                                                                   : 1.001e5 - 100 * !call->variant;
}

static double moved_code(const scripted_call *call, void *context) {
    (void)context;
    return call->layout % PL_LAYOUTS_IN_SET == call->variant ? 1.4e5 : 1e5;
}

TEST(layouts_cancel_and_one_set_alone_is_neither_an_alarm_nor_the_same) {
    script s = {moved_code,
                NULL,
                2,
                16,
                .lineup = PL_PAIR,
                .laid_out = true,
                .may_age = true,
                .threshold = 0.03,
                .budget_seconds = 2};
    assert_within(expect_verdict(s, "same", 8).ratio.value, 1, 1e-9);
    s.times = one_set_slower;
    expect_verdict(s, "inconclusive", 0);
}

TEST(a_time_limit_is_never_passed) {
    script s = gate_of(&(costs){.ns = {300 * MS, 330 * MS}}, 0);
    s.time_limit = 3;
    /* After the first runs, three rounds fit. A fourth is not begun. */
    play(&s);
    assert_int_equal(s.m.samples.rounds, 3);
    assert_within(s.seconds, 4 * 0.63, 1e-9);
    assert_string_equal(rate_saved(&s, "run").verdict, "inconclusive");
    forget(&s);
    s = gate_of(&(costs){.ns = {300 * MS, 330 * MS}}, 0);
    s.time_limit = 1;
    assert_false(expect_verdict(s, "inconclusive", 0).passes);
}

TEST(a_round_that_overruns_is_dropped_unless_it_shows_the_slowdown) {
    costs stall = {
        .ns = {10 * MS, 10 * MS}, .after = 20, .every = 1000, .in_all = true, .extra_ns = 1e5 * MS};
    script s = gate_of(&stall, 0);
    s.time_limit = 2;
    play(&s);
    assert_true(s.seconds == 2 && s.m.samples.rounds > 0 && s.m.samples.count < s.ran.count);
    assert_int_equal(s.m.samples.subtotals.items[s.m.samples.subtotals.count - 1].round,
                     s.m.samples.rounds - 1);
    assert_true(rate_saved(&s, "run").passes);
    forget(&s);
    /* In a round, and in the very first run. */
    stall.odd_one = PL_NEW;
    for (int i = 0; i < 2; i++, stall.after = 0) {
        s = gate_of(&stall, 0);
        s.time_limit = 2;
        assert_true(isinf(expect_verdict(s, "slower", 0).ratio.high));
    }
}

TEST(cases_share_a_time_limit_and_hand_on_what_they_spare) {
    pl_time_share share = {.deadline = 104, .budgets_ahead = 8};
    pl_schedule first = pl_share_time(&share, 2, PL_PAIR, 100);
    assert_true(first.budget_seconds == 1 && first.share_ends == 101 && first.deadline == 102);
    assert_true(pl_share_time(&share, 6, PL_PAIR, 101).deadline == 104);
    share = (pl_time_share){.deadline = INFINITY, .budgets_ahead = 4, .spare_seconds = 3};
    assert_true(pl_share_time(&share, 2, PL_PAIR, 100).spare_seconds == 2);
}

TEST(a_cost_on_one_run_in_many_is_paid) {
    costs c = {.ns = {20 * MS, 20 * MS},
               PL_NEW,
               .every = 8,
               .after = 7,
               .in_all = true,
               .extra_ns = 60 * MS,
               .drift = 1e-5};
    script s = gate_of(&c, 0);
    s.budget_seconds = 4;
    assert_within(expect_verdict(s, "slower", 0).ratio.value, 1.375, 0.05);
    /* However its period falls among the rounds. */
    for (int halves = 10; halves < 28; halves++) {
        s.budget_seconds = halves / 2.0;
        expect_verdict(s, "slower", 0);
    }
    /* Seen once, it may be the machine's, but then nothing is the same. */
    c.every = c.after = 30;
    expect_verdict(gate_of(&c, 0), "inconclusive", 0);
    /* The usual run is slower, and yet the mean is faster. */
    c = (costs){.ns = {20 * MS, 22 * MS},
                PL_BASE,
                .every = 6,
                .after = 5,
                .in_all = true,
                .extra_ns = 90 * MS};
    s = gate_of(&c, 0);
    s.budget_seconds = 6;
    expect_verdict(s, "faster", 0);
}

TEST(a_cost_that_only_a_long_life_meets_lengthens_the_rounds) {
    costs c = {.ns = {1e4, 1e4}, PL_NEW, .every = 10000, .after = 10000, .extra_ns = 100 * MS};
    script s = gate_of(&c, 16);
    s.laid_out = s.may_age = true;
    assert_true(expect_verdict(s, "slower", 6).ratio.low > 1.5);
    s = (script){by_costs, &c, 2, 16, .may_age = true, .budget_seconds = 2};
    play(&s);
    assert_true(s.m.results[1].speedup.high < 0.7);
    forget(&s);
}

TEST(a_long_round_that_the_time_limit_cuts_off_leaves_nothing_the_same) {
    costs c = {.ns = {1e4, 1e4}, PL_BASE, .every = 10000, .after = 10000, .extra_ns = 1e4 * MS};
    script s = gate_of(&c, 16);
    s.may_age = true;
    s.time_limit = 2;
    expect_verdict(s, "inconclusive", 8);
    c.every = 0;
    expect_verdict(s, "same", 8);
}

TEST(a_large_cost_that_is_met_only_twice_is_in_the_figure) {
    costs c = {.ns = {100 * MS, 100 * MS},
               1,
               .every = 5,
               .after = 4,
               .in_all = true,
               .extra_ns = 500 * MS};
    script s = {by_costs, &c, 2, .budget_seconds = 2};
    play(&s);
    assert_int_equal(s.m.samples.rounds, 10);
    assert_within(s.m.results[1].time_ns.value, 200 * MS, 1e-9);
    assert_within(s.m.results[1].speedup.value, 0.5, 1e-9);
    forget(&s);
}

TEST(a_rate_from_one_batch_follows_the_time_of_all) {
    script s = {by_costs, &(costs){.ns = {MS}}, 1, .budget_seconds = 0.1};
    play(&s);
    pl_result *r = s.m.results;
    r->counters = json_pack("{s:f, s:f}", "bytes_per_second", 2e3, "nodes", 7.0);
    r->counted_ns = MS / 2;
    pl_summarise(&s.m);
    assert_within(json_real_value(json_object_get(r->counters, "bytes_per_second")), 1e3, 1e-9);
    assert_within(json_real_value(json_object_get(r->counters, "nodes")), 7, 0);
    forget(&s);
}

TEST(a_cold_first_call_is_not_timed_and_a_first_run_that_does_the_work_is_not_the_same) {
    costs c = {.ns = {1e5, 1e5}, PL_NEW, .every = UINT32_MAX, .extra_ns = 100 * MS};
    script s = gate_of(&c, 16);
    s.may_age = true;
    assert_within(expect_verdict(s, "same", 0).ratio.value, 1, 1e-9);
    c.in_all = true;
    expect_verdict(gate_of(&c, 0), "inconclusive", 0);
}

TEST(a_variant_that_fails_later_loses_its_times_and_the_rest_finish) {
    costs c = {
        .ns = {MS, MS, 2 * MS}, 1, .every = 1, .after = 50, .in_all = true, .extra_ns = -2 * MS};
    script s = {by_costs, &c, 3, .budget_seconds = 1};
    play(&s);
    assert_true(s.m.results[1].status.code == PL_CRASH && isnan(s.m.results[1].time_ns.value));
    assert_within(s.m.results[2].speedup.value, 0.5, 1e-9);
    forget(&s);
    expect_verdict(gate_of(&c, 0), "failed", 0);
}

static double normal(pl_random *random) {
    double u = (pl_random_below(random, 1 << 30) + 0.5) / (1 << 30);
    return sqrt(-2 * log(u)) * cos(2 * M_PI * pl_random_below(random, 1 << 30) / (1 << 30));
}

/* 1% of noise between the sides in a round, and one process in twenty a fifth slower for life. */
typedef struct {
    pl_random random;
    double change, luck[PL_SIDES];
} weather;

static double in_weather(const scripted_call *call, void *context) {
    weather *w = context;
    if (call->calls_in_life == 0)
        w->luck[call->variant] =
            exp(0.007 * normal(&w->random)) * (pl_random_below(&w->random, 20) ? 1 : 1.2);
    return 5 * MS * w->luck[call->variant] * (call->variant == PL_NEW ? 1 + w->change : 1);
}

static int times_in_200(const char *verdict, double change, double threshold) {
    weather w = {.change = change};
    int times = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        script s = {
            in_weather,          &w,          2, 1, .lineup = PL_PAIR, .threshold = threshold,
            .budget_seconds = 3, .seed = seed};
        play(&s);
        double figures[PL_SIDES][PL_MOST_ROUNDS];
        for (size_t side = 0; side < PL_SIDES; side++)
            memcpy(figures[side], s.m.results[side].round_ns, sizeof figures[side]);
        pl_evidence evidence = {
            {figures[PL_BASE], figures[PL_NEW], s.m.samples.rounds, false}, threshold, .pairs = 1};
        times += strcmp(pl_verdict_name(pl_last_look(&evidence).verdict), verdict) == 0;
        forget(&s);
    }
    return times;
}

TEST(noise_seldom_raises_an_alarm_or_hides_a_slowdown) {
    assert_in_range(times_in_200("slower", 0, 0.005), 0, 1);
    assert_in_range(times_in_200("same", 0, 0.03), 190, 200);
    assert_in_range(times_in_200("slower", 0.02, 0.01), 180, 200);
    assert_in_range(times_in_200("slower", 0.05, 0.03), 196, 200);
    assert_int_equal(times_in_200("same", 0.04, 0.03), 0);
}

static double by_number(const scripted_call *call, void *context) {
    (void)context;
    return (100 + call->variant) * MS / 1000;
}

TEST(many_variants_meet_every_round_but_few_live_at_once) {
    script s = {by_number, NULL, 100, 4, .budget_seconds = 2};
    play(&s);
    assert_in_range(s.most_live, 2, PL_MOST_ALIVE);
    for (size_t i = 0; i < s.variants; i++)
        for (size_t round = 0; round < s.m.samples.rounds; round++)
            assert_within(s.m.results[i].round_ns[round], (100.0 + (double)i) * 1000, 1e-9);
    forget(&s);
}

RUN_TESTS(
    shell_test(a_speed_up_is_the_baseline_over_the_row_and_a_gate_new_over_base),
    shell_test(every_timed_batch_is_kept_and_every_instance_counts_alike),
    shell_test(turns_are_shuffled_and_then_mirrored),
    shell_test(drift_neither_hides_a_difference_nor_makes_one),
    shell_test(a_gate_stops_at_the_first_look_that_can_decide),
    shell_test(what_is_not_clear_takes_the_budget_and_no_more),
    shell_test(layouts_cancel_and_one_set_alone_is_neither_an_alarm_nor_the_same),
    shell_test(a_time_limit_is_never_passed),
    shell_test(a_round_that_overruns_is_dropped_unless_it_shows_the_slowdown),
    shell_test(cases_share_a_time_limit_and_hand_on_what_they_spare),
    shell_test(a_cost_on_one_run_in_many_is_paid),
    shell_test(a_cost_that_only_a_long_life_meets_lengthens_the_rounds),
    shell_test(a_long_round_that_the_time_limit_cuts_off_leaves_nothing_the_same),
    shell_test(a_large_cost_that_is_met_only_twice_is_in_the_figure),
    shell_test(a_rate_from_one_batch_follows_the_time_of_all),
    shell_test(a_cold_first_call_is_not_timed_and_a_first_run_that_does_the_work_is_not_the_same),
    shell_test(a_variant_that_fails_later_loses_its_times_and_the_rest_finish),
    shell_test(noise_seldom_raises_an_alarm_or_hides_a_slowdown),
    shell_test(many_variants_meet_every_round_but_few_live_at_once))
