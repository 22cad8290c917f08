/* Walks back over the jumps alone, moving an imagined finish.
 *
 * Without jumps, the moves from x are the sixths of the way to the last square, rounded up. With
 * them that still holds between any two, for some other finish. A jump at s that leaves m more
 * moves offers the finish s + 6m, and the nearer one counts. A jump also denies a full roll its
 * landing: if the squares a multiple of six before the finish fall on one, the finish moves on
 * until they are clear of it.
 *
 * A snake's m is not known until the walk has passed its tail, so the walk is repeated until
 * nothing changes. It wins where jumps are few or short. Six jumps in a row can cut the board in
 * two, which one finish cannot express, so it gives up on those. */
#define PL_NARROW
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/words.h"

enum {
    WORDS = PL_MEDIUM_BOARD / 64,
    MOST_JUMPS = 800,
    ROOM = MOST_JUMPS + 8,
    MOST_WALKS = 8,
    FAR_OFF = 1 << 20
};

/* A place is a square's sixths times SIXTH, plus its remainder times 8, with which it picks a byte
 * of a word by a shift. */
enum { SIXTH = 64 };

PL_INLINE uint32_t place_of(uint32_t square) {
    return 8 * square + (SIXTH - 8 * PL_DIE) * (square * 10923 >> 16);
}

/* For the top one of `length` jumps in a row, at this remainder: how far a finish moves, by its
 * own. */
#define GAP(remainder, own) (((remainder) + 6 - (own)) % 6)
#define PUSH(length, remainder, own)                                                               \
    ((uint64_t)(GAP(remainder, own) < (length)                                                     \
                    ? 8 * (GAP(remainder, own) + 1) +                                              \
                          ((own) + GAP(remainder, own) >= 5) * (SIXTH - 48)                        \
                    : 0)                                                                           \
     << 8 * (own))
#define PUSHES(l, r)                                                                               \
    (PUSH(l, r, 0) | PUSH(l, r, 1) | PUSH(l, r, 2) | PUSH(l, r, 3) | PUSH(l, r, 4) | PUSH(l, r, 5))
#define ROW(l)                                                                                     \
    { PUSHES(l, 0), PUSHES(l, 1), PUSHES(l, 2), PUSHES(l, 3), PUSHES(l, 4), PUSHES(l, 5) }
static const uint64_t pushes[PL_DIE][8] = {ROW(0), ROW(1), ROW(2), ROW(3), ROW(4), ROW(5)};

typedef struct {
    uint64_t words[WORDS];
    uint32_t before[WORDS]; /* jumps before each word */
    size_t count;
    /* For each jump. */
    uint64_t push[ROOM];
    uint32_t from[ROOM], to[ROOM], next[ROOM]; /* two places, and the first jump after the second */
    uint32_t alone[ROOM];                      /* all ones, unless the square before it jumps too */
    /* The finish for a roll over the square before it, and for a player who stands there. */
    uint32_t passing[ROOM], standing[ROOM];
} route;

/* Stops at a wall or at a ladder that is too long, which a plain search might not get past either.
 */
PL_INLINE bool find_jumps(const pl_snakes *board, uint32_t words, uint32_t longest, route *r) {
    /* Only short ladders make the baseline cross the whole board, which pays for many jumps. */
    uint32_t most = longest < pl_snakes_squares(board) ? MOST_JUMPS : 16 + 2 * words;
    for (uint64_t word = 0, earlier = 0; word < words; word++) {
        uint64_t own = r->words[word] = pl_jumps_in_word(board, (uint32_t)word);
        r->before[word] = (uint32_t)r->count;
        r->count += (uint32_t)__builtin_popcountll(own);
        if (r->count > most) return false;
        if (pl_walls_in(own) | pl_walls_in(own << 8 | earlier >> 56)) return false;
        if (64 * word + 64 + longest < pl_snakes_squares(board) &&
            pl_furthest_end(board, (uint32_t)word) > (int32_t)(64 * word + 64 + longest))
            return false;
        earlier = own;
    }
    return true;
}

PL_INLINE void list_jumps(const route *r, uint32_t words, uint32_t *squares) {
    for (uint32_t word = 0; word < words; word++) {
        /* Four at a time, since a loop over a word's few would be mispredicted. */
        uint64_t left = r->words[word];
        uint32_t *at = squares + r->before[word];
        do {
            PL_EACH (i, 4) {
                *at++ = 64 * word + (uint32_t)__builtin_ctzll(left | UINT64_C(1) << 63);
                left &= left - 1;
            }
        } while (left);
    }
}

PL_INLINE void describe_jumps(const pl_snakes *board, route *r) {
    for (uint32_t i = 0, length = 0, after = UINT32_MAX; i < r->count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): all `count` are listed */
        uint32_t from = r->from[i], to = (uint32_t)board->jumps[from];
        uint32_t alone = r->alone[i] = -(uint32_t)(from != after);
        length = (length & ~alone) + 1;
        after = from + 1;
        r->from[i] = place_of(from);
        r->to[i] = place_of(to);
        r->push[i] = pushes[length][r->from[i] / 8 % 8];
        r->next[i] = r->before[to / 64] +
                     (uint32_t)__builtin_popcountll(r->words[to / 64] << (63 - to % 64));
        r->standing[i] = FAR_OFF;
    }
}

PL_INLINE uint32_t nearer(uint32_t one, uint32_t other) {
    return one < other ? one : other;
}

PL_INLINE uint32_t offer_of(const route *r, size_t i) {
    return r->from[i] + (r->standing[r->next[i]] - r->to[i] + SIXTH - 1) / SIXTH * SIXTH;
}

/* Over the first `count` jumps. */
PL_INLINE void walk_back(route *r, size_t count) {
    uint32_t passing = r->passing[count], standing = r->standing[count];
    for (size_t i = count; i-- > 0;) {
        r->passing[i] = passing =
            nearer(passing + (uint8_t)(r->push[i] >> passing % SIXTH), offer_of(r, i));
        /* A player within a row of jumps can roll clear of it, and is denied nothing. */
        r->standing[i] = standing = nearer(passing, standing | r->alone[i]);
    }
}

/* How many jumps lie up to the last whose offer has got better than what was taken there. */
PL_INLINE size_t unsettled(const route *r) {
    size_t count = r->count;
    while (count > 0 && offer_of(r, count - 1) >= r->passing[count - 1]) count--;
    return count;
}

int32_t PL_THIS_ISA(pl_snakes_move_the_finish)(const pl_snakes *board, uint32_t longest_ladder,
                                               uint64_t *states) {
    uint32_t squares = pl_snakes_squares(board), words = (squares + 63) / 64;
    route r;
    r.count = 0;
    if (!find_jumps(board, words, longest_ladder, &r)) return PL_SNAKES_GAVE_UP;
    list_jumps(&r, words, r.from);
    describe_jumps(board, &r);
    r.passing[r.count] = r.standing[r.count] = place_of(squares - 1);
    for (size_t walked = 0, count = r.count; count > 0; count = unsettled(&r)) {
        if ((walked += count) > MOST_WALKS * r.count) return PL_SNAKES_GAVE_UP;
        walk_back(&r, count);
    }
    if (states) *states = r.count;
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): that jump is counted */
    return (int32_t)((r.standing[board->jumps[0] >= 0] + SIXTH - 1) / SIXTH);
}
