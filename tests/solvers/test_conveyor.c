/* The conveyor's tuned solvers on rectangles around every block, tile and vector boundary, with
 * the kinds of grid that take each of them down its rarer paths; and the promises of the families
 * that are built to trap them. */
#include "solvers/conveyor/kernels.h"
#include "tests/support/instances.h"
#include "tests/support/test.h"

typedef uint8_t pattern_fn(const pl_conveyor *grid, pl_cell cell, pl_random *random);

static uint8_t toward_end(const pl_conveyor *grid, pl_cell cell, pl_random *random) {
    bool across = cell.row == grid->end.row ||
                  (cell.column != grid->end.column && pl_random_below(random, 2));
    if (across) return cell.column < grid->end.column ? PL_RIGHT : PL_LEFT;
    return cell.row < grid->end.row ? PL_DOWN : PL_UP;
}

static uint8_t away_from_end(const pl_conveyor *grid, pl_cell cell, pl_random *random) {
    return toward_end(grid, cell, random) ^ 1;
}

/* Only the start's surroundings point away, so the end's side of a search floods the grid. */
static uint8_t draining(const pl_conveyor *grid, pl_cell cell, pl_random *random) {
    bool near = cell.row - grid->start.row + 4 <= 8 && cell.column - grid->start.column + 4 <= 8;
    return toward_end(grid, cell, random) ^ near;
}

static uint8_t winding_rows(const pl_conveyor *grid, pl_cell cell, pl_random *random) {
    (void)random;
    if (cell.row % 2) return cell.column == 0 ? PL_DOWN : PL_LEFT;
    return cell.column + 1 == grid->columns ? PL_DOWN : PL_RIGHT;
}

static uint8_t winding_columns(const pl_conveyor *grid, pl_cell cell, pl_random *random) {
    (void)random;
    if (cell.column % 2) return cell.row == 0 ? PL_RIGHT : PL_UP;
    return cell.row + 1 == grid->rows ? PL_RIGHT : PL_DOWN;
}

static pl_cell corner_or_any_cell(const pl_conveyor *grid, uint32_t choice, pl_random *random) {
    if (choice < 4)
        return (pl_cell){choice / 2 * (grid->rows - 1), choice % 2 * (grid->columns - 1)};
    uint32_t index = pl_random_below(random, pl_conveyor_cells(grid));
    return (pl_cell){index / grid->columns, index % grid->columns};
}

/* `noise` cells in a thousand are random. */
static pl_instance make(uint32_t rows, uint32_t columns, pattern_fn *pattern, uint32_t noise,
                        pl_random *random) {
    pl_instance instance = {NULL, pl_conveyor_bytes(rows, columns)};
    pl_conveyor *grid = instance.data = malloc(instance.bytes);
    require(grid, "out of memory");
    grid->rows = rows;
    grid->columns = columns;
    uint32_t ends = pl_random_below(random, 8);
    grid->start = corner_or_any_cell(grid, ends, random);
    grid->end = corner_or_any_cell(grid, ends ^ 3, random);
    for (uint32_t i = 0; i < rows * columns; i++)
        grid->arrows[i] = pl_random_below(random, 1000) < noise
                              ? (uint8_t)pl_random_below(random, PL_ARROWS)
                              : pattern(grid, (pl_cell){i / columns, i % columns}, random);
    return instance;
}

static int32_t answer_of(const pl_kernel *kernel, const pl_conveyor *grid, uint64_t *states) {
    size_t bytes = kernel->workspace_bytes(grid);
    void *workspace = NULL;
    require(posix_memalign(&workspace, PL_WORKSPACE_ALIGNMENT, bytes) == 0, "out of memory");
    memset(workspace, grid->arrows[0] * 0x55, bytes);
    int32_t answer = kernel->solve(grid, workspace, states);
    free(workspace);
    return answer;
}

static bool should_take(const char *solver, const pl_conveyor *grid) {
    if (strcmp(solver, "strip") == 0) return grid->rows <= 16 || grid->columns <= 16;
    return strcmp(solver, "sweeps") != 0 || (grid->rows <= 128 && grid->columns <= 128);
}

static void check(pl_instance instance) {
    const pl_generator *generator = generator_of("conveyor");
    int32_t right = reference_answer(generator, &instance);
    for (const pl_solver *solver = pl_conveyor_puzzle.solvers; solver->name; solver++) {
        if (solver->role != PL_TUNED && solver->role != PL_AUTO) continue;
        for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++) {
            if (!solver->kernels[isa] || !pl_isa_available(isa)) continue;
            bool declines = solver->kernels[isa]->workspace_bytes(instance.data) == PL_DECLINED;
            assert_int_equal(declines, !should_take(solver->name, instance.data));
            if (declines) continue;
            int32_t answer = answer_of(solver->kernels[isa], instance.data, NULL);
            require(answer == right, "%s on %s answers %d, not %d, for %.4000s", solver->name,
                    pl_isa_name(isa), answer, right, written(generator, &instance));
        }
    }
    free(instance.data);
}

static void check_patterns(uint32_t rows, uint32_t columns, pl_random *random) {
    static const struct {
        pattern_fn *pattern;
        uint32_t noise;
    } kinds[] = {{toward_end, 1000}, {toward_end, 500}, {away_from_end, 300}, {away_from_end, 0},
                 {draining, 2},      {winding_rows, 3}, {winding_columns, 3}};
    for (size_t i = 0; i < PL_LENGTH(kinds); i++)
        check(make(rows, columns, kinds[i].pattern, kinds[i].noise, random));
}

TEST(rectangles_around_tiles_and_vectors) {
    static const uint32_t sides[] = {17, 31, 32, 33, 40, 47,  48,  49,
                                     63, 64, 65, 96, 97, 127, 128, 129};
    pl_random random = {1};
    for (size_t i = 0; i < PL_LENGTH(sides); i++)
        for (size_t j = 0; j < PL_LENGTH(sides); j++) check_patterns(sides[i], sides[j], &random);
}

TEST(strips_of_every_width_around_their_blocks) {
    pl_random random = {2};
    for (uint32_t width = 1; width <= PL_WIDEST_STRIP + 1; width++) {
        for (uint32_t length = 1; length < 400; length += length < 34 ? 1 : 91) {
            check_patterns(width, length, &random);
            check_patterns(length, width, &random);
        }
    }
}

TEST(the_longest_strips) {
    pl_random random = {3};
    check_patterns(2, PL_CONVEYOR_MAX_SIDE, &random);
    check_patterns(PL_CONVEYOR_MAX_SIDE, 3, &random);
}

TEST(grids_that_drain_into_the_end) {
    pl_random random = {4};
    for (uint32_t round = 0; round < 24; round++)
        check(make(200 + round, 260 - round, draining, round % 4 * 60, &random));
}

static int32_t answer_of_uphill_sweeps(pattern_fn *pattern) {
    pl_random random = {5};
    pl_conveyor *grid = make(128, 128, pattern, 0, &random).data;
    grid->start = (pl_cell){0, 0};
    grid->end = (pl_cell){127, 127};
    for (uint32_t i = 0; i < 128 * 128; i++)
        grid->arrows[i] = pattern(grid, (pl_cell){i / 128, i % 128}, &random);
    int32_t answer = answer_of(&pl_conveyor_uphill_sweeps_portable, grid, NULL);
    free(grid);
    return answer;
}

TEST(sweeps_give_up_unless_the_way_is_uphill) {
    assert_int_equal(answer_of_uphill_sweeps(away_from_end), 254);
    assert_int_equal(answer_of_uphill_sweeps(toward_end), PL_GAVE_UP);
    assert_int_equal(answer_of_uphill_sweeps(winding_columns), PL_GAVE_UP);
}

TEST(auto_needs_no_more_workspace_than_the_baseline_on_large_grids) {
    static const uint32_t shapes[][2] = {{2048, 2048}, {16384, 16384}, {300, 300}, {16384, 100},
                                         {100, 16384}, {2, 16384},     {16384, 16}};
    const pl_solver *solver = pl_solver_in_role(&pl_conveyor_puzzle, PL_AUTO);
    for (size_t i = 0; i < PL_LENGTH(shapes); i++) {
        const pl_conveyor grid = {.rows = shapes[i][0], .columns = shapes[i][1]};
        for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++)
            if (solver->kernels[isa] && pl_isa_available(isa))
                assert_in_range(solver->kernels[isa]->workspace_bytes(&grid), 1,
                                pl_conveyor_deque01.workspace_bytes(&grid));
    }
}

static pl_instance generated_with(const char *family, uint32_t size, size_t parameter,
                                  const char *value) {
    pl_error error;
    pl_recipe recipe = recipe_of("conveyor", family, size);
    require(pl_recipe_set(&recipe, parameter, value, &error), "%s", error.message);
    return generated(&recipe, size);
}

TEST(an_unbroken_spiral_passes_every_cell_on_its_way_to_the_end) {
    for (uint32_t side = 1; side < 12; side++) {
        pl_conveyor *grid = generated_with("spiral", side, 0, "0").data;
        pl_path path = {0};
        assert_int_equal(pl_conveyor_path(grid, &path), 0);
        assert_int_equal(path.length, side * side);
        free(path.states);
        free(grid);
    }
}

TEST(a_drain_costs_the_side_of_its_pocket) {
    for (uint32_t side = 6; side < 12; side++) {
        pl_instance instance = generated_with("drain", side, 0, "5");
        assert_int_equal(reference_answer(generator_of("conveyor"), &instance), 5);
        free(instance.data);
    }
}

static uint64_t states_of(const pl_kernel *kernel, const pl_conveyor *grid, int32_t answer) {
    uint64_t states = 0;
    assert_int_equal(answer_of(kernel, grid, &states), answer);
    return states;
}

TEST(tiles_do_not_flood_a_drain_from_its_end) {
    pl_conveyor *grid = generated_with("drain", 512, 0, "8").data;
    assert_in_range(states_of(&pl_conveyor_tiles_portable, grid, 8), 1, 512 * 512 / 16);
    free(grid);
}

TEST(a_belt_is_not_followed_far_past_the_end) {
    enum { ROWS = 60, COLUMNS = 16 };
    pl_random random = {6};
    pl_conveyor *grid = make(ROWS, COLUMNS, winding_columns, 0, &random).data;
    grid->start = (pl_cell){0, 0};
    grid->end = (pl_cell){40, 0};
    assert_in_range(states_of(&pl_conveyor_chain, grid, 0), 41, 2 * ROWS);
    assert_in_range(states_of(&pl_conveyor_strip_portable, grid, 0), 41, 2 * ROWS);
    assert_in_range(states_of(&pl_conveyor_tiles_portable, grid, 0), 1, 2 * ROWS);
    free(grid);
}

TEST(a_ribbon_is_as_wide_as_asked_and_never_wider_than_long) {
    for (uint32_t length = 1; length < 12; length++) {
        pl_conveyor *grid = generated_with("ribbon", length, 1, "3").data;
        assert_int_equal(pl_conveyor_puzzle.size(grid), length);
        assert_int_equal(pl_conveyor_cells(grid), length * (length < 3 ? length : 3));
        free(grid);
    }
    pl_error error;
    pl_recipe recipe = recipe_of("conveyor", "ribbon", 9);
    recipe.values[1] = 0;
    assert_false(pl_recipe_check(&recipe, &error));
    assert_contains(error.message, "at least 1");
}

RUN_TESTS(cmocka_unit_test(rectangles_around_tiles_and_vectors),
          cmocka_unit_test(strips_of_every_width_around_their_blocks),
          cmocka_unit_test(the_longest_strips), cmocka_unit_test(grids_that_drain_into_the_end),
          cmocka_unit_test(sweeps_give_up_unless_the_way_is_uphill),
          cmocka_unit_test(auto_needs_no_more_workspace_than_the_baseline_on_large_grids),
          cmocka_unit_test(an_unbroken_spiral_passes_every_cell_on_its_way_to_the_end),
          cmocka_unit_test(a_drain_costs_the_side_of_its_pocket),
          cmocka_unit_test(tiles_do_not_flood_a_drain_from_its_end),
          cmocka_unit_test(a_belt_is_not_followed_far_past_the_end),
          cmocka_unit_test(a_ribbon_is_as_wide_as_asked_and_never_wider_than_long))
