/* Instances that trip solutions. */
#include "generators/lock/judge.h"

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
bool pl_lock_awkward(pl_random *random, uint32_t percent, pl_instance *instance, pl_error *error) {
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

static void kill_code(pl_lock *lock, uint32_t code) {
    for (uint32_t i = 0; i < lock->dead_count; i++)
        if (lock->dead[i] == code) return;
    lock->dead[lock->dead_count++] = code;
}

static void revive(pl_lock *lock, uint32_t code) {
    for (uint32_t i = lock->dead_count; i-- > 0;)
        if (lock->dead[i] == code) lock->dead[i] = lock->dead[--lock->dead_count];
}

/* Moves the target, and may wall it in but for the way that it came; or frees or kills a code. */
bool pl_lock_mutate(pl_random *random, pl_instance *instance, pl_error *error) {
    pl_lock *lock = realloc(instance->data, instance->bytes + 2 * sizeof *lock->dead * WHEELS);
    if (!lock) return pl_fail_memory(error);
    instance->data = lock;
    uint32_t kind = pl_random_below(random, 8), from = lock->target;
    if (kind == 0) {
        revive(lock, lock->dead[pl_random_below(random, lock->dead_count)]);
    } else if (kind == 1) {
        kill_code(lock, wander(random, pl_random_below(random, 2) ? from : 0, 1));
    } else {
        lock->target = wander(random, from, 1);
        revive(lock, lock->target);
    }
    pl_wheel wheel = pl_wheels_of(lock->target);
    for (int i = 0; kind > 3 && i < WHEELS; i++) {
        pl_next_wheel(&wheel);
        if (wheel.up != from) kill_code(lock, wheel.up);
        if (wheel.down != from) kill_code(lock, wheel.down);
    }
    instance->bytes = pl_lock_bytes(lock->dead_count);
    return true;
}
