/* Instances that trip solutions. */
#include "generators/snakes/judge.h"

/* Every move from one square leads to the same next one, so a search goes round a cycle of any
 * length, unless that passes the end. */
static void lay_funnels(pl_random *random, pl_snakes *board) {
    uint32_t last = pl_snakes_squares(board) - 1, funnels = (last - 1) / (PL_DIE + 1);
    for (uint32_t first = 0; first < funnels * (PL_DIE + 1); first += PL_DIE + 1) {
        uint32_t next = pl_random_below(random, funnels + 1) * (PL_DIE + 1);
        for (uint32_t square = first + 1; square <= first + PL_DIE; square++)
            board->jumps[square] = (int32_t)next;
    }
}

/* Snakes outnumber ladders, so that the way is long, some stand six in a row, and jumps are steered
 * onto other jumps. */
bool pl_snakes_awkward(pl_random *random, uint32_t percent, pl_instance *instance,
                       pl_error *error) {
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
    if (pl_random_below(random, 8) == 0) lay_funnels(random, board);
    return true;
}

/* Gives a run of squares no jump, one target, or one distance to jump. */
bool pl_snakes_mutate(pl_random *random, pl_instance *instance, pl_error *error) {
    (void)error;
    pl_snakes *board = instance->data;
    uint32_t last = pl_snakes_squares(board) - 1, first = 1 + pl_random_below(random, last - 1);
    uint32_t kind = pl_random_below(random, 3),
             longest = pl_random_below(random, 2) ? 2 * PL_DIE : last;
    uint32_t length = 1 + pl_random_below(random, longest), target = pl_random_below(random, last);
    int32_t distance = (int32_t)pl_random_below(random, 4 * PL_DIE) - 2 * PL_DIE;
    for (uint32_t square = first; square < first + length && square < last; square++) {
        int32_t to = kind == 0   ? PL_NO_JUMP
                     : kind == 1 ? (int32_t)target
                                 : (int32_t)square + distance;
        board->jumps[square] = to < 0 || to > (int32_t)last ? PL_NO_JUMP : to;
    }
    return true;
}
