/* The families keep their promises, and their bytes. */
#include <inttypes.h>

#include "solvers/conveyor/conveyor.h"
#include "solvers/lock/moves.h"
#include "solvers/snakes/snakes.h"
#include "tests/support/instances.h"
#include "tests/support/test.h"

/* A recipe names its instances for good, so none of these may ever change. */
static const struct {
    const char *puzzle, *family;
    uint64_t checksum;
} pinned[] = {
    {"lock", "random", 0xf9a79ca6922623a1},       {"lock", "dense", 0xfe139d4ec4337b11},
    {"lock", "boxed", 0x443a99cc8a0ba175},        {"lock", "split", 0x85da145eeae096ea},
    {"lock", "detour", 0xd858c3b7ac588b27},       {"lock", "corridor", 0xd458933dba11a27a},
    {"lock", "maze", 0xf7c01fedd72a72a6},         {"lock", "tunnel", 0xdc50d21a42eec691},
    {"conveyor", "uniform", 0x5627ffd93fe92937},  {"conveyor", "scattered", 0x17f922942e941df4},
    {"conveyor", "headwind", 0x35e41e10fd302c41}, {"conveyor", "serpentine", 0x502353e4b6a8ab0b},
    {"conveyor", "spiral", 0x7e92599f85930412},   {"conveyor", "ribbon", 0xa33d785d3fd6638f},
    {"conveyor", "drain", 0x41aa8d3470e4097c},    {"snakes", "classic", 0xe929b562797b525b},
    {"snakes", "sparse", 0x8f94b6b3f09bf0e9},     {"snakes", "dense", 0x78eb03ff299fcb5f},
    {"snakes", "local", 0x6468939ea369fd4a},      {"snakes", "short", 0xbdf419e9a4cb31ec},
    {"snakes", "blocked", 0xb3f0bf6f05900d1a},    {"snakes", "bare", 0x18f2ab94305a5ca0},
    {"snakes", "corridor", 0xb8bfd07e88ab273b},
};

/* FNV-1a over a few instances, at two sizes and seeds. */
static uint64_t checksum_of(pl_recipe recipe) {
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (uint64_t index = 0; index < 6; index++) {
        recipe.size = index < 3 ? recipe.generator->puzzle->judge_size : 5;
        recipe.seed = index < 3 ? 1 : UINT64_MAX;
        pl_instance instance = generated(&recipe, index);
        for (size_t i = 0; i < instance.bytes; i++)
            sum = (sum ^ ((uint8_t *)instance.data)[i]) * UINT64_C(0x100000001b3);
        free(instance.data);
    }
    return sum;
}

TEST(every_family_has_its_pinned_checksum) {
    size_t i = 0;
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        for (const pl_family *family = (*each)->families; family->name; family++, i++) {
            uint64_t sum = checksum_of(pl_recipe_for(*each, family, 0, 0));
            require(i < PL_LENGTH(pinned) && strcmp(pinned[i].puzzle, (*each)->puzzle->name) == 0 &&
                        strcmp(pinned[i].family, family->name) == 0 && pinned[i].checksum == sum,
                    "row %zu would be {\"%s\", \"%s\", 0x%016" PRIx64 "}", i, (*each)->puzzle->name,
                    family->name, sum);
        }
    }
    assert_int_equal(i, PL_LENGTH(pinned));
}

/* The first outputs of SplitMix64 from a state of 0, as its authors' code gives them. */
TEST(the_random_generator_is_splitmix64) {
    pl_random random = {0};
    assert_int_equal(pl_random_next(&random), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(pl_random_next(&random), UINT64_C(0x6e789e6aa1b965f4));
}

TEST(promised_answers_hold_at_every_small_size) {
    static const struct {
        const char *puzzle, *family;
        uint32_t from, to;
        int32_t answer;
    } promises[] = {{"lock", "boxed", 1, 4, -1},          {"lock", "split", 1, 4, -1},
                    {"lock", "tunnel", 1, 2, 8},          {"lock", "tunnel", 3, 4, 48},
                    {"conveyor", "serpentine", 1, 20, 0}, {"snakes", "blocked", 3, 20, -1}};
    for (size_t i = 0; i < PL_LENGTH(promises); i++) {
        for (uint32_t size = promises[i].from; size <= promises[i].to; size++) {
            pl_recipe recipe = recipe_of(promises[i].puzzle, promises[i].family, size);
            for (uint64_t index = 0; index < 40; index++) {
                pl_instance instance = generated(&recipe, index);
                assert_int_equal(reference_answer(recipe.generator, &instance), promises[i].answer);
                free(instance.data);
            }
        }
    }
}

/* Returns how many dead codes lie in the two walls. */
static uint32_t check_dead_codes(const pl_lock *lock) {
    uint32_t slab = pl_lock_codes(lock->wheels - 1), in_walls = 0, rises = 0;
    bool seen[10000] = {0};
    for (uint32_t i = 0; i < lock->dead_count; i++) {
        uint32_t code = lock->dead[i];
        assert_true(code != lock->start && code != lock->target && !seen[code]);
        seen[code] = true;
        in_walls += code / slab == 2 || code / slab == 7;
        rises += i > 0 && code > lock->dead[i - 1];
    }
    require(rises < lock->dead_count * 9 / 10, "the dead codes are not shuffled");
    return in_walls;
}

TEST(locks_have_the_dead_codes_asked_for) {
    static const struct {
        const char *family, *dead;
        uint32_t size, dead_count, in_walls;
    } cases[] = {{"random", NULL, 4, 500, 0},     {"dense", NULL, 4, 6000, 0},
                 {"random", "0.29", 2, 29, 0},    {"random", "0.0599", 3, 59, 0},
                 {"random", "0.98", 2, 98, 0},    {"split", NULL, 4, 2200, 2000},
                 {"detour", NULL, 4, 2197, 1997}, {"detour", "0.78", 2, 95, 17}};
    pl_error error;
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        pl_recipe recipe = recipe_of("lock", cases[i].family, cases[i].size);
        assert_true(!cases[i].dead || pl_recipe_set(&recipe, 0, cases[i].dead, &error));
        for (uint64_t index = 0; index < 10; index++) {
            pl_lock *lock = generated(&recipe, index).data;
            assert_int_equal(lock->dead_count, cases[i].dead_count);
            uint32_t in_walls = check_dead_codes(lock);
            if (cases[i].in_walls) {
                assert_int_equal(in_walls, cases[i].in_walls);
                assert_in_range(lock->target / pl_lock_codes(lock->wheels - 1), 3, 6);
            }
            free(lock);
        }
    }
}

/* Counts the pairs of live codes that are one turn apart. */
static uint32_t live_pairs(const pl_lock *lock) {
    uint64_t dead[10000 / 64 + 1];
    uint32_t pairs = 0;
    assert_true(pl_lock_mark_dead(lock, dead, NULL));
    for (uint32_t code = 0; code < pl_lock_codes(lock->wheels); code++) {
        pl_wheel wheel = pl_wheels_of(code);
        for (uint32_t i = 0; i < lock->wheels; i++) {
            pl_next_wheel(&wheel);
            pairs += !pl_bit(dead, code) && !pl_bit(dead, wheel.up);
        }
    }
    return pairs;
}

TEST(corridors_and_mazes_are_long_and_have_no_loop) {
    for (uint32_t wheels = 1, corridor_codes = 9; wheels <= 4; wheels++) {
        for (uint64_t index = 0; index < 20; index++) {
            bool maze = index % 2;
            pl_recipe recipe = recipe_of("lock", maze ? "maze" : "corridor", wheels);
            pl_instance instance = generated(&recipe, index);
            const pl_lock *lock = instance.data;
            uint32_t live = pl_lock_codes(wheels) - lock->dead_count;
            assert_int_equal(live_pairs(lock), live - 1);
            assert_true(maze || live == corridor_codes);
            assert_in_range(reference_answer(recipe.generator, &instance),
                            maze ? live / 5 : live - 1, live - 1);
            free(instance.data);
        }
        corridor_codes = 5 * corridor_codes + 4;
    }
}

TEST(a_headwind_blows_as_hard_as_asked) {
    pl_recipe recipe = recipe_of("conveyor", "headwind", 200);
    pl_conveyor *grid = generated(&recipe, 0).data;
    uint32_t counts[PL_ARROWS] = {0};
    for (uint32_t i = 0; i < 40000; i++) counts[grid->arrows[i]]++;
    assert_in_range(counts[PL_LEFT], 15600, 16400);
    assert_in_range(counts[PL_UP], 15600, 16400);
    assert_in_range(counts[PL_RIGHT], 3750, 4250);
    free(grid);
}

TEST(boards_jump_as_often_and_as_far_as_asked) {
    static const struct {
        const char *family;
        uint32_t jumps, longest;
    } cases[] = {{"classic", 6000, 39999},
                 {"sparse", 800, 39999},
                 {"dense", 24000, 39999},
                 {"local", 6000, 200},
                 {"short", 6000, 25}};
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        pl_recipe recipe = recipe_of("snakes", cases[i].family, 200);
        pl_snakes *board = generated(&recipe, 0).data;
        int jumps = 0, longest = 0;
        for (int square = 0; square < 40000; square++) {
            if (board->jumps[square] == PL_NO_JUMP) continue;
            assert_true(square != 0 && square != 39999 && board->jumps[square] != square);
            jumps++;
            if (abs(board->jumps[square] - square) > longest)
                longest = abs(board->jumps[square] - square);
        }
        assert_in_range(jumps, cases[i].jumps * 9 / 10, cases[i].jumps * 11 / 10);
        assert_in_range(longest, cases[i].longest * 9 / 10, cases[i].longest);
        free(board);
    }
}

TEST(a_family_refuses_what_it_cannot_promise) {
    static const struct {
        const char *puzzle, *family;
        uint32_t size;
        const char *share, *cause;
    } cases[] = {{"lock", "detour", 1, NULL, "holes"},
                 {"lock", "random", 2, "0.99", "no room"},
                 {"lock", "split", 2, "0.79", "not fit"},
                 {"lock", "random", 9, NULL, "from 1 to 8"},
                 {"snakes", "blocked", 2, NULL, "six snakes"},
                 {"snakes", "classic", 1, NULL, "from 2 to 8192"}};
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        pl_error error;
        pl_recipe recipe = recipe_of(cases[i].puzzle, cases[i].family, cases[i].size);
        assert_true(!cases[i].share || pl_recipe_set(&recipe, 0, cases[i].share, &error));
        assert_false(pl_recipe_check(&recipe, &error));
        assert_contains(error.message, cases[i].cause);
    }
}

RUN_TESTS(cmocka_unit_test(every_family_has_its_pinned_checksum),
          cmocka_unit_test(the_random_generator_is_splitmix64),
          cmocka_unit_test(promised_answers_hold_at_every_small_size),
          cmocka_unit_test(locks_have_the_dead_codes_asked_for),
          cmocka_unit_test(corridors_and_mazes_are_long_and_have_no_loop),
          cmocka_unit_test(a_headwind_blows_as_hard_as_asked),
          cmocka_unit_test(boards_jump_as_often_and_as_far_as_asked),
          cmocka_unit_test(a_family_refuses_what_it_cannot_promise))
