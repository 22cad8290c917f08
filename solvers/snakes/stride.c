/* Breadth-first search that keeps, of the plain squares a roll can end on, only the furthest.
 *
 * The nearer ones offer no landing that it and the square before them do not. So a stretch without
 * jumps takes one step for six squares. A narrow or steady frontier, or one that finds little new,
 * is left to the branch predictor, which runs ahead of the loads. Any other first collects its
 * moves' ends and then keeps the new ones, both without a branch. Loses to the wave where the
 * frontier's squares lie side by side. */
#define PL_NARROW
#include "solvers/common/shuffle.h"
#include "solvers/snakes/moves.h"
#include "solvers/snakes/search.h"

enum { FEW = 3, TRIES_A_NEW_END = 3, BATCH = 16, DIE_BITS = (1 << PL_DIE) - 1 };

/* Appends the new squares where a move from `from` ends, and returns the list's new end. */
PL_INLINE uint32_t *roll(const int32_t *jumps, uint64_t *reached, size_t from, size_t longest,
                         uint32_t *end) {
    size_t furthest_plain = 0;
    for (size_t length = 1; length <= longest; length++) {
        int32_t jump = jumps[from + length];
        if (jump < 0)
            furthest_plain = from + length;
        else if (pl_bit_claim(reached, (uint32_t)jump))
            *end++ = (uint32_t)jump;
    }
    /* Without a plain landing this is the start, which is never new. */
    if (pl_bit_claim(reached, (uint32_t)furthest_plain)) *end++ = (uint32_t)furthest_plain;
    return end;
}

PL_INLINE uint32_t *move_few(const pl_search *s, uint32_t *end) {
    for (size_t i = 0; i < s->width && (i < BATCH || !pl_search_arrived(s)); i++) {
        uint32_t from = s->frontier[i];
        if (from + PL_DIE <= s->last)
            end = roll(s->board->jumps, s->reached, from, PL_DIE, end);
        else
            end = roll(s->board->jumps, s->reached, from, s->last - from, end);
    }
    return end;
}

/* Appends where the moves from `from` end, new or not. Without a plain landing, adds `from`. */
PL_INLINE uint32_t *collect_ends(const pl_search *s, uint32_t from, uint32_t *end) {
    if (__builtin_expect(from + 8 > s->last, false)) {
        for (uint32_t landing = pl_furthest_landing(from, s->last); landing > from; landing--)
            *end++ = pl_after_landing(s->board, landing);
        return end;
    }
    const int32_t *landings = s->board->jumps + from + 1;
    uint32_t plain = pl_signs_of_8(landings) & DIE_BITS;
    end += pl_pack_8(end, landings, plain ^ DIE_BITS);
    *end = from + (31 - (uint32_t)__builtin_clz(plain << 1 | 1));
    return end + 1;
}

PL_INLINE uint32_t *keep_new(const pl_search *s, const uint32_t *squares, const uint32_t *stop,
                             uint32_t *end) {
    for (; squares < stop; squares++) {
        uint32_t square = *squares;
        uint64_t before = s->reached[square / 64], after = before | UINT64_C(1) << square % 64;
        s->reached[square / 64] = after;
        *end = square;
        end += after != before;
    }
    return end;
}

static uint32_t *move_many(const pl_search s, uint32_t *end, size_t *tried) {
    for (size_t first = 0; first < s.width && !pl_search_arrived(&s); first += BATCH) {
        uint32_t ends[8 * BATCH], *stop = ends;
        for (size_t i = first; i < first + BATCH && i < s.width; i++) {
            if (i + 2 * (size_t)BATCH < s.width) {
                const int32_t *soon = s.board->jumps + s.frontier[i + 2 * (size_t)BATCH];
                __builtin_prefetch(soon + 1);
                __builtin_prefetch(soon + 8);
            }
            stop = collect_ends(&s, s.frontier[i], stop);
        }
        *tried += (size_t)(stop - ends);
        end = keep_new(&s, ends, stop, end);
    }
    return end;
}

PL_INLINE void finish_move(pl_search *s, const uint32_t *end) {
    uint32_t *next = s->next;
    s->next = s->frontier;
    s->frontier = next;
    s->rolled += s->width;
    s->width = (uint32_t)(end - next);
    s->moves++;
}

PL_INLINE void move_at_width(pl_search *shared, uint32_t width, uint32_t until) {
    pl_search s = *shared;
    do {
        s.width = width;
        finish_move(&s, move_few(&s, s.next));
    } while (s.width == width && s.rolled < until && !pl_search_arrived(&s));
    shared->frontier = s.frontier;
    shared->next = s.next;
    shared->width = s.width;
    shared->moves = s.moves;
    shared->rolled = s.rolled;
}

/* Moves until the width changes. Not inlined, so that this short loop has every register; and a
 * single square gets a copy without the inner loop. */
static __attribute__((noinline)) void move_steadily(pl_search *shared, uint32_t until) {
    if (shared->width == 1)
        move_at_width(shared, 1, until);
    else
        move_at_width(shared, shared->width, until);
}

/* Moves until the frontier is wider than `widest`. */
static __attribute__((noinline)) void move_plainly(pl_search *shared, uint32_t widest,
                                                   uint32_t until) {
    pl_search s = *shared;
    while (s.rolled < until && s.width <= widest && !pl_search_over(&s))
        finish_move(&s, move_few(&s, s.next));
    *shared = s;
}

void PL_THIS_ISA(pl_snakes_stride_on)(pl_search *s, uint32_t widest, uint32_t until) {
    for (uint32_t before = 0; s->rolled < until && s->width <= widest && !pl_search_over(s);) {
        bool steady = s->width <= FEW || s->width == before;
        before = s->width;
        if (steady) {
            move_steadily(s, until);
        } else if (s->width <= s->stale_up_to) {
            move_plainly(s, s->stale_up_to < widest ? s->stale_up_to : widest, until);
        } else {
            size_t tried = 0;
            finish_move(s, move_many(*s, s->next, &tried));
            if (tried > (size_t)TRIES_A_NEW_END * s->width) s->stale_up_to = 3 * s->width;
        }
    }
}

static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_snakes_squares(instance));
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    pl_search s = pl_search_start(instance, pl_snakes_squares(instance), workspace);
    PL_THIS_ISA(pl_snakes_stride_on)(&s, UINT32_MAX, UINT32_MAX);
    return pl_search_answer(&s, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_stride) = {workspace_bytes, solve};
