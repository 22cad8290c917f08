#include "generators/picture.h"
#include "solvers/conveyor/conveyor.h"

static void draw(const void *instance, const pl_path *path, const pl_canvas *canvas) {
    static const pl_spot halves[PL_ARROWS] = {{0.35, 0}, {-0.35, 0}, {0, 0.35}, {0, -0.35}};
    const pl_conveyor *grid = instance;
    for (uint32_t i = 0; i < pl_conveyor_cells(grid); i++) {
        pl_spot centre = pl_spot_in_rows(i, grid->columns), half = halves[grid->arrows[i]];
        canvas->mark(canvas->context, half.x + half.y > 0 ? PL_INK_FORWARD : PL_INK_BACKWARD,
                     (pl_spot){centre.x - half.x, centre.y - half.y},
                     (pl_spot){centre.x + half.x, centre.y + half.y});
    }
    pl_mark_journey(canvas, pl_spot_in_rows, grid->columns, pl_conveyor_index(grid, grid->start),
                    pl_conveyor_index(grid, grid->end), path);
}

const pl_picture pl_conveyor_picture = {
    10, 10,
    "Following an arrow is free, and any other step costs 1. Blue arrows point right or down, and "
    "orange ones left or up.",
    draw};
