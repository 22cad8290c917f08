#include "generators/picture.h"
#include "solvers/lock/lock.h"

static void draw(const void *instance, const pl_path *path, const pl_canvas *canvas) {
    const pl_lock *lock = instance;
    for (uint32_t i = 0; i < lock->dead_count; i++)
        pl_mark_cell(canvas, PL_INK_BLOCKED, pl_spot_in_rows(lock->dead[i], 10));
    pl_mark_journey(canvas, pl_spot_in_rows, 10, lock->start, lock->target, path);
}

const pl_picture pl_lock_picture = {2, 10,
                                    "Of two wheels, the first picks the row and the second "
                                    "the column, and the edges wrap round. Dark codes are dead.",
                                    draw};
