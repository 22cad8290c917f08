/* How a puzzle shows one small instance: marks on a square of cells, with [0,0] at the top left. */
#ifndef PL_GENERATORS_PICTURE_H
#define PL_GENERATORS_PICTURE_H

#include "solvers/solver.h"

/* A cell's centre has whole coordinates. */
typedef struct {
    double x, y;
} pl_spot;

/* FORWARD and BACKWARD are arrows, and the others mark the cell at `from`. */
typedef enum {
    PL_INK_BLOCKED,
    PL_INK_FORWARD,
    PL_INK_BACKWARD,
    PL_INK_PATH,
    PL_INK_START,
    PL_INK_END
} pl_ink;

typedef struct {
    void (*mark)(void *context, pl_ink ink, pl_spot from, pl_spot to);
    void *context;
} pl_canvas;

typedef struct {
    uint32_t size; /* of the instance to show */
    uint32_t side; /* in cells */
    const char *legend;
    void (*draw)(const void *instance, const pl_path *path, const pl_canvas *canvas);
} pl_picture;

static inline void pl_mark_cell(const pl_canvas *canvas, pl_ink ink, pl_spot cell) {
    canvas->mark(canvas->context, ink, cell, cell);
}

/* For states that are numbered row by row. */
static inline pl_spot pl_spot_in_rows(uint32_t state, uint32_t width) {
    uint32_t row = state / width;
    return (pl_spot){state % width, row};
}

/* Shades the path, and marks its two ends, which show even if there is none. */
static inline void pl_mark_journey(const pl_canvas *canvas,
                                   pl_spot (*spot_of)(uint32_t state, uint32_t side), uint32_t side,
                                   uint32_t start, uint32_t end, const pl_path *path) {
    for (size_t i = 0; i < path->length; i++)
        pl_mark_cell(canvas, PL_INK_PATH, spot_of(path->states[i], side));
    pl_mark_cell(canvas, PL_INK_START, spot_of(start, side));
    pl_mark_cell(canvas, PL_INK_END, spot_of(end, side));
}

#endif
