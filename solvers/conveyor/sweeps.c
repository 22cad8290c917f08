/* Relaxes whole diagonals of costs with vector minima, back and forth until nothing changes.
 *
 * The grid is laid out in lines.h. A forward sweep makes the moves right and down, and a backward
 * one those left and up. A few more lines are opened before each forward sweep, so that most costs
 * have settled before others are built on them.
 *
 * Its time follows how often cheapest paths turn back, not what they cost, so it wins against the
 * wind. It covers the grid wherever the ends are, and loses on winding belts. It declines a grid
 * with a side over 128, so that a line and a cost are small. */
#include "solvers/common/lanes.h"
#include "solvers/conveyor/lines.h"

enum { LINES_AT_A_TIME = 2, PATIENT_SWEEPS = 32, TELLING_LINES = 7 };

/* The lines from `first` to `last`, or none if `first` is the greater. */
typedef struct {
    int32_t first, last;
} span;

PL_INLINE pl_u8v least_of(pl_u8v own, pl_u8v one, pl_u8v other) {
    return pl_min_bytes(pl_min_bytes(own, one), other);
}

/* Makes the moves into a line from the one behind it, and then those within its blocks. Returns
 * whether any cost fell. `costs` holds those of the line behind, in registers, and is left with
 * this line's. */
PL_INLINE bool relax(bool forward, const line *from, line *to, pl_u8v costs[VECTORS][CELLS]) {
    /* A block's cells, by how the sweep meets them. */
    const int first = forward ? 0 : 3, beside = first ^ 1, below = first ^ 2, last = first ^ 3;
    const int across = forward ? PL_RIGHT : PL_LEFT, along = forward ? PL_DOWN : PL_UP;
    const pl_u8v unreached = (pl_u8v){0} + UNREACHED;
    pl_u8v carried[2] = {unreached, unreached}, changes = {0};
    EACH_VECTOR (i) {
        int v = forward ? i : VECTORS - 1 - i;
        pl_u8v *now = costs[v], *own = to->costs[v], arriving[2];
        if (VECTORS > 1 && !((from->used | to->used) >> v & 1)) {
            EACH_CELL (cell) now[cell] = unreached;
            continue;
        }
        PL_EACH (row, 2) {
            int cell = row ? last : beside;
            pl_u8v leaving = pl_add_flags(now[cell], from->tolls[v][cell][across]);
            arriving[row] = forward ? PL_SLIDE(carried[row], leaving, PL_VECTOR_BYTES - 1)
                                    : PL_SLIDE(leaving, carried[row], 1);
            carried[row] = leaving;
        }
        now[first] = least_of(own[first], pl_add_flags(now[below], from->tolls[v][below][along]),
                              arriving[0]);
        now[beside] = least_of(own[beside], pl_add_flags(now[last], from->tolls[v][last][along]),
                               pl_add_flags(now[first], to->tolls[v][first][across]));
        now[below] =
            least_of(own[below], arriving[1], pl_add_flags(now[first], to->tolls[v][first][along]));
        now[last] = least_of(own[last], pl_add_flags(now[beside], to->tolls[v][beside][along]),
                             pl_add_flags(now[below], to->tolls[v][below][across]));
        pl_u8v changed = {0};
        EACH_CELL (cell) {
            changed |= now[cell] ^ own[cell];
            own[cell] = now[cell];
        }
        changes |= changed & to->inside[v];
    }
    return pl_any((pl_u64v)changes);
}

/* Makes every move one way within and out of the `changed` lines, and on for as long as costs fall.
 * Returns the lines that this changed in turn. */
PL_INLINE span sweep(const field *f, bool forward, span changed, int32_t *relaxed) {
    int32_t ahead = forward ? 1 : -1, start = forward ? changed.first : changed.last;
    int32_t room = forward ? f->opened - start : start + 1, due = changed.last - changed.first + 2;
    const line *from = line_at(f, start - ahead < f->opened ? start - ahead : -1);
    pl_u8v costs[VECTORS][CELLS];
    EACH_VECTOR (v)
        EACH_CELL (cell) costs[v][cell] = from->costs[v][cell];
    /* Counted in lines from `start`, and by masks, since `fell` cannot be predicted. */
    int32_t done = 0, unchanged = 0, furthest = 0;
    for (line *at = line_at(f, start); done < room && (done < due || done == furthest);
         at += ahead) {
        int32_t fell = -(int32_t)relax(forward, from, at, costs);
        furthest += (++done - furthest) & fell;
        unchanged += furthest == 0;
        from = at;
    }
    *relaxed += done;
    return forward ? (span){start + unchanged, start + furthest - 1}
                   : (span){start - furthest + 1, start - unchanged};
}

/* Whether all of the last open line costs a third of its distance from the start, as it does
 * against the wind: any search must then cover much of the grid. Past half way it is too late to
 * change course. */
PL_INLINE bool is_uphill(const field *f, int32_t start) {
    int32_t last = f->opened - 1;
    if (last < start + TELLING_LINES || last > f->count / 2) return true;
    const line *l = line_at(f, last);
    pl_u8v cheap = {0};
    EACH_VECTOR (v)
        cheap |= (pl_u8v)(l->costs[v][0] <= (uint8_t)(2 * (last - start) / 3 - 1)) & l->inside[v];
    return !pl_any((pl_u64v)cheap);
}

PL_INLINE bool is_empty(span lines) {
    return lines.first > lines.last;
}

/* A wary search gives up where `tiles` would be quicker. */
static int32_t search(const pl_conveyor *grid, void *workspace, uint64_t *states, bool wary) {
    field f = lay_out(grid, PL_ARENA_IN(workspace));
    int32_t start = line_of(&f, grid->start), relaxed = 0;
    start_field(&f);
    span changed = {start, start};
    for (int32_t wanted = start + 1; f.opened < f.count || !is_empty(changed);
         wanted += LINES_AT_A_TIME) {
        int32_t before = f.opened;
        while (f.opened < wanted && f.opened < f.count) open_line(&f);
        if (before == 0) *cost_of(&f, grid->start) = 0;
        if (is_empty(changed)) changed.first = before;
        if (f.opened > before) changed.last = f.opened - 1;
        changed = sweep(&f, true, changed, &relaxed);
        if (before == 0) changed = (span){start, start};
        if (!is_empty(changed)) changed = sweep(&f, false, changed, &relaxed);
        if (wary && (relaxed > PATIENT_SWEEPS * f.opened || !is_uphill(&f, start)))
            return PL_GAVE_UP;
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
