/* Breadth-first search that rolls from a whole level at once, as a bitset.
 *
 * Smearing the reached squares one to six bits forward gives every landing, a vector of squares
 * (a block) at a time. New landings without a jump are reached as they are, and only those with
 * one are handled singly. A small board visits all its blocks on every move. A large one lists the
 * blocks that gained a square, and finds a block's jumps when it first lands there. Gains least
 * where most squares jump. */
#include "solvers/common/arena.h"
#include "solvers/common/bitset.h"
#include "solvers/common/vector.h"
#include "solvers/snakes/kernels.h"

enum { BLOCK_WORDS = PL_LANES_64, BLOCK_SQUARES = 64 * BLOCK_WORDS, SMALL_BOARD_SQUARES = 1024 };

typedef struct {
    const pl_snakes *board;
    uint32_t squares, blocks;
    uint64_t *reached; /* after one empty block, from which nothing rolls into the first */
    pl_u64v *landed, *has_jump;
    pl_u64v *landings; /* of the present move, in the order of its blocks */
    uint32_t *lists[2];
    bool *listed, *scanned;
} wave;

static wave lay_out(const pl_snakes *board, pl_arena *arena) {
    wave w = {.board = board, .squares = pl_snakes_squares(board)};
    w.blocks = (w.squares + BLOCK_SQUARES - 1) / BLOCK_SQUARES;
    w.reached = pl_take(arena, w.blocks + 1, sizeof(pl_u64v));
    w.landed = pl_take(arena, w.blocks, sizeof(pl_u64v));
    w.has_jump = pl_take(arena, w.blocks, sizeof(pl_u64v));
    w.landings = pl_take(arena, w.blocks, sizeof(pl_u64v));
    for (int i = 0; i < 2; i++) w.lists[i] = pl_take(arena, w.blocks + 1, sizeof(uint32_t));
    w.listed = pl_take(arena, w.blocks, sizeof(bool));
    w.scanned = pl_take(arena, w.blocks, sizeof(bool));
    return w;
}

PL_WORKSPACE_FROM(lay_out)

PL_INLINE uint64_t *reached_in(const wave *w, size_t block) {
    return w->reached + (block + 1) * BLOCK_WORDS;
}

PL_INLINE bool finished(const wave *w) {
    return pl_bit(reached_in(w, 0), w->squares - 1);
}

/* Which of the 32 squares from `first` have a jump. */
PL_INLINE uint32_t jumps_from(const wave *w, uint32_t first) {
    const int32_t *jumps = w->board->jumps;
    if (first + 32 <= w->squares) return ~pl_gather_signs(jumps + first);
    if (first >= w->squares) return 0;
    if (w->squares >= 32)
        return ~pl_gather_signs(jumps + w->squares - 32) >> (first + 32 - w->squares);
    uint32_t bits = 0;
    for (uint32_t square = 0; square < w->squares; square++)
        bits |= (uint32_t)(jumps[square] >= 0) << square;
    return bits;
}

PL_INLINE void scan_jumps(const wave *w, uint32_t block) {
    for (uint32_t part = 0; part < BLOCK_SQUARES / 32; part++) {
        uint32_t bits = jumps_from(w, block * BLOCK_SQUARES + part * 32);
        memcpy((char *)&w->has_jump[block] + part * sizeof bits, &bits, sizeof bits);
    }
}

/* The block's squares that a roll lands on for the first time. A roll past the last square needs
 * no mask: a shorter one from the same square ends the search. */
PL_INLINE pl_u64v roll_into(const wave *w, uint32_t block) {
    pl_u64v own = pl_load(reached_in(w, block));
    pl_u64v carried = pl_load(reached_in(w, block) - 1) >> (64 - PL_DIE);
    own = own << 1 | own << 2;
    carried |= carried >> 1;
    pl_u64v landings = own | own << 2 | own << 4 | carried | carried >> 2 | carried >> 4;
    landings &= ~w->landed[block];
    w->landed[block] |= landings;
    return landings;
}

typedef struct {
    uint32_t *blocks;
    uint32_t length;
} list;

PL_INLINE void enlist(const wave *w, list *to, uint32_t block, bool wanted) {
    to->blocks[to->length] = block;
    to->length += wanted & !w->listed[block];
    w->listed[block] |= wanted;
}

/* Appends the places of a word's set bits, and returns the new count. The first two are written
 * whether they exist or not, since a loop over so few would be mispredicted at every word. */
PL_INLINE uint32_t append_places(uint32_t *places, uint32_t count, uint32_t first, uint64_t bits) {
    for (int i = 0; i < 2; i++) {
        places[count] = first + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
        count += bits != 0;
        bits &= bits - 1;
    }
    for (; bits; bits &= bits - 1) places[count++] = first + (uint32_t)__builtin_ctzll(bits);
    return count;
}

/* Ends the moves that land on a block's plain squares, and appends its other landings to the
 * `count` in `places`. This and take_jumps note in `gained`, if given, the blocks where moves end.
 */
PL_INLINE uint32_t land(const wave *w, uint32_t block, pl_u64v landings, list *gained,
                        uint32_t *places, uint32_t count) {
    pl_u64v staying = landings & ~w->has_jump[block], jumping = landings ^ staying;
    pl_store(reached_in(w, block), pl_load(reached_in(w, block)) | staying);
    if (gained) enlist(w, gained, block, pl_any(staying));
    if (!pl_any(jumping)) return count;
    for (uint32_t word = 0; word < BLOCK_WORDS; word++)
        count = append_places(places, count, block * BLOCK_SQUARES + word * 64, jumping[word]);
    return count;
}

PL_INLINE void take_jumps(const wave *w, const uint32_t *places, uint32_t count, list *gained) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t to = (uint32_t)w->board->jumps[places[i]];
        pl_bit_set(reached_in(w, 0), to);
        if (gained) enlist(w, gained, to / BLOCK_SQUARES, true);
    }
}

static int32_t search_small(const wave w) {
    for (uint32_t block = 0; block < w.blocks; block++) scan_jumps(&w, block);
    for (int32_t moves = 1;; moves++) {
        pl_u64v any = {0};
        for (uint32_t block = 0; block < w.blocks; block++)
            any |= w.landings[block] = roll_into(&w, block);
        if (!pl_any(any)) return PL_NO_PATH;
        uint32_t places[SMALL_BOARD_SQUARES + 1], count = 0;
        for (uint32_t block = 0; block < w.blocks; block++)
            count = land(&w, block, w.landings[block], NULL, places, count);
        take_jumps(&w, places, count, NULL);
        if (finished(&w)) return moves;
    }
}

/* Adds the blocks that a roll from the listed ones can cross into. */
PL_INLINE void enlist_crossings(const wave *w, list *live) {
    for (uint32_t i = 0, length = live->length; i < length; i++) {
        uint32_t next = live->blocks[i] + 1;
        if (next < w->blocks) enlist(w, live, next, reached_in(w, next)[-1] >> (64 - PL_DIE) != 0);
    }
}

static int32_t search_large(const wave w) {
    memset(w.listed, 0, w.blocks * sizeof *w.listed);
    memset(w.scanned, 0, w.blocks * sizeof *w.scanned);
    list live = {w.lists[0], 0};
    enlist(&w, &live, 0, true);
    for (int32_t moves = 1; live.length > 0; moves++) {
        enlist_crossings(&w, &live);
        for (uint32_t i = 0; i < live.length; i++) {
            w.listed[live.blocks[i]] = false;
            w.landings[i] = roll_into(&w, live.blocks[i]);
        }
        list gained = {w.lists[moves & 1], 0};
        for (uint32_t i = 0; i < live.length; i++) {
            uint32_t block = live.blocks[i];
            if (!w.scanned[block]) scan_jumps(&w, block);
            w.scanned[block] = true;
            uint32_t places[BLOCK_SQUARES + 1];
            take_jumps(&w, places, land(&w, block, w.landings[i], &gained, places, 0), &gained);
        }
        if (finished(&w)) return moves;
        live = gained;
    }
    return PL_NO_PATH;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const wave w = lay_out(instance, PL_ARENA_IN(workspace));
    memset(w.reached, 0, (w.blocks + 1) * sizeof(pl_u64v));
    memset(w.landed, 0, w.blocks * sizeof(pl_u64v));
    pl_bit_set(reached_in(&w, 0), 0);
    int32_t answer = w.squares <= SMALL_BOARD_SQUARES ? search_small(w) : search_large(w);
    if (states) *states = pl_bitset_count(reached_in(&w, 0), w.squares);
    return answer;
}

const pl_kernel PL_THIS_ISA(pl_snakes_wave) = {workspace_bytes, solve};
