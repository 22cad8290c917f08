#include <math.h>

#include "bench/display/units.h"
#include "bench/measure/result.h"
#include "bench/measure/schedule.h"
#include "bench/statistics/strata.h"
#include "tests/support/shell.h"

#define ORACLE "'" PL_PYTHON "' '" PL_TESTS_FOLDER "/statistics/oracle.py'"

static void assert_near(double value, double right) {
    require(fabs(value - right) <= 1e-9 * fabs(right), "%.12g is not %.12g", value, right);
}

static void assert_next_interval(char **at, pl_interval interval) {
    assert_near(interval.value, strtod(*at, at));
    assert_near(interval.low, strtod(*at, at));
    assert_near(interval.high, strtod(*at, at));
}

TEST(estimates_agree_with_scipy) {
    static double over[2000], under[2000], scratch[2000];
    char *at = (char *)expect(0, ORACLE " series").out;
    size_t series = 0;
    for (size_t count; (count = strtoul(at, &at, 10)) > 0; series++) {
        for (size_t i = 0; i < 2 * count; i++)
            (i < count ? over : under)[i % count] = strtod(at, &at);
        pl_interval ratio = pl_paired_ratio(over, under, count, scratch);
        assert_near(pl_midmean(over, count), strtod(at, &at));
        assert_next_interval(&at, pl_median_interval(over, count));
        assert_next_interval(&at, ratio);
    }
    assert_int_equal(series, 57);
}

TEST(ratios_of_parts_agree_with_scipy) {
    static double values[4][800], scratch[800];
    char *at = (char *)expect(0, ORACLE " strata").out;
    size_t series = 0;
    for (size_t count; (count = strtoul(at, &at, 10)) > 0; series++) {
        size_t parts = strtoul(at, &at, 10);
        double confidence = strtod(at, &at);
        pl_stratum strata[PL_LENGTH(values)];
        for (size_t part = 0; part < parts; part++) {
            for (size_t i = 0; i < 2 * count; i++) values[part][i] = strtod(at, &at);
            strata[part] = (pl_stratum){values[part], values[part] + count};
        }
        assert_next_interval(
            &at, pl_stratified_ratio((pl_strata){strata, parts, count}, confidence, scratch));
    }
    assert_int_equal(series, 27);
}

TEST(outliers_are_shed_within_a_part_but_not_among_parts) {
    const double base[] = {100, 100, 100, 100}, stray[] = {100, 900, 100, 100},
                 slow[] = {900, 900, 900, 900};
    double scratch[2 * PL_LENGTH(base)];
    pl_stratum parts[] = {{stray, base}, {base, stray}, {slow, base}, {base, base}};
    pl_strata strata = {parts, PL_LENGTH(parts), PL_LENGTH(base)};
    pl_interval ratio = pl_stratified_ratio(strata, PL_CONFIDENCE, scratch);
    assert_near(ratio.low, 1200 / 400.0);
    assert_near(ratio.high, 1200 / 400.0);
    strata.pairs = 3;
    ratio = pl_stratified_ratio(strata, PL_CONFIDENCE, scratch);
    assert_true(ratio.low == 0 && ratio.high == INFINITY);
}

TEST(scipy_gets_the_summary_from_the_samples) {
    expect(0, "puzzlelab bench --puzzle lock --count 30 --solver bfs-bitset,bfs-hashset,astar "
              "--budget 0.2 --out run");
    assert_string_equal(expect(0, ORACLE " check run").out, "3 rows agree\n");
}

TEST(the_interval_holds_the_median_95_times_in_100) {
    pl_random random = {6};
    for (size_t count = PL_FEWEST_RESTARTS; count <= 22; count += 3) {
        int held = 0;
        for (int trial = 0; trial < 10000; trial++) {
            /* Skewed, as times are. */
            double values[22];
            for (size_t i = 0; i < count; i++)
                values[i] = -log((pl_random_below(&random, 1000000) + 0.5) / 1e6);
            pl_interval median = pl_median_interval(values, count);
            held += median.low <= log(2) && log(2) <= median.high;
        }
        assert_in_range(held, 9400, 9600);
    }
}

TEST(too_few_values_give_no_interval) {
    pl_interval median = pl_median_interval((double[]){5, 1, 4, 2, 3}, 5);
    assert_true(median.value == 3 && median.low == -INFINITY && median.high == INFINITY);
}

TEST(outliers_are_shed_among_repeats_but_not_among_instances) {
    pl_sample samples[] = {
        {.first = 0, .count = 9, .passes = 2, .time_ns = 180},
        {.first = 9, .count = 1, .passes = 1, .time_ns = 910},
        {.first = 0, .count = 9, .passes = 2, .time_ns = 9999},
        {.first = 0, .count = 9, .passes = 2, .time_ns = 180},
    };
    double scratch[PL_LENGTH(samples)];
    pl_sort_samples(samples, PL_LENGTH(samples));
    assert_near(pl_mean_solve_ns(samples, PL_LENGTH(samples), pl_midmean, scratch),
                (90 + 910) / 10.0);
    assert_near(pl_mean_solve_ns(samples, PL_LENGTH(samples), pl_lower_mean, scratch),
                (90 + 910) / 10.0);
    assert_near(pl_lower_mean((double[]){9, 1, 8, 2, 6}, 5), 1.5);
}

/* Drift many times larger than the differences must neither hide one nor make one. */
TEST(pairing_sees_through_drift) {
    enum { RESTARTS = 12, SOLVERS = 3 };
    pl_case c = {.variant_count = SOLVERS};
    pl_sample samples[RESTARTS * SOLVERS];
    for (uint32_t i = 0; i < RESTARTS * SOLVERS; i++) {
        uint32_t restart = i / SOLVERS, solver = i % SOLVERS;
        uint64_t own[SOLVERS] = {1000, restart % 2 ? 1001 : 999, 1020};
        samples[i] = (pl_sample){solver, restart, 0, 1, 1, 0, 0, own[solver] * (10 + restart)};
    }
    pl_race race = {.samples = {samples, PL_LENGTH(samples), 0}, .restarts = RESTARTS};
    pl_result result;
    pl_error error;
    assert_true(pl_summarise(&c, &race, &result, &error));
    assert_true(pl_rows_tie(&result, &result.rows[0], &result.rows[1]));
    assert_false(pl_rows_tie(&result, &result.rows[0], &result.rows[2]));
    assert_near(result.rows[2].speedup.value, 1000 / 1020.0);
    assert_near(result.rows[0].time_ns.value, 15500);
    free(result.numbers);
}

TEST(a_lap_takes_each_instance_once) {
    static const double passes_ns[] = {0, 30, 1e6, 4e6, 1e8, 1e12};
    for (uint32_t instances = 1; instances < 200; instances += 7) {
        for (size_t i = 0; i < PL_LENGTH(passes_ns); i++) {
            pl_pace pace = pl_pace_for(instances, passes_ns[i]);
            assert_true(pace.slices == 1 || pace.passes == 1);
            assert_true(pl_blocks_for(&pace, 0) == pace.slices &&
                        pl_blocks_for(&pace, 2e7) % pace.slices == 0);
            uint32_t next = 0;
            for (uint32_t block = pace.slices; block < 2 * pace.slices; block++) {
                pl_request request = pl_block_request(&pace, block);
                assert_true(request.first == next && request.count > 0);
                next += request.count;
            }
            assert_int_equal(next, instances);
        }
    }
}

TEST(a_relay_gives_each_runner_as_many_slices_and_always_the_same) {
    enum { TEAM = 4 };
    for (uint32_t slices = 1; slices < 30; slices++) {
        pl_pace pace = pl_pace_in_team(pl_pace_for(18, slices * PL_BLOCK_NS), TEAM);
        assert_int_equal(pace.runners, slices < TEAM ? 1 : TEAM);
        assert_in_range(pace.slices, 1, 16);
        assert_int_equal(pl_pace_in_team(pl_pace_for(15, slices * PL_BLOCK_NS), TEAM).runners, 1);
        for (uint32_t runner = 0; runner < TEAM; runner++) {
            uint32_t taken = 0;
            for (uint32_t block = 0; block < pace.slices; block++) {
                bool runs = pl_runs_block(&pace, runner, block);
                assert_int_equal(runs, pl_runs_block(&pace, runner, block + pace.slices));
                assert_int_equal(runs && pl_runs_block(&pace, runner + 1, block), slices < TEAM);
                taken += runs;
            }
            assert_int_equal(taken * pace.runners, pace.slices);
        }
    }
}

TEST(turns_are_spread_over_the_rounds) {
    for (uint32_t rounds = 1; rounds < 40; rounds++) {
        for (uint32_t blocks = 1; blocks <= rounds; blocks++) {
            uint32_t turns = 0;
            for (uint32_t round = 0; round < rounds; round++) {
                turns += pl_takes_turn(blocks, rounds, round);
                assert_true(fabs(turns - (round + 1.0) * blocks / rounds) <= 0.5);
            }
            assert_int_equal(turns, blocks);
        }
    }
}

TEST(figures_read_well_and_intervals_round_outward) {
    assert_string_equal(pl_show_time(2.104).text, "2.10 ns");
    assert_string_equal(pl_show_time(999.7).text, "1.00 µs");
    assert_string_equal(pl_show_time(99960).text, "100 µs");
    assert_string_equal(pl_show_time(1.234e13).text, "12340 s");
    assert_string_equal(pl_show_ratio(0.02971).text, "0.0297×");
    assert_string_equal(pl_show_bytes(0).text, "0 B");
    assert_string_equal(pl_show_bytes(3 << 19).text, "1.50 MiB");
    assert_string_equal(pl_show_count(NAN).text, "");
    assert_string_equal(pl_show_time_interval((pl_interval){1500, 1499, 1501}).text, "1.49 – 1.51");
}

RUN_TESTS(shell_test(estimates_agree_with_scipy), shell_test(ratios_of_parts_agree_with_scipy),
          cmocka_unit_test(outliers_are_shed_within_a_part_but_not_among_parts),
          shell_test(scipy_gets_the_summary_from_the_samples),
          cmocka_unit_test(the_interval_holds_the_median_95_times_in_100),
          cmocka_unit_test(too_few_values_give_no_interval),
          cmocka_unit_test(outliers_are_shed_among_repeats_but_not_among_instances),
          cmocka_unit_test(pairing_sees_through_drift),
          cmocka_unit_test(a_lap_takes_each_instance_once),
          cmocka_unit_test(a_relay_gives_each_runner_as_many_slices_and_always_the_same),
          cmocka_unit_test(turns_are_spread_over_the_rounds),
          cmocka_unit_test(figures_read_well_and_intervals_round_outward))
