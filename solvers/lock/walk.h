/* A walk that only ever turns a wheel toward the goal, and never steps back.
 *
 * If it arrives, no path is shorter. It turns the wheels in rotation, which keeps a choice of turns
 * open for as long as possible. */
#ifndef PL_SOLVERS_LOCK_WALK_H
#define PL_SOLVERS_LOCK_WALK_H

#include "solvers/lock/kernels.h"
#include "solvers/lock/moves.h"

/* Returns the number of moves, or PL_LOCK_GAVE_UP. It goes forward, so that any search from the
 * start does at least as much, and tells which end it got stuck nearer to. */
static inline int32_t pl_lock_walk(const pl_lock *lock, const uint64_t *dead, bool *stuck_at_start,
                                   uint64_t *states) {
    uint32_t digits[PL_LOCK_MAX_WHEELS], goals[PL_LOCK_MAX_WHEELS], turns[PL_LOCK_MAX_WHEELS];
    uint32_t wheels = lock->wheels, code = lock->start, moves = 0;
    for (uint32_t i = 0, from = code, to = lock->target; i < wheels; i++, from /= 10, to /= 10) {
        digits[i] = from % 10;
        goals[i] = to % 10;
        uint32_t up = (goals[i] + 10 - digits[i]) % 10;
        turns[i] = up <= 5 ? 1 : 9;
    }
    while (code != lock->target) {
        uint32_t before = code;
        for (uint32_t i = 0, place = 1; i < wheels; i++, place *= 10) {
            /* Only the dead code gets a branch, which is seldom taken where the walk has a chance.
             */
            uint32_t wanted = digits[i] != goals[i], digit = digits[i] + (turns[i] & -wanted);
            digit -= digit >= 10 ? 10 : 0;
            uint32_t next = code + (digit - digits[i]) * place;
            if (__builtin_expect(pl_bit(dead, next), false)) continue;
            digits[i] = digit;
            code = next;
            moves += wanted;
        }
        if (code != before) continue;
        *stuck_at_start = (int32_t)moves < pl_turns_between(code, lock->target);
        return PL_LOCK_GAVE_UP;
    }
    if (states) *states = moves + 1;
    return (int32_t)moves;
}

#endif
