/* The steps by which a failure is shrunk. */
#include <string.h>

#include "generators/lock/judge.h"

/* Three steps for each wheel: to zero, one turn nearer to it, and the same for every dead end too.
 */
static pl_simplification turn_toward_zero(pl_lock *lock, size_t step) {
    uint32_t place = pl_lock_codes((uint32_t)step / 3), digit = lock->target / place % 10;
    if (digit == 0) return PL_NOT_THIS_STEP;
    uint32_t turns_up = step % 3 == 0 ? 10 - digit : digit <= 5 ? 9 : 1;
    for (uint32_t i = 0; i <= (step % 3 == 2 ? lock->dead_count : 0); i++) {
        uint32_t *code = i == 0 ? &lock->target : &lock->dead[i - 1], own = *code / place % 10;
        *code += ((own + turns_up) % 10 - own) * place;
    }
    return PL_SIMPLER;
}

pl_simplification pl_lock_simplify(pl_instance *instance, size_t step) {
    pl_lock *lock = instance->data;
    pl_span span;
    if (!pl_span_for_step(lock->dead_count, &step, &span))
        return step / 3 < lock->wheels ? turn_toward_zero(lock, step) : PL_NO_MORE_STEPS;
    lock->dead_count -= (uint32_t)span.length;
    memmove(lock->dead + span.first, lock->dead + span.first + span.length,
            (lock->dead_count - span.first) * sizeof *lock->dead);
    instance->bytes = pl_lock_bytes(lock->dead_count);
    return PL_SIMPLER;
}
