/* A forward search that one tuned solver can begin and another carry on, between two moves. */
#ifndef PL_SOLVERS_SNAKES_SEARCH_H
#define PL_SOLVERS_SNAKES_SEARCH_H

#include "solvers/common/arena.h"
#include "solvers/common/bitset.h"
#include "solvers/snakes/kernels.h"

enum { PL_SQUARES_A_WORD = 32 };

typedef struct {
    const pl_snakes *board;
    uint32_t last;
    int32_t moves;
    int32_t answer;  /* PL_SNAKES_GAVE_UP until it is known */
    uint32_t rolled; /* squares that strides have rolled from, about as many as the baseline must */

    /* The landings that strides have made. Word w is for the rolls from squares 32w to 32w + 31, so
     * a roll needs one word, and a landing that two words share may be made twice. */
    uint64_t *landed;

    /* The frontier is the squares that are `moves` from the start, from `head` up to `tail`. Nearer
     * ones may be among them, and those that offer no new landing may be left out. */
    uint32_t *queue, *head, *tail;
    uint32_t room;

    void *scratch; /* the rest of the workspace, for `meet` and then `wave` */
    uint32_t states_from_end;
} pl_search;

/* The squares from `low` to `high`, both included. */
typedef struct {
    uint32_t low, high;
} pl_span;

static inline void pl_span_include(pl_span *span, uint32_t square) {
    span->low = square < span->low ? square : span->low;
    span->high = square > span->high ? square : span->high;
}

/* Rounded up to the largest of the wave's blocks. */
static inline size_t pl_landed_words(const pl_snakes *board) {
    return (size_t)(pl_snakes_squares(board) / 512 + 1) * (512 / PL_SQUARES_A_WORD);
}

/* Enough for every landing, and for the vectors that are written past the last. */
static inline uint32_t pl_search_full_room(const pl_snakes *board) {
    return (uint32_t)pl_landed_words(board) * (PL_SQUARES_A_WORD + PL_DIE) + 128;
}

/* The same up to side 100. On a larger board, the widest frontiers are left to the wave. */
static inline uint32_t pl_search_usual_room(const pl_snakes *board) {
    uint32_t full = pl_search_full_room(board), usual = pl_snakes_squares(board) / 4 + 10000;
    return usual < full ? usual : full;
}

static inline pl_search pl_search_lay_out(const pl_snakes *board, uint32_t room, pl_arena *arena) {
    pl_search s = {.board = board, .last = pl_snakes_squares(board) - 1, .room = room};
    s.landed = pl_take(arena, pl_landed_words(board), sizeof *s.landed);
    s.queue = pl_take(arena, room, sizeof *s.queue);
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
    memset(s.landed, 0, pl_landed_words(board) * sizeof *s.landed);
    s.answer = s.last <= PL_DIE ? 1 : PL_SNAKES_GAVE_UP;
    s.head = s.tail = s.queue;
    *s.tail++ = 0;
    return s;
}

static inline uint32_t pl_search_width(const pl_search *s) {
    return (uint32_t)(s->tail - s->head);
}

/* Needs a frontier that is not empty. */
static inline pl_span pl_search_span(const pl_search *s) {
    pl_span span = {UINT32_MAX, 0};
    for (const uint32_t *square = s->head; square < s->tail; square++)
        pl_span_include(&span, *square);
    return span;
}

static inline bool pl_search_over(const pl_search *s) {
    return s->answer != PL_SNAKES_GAVE_UP;
}

/* The first square from which one roll reaches the last. No search rolls from there. */
static inline uint32_t pl_home(const pl_search *s) {
    return s->last - PL_DIE;
}

/* Ends the search if the frontier, which here goes up to `end`, has come home. */
static inline void pl_search_conclude(pl_search *s, const uint32_t *end) {
    uint32_t furthest = 0;
    for (const uint32_t *square = s->head; square < end; square++)
        furthest = *square > furthest ? *square : furthest;
    if (furthest >= pl_home(s)) s->answer = s->moves + (furthest < s->last);
}

static inline int32_t pl_search_answer(const pl_search *s, uint64_t *states) {
    if (!states) return s->answer;
    uint64_t count = s->states_from_end, before = 0;
    for (size_t word = 0; word < pl_landed_words(s->board); before = s->landed[word++])
        count += (uint64_t)__builtin_popcount((uint32_t)(s->landed[word] | before >> 32));
    *states = count < s->last + 1 ? count : s->last + 1;
    return s->answer;
}

/* Each of these takes a turn at a search, and does nothing to one that is over. */

/* Goes on by whole moves until `rolled` is `until`. Returns false if it stopped sooner because the
 * next move might not fit in the queue. */
bool PL_THIS_ISA(pl_snakes_stride_on)(pl_search *s, uint32_t until);

/* Goes on to the end. */
void PL_THIS_ISA(pl_snakes_wave_on)(pl_search *s);
size_t PL_THIS_ISA(pl_snakes_wave_scratch)(const pl_snakes *board);

/* Goes on from both ends, and gives up if they do not meet soon. Its scratch also suits `wave`. */
void PL_THIS_ISA(pl_snakes_meet_on)(pl_search *s);
size_t PL_THIS_ISA(pl_snakes_meet_scratch)(const pl_snakes *board);

#endif
