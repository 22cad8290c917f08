/* Relaxes whole diagonals of costs with vector minima, back and forth until nothing changes.
 *
 * The grid is mirrored so that the end lies below and right of the start. Cells with the same
 * row + column form a line, which has a byte for each column. No move stays on its line: a forward
 * sweep makes the moves right and down, and a backward one those left and up. A few lines are
 * opened at a time, and settled before the next.
 *
 * Its time follows how often cheapest paths turn back, not what they cost, so it wins against the
 * wind. It covers the grid wherever the ends are, and loses on winding belts. It declines a grid
 * whose costs might not fit a byte. */
#include "solvers/common/arena.h"
#include "solvers/common/two_ends.h"
#include "solvers/common/vector.h"
#include "solvers/conveyor/kernels.h"

enum { LINE_BYTES = 128, VECTORS = LINE_BYTES / PL_VECTOR_BYTES, UNREACHED = UINT8_MAX - 1 };
enum { LINES_AT_A_TIME = 14, PATIENT_SWEEPS = 24, RECENT = 16 };

_Static_assert((int)PL_LONGEST_SWEPT_SIDE <= (int)LINE_BYTES &&
                   2 * (PL_LONGEST_SWEPT_SIDE - 1) <= UNREACHED,
               "a line holds a row, and a byte holds any cost");

#define EACH_VECTOR(v) PL_EACH (v, VECTORS)

/* A byte that is no cell has cost 0, which nothing lowers, and tolls too high to lower another. */
typedef struct {
    pl_u8v costs[VECTORS];
    pl_u8v tolls[PL_ARROWS][VECTORS]; /* for leaving each cell each way */
    uint32_t used;                    /* bit v is set if vector v has a cell */
} line;

/* The lines from `first` to `last`, or none if `first` is the greater. */
typedef struct {
    int32_t first, last;
} span;

typedef struct {
    const pl_conveyor *grid;
    bool mirror_rows, mirror_columns;
    line *lines;
    uint8_t (*recent)[LINE_BYTES]; /* the latest rows */
    int32_t count, opened, relaxed;
} field;

static field lay_out(const pl_conveyor *grid, pl_arena *arena) {
    field f = {.grid = grid, .count = (int32_t)(grid->rows + grid->columns - 1)};
    f.mirror_rows = grid->end.row < grid->start.row;
    f.mirror_columns = grid->end.column < grid->start.column;
    f.lines = pl_take(arena, (size_t)f.count, sizeof *f.lines);
    f.recent = pl_take(arena, RECENT, sizeof *f.recent);
    return f;
}

PL_INLINE pl_cell mirrored(const field *f, pl_cell cell) {
    return (pl_cell){f->mirror_rows ? f->grid->rows - 1 - cell.row : cell.row,
                     f->mirror_columns ? f->grid->columns - 1 - cell.column : cell.column};
}

PL_INLINE int32_t line_of(const field *f, pl_cell cell) {
    return (int32_t)(mirrored(f, cell).row + mirrored(f, cell).column);
}

PL_INLINE uint8_t *cost_of(const field *f, pl_cell cell) {
    return (uint8_t *)f->lines[line_of(f, cell)].costs + mirrored(f, cell).column;
}

PL_INLINE span columns_of(const field *f, int32_t number) {
    int32_t rows = (int32_t)f->grid->rows, columns = (int32_t)f->grid->columns;
    return (span){number < rows ? 0 : number - rows + 1, number < columns ? number : columns - 1};
}

/* Keeps a row of the mirrored grid, if there is one of this number. */
PL_INLINE void keep_row(const field *f, int32_t number) {
    size_t width = f->grid->columns;
    if (number >= (int32_t)f->grid->rows) return;
    uint8_t *restrict kept = f->recent[number % RECENT];
    const uint8_t *row = f->grid->arrows + mirrored(f, (pl_cell){(uint32_t)number, 0}).row * width;
    if (!f->mirror_columns) memcpy(kept, row, width);
    for (size_t column = 0; f->mirror_columns && column < width; column++)
        kept[column] = row[width - 1 - column];
}

/* Leaves arrows in their costs' place, for `set_tolls`. A word takes one byte from each of eight
 * rows, which makes it a piece of a diagonal, and each word of the row is a piece of another line.
 */
PL_INLINE void gather_arrows(const field *f, int32_t number) {
    keep_row(f, number + 1); /* early, so that its stores are done when it is read */
    if (number >= (int32_t)f->grid->rows + 7) return;
    EACH_VECTOR (v) {
        pl_u64v pieces = {0};
        PL_EACH (back, 8)
            pieces |= pl_load(f->recent[(uint32_t)(number - back) % RECENT] +
                              (size_t)v * PL_VECTOR_BYTES) &
                      UINT64_C(0xff) << 8 * back;
        PL_EACH (lane, PL_LANES_64) {
            int32_t column = v * PL_VECTOR_BYTES + 8 * lane;
            uint64_t piece = pieces[lane];
            if (number + column < f->count)
                memcpy((uint8_t *)f->lines[number + column].costs + column, &piece, sizeof piece);
        }
    }
}

PL_INLINE void set_tolls(const field *f, int32_t number) {
    span columns = columns_of(f, number);
    line *to = &f->lines[number];
    to->used = (2U << columns.last / PL_VECTOR_BYTES) - (1U << columns.first / PL_VECTOR_BYTES);
    EACH_VECTOR (v) {
        pl_u8v places = pl_byte_numbers() + (uint8_t)(v * PL_VECTOR_BYTES) - (uint8_t)columns.first;
        pl_u8v inside = (pl_u8v)(places <= (uint8_t)(columns.last - columns.first));
        PL_EACH (arrow, PL_ARROWS) {
            bool mirror = arrow < PL_DOWN ? f->mirror_columns : f->mirror_rows;
            to->tolls[arrow][v] =
                ((pl_u8v)(to->costs[v] == (uint8_t)(arrow ^ mirror)) + 1) | ~inside;
        }
        to->costs[v] = inside & UNREACHED;
    }
}

/* Two loops, so that no vector is loaded straight after its bytes were stored. */
PL_INLINE void open_lines(field *f, int32_t count) {
    int32_t from = f->opened;
    f->opened = from + count < f->count ? from + count : f->count;
    for (int32_t number = from; number < f->opened; number++) gather_arrows(f, number);
    for (int32_t number = from; number < f->opened; number++) set_tolls(f, number);
}

/* Makes the moves into a line from the one behind it, and returns whether any cost fell. `costs`
 * holds those of the line behind, in registers, and is left with this line's. */
PL_INLINE bool relax(bool forward, line *to, pl_u8v *costs) {
    const line *from = forward ? to - 1 : to + 1;
    uint32_t used = from->used | to->used;
    pl_u8v carried = ~(pl_u8v){0}, changes = {0};
    EACH_VECTOR (i) {
        int v = forward ? i : VECTORS - 1 - i;
        if (!(used >> v & 1)) continue;
        pl_u8v upright = costs[v] + from->tolls[forward ? PL_DOWN : PL_UP][v];
        pl_u8v sideways = costs[v] + from->tolls[forward ? PL_RIGHT : PL_LEFT][v];
        pl_u8v arriving = forward ? PL_SLIDE(carried, sideways, PL_VECTOR_BYTES - 1)
                                  : PL_SLIDE(sideways, carried, 1);
        costs[v] = pl_min_bytes(arriving, pl_min_bytes(upright, to->costs[v]));
        changes |= costs[v] ^ to->costs[v];
        to->costs[v] = costs[v];
        carried = sideways;
    }
    return pl_any((pl_u64v)changes);
}

/* Makes every move one way out of the `changed` lines, and on for as long as costs fall. Returns
 * the lines that this changed in turn. */
PL_INLINE span sweep(field *f, bool forward, span changed) {
    int32_t ahead = forward ? 1 : -1, from = forward ? changed.first : changed.last;
    int32_t room = forward ? f->opened - 1 - from : from, due = changed.last - changed.first;
    pl_u8v costs[VECTORS];
    EACH_VECTOR (v) costs[v] = f->lines[from].costs[v];
    /* Counted in lines beyond `from`, and by masks, since `fell` cannot be predicted. */
    int32_t done = 0, unchanged = 0, furthest = 0;
    for (line *at = &f->lines[from]; done < room && (done <= due || done == furthest);) {
        at += ahead;
        int32_t fell = -(int32_t)relax(forward, at, costs);
        furthest += (++done - furthest) & fell;
        unchanged += furthest == 0;
    }
    f->relaxed += done;
    return forward ? (span){from + unchanged + 1, from + furthest}
                   : (span){from - furthest, from - unchanged - 1};
}

/* Sweeps until the open lines are settled, or returns false once `most` have been relaxed. */
PL_INLINE bool settle(field *f, int32_t from, int32_t most) {
    span changed = {from, f->opened - 1};
    (void)sweep(f, true, changed); /* every new line changes */
    while (f->relaxed <= most) {
        changed = sweep(f, false, changed);
        if (changed.first > changed.last) return true;
        changed = sweep(f, true, changed);
        if (changed.first > changed.last) return true;
    }
    return false;
}

/* Whether all of the last open line costs a third of its distance from the start, as it does
 * against the wind: any search must then cover much of the grid. Past half way it is too late to
 * change course. */
PL_INLINE bool is_uphill(const field *f, int32_t start) {
    int32_t last = f->opened - 1;
    if (last > f->count / 2) return true;
    const line *l = &f->lines[last];
    pl_u8v cheap = {0};
    EACH_VECTOR (v)
        cheap |= (pl_u8v)(l->costs[v] + l->tolls[PL_DOWN][v] <= (uint8_t)(1 + (last - start) / 3));
    return !pl_any((pl_u64v)cheap);
}

/* A wary search gives up where `tiles` would be quicker. */
static int32_t search(const pl_conveyor *grid, void *workspace, uint64_t *states, bool wary) {
    field f = lay_out(grid, PL_ARENA_IN(workspace));
    int32_t start = line_of(&f, grid->start);
    keep_row(&f, 0);
    open_lines(&f, start + 1);
    *cost_of(&f, grid->start) = 0;
    while (f.opened < f.count) {
        int32_t from = f.opened - 1;
        open_lines(&f, LINES_AT_A_TIME);
        if (!settle(&f, from, wary ? PATIENT_SWEEPS * f.opened : INT32_MAX)) return PL_GAVE_UP;
        if (wary && !is_uphill(&f, start)) return PL_GAVE_UP;
    }
    if (states) *states = pl_conveyor_cells(grid);
    return *cost_of(&f, grid->end);
}

static size_t workspace_bytes(const void *instance) {
    if (!pl_can_sweep(instance)) return PL_DECLINED;
    pl_arena arena = {NULL, 0};
    (void)lay_out(instance, &arena);
    return arena.used;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    return search(instance, workspace, states, false);
}

static int32_t solve_if_uphill(const void *instance, void *workspace, uint64_t *states) {
    return search(instance, workspace, states, true);
}

const pl_kernel PL_THIS_ISA(pl_conveyor_sweeps) = {workspace_bytes, solve};
const pl_kernel PL_THIS_ISA(pl_conveyor_uphill_sweeps) = {workspace_bytes, solve_if_uphill};
