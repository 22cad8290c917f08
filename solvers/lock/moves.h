/* The steps that the lock's solvers share, the reference aside. */
#ifndef PL_SOLVERS_LOCK_MOVES_H
#define PL_SOLVERS_LOCK_MOVES_H

#include <stdlib.h>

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

/* The turns between two codes, if no code were dead. */
static inline int32_t pl_turns_between(uint32_t from, uint32_t to) {
    int32_t turns = 0;
    for (; from | to; from /= 10, to /= 10) {
        int32_t gap = abs((int32_t)(from % 10) - (int32_t)(to % 10));
        turns += gap <= 5 ? gap : 10 - gap;
    }
    return turns;
}

/* Whether so many codes are alive that scattered dead ones would leave a short way: about one and
 * a half of the turns toward the target, one for each wheel. */
static inline bool pl_may_be_short(const pl_lock *lock) {
    uint32_t codes = pl_lock_codes(lock->wheels);
    return lock->dead_count <= codes - codes / lock->wheels * 3 / 2;
}

/* Whether, even so, a straight walk is likely to get stuck. On a small lock, marking so many dead
 * codes takes about as long as a wave over all of them. */
static inline bool pl_is_crowded(const pl_lock *lock) {
    return lock->dead_count > pl_lock_codes(lock->wheels) / 8 && pl_may_be_short(lock);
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
