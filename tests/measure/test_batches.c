/* How a round is cut into batches. */
#include <math.h>

#include "bench/build/layouts.h"
#include "bench/measure/batches.h"
#include "tests/support/test.h"

TEST(a_round_gives_each_instance_and_each_layout_an_equal_part) {
    static const double passes[] = {1e4, 1.2, 0.4, 0.13, 0.01, 1e-9};
    for (uint32_t instances = 1; instances < 70; instances += 3) {
        for (size_t i = 0; i < 2 * PL_LENGTH(passes); i++) {
            pl_batch_plan plan =
                pl_plan_batches(instances, passes[i / 2], i % 2 ? PL_LAYOUTS_IN_SET : 1);
            uint32_t met[70] = {0}, by_layout[PL_LAYOUTS_IN_SET] = {0};
            for (uint32_t index = 0; index < pl_batches_near(&plan, 21); index++) {
                pl_sample batch = pl_batch_at(&plan, index, instances);
                by_layout[batch.layout]++;
                assert_true(batch.count > 0);
                for (uint32_t j = 0; j < batch.count; j++) met[batch.first + j] += batch.passes;
            }
            for (uint32_t j = 0; j < instances; j++) assert_true(met[j] > 0 && met[j] == *met);
            for (uint32_t j = 0; j < plan.layouts; j++) assert_int_equal(by_layout[j], *by_layout);
        }
    }
}

TEST(batches_are_spread_over_the_turns) {
    for (uint32_t turns = 1; turns < 40; turns++) {
        for (uint32_t batches = 1; batches <= turns; batches++) {
            uint32_t taken = 0;
            for (uint32_t turn = 0; turn < turns; turn++) {
                taken += pl_takes_turn(batches, turns, turn);
                assert_true(fabs(taken - (turn + 1.0) * batches / turns) <= 0.5);
            }
            assert_int_equal(taken, batches);
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_round_gives_each_instance_and_each_layout_an_equal_part),
          cmocka_unit_test(batches_are_spread_over_the_turns))
