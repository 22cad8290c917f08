/* Breadth-first search that makes each landing once, and keeps only a roll's furthest plain square.
 *
 * The nearer ones offer no landing that it and the square before them do not. So a stretch without
 * jumps takes one step for six squares. A roll is a few vector steps and has no branch to
 * mispredict. Rolls go in batches, so that they need not wait for each other, and a batch takes
 * from the next level where its own runs out. A lone square is left to the branch
 * predictor instead, which runs ahead of the loads. Loses where most jumps lead to the same few
 * squares. */
#define PL_NARROW
#include "solvers/common/lanes.h"
#include "solvers/common/masks.h"
#include "solvers/snakes/search.h"

/* In places of the queue. A wide level is rolled by itself, with its squares fetched ahead. */
enum { BATCH = 5, WIDE = 64, AHEAD = 30, LONGEST_TURN = 2048 };

/* A board no larger stays in the cache. A narrow frontier fetches the squares that it is nearing.
 */
enum { CACHED_SQUARES = 1 << 16, SQUARES_AHEAD = 512 };

/* A roll reads eight squares, from its own on. These are the bits of the six that it lands on. */
enum { READ = 8, LANDINGS = 0x7e };

/* By which of the eight are plain: the landings that jump, and the furthest that does not. */
#define SMEARED(bits) ((bits) >> 1 | (bits) >> 2 | (bits) >> 3 | (bits) >> 4 | (bits) >> 5)
#define WORTH_1(plain) (LANDINGS & ~((plain)&SMEARED((plain)&LANDINGS)))
#define WORTH_4(n) WORTH_1(n), WORTH_1((n) + 1), WORTH_1((n) + 2), WORTH_1((n) + 3)
#define WORTH_16(n) WORTH_4(n), WORTH_4((n) + 4), WORTH_4((n) + 8), WORTH_4((n) + 12)
#define WORTH_64(n) WORTH_16(n), WORTH_16((n) + 16), WORTH_16((n) + 32), WORTH_16((n) + 48)
static const uint8_t worth_taking[256] = {WORTH_64(0), WORTH_64(64), WORTH_64(128), WORTH_64(192)};

/* A word whose low bits say which landings of a roll have been made. */
PL_INLINE uint64_t made_from(const uint64_t *landed, size_t from) {
    return landed[from / PL_SQUARES_A_WORD] >> from % PL_SQUARES_A_WORD;
}

/* Notes the landings of a roll as made. Returns what made_from did before. */
PL_INLINE uint64_t land(uint64_t *landed, size_t from) {
    uint64_t made = made_from(landed, from);
    landed[from / PL_SQUARES_A_WORD] |= (uint64_t)LANDINGS << from % PL_SQUARES_A_WORD;
    return made;
}

/* Fills in where the moves from a square end, and returns which landings are worth taking. */
PL_INLINE uint32_t find_ends(const int32_t *jumps, uint32_t from, int32_t ends[READ],
                             pl_i32v *furthest) {
    static const int32_t no_landing[READ] = {-1, [READ - 1] = -1};
    static const int32_t lengths[READ] = {0, 1, 2, 3, 4, 5, 6, 0};
    uint32_t plain = 0;
    for (size_t at = 0; at < READ; at += PL_LANES_32) {
        pl_i32v jump = (pl_i32v)(pl_load(jumps + from + at) | pl_load(no_landing + at));
        pl_i32v end = pl_unless_negative(jump, (pl_i32v)pl_load(lengths + at) + (int32_t)from);
        *furthest = pl_greatest(*furthest, end);
        plain |= pl_signs(jump) << at;
        pl_store(ends + at, (pl_u64v)end);
    }
    return worth_taking[plain];
}

/* Rolls from a batch of squares, and notes where the tail was before each. The start fills up a
 * short batch, since a second roll from it finds nothing. Nothing is queued until all is read, or
 * each load would wait to learn where the store before it goes. */
PL_INLINE void roll_batch(pl_search *s, const uint32_t *batch, uint32_t *tails[BATCH],
                          pl_i32v *furthest) {
    uint32_t from[BATCH], taken[BATCH];
    int32_t ends[BATCH][READ];
    PL_EACH (i, BATCH) from[i] = batch[i];
    PL_EACH (i, BATCH) {
        taken[i] = find_ends(s->board->jumps, from[i], ends[i], furthest);
        taken[i] &= (uint32_t)~land(s->landed, from[i]);
    }
    PL_EACH (i, BATCH) {
        tails[i] = s->tail;
        for (size_t at = 0; at < READ; at += PL_LANES_32)
            s->tail += pl_pack(s->tail, (pl_u32v)pl_load(ends[i] + at), taken[i] >> at);
    }
}

PL_INLINE void prefetch_batch(const pl_search *s, const uint32_t *batch) {
    PL_EACH (i, BATCH) {
        __builtin_prefetch(s->board->jumps + batch[i]);
        __builtin_prefetch(s->board->jumps + batch[i] + READ - 1);
        __builtin_prefetch(s->landed + batch[i] / PL_SQUARES_A_WORD);
    }
}

PL_INLINE bool any_from(pl_i32v squares, uint32_t first) {
    return pl_signs((int32_t)first - 1 - squares) != 0;
}

/* Rolls work on a copy of the search, in registers. Copying all of it back is slower. */
PL_INLINE void save_progress(pl_search *shared, const pl_search *copy) {
    shared->head = copy->head;
    shared->tail = copy->tail;
    shared->moves = copy->moves;
}

/* Rolls from the rest of a level. `so_far` holds the furthest ends of the rolls before. */
static void finish_move(pl_search *shared, uint32_t *level_end, const pl_i32v *so_far) {
    pl_search s = *shared;
    pl_i32v furthest = *so_far;
    uint32_t *tails[BATCH], rest[BATCH];
    for (; level_end - s.head > BATCH; s.head += BATCH) {
        if (s.last > CACHED_SQUARES && level_end - s.head > AHEAD + BATCH)
            prefetch_batch(&s, s.head + AHEAD);
        roll_batch(&s, s.head, tails, &furthest);
    }
    PL_EACH (i, BATCH) rest[i] = s.head[i] & -(uint32_t)(s.head + i < level_end);
    roll_batch(&s, rest, tails, &furthest);
    s.head = level_end;
    s.moves++;
    save_progress(shared, &s);
    if (level_end == s.tail) shared->answer = PL_NO_PATH;
    if (any_from(furthest, pl_home(&s)))
        shared->answer = shared->moves + !any_from(furthest, s.last);
}

/* Makes moves until about `turn` more squares are queued, or the frontier is wide. */
static __attribute__((noinline)) void move_in_batches(pl_search *shared, uint32_t turn) {
    pl_search s = *shared;
    uint32_t *level_end = s.tail, *stop = s.tail + turn, *tails[BATCH];
    pl_i32v furthest = {0};
    bool crossed;
    do {
        uint32_t *batch = s.head;
        pl_store(s.tail, (pl_u64v){0});
        s.head = batch + BATCH < s.tail ? batch + BATCH : s.tail;
        __builtin_prefetch((const char *)s.board->jumps + sizeof *batch * (*batch + SQUARES_AHEAD));
        roll_batch(&s, batch, tails, &furthest);
        /* The queue holds two levels at most, so at most one begins in a batch. */
        crossed = s.head > level_end;
        level_end += (tails[(level_end - batch) & -crossed] - level_end) & -crossed;
        s.moves += crossed;
    } while (!any_from(furthest, pl_home(&s)) && s.tail < stop && pl_search_width(&s) - 1 < WIDE);
    save_progress(shared, &s);
    if (crossed && any_from(furthest, pl_home(&s))) pl_search_conclude(shared, level_end);
    if (!pl_search_over(shared)) finish_move(shared, level_end, &furthest);
}

/* Moves a lone square on, for as long as its roll has a new plain landing and jumps only to squares
 * whose landings are all made. */
static void move_alone(pl_search *s, uint32_t most_moves) {
    const int32_t *jumps = s->board->jumps;
    uint64_t *landed = s->landed;
    size_t from = *s->head, home = pl_home(s);
    uint32_t moves = 0;
    for (; moves < most_moves && from < home; moves++) {
        uint64_t *word = &landed[from / PL_SQUARES_A_WORD], before = *word;
        uint64_t made = land(landed, from), made_by_all = UINT64_MAX;
        size_t length = 0;
        PL_EACH (shorter, PL_DIE) {
            int32_t jump = jumps[from + (size_t)shorter + 1];
            if (jump < 0)
                length = (size_t)shorter + 1;
            else
                made_by_all &= made_from(landed, (uint32_t)jump);
        }
        if (~made_by_all & LANDINGS || length == 0 || made >> length & 1) {
            *word = before;
            break;
        }
        from += length;
    }
    *s->head = (uint32_t)from;
    s->moves += (int32_t)moves;
    s->rolled += moves;
    if (from >= home) s->answer = s->moves + 1;
}

/* Moves the frontier back to the front of the queue now and then, which keeps it in the cache.
 * Returns whether a turn then fits. */
static bool make_room(pl_search *s) {
    size_t width = pl_search_width(s), behind = (size_t)(s->head - s->queue);
    if (behind > width + LONGEST_TURN / 2) {
        s->head = memmove(s->queue, s->head, width * sizeof *s->head);
        s->tail = s->head + width;
    }
    size_t needed =
        (size_t)(s->tail - s->queue) + PL_DIE * (width + 2 * (size_t)WIDE) + LONGEST_TURN;
    return needed <= s->room || s->room >= pl_search_full_room(s->board);
}

PL_INLINE uint32_t fewer(uint32_t one, uint32_t other) {
    return one < other ? one : other;
}

bool PL_THIS_ISA(pl_snakes_stride_on)(pl_search *s, uint32_t until) {
    while (!pl_search_over(s) && s->rolled < until) {
        if (!make_room(s)) return false;
        if (pl_search_width(s) == 1) move_alone(s, until - s->rolled);
        if (pl_search_over(s) || s->rolled == until) break;
        const uint32_t *head = s->head;
        if (pl_search_width(s) > WIDE)
            finish_move(s, s->tail, &(pl_i32v){0});
        else
            move_in_batches(s, fewer(until - s->rolled, LONGEST_TURN));
        s->rolled += (uint32_t)(s->head - head);
    }
    return true;
}

static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_search_full_room(instance));
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    pl_search s = pl_search_start(instance, pl_search_full_room(instance), workspace);
    (void)PL_THIS_ISA(pl_snakes_stride_on)(&s, UINT32_MAX);
    return pl_search_answer(&s, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_stride) = {workspace_bytes, solve};
