/* Search from both ends on bit planes, a tile of up to 64 x 64 cells at a time.
 *
 * Tiles, laid out in tile.h, are read when a side first comes up to their edge. A side grows by one
 * cost in two stages. A step visits each live tile, widens what it has reached by a cell, and
 * follows the belts within it. A ride then visits the tiles that belts have led into, until there
 * are none. Neighbours trade their edges as words. Gains least on long winding belts, and loses on
 * thin grids, where a visit gains only a few cells. */
#include "solvers/common/arena.h"
#include "solvers/conveyor/kernels.h"
#include "solvers/conveyor/terrain.h"

/* Work is counted in carries, each of which follows the belts for two cells. */
enum {
    CARRIES_AFTER_STEP = 2, /* before the first test of whether they gain */
    BRIEF_CARRIES = 8,      /* before a first glide */
    CARRIES_A_GLIDE = 4,
    CARRIES_A_VISIT = 6, /* for all else that a visit does */
    ONE_SIDED_WORK = 64, /* a search no longer than this does not pay for a second side's tiles */
    HEAD_START = 24,     /* by which the backward side may always lead */
};

/* A belt that weaves between tiles makes many small batches of short visits. */
enum { LONE_BATCHES = 8, LONE_TILES = 4, SHORT_CARRIES = 4, CELLS_A_LONE_VISIT = 2048 };

/* What a side keeps of a tile until it has reached all of it. */
typedef struct {
    cells reached;
    belts belts;
} body;

typedef struct {
    uint64_t reached[PL_ARROWS], entering[PL_ARROWS]; /* by edge */
    rim rim;
    body *body; /* NULL in a wall, or before it is read */
    pl_cell corner;
    bool read, queued; /* a wall or a full tile counts as both for good, so it is never visited */
} tile;

typedef struct {
    tile **tiles;
    size_t length;
} list;

typedef struct {
    tile *tiles;
    list live;   /* the tiles that are read and not full */
    size_t work; /* in carries */
} side_of_search;

typedef struct {
    const pl_conveyor *grid;
    uint32_t stride, count; /* a ring of walls surrounds the grid; one column serves both sides */
    bool one_tile;          /* which has no neighbour to trade with */
    side_of_search sides[2];
    bool *cleared;    /* by tile, on both sides */
    body *unused;     /* the first that was never used */
    body *full, *end; /* without belts: that of every full tile, and the end alone */
    body **freed;
    size_t freed_count;
    size_t backward_share; /* of the work, beyond which it is given up */
    list queue;
    tile **spare;
    int64_t patience; /* for visits that follow a single belt by a few cells */
} search;

typedef enum { APART, MET, FLOODED, WEAVING } outcome;

static search lay_out(const pl_conveyor *grid, pl_arena *arena) {
    uint32_t rows = (grid->rows + TILE_HEIGHT - 1) / TILE_HEIGHT;
    uint32_t columns = (grid->columns + TILE_WIDTH - 1) / TILE_WIDTH, inside = rows * columns;
    search s = {.grid = grid, .stride = columns + 1, .count = (columns + 1) * (rows + 2)};
    s.one_tile = inside == 1;
    for (int side = 0; side < 2; side++) {
        s.sides[side].tiles = pl_take(arena, s.count, sizeof(tile));
        s.sides[side].live.tiles = pl_take(arena, inside, sizeof(tile *));
    }
    s.cleared = pl_take(arena, s.count, sizeof(bool));
    s.freed = pl_take(arena, (size_t)2 * inside, sizeof(body *));
    s.queue.tiles = pl_take(arena, inside + 1, sizeof(tile *));
    s.spare = pl_take(arena, inside + 1, sizeof(tile *));
    s.full = pl_take(arena, 1, sizeof(cells));
    s.end = pl_take(arena, 1, sizeof(cells));
    s.unused = pl_take(arena, (size_t)2 * inside, sizeof(body));
    return s;
}

PL_WORKSPACE_FROM(lay_out)

PL_INLINE tile *beside(const search *s, tile *t, int arrow) {
    const ptrdiff_t steps[PL_ARROWS] = {1, -1, s->stride, -(ptrdiff_t)s->stride};
    return t + steps[arrow];
}

PL_INLINE void ensure_cleared(search *s, size_t index) {
    static const tile unread;
    if (!s->cleared[index])
        PL_EACH (side, 2) s->sides[side].tiles[index] = unread;
    s->cleared[index] = true;
}

/* Gives the tile a body, unless it is a wall. Its neighbours are cleared, for `pass_on` to write.
 */
static __attribute__((noinline)) void read_tile(search *s, int side, tile *t) {
    side_of_search *own = &s->sides[side];
    uint32_t index = (uint32_t)(t - own->tiles);
    t->corner = (pl_cell){(index / s->stride - 1) * TILE_HEIGHT, index % s->stride * TILE_WIDTH};
    t->read = true;
    t->queued = !pl_cell_inside(s->grid, t->corner);
    if (t->queued) return;
    EACH_ARROW (arrow) ensure_cleared(s, (size_t)(beside(s, t, arrow) - own->tiles));
    t->body = s->freed_count > 0 ? s->freed[--s->freed_count] : s->unused++;
    own->live.tiles[own->live.length++] = t;
    fill(&t->body->reached, 0);
    read_belts(s->grid, t->corner, side, &t->body->belts, &t->rim);
}

/* Makes the free moves out of a tile. */
PL_INLINE void pass_on(search *s, int side, tile *from, const cells *reached) {
    uint64_t edges[PL_ARROWS];
    bool unread = false, fresh[PL_ARROWS];
    EACH_ARROW (arrow) {
        edges[arrow] = from->reached[arrow] = edge_of(reached, arrow);
        unread |= (edges[arrow] != 0) > beside(s, from, arrow)->read;
    }
    for (int arrow = 0; __builtin_expect(unread, false) && arrow < PL_ARROWS; arrow++)
        if (from->reached[arrow] && !beside(s, from, arrow)->read)
            read_tile(s, side, beside(s, from, arrow));
    EACH_ARROW (arrow) {
        tile *to = beside(s, from, arrow);
        uint64_t for_free =
            side == PL_FORWARD ? from->rim.leaving[arrow] : to->rim.leaving[arrow ^ 1];
        uint64_t entering = edges[arrow] & for_free & ~to->reached[arrow ^ 1];
        to->entering[arrow ^ 1] |= entering;
        fresh[arrow] = (entering != 0) > to->queued;
        to->queued |= fresh[arrow];
    }
    size_t length = s->queue.length;
    tile **queue = s->queue.tiles;
    EACH_ARROW (arrow) {
        queue[length] = beside(s, from, arrow);
        length += fresh[arrow];
    }
    s->queue.length = length;
}

/* What the other side keeps of the same tile, or NULL. */
PL_INLINE const body *other_body(const search *s, int side, const tile *t) {
    return s->sides[!side].tiles[t - s->sides[side].tiles].body;
}

PL_INLINE bool meets(const cells *reached, const body *other) {
    return other && overlap(reached, &other->reached);
}

/* Follows belts that a few carries have not come to the end of. Adds to the work, and stops short
 * once that is more than `most` or the sides have met. */
static __attribute__((noinline)) size_t follow_long_belts(body *b, const body *other, size_t work,
                                                          size_t most) {
    cells reached;
    copy(&reached, &b->reached);
    bool moving = true;
    for (size_t carries = CARRIES_A_GLIDE; moving && work <= most && !meets(&reached, other);) {
        carries = glide(pl_opaque(&b->belts), &reached) ? CARRIES_A_GLIDE : 8 * carries;
        work += CARRIES_A_GLIDE;
        for (size_t i = 0; moving && i < carries && work <= most; i++, work++)
            moving = carry(pl_opaque(&b->belts), &reached);
    }
    copy(&b->reached, &reached);
    return work;
}

/* Makes the paid moves if it is a step, takes in what enters the tile, and follows the belts. */
PL_INLINE outcome visit(search *s, int side, tile *t, bool is_step) {
    body *b = t->body;
    cells reached;
    copy(&reached, &b->reached);
    if (is_step) widen(&reached);
    if (!s->one_tile) add_edges(&reached, t->entering);
    size_t work = CARRIES_A_VISIT;
    if (is_step)
        PL_EACH (i, CARRIES_AFTER_STEP) (void)carry(pl_opaque(&b->belts), &reached);
    size_t most = side == PL_BACKWARD ? s->backward_share - s->sides[side].work : SIZE_MAX;
    while (carry(pl_opaque(&b->belts), &reached)) {
        if (__builtin_expect(++work < CARRIES_A_VISIT + BRIEF_CARRIES, true)) continue;
        copy(&b->reached, &reached);
        work = follow_long_belts(b, other_body(s, side, t), work, most);
        copy(&reached, &b->reached);
        break;
    }
    copy(&b->reached, &reached);
    s->sides[side].work += work;
    t->queued = false;
    if (meets(&reached, other_body(s, side, t))) return MET;
    if (work > most) return FLOODED;
    if (!s->one_tile) pass_on(s, side, t, &reached);
    return APART;
}

PL_INLINE outcome visit_all(search *s, int side, list tiles, bool is_step) {
    outcome last = APART;
    for (size_t i = 0; i < tiles.length && last == APART; i++)
        last = visit(s, side, tiles.tiles[i], is_step);
    return last;
}

/* Makes every free move between tiles. */
PL_INLINE outcome ride(search *s, int side) {
    for (size_t batches = 0; s->queue.length > 0; batches++) {
        if (s->patience < 0) return WEAVING;
        list batch = s->queue;
        s->queue = (list){s->spare, 0};
        s->spare = batch.tiles;
        size_t before = s->sides[side].work;
        outcome last = visit_all(s, side, batch, false);
        if (last != APART) return last;
        /* A long ride earns what two short ones lose. */
        size_t work = s->sides[side].work - before;
        bool brief = work < batch.length * (CARRIES_A_VISIT + SHORT_CARRIES);
        if (batches >= LONE_BATCHES && batch.length <= LONE_TILES) s->patience += brief ? -1 : 2;
    }
    return APART;
}

PL_INLINE bool is_full(const search *s, const tile *t) {
    uint64_t gaps = 0;
    EACH_ARROW (arrow) gaps |= t->rim.inside[arrow] & ~t->reached[arrow];
    if (gaps) return false;
    cells inside;
    plane missing = {0};
    find_inside(s->grid, t->corner, &inside);
    EACH_PLANE (p) missing |= inside.planes[p] & ~t->body->reached.planes[p];
    return !any(missing);
}

/* Frees the tiles that are full, and lets the others be entered from anywhere along their edges. */
PL_INLINE void prepare_step(search *s, int side) {
    list *live = &s->sides[side].live;
    size_t kept = 0;
    for (size_t i = 0; i < live->length; i++) {
        tile *t = live->tiles[i];
        t->queued = true;
        if (is_full(s, t)) {
            s->freed[s->freed_count++] = t->body;
            t->body = s->full;
            continue;
        }
        live->tiles[kept++] = t;
        EACH_ARROW (arrow) t->entering[arrow] = beside(s, t, arrow)->reached[arrow ^ 1];
    }
    live->length = kept;
}

PL_INLINE size_t index_of(const search *s, pl_cell cell) {
    return (cell.row / TILE_HEIGHT + 1) * s->stride + cell.column / TILE_WIDTH;
}

static void plant(search *s, int side, pl_cell cell) {
    tile *t = &s->sides[side].tiles[index_of(s, cell)];
    ensure_cleared(s, index_of(s, cell));
    read_tile(s, side, t);
    add_cell(&t->body->reached, cell);
    s->queue.tiles[s->queue.length++] = t;
}

/* Raises a side's cost by one, or at first to zero. */
PL_INLINE outcome grow(search *s, int side, int32_t *cost) {
    const list *live = &s->sides[side].live;
    s->backward_share = s->sides[PL_FORWARD].work * 5 / 4 + s->count + HEAD_START;
    if (++*cost == 0) {
        plant(s, side, side == PL_FORWARD ? s->grid->start : s->grid->end);
    } else {
        if (!s->one_tile) prepare_step(s, side);
        outcome last = visit_all(s, side, *live, true);
        if (last != APART) return last;
    }
    return ride(s, side);
}

/* Lets the forward side meet the end alone, without a backward side. */
static void mark_end(search *s) {
    size_t index = index_of(s, s->grid->end);
    ensure_cleared(s, index);
    fill(&s->end->reached, 0);
    add_cell(&s->end->reached, s->grid->end);
    s->sides[PL_BACKWARD].tiles[index].body = s->end;
}

/* Where most belts drain into the end, its side would cover the grid while the start's has only a
 * few belts to follow. */
static void abandon_backward(search *s) {
    side_of_search *backward = &s->sides[PL_BACKWARD];
    for (size_t i = 0; i < s->count; i++)
        if (s->cleared[i]) backward->tiles[i].body = NULL;
    backward->work = SIZE_MAX;
    s->queue.length = 0;
    mark_end(s);
}

PL_INLINE bool backward_is_next(const search *s, int32_t backward_cost) {
    const side_of_search *forward = &s->sides[PL_FORWARD], *backward = &s->sides[PL_BACKWARD];
    if (backward_cost < 0) return forward->work >= ONE_SIDED_WORK;
    return backward->live.length <= forward->live.length && backward->work <= forward->work;
}

static uint64_t count_reached(const search *s) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        cells either, inside;
        fill(&either, 0);
        for (int side = 0; side < 2; side++) {
            const tile *t = &s->sides[side].tiles[i];
            if (!s->cleared[i] || !t->body) continue;
            find_inside(s->grid, t->corner, &inside);
            EACH_PLANE (p) either.planes[p] |= t->body->reached.planes[p] & inside.planes[p];
        }
        EACH_PLANE (p) count += pl_count_bits((pl_u64v)either.planes[p]);
    }
    return count;
}

static int32_t run(const pl_conveyor *grid, void *workspace, int64_t patience, uint64_t *states) {
    search s = lay_out(grid, PL_ARENA_IN(workspace));
    s.patience = patience;
    fill(&s.full->reached, UINT32_MAX);
    memset(s.cleared, false, s.count);
    mark_end(&s);
    int32_t forward = -1, backward = -1;
    for (outcome last = APART; last != MET;) {
        last = backward_is_next(&s, backward) ? grow(&s, PL_BACKWARD, &backward)
                                              : grow(&s, PL_FORWARD, &forward);
        if (last == WEAVING) return PL_GAVE_UP;
        if (last != FLOODED) continue;
        abandon_backward(&s);
        backward = 0;
    }
    if (states) *states = count_reached(&s);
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
