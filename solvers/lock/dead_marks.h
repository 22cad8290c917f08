/* The tuned solvers' bitset of dead codes, which takes most of their time. */
#ifndef PL_SOLVERS_LOCK_DEAD_MARKS_H
#define PL_SOLVERS_LOCK_DEAD_MARKS_H

#include "solvers/common/arena.h"
#include "solvers/common/masks.h"
#include "solvers/lock/moves.h"

/* At least a thousand codes, and a word to spare for loads that start in the last one. */
static inline size_t pl_dead_mark_words(uint32_t codes) {
    return pl_bitset_words(codes > 1000 ? codes : 1000) + 1;
}

static inline uint64_t *pl_take_dead_marks(const pl_lock *lock, pl_arena *arena) {
    return pl_take(arena, pl_dead_mark_words(pl_lock_codes(lock->wheels)), sizeof(uint64_t));
}

/* The codes that the lock lacks count as dead. */
static inline void pl_clear_dead_marks(const pl_lock *lock, uint64_t *dead) {
    uint32_t codes = pl_lock_codes(lock->wheels);
    size_t whole = codes / 64;
    memset(dead, 0, whole * sizeof *dead);
    memset(dead + whole, 0xff, (pl_dead_mark_words(codes) - whole) * sizeof *dead);
    dead[whole] = UINT64_MAX << codes % 64;
}

/* For four wheels and vectors of 64 bytes. A byte is marked by a store alone, and a vector of them
 * then makes a word. */
PL_INLINE void pl_mark_through_bytes(const uint32_t *codes, size_t count, uint64_t *dead) {
    enum { WORDS = 10000 / 64 + 1, BATCH = 8 };
    _Alignas(64) uint8_t bytes[64 * WORDS];
    memset(bytes, 0, sizeof bytes);
    for (; count >= BATCH; count -= BATCH, codes += BATCH) {
        uint32_t batch[BATCH];
        PL_EACH (i, BATCH) batch[i] = codes[i];
        PL_EACH (i, BATCH) bytes[batch[i]] = 0x80;
    }
    pl_bits_set(dead, codes, count);
#pragma GCC unroll 4
    for (size_t word = 0; word < WORDS; word++)
        dead[word] |= pl_byte_signs((pl_u8v)pl_load(bytes + 64 * word));
}

/* For a list that is too long to be in the nearer caches. */
PL_INLINE void pl_mark_streaming(const uint32_t *codes, size_t count, uint64_t *dead) {
    enum { LINE = 16, AHEAD = 1024 };
    for (; count > AHEAD; count -= LINE, codes += LINE) {
        __builtin_prefetch(codes + AHEAD);
        pl_bits_set(dead, codes, LINE);
    }
    pl_bits_set(dead, codes, count);
}

/* Adds every dead code to the marks. Wide vectors slow some CPUs' clocks a little, so they are kept
 * from a search that may be long. */
PL_INLINE void pl_mark_all(const pl_lock *lock, uint64_t *dead) {
    enum { CACHED_CODES = 1 << 16 };
    if (PL_VECTOR_BYTES == 64 && lock->wheels == 4 && pl_is_crowded(lock))
        pl_mark_through_bytes(lock->dead, lock->dead_count, dead);
    else if (lock->dead_count > CACHED_CODES)
        pl_mark_streaming(lock->dead, lock->dead_count, dead);
    else
        pl_bits_set(dead, lock->dead, lock->dead_count);
}

static inline bool pl_an_end_is_dead(const pl_lock *lock, const uint64_t *dead) {
    return pl_bit(dead, lock->start) || pl_bit(dead, lock->target);
}

#endif
