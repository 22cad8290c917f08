/* Random instances with what the families lack: other starts, repeats, rectangles, long belts,
 * jumps onto jumps, and sizes on both sides of each word, tile and vector boundary. */
#include "solvers/conveyor/conveyor.h"
#include "solvers/lock/lock.h"
#include "solvers/snakes/snakes.h"
#include "tests/support/instances.h"
#include "tests/support/test.h"

#define ONE_OF(random, ...)                                                                        \
    pick(random, (const uint32_t[]){__VA_ARGS__}, PL_LENGTH(((const uint32_t[]){__VA_ARGS__})))

static uint32_t pick(pl_random *random, const uint32_t *choices, size_t count) {
    return choices[pl_random_below(random, (uint32_t)count)];
}

static bool percent(pl_random *random, uint32_t chance) {
    return pl_random_below(random, 100) < chance;
}

static void *allocate(pl_instance *instance, size_t bytes) {
    pl_error error;
    require(pl_instance_allocate(instance, bytes, &error), "%s", error.message);
    return instance->data;
}

static void make_lock(pl_instance *instance, pl_random *random) {
    uint32_t wheels = percent(random, 2) ? 5 : 1 + pl_random_below(random, 4),
             codes = pl_lock_codes(wheels);
    /* Drawn with repeats, so even the most leave a few codes alive. */
    uint32_t dead_count = codes * ONE_OF(random, 0, 5, 40, 70, 100, 130, 160, 200) / 100;
    pl_lock *lock = allocate(instance, pl_lock_bytes(dead_count));
    lock->wheels = wheels;
    lock->dead_count = dead_count;
    lock->start = pl_random_below(random, codes);
    lock->target = pl_random_below(random, codes);
    bool spare_ends = percent(random, 90);
    for (uint32_t i = 0; i < dead_count; i++) {
        do lock->dead[i] = pl_random_below(random, codes);
        while (spare_ends && (lock->dead[i] == lock->start || lock->dead[i] == lock->target));
    }
}

static uint32_t grid_side(pl_random *random) {
    return ONE_OF(random, 1, 2, 3, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 34, 47, 48, 49, 64, 65, 97);
}

static pl_cell grid_cell(const pl_conveyor *grid, pl_random *random) {
    uint32_t row = pl_random_below(random, grid->rows),
             column = pl_random_below(random, grid->columns);
    return (pl_cell){ONE_OF(random, 0, row, row, grid->rows - 1),
                     ONE_OF(random, 0, column, column, grid->columns - 1)};
}

static void make_conveyor(pl_instance *instance, pl_random *random) {
    uint32_t rows = grid_side(random), columns = grid_side(random);
    pl_conveyor *grid = allocate(instance, pl_conveyor_bytes(rows, columns));
    grid->rows = rows;
    grid->columns = columns;
    grid->start = grid_cell(grid, random);
    grid->end = grid_cell(grid, random);
    /* Copying the cell before, or the one above, draws long belts along rows or columns. */
    uint32_t copying = ONE_OF(random, 0, 0, 50, 90, 99), from = ONE_OF(random, 1, columns);
    for (uint32_t i = 0; i < rows * columns; i++)
        grid->arrows[i] = i >= from && percent(random, copying)
                              ? grid->arrows[i - from]
                              : (uint8_t)pl_random_below(random, PL_ARROWS);
}

static void make_snakes(pl_instance *instance, pl_random *random) {
    uint32_t side =
        ONE_OF(random, 2, 3, 4, 5, 6, 8, 9, 11, 12, 16, 17, 20, 23, 31, 32, 33, 34, 48, 49, 70);
    pl_snakes *board = allocate(instance, pl_snakes_bytes(side));
    board->side = side;
    uint32_t squares = side * side, jumping = ONE_OF(random, 0, 1, 15, 50, 70, 85, 95, 100);
    uint32_t back = ONE_OF(random, 3, 40, squares), ahead = ONE_OF(random, 0, 8, 300, squares);
    for (uint32_t square = 0; square < squares; square++) {
        uint32_t low = square > back ? square - back : 0,
                 high = square + ahead < squares ? square + ahead : squares - 1;
        board->jumps[square] = percent(random, jumping)
                                   ? (int32_t)(low + pl_random_below(random, high - low + 1))
                                   : PL_NO_JUMP;
    }
    board->jumps[squares - 1] = percent(random, 10) ? (int32_t)squares - 1 : PL_NO_JUMP;
}

pl_instance awkward(const pl_generator *generator, pl_random *random) {
    pl_instance instance;
    if (generator->puzzle == &pl_lock_puzzle) {
        make_lock(&instance, random);
    } else if (generator->puzzle == &pl_conveyor_puzzle) {
        make_conveyor(&instance, random);
    } else if (generator->puzzle == &pl_snakes_puzzle) {
        make_snakes(&instance, random);
    } else {
        pl_recipe recipe =
            pl_recipe_for(generator, generator->families, generator->puzzle->judge_size, 1);
        instance = generated(&recipe, pl_random_next(random));
    }
    assert_true(generator->puzzle->valid(instance.data, instance.bytes));
    return instance;
}
