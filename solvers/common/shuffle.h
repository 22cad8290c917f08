/* The steps that move numbers between lanes: packing, narrowing and table look-ups.
 *
 * Like vector.h, this has code for each instruction set, so that the kernels need none. */
#ifndef PL_SOLVERS_COMMON_SHUFFLE_H
#define PL_SOLVERS_COMMON_SHUFFLE_H

#include <stddef.h>

#include "solvers/common/vector.h"

/* Whether pl_look_up takes a whole vector at once. Without that it goes a byte at a time. */
#if PL_VECTOR_BYTES > 16 || defined(PL_BUILD_NEON)
enum { PL_FAST_LOOK_UP = true };
#else
enum { PL_FAST_LOOK_UP = false };
#endif

#if PL_VECTOR_BYTES == 32
/* The places of each byte's set bits, lowest first, a byte each. Each macro settles one bit. */
#define PL_PLACES_1(above) (above), (above) << 8
#define PL_PLACES_2(above) PL_PLACES_1(above), PL_PLACES_1((above) << 8 | 1)
#define PL_PLACES_3(above) PL_PLACES_2(above), PL_PLACES_2((above) << 8 | 2)
#define PL_PLACES_4(above) PL_PLACES_3(above), PL_PLACES_3((above) << 8 | 3)
#define PL_PLACES_5(above) PL_PLACES_4(above), PL_PLACES_4((above) << 8 | 4)
#define PL_PLACES_6(above) PL_PLACES_5(above), PL_PLACES_5((above) << 8 | 5)
#define PL_PLACES_7(above) PL_PLACES_6(above), PL_PLACES_6((above) << 8 | 6)
static const uint64_t pl_places[256] = {PL_PLACES_7(UINT64_C(0)), PL_PLACES_7(UINT64_C(7))};
#endif

/* Bit i of the result is the sign of number i. */
PL_INLINE uint32_t pl_signs(pl_i32v numbers) {
#if PL_VECTOR_BYTES == 64
    return _mm512_movepi32_mask((__m512i)numbers);
#elif PL_VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_ps((__m256)numbers);
#else
    pl_u64v bits = (pl_u64v)(numbers >> 31 & (pl_i32v){1, 2, 4, 8});
    uint64_t halves = bits[0] | bits[1];
    return (uint32_t)(halves | halves >> 32);
#endif
}

/* Copies the numbers whose bits are set in `kept`, and returns how many. `to` has room for all. */
PL_INLINE size_t pl_pack(uint32_t *to, pl_u32v numbers, uint32_t kept) {
#if PL_VECTOR_BYTES == 64
    pl_store(to, (pl_u64v)_mm512_maskz_compress_epi32((__mmask16)kept, (__m512i)numbers));
    return (size_t)__builtin_popcount(kept);
#elif PL_VECTOR_BYTES == 32
    __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&pl_places[kept]));
    pl_store(to, (pl_u64v)_mm256_permutevar8x32_epi32((__m256i)numbers, places));
    return (size_t)__builtin_popcount(kept);
#else
    size_t count = 0;
    PL_EACH (i, PL_LANES_32) {
        to[count] = numbers[i];
        count += kept >> i & 1;
    }
    return count;
#endif
}

#if PL_VECTOR_BYTES < 64
/* The same two, for 8 numbers. */
PL_INLINE uint32_t pl_signs_of_8(const int32_t *numbers) {
    uint32_t signs = 0;
    for (int at = 0; at < 8; at += PL_LANES_32)
        signs |= pl_signs((pl_i32v)pl_load(numbers + at)) << at;
    return signs;
}

PL_INLINE size_t pl_pack_8(uint32_t *to, const int32_t *numbers, uint32_t kept) {
    size_t count = 0;
    for (int at = 0; at < 8; at += PL_LANES_32)
        count += pl_pack(to + count, (pl_u32v)pl_load(numbers + at), kept >> at);
    return count;
}
#endif

/* Writes `first` plus the place of each set bit. It writes a few numbers at a time, since a loop
 * over a word's few bits would be mispredicted, so `to` has room for a vector more. */
PL_INLINE void pl_list_bits(uint32_t *to, uint32_t first, uint64_t bits) {
#if PL_VECTOR_BYTES == 64
    __m512i places = _mm512_maskz_compress_epi8(bits, (__m512i)pl_byte_numbers());
    const uint32_t *end = to + __builtin_popcountll(bits);
    do {
        pl_u32v sixteen = (pl_u32v)_mm512_cvtepu8_epi32(_mm512_castsi512_si128(places));
        pl_store(to, (pl_u64v)(sixteen + first));
        places = _mm512_alignr_epi32(places, places, 4);
        to += 16;
    } while (to < end);
#else
    do {
        PL_EACH (i, 4) {
            *to++ = first + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
            bits &= bits - 1;
        }
    } while (bits);
#endif
}

/* These two narrow signed numbers, one for each byte of a vector. Packing works within 16 bytes, so
 * the second has to sort the groups of four again. */
#if PL_VECTOR_BYTES == 64
PL_INLINE pl_i16v pl_narrow_to_16(const int32_t *numbers) {
    return (pl_i16v)_mm512_packs_epi32((__m512i)pl_load(numbers), (__m512i)pl_load(numbers + 16));
}

PL_INLINE pl_u8v pl_narrow_to_8(pl_i16v first, pl_i16v second) {
    const pl_i32v order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (pl_u8v)_mm512_permutexvar_epi32((__m512i)order,
                                            _mm512_packs_epi16((__m512i)first, (__m512i)second));
}
#elif PL_VECTOR_BYTES == 32
PL_INLINE pl_i16v pl_narrow_to_16(const int32_t *numbers) {
    return (pl_i16v)_mm256_packs_epi32((__m256i)pl_load(numbers), (__m256i)pl_load(numbers + 8));
}

PL_INLINE pl_u8v pl_narrow_to_8(pl_i16v first, pl_i16v second) {
    return (pl_u8v)_mm256_permutevar8x32_epi32(_mm256_packs_epi16((__m256i)first, (__m256i)second),
                                               _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}
#endif

/* Divides a number for each byte of a vector by a constant power of two up to 128, rounding down.
 * The numbers must fit in 16 bits and the quotients in 8, with their signs. */
PL_INLINE void pl_divide(const int32_t *numbers, uint32_t divisor, pl_u8v *remainders,
                         pl_u8v *quotients) {
    int shift = __builtin_ctz(divisor);
#if PL_VECTOR_BYTES > 16
    pl_i16v first = pl_narrow_to_16(numbers), second = pl_narrow_to_16(numbers + PL_LANES_16);
    *remainders = pl_narrow_to_8(first & (int16_t)(divisor - 1), second & (int16_t)(divisor - 1));
    *quotients = pl_narrow_to_8(first >> shift, second >> shift);
#else
    uint8_t low[PL_VECTOR_BYTES], high[PL_VECTOR_BYTES];
    for (int i = 0; i < PL_VECTOR_BYTES; i++) {
        low[i] = (uint8_t)((uint32_t)numbers[i] % divisor);
        high[i] = (uint8_t)(numbers[i] >> shift);
    }
    *remainders = (pl_u8v)pl_load(low);
    *quotients = (pl_u8v)pl_load(high);
#endif
}

/* Byte i of the result is byte places[i] of a table of `bytes` bytes: 16, 64 or 128. */
PL_INLINE pl_u8v pl_look_up(const pl_u8v *table, size_t bytes, pl_u8v places) {
#if PL_VECTOR_BYTES == 64
    return (pl_u8v)(bytes <= 64 ? _mm512_permutexvar_epi8((__m512i)places, (__m512i)table[0])
                                : _mm512_permutex2var_epi8((__m512i)table[0], (__m512i)places,
                                                           (__m512i)table[1]));
#elif PL_VECTOR_BYTES == 32
    /* A shuffle reaches 16 bytes, and gives zero at a negative place. So each further 16 bytes
     * correct the places that lie in or beyond them. */
    __m256i found = _mm256_setzero_si256(), before = found;
    for (size_t part = 0; part < bytes / 16; part++, places -= 16) {
        __m256i both = (__m256i)table[part / 2];
        __m256i sixteen = part % 2 ? _mm256_permute2x128_si256(both, both, 0x11)
                                   : _mm256_permute2x128_si256(both, both, 0x00);
        found ^= _mm256_shuffle_epi8(sixteen ^ before, (__m256i)places);
        before = sixteen;
    }
    return (pl_u8v)found;
#elif defined(PL_BUILD_NEON)
    if (bytes == 16) return vqtbl1q_u8(table[0], places);
    pl_u8v found = {0};
    for (size_t part = 0; part < bytes / 64; part++, places -= 64, table += 4)
        found |= vqtbl4q_u8((uint8x16x4_t){{table[0], table[1], table[2], table[3]}}, places);
    return found;
#else
    (void)bytes;
    uint8_t found[PL_VECTOR_BYTES];
    for (int i = 0; i < PL_VECTOR_BYTES; i++) found[i] = ((const uint8_t *)table)[places[i]];
    return (pl_u8v)pl_load(found);
#endif
}

/* The upper half of each product. */
PL_INLINE pl_u16v pl_multiply_high(pl_u16v numbers, uint16_t factor) {
#if PL_VECTOR_BYTES == 64
    return (pl_u16v)_mm512_mulhi_epu16((__m512i)numbers, _mm512_set1_epi16((int16_t)factor));
#elif PL_VECTOR_BYTES == 32
    return (pl_u16v)_mm256_mulhi_epu16((__m256i)numbers, _mm256_set1_epi16((int16_t)factor));
#else
    PL_EACH (i, PL_LANES_16) numbers[i] = (uint16_t)((uint32_t)numbers[i] * factor >> 16);
    return numbers;
#endif
}

/* Bit i of the result is the top bit of byte i. */
PL_INLINE uint64_t pl_byte_signs(pl_u8v bytes) {
#if PL_VECTOR_BYTES == 64
    return _mm512_movepi8_mask((__m512i)bytes);
#elif PL_VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
#else
    return pl_gather_byte_bits((const uint8_t *)&bytes, 7);
#endif
}

PL_INLINE pl_u32v pl_least(pl_u32v a, pl_u32v b) {
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_min_epu32((__m512i)a, (__m512i)b);
#elif PL_VECTOR_BYTES == 32
    return (pl_u32v)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
    pl_u32v less = (pl_u32v)(a < b);
    return (a & less) | (b & ~less);
#endif
}

PL_INLINE pl_i32v pl_greatest(pl_i32v a, pl_i32v b) {
#if PL_VECTOR_BYTES == 32
    return (pl_i32v)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return (a & (a > b)) | (b & ~(a > b));
#endif
}

/* The numbers, with a stand-in for each that is negative. */
PL_INLINE pl_i32v pl_unless_negative(pl_i32v numbers, pl_i32v stand_ins) {
#if PL_VECTOR_BYTES == 32
    return (pl_i32v)_mm256_blendv_ps((__m256)numbers, (__m256)stand_ins, (__m256)numbers);
#else
    return (stand_ins & numbers >> 31) | (numbers & ~(numbers >> 31));
#endif
}

/* Adds `amount` to each byte at which `bytes` has the one bit of `bit`. */
PL_INLINE pl_u8v pl_add_where_both(pl_u8v sums, uint8_t amount, pl_u8v bytes, pl_u8v bit) {
#if PL_VECTOR_BYTES == 64
    return (pl_u8v)_mm512_mask_add_epi8((__m512i)sums,
                                        _mm512_test_epi8_mask((__m512i)bytes, (__m512i)bit),
                                        (__m512i)sums, _mm512_set1_epi8((char)amount));
#else
    return sums | ((pl_u8v)((bytes & bit) == bit) & amount);
#endif
}

/* The numbers from `first` on, with `filler` for those from `end` on, which are not read. */
PL_INLINE pl_i32v pl_load_below(const int32_t *numbers, size_t first, size_t end, int32_t filler) {
    pl_i32v inside = (pl_i32v)pl_lane_numbers() < (int32_t)(end - first), loaded;
#if PL_VECTOR_BYTES == 64
    loaded = (pl_i32v)_mm512_maskz_loadu_epi32((__mmask16)pl_signs(inside), numbers + first);
#elif PL_VECTOR_BYTES == 32
    loaded = (pl_i32v)_mm256_maskload_epi32(numbers + first, (__m256i)inside);
#else
    for (size_t i = 0; i < PL_LANES_32; i++) loaded[i] = inside[i] ? numbers[first + i] : 0;
#endif
    return loaded | (filler & ~inside);
}

/* The same for bytes, with zeros. */
PL_INLINE pl_u8v pl_load_bytes_below(const uint8_t *bytes, ptrdiff_t first, ptrdiff_t end) {
    if (first + PL_VECTOR_BYTES <= end) return (pl_u8v)pl_load(bytes + first);
    pl_u8v loaded = {0};
    if (first >= end) return loaded;
#if PL_VECTOR_BYTES == 64
    loaded = (pl_u8v)_mm512_maskz_loadu_epi8((UINT64_C(1) << (end - first)) - 1, bytes + first);
#else
    memcpy(&loaded, bytes + first, (size_t)(end - first));
#endif
    return loaded;
}

/* Lane i of the result is the lane `places` after it, counting round. `places` is a constant. */
PL_INLINE pl_u32v pl_rotate_lanes(pl_u32v numbers, int places) {
    pl_u32v from = (pl_lane_numbers() + (uint32_t)places) % PL_LANES_32;
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_permutexvar_epi32((__m512i)from, (__m512i)numbers);
#elif PL_VECTOR_BYTES == 32
    return (pl_u32v)_mm256_permutevar8x32_epi32((__m256i)numbers, (__m256i)from);
#else
    return (pl_u32v){numbers[from[0]], numbers[from[1]], numbers[from[2]], numbers[from[3]]};
#endif
}

/* Adds to `set` the bits that both have. Compilers take more steps over a chain of these. */
PL_INLINE pl_u32v pl_or_both(pl_u32v set, pl_u32v one, pl_u32v other) {
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_ternarylogic_epi32((__m512i)set, (__m512i)one, (__m512i)other, 0xf8);
#else
    return set | (one & other);
#endif
}

/* Sets bit `place` of lane i where `word` has bit `first` + i. `place` is 0 or 31. */
PL_INLINE pl_u32v pl_spread_bits(pl_u32v numbers, uint32_t place, uint64_t word, uint32_t first) {
    pl_u32v bit = (pl_u32v){0} + (UINT32_C(1) << place);
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_mask_or_epi32((__m512i)numbers, (__mmask16)(word >> first),
                                         (__m512i)numbers, (__m512i)bit);
#else
    pl_u32v copies = (pl_u32v){0} + (uint32_t)word, own = pl_lane_numbers() + first;
    if (PL_VECTOR_BYTES == 32)
        return numbers | ((place ? copies << (place - own) : copies >> own) & bit);
    return numbers | ((pl_u32v)((copies & ((pl_u32v){0} + 1) << own) != 0) & bit);
#endif
}

/* The low byte of each number, in order. */
PL_INLINE pl_u8v pl_low_bytes(pl_u16v first, pl_u16v second) {
#if PL_VECTOR_BYTES == 64
    return pl_look_up((const pl_u8v[]){(pl_u8v)first, (pl_u8v)second}, 128, pl_byte_numbers() * 2);
#elif PL_VECTOR_BYTES == 32
    return (pl_u8v)_mm256_permute4x64_epi64(
        _mm256_packus_epi16((__m256i)(first & 0xff), (__m256i)(second & 0xff)), 0xd8);
#else
    pl_u8v bytes = {0};
    PL_EACH (i, PL_LANES_16) {
        bytes[i] = (uint8_t)first[i];
        bytes[PL_LANES_16 + i] = (uint8_t)second[i];
    }
    return bytes;
#endif
}

/* A 0 or a 1 for each byte of a vector, in the form that is quickest to add. */
#if PL_VECTOR_BYTES == 64
typedef __mmask64 pl_byte_flags;

PL_INLINE pl_byte_flags pl_flag_unequal(pl_u8v bytes, uint8_t other) {
    return _mm512_cmpneq_epi8_mask((__m512i)bytes, _mm512_set1_epi8((char)other));
}

PL_INLINE pl_u8v pl_add_flags(pl_u8v bytes, pl_byte_flags flags) {
    return (pl_u8v)_mm512_mask_add_epi8((__m512i)bytes, flags, (__m512i)bytes, _mm512_set1_epi8(1));
}
#else
typedef pl_u8v pl_byte_flags;

PL_INLINE pl_byte_flags pl_flag_unequal(pl_u8v bytes, uint8_t other) {
    return (pl_u8v)(bytes == other) + 1;
}

PL_INLINE pl_u8v pl_add_flags(pl_u8v bytes, pl_byte_flags flags) {
    return bytes + flags;
}
#endif

/* The same address, but the compiler no longer knows what it has already loaded from there. It
 * would otherwise copy more vectors than it has registers for to the stack. */
PL_INLINE const void *pl_opaque(const void *address) {
    __asm__ volatile("" : "+r"(address));
    return address;
}

#endif
