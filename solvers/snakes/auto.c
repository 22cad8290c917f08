/* Takes a sample of the board's first squares, and tries the solvers of a table that suit it. Each
 * may give up, and a search that takes any board comes last. */
#define PL_NARROW
#include "solvers/common/shuffle.h"
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/search.h"
#include "solvers/snakes/wall.h"
#include "solvers/snakes/words.h"

enum { SAMPLE = 128 };

/* A wall is six jumps in a row. One near the start may end a plain search at once. */
typedef enum {
    WALL_AT_END = 1 << 0,
    NO_WALL = 1 << 1,         /* in the sample */
    FEW_JUMPS = 1 << 2,       /* from at most one square in 16 */
    MANY_JUMPS = 1 << 3,      /* from more than one in three */
    SHORT_JUMPS = 1 << 4,     /* not many, and no ladder longer than two rows */
    FAR_JUMPS = 1 << 5,       /* a longer ladder, which no wall keeps the start from */
    NARROW_SHUFFLES = 1 << 6, /* the CPU looks up a vector of bytes in a table of 16 at once */
    WIDE_SHUFFLES = 1 << 7,   /* or else in a table of 64 */
} trait;

#if defined(PL_BUILD_AVX512)
enum { CPU_TRAITS = WIDE_SHUFFLES };
#else
enum { CPU_TRAITS = PL_FAST_LOOK_UP ? NARROW_SHUFFLES : 0 };
#endif

PL_INLINE uint32_t short_ladder(const pl_snakes *board) {
    return 2 * board->side;
}

PL_INLINE uint32_t if_so(bool holds, trait t) {
    return holds * (uint32_t)t;
}

PL_INLINE uint32_t traits_of(const pl_snakes *board) {
    uint64_t low = pl_jumps_in_word(board, 0), high = pl_jumps_in_word(board, 1);
    uint64_t early_walls = pl_walls_in(low), later_walls = pl_walls_in(low >> 56 | high << 8);
    /* From the start up to the end of the first wall, or the whole word. */
    uint64_t up_to_wall = ((early_walls ^ (early_walls - 1)) << 5 | 31) - 1;
    uint64_t ladders = pl_early_ladders(board, short_ladder(board));
    int jumps = __builtin_popcountll(low) + __builtin_popcountll(high);
    bool many = jumps > SAMPLE / 3;
    return if_so(pl_has_wall_at_end(board), WALL_AT_END) |
           if_so(!(early_walls | later_walls), NO_WALL) | if_so(jumps <= SAMPLE / 16, FEW_JUMPS) |
           if_so(many, MANY_JUMPS) | if_so(!many & !ladders, SHORT_JUMPS) |
           if_so(ladders & up_to_wall, FAR_JUMPS) | CPU_TRAITS;
}

typedef struct {
    const pl_snakes *board;
    uint32_t traits;
    uint64_t *states;
} attempt;

static int32_t look_for_a_way_in(const attempt *a) {
    if (a->states) *a->states = 0;
    return pl_end_is_walled(a->board) ? PL_NO_PATH : PL_SNAKES_GAVE_UP;
}

static int32_t walk_any_jumps(const attempt *a) {
    return PL_THIS_ISA(pl_snakes_walk_phases)(a->board, pl_snakes_squares(a->board), a->states);
}

static int32_t walk_short_jumps(const attempt *a) {
    return PL_THIS_ISA(pl_snakes_walk_phases)(a->board, short_ladder(a->board), a->states);
}

/* For no longer than a plain search would take to meet the first wall. */
static int32_t pull(const attempt *a) {
    return PL_THIS_ISA(pl_snakes_pull_briefly)(a->board, a->traits & NO_WALL ? 20 : 8, a->states);
}

static const struct {
    uint32_t most_squares, traits;
    int32_t (*solve)(const attempt *a);
} shortcuts[] = {
    /* One scan shows what a search would learn only by flooding the board. */
    {PL_SMALL_BOARD, WALL_AT_END, look_for_a_way_in},
    /* The way is long, but there are few jumps to walk over. */
    {PL_MEDIUM_BOARD, NO_WALL | FEW_JUMPS, walk_any_jumps},
    /* The way is long and the frontier narrow, and short snakes need few walks. */
    {40 * 40, NO_WALL | SHORT_JUMPS, walk_short_jumps},
    /* The way is short, and a move of the whole board takes a few vector steps. */
    {PL_SMALL_BOARD, FAR_JUMPS | WIDE_SHUFFLES, pull},
    /* Narrower shuffles take many more steps, which only the shortest ways pay for. */
    {PL_SMALL_BOARD / 2, FAR_JUMPS | MANY_JUMPS | NARROW_SHUFFLES, pull},
};

/* The wave on a board of up to 64 squares, which needs no setting up. */
static __attribute__((noinline)) int32_t search_one_word(const pl_snakes *board, uint64_t *states) {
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

/* Strides settle most boards up to side 100. A frontier that is then scattered over the board means
 * far jumps, and the two ends will meet soon. One that stays together is for the wave. */
static __attribute__((noinline)) int32_t search(const pl_snakes *board, void *workspace,
                                                uint64_t *states) {
    enum { FIRST_ROLLS = 4096, ROLLS_BEFORE_A_SCAN = 48, SQUARES_A_ROLL = 256 };
    pl_search s = pl_search_start(board, pl_search_usual_room(board), workspace);
    if (pl_has_wall_at_end(board)) {
        /* The scan waits until it cannot take much longer than the search so far. */
        (void)PL_THIS_ISA(pl_snakes_stride_on)(&s, ROLLS_BEFORE_A_SCAN + s.last / SQUARES_A_ROLL);
        if (!pl_search_over(&s) && pl_end_is_walled(board)) s.answer = PL_NO_PATH;
    }
    (void)PL_THIS_ISA(pl_snakes_stride_on)(&s, FIRST_ROLLS);
    if (pl_search_over(&s)) return pl_search_answer(&s, states);
    if (is_scattered(&s)) PL_THIS_ISA(pl_snakes_meet_on)(&s);
    PL_THIS_ISA(pl_snakes_wave_on)(&s);
    return pl_search_answer(&s, states);
}

/* What `meet` needs is also enough for the other searches. */
static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_search_usual_room(instance)) +
           PL_THIS_ISA(pl_snakes_meet_scratch)(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    uint32_t squares = pl_snakes_squares(instance);
    if (squares <= 64) return search_one_word(instance, states);
    uint32_t traits = traits_of(instance);
    PL_EACH (i, (int)(sizeof shortcuts / sizeof *shortcuts)) {
        if (squares > shortcuts[i].most_squares || shortcuts[i].traits & ~traits) continue;
        int32_t answer = shortcuts[i].solve(&(attempt){instance, traits, states});
        if (answer != PL_SNAKES_GAVE_UP) return answer;
    }
    return search(instance, workspace, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_auto) = {workspace_bytes, solve};
