/* Breadth-first search from both ends, a level at a time, growing the smaller frontier.
 *
 * Going backward needs the jumps by destination, so one scan first links them into lists. With
 * far jumps the sides then meet after few squares, and that scan is most of the time. With only
 * near jumps they cover the board between them, and the scan is wasted. */
#include <string.h>

#include "solvers/common/arena.h"
#include "solvers/common/two_ends.h"
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/moves.h"

typedef struct {
    const pl_snakes *board;
    /* The squares that jump to a square, as a list that ends at square 0, where no roll lands. */
    uint32_t *first_source, *next_source;
    uint8_t *owners; /* 0, or one more than the side that reached the square */
    uint32_t *queues;
    pl_end ends[2];
    bool met;
} search;

static search lay_out(const pl_snakes *board, pl_arena *arena) {
    uint32_t squares = pl_snakes_squares(board);
    search s = {.board = board};
    s.first_source = pl_take(arena, squares, sizeof *s.first_source);
    s.next_source = pl_take(arena, squares, sizeof *s.next_source);
    s.owners = pl_take(arena, squares, sizeof *s.owners);
    s.queues = pl_take(arena, squares, sizeof *s.queues);
    return s;
}

PL_WORKSPACE_FROM(lay_out)

static void link_jumps(const search *s, uint32_t squares) {
    memset(s->first_source, 0, squares * sizeof *s->first_source);
    for (uint32_t square = 1; square < squares; square++) {
        int32_t jump = s->board->jumps[square];
        if (jump == PL_NO_JUMP) continue;
        s->next_source[square] = s->first_source[jump];
        s->first_source[jump] = square;
    }
}

static inline void visit(search *s, int side, uint32_t square) {
    if (s->owners[square] == side + 1) return;
    if (s->owners[square]) {
        s->met = true;
        return;
    }
    s->owners[square] = (uint8_t)(side + 1);
    pl_end_push(&s->ends[side], square);
}

static inline void roll_from(search *s, uint32_t square) {
    uint32_t furthest = pl_furthest_landing(square, pl_snakes_squares(s->board) - 1);
    for (uint32_t landing = square + 1; landing <= furthest; landing++)
        visit(s, PL_FORWARD, pl_after_landing(s->board, landing));
}

static inline void roll_back_from(search *s, uint32_t landing) {
    for (uint32_t roll = 1; roll <= PL_DIE && roll <= landing; roll++)
        visit(s, PL_BACKWARD, landing - roll);
}

static inline void undo_moves_to(search *s, uint32_t square) {
    if (s->board->jumps[square] == PL_NO_JUMP) roll_back_from(s, square);
    for (uint32_t source = s->first_source[square]; source; source = s->next_source[source])
        roll_back_from(s, source);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    search s = lay_out(instance, PL_ARENA_IN(workspace));
    uint32_t squares = pl_snakes_squares(s.board);
    link_jumps(&s, squares);
    memset(s.owners, 0, squares);
    pl_ends_start(s.ends, s.queues, squares);
    visit(&s, PL_FORWARD, 0);
    visit(&s, PL_BACKWARD, squares - 1);
    int32_t moves = 0;
    for (; !s.met; moves++) {
        int side = pl_ends_smaller(s.ends);
        pl_end *end = &s.ends[side];
        if (pl_end_frontier(end) == 0) break;
        for (uint32_t level_end = end->tail; end->head < level_end && !s.met; end->head++) {
            if (side == PL_FORWARD)
                roll_from(&s, pl_end_at(end, end->head));
            else
                undo_moves_to(&s, pl_end_at(end, end->head));
        }
    }
    if (states) *states = pl_ends_reached(s.ends);
    return s.met ? moves : PL_NO_PATH;
}

const pl_kernel pl_snakes_bidirectional = {workspace_bytes, solve};
