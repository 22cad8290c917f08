/* Search from both ends on bit planes, a tile of up to 32 x 32 cells at a time.
 *
 * Tiles, laid out in tile.h, are read when the search first comes near. A side grows by one cost in
 * two steps. `step` widens what each live tile has reached by a cell. `ride` then follows the
 * belts, a few moves a visit, passing cells that leave a tile to the next, until no tile gains.
 * Gains least on long belts, and loses on thin grids, where a visit gains only a few cells. */
#include "solvers/common/arena.h"
#include "solvers/conveyor/kernels.h"
#include "solvers/conveyor/tile.h"

enum {
    MOVES_AFTER_STEP = 6,
    MOVES_PER_VISIT = 4,
    BRIEF_BATCHES = 6,
    HEAD_START_VISITS = 16,
    LONE_BATCHES = 10,
    CELLS_A_LONE_VISIT = 2048
};

typedef struct {
    struct {
        cells reached;
        cells passed; /* `reached` as the neighbours last saw it */
        plane rim;    /* edges that may have a neighbour still to enter */
    } sides[2];
    terrain terrain;
    bool queued, entered[2];
} tile;

typedef struct {
    tile **tiles;
    size_t length;
} list;

typedef struct {
    const pl_conveyor *grid;
    uint32_t stride, count; /* a ring of walls surrounds the grid; one column serves both sides */
    tile *tiles;
    bool *built;
    tile **spare;
    list queue;       /* tiles with belts still to follow */
    list live[2];     /* tiles that a side has entered and not filled */
    int64_t patience; /* for visits that follow a single belt by a few cells */
    size_t visits[2]; /* the work that a side has done */
} search;

typedef enum { APART, MET, FLOODED, WEAVING } outcome;

static search lay_out(const pl_conveyor *grid, pl_arena *arena) {
    search s = {.grid = grid, .stride = (grid->columns + TILE_WIDTH - 1) / TILE_WIDTH + 1};
    s.count = s.stride * ((grid->rows + TILE_HEIGHT - 1) / TILE_HEIGHT + 2);
    s.tiles = pl_take(arena, s.count, sizeof(tile));
    s.built = pl_take(arena, s.count, sizeof(bool));
    s.spare = pl_take(arena, s.count, sizeof(tile *));
    s.queue.tiles = pl_take(arena, s.count, sizeof(tile *));
    for (int side = 0; side < 2; side++)
        s.live[side].tiles = pl_take(arena, s.count, sizeof(tile *));
    return s;
}

PL_WORKSPACE_FROM(lay_out)

PL_INLINE tile *beside(const search *s, tile *t, int arrow) {
    const ptrdiff_t steps[PL_ARROWS] = {1, -1, s->stride, -(ptrdiff_t)s->stride};
    return t + steps[arrow];
}

PL_INLINE tile *tile_of(const search *s, pl_cell cell) {
    return &s->tiles[(cell.row / TILE_HEIGHT + 1) * s->stride + cell.column / TILE_WIDTH];
}

/* A wall counts as entered and queued for good, so no side ever visits it. */
static void build(const pl_conveyor *grid, tile *t, uint32_t tile_row, uint32_t tile_column) {
    pl_cell corner = {(tile_row - 1) * TILE_HEIGHT, tile_column * TILE_WIDTH};
    bool wall = !pl_cell_inside(grid, corner);
    t->queued = wall;
    for (int side = 0; side < 2; side++) {
        fill(&t->sides[side].reached, 0);
        fill(&t->sides[side].passed, 0);
        t->sides[side].rim = ~(plane){0};
        t->entered[side] = wall;
    }
    if (!wall)
        read_terrain(grid, corner, &t->terrain);
    else
        EACH_ARROW (arrow) fill(&t->terrain.arrows[arrow], 0);
}

PL_INLINE void ensure_built(search *s, tile *t) {
    uint32_t index = (uint32_t)(t - s->tiles);
    if (!s->built[index]) build(s->grid, t, index / s->stride, index % s->stride);
    s->built[index] = true;
}

/* Builds the neighbours too, so that trading cells with them needs no test. */
PL_INLINE void enter(search *s, int side, tile *t) {
    if (__builtin_expect(t->entered[side], true)) return;
    t->entered[side] = true;
    s->live[side].tiles[s->live[side].length++] = t;
    for (int arrow = 0; arrow < PL_ARROWS; arrow++) ensure_built(s, beside(s, t, arrow));
}

PL_INLINE void enqueue_if(search *s, tile *t, bool wanted) {
    s->queue.tiles[s->queue.length] = t;
    s->queue.length += wanted > t->queued;
    t->queued |= wanted;
}

/* Makes the free moves out of a tile, and returns whether the sides meet in it. */
PL_INLINE bool pass_on(search *s, int side, tile *from) {
    cells reached;
    copy(&reached, &from->sides[side].reached);
    copy(&from->sides[side].passed, &reached);
    EACH_ARROW (arrow) {
        tile *to = beside(s, from, arrow);
        plane gained = {0};
        EACH_QUARTER (q) {
            if (!leaves_square(q, arrow)) continue;
            int landing = across(q, arrow);
            plane bits = reached.quarters[q], *known = &to->sides[side].reached.quarters[landing];
            bits = side == PL_FORWARD
                       ? crossed(bits & from->terrain.arrows[arrow].quarters[q], arrow)
                       : crossed(bits, arrow) & to->terrain.arrows[arrow ^ 1].quarters[landing];
            gained |= bits & ~*known;
            *known |= bits;
        }
        enqueue_if(s, to, any(gained));
    }
    return from->entered[!side] && overlap(&reached, &from->sides[!side].reached);
}

/* A loop of its own, so that the tiles of a batch do not wait for each other's stores. */
PL_INLINE bool pass_all_on(search *s, int side, list batch) {
    s->visits[side] += batch.length;
    for (size_t i = 0; i < batch.length; i++)
        if (pass_on(s, side, batch.tiles[i])) return true;
    return false;
}

/* Has no branch to mispredict: a tile that is not done joins the next batch. */
PL_INLINE void ride_briefly(search *s, int side, tile *t) {
    cells reached;
    copy(&reached, &t->sides[side].reached);
    enqueue_if(s, t, carry(&t->terrain, side, &reached, MOVES_PER_VISIT));
    copy(&t->sides[side].reached, &reached);
}

/* For a cost that takes many batches, and so has long belts. */
PL_INLINE void ride_to_the_edge(search *s, int side, tile *t, bool alone) {
    cells reached;
    copy(&reached, &t->sides[side].reached);
    size_t before = s->visits[side];
    while (carry(&t->terrain, side, &reached, MOVES_PER_VISIT)) s->visits[side]++;
    /* A long ride earns what two short ones lose. */
    if (alone) s->patience += s->visits[side] < before + 2 ? -1 : 2;
    copy(&t->sides[side].reached, &reached);
}

/* Whether the backward side has done far more than its share of the work. */
PL_INLINE bool floods(const search *s) {
    return s->visits[PL_BACKWARD] >
           s->visits[PL_FORWARD] * 5 / 4 + s->count / 2 + HEAD_START_VISITS;
}

/* Makes every free move. */
PL_INLINE outcome ride(search *s, int side) {
    for (size_t batches = 0; s->queue.length > 0; batches++) {
        if (side == PL_BACKWARD && floods(s)) return FLOODED;
        if (s->patience < 0) return WEAVING;
        list batch = s->queue;
        s->queue = (list){s->spare, 0};
        s->spare = batch.tiles;
        for (size_t i = 0; i < batch.length; i++) {
            tile *t = batch.tiles[i];
            enter(s, side, t);
            t->queued = false;
            if (batches < BRIEF_BATCHES)
                ride_briefly(s, side, t);
            else
                ride_to_the_edge(s, side, t, batches >= LONE_BATCHES && batch.length <= 4);
        }
        if (pass_all_on(s, side, batch)) return MET;
    }
    return APART;
}

/* Enters the neighbours whose edge the side has come up to. */
PL_INLINE void enter_neighbours(search *s, int side, tile *t) {
    plane squares = {0}, rim = {0};
    EACH_QUARTER (q) squares |= t->sides[side].passed.quarters[q];
    if (__builtin_expect(!any(squares & t->sides[side].rim), true)) return;
    for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
        tile *next = beside(s, t, arrow);
        if (any(squares & edge(arrow))) enter(s, side, next);
        if (!next->entered[side]) rim |= edge(arrow);
    }
    t->sides[side].rim = rim;
}

/* Makes the paid moves into a tile, and the first free ones after them. */
PL_INLINE void step_within(search *s, int side, tile *t) {
    const cells *before = &t->sides[side].passed;
    cells after;
    copy(&after, before);
    EACH_ARROW (arrow) {
        const cells *behind = &beside(s, t, arrow ^ 1)->sides[side].passed;
        EACH_QUARTER (q) {
            plane bits = before->quarters[q];
            after.quarters[across(q, arrow)] |=
                leaves_square(q, arrow) ? shifted(bits, behind->quarters[q], arrow) : bits;
        }
    }
    bool moving = carry(&t->terrain, side, &after, MOVES_AFTER_STEP);
    copy(&t->sides[side].reached, &after);
    enqueue_if(s, t, moving);
}

/* Makes every paid move, and returns whether the sides met. */
PL_INLINE bool step(search *s, int side) {
    list *live = &s->live[side];
    size_t kept = 0;
    for (size_t i = 0; i < live->length; i++) {
        tile *t = live->tiles[i];
        enter_neighbours(s, side, t);
        if (covers(&t->sides[side].passed, &t->terrain.inside)) continue;
        live->tiles[kept++] = t;
        step_within(s, side, t);
    }
    live->length = kept;
    return pass_all_on(s, side, *live);
}

PL_INLINE void plant(search *s, int side, pl_cell cell) {
    tile *t = tile_of(s, cell);
    ensure_built(s, t);
    add_cell(&t->sides[side].reached, cell);
    enter(s, side, t);
}

/* Raises a side's cost by one, or at first to zero. */
PL_INLINE outcome grow(search *s, int side, int32_t *cost) {
    if (++*cost == 0)
        enqueue_if(s, s->live[side].tiles[0], true);
    else if (step(s, side))
        return MET;
    return ride(s, side);
}

/* Where most belts drain into the end, its side would cover the grid while the start's has only a
 * few belts to follow. This takes it back to the end alone. */
PL_INLINE void abandon_backward(search *s) {
    while (s->queue.length > 0) s->queue.tiles[--s->queue.length]->queued = false;
    for (uint32_t i = 0; i < s->count; i++)
        if (s->built[i]) fill(&s->tiles[i].sides[PL_BACKWARD].reached, 0);
    plant(s, PL_BACKWARD, s->grid->end);
    s->visits[PL_BACKWARD] = SIZE_MAX;
}

PL_INLINE bool backward_is_next(const search *s, int32_t backward_cost) {
    if (backward_cost < 0) return s->visits[PL_FORWARD] > 0;
    return s->live[PL_BACKWARD].length < s->live[PL_FORWARD].length &&
           s->visits[PL_BACKWARD] <= s->visits[PL_FORWARD];
}

static uint64_t count_reached(const tile *tiles, const bool *built, uint32_t count) {
    uint64_t reached = 0;
    for (const tile *t = tiles; t < tiles + count; t++) {
        for (int q = 0; built[t - tiles] && q < QUARTERS; q++) {
            plane in_grid = {0};
            EACH_ARROW (arrow) in_grid |= t->terrain.arrows[arrow].quarters[q];
            plane bits = t->sides[0].reached.quarters[q] | t->sides[1].reached.quarters[q];
            for (int lane = 0; lane < PL_LANES_16; lane++)
                reached += (uint64_t)__builtin_popcount(bits[lane] & in_grid[lane]);
        }
    }
    return reached;
}

static int32_t run(const pl_conveyor *grid, void *workspace, int64_t patience, uint64_t *states) {
    search s = lay_out(grid, PL_ARENA_IN(workspace));
    s.patience = patience;
    memset(s.built, false, s.count);
    plant(&s, PL_FORWARD, grid->start);
    plant(&s, PL_BACKWARD, grid->end);
    int32_t forward = -1, backward = -1;
    for (outcome last = APART; last != MET;) {
        last = backward_is_next(&s, backward) ? grow(&s, PL_BACKWARD, &backward)
                                              : grow(&s, PL_FORWARD, &forward);
        if (last == WEAVING) return PL_GAVE_UP;
        if (last != FLOODED) continue;
        abandon_backward(&s);
        backward = 0;
    }
    if (states) *states = count_reached(s.tiles, s.built, s.count);
    return forward + (backward < 0 ? 0 : backward);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    return run(instance, workspace, INT64_MAX / 2, states);
}

static int32_t solve_unless_weaving(const void *instance, void *workspace, uint64_t *states) {
    return run(instance, workspace, pl_conveyor_cells(instance) / CELLS_A_LONE_VISIT, states);
}

const pl_kernel PL_THIS_ISA(pl_conveyor_tiles) = {workspace_bytes, solve};
const pl_kernel PL_THIS_ISA(pl_conveyor_wary_tiles) = {workspace_bytes, solve_unless_weaving};
