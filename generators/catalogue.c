/* The list of puzzles. A new puzzle is named here and nowhere else outside its own folders. */
#include "generators/generator.h"

extern const pl_generator pl_lock_generator, pl_conveyor_generator, pl_snakes_generator;

const pl_generator *const pl_catalogue[] = {
    &pl_lock_generator,
    &pl_conveyor_generator,
    &pl_snakes_generator,
    NULL,
};
