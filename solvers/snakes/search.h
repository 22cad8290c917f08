/* A forward search that one tuned solver can begin and another carry on, between two moves. */
#ifndef PL_SOLVERS_SNAKES_SEARCH_H
#define PL_SOLVERS_SNAKES_SEARCH_H

#include "solvers/common/arena.h"
#include "solvers/common/bitset.h"
#include "solvers/snakes/kernels.h"

typedef struct {
    const pl_snakes *board;
    uint32_t last;
    int32_t moves;
    uint32_t rolled; /* squares that strides have rolled from, as the baseline must too */

    /* Squares within `moves` of the start. Those that offer no new landing may be left out. */
    uint64_t *reached;

    /* The `width` squares to move on from. Both lists have `room` places. */
    uint32_t *frontier, *next;
    uint32_t width, room;

    uint32_t stale_up_to; /* a frontier no wider is expected to find little new */
    void *scratch;        /* the rest of the workspace, for `meet` and then `wave` */
    uint64_t states_from_end;
} pl_search;

/* The squares from `low` to `high`, both included. */
typedef struct {
    uint32_t low, high;
} pl_span;

static inline void pl_span_include(pl_span *span, uint32_t square) {
    span->low = square < span->low ? square : span->low;
    span->high = square > span->high ? square : span->high;
}

/* The words in a set of squares, rounded up to whole vectors. */
static inline size_t pl_search_words(const pl_snakes *board) {
    return (pl_bitset_words(pl_snakes_squares(board)) + 3) / 4 * 4;
}

/* Enough for a search from both ends to meet. Wider frontiers are left to the wave. */
static inline uint32_t pl_search_usual_room(const pl_snakes *board) {
    return pl_snakes_squares(board) / 6 + 512;
}

static inline pl_search pl_search_lay_out(const pl_snakes *board, uint32_t room, pl_arena *arena) {
    pl_search s = {.board = board, .last = pl_snakes_squares(board) - 1, .room = room};
    s.reached = pl_take(arena, pl_search_words(board), sizeof *s.reached);
    s.frontier = pl_take(arena, room, sizeof *s.frontier);
    s.next = pl_take(arena, room, sizeof *s.next);
    s.scratch = pl_take(arena, 0, 1);
    return s;
}

/* The workspace, but for the scratch that follows it. */
static inline size_t pl_search_bytes(const pl_snakes *board, uint32_t room) {
    pl_arena arena = {NULL, 0};
    (void)pl_search_lay_out(board, room, &arena);
    return arena.used;
}

static inline pl_search pl_search_start(const pl_snakes *board, uint32_t room, void *workspace) {
    pl_search s = pl_search_lay_out(board, room, PL_ARENA_IN(workspace));
    pl_bitset_clear(s.reached, 64 * pl_search_words(board));
    pl_bit_set(s.reached, 0);
    s.frontier[s.width++] = 0;
    return s;
}

/* Needs a frontier that is not empty. */
static inline pl_span pl_search_span(const pl_search *s) {
    pl_span span = {UINT32_MAX, 0};
    for (uint32_t i = 0; i < s->width; i++) pl_span_include(&span, s->frontier[i]);
    return span;
}

static inline bool pl_search_arrived(const pl_search *s) {
    return pl_bit(s->reached, s->last);
}

static inline bool pl_search_over(const pl_search *s) {
    return s->width == 0 || pl_search_arrived(s);
}

static inline int32_t pl_search_answer(const pl_search *s, uint64_t *states) {
    if (states) *states = pl_bitset_count(s->reached, s->last + 1) + s->states_from_end;
    return pl_search_arrived(s) ? s->moves : PL_NO_PATH;
}

/* Each of these takes turns at a search, and does nothing to one that is over. */

/* Goes on by whole moves until `rolled` is `until`, while the frontier is at most `widest`. The
 * lists need room for one more than six times that, or for every square. */
void PL_THIS_ISA(pl_snakes_stride_on)(pl_search *s, uint32_t widest, uint32_t until);

/* Goes on to the end. */
void PL_THIS_ISA(pl_snakes_wave_on)(pl_search *s);
size_t PL_THIS_ISA(pl_snakes_wave_scratch)(const pl_snakes *board);

/* Goes on from both ends, and gives up if they do not meet soon. Its scratch also suits `wave`. */
void PL_THIS_ISA(pl_snakes_meet_on)(pl_search *s);
size_t PL_THIS_ISA(pl_snakes_meet_scratch)(const pl_snakes *board);

#endif
