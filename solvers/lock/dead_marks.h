/* The tuned solvers' bitset of dead codes, which takes most of their time. */
#ifndef PL_SOLVERS_LOCK_DEAD_MARKS_H
#define PL_SOLVERS_LOCK_DEAD_MARKS_H

#include "solvers/common/arena.h"
#include "solvers/lock/moves.h"

/* At least a thousand codes, and a word to spare for loads that start in the last one. */
static inline size_t pl_dead_mark_words(uint32_t codes) {
    return pl_bitset_words(codes > 1000 ? codes : 1000) + 1;
}

static inline uint64_t *pl_take_dead_marks(const pl_lock *lock, pl_arena *arena) {
    return pl_take(arena, pl_dead_mark_words(pl_lock_codes(lock->wheels)), sizeof(uint64_t));
}

/* As pl_lock_mark_dead, but the codes that the lock lacks are dead too. Words of 32 bits are marked
 * a fifth faster than those of 64, and faster than a byte for each code. */
static inline bool pl_mark_dead_padded(const pl_lock *lock, uint64_t *dead, uint64_t *states) {
    typedef uint32_t half_word __attribute__((may_alias));
    uint32_t codes = pl_lock_codes(lock->wheels);
    size_t whole = codes / 64;
    memset(dead, 0, whole * sizeof *dead);
    memset(dead + whole, 0xff, (pl_dead_mark_words(codes) - whole) * sizeof *dead);
    dead[whole] = UINT64_MAX << codes % 64;

    half_word *halves = (half_word *)dead;
    const uint32_t *end = lock->dead + lock->dead_count;
#pragma GCC unroll 4
    for (const uint32_t *code = lock->dead; code < end; code++)
        halves[*code / 32] |= UINT32_C(1) << *code % 32;
    if (states) *states = 0;
    return !pl_bit(dead, lock->start) && !pl_bit(dead, lock->target);
}

#endif
