/* The arithmetic that finds the digits of many codes at once. */
#include "solvers/lock/digits.h"
#include "solvers/lock/lock.h"
#include "tests/support/test.h"

static pl_codes all_of(uint32_t code) {
    pl_codes codes;
    for (int i = 0; i < 4; i++) codes.vectors[i] = (pl_u32v){0} + code;
    return codes;
}

/* The quotient never falls as the code rises, so the first and last code of each one prove all. */
TEST(dropping_wheels_is_exact) {
    for (uint32_t wheels = 0; wheels <= 4; wheels++) {
        uint32_t unit = pl_lock_codes(wheels);
        for (uint32_t kept = 0; kept < 10000; kept++) {
            uint32_t first = kept * unit, last = first + unit - 1;
            assert_int_equal(pl_drop_wheels(all_of(first), wheels).vectors[0][0], kept);
            assert_int_equal(pl_drop_wheels(all_of(last), wheels).vectors[0][0], kept);
        }
    }
}

TEST(every_code_of_four_wheels_has_its_digits_in_its_byte) {
    enum { VECTOR = 2, LANE = 1 };
    for (uint32_t code = 0; code < 10000; code++) {
        pl_codes codes = all_of(9999 - code);
        codes.vectors[VECTOR][LANE] = code;
        pl_pairs pairs[2];
        pl_u8v digits[4];
        pl_split_codes(codes, pairs);
        pl_split_pairs(pairs[0], &digits[0]);
        pl_split_pairs(pairs[1], &digits[2]);
        for (uint32_t wheel = 0; wheel < 4; wheel++)
            assert_int_equal(digits[wheel][4 * LANE + VECTOR], code / pl_lock_codes(wheel) % 10);
    }
}

RUN_TESTS(cmocka_unit_test(dropping_wheels_is_exact),
          cmocka_unit_test(every_code_of_four_wheels_has_its_digits_in_its_byte))
