/* The wave on four wheels, with a whole level in twenty registers of 64 bytes.
 *
 * As in folded.h, a level has one parity, so units five apart share a bit. Five bits make a byte,
 * and the tens and half the hundreds pick one of 50 bytes. The thousands, and whether the hundreds
 * are odd, pick the vector. So every turn is a byte shuffle or a read of another register.
 *
 * A level holds all that its number of moves can end on, older codes included, so nothing needs
 * closing. Each costs the same, so it gives up on a long way. */
#include "solvers/common/shuffle.h"
#include "solvers/lock/folded.h"
#include "solvers/lock/kernels.h"

#if PL_VECTOR_BYTES == 64

enum { VECTORS = 20, USED_BYTES = 50 };

typedef struct {
    pl_u8v vectors[VECTORS];
} level;

/* For each byte, the one that is a turn of the tens or two of the hundreds away. */
PL_INLINE pl_u8v bytes_beside(int tens, int hundreds) {
    pl_u8v places = pl_byte_numbers();
    PL_EACH (i, USED_BYTES)
        places[i] = (uint8_t)((i / 10 + 5 + hundreds) % 5 * 10 + (i + 10 + tens) % 10);
    return places;
}

/* What a turn of the units makes of each byte. */
PL_INLINE pl_u8v units_turned(void) {
    pl_u8v turned = {0};
    PL_EACH (bits, 32)
        turned[bits] = (uint8_t)((bits << 1 | bits >> 4 | bits >> 1 | bits << 4) & 31);
    return turned;
}

/* The ten bits of a thousand that belong to every second byte of a vector, in 16-bit lanes. */
PL_INLINE pl_u16v ten_bits(const pl_u8v thousand[2], int odd_hundreds, int odd_tens) {
    pl_u16v places = {0}, shifts = {0};
    PL_EACH (lane, USED_BYTES / 2) {
        int first = (lane / 5 * 2 + odd_hundreds) * 100 + (lane % 5 * 2 + odd_tens) * 10;
        places[lane] = (uint16_t)(first / 8 * 0x101 + 0x100);
        shifts[lane] = (uint16_t)(first % 8);
    }
    return (pl_u16v)pl_look_up(thousand, 128, (pl_u8v)places) >> shifts;
}

/* Splits the dead codes by their parity. */
PL_INLINE void fold(const uint64_t *dead, level closed[2]) {
    const uint16_t even_codes = 0x0a15;
    for (size_t thousands = 0; thousands < 10; thousands++) {
        const uint8_t *first = (const uint8_t *)dead + 125 * thousands;
        const pl_u8v thousand[2] = {(pl_u8v)pl_load(first), (pl_u8v)pl_load(first + 64)};
        PL_EACH (odd, 2) {
            pl_u16v even_tens = ten_bits(thousand, odd, 0), odd_tens = ten_bits(thousand, odd, 1);
            pl_u16v low = (even_tens & 0xff) | odd_tens << 8;
            pl_u16v high = (even_tens >> 5 & 0xff) | (odd_tens << 3 & 0xff00);
            pl_u16v swapped = (low ^ high) & even_codes;
            size_t at = 2 * thousands + (size_t)odd, parity = (thousands + (size_t)odd) % 2;
            closed[parity].vectors[at] = (pl_u8v)(high ^ swapped);
            closed[!parity].vectors[at] = (pl_u8v)(low ^ swapped);
        }
    }
}

PL_INLINE void move(pl_u8v now[VECTORS], const level *closed) {
    const pl_u8v units = units_turned();
    pl_u8v before[VECTORS];
    PL_EACH (i, VECTORS) before[i] = now[i];
    PL_EACH (i, VECTORS) {
        const pl_u8v *own = &before[i], *twin = &before[i ^ 1];
        pl_u8v reached = pl_look_up(&units, 64, *own) | pl_look_up(own, 64, bytes_beside(1, 0)) |
                         pl_look_up(own, 64, bytes_beside(-1, 0)) | *twin |
                         pl_look_up(twin, 64, bytes_beside(0, i % 2 ? 1 : -1)) |
                         before[(i + 2) % VECTORS] | before[(i + VECTORS - 2) % VECTORS];
        now[i] = reached & ~closed->vectors[i];
    }
}

PL_INLINE uint8_t *byte_of(level *set, uint32_t code) {
    uint32_t vector = code / 1000 * 2 + code / 100 % 2, byte = code / 200 % 5 * 10 + code / 10 % 10;
    return (uint8_t *)&set->vectors[vector] + byte;
}

/* Counts the level twice, since about as many codes of the other parity have been reached. */
static uint64_t count_codes(const level *set) {
    uint64_t count = 0;
    for (int i = 0; i < VECTORS; i++) count += pl_count_bits((pl_u64v)set->vectors[i]);
    return 2 * count;
}

int32_t PL_THIS_ISA(pl_lock_register_wave)(const pl_lock *lock, const uint64_t *dead,
                                           int32_t most_moves, uint64_t *states) {
    if (most_moves > PL_MOST_REGISTER_MOVES) most_moves = PL_MOST_REGISTER_MOVES;
    level closed[2], saved;
    pl_u8v now[VECTORS];
    fold(dead, closed);
    PL_EACH (i, VECTORS) saved.vectors[i] = (pl_u8v){0};
    *byte_of(&saved, lock->start) = (uint8_t)(1 << lock->start % 5);
    PL_EACH (i, VECTORS) now[i] = saved.vectors[i];
    uint32_t parity = pl_digit_parity(lock->start), target_parity = pl_digit_parity(lock->target);
    const uint8_t *goal = byte_of(&saved, lock->target);
    int32_t answer = lock->start == lock->target ? 0 : PL_LOCK_GAVE_UP;
    for (int32_t moves = 1; answer == PL_LOCK_GAVE_UP && moves <= most_moves; moves++) {
        parity ^= 1;
        move(now, &closed[parity]);
        if (parity != target_parity) continue;
        pl_u8v changes = {0};
        PL_EACH (i, VECTORS) {
            changes |= saved.vectors[i] ^ now[i];
            saved.vectors[i] = now[i];
        }
        if (!pl_any((pl_u64v)changes) && moves > 1) answer = PL_NO_PATH;
        if (*goal >> lock->target % 5 & 1) answer = moves;
    }
    if (states) *states = count_codes(&saved);
    return answer;
}

#endif
