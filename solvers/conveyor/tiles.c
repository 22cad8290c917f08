/* Search from both ends on bit planes, a tile of cells to a vector.
 *
 * A tile is 16 columns wide with a 16-bit lane for each row, and has one plane for each arrow,
 * built when the search first comes near. A side grows by one cost in two steps. `step` offers the
 * frontier's neighbours. `ride` then moves the offered cells along the belts, a few moves a visit,
 * passing those that leave a tile to the next, until no tile has an offer left. Loses on one long
 * belt and on thin grids, where a vector carries a single cell. */
#include "solvers/common/arena.h"
#include "solvers/common/two_ends.h"
#include "solvers/common/vector.h"
#include "solvers/conveyor/kernels.h"

enum { WIDTH = 16, HEIGHT = PL_LANES_16, MOVES_PER_VISIT = 4 };

typedef pl_u16v plane;

typedef struct {
    plane arrows[PL_ARROWS];
    struct {
        plane open;     /* in the grid, and not reached */
        plane offered;  /* reached at the present cost, and yet to ride */
        plane frontier; /* reached at the present cost */
    } sides[2];
} tile;

typedef struct {
    bool built, surrounded, queued, live[2];
} tile_flags;

typedef struct {
    uint32_t *tiles;
    uint32_t length;
} list;

typedef struct {
    const pl_conveyor *grid;
    uint32_t stride, count; /* a ring of empty tiles surrounds the grid */
    tile *tiles;
    tile_flags *flags;
    plane *ridden; /* what each tile of a batch has just gained */
    uint32_t *batch;
    list queue;   /* tiles with an offer */
    list live[2]; /* tiles with a frontier */
} search;

static search lay_out(const pl_conveyor *grid, pl_arena *arena) {
    search s = {.grid = grid, .stride = (grid->columns + WIDTH - 1) / WIDTH + 2};
    s.count = s.stride * ((grid->rows + HEIGHT - 1) / HEIGHT + 2);
    s.tiles = pl_take(arena, s.count, sizeof *s.tiles);
    s.flags = pl_take(arena, s.count, sizeof *s.flags);
    s.ridden = pl_take(arena, s.count, sizeof *s.ridden);
    s.batch = pl_take(arena, s.count, sizeof(uint32_t));
    s.queue.tiles = pl_take(arena, s.count, sizeof(uint32_t));
    for (int side = 0; side < 2; side++)
        s.live[side].tiles = pl_take(arena, s.count, sizeof(uint32_t));
    return s;
}

PL_WORKSPACE_FROM(lay_out)

PL_INLINE bool any(plane cells) {
    return pl_any((pl_u64v)cells);
}

/* The cells after one move, less those that leave the tile. */
PL_INLINE plane moved(plane cells, int arrow) {
    const plane none = {0};
    if (arrow == PL_RIGHT) return cells << 1;
    if (arrow == PL_LEFT) return cells >> 1;
    if (arrow == PL_DOWN) return PL_SLIDE_16(none, cells, HEIGHT - 1);
    return PL_SLIDE_16(cells, none, 1);
}

/* Those that leave, where they enter the next tile. */
PL_INLINE plane crossed(plane cells, int arrow) {
    const plane none = {0};
    if (arrow == PL_RIGHT) return cells >> (WIDTH - 1);
    if (arrow == PL_LEFT) return cells << (WIDTH - 1);
    if (arrow == PL_DOWN) return PL_SLIDE_16(cells, none, HEIGHT - 1);
    return PL_SLIDE_16(none, cells, 1);
}

PL_INLINE uint32_t beside(const search *s, uint32_t t, int arrow) {
    const uint32_t steps[PL_ARROWS] = {1, -1U, s->stride, -s->stride};
    return t + steps[arrow];
}

static void build(const pl_conveyor *grid, tile *to, uint32_t tile_row, uint32_t tile_column) {
    pl_cell at = {(tile_row - 1) * HEIGHT, (tile_column - 1) * WIDTH};
    plane low = {0}, high = {0}, inside = {0};
    if (at.row < grid->rows && at.column < grid->columns) {
        uint32_t width = grid->columns - at.column < WIDTH ? grid->columns - at.column : WIDTH;
        for (int lane = 0; lane < HEIGHT && at.row < grid->rows; lane++, at.row++) {
            uint32_t index = pl_conveyor_index(grid, at);
            const uint8_t *arrows = grid->arrows + index;
            uint8_t padded[WIDTH] = {0};
            if (index + WIDTH > pl_conveyor_cells(grid)) arrows = memcpy(padded, arrows, width);
            low[lane] = pl_gather_byte_bits(arrows, 0);
            high[lane] = pl_gather_byte_bits(arrows, 1);
            inside[lane] = (uint16_t)((1U << width) - 1);
        }
    }
    plane across = inside & ~high, along = inside & high;
    *to = (tile){.arrows = {across & ~low, across & low, along & ~low, along & low},
                 .sides = {{.open = inside}, {.open = inside}}};
}

PL_INLINE void ensure_built(search *s, uint32_t t) {
    if (s->flags[t].built) return;
    s->flags[t].built = true;
    build(s->grid, &s->tiles[t], t / s->stride, t % s->stride);
}

/* Builds the neighbours, so that passing cells to them needs no test. */
PL_INLINE void surround(search *s, uint32_t t) {
    if (s->flags[t].surrounded) return;
    s->flags[t].surrounded = true;
    for (int arrow = 0; arrow < PL_ARROWS; arrow++) ensure_built(s, beside(s, t, arrow));
}

PL_INLINE void append_once(list *to, bool *listed, uint32_t t, bool wanted) {
    to->tiles[to->length] = t;
    to->length += wanted & !*listed;
    *listed |= wanted;
}

PL_INLINE void offer(search *s, int side, uint32_t t, plane cells) {
    cells &= s->tiles[t].sides[side].open;
    s->tiles[t].sides[side].offered |= cells;
    append_once(&s->queue, &s->flags[t].queued, t, any(cells));
}

/* The cells of a tile that are one free move after `cells`, or on the backward side before. */
PL_INLINE plane one_free_move(const tile *in, int side, plane cells) {
    plane next = {0};
#pragma GCC unroll 4
    for (int arrow = 0; arrow < PL_ARROWS; arrow++)
        next |= side == PL_FORWARD ? moved(cells & in->arrows[arrow], arrow)
                                   : moved(cells, arrow) & in->arrows[arrow ^ 1];
    return next;
}

/* Takes up a tile's offer, and returns the cells gained. */
PL_INLINE plane ride_within(tile *in, int side) {
    plane cells = in->sides[side].offered;
#pragma GCC unroll 8
    for (int move = 0; move < MOVES_PER_VISIT; move++) cells |= one_free_move(in, side, cells);
    cells &= in->sides[side].open;
    in->sides[side].open ^= cells;
    in->sides[side].frontier |= cells;
    in->sides[side].offered = (plane){0};
    return cells;
}

PL_INLINE void pass_on(search *s, int side, uint32_t t, plane cells) {
    const tile *from = &s->tiles[t];
    offer(s, side, t, one_free_move(from, side, cells));
#pragma GCC unroll 4
    for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
        uint32_t next = beside(s, t, arrow);
        offer(s, side, next,
              side == PL_FORWARD ? crossed(cells & from->arrows[arrow], arrow)
                                 : crossed(cells, arrow) & s->tiles[next].arrows[arrow ^ 1]);
    }
}

/* Makes every free move, and returns whether the sides met. Riding and passing on are separate
 * loops, so that the tiles of a batch do not wait for each other's stores. */
PL_INLINE bool ride(search *s, int side) {
    while (s->queue.length > 0) {
        list batch = s->queue;
        s->queue = (list){s->batch, 0};
        s->batch = batch.tiles;
        plane shared = {0};
        for (uint32_t i = 0; i < batch.length; i++) {
            uint32_t t = batch.tiles[i];
            s->ridden[i] = ride_within(&s->tiles[t], side);
            shared |= s->ridden[i] & ~s->tiles[t].sides[!side].open;
            s->flags[t].queued = false;
            append_once(&s->live[side], &s->flags[t].live[side], t, true);
        }
        if (any(shared)) return true;
        for (uint32_t i = 0; i < batch.length; i++) {
            surround(s, batch.tiles[i]);
            pass_on(s, side, batch.tiles[i], s->ridden[i]);
        }
    }
    return false;
}

/* Offers every neighbour of the frontier, and empties it. */
PL_INLINE void step(search *s, int side) {
    for (uint32_t i = 0; i < s->live[side].length; i++) {
        uint32_t t = s->live[side].tiles[i];
        plane cells = s->tiles[t].sides[side].frontier, within = {0};
        s->tiles[t].sides[side].frontier = (plane){0};
        s->flags[t].live[side] = false;
#pragma GCC unroll 4
        for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
            within |= moved(cells, arrow);
            offer(s, side, beside(s, t, arrow), crossed(cells, arrow));
        }
        offer(s, side, t, within);
    }
    s->live[side].length = 0;
}

PL_INLINE bool begin(search *s, int side, pl_cell cell) {
    uint32_t t = (cell.row / HEIGHT + 1) * s->stride + cell.column / WIDTH + 1;
    plane cells = {0};
    cells[cell.row % HEIGHT] = (uint16_t)(1U << cell.column % WIDTH);
    ensure_built(s, t);
    offer(s, side, t, cells);
    return ride(s, side);
}

PL_INLINE bool grow(search *s, int side) {
    step(s, side);
    return ride(s, side);
}

static uint64_t count_reached(const search *s) {
    uint64_t reached = 0;
    for (uint32_t t = 0; t < s->count; t++) {
        if (!s->flags[t].built) continue;
        tile fresh;
        build(s->grid, &fresh, t / s->stride, t % s->stride);
        plane cells =
            fresh.sides[0].open & ~(s->tiles[t].sides[0].open & s->tiles[t].sides[1].open);
        for (int lane = 0; lane < HEIGHT; lane++)
            reached += (uint64_t)__builtin_popcount(cells[lane]);
    }
    return reached;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_conveyor *grid = instance;
    search s = lay_out(grid, PL_ARENA_IN(workspace));
    memset(s.flags, 0, s.count * sizeof *s.flags);
    bool met = begin(&s, PL_FORWARD, grid->start) || begin(&s, PL_BACKWARD, grid->end);
    int32_t cost = 0;
    for (; !met; cost++)
        met = s.live[PL_FORWARD].length <= s.live[PL_BACKWARD].length ? grow(&s, PL_FORWARD)
                                                                      : grow(&s, PL_BACKWARD);
    if (states) {
        const search finished = s; /* a copy, so that `s` can stay in registers */
        *states = count_reached(&finished);
    }
    return cost;
}

const pl_kernel PL_THIS_ISA(pl_conveyor_tiles) = {workspace_bytes, solve};
