/* The steps by which a failure is shrunk. */
#include "generators/snakes/judge.h"

enum { PLAIN, IN_A_JUMP, CUT };

/* Marks squares to cut, from `first` on and round again. Neither end is ever cut. */
static bool choose_cuts(const pl_snakes *board, uint32_t first, bool spare_jumps, uint32_t *marks) {
    uint32_t last = pl_snakes_squares(board) - 1, left = 2 * board->side - 1;
    for (uint32_t square = 0; spare_jumps && square <= last; square++)
        if (board->jumps[square] != PL_NO_JUMP)
            marks[square] = marks[board->jumps[square]] = IN_A_JUMP;
    for (uint32_t i = 0; i + 1 < last && left > 0; i++) {
        uint32_t *mark = &marks[1 + (first + i) % (last - 1)];
        left -= *mark == PLAIN;
        if (*mark == PLAIN) *mark = CUT;
    }
    return left == 0;
}

/* Takes one off the side. A jump to a square that is cut goes to the next one left. */
static pl_simplification cut_out(pl_instance *instance, uint32_t first, bool spare_jumps) {
    pl_snakes *board = instance->data;
    uint32_t squares = pl_snakes_squares(board), *places = calloc(squares, sizeof *places),
             kept = 0;
    bool possible = places && choose_cuts(board, first, spare_jumps, places);
    for (uint32_t square = 0; possible && square < squares; square++) {
        bool cut = places[square] == CUT;
        places[square] = kept;
        if (!cut) board->jumps[kept++] = board->jumps[square];
    }
    for (uint32_t square = 0; square < kept; square++)
        if (board->jumps[square] != PL_NO_JUMP)
            board->jumps[square] = (int32_t)places[board->jumps[square]];
    free(places);
    if (possible) instance->bytes = pl_snakes_bytes(--board->side);
    return possible ? PL_SIMPLER : PL_NOT_THIS_STEP;
}

pl_simplification pl_snakes_simplify(pl_instance *instance, size_t step) {
    pl_snakes *board = instance->data;
    uint32_t cuts = board->side > PL_SNAKES_MIN_SIDE ? pl_snakes_squares(board) - 2 : 0;
    pl_span span;

    if (!pl_span_for_step(pl_snakes_squares(board), &step, &span))
        return step / 2 < cuts ? cut_out(instance, (uint32_t)step / 2, step % 2 == 0)
                               : PL_NO_MORE_STEPS;
    bool changed = false;
    for (size_t i = span.first; i < span.first + span.length; i++) {
        changed |= board->jumps[i] != PL_NO_JUMP;
        board->jumps[i] = PL_NO_JUMP;
    }
    return changed ? PL_SIMPLER : PL_NOT_THIS_STEP;
}
