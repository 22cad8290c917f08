/* The list of puzzles. A new puzzle is named here and nowhere else outside its own folders. */
#include "generators/generator.h"

extern const pl_generator pl_lock_generator, pl_conveyor_generator, pl_snakes_generator;

const pl_generator *const pl_catalogue[] = {
    &pl_lock_generator,
    &pl_conveyor_generator,
    &pl_snakes_generator,
    NULL,
};

_Static_assert(PL_LENGTH(pl_catalogue) - 1 <= PL_MOST_PUZZLES, "raise PL_MOST_PUZZLES");
