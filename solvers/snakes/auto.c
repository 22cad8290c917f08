/* Chooses among the tuned solvers, by the board's first squares and by the frontier's shape.
 *
 * A small board is over too soon to change course, so a sample decides. A large one strides while
 * the frontier is narrow. A frontier that is by then scattered over the board means far jumps, and
 * the two ends will meet soon; one that stays together is for the wave. */
#include "solvers/snakes/columns.h"
#include "solvers/snakes/search.h"
#include "solvers/snakes/wall.h"

enum { SAMPLE = 128, MEDIUM_BOARD = 8192, NARROW = 12 };

typedef struct {
    uint32_t squares, jumps, snakes;
} census;

PL_INLINE census count_first(const pl_snakes *board, uint32_t squares) {
    census c = {.squares = squares};
    for (int32_t square = 0; square < (int32_t)squares; square++) {
        c.jumps += board->jumps[square] >= 0;
        c.snakes += (board->jumps[square] >= 0) & (board->jumps[square] <= square);
    }
    return c;
}

/* Returns NULL to leave the choice to the search. */
static const pl_kernel *choose(const pl_snakes *board) {
    uint32_t squares = pl_snakes_squares(board);
    if (squares > MEDIUM_BOARD) return NULL;
    census c = squares > SAMPLE ? count_first(board, SAMPLE) : count_first(board, squares);
    if (c.jumps == 0 && squares <= PL_SMALL_BOARD) c = count_first(board, squares);
    bool likely_narrow = c.jumps == 0 || c.snakes > c.squares / 3 * 2;
    if (likely_narrow) return NULL;
    if (squares > PL_SMALL_BOARD)
        return c.jumps > c.squares / 3 ? NULL : &PL_THIS_ISA(pl_snakes_wave);
    if (!PL_FAST_LOOK_UP) return &PL_THIS_ISA(pl_snakes_wave);
    uint32_t many = squares <= PL_ROWS * PL_FEWER_COLUMNS ? c.squares / 14 : c.squares / 4;
    return c.jumps > many ? &PL_THIS_ISA(pl_snakes_pull) : &PL_THIS_ISA(pl_snakes_wave);
}

static bool is_scattered(const pl_search *s) {
    pl_span span = pl_search_span(s);
    return span.high - span.low > s->last / 4;
}

/* What `meet` needs is also enough for the others. */
static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_search_usual_room(instance)) +
           PL_THIS_ISA(pl_snakes_meet_scratch)(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    /* On a large board this scan could outlast the search, so `meet` does it when that is long. */
    if (pl_snakes_squares(instance) <= MEDIUM_BOARD && pl_end_is_walled(instance)) {
        if (states) *states = 0;
        return PL_NO_PATH;
    }
    const pl_kernel *chosen = choose(instance);
    if (chosen) return chosen->solve(instance, workspace, states);
    pl_search s = pl_search_start(instance, pl_search_usual_room(instance), workspace);
    PL_THIS_ISA(pl_snakes_stride_on)(&s, NARROW, INT32_MAX);
    if (!pl_search_over(&s) && is_scattered(&s)) PL_THIS_ISA(pl_snakes_meet_on)(&s);
    PL_THIS_ISA(pl_snakes_wave_on)(&s);
    return pl_search_answer(&s, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_auto) = {workspace_bytes, solve};
