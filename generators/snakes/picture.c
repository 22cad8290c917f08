#include "generators/picture.h"
#include "solvers/snakes/snakes.h"

static pl_spot spot_of(uint32_t square, uint32_t side) {
    uint32_t rows_below = square / side, along = square % side;
    return (pl_spot){rows_below % 2 ? side - 1 - along : along, side - 1 - rows_below};
}

static void draw(const void *instance, const pl_path *path, const pl_canvas *canvas) {
    const pl_snakes *board = instance;
    for (uint32_t square = 0; square < pl_snakes_squares(board); square++) {
        if (board->jumps[square] == PL_NO_JUMP) continue;
        uint32_t to = (uint32_t)board->jumps[square];
        canvas->mark(canvas->context, to > square ? PL_INK_FORWARD : PL_INK_BACKWARD,
                     spot_of(square, board->side), spot_of(to, board->side));
    }
    pl_mark_journey(canvas, spot_of, board->side, 0, pl_snakes_squares(board) - 1, path);
}

const pl_picture pl_snakes_picture = {10, 10,
                                      "Play zigzags up from the bottom left, one to six squares a "
                                      "move. Blue arrows are ladders, and orange ones snakes.",
                                      draw};
