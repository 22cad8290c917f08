/* The digits of many codes at once, a byte for each code. */
#ifndef PL_SOLVERS_LOCK_DIGITS_H
#define PL_SOLVERS_LOCK_DIGITS_H

#include "solvers/common/lanes.h"

/* Four vectors of codes. Code i of vector v gets byte v of lane i. */
typedef struct {
    pl_u32v vectors[4];
} pl_codes;

/* A pair of wheels in each, as a number below 100. The even bytes are in the first vector. */
typedef struct {
    pl_u16v halves[2];
} pl_pairs;

PL_INLINE pl_codes pl_load_codes(const uint32_t *from) {
    pl_codes codes;
    PL_EACH (i, 4) codes.vectors[i] = (pl_u32v)pl_load(from + (size_t)i * PL_LANES_32);
    return codes;
}

/* Drops up to four digits from the end of each code, which leaves at most four. The shift leaves
 * few enough bits for a real number, and each reciprocal of a power of five is rounded up. */
PL_INLINE pl_codes pl_drop_wheels(pl_codes codes, uint32_t wheels) {
    static const float fifths[] = {1, 0x1.99999ap-3F, 0x1.47ae16p-5F, 0x1.0624dep-7F,
                                   0x1.a36e30p-10F};
    if (wheels == 0) return codes;
    PL_EACH (i, 4) {
        pl_f32v reals = __builtin_convertvector((pl_i32v)(codes.vectors[i] >> wheels), pl_f32v);
        codes.vectors[i] = (pl_u32v) __builtin_convertvector(reals * fifths[wheels], pl_i32v);
    }
    return codes;
}

PL_INLINE pl_codes pl_last_four_wheels(pl_codes codes) {
    pl_codes higher = pl_drop_wheels(codes, 4);
    PL_EACH (i, 4) codes.vectors[i] -= higher.vectors[i] * 10000;
    return codes;
}

/* Of codes with four wheels, the lower pair and the higher. */
PL_INLINE void pl_split_codes(pl_codes codes, pl_pairs pairs[2]) {
    PL_EACH (i, 2) {
        pl_u16v both = (pl_u16v)(codes.vectors[i] | codes.vectors[i + 2] << 16);
        pairs[1].halves[i] = pl_multiply_high(both, 5243) >> 3;
        pairs[0].halves[i] = both - pairs[1].halves[i] * 100;
    }
}

PL_INLINE pl_u8v pl_as_bytes(pl_pairs pairs) {
    return (pl_u8v)(pairs.halves[0] | pairs.halves[1] << 8);
}

/* The lower digit and the higher. */
PL_INLINE void pl_split_pairs(pl_pairs pairs, pl_u8v digits[2]) {
    pl_pairs tens;
    PL_EACH (i, 2) tens.halves[i] = pl_multiply_high(pairs.halves[i], 6554);
    digits[1] = pl_as_bytes(tens);
    digits[0] = pl_as_bytes(pairs) - (pl_u8v)((pl_u16v)digits[1] * 10);
}

#endif
