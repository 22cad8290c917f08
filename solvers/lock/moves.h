/* The steps that the lock's solvers share, the reference aside. */
#ifndef PL_SOLVERS_LOCK_MOVES_H
#define PL_SOLVERS_LOCK_MOVES_H

#include "solvers/common/bitset.h"
#include "solvers/lock/lock.h"

/* A walk over the wheels of one code, from the units upward. */
typedef struct {
    uint32_t code, higher, place;
    uint32_t digit, up, down; /* this wheel's digit, and the codes one turn of it away */
} pl_wheel;

static inline pl_wheel pl_wheels_of(uint32_t code) {
    return (pl_wheel){.code = code, .higher = code, .place = 1};
}

static inline void pl_next_wheel(pl_wheel *wheel) {
    uint32_t code = wheel->code, place = wheel->place;
    wheel->digit = wheel->higher % 10;
    wheel->up = wheel->digit == 9 ? code - 9 * place : code + place;
    wheel->down = wheel->digit == 0 ? code + 9 * place : code - place;
    wheel->higher /= 10;
    wheel->place *= 10;
}

/* Fills a bitset with the dead codes. Returns false, with no states reached, if the start or the
 * target is among them. */
static inline bool pl_lock_mark_dead(const pl_lock *lock, uint64_t *dead, uint64_t *states) {
    pl_bitset_clear(dead, pl_lock_codes(lock->wheels));
    for (uint32_t i = 0, count = lock->dead_count; i < count; i++) pl_bit_set(dead, lock->dead[i]);
    if (states) *states = 0;
    return !pl_bit(dead, lock->start) && !pl_bit(dead, lock->target);
}

#endif
