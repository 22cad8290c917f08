/* The gate's procedure and the history's steps, on seeded noise instead of a clock. */
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "bench/gate/contest.h"
#include "bench/statistics/steps.h"
#include "bench/statistics/strata.h"
#include "generators/random.h"
#include "tests/support/test.h"

static double normal(pl_random *random) {
    double sum = 0;
    for (int i = 0; i < 12; i++) sum += pl_random_below(random, 1 << 20) / (double)(1 << 20);
    return sum - 6;
}

/* What a simulated benchmark is like. */
typedef struct {
    double ratios[2];    /* the true one in each set of layouts */
    double noise;        /* of one pair of workers */
    double second_noise; /* more of it, in the second round alone */
    size_t layouts;      /* 1 unless stated */
    bool unlucky;        /* one worker in twenty is a fifth slower for life */
    bool moved;          /* one layout is a tenth slower, and on each side another */
} world;

typedef struct {
    pl_contest contest;
    pl_random random;
    world w;
    int rounds; /* so far, where there is one benchmark */
} simulation;

static const double SAMPLE_SECONDS = 0.15;

static double two_seconds(pl_contest *contest, size_t index) {
    (void)contest;
    (void)index;
    return 2;
}

static bool draw(pl_contest *contest, size_t index, pl_round round, pl_pairs *pairs,
                 pl_error *error) {
    (void)index;
    simulation *s = (simulation *)contest;
    s->rounds = round.first ? 1 : s->rounds + 1;
    double noise = s->w.noise + (s->rounds == 2 ? s->w.second_noise : 0);
    for (uint32_t i = 0; i < round.fewest_samples || i < round.seconds / SAMPLE_SECONDS; i++) {
        double drift = 1000 * exp(0.3 * normal(&s->random));
        for (size_t layout = 0; layout == 0 || layout < s->w.layouts; layout++) {
            double ns[] = {drift,
                           drift * s->w.ratios[round.layout_set] * exp(noise * normal(&s->random))};
            for (size_t side = 0; side < PL_SIDES; side++) {
                if (s->w.unlucky && pl_random_below(&s->random, 20) == 0) ns[side] *= 1.2;
                if (s->w.moved && (layout + round.layout_set) % PL_LAYOUTS_IN_SET == side)
                    ns[side] *= 1.1;
            }
            if (!pl_pairs_add(&pairs[layout], ns, error)) return false;
        }
    }
    return true;
}

enum { TRIALS = 400 };

/* In how many of the trials some benchmark gets this verdict. */
static int trials_with(pl_verdict verdict, world w, size_t benchmarks) {
    simulation s = {.contest = {.budget = two_seconds, .time = draw}, .w = w};
    int found = 0, kept = dup(STDERR_FILENO), null = open("/dev/null", O_WRONLY);
    dup2(null, STDERR_FILENO);
    for (int trial = 0; trial < TRIALS; trial++) {
        pl_comparison comparison = {.threshold = 0.03};
        pl_error error;
        s.contest.comparison = &comparison;
        for (size_t i = 0; i < benchmarks; i++)
            assert_non_null(pl_comparison_add(&comparison, "b", true, true, &error));
        assert_true(pl_hold_contest(&s.contest, NULL, &error));
        bool any = false;
        for (size_t i = 0; i < benchmarks; i++) any |= comparison.rows.items[i].verdict == verdict;
        found += any;
        pl_comparison_free(&comparison);
    }
    dup2(kept, STDERR_FILENO);
    close(kept);
    close(null);
    return found;
}

static world plain(double first, double second, double noise) {
    return (world){.ratios = {first, second}, .noise = noise};
}

static world laid_out(double ratio, double noise) {
    return (world){.ratios = {ratio, ratio},
                   .noise = noise,
                   .layouts = PL_LAYOUTS_IN_SET,
                   .unlucky = true,
                   .moved = true};
}

TEST(noise_alone_seldom_raises_an_alarm) {
    assert_in_range(trials_with(PL_SLOWER, plain(1, 1, 0.2), 1), 0, TRIALS / 50);
    assert_in_range(trials_with(PL_SLOWER, plain(1, 1, 0.2), 30), 0, TRIALS / 20);
    assert_in_range(trials_with(PL_SLOWER, laid_out(1, 0.2), 1), 0, TRIALS / 50);
    assert_int_equal(trials_with(PL_SAME, plain(1, 1, 0.005), 1), TRIALS);
}

TEST(a_real_change_is_found) {
    assert_in_range(trials_with(PL_SLOWER, plain(1.05, 1.05, 0.015), 1), TRIALS * 98 / 100, TRIALS);
    assert_in_range(trials_with(PL_FASTER, plain(0.95, 0.95, 0.015), 1), TRIALS * 98 / 100, TRIALS);
}

TEST(unlucky_workers_and_moved_code_neither_hide_a_change_nor_make_one) {
    assert_in_range(trials_with(PL_SLOWER, laid_out(1.05, 0.02), 1), TRIALS * 99 / 100, TRIALS);
    assert_in_range(trials_with(PL_SAME, laid_out(1, 0.02), 1), TRIALS * 99 / 100, TRIALS);
}

TEST(a_third_round_finds_what_noise_hid) {
    world burst = {.ratios = {1.05, 1.05}, .noise = 0.005, .second_noise = 0.5};
    assert_in_range(trials_with(PL_SLOWER, burst, 1), TRIALS * 98 / 100, TRIALS);
    assert_in_range(trials_with(PL_SLOWER, plain(1.05, 1.05, 0.05), 1), TRIALS * 85 / 100, TRIALS);
}

TEST(same_is_shown_and_never_assumed) {
    assert_int_equal(trials_with(PL_SAME, plain(1, 1, 0.5), 1), 0);
    assert_int_equal(trials_with(PL_SAME, plain(1.02, 1.02, 0.001), 1), TRIALS);
}

TEST(a_slowdown_in_one_set_of_layouts_is_neither_an_alarm_nor_the_same) {
    assert_int_equal(trials_with(PL_INCONCLUSIVE, plain(1.1, 1, 0.002), 1), TRIALS);
    assert_int_equal(trials_with(PL_INCONCLUSIVE, plain(0.96, 1.2, 0.002), 1), TRIALS);
    assert_int_equal(trials_with(PL_SLOWER, plain(0.9, 1.1, 0.002), 1), 0);
}

TEST(the_rule_for_one_interval) {
    assert_int_equal(pl_judge_ratio((pl_interval){1.04, 1.001, 1.08}, 0.03), PL_SLOWER);
    assert_int_equal(pl_judge_ratio((pl_interval){1.04, 0.999, 1.08}, 0.03), PL_INCONCLUSIVE);
    assert_int_equal(pl_judge_ratio((pl_interval){1.02, 1.01, 1.04}, 0.03), PL_INCONCLUSIVE);
    assert_int_equal(pl_judge_ratio((pl_interval){1.02, 1.01, 1.029}, 0.03), PL_SAME);
    assert_int_equal(pl_judge_ratio((pl_interval){0.96, 0.9, 0.99}, 0.03), PL_FASTER);
    assert_int_equal(pl_judge_ratio((pl_interval){1, 1, 1}, 0), PL_SAME);
}

TEST(the_interval_of_parts_holds_about_95_times_in_100) {
    enum { LONGEST_PART = 20, DRAWS = 2000 };
    pl_random random = {0};
    double over[PL_LAYOUTS_IN_SET][LONGEST_PART], under[LONGEST_PART], scratch[2 * LONGEST_PART];
    for (size_t i = 0; i < LONGEST_PART; i++) under[i] = 1;
    for (size_t count = 6; count <= LONGEST_PART; count++) {
        for (size_t parts = 1; parts <= PL_LAYOUTS_IN_SET; parts *= PL_LAYOUTS_IN_SET) {
            int held = 0;
            for (int trial = 0; trial < DRAWS; trial++) {
                pl_stratum strata[PL_LAYOUTS_IN_SET];
                for (size_t part = 0; part < parts; part++) {
                    for (size_t i = 0; i < count; i++)
                        over[part][i] =
                            exp(normal(&random) * (pl_random_below(&random, 10) ? 0.01 : 0.1));
                    strata[part] = (pl_stratum){over[part], under};
                }
                pl_interval ratio =
                    pl_stratified_ratio((pl_strata){strata, parts, count}, PL_CONFIDENCE, scratch);
                held += ratio.low <= 1 && 1 <= ratio.high;
            }
            assert_in_range(held, DRAWS * 92 / 100, DRAWS * 99 / 100);
        }
    }
}

TEST(drift_widens_with_the_number_of_benchmarks) {
    pl_interval exact = {100, 100, 100};
    assert_true(fabs(pl_unpaired_ratio(exact, exact, 0.25, 0.95).high - 1.25) < 1e-6);
    /* The normal quantiles are 2.575829 and 1.959964. */
    assert_true(fabs(pl_unpaired_ratio(exact, exact, 0.25, 0.99).high -
                     pow(1.25, 2.575829 / 1.959964)) < 1e-6);
}

enum { LONGEST = 60 };

/* The number of steps, and the place of the last. */
static size_t steps_in(const double *values, size_t count, size_t *last) {
    double levels[LONGEST], scratch[PL_STEP_SCRATCH * (LONGEST + 1)];
    size_t steps = 0;
    pl_find_levels(values, count, 0.03, levels, scratch);
    for (size_t i = 1; i < count; i++)
        if (levels[i] != levels[i - 1]) steps++, *last = i;
    return steps;
}

TEST(steps_are_found_where_they_are) {
    size_t at = 0;
    assert_int_equal(steps_in((double[]){5, 5, 6, 6}, 4, &at), 1);
    assert_int_equal(at, 2);
    assert_int_equal(steps_in((double[]){100, 101, 99, 150, 149, 151, 150, 100, 99, 101}, 10, &at),
                     2);
    assert_int_equal(at, 7);
    assert_int_equal(steps_in((double[]){100, 101, 99, 300, 100, 101, 99, 300}, 8, &at), 0);
    assert_int_equal(steps_in((double[]){100, 100, 100, 102, 102, 102}, 6, &at), 0);
    assert_int_equal(steps_in((double[]){1}, 1, &at), 0);
}

TEST(noise_seldom_makes_a_step_or_hides_one) {
    pl_random random = {0};
    for (size_t count = 8; count <= LONGEST; count += 13) {
        int false_steps = 0, found = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double values[LONGEST];
            size_t at = 0;
            for (size_t i = 0; i < count; i++) values[i] = exp(0.05 * normal(&random));
            false_steps += steps_in(values, count, &at) > 0;
            for (size_t i = count / 2; i < count; i++) values[i] *= 1.6;
            found += steps_in(values, count, &at) == 1 && at == count / 2;
        }
        assert_in_range(false_steps, 0, TRIALS / 20);
        assert_in_range(found, TRIALS * 8 / 10, TRIALS);
    }
}

RUN_TESTS(cmocka_unit_test(noise_alone_seldom_raises_an_alarm),
          cmocka_unit_test(a_real_change_is_found),
          cmocka_unit_test(unlucky_workers_and_moved_code_neither_hide_a_change_nor_make_one),
          cmocka_unit_test(a_third_round_finds_what_noise_hid),
          cmocka_unit_test(same_is_shown_and_never_assumed),
          cmocka_unit_test(a_slowdown_in_one_set_of_layouts_is_neither_an_alarm_nor_the_same),
          cmocka_unit_test(the_rule_for_one_interval),
          cmocka_unit_test(the_interval_of_parts_holds_about_95_times_in_100),
          cmocka_unit_test(drift_widens_with_the_number_of_benchmarks),
          cmocka_unit_test(steps_are_found_where_they_are),
          cmocka_unit_test(noise_seldom_makes_a_step_or_hides_one))
