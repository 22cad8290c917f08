/* The estimator against the truth: rounds are drawn with a known ratio of means. */
#include <math.h>

#include "bench/statistics/estimates.h"
#include "generators/random.h"
#include "tests/support/test.h"

enum { TRIALS = 1000 };

typedef struct {
    const char *name;        /* for the reader */
    double ratio;            /* of the usual rounds */
    double noise;            /* the spread of a round's logarithm */
    double spoiled;          /* the chance that the machine adds up to half to a side's round */
    double cost, cost_share; /* what the new side pays in that share of its rounds */
} world;

static double uniform(pl_random *random) {
    return (pl_random_below(random, 1 << 30) + 0.5) / (1 << 30);
}

/* Skewed, as times are. */
static double draw_time(const world *w, pl_random *random) {
    double time = 1 - w->noise * log(uniform(random));
    return uniform(random) < w->spoiled ? time * (1 + uniform(random) / 2) : time;
}

typedef struct {
    int held;     /* intervals that held the truth */
    double bias;  /* the median estimate over the truth */
    double width; /* the median of high over low */
} outcome;

static outcome simulate(const world *w, size_t rounds) {
    pl_random random = {rounds};
    double truth = w->ratio * (1 + w->cost * w->cost_share), errors[TRIALS], widths[TRIALS];
    outcome got = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        double base[PL_MOST_ROUNDS], new[PL_MOST_ROUNDS];
        for (size_t i = 0; i < rounds; i++) {
            double drift = 1 + uniform(&random) / 2;
            double paid = uniform(&random) < w->cost_share ? 1 + w->cost : 1;
            base[i] = drift * draw_time(w, &random);
            new[i] = drift *draw_time(w, &random) * paid * w->ratio;
        }
        pl_interval ratio = pl_estimate(new, base, rounds, PL_CONFIDENCE);
        got.held += ratio.low <= truth && truth <= ratio.high;
        errors[trial] = ratio.value / truth;
        widths[trial] = ratio.high / ratio.low;
    }
    got.bias = pl_median(errors, TRIALS);
    got.width = pl_median(widths, TRIALS);
    return got;
}

TEST(noise_alone_is_covered_95_times_in_100) {
    static const world worlds[] = {{"quiet", 1, 0.01, 0, 0, 0},
                                   {"noisy", 1.3, 0.2, 0, 0, 0},
                                   {"with spoiled rounds", 1.05, 0.01, 0.1, 0, 0}};
    for (size_t i = 0; i < PL_LENGTH(worlds); i++) {
        for (size_t rounds = PL_FEWEST_ROUNDS; rounds <= 48; rounds *= 2) {
            outcome got = simulate(&worlds[i], rounds);
            assert_in_range(got.held, 930, 990);
            assert_true(fabs(got.bias - 1) < 0.01);
        }
    }
}

/* Student's interval for the mean would be about 1.045 wide. */
TEST(spoiled_rounds_cost_little_precision) {
    assert_true(simulate(&(world){"spoiled", 1, 0.01, 0.05, 0, 0}, 48).width < 1.015);
}

TEST(a_cost_that_is_met_about_six_times_or_more_is_covered_and_paid) {
    static const world worlds[] = {{"a large cost", 1, 0.01, 0, 10, 0.2},
                                   {"a middling cost", 0.9, 0.02, 0.05, 1, 0.2},
                                   {"a cost in every other round", 1, 0.01, 0, 0.5, 0.5}};
    for (size_t i = 0; i < PL_LENGTH(worlds); i++) {
        for (size_t rounds = 32; rounds <= 64; rounds *= 2) {
            outcome got = simulate(&worlds[i], rounds);
            assert_in_range(got.held, 920, 990);
            assert_true(fabs(got.bias - 1) < 0.05);
        }
    }
}

/* No method covers a cost that no round met, which here is so in 12 trials of 100. */
TEST(a_cost_that_is_met_about_twice_is_mostly_covered) {
    assert_in_range(simulate(&(world){"a rare cost", 1, 0.01, 0, 5, 0.1}, 20).held, 850, 900);
}

RUN_TESTS(cmocka_unit_test(noise_alone_is_covered_95_times_in_100),
          cmocka_unit_test(spoiled_rounds_cost_little_precision),
          cmocka_unit_test(a_cost_that_is_met_about_six_times_or_more_is_covered_and_paid),
          cmocka_unit_test(a_cost_that_is_met_about_twice_is_mostly_covered))
