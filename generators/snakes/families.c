/* The board's families. None has a jump on its first or last square. */
#include "generators/generator.h"
#include "solvers/snakes/snakes.h"

enum { JUMP_SHARE, REACH };

/* Jumps go at most `reach` squares either way. From `wall` on, every square but the last is a
 * snake, and no jump ends there. */
static bool make(const pl_recipe *recipe, pl_random *random, uint32_t reach, uint32_t wall,
                 pl_instance *instance, pl_error *error) {
    pl_snakes *board = pl_instance_allocate(instance, pl_snakes_bytes(recipe->size), error);
    if (!board) return false;
    board->side = recipe->size;
    uint32_t last = pl_snakes_squares(board) - 1;
    board->jumps[0] = board->jumps[last] = PL_NO_JUMP;
    for (uint32_t square = 1; square < last; square++) {
        uint32_t low = square > reach ? square - reach : 0;
        uint32_t high = square + reach < wall ? square + reach : wall - 1;
        if (square >= wall)
            board->jumps[square] = (int32_t)pl_random_below(random, wall);
        else if (pl_random_chance(random, recipe->values[JUMP_SHARE]))
            board->jumps[square] = (int32_t)pl_random_other(random, low, high, square);
        else
            board->jumps[square] = PL_NO_JUMP;
    }
    return true;
}

static uint32_t squares(const pl_recipe *recipe) {
    return recipe->size * recipe->size;
}

static bool make_classic(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                         pl_error *error) {
    return make(recipe, random, squares(recipe), squares(recipe), instance, error);
}

static bool make_local(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                       pl_error *error) {
    return make(recipe, random, recipe->size, squares(recipe), instance, error);
}

static bool make_short(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                       pl_error *error) {
    uint64_t asked = recipe->values[REACH];
    uint32_t reach = asked < squares(recipe) ? (uint32_t)asked : squares(recipe);
    return make(recipe, random, reach, squares(recipe), instance, error);
}

static const char *refuse_short(const pl_recipe *recipe) {
    return recipe->values[REACH] == 0 ? "a jump's reach is at least 1" : NULL;
}

static bool make_blocked(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                         pl_error *error) {
    return make(recipe, random, squares(recipe), squares(recipe) - 1 - PL_DIE, instance, error);
}

static const char *refuse_blocked(const pl_recipe *recipe) {
    return squares(recipe) > PL_DIE + 2
               ? NULL
               : "six snakes do not fit between the first square and the last";
}

static pl_snakes *without_jumps(const pl_recipe *recipe, pl_instance *instance, pl_error *error) {
    pl_snakes *board = pl_instance_allocate(instance, pl_snakes_bytes(recipe->size), error);
    if (!board) return NULL;
    board->side = recipe->size;
    for (uint32_t square = 0; square < squares(recipe); square++) board->jumps[square] = PL_NO_JUMP;
    return board;
}

static bool make_bare(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                      pl_error *error) {
    (void)random;
    return without_jumps(recipe, instance, error) != NULL;
}

/* Every sixth square is plain, and the snakes between lead back to those, so that each move has
 * exactly one new square to end on. */
static bool make_corridor(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                          pl_error *error) {
    pl_snakes *board = without_jumps(recipe, instance, error);
    if (!board) return false;
    for (uint32_t square = 1; square < squares(recipe) - 1; square++)
        if (square % PL_DIE != 0)
            board->jumps[square] = (int32_t)(PL_DIE * pl_random_below(random, square / PL_DIE + 1));
    return true;
}

const pl_family pl_snakes_families[] = {
    {"classic",
     "some squares jump, to anywhere",
     {{"jumps", PL_SHARE, PL_PERCENT(15)}},
     make_classic,
     NULL},
    {"sparse", "few squares jump", {{"jumps", PL_SHARE, PL_PERCENT(2)}}, make_classic, NULL},
    {"dense", "most squares jump", {{"jumps", PL_SHARE, PL_PERCENT(60)}}, make_classic, NULL},
    {"local",
     "no jump is longer than a row",
     {{"jumps", PL_SHARE, PL_PERCENT(15)}},
     make_local,
     NULL},
    {"short",
     "no jump is longer than `reach` squares",
     {{"jumps", PL_SHARE, PL_PERCENT(15)}, {"reach", PL_COUNT, 25}},
     make_short,
     refuse_short},
    {"blocked",
     "six snakes wall off the last square; always -1",
     {{"jumps", PL_SHARE, PL_PERCENT(15)}},
     make_blocked,
     refuse_blocked},
    {"bare", "no square jumps", {{0}}, make_bare, NULL},
    {"corridor", "five squares in six are snakes; one way leads on", {{0}}, make_corridor, NULL},
    {0},
};
