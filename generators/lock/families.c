/* The lock's families. Each marks what its promise fixes, and most then scatter dead codes over the
 * rest. All start at zeros and have another code as the target. */
#include <string.h>

#include "generators/generator.h"
#include "solvers/lock/moves.h"

enum { DEAD_SHARE, HOLES };
enum { LOW_WALL = 2, HIGH_WALL = 7 };

typedef enum { UNDECIDED, DEAD, ALIVE } fate;

typedef struct {
    const pl_recipe *recipe;
    pl_random *random;
    uint32_t codes, target;
    uint8_t *fates;
} draft;

static uint32_t scattered_count(const pl_recipe *recipe) {
    return (uint32_t)(pl_lock_codes(recipe->size) * recipe->values[DEAD_SHARE] / PL_WHOLE_SHARE);
}

/* Gives `count` of the codes whose fate is `from` the fate `to`, each such choice
 * being equally likely: selection sampling, Knuth's algorithm S. */
static void choose(draft *d, uint32_t count, fate from, fate to) {
    uint32_t left = 0;
    for (uint32_t code = 0; code < d->codes; code++) left += d->fates[code] == from;
    for (uint32_t code = 0; code < d->codes && count > 0; code++) {
        if (d->fates[code] != from || pl_random_below(d->random, left--) >= count) continue;
        d->fates[code] = (uint8_t)to;
        count--;
    }
}

static void scatter_dead(draft *d) {
    d->fates[0] = d->fates[d->target] = ALIVE;
    choose(d, scattered_count(d->recipe), UNDECIDED, DEAD);
}

static void draw_random(draft *d) {
    d->target = pl_random_other(d->random, 0, d->codes - 1, 0);
    scatter_dead(d);
}

static bool is_beside_zeros(uint32_t code) {
    while (code % 10 == 0) code /= 10;
    return code == 1 || code == 9;
}

static void draw_boxed(draft *d) {
    do d->target = pl_random_other(d->random, 0, d->codes - 1, 0);
    while (is_beside_zeros(d->target));
    scatter_dead(d);
    pl_wheel wheel = pl_wheels_of(d->target);
    for (uint32_t i = 0; i < d->recipe->size; i++) {
        pl_next_wheel(&wheel);
        d->fates[wheel.up] = d->fates[wheel.down] = DEAD;
    }
}

/* `split` has no such parameter, and so no holes. */
static void draw_walls(draft *d) {
    size_t slab = d->codes / 10;
    memset(d->fates + LOW_WALL * slab, DEAD, slab);
    memset(d->fates + HIGH_WALL * slab, DEAD, slab);
    choose(d, (uint32_t)d->recipe->values[HOLES], DEAD, ALIVE);
    uint32_t between = (uint32_t)slab * (HIGH_WALL - LOW_WALL - 1);
    d->target = (uint32_t)slab * (LOW_WALL + 1) + pl_random_below(d->random, between);
    scatter_dead(d);
}

/* Marks a corridor from `from` through the first `wheels` of `places`, and returns its far end.
 * It runs through the other wheels at each even digit of the last, and crosses each odd one by a
 * single code. The digit 9 stays dead, or the two ends would touch. */
static uint32_t wind(draft *d, const uint32_t *places, uint32_t wheels, uint32_t from) {
    d->fates[from] = ALIVE;
    if (wheels == 0) return from;
    uint32_t place = places[wheels - 1], step = from / place % 10 == 0 ? place : -place;
    for (int run = 0; run < 4; run++) {
        from = wind(d, places, wheels - 1, from) + step;
        d->fates[from] = ALIVE;
        from += step;
    }
    return wind(d, places, wheels - 1, from);
}

static void draw_corridor(draft *d) {
    uint32_t places[PL_LOCK_MAX_WHEELS], wheels = d->recipe->size;
    for (uint32_t i = 0; i < wheels; i++) places[i] = pl_lock_codes(i);
    pl_random_shuffle(d->random, places, wheels);
    memset(d->fates, DEAD, d->codes);
    d->target = wind(d, places, wheels, 0);
}

static uint32_t list_neighbours(const draft *d, uint32_t code, uint32_t *neighbours) {
    uint32_t count = 0;
    pl_wheel wheel = pl_wheels_of(code);
    for (uint32_t i = 0; i < d->recipe->size; i++) {
        pl_next_wheel(&wheel);
        neighbours[count++] = wheel.up;
        neighbours[count++] = wheel.down;
    }
    return count;
}

/* A corridor through the first half of the wheels, in which only the walls are dead. */
static void draw_tunnel(draft *d) {
    uint32_t places[PL_LOCK_MAX_WHEELS], wheels = (d->recipe->size + 1) / 2;
    for (uint32_t i = 0; i < wheels; i++) places[i] = pl_lock_codes(d->recipe->size - 1 - i);
    pl_random_shuffle(d->random, places, wheels);
    d->target = wind(d, places, wheels, 0);
    for (uint32_t code = 0, neighbours[2 * PL_LOCK_MAX_WHEELS]; code < d->codes; code++) {
        if (d->fates[code] != ALIVE) continue;
        for (uint32_t i = list_neighbours(d, code, neighbours); i-- > 0;)
            if (d->fates[neighbours[i]] == UNDECIDED) d->fates[neighbours[i]] = DEAD;
    }
}

/* While a maze is dug, a code that touches one live code can still join it. One that touches two
 * would close a loop, and is dead. The live codes remember the turn that leads back. */
enum { TOUCHED = ALIVE + 1, DUG };

static void dig(draft *d, uint32_t code, uint32_t turn_back) {
    uint32_t neighbours[2 * PL_LOCK_MAX_WHEELS];
    d->fates[code] = (uint8_t)(DUG + turn_back);
    for (uint32_t i = list_neighbours(d, code, neighbours); i-- > 0;) {
        uint8_t *beside = &d->fates[neighbours[i]];
        if (*beside < DUG) *beside = *beside == UNDECIDED ? TOUCHED : DEAD;
    }
}

/* A random depth-first tree, whose deepest code is the target. */
static void draw_maze(draft *d) {
    uint32_t neighbours[2 * PL_LOCK_MAX_WHEELS], turns[2 * PL_LOCK_MAX_WHEELS];
    dig(d, 0, 0);
    for (uint32_t code = 0, depth = 0, deepest = 0;;) {
        uint32_t choices = 0;
        for (uint32_t turn = list_neighbours(d, code, neighbours); turn-- > 0;)
            if (d->fates[neighbours[turn]] == TOUCHED) turns[choices++] = turn;
        if (choices > 0) {
            uint32_t turn = turns[pl_random_below(d->random, choices)];
            code = neighbours[turn];
            dig(d, code, turn ^ 1);
            if (++depth <= deepest) continue;
            deepest = depth;
            d->target = code;
        } else if (depth-- > 0) {
            code = neighbours[d->fates[code] - DUG];
        } else {
            break;
        }
    }
    for (uint32_t code = 0; code < d->codes; code++)
        d->fates[code] = d->fates[code] >= DUG ? ALIVE : DEAD;
}

static bool make(const pl_recipe *recipe, pl_random *random, void (*draw)(draft *),
                 pl_instance *instance, pl_error *error) {
    draft d = {recipe, random, pl_lock_codes(recipe->size), 0, NULL};
    d.fates = calloc(d.codes, 1);
    if (!d.fates) return pl_fail_memory(error);
    draw(&d);
    size_t dead = 0;
    for (uint32_t code = 0; code < d.codes; code++) dead += d.fates[code] == DEAD;
    pl_lock *lock = pl_instance_allocate(instance, pl_lock_bytes(dead), error);
    if (lock) {
        lock->wheels = recipe->size;
        lock->target = d.target;
        for (uint32_t code = 0; code < d.codes; code++)
            if (d.fates[code] == DEAD) lock->dead[lock->dead_count++] = code;
        pl_random_shuffle(random, lock->dead, lock->dead_count);
    }
    free(d.fates);
    return lock;
}

static bool make_random(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                        pl_error *error) {
    return make(recipe, random, draw_random, instance, error);
}

static bool make_boxed(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                       pl_error *error) {
    return make(recipe, random, draw_boxed, instance, error);
}

static bool make_walls(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                       pl_error *error) {
    return make(recipe, random, draw_walls, instance, error);
}

static bool make_corridor(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                          pl_error *error) {
    return make(recipe, random, draw_corridor, instance, error);
}

static bool make_maze(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                      pl_error *error) {
    return make(recipe, random, draw_maze, instance, error);
}

static bool make_tunnel(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                        pl_error *error) {
    return make(recipe, random, draw_tunnel, instance, error);
}

static const char *refuse_crowded(const pl_recipe *recipe) {
    if (scattered_count(recipe) + 2 <= pl_lock_codes(recipe->size)) return NULL;
    return "that many dead codes leave no room for the start and the target";
}

static const char *refuse_walls(const pl_recipe *recipe) {
    uint32_t codes = pl_lock_codes(recipe->size), in_walls = codes / 5;
    if (recipe->values[HOLES] > in_walls) return "its walls have fewer codes than that many holes";
    if (scattered_count(recipe) + 2 <= codes - in_walls) return NULL;
    return "that many dead codes do not fit beside the walls, the start and the target";
}

const pl_family pl_lock_families[] = {
    {"random",
     "a few dead codes anywhere",
     {{"dead", PL_SHARE, PL_PERCENT(5)}},
     make_random,
     refuse_crowded},
    {"dense",
     "most codes are dead",
     {{"dead", PL_SHARE, PL_PERCENT(60)}},
     make_random,
     refuse_crowded},
    {"boxed",
     "dead codes surround the target; always -1",
     {{"dead", PL_SHARE, PL_PERCENT(5)}},
     make_boxed,
     refuse_crowded},
    {"split",
     "two walls part the start from the target; always -1",
     {{"dead", PL_SHARE, PL_PERCENT(2)}},
     make_walls,
     refuse_walls},
    {"detour",
     "the same walls, with a few holes",
     {{"dead", PL_SHARE, PL_PERCENT(2)}, {"holes", PL_COUNT, 3}},
     make_walls,
     refuse_walls},
    {"corridor", "one winding path, a code wide, is all that is alive", {{0}}, make_corridor, NULL},
    {"maze", "the live codes are a tree of long, crooked corridors", {{0}}, make_maze, NULL},
    {"tunnel", "a short corridor through a lock that is otherwise alive", {{0}}, make_tunnel, NULL},
    {0},
};
