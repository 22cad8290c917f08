/* A tile of the grid as bit planes, and the moves within it.
 *
 * A set of a tile's cells is eight vectors. A 32-bit lane is four columns wide, and has a bit for
 * every two rows, from the top down. Which of those eight cells is meant picks the vector:
 *
 *     0 2 4 6 | 0 2 4 6    Most moves stay in their lane and bit, and need no shift. Every move
 *     1 3 5 7 | 1 3 5 7    leads from vectors 0, 3, 4 and 7 to the others, or back, as on a chequer
 *     --------+--------    board. So updating the two halves in turn advances every belt by two
 *     0 2 4 6 | 0 2 4 6    cells.
 *
 * Cells beyond the grid's edge have no arrow. They may be reached, but never shorten a path. */
#ifndef PL_SOLVERS_CONVEYOR_TILE_H
#define PL_SOLVERS_CONVEYOR_TILE_H

#include "solvers/common/lanes.h"
#include "solvers/common/masks.h"
#include "solvers/common/shuffle.h"
#include "solvers/common/two_ends.h"
#include "solvers/conveyor/moves.h"

enum { TILE_WIDTH = PL_VECTOR_BYTES, TILE_HEIGHT = 64, PLANES = 8 };

#define EACH_PLANE(p) PL_EACH (p, PLANES)
#define EACH_ARROW(arrow) PL_EACH (arrow, PL_ARROWS)

typedef pl_u32v plane;

typedef struct {
    plane planes[PLANES];
} cells;

/* For each way of moving, the cells that it enters for free from within the tile. */
typedef struct {
    plane into[PLANES][PL_ARROWS];
} belts;

PL_INLINE bool any(plane bits) {
    return pl_any((pl_u64v)bits);
}

PL_INLINE bool overlap(const cells *one, const cells *other) {
    plane shared = {0};
    EACH_PLANE (p) shared |= one->planes[p] & other->planes[p];
    return any(shared);
}

/* Vector by vector: compilers copy a whole struct in halves, which stalls the next load. */
PL_INLINE void copy(cells *to, const cells *from) {
    EACH_PLANE (p) to->planes[p] = from->planes[p];
}

PL_INLINE void fill(cells *set, uint32_t bits) {
    EACH_PLANE (p) set->planes[p] = (plane){0} | bits;
}

/* Takes the cell's place in the grid. */
PL_INLINE void add_cell(cells *set, pl_cell cell) {
    uint32_t row = cell.row % TILE_HEIGHT, column = cell.column % TILE_WIDTH;
    set->planes[column % 4 * 2 + row % 2][column / 4] |= UINT32_C(1) << row / 2;
}

/* The cells of plane `p` that are one move by `arrow` after those of the set. If `wraps`, a move
 * may leave at one side and come in at the other, which saves a step. */
PL_INLINE plane moved_into(const cells *set, int p, int arrow, bool wraps) {
    const plane *all = set->planes;
    if (arrow == PL_DOWN) return p % 2 ? all[p - 1] : all[p + 1] + all[p + 1];
    if (arrow == PL_UP) return p % 2 ? all[p - 1] >> 1 : all[p + 1];
    if (arrow == PL_RIGHT && p >= 2) return all[p - 2];
    if (arrow == PL_LEFT && p < 6) return all[p + 2];
    plane bits = all[p ^ 6];
    if (wraps) return pl_rotate_lanes(bits, arrow == PL_RIGHT ? PL_LANES_32 - 1 : 1);
    return (plane)(arrow == PL_RIGHT ? PL_SLIDE((plane){0}, bits, PL_VECTOR_BYTES - 4)
                                     : PL_SLIDE(bits, (plane){0}, 4));
}

/* Makes every move out of the set, paid or not. */
PL_INLINE void widen(cells *set) {
    cells before;
    copy(&before, set);
    EACH_PLANE (p)
        EACH_ARROW (arrow) set->planes[p] |= moved_into(&before, p, arrow, false);
}

/* Adds to the set what two free moves reach. Returns whether the second still gained. */
PL_INLINE bool carry(const belts *by, cells *set) {
    plane gained = {0};
    PL_EACH (half, 2) {
        PL_EACH (column, 4) {
            int p = 2 * column + (column + half) % 2;
            plane after = set->planes[p];
            EACH_ARROW (i) {
                /* The move that may cross lanes takes longest, so it comes last. */
                int arrow = (PL_ARROWS - 1 - i) ^ (column == 3);
                after = pl_or_both(after, moved_into(set, p, arrow, true), by->into[p][arrow]);
            }
            if (half == 1) gained |= after ^ set->planes[p];
            set->planes[p] = after;
        }
    }
    return any(gained);
}

/* Each cell moved to the same plane `places` bits or lanes on. Lanes wrap. */
PL_INLINE plane moved_far(plane bits, int arrow, int places) {
    if (arrow == PL_DOWN) return bits << places;
    if (arrow == PL_UP) return bits >> places;
    return pl_rotate_lanes(bits, arrow == PL_RIGHT ? PL_LANES_32 - places : places);
}

/* The cells of plane `p`, the first of its column or row, that a straight belt enters from the cell
 * before them in the same plane. */
PL_INLINE plane straight_into(const belts *by, int p, int arrow) {
    plane between = arrow >= PL_DOWN
                        ? by->into[p + 1][arrow]
                        : by->into[p + 2][arrow] & by->into[p + 4][arrow] & by->into[p + 6][arrow];
    bool onward = arrow == PL_DOWN || arrow == PL_RIGHT;
    return by->into[p][arrow] & (onward ? moved_far(between, arrow, 1) : between);
}

/* Follows straight belts across the tile in steps that double, as Kogge and Stone's adder does. It
 * leaves the cells between to `carry`. Returns whether some belt was long enough to pay for it. */
PL_INLINE bool glide(const belts *by, cells *set) {
    enum { PAYING_CELLS = 8 };
    plane far_gains = {0};
    EACH_ARROW (arrow) {
        bool upright = arrow >= PL_DOWN;
        int lines = upright ? 4 : 2, steps = __builtin_ctz(upright ? 32 : PL_LANES_32);
        PL_EACH (line, lines) {
            int p = upright ? 2 * line : line;
            plane bits = set->planes[p], near = bits, open = straight_into(by, p, arrow);
            PL_EACH (step, steps) {
                if ((upright ? 2 : 4) << step == PAYING_CELLS) near = bits;
                bits = pl_or_both(bits, moved_far(bits, arrow, 1 << step), open);
                open &= moved_far(open, arrow, 1 << step);
            }
            far_gains |= bits ^ near;
            set->planes[p] = bits;
        }
    }
    return any(far_gains);
}

/* The set's cells along the edge that a move by `arrow` leaves over. Opposite edges have their bits
 * in the same order. */
PL_INLINE uint64_t edge_of(const cells *set, int arrow) {
    const plane *all = set->planes;
    if (arrow == PL_LEFT) return all[0][0] | (uint64_t)all[1][0] << 32;
    if (arrow == PL_RIGHT) return all[6][PL_LANES_32 - 1] | (uint64_t)all[7][PL_LANES_32 - 1] << 32;
    uint64_t edge = 0;
    PL_EACH (column, 4) {
        int top = 2 * column;
        plane bits = arrow == PL_DOWN ? all[top + 1] : all[top] << 31;
        edge |= (uint64_t)pl_signs((pl_i32v)bits) << PL_LANES_32 * column;
    }
    return edge;
}

PL_INLINE void add_edges(cells *set, const uint64_t edges[PL_ARROWS]) {
    const plane first_lane = {UINT32_MAX},
                last_lane = (plane)(pl_lane_numbers() == PL_LANES_32 - 1);
    PL_EACH (row, 2) {
        set->planes[row] |= first_lane & (uint32_t)(edges[PL_LEFT] >> 32 * row);
        set->planes[6 + row] |= last_lane & (uint32_t)(edges[PL_RIGHT] >> 32 * row);
    }
    PL_EACH (column, 4) {
        plane *top = set->planes + 2 * (size_t)column, *bottom = top + 1;
        uint32_t first = (uint32_t)column * PL_LANES_32;
        *top = pl_spread_bits(*top, 0, edges[PL_UP], first);
        *bottom = pl_spread_bits(*bottom, 31, edges[PL_DOWN], first);
    }
}

#endif
