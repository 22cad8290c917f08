#include <math.h>

#include "bench/display/units.h"
#include "bench/statistics/looks.h"
#include "tests/support/shell.h"

#define ORACLE "'" PL_PYTHON "' '" PL_TESTS_FOLDER "/statistics/oracle.py'"

static void assert_near(double value, double right) {
    require(fabs(value - right) <= 1e-8 * fabs(right), "%.12g is not %.12g", value, right);
}

TEST(the_ranks_agree_with_scipy_and_swapping_the_sides_inverts_any_estimate) {
    double over[PL_MOST_ROUNDS] = {0}, under[PL_MOST_ROUNDS] = {0};
    char *at = (char *)expect(0, ORACLE " series").out;
    size_t series = 0;
    for (size_t count; (count = strtoul(at, &at, 10)) > 0; series++) {
        double confidence = strtod(at, &at);
        for (size_t i = 0; i < 2 * count; i++)
            (i < count ? over : under)[i % count] = strtod(at, &at);
        pl_interval ratio = pl_estimate(over, under, count, confidence);
        assert_near(ratio.value, strtod(at, &at));
        assert_near(ratio.low, strtod(at, &at));
        assert_near(ratio.high, strtod(at, &at));

        for (size_t i = 0; i < count; i += 5) over[i] *= 3;
        ratio = pl_estimate(over, under, count, confidence);
        pl_interval inverse = pl_estimate(under, over, count, confidence);
        assert_near(inverse.value * ratio.value, 1);
        assert_near(inverse.low * ratio.high, 1);
    }
    assert_int_equal(series, 44);
}

TEST(scipy_gets_the_summary_from_the_samples) {
    expect(0, "puzzlelab gen --puzzle lock --count 30 | puzzlelab bench --input - --solver "
              "bfs-bitset,bfs-hashset,astar "
              "--budget 0.2 --out run");
    assert_string_equal(expect(0, ORACLE " check run").out, "3 rows agree\n");
    const char *ends = columns(expect(0, "puzzlelab bench --puzzle lock --count 10 --solver "
                                         "bfs-bitset --budget 0.01 --format csv")
                                   .out,
                               "ci_low_ns pool_low_ns");
    char *rest;
    double of_the_family = strtod(ends, &rest);
    assert_true(of_the_family > 0 && of_the_family <= strtod(rest, NULL));
}

static pl_rating ninefold(size_t rounds, size_t pairs) {
    const double base[] = {1, 1, 1, 1, 1, 1}, new[] = {9, 9, 9, 9, 9, 9};
    return pl_last_look(&(pl_evidence){{base, new, rounds, false}, 0.03, .pairs = pairs});
}

TEST(too_few_rounds_give_no_interval_and_no_change) {
    assert_int_equal(ninefold(5, 1).verdict, PL_INCONCLUSIVE);
    assert_true(ninefold(5, 1).ratio.low == 0 && isinf(ninefold(5, 1).ratio.high));
    assert_int_equal(ninefold(6, 1).verdict, PL_SLOWER);
    assert_int_equal(ninefold(6, 2).verdict, PL_INCONCLUSIVE);
    assert_int_equal(pl_rounds_for_a_change(1), 6);
    assert_int_equal(pl_rounds_for_a_change(30), 11);
}

TEST(a_lone_stray_is_shed_and_one_that_recurs_is_a_cost) {
    double times[40];
    for (size_t i = 0; i < 40; i++) times[i] = i == 0 ? 120 : 100;
    assert_near(pl_estimate(times, NULL, 40, PL_CONFIDENCE).high, 100);
    times[0] = 500;
    assert_near(pl_estimate(times, NULL, 40, PL_CONFIDENCE).value, 100);
    /* The mean is 110, with a standard error of 10, and Student's quantile is 2.023. */
    assert_true(fabs(pl_estimate(times, NULL, 40, PL_CONFIDENCE).high - 110 * exp(2.023 / 11)) <
                0.1);
    for (size_t i = 0; i < 40; i += 8) times[i] = 500;
    assert_near(pl_estimate(times, NULL, 40, PL_CONFIDENCE).value, 150);
}

TEST(figures_read_well_and_intervals_round_outward) {
    assert_string_equal(pl_show_time(2.104), "2.10 ns");
    assert_string_equal(pl_show_time(999.7), "1.00 µs");
    assert_string_equal(pl_show_time(99960), "100 µs");
    assert_string_equal(pl_show_time(1.234e13), "12340 s");
    assert_string_equal(pl_show_ratio(0.02971), "0.0297×");
    assert_string_equal(pl_show_bytes(0), "0 B");
    assert_string_equal(pl_show_bytes(3 << 19), "1.50 MiB");
    assert_string_equal(pl_show_count(NAN), "");
    assert_string_equal(pl_show_time_interval((pl_interval){1500, 1499, 1501}), "1.49 – 1.51");
}

TEST(the_draw_counts_only_what_two_measurements_share) {
    const double varied[] = {1, 2, 3, 6}, twice[] = {2, 4, 6, 12}, even[] = {3, 3, 3, 3};
    const double *const none[] = {NULL, NULL}, *const same[] = {varied, varied};
    /* The logarithms of 11, 10, 9 and 6 have squared deviations that add up to 0.2136. */
    assert_true(fabs(pl_sampling_error(same, none, 4) - sqrt(0.2136 * 3 / 4)) < 1e-3);
    assert_true(pl_sampling_error((const double *const[]){varied, even}, none, 4) < 1e-6);
    assert_true(pl_sampling_error(same, (const double *const[]){twice, twice}, 4) < 1e-6);
    pl_interval wide = pl_widen((pl_interval){1, exp(-0.3), exp(0.3)}, 0.4 / 1.96, 1e6);
    assert_true(fabs(log(wide.high) - 0.5) < 1e-3 && fabs(log(wide.low) + 0.5) < 1e-3);
}

RUN_TESTS(cmocka_unit_test(the_draw_counts_only_what_two_measurements_share),
          shell_test(the_ranks_agree_with_scipy_and_swapping_the_sides_inverts_any_estimate),
          shell_test(scipy_gets_the_summary_from_the_samples),
          shell_test(too_few_rounds_give_no_interval_and_no_change),
          shell_test(a_lone_stray_is_shed_and_one_that_recurs_is_a_cost),
          shell_test(figures_read_well_and_intervals_round_outward))
