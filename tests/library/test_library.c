/* The solvers as other programs get them, through include/puzzlelab.h. */
#include <puzzlelab.h>

#include "tests/support/instances.h"
#include "tests/support/test.h"

TEST(it_has_every_puzzle_of_the_lab) {
    size_t count = 0;
    for (; pl_catalogue[count]; count++) {
        const char *name = pl_catalogue[count]->puzzle->name;
        require(pl_nth_puzzle(count), "solvers/library.c does not list %s", name);
        assert_string_equal(pl_nth_puzzle(count), name);
        assert_non_null(pl_nth_solver(name, 0));
        assert_null(pl_nth_solver(name, SIZE_MAX));
    }
    assert_null(pl_nth_puzzle(count));
    assert_null(pl_nth_puzzle(SIZE_MAX));
}

static void check_solvers(const pl_generator *generator, const pl_instance *instance) {
    const char *puzzle = generator->puzzle->name, *solver;
    int32_t expected = reference_answer(generator, instance);
    for (size_t i = 0; (solver = pl_nth_solver(puzzle, i)); i++) {
        bool declines =
            pl_find_kernel(puzzle, solver)->workspace_bytes(instance->data) == PL_DECLINED;
        assert_int_equal(pl_solve(puzzle, solver, instance->data, instance->bytes),
                         declines ? PL_SOLVER_DECLINED : expected);
    }
}

TEST(every_solver_agrees_with_the_reference) {
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        pl_recipe recipe = pl_recipe_for(*each, (*each)->families, (*each)->puzzle->judge_size, 1);
        for (uint64_t index = 0; index < 20; index++) {
            pl_instance instance = generated(&recipe, index);
            check_solvers(*each, &instance);
            free(instance.data);
        }
    }
}

TEST(a_kernel_is_the_best_for_this_cpu) {
    const pl_solver *wave = pl_solver_named(generator_of("lock")->puzzle, "wave");
    assert_ptr_equal(pl_find_kernel("lock", "wave"), wave->kernels[pl_isa_best()]);
}

TEST(bad_arguments_get_an_answer_of_their_own) {
    pl_instance instance = parsed("{\"deadends\":[\"0001\"],\"target\":\"0002\"}").instance;
    pl_lock *lock = instance.data;
    size_t bytes = instance.bytes;
    assert_int_equal(pl_solve("lock", "auto", lock, bytes), 4);
    assert_int_equal(pl_solve("locks", "auto", lock, bytes), PL_UNKNOWN_NAME);
    assert_int_equal(pl_solve("lock", "tiles", lock, bytes), PL_UNKNOWN_NAME);
    assert_int_equal(pl_solve(NULL, "auto", lock, bytes), PL_UNKNOWN_NAME);
    assert_int_equal(pl_solve("lock", NULL, lock, bytes), PL_UNKNOWN_NAME);
    assert_int_equal(pl_solve("lock", "auto", NULL, bytes), PL_INVALID_INSTANCE);
    assert_int_equal(pl_solve("lock", "auto", lock, bytes - 1), PL_INVALID_INSTANCE);
    assert_int_equal(pl_solve("snakes", "auto", lock, bytes), PL_INVALID_INSTANCE);
    assert_null(pl_nth_solver("locks", 0));
    assert_false(pl_is_valid("locks", lock, bytes));
    lock->target = 1;
    assert_string_equal(pl_answer_text(pl_solve("lock", "auto", lock, bytes)), "there is no path");
    lock->target = 10000;
    assert_int_equal(pl_solve("lock", "auto", lock, bytes), PL_INVALID_INSTANCE);
    free(lock);
}

RUN_TESTS(cmocka_unit_test(it_has_every_puzzle_of_the_lab),
          cmocka_unit_test(every_solver_agrees_with_the_reference),
          cmocka_unit_test(a_kernel_is_the_best_for_this_cpu),
          cmocka_unit_test(bad_arguments_get_an_answer_of_their_own))
