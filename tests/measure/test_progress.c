/* The time left, as a log shows it. */
#include <math.h>

#include "bench/display/progress.h"
#include "bench/system/machine.h"
#include "tests/support/test.h"

static void expect_logged(double quiet_seconds, const char *expected) {
    pl_case c = {.title = "slow"};
    pl_plan plan = {.cases = {.items = &c, .count = 1}, .deadline = INFINITY};
    size_t place = 0;
    pl_shard shard = {.cases = {.items = &place, .count = 1}};
    pl_progress progress = pl_timed_progress_for(&plan, &shard, 1);
    progress.terminal = false;
    progress.last_drawn = pl_now_seconds() - quiet_seconds;

    char logged[64] = "";
    FILE *usual = stderr;
    stderr = fmemopen(logged, sizeof logged, "w");
    pl_progress_update(&progress, 90);
    fclose(stderr);
    stderr = usual;
    assert_string_equal(logged, expected);
}

TEST(a_log_gets_a_new_estimate_during_a_long_case) {
    expect_logged(20, "[1/1, about 90 s left] slow\n");
}

TEST(a_log_gets_no_line_for_each_round) {
    expect_logged(1, "");
}

RUN_TESTS(cmocka_unit_test(a_log_gets_a_new_estimate_during_a_long_case),
          cmocka_unit_test(a_log_gets_no_line_for_each_round))
