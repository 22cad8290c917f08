/* A tile of the grid as bit planes, and the moves within it and across its edges.
 *
 * A tile is cut into squares of 2 x 2 cells, and a set of its cells is four vectors, one for each
 * quarter of a square. A 16-bit lane is a column of squares, with the top one in bit 0.
 *
 *     0 1 | 0 1      Half of all moves stay in their square, and need no shift. Every move leads
 *     2 3 | 2 3      from quarters 0 and 3 to quarters 1 and 2, or back, so updating the pairs in
 *     ----+----      turn advances every belt by a cell while touching only half of the vectors.
 *     0 1 | 0 1
 *
 * Cells beyond the grid's edge have no arrow. They may be reached, but never shorten a path. */
#ifndef PL_SOLVERS_CONVEYOR_TILE_H
#define PL_SOLVERS_CONVEYOR_TILE_H

#include "solvers/common/two_ends.h"
#include "solvers/common/vector.h"
#include "solvers/conveyor/moves.h"

enum { TILE_WIDTH = 2 * PL_LANES_16, TILE_HEIGHT = 32 };
enum { ODD_COLUMN = 1, ODD_ROW = 2, QUARTERS = 4 };

#define EACH_QUARTER(q) PL_EACH (q, QUARTERS)
#define EACH_ARROW(arrow) PL_EACH (arrow, PL_ARROWS)

typedef pl_u16v plane;

typedef struct {
    plane quarters[QUARTERS];
} cells;

typedef struct {
    cells arrows[PL_ARROWS], inside;
} terrain;

PL_INLINE bool any(plane bits) {
    return pl_any((pl_u64v)bits);
}

PL_INLINE bool overlap(const cells *one, const cells *other) {
    plane shared = {0};
    EACH_QUARTER (q) shared |= one->quarters[q] & other->quarters[q];
    return any(shared);
}

PL_INLINE bool covers(const cells *whole, const cells *part) {
    plane missing = {0};
    EACH_QUARTER (q) missing |= part->quarters[q] & ~whole->quarters[q];
    return !any(missing);
}

/* Vector by vector: compilers copy a whole struct in halves, which stalls the next load. */
PL_INLINE void copy(cells *to, const cells *from) {
    EACH_QUARTER (q) to->quarters[q] = from->quarters[q];
}

PL_INLINE void fill(cells *set, uint16_t bits) {
    EACH_QUARTER (q) set->quarters[q] = (plane){0} | bits;
}

/* Takes the cell's place in the grid. */
PL_INLINE void add_cell(cells *set, pl_cell cell) {
    uint32_t row = cell.row % TILE_HEIGHT, column = cell.column % TILE_WIDTH;
    set->quarters[row % 2 * ODD_ROW + column % 2][column / 2] |= (uint16_t)(1U << row / 2);
}

/* The quarter that a move from quarter `q` leads to, and that one into it comes from. */
PL_INLINE int across(int q, int arrow) {
    return q ^ (arrow < PL_DOWN ? ODD_COLUMN : ODD_ROW);
}

PL_INLINE bool leaves_square(int q, int arrow) {
    return (across(q, arrow) < q) == (arrow == PL_RIGHT || arrow == PL_DOWN);
}

/* Each bit one square further, with those of the tile `behind` coming in at the edge. */
PL_INLINE plane shifted(plane bits, plane behind, int arrow) {
    if (arrow == PL_DOWN) return (bits + bits) | behind >> 15;
    if (arrow == PL_UP) return bits >> 1 | behind << 15;
    if (arrow == PL_RIGHT) return (plane)PL_SLIDE(behind, bits, PL_VECTOR_BYTES - 2);
    return (plane)PL_SLIDE(bits, behind, 2);
}

/* Bits of quarter `q` after one move, less those that leave the tile. */
PL_INLINE plane moved(plane bits, int q, int arrow) {
    return leaves_square(q, arrow) ? shifted(bits, (plane){0}, arrow) : bits;
}

/* Those that leave, where they enter the next tile. */
PL_INLINE plane crossed(plane bits, int arrow) {
    return shifted((plane){0}, bits, arrow);
}

/* The squares along the edge that a move by `arrow` leaves over. */
PL_INLINE plane edge(int arrow) {
    return crossed(~(plane){0}, arrow ^ 1);
}

/* The cells of quarter `q` one free move after `set`, or on the backward side one before. */
PL_INLINE plane carried_into(const terrain *in, int side, const cells *set, int q) {
    plane next = {0};
    EACH_ARROW (arrow) {
        int from = across(q, arrow);
        plane bits = set->quarters[from];
        next |= side == PL_FORWARD ? moved(bits & in->arrows[arrow].quarters[from], from, arrow)
                                   : moved(bits, from, arrow) & in->arrows[arrow ^ 1].quarters[q];
    }
    return next;
}

/* Adds to `set` what `moves` free moves reach. Returns whether the last move still gained. */
PL_INLINE bool carry(const terrain *in, int side, cells *set, int moves) {
    plane gained = {0};
    PL_EACH (move, moves) {
        int q = move % 2, opposite = QUARTERS - 1 - q;
        plane one = carried_into(in, side, set, q);
        plane other = carried_into(in, side, set, opposite);
        gained = (one & ~set->quarters[q]) | (other & ~set->quarters[opposite]);
        set->quarters[q] |= one;
        set->quarters[opposite] |= other;
    }
    return any(gained);
}

/* Bits 0 and 1 of the arrows in eight alternate rows, gathered into a byte for each column. */
PL_INLINE void read_eight_rows(const uint8_t *rows, ptrdiff_t stride, plane *low, plane *high) {
    plane pairs[2] = {{0}};
    PL_EACH (bit, 8) pairs[bit % 2] |= (plane)pl_load(rows + stride * 2 * bit) << bit / 2 * 2;
    *low = (pairs[0] & 0x5555) | (pairs[1] & 0x5555) << 1;
    *high = (pairs[0] & 0xaaaa) >> 1 | (pairs[1] & 0xaaaa);
}

/* From a byte for each column and half of the tile, to a lane for each even and each odd column. */
PL_INLINE void split_columns(plane top, plane bottom, plane *even_and_odd) {
    even_and_odd[0] = (top & 0x00ff) | bottom << 8;
    even_and_odd[1] = top >> 8 | (bottom & 0xff00);
}

PL_INLINE void read_rows(const uint8_t *rows, ptrdiff_t stride, cells *low, cells *high) {
    PL_EACH (odd, 2) {
        plane lows[2], highs[2];
        read_eight_rows(rows + odd * stride, stride, &lows[0], &highs[0]);
        read_eight_rows(rows + (odd + TILE_HEIGHT / 2) * stride, stride, &lows[1], &highs[1]);
        split_columns(lows[0], lows[1], &low->quarters[odd ? ODD_ROW : 0]);
        split_columns(highs[0], highs[1], &high->quarters[odd ? ODD_ROW : 0]);
    }
}

/* Reads the arrows' two bits, through a copy where a whole tile would overrun the instance. */
PL_INLINE void read_bits(const pl_conveyor *grid, pl_cell corner, cells *low, cells *high) {
    ptrdiff_t first = pl_conveyor_index(grid, corner), left = pl_conveyor_cells(grid) - first;
    const uint8_t *rows = grid->arrows + first;
    ptrdiff_t stride = grid->columns;
    uint8_t padded[TILE_HEIGHT][TILE_WIDTH];
    if ((TILE_HEIGHT - 1) * stride + TILE_WIDTH > left) {
        memset(padded, 0, sizeof padded);
        for (ptrdiff_t row = 0, at = 0; row < TILE_HEIGHT && at < left; row++, at += stride) {
            if (at + TILE_WIDTH <= left)
                pl_store(padded[row], pl_load(rows + at));
            else
                memcpy(padded[row], rows + at, (size_t)(left - at));
        }
        rows = padded[0];
        stride = TILE_WIDTH;
    }
    read_rows(rows, stride, low, high);
}

PL_INLINE plane inside_grid(const pl_conveyor *grid, pl_cell corner, int q) {
    plane columns = {0};
    PL_EACH (lane, PL_LANES_16) columns[lane] = (uint16_t)(2 * lane + q % 2);
    uint32_t rows = (grid->rows - corner.row + (q < ODD_ROW)) / 2;
    uint16_t bits = (uint16_t)(rows < 16 ? (1U << rows) - 1 : UINT16_MAX);
    return (plane)(columns < (uint16_t)(grid->columns - corner.column)) & bits;
}

/* `corner` is the tile's top left cell, which is in the grid. */
PL_INLINE void read_terrain(const pl_conveyor *grid, pl_cell corner, terrain *to) {
    cells low, high;
    read_bits(grid, corner, &low, &high);
    EACH_QUARTER (q) {
        plane inside = to->inside.quarters[q] = inside_grid(grid, corner, q);
        EACH_ARROW (arrow)
            to->arrows[arrow].quarters[q] = inside &
                                            (arrow & 1 ? low.quarters[q] : ~low.quarters[q]) &
                                            (arrow & 2 ? high.quarters[q] : ~high.quarters[q]);
    }
}

#endif
