#include "generators/judge.h"

#include "generators/snakes/layout.h"

enum { LONGEST_SIDE = 20 };

static bool fill(const void *instance, pl_argument *arguments) {
    const pl_snakes *board = instance;
    int *entries = pl_argument_allocate(&arguments[0], board->side, board->side);
    for (size_t row = 0; entries && row < board->side; row++)
        for (size_t column = 0; column < board->side; column++)
            entries[row * board->side + column] = pl_entry_at(board, row, column);
    return entries;
}

static const char *beyond_limits(const void *instance) {
    const pl_snakes *board = instance;
    if (board->side > LONGEST_SIDE) return "the judge's boards are at most 20 a side";
    bool plain_ends =
        board->jumps[0] == PL_NO_JUMP && board->jumps[pl_snakes_squares(board) - 1] == PL_NO_JUMP;
    return plain_ends ? NULL : "the judge's boards have no jump on the first or the last square";
}

/* Snakes outnumber ladders, so that the way is long, some stand six in a row, and jumps are steered
 * onto other jumps. */
static bool awkward(pl_random *random, uint32_t percent, pl_instance *instance, pl_error *error) {
    uint32_t most = 4 + (LONGEST_SIDE - 4) * (percent < 70 ? percent : 70) / 70;
    uint32_t side = 2 + pl_random_below(random, most - 1), last = side * side - 1;
    pl_snakes *board = pl_instance_allocate(instance, pl_snakes_bytes(side), error);
    if (!board) return false;
    board->side = side;
    uint32_t jumping = pl_random_below(random, 1 + pl_random_below(random, 100));
    uint32_t ahead = pl_random_below(random, 2) ? last : pl_random_below(random, 3 * side);
    uint32_t wall = pl_random_below(random, 3 * last), onto_jumps = pl_random_below(random, 3);
    for (uint32_t square = 0; square <= last; square++) {
        uint32_t top = square + ahead < last ? square + ahead : last;
        bool walled = square - wall<PL_DIE, jumps = square> 0 && square < last &&
                      (walled || pl_random_below(random, 100) < jumping);
        board->jumps[square] =
            jumps ? (int32_t)pl_random_below(random, walled ? square : top + 1) : PL_NO_JUMP;
    }
    for (uint32_t square = 1; square < last; square++) {
        if (board->jumps[square] == PL_NO_JUMP || pl_random_below(random, 3) >= onto_jumps)
            continue;
        int32_t *to = &board->jumps[square];
        for (int steps = 0;
             steps < PL_DIE && *to < (int32_t)last && board->jumps[*to] == PL_NO_JUMP; steps++)
            ++*to;
    }
    return true;
}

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

static pl_simplification simplify(pl_instance *instance, size_t step) {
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

static const pl_signature signatures[] = {
    {"snakesAndLadders", {{"board", PL_NUMBER_ROWS}}, NULL, fill},
    {0},
};

const pl_judge pl_snakes_judge = {signatures, beyond_limits, awkward, simplify};
