#include "generators/judge.h"

#include <string.h>

#include "solvers/lock/moves.h"

enum { WHEELS = 4, CODES = 10000, MOST_DEAD = 500 };

static void spell(uint32_t code, uint32_t wheels, char *digits) {
    for (; wheels-- > 0; code /= 10) digits[wheels] = (char)('0' + code % 10);
}

static bool fill(const void *instance, pl_argument *arguments) {
    const pl_lock *lock = instance;
    char *dead = pl_argument_allocate(&arguments[0], lock->dead_count, lock->wheels);
    char *target = pl_argument_allocate(&arguments[1], 1, lock->wheels);
    if (!dead || !target) return false;
    for (size_t i = 0; i < lock->dead_count; i++)
        spell(lock->dead[i], lock->wheels, dead + i * lock->wheels);
    spell(lock->target, lock->wheels, target);
    return true;
}

static const char *inexpressible(const void *instance) {
    return ((const pl_lock *)instance)->start ? "openLock always starts at zeros" : NULL;
}

static const char *beyond_limits(const void *instance) {
    const pl_lock *lock = instance;
    if (lock->wheels != WHEELS || lock->start)
        return "the judge's locks have four wheels and start at 0000";
    if (lock->dead_count < 1 || lock->dead_count > MOST_DEAD)
        return "the judge sends 1 to 500 dead ends";
    for (uint32_t i = 0; i < lock->dead_count; i++)
        if (lock->dead[i] == lock->target) return "the judge never sends a dead target";
    return NULL;
}

static uint32_t wander(pl_random *random, uint32_t code, uint32_t turns) {
    while (turns-- > 0) {
        pl_wheel wheel = pl_wheels_of(code);
        for (uint32_t i = 1 + pl_random_below(random, WHEELS); i > 0; i--) pl_next_wheel(&wheel);
        code = pl_random_below(random, 2) ? wheel.up : wheel.down;
    }
    return code;
}

/* Dead ends crowd around both ends, so that the way out is a detour, often one that wraps past 9.
 */
static bool awkward(pl_random *random, uint32_t percent, pl_instance *instance, pl_error *error) {
    uint32_t most = 8 + (MOST_DEAD - 8) * percent * percent / 10000;
    uint32_t count = pl_random_below(random, 20) ? 1 + pl_random_below(random, most) : most;
    pl_lock *lock = pl_instance_allocate(instance, pl_lock_bytes(count), error);
    if (!lock) return false;
    lock->wheels = WHEELS;
    lock->target = pl_random_below(random, 2) ? pl_random_below(random, CODES)
                                              : wander(random, 0, pl_random_below(random, 7));
    uint32_t crowded = pl_random_below(random, 5), reach = 1 + pl_random_below(random, 5);
    uint32_t open_code = pl_random_below(random, 3) ? wander(random, 0, 1) : 0;
    bool may_kill_start = pl_random_below(random, 16) == 0;
    for (uint32_t tries = 0; lock->dead_count < count; tries++) {
        uint32_t centre = pl_random_below(random, 2) ? lock->target : 0;
        uint32_t code = pl_random_below(random, 4) < crowded && tries < 4 * count
                            ? wander(random, centre, 1 + pl_random_below(random, reach))
                            : pl_random_below(random, CODES);
        if (code != lock->target && (code ? code != open_code : may_kill_start))
            lock->dead[lock->dead_count++] = code;
    }
    return true;
}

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

static pl_simplification simplify(pl_instance *instance, size_t step) {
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

static const pl_signature signatures[] = {
    {"openLock", {{"deadends", PL_STRINGS}, {"target", PL_STRING}}, inexpressible, fill},
    {0},
};

const pl_judge pl_lock_judge = {signatures, beyond_limits, awkward, simplify};
