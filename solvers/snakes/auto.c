/* Chooses among the tuned solvers, by the board's first squares and by the frontier's shape.
 *
 * Few or short jumps are for finish.c. A small board is over too soon to change course, so a sample
 * decides. One of a single word needs no choice. A backward solver gets only as many moves as the
 * open squares at the start would cost a plain search, and then a forward one takes over. A large
 * board strides while the frontier is narrow. A frontier that is by then scattered over the board
 * means far jumps, and the two ends will meet soon; one that stays together is for the wave. */
#define PL_NARROW
#include "solvers/common/shuffle.h"
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/search.h"
#include "solvers/snakes/wall.h"
#include "solvers/snakes/words.h"

enum { SAMPLE = 128, SCANNED_BOARD = 8192, NARROW = 12, FEW_JUMPS = 8, NEAR = 64 };

typedef struct {
    uint32_t squares, jumps;
    uint32_t open; /* the squares before the first six jumps in a row */
} census;

PL_INLINE census count_first(const pl_snakes *board) {
    uint64_t low = pl_jumps_in_word(board, 0), high = pl_jumps_in_word(board, 1);
    uint32_t squares = pl_snakes_squares(board) < SAMPLE ? pl_snakes_squares(board) : SAMPLE;
    uint64_t early = pl_walls_in(low), later = pl_walls_in(low >> 56 | high << 8);
    return (census){squares, (uint32_t)(__builtin_popcountll(low) + __builtin_popcountll(high)),
                    early   ? (uint32_t)__builtin_ctzll(early)
                    : later ? 56 + (uint32_t)__builtin_ctzll(later)
                            : squares};
}

/* Mostly snakes leave a frontier of a square or two, which is for striding. */
PL_INLINE bool is_narrow(const pl_snakes *board, census c) {
    uint32_t snakes = 0;
    for (int32_t square = 0; c.jumps > c.squares / 3 * 2 && square < (int32_t)c.squares; square++)
        snakes += (uint32_t)board->jumps[square] <= (uint32_t)square;
    return snakes > c.squares / 3 * 2;
}

/* The first Zen takes two steps for each vector. */
PL_INLINE bool pulls_fast(void) {
#if defined(PL_BUILD_AVX2)
    return !__builtin_cpu_is("znver1");
#else
    return PL_FAST_LOOK_UP;
#endif
}

/* Whether the start may be shut in: a wall is near, and hardly a first roll leads past it. */
PL_INLINE bool may_be_shut_in(const pl_snakes *board, census c) {
    if (c.squares <= PL_DIE) return false;
    int ways_out = 0;
    PL_EACH (roll, PL_DIE) ways_out += board->jumps[roll + 1] >= (int32_t)c.open + PL_DIE;
    return (c.open < NEAR / 2) & (c.open < c.squares) & (ways_out < 2);
}

static int32_t try_the_finish(const pl_snakes *board, census c, uint64_t *states) {
    uint32_t squares = pl_snakes_squares(board), short_ladder = NEAR + 2 * board->side;
    if ((squares <= SAMPLE) | (squares > PL_MEDIUM_BOARD) | (c.open < SAMPLE) |
        (c.jumps >= SAMPLE / 3))
        return PL_SNAKES_GAVE_UP;

    if (c.jumps > FEW_JUMPS && pl_furthest_end(board, 0) > (int32_t)(64 + short_ladder))
        return PL_SNAKES_GAVE_UP;
    return PL_THIS_ISA(pl_snakes_move_the_finish)(
        board, c.jumps <= FEW_JUMPS ? squares : short_ladder, states);
}

/* The wave takes longer over a jump than a plain search does over a square. */
static bool is_mostly_plain(const pl_snakes *board) {
    bool plain = true;
    for (uint32_t word = 0; 64 * word < pl_snakes_squares(board); word++)
        plain &= __builtin_popcountll(pl_jumps_in_word(board, word)) <= 32;
    return plain;
}

static int32_t try_registers(const pl_snakes *board, census c, uint64_t *states) {
    uint32_t squares = pl_snakes_squares(board);
    int32_t answer = PL_SNAKES_GAVE_UP;
    if (pl_end_is_walled(board)) return PL_NO_PATH;
    if (pulls_fast() && c.jumps > c.squares / (squares <= PL_SMALL_BOARD / 2 ? 14 : 4))
        answer = PL_THIS_ISA(pl_snakes_pull_briefly)(
            board, PL_DIE + (int32_t)(c.open * (SAMPLE - c.jumps) / SAMPLE / 8), states);
    return answer == PL_SNAKES_GAVE_UP && is_mostly_plain(board)
               ? PL_THIS_ISA(pl_snakes_small_wave)(board, states)
               : answer;
}

/* The wave on a board of up to 64 squares, which needs no setting up. */
static int32_t search_one_word(const pl_snakes *board, uint64_t *states) {
    uint64_t jumping = pl_jumps_in_word(board, 0), reached = 1, landed = 0, landings;
    uint64_t last = UINT64_C(1) << (pl_snakes_squares(board) - 1) % 64;
    int32_t moves = 0;
    do {
        uint64_t two = reached << 1 | reached << 2;
        landed |= landings = (two | two << 2 | two << 4) & (2 * last - 1) & ~landed;
        reached |= landings & ~jumping;
        for (uint64_t left = landings & jumping; left; left &= left - 1)
            reached |= UINT64_C(1) << board->jumps[__builtin_ctzll(left)];
        moves++;
    } while (landings && !(reached & last));
    if (states) *states = (uint64_t)__builtin_popcountll(reached);
    return landings ? moves : PL_NO_PATH;
}

static bool is_scattered(const pl_search *s) {
    pl_span span = pl_search_span(s);
    return span.high - span.low > s->last / 4;
}

/* What `meet` needs is also enough for the other searches. */
static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_search_usual_room(instance)) +
           PL_THIS_ISA(pl_snakes_meet_scratch)(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_snakes *board = instance;
    uint32_t squares = pl_snakes_squares(board);
    if (squares <= 64) return search_one_word(board, states);
    census c = count_first(board);
    bool small = squares <= PL_SMALL_BOARD;
    if (states) *states = 0;
    int32_t answer = try_the_finish(board, c, states);
    if (answer != PL_SNAKES_GAVE_UP) return answer;
    bool narrow = small && is_narrow(board, c);
    bool at_once = small && !narrow && !may_be_shut_in(board, c);
    if (at_once && (answer = try_registers(board, c, states)) != PL_SNAKES_GAVE_UP) return answer;

    pl_search s = pl_search_start(board, pl_search_usual_room(board), workspace);
    if (!at_once)
        PL_THIS_ISA(pl_snakes_stride_on)(&s, small && !narrow ? PL_DIE : NARROW, UINT32_MAX);
    if (pl_search_over(&s)) return pl_search_answer(&s, states);
    if (small && !at_once && (answer = try_registers(board, c, states)) != PL_SNAKES_GAVE_UP)
        return answer;
    if (small) PL_THIS_ISA(pl_snakes_stride_on)(&s, s.room / PL_DIE - 1, UINT32_MAX);
    /* On a large board this scan could outlast the search, so `meet` does it when that is long. */
    if (squares <= SCANNED_BOARD && pl_end_is_walled(board)) return PL_NO_PATH;
    if ((squares > SCANNED_BOARD || c.jumps > SAMPLE / 3) && is_scattered(&s))
        PL_THIS_ISA(pl_snakes_meet_on)(&s);
    PL_THIS_ISA(pl_snakes_wave_on)(&s);
    return pl_search_answer(&s, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_auto) = {workspace_bytes, solve};
