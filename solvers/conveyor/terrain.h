/* Reads a tile's arrows into bit planes. */
#ifndef PL_SOLVERS_CONVEYOR_TERRAIN_H
#define PL_SOLVERS_CONVEYOR_TERRAIN_H

#include "solvers/conveyor/tile.h"

/* Bits 0 and 1 of the arrows in eight alternate rows, gathered into a byte for each column. */
PL_INLINE void read_eight_rows(const uint8_t *rows, ptrdiff_t stride, plane *low, plane *high) {
    plane pairs[2] = {{0}};
    PL_EACH (bit, 8) pairs[bit % 2] |= (plane)pl_load(rows + stride * 2 * bit) << bit / 2 * 2;
    *low = (pairs[0] & 0x55555555) | (pairs[1] & 0x55555555) << 1;
    *high = (pairs[0] & 0xaaaaaaaa) >> 1 | (pairs[1] & 0xaaaaaaaa);
}

/* Swaps the upper pieces of `one` with the lower pieces of `other`. */
PL_INLINE void swap_pieces(plane *one, plane *other, int bits, uint32_t lower) {
    plane ones = *one;
    *one = (ones & lower) | (*other << bits & ~lower);
    *other = (ones >> bits & lower) | (*other & ~lower);
}

/* From a vector for each quarter of the rows, to one for each of a lane's four columns. */
PL_INLINE void split_columns(plane quarters[4], int odd_rows, cells *to) {
    swap_pieces(&quarters[0], &quarters[1], 8, 0x00ff00ff);
    swap_pieces(&quarters[2], &quarters[3], 8, 0x00ff00ff);
    swap_pieces(&quarters[0], &quarters[2], 16, 0x0000ffff);
    swap_pieces(&quarters[1], &quarters[3], 16, 0x0000ffff);
    PL_EACH (column, 4) to->planes[2 * column + odd_rows] = quarters[column];
}

/* Sixteen rows from `first` on, through a copy where they would overrun the instance. */
PL_INLINE void read_quarter(const pl_conveyor *grid, ptrdiff_t first, plane low[2], plane high[2]) {
    enum { ROWS = TILE_HEIGHT / 4 };
    ptrdiff_t left = pl_conveyor_cells(grid) - first, stride = grid->columns;
    uint8_t padded[ROWS][TILE_WIDTH];
    PL_EACH (odd, 2) low[odd] = high[odd] = (plane){0};
    if (left <= 0) return;
    const uint8_t *rows = grid->arrows + first;
    if ((ROWS - 1) * stride + TILE_WIDTH > left) {
        for (ptrdiff_t row = 0, at = 0; row < ROWS; row++, at += stride)
            pl_store(padded[row], (pl_u64v)pl_load_bytes_below(rows, at, left));
        rows = padded[0];
        stride = TILE_WIDTH;
    }
    PL_EACH (odd, 2) read_eight_rows(rows + odd * stride, stride, &low[odd], &high[odd]);
}

/* The two bits of each arrow. `corner` is the tile's top left cell, which is in the grid. */
PL_INLINE void read_bits(const pl_conveyor *grid, pl_cell corner, cells *low, cells *high) {
    plane lows[2][4], highs[2][4];
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        pl_cell first = {corner.row + quarter * (TILE_HEIGHT / 4), corner.column};
        plane its_low[2], its_high[2];
        read_quarter(grid, pl_conveyor_index(grid, first), its_low, its_high);
        PL_EACH (odd, 2) {
            lows[odd][quarter] = its_low[odd];
            highs[odd][quarter] = its_high[odd];
        }
    }
    PL_EACH (odd, 2) {
        split_columns(lows[odd], odd, low);
        split_columns(highs[odd], odd, high);
    }
}

/* The tile's cells that are in the grid. */
PL_INLINE void find_inside(const pl_conveyor *grid, pl_cell corner, cells *inside) {
    int32_t columns = (int32_t)(grid->columns - corner.column);
    EACH_PLANE (p) {
        uint32_t rows = (grid->rows - corner.row + 1 - (uint32_t)p % 2) / 2;
        uint32_t bits = rows < 32 ? (UINT32_C(1) << rows) - 1 : UINT32_MAX;
        inside->planes[p] = (plane)((pl_i32v)pl_lane_numbers() * 4 + p / 2 < columns) & bits;
    }
}

/* By edge, the cells that are in the grid, and those of them whose arrows point over it. */
typedef struct {
    uint64_t inside[PL_ARROWS], leaving[PL_ARROWS];
} rim;

/* The backward side moves against the arrows. */
PL_INLINE void read_belts(const pl_conveyor *grid, pl_cell corner, int side, belts *to,
                          rim *edges) {
    cells low, high, inside, whole;
    read_bits(grid, corner, &low, &high);
    find_inside(grid, corner, &inside);
    fill(&whole, UINT32_MAX);
    EACH_ARROW (arrow) {
        cells pointing;
        EACH_PLANE (p)
            pointing.planes[p] = inside.planes[p] & (arrow & 1 ? low.planes[p] : ~low.planes[p]) &
                                 (arrow & 2 ? high.planes[p] : ~high.planes[p]);
        edges->inside[arrow] = edge_of(&inside, arrow);
        edges->leaving[arrow] = edge_of(&pointing, arrow);
        if (side == PL_FORWARD)
            EACH_PLANE (p) to->into[p][arrow] = moved_into(&pointing, p, arrow, false);
        else
            EACH_PLANE (p)
                to->into[p][arrow ^ 1] =
                    pointing.planes[p] & moved_into(&whole, p, arrow ^ 1, false);
    }
}

#endif
