/* The rule for a verdict, and steps in a history. */
#include <math.h>

#include "bench/statistics/steps.h"
#include "bench/statistics/verdict.h"
#include "generators/random.h"
#include "tests/support/test.h"

enum { TRIALS = 400 };

static double normal(pl_random *random) {
    double sum = 0;
    for (int i = 0; i < 12; i++) sum += pl_random_below(random, 1 << 20) / (double)(1 << 20);
    return sum - 6;
}

TEST(the_rule_for_one_interval) {
    assert_int_equal(pl_verdict_of_ratio((pl_interval){1.04, 1.001, 1.08}, 0.03), PL_SLOWER);
    assert_int_equal(pl_verdict_of_ratio((pl_interval){1.04, 0.999, 1.08}, 0.03), PL_INCONCLUSIVE);
    assert_int_equal(pl_verdict_of_ratio((pl_interval){1.02, 1.01, 1.04}, 0.03), PL_INCONCLUSIVE);
    assert_int_equal(pl_verdict_of_ratio((pl_interval){1.02, 1.01, 1.029}, 0.03), PL_SAME);
    assert_int_equal(pl_verdict_of_ratio((pl_interval){0.96, 0.9, 0.99}, 0.03), PL_FASTER);
    assert_int_equal(pl_verdict_of_ratio((pl_interval){1, 1, 1}, 0), PL_SAME);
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
    pl_find_levels(values, count, 0, 0.03, levels, scratch);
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

TEST(a_known_error_lets_one_commit_make_a_step) {
    double values[] = {100, 100.2, 102.1}, levels[3], scratch[PL_STEP_SCRATCH * 4];
    pl_find_levels(values, 3, 0.002, 0.01, levels, scratch);
    assert_true(levels[0] == levels[1] && levels[2] == 102.1);
    pl_find_levels(values, 3, 0.01, 0.01, levels, scratch);
    assert_true(levels[0] == levels[2]);
}

/* Student's quantiles for 1, 2, 4 and 9 degrees of freedom. */
TEST(moments_give_student_s_interval) {
    static const double counts[] = {2, 3, 5, 10}, quantiles[] = {12.706, 4.303, 2.776, 2.262};
    for (size_t i = 0; i < 4; i++)
        assert_true(fabs(log(pl_estimate_from_moments(1, 0.01, counts[i]).high) * sqrt(counts[i]) /
                             0.01 / quantiles[i] -
                         1) < 0.003);
    assert_true(isinf(pl_estimate_from_moments(1, 0, 1).high));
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

RUN_TESTS(cmocka_unit_test(the_rule_for_one_interval),
          cmocka_unit_test(drift_widens_with_the_number_of_benchmarks),
          cmocka_unit_test(steps_are_found_where_they_are),
          cmocka_unit_test(a_known_error_lets_one_commit_make_a_step),
          cmocka_unit_test(moments_give_student_s_interval),
          cmocka_unit_test(noise_seldom_makes_a_step_or_hides_one))
