/* Search along a thin grid on 64-bit words, each a block of cells that spans the grid's width.
 *
 * The blocks form one row or one column, so the live ones are a range and need no list. A block
 * that is wholly reached walls off everything on its far side from the end. A grid one cell wide
 * has only one path, whose cost is counted. It gains nothing where a step adds only a cell or two,
 * and declines a grid wider than a block. */
#define PL_NARROW
#include "solvers/common/arena.h"
#include "solvers/common/masks.h"
#include "solvers/conveyor/kernels.h"

enum { GATHERED = PL_WIDEST_STRIP, BITS = 64 };

/* Bits go row by row. `inside` is 0 until the block is read. */
typedef struct {
    uint64_t reached, inside, arrows[PL_ARROWS];
} block;

typedef struct {
    const pl_conveyor *grid;
    bool tall;
    uint32_t height, width, count; /* of a block, and how many there are */
    uint64_t stays[PL_ARROWS];     /* the cells that a move does not take out of their block */
    block *blocks;                 /* with an empty one at each end */
    block *first, *last;           /* the live range */
    block *floor, *ceiling, *goal; /* the range that still matters, and the end's block */
    uint64_t end;                  /* its bit there */
} strip;

static strip lay_out(const pl_conveyor *grid, pl_arena *arena) {
    strip s = {.grid = grid, .tall = grid->rows > grid->columns};
    uint32_t across = s.tall ? grid->columns : grid->rows;
    uint32_t along = BITS / across < GATHERED ? BITS / across : GATHERED;
    s.height = s.tall ? along : across;
    s.width = s.tall ? across : along;
    s.count = ((s.tall ? grid->rows : grid->columns) + along - 1) / along;
    s.blocks = pl_take(arena, s.count + 2, sizeof *s.blocks);
    return s;
}

PL_INLINE uint64_t low_bits(uint32_t count) {
    return count < BITS ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

PL_INLINE void find_edges(strip *s) {
    uint64_t all = low_bits(s->height * s->width), left = 0;
    for (uint32_t row = 0; row < s->height; row++) left |= UINT64_C(1) << row * s->width;
    s->stays[PL_RIGHT] = all & ~(left << (s->width - 1));
    s->stays[PL_LEFT] = all & ~left;
    s->stays[PL_DOWN] = all >> s->width;
    s->stays[PL_UP] = all & ~low_bits(s->width);
}

PL_INLINE void read_block(const strip *s, block *b) {
    const pl_conveyor *grid = s->grid;
    uint32_t place = (uint32_t)(b - s->blocks - 1);
    pl_cell at = {s->tall ? place * s->height : 0, s->tall ? 0 : place * s->width};
    uint32_t width = grid->columns - at.column < s->width ? grid->columns - at.column : s->width;
    uint32_t height = grid->rows - at.row < s->height ? grid->rows - at.row : s->height;
    uint64_t low = 0, high = 0, inside = 0, in_row = low_bits(width);
    for (uint32_t row = 0; row < height; row++, at.row++) {
        uint32_t index = pl_conveyor_index(grid, at);
        const uint8_t *arrows = grid->arrows + index;
        uint8_t padded[GATHERED] = {0};
        if (index + GATHERED > pl_conveyor_cells(grid)) arrows = memcpy(padded, arrows, width);
        low |= (pl_gather_byte_bits(arrows, 0) & in_row) << row * s->width;
        high |= (pl_gather_byte_bits(arrows, 1) & in_row) << row * s->width;
        inside |= in_row << row * s->width;
    }
    b->inside = inside;
    for (int arrow = 0; arrow < PL_ARROWS; arrow++)
        b->arrows[arrow] = inside & (arrow & 1 ? low : ~low) & (arrow & 2 ? high : ~high);
}

PL_INLINE void ensure_read(const strip *s, block *b) {
    if (__builtin_expect(!b->inside, false)) read_block(s, b);
}

/* The cells after one move, less those that leave the block. */
PL_INLINE uint64_t moved(const strip *s, uint64_t cells, int arrow) {
    uint32_t places = arrow < PL_DOWN ? 1 : s->width;
    return arrow & 1 ? (cells & s->stays[arrow]) >> places : (cells & s->stays[arrow]) << places;
}

/* Those that leave, where they enter the next block. */
PL_INLINE uint64_t crossed(const strip *s, uint64_t cells, int arrow) {
    uint32_t places = arrow < PL_DOWN ? s->width - 1 : (s->height - 1) * s->width;
    return arrow & 1 ? (cells & ~s->stays[arrow]) << places : (cells & ~s->stays[arrow]) >> places;
}

PL_INLINE void ride_within(const strip *s, block *b) {
    uint64_t reached = b->reached;
    for (uint64_t fresh = reached;; reached |= fresh) {
        uint64_t next = 0;
        for (int arrow = 0; arrow < PL_ARROWS; arrow++)
            next |= moved(s, fresh & b->arrows[arrow], arrow);
        fresh = next & b->inside & ~reached;
        if (!fresh) break;
    }
    b->reached = reached;
}

/* Makes the free moves from one block into the next, and returns whether that gained a cell. */
PL_INLINE bool pass_on(const strip *s, const block *from, block *to, int arrow) {
    uint64_t gained = crossed(s, from->reached & from->arrows[arrow], arrow) & ~to->reached;
    if (gained) to->reached |= gained;
    return gained;
}

PL_INLINE void wall_off(strip *s, block *full) {
    if (full < s->goal) s->floor = s->first = full + 1;
    if (full > s->goal) s->ceiling = s->last = full - 1;
}

/* Makes free moves until one reaches the end, and returns whether one did. `onward` is the arrow
 * that leads to the next block. */
PL_INLINE bool ride(strip *s, int onward) {
    for (block *b = s->first; b <= s->last;) {
        ensure_read(s, b);
        ride_within(s, b);
        if (b == s->goal && b->reached & s->end) return true;
        if (b < s->ceiling && pass_on(s, b, b + 1, onward) && b == s->last) s->last++;
        bool turned = b > s->floor && pass_on(s, b, b - 1, onward ^ 1);
        if (turned && b == s->first) s->first--;
        if (!turned && b->reached == b->inside) wall_off(s, b);
        b += turned ? -1 : 1;
    }
    return false;
}

/* Makes every paid move. */
PL_INLINE void step(strip *s, int onward) {
    if (s->first > s->floor && crossed(s, s->first->reached, onward ^ 1)) s->first--;
    if (s->last < s->ceiling && crossed(s, s->last->reached, onward)) s->last++;
    uint64_t behind = s->first[-1].reached;
    for (block *b = s->first; b <= s->last; b++) {
        ensure_read(s, b);
        uint64_t cells = b->reached;
        uint64_t next = crossed(s, behind, onward) | crossed(s, b[1].reached, onward ^ 1);
        for (int arrow = 0; arrow < PL_ARROWS; arrow++) next |= moved(s, cells, arrow);
        b->reached = (cells | next) & b->inside;
        behind = cells;
    }
}

PL_INLINE block *block_of(const strip *s, pl_cell cell) {
    return &s->blocks[1 + cell.row / s->height + cell.column / s->width];
}

PL_INLINE uint64_t bit_of(const strip *s, pl_cell cell) {
    return UINT64_C(1) << (cell.row % s->height * s->width + cell.column % s->width);
}

PL_INLINE int32_t search(strip *s, int onward) {
    for (int32_t cost = 0;; cost++) {
        if (ride(s, onward)) return cost;
        step(s, onward);
    }
}

static int32_t count_along_corridor(const pl_conveyor *grid, uint64_t *states) {
    uint32_t start = pl_conveyor_index(grid, grid->start), end = pl_conveyor_index(grid, grid->end);
    uint8_t helpful = (uint8_t)((grid->rows > 1 ? PL_DOWN : PL_RIGHT) + (end < start));
    uint32_t from = end < start ? end + 1 : start, moves = end < start ? start - end : end - start;
    int32_t cost = 0;
    for (size_t i = 0; i < moves; i++) cost += grid->arrows[from + i] != helpful;
    if (states) *states = moves + 1;
    return cost;
}

static size_t workspace_bytes(const void *instance) {
    if (!pl_is_strip(instance)) return PL_DECLINED;
    pl_arena arena = {NULL, 0};
    (void)lay_out(instance, &arena);
    return arena.used;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_conveyor *grid = instance;
    if (grid->rows == 1 || grid->columns == 1) return count_along_corridor(grid, states);
    strip s = lay_out(grid, PL_ARENA_IN(workspace));
    memset(s.blocks, 0, (s.count + 2) * sizeof *s.blocks);
    find_edges(&s);
    s.floor = &s.blocks[1];
    s.ceiling = &s.blocks[s.count];
    s.goal = block_of(&s, grid->end);
    s.end = bit_of(&s, grid->end);
    s.first = s.last = block_of(&s, grid->start);
    s.first->reached = bit_of(&s, grid->start);
    int32_t cost = s.tall ? search(&s, PL_DOWN) : search(&s, PL_RIGHT);
    if (states) {
        *states = 0;
        for (uint32_t i = 1; i <= s.count; i++)
            *states += (uint64_t)__builtin_popcountll(s.blocks[i].reached);
    }
    return cost;
}

const pl_kernel PL_THIS_ISA(pl_conveyor_strip) = {workspace_bytes, solve};
