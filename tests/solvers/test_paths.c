/* Replays the reference's paths move by move, from the text that `solve --path` shows. */
#include "solvers/conveyor/conveyor.h"
#include "solvers/lock/lock.h"
#include "solvers/snakes/snakes.h"
#include "tests/support/instances.h"
#include "tests/support/test.h"

/* Checks one step against the rules, given the step before it (NULL at the start). Returns its
 * cost. */
typedef int replay_fn(const void *instance, const char *before, const char *step, bool last);

static uint32_t number_at(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}

static int replay_lock(const void *instance, const char *before, const char *step, bool last) {
    const pl_lock *lock = instance;
    assert_int_equal(strlen(step), lock->wheels);
    for (uint32_t i = 0; i < lock->dead_count; i++)
        require(lock->dead[i] != number_at(step), "%s is dead", step);
    if (last) assert_int_equal(number_at(step), lock->target);
    if (!before) {
        assert_int_equal(number_at(step), lock->start);
        return 0;
    }
    int turns = 0;
    for (size_t i = 0; step[i]; i++) {
        int gap = abs(step[i] - before[i]);
        turns += gap == 9 ? 1 : gap;
    }
    assert_int_equal(turns, 1);
    return 1;
}

static pl_cell cell_in(const char *step) {
    return (pl_cell){number_at(step + 1), number_at(strchr(step, ',') + 1)};
}

static int replay_conveyor(const void *instance, const char *before, const char *step, bool last) {
    const pl_conveyor *grid = instance;
    pl_cell to = cell_in(step);
    assert_true(to.row < grid->rows && to.column < grid->columns);
    if (last) assert_memory_equal(&to, &grid->end, sizeof to);
    if (!before) {
        assert_memory_equal(&to, &grid->start, sizeof to);
        return 0;
    }
    pl_cell from = cell_in(before);
    int down = (int)to.row - (int)from.row, right = (int)to.column - (int)from.column;
    assert_int_equal(abs(down) + abs(right), 1);
    int way = right > 0 ? PL_RIGHT : right < 0 ? PL_LEFT : down > 0 ? PL_DOWN : PL_UP;
    bool paid = way != grid->arrows[pl_conveyor_index(grid, from)];
    assert_int_equal(strstr(step, "(+1)") != NULL, paid);
    return paid;
}

static uint32_t square_after(const char *step) {
    return number_at(strstr(step, " to ") ? strstr(step, " to ") + strlen(" to ") : step);
}

static int replay_snakes(const void *instance, const char *before, const char *step, bool last) {
    const pl_snakes *board = instance;
    if (last) assert_int_equal(square_after(step), pl_snakes_squares(board));
    if (!before) {
        assert_string_equal(step, "1");
        return 0;
    }
    uint32_t landing = number_at(step);
    assert_in_range(landing, square_after(before) + 1, square_after(before) + 6);
    assert_true(landing <= pl_snakes_squares(board));
    int32_t jump = board->jumps[landing - 1];
    assert_int_equal(square_after(step), jump == PL_NO_JUMP ? landing : (uint32_t)jump + 1);
    assert_int_equal(strstr(step, "ladder") != NULL, square_after(step) > landing);
    assert_int_equal(strstr(step, "snake") != NULL, square_after(step) < landing);
    return 1;
}

static void replay_many(const char *name, replay_fn *replay) {
    const pl_generator *generator = generator_of(name);
    pl_random random = {3};
    int solvable = 0;
    for (int round = 0; round < 400; round++) {
        pl_instance instance = awkward(generator, &random);
        pl_path path = {0};
        int32_t answer = generator->puzzle->path(instance.data, &path), cost = 0;
        char steps[2][PL_STEP_TEXT_BYTES];
        for (size_t i = 0; i < path.length; i++) {
            generator->puzzle->describe_step(instance.data, &path, i, steps[i % 2]);
            cost += replay(instance.data, i ? steps[!(i % 2)] : NULL, steps[i % 2],
                           i + 1 == path.length);
        }
        assert_int_equal(answer, path.length ? cost : PL_NO_PATH);
        assert_int_equal(answer, reference_answer(generator, &instance));
        solvable += answer > 0;
        free(path.states);
        free(instance.data);
    }
    assert_true(solvable > 100);
}

TEST(lock_paths) {
    replay_many("lock", replay_lock);
}

TEST(conveyor_paths) {
    replay_many("conveyor", replay_conveyor);
}

TEST(snakes_paths) {
    replay_many("snakes", replay_snakes);
}

RUN_TESTS(cmocka_unit_test(lock_paths), cmocka_unit_test(conveyor_paths),
          cmocka_unit_test(snakes_paths))
