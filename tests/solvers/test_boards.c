/* The tuned Snakes and Ladders solvers, on boards shaped to make them change course. */
#include "solvers/snakes/kernels.h"
#include "tests/support/instances.h"
#include "tests/support/test.h"

/* With as many squares as 64, 128, 256, 512 or 1024, or just fewer or more; then larger ones. */
static const uint32_t small_sides[] = {2,  3,  4,  5,  6,  7,  8,  9,  11, 12, 15,
                                       16, 17, 20, 22, 23, 31, 32, 33, 45, 46, 64};
static const uint32_t large_sides[] = {65, 96, 127, 128, 181, 300};

enum { FAR, NEAR, SNAKES, FUNNEL, CORRIDOR, SHAPES };

typedef struct {
    uint32_t shape, percent, reach, mouth;
} stretch;

static stretch random_stretch(pl_random *random, uint32_t squares) {
    static const uint32_t percents[] = {0, 1, 2, 6, 15, 15, 30, 40, 60, 60, 85, 100};
    stretch s = {.shape = pl_random_chance(random, PL_PERCENT(40)) ? FAR : NEAR};
    if (pl_random_chance(random, PL_PERCENT(40))) s.shape = pl_random_below(random, SHAPES);
    s.percent = percents[pl_random_below(random, PL_LENGTH(percents))];
    s.reach = 4U << pl_random_below(random, 9);
    s.mouth = pl_random_below(random, 2) ? squares - 1 : pl_random_below(random, squares);
    return s;
}

static int32_t around(pl_random *random, uint32_t square, uint32_t reach, uint32_t squares) {
    uint32_t low = square > reach ? square - reach : 0;
    uint32_t end = square + reach < squares ? square + reach : squares;
    return (int32_t)(low + pl_random_below(random, end - low));
}

static int32_t jump_in(stretch s, pl_random *random, uint32_t square, uint32_t squares) {
    if (s.shape == CORRIDOR) return square % PL_DIE ? 0 : PL_NO_JUMP;
    if (pl_random_below(random, 100) >= s.percent) return PL_NO_JUMP;
    if (s.shape == SNAKES) return (int32_t)pl_random_below(random, square + 1);
    if (s.shape == FUNNEL) return around(random, s.mouth, s.reach, squares);
    return around(random, square, s.shape == NEAR ? s.reach : squares, squares);
}

/* Six snakes in a row, and perhaps no jump that ends beyond them. */
static void build_wall(pl_snakes *board, pl_random *random) {
    uint32_t last = pl_snakes_squares(board) - 1;
    if (last <= PL_DIE + 1) return;
    uint32_t beyond = pl_random_below(random, 2) ? 0 : pl_random_below(random, last - PL_DIE);
    uint32_t wall = last - PL_DIE - beyond;
    for (uint32_t i = 0; i < PL_DIE; i++) board->jumps[wall + i] = 0;
    if (pl_random_below(random, 2)) return;
    for (uint32_t square = 0; square < last; square++)
        if (board->jumps[square] >= (int32_t)wall) board->jumps[square] %= (int32_t)wall;
}

/* Exactly as large as it must be, so that the sanitizer sees any read past it. */
static pl_snakes *patchwork(pl_random *random, uint32_t side) {
    pl_snakes *board = malloc(pl_snakes_bytes(side));
    require(board, "out of memory");
    board->side = side;
    uint32_t squares = side * side, length = 1 + squares / (1 + pl_random_below(random, 4));
    stretch s = random_stretch(random, squares);
    for (uint32_t square = 0; square < squares; square++) {
        if (square % length == 0) s = random_stretch(random, squares);
        board->jumps[square] = jump_in(s, random, square, squares);
    }
    if (pl_random_chance(random, PL_PERCENT(20))) build_wall(board, random);
    board->jumps[squares - 1] = pl_random_below(random, 4) ? PL_NO_JUMP : (int32_t)squares - 1;
    return board;
}

static void check_kernel(const pl_solver *solver, pl_isa isa, const pl_snakes *board, int32_t right,
                         uint64_t seed) {
    const pl_kernel *kernel = solver->kernels[isa];
    size_t bytes = kernel->workspace_bytes(board);
    if (bytes == PL_DECLINED) {
        assert_string_equal(solver->name, "pull");
        assert_true(pl_snakes_squares(board) > PL_SMALL_BOARD);
        return;
    }
    void *workspace = aligned_alloc(PL_WORKSPACE_ALIGNMENT, bytes ? bytes : PL_WORKSPACE_ALIGNMENT);
    require(workspace, "out of memory");
    memset(workspace, seed % 2 ? 0xff : 0x5a, bytes);
    uint64_t states = 0;
    int32_t answer = kernel->solve(board, workspace, &states);
    free(workspace);
    require(answer == right && states <= pl_snakes_squares(board),
            "%s on %s answers %d, not %d, or miscounts, for side %u and seed %llu", solver->name,
            pl_isa_name(isa), answer, right, board->side, (unsigned long long)seed);
}

static void check_patchworks(uint32_t side, uint64_t count) {
    uint64_t solvable = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        pl_snakes *board = patchwork(&(pl_random){seed << 16 | side}, side);
        assert_true(pl_snakes_puzzle.valid(board, pl_snakes_bytes(side)));
        int32_t right = pl_snakes_reference.solve(board, NULL, NULL);
        solvable += right != PL_NO_PATH;
        for (const pl_solver *solver = pl_snakes_puzzle.solvers; solver->name; solver++)
            for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++)
                if ((solver->role == PL_TUNED || solver->role == PL_AUTO) && solver->kernels[isa] &&
                    pl_isa_available(isa))
                    check_kernel(solver, isa, board, right, seed);
        free(board);
    }
    assert_in_range(solvable, count / 4, side > 3 ? count - 1 : count);
}

TEST(small_patchworks) {
    for (size_t i = 0; i < PL_LENGTH(small_sides); i++) check_patchworks(small_sides[i], 400);
}

TEST(large_patchworks) {
    for (size_t i = 0; i < PL_LENGTH(large_sides); i++) check_patchworks(large_sides[i], 150);
}

TEST(auto_needs_no_more_workspace_than_the_baseline) {
    const pl_solver *solver = pl_solver_in_role(&pl_snakes_puzzle, PL_AUTO);
    for (uint32_t side = 256; side <= PL_SNAKES_MAX_SIDE; side++) {
        /* These workspaces depend on the side alone. */
        const pl_snakes board = {.side = side};
        assert_true(solver->kernels[pl_isa_best()]->workspace_bytes(&board) <=
                    pl_snakes_bfs_bitset.workspace_bytes(&board));
    }
}

RUN_TESTS(cmocka_unit_test(small_patchworks), cmocka_unit_test(large_patchworks),
          cmocka_unit_test(auto_needs_no_more_workspace_than_the_baseline))
