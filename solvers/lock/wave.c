/* Breadth-first search that moves a whole level at once, as a bitset.
 *
 * The 1,000 settings of the last three wheels are the bits of one 1,024-bit block, and those
 * wheels turn by masked shifts. Any other wheel turns by reading another block. Only blocks at or
 * beside the frontier are visited. Its time hardly depends on the dead ends, so it loses to A*
 * when the way is open, and to plain BFS on a long corridor, where a level is one code. */
#include "solvers/common/arena.h"
#include "solvers/common/vector.h"
#include "solvers/lock/kernels.h"
#include "solvers/lock/moves.h"

enum { INNER_WHEELS = 3, BLOCK_CODES = 1000, BLOCK_WORDS = 16 };

typedef struct {
    uint64_t words[BLOCK_WORDS];
} block;

/* The block of the codes whose wheel of place value `place` shows `digit`. */
/* clang-format off */
#define BIT(place, digit, at) ((uint64_t)((at) / (place) % 10 == (digit)) << (at) % 64)
#define BITS_4(p, d, at) (BIT(p, d, at) | BIT(p, d, (at) + 1) | BIT(p, d, (at) + 2) | BIT(p, d, (at) + 3))
#define BITS_16(p, d, at) (BITS_4(p, d, at) | BITS_4(p, d, (at) + 4) | BITS_4(p, d, (at) + 8) | BITS_4(p, d, (at) + 12))
#define WORD(p, d, at) (BITS_16(p, d, at) | BITS_16(p, d, (at) + 16) | BITS_16(p, d, (at) + 32) | BITS_16(p, d, (at) + 48))
#define WORDS_4(p, d, at) WORD(p, d, at), WORD(p, d, (at) + 64), WORD(p, d, (at) + 128), WORD(p, d, (at) + 192)
#define SHOWING(p, d) {{WORDS_4(p, d, 0), WORDS_4(p, d, 256), WORDS_4(p, d, 512), WORDS_4(p, d, 768)}}
/* clang-format on */

static _Alignas(64) const block zeros[INNER_WHEELS] = {SHOWING(1, 0), SHOWING(10, 0),
                                                       SHOWING(100, 0)};
static _Alignas(64) const block nines[INNER_WHEELS] = {SHOWING(1, 9), SHOWING(10, 9),
                                                       SHOWING(100, 9)};

typedef struct {
    uint32_t blocks, outer_wheels;
    block *open; /* live codes not reached yet */
    /* The even levels and the odd ones, with a spare block at each end for shifts to read. A block
     * that is skipped keeps an older level, whose neighbours are all closed by now. */
    block *levels;
    uint32_t *lists[2]; /* the blocks to visit, for an even level and for an odd one */
    uint8_t *listed[2];
} wave;

static wave lay_out(const pl_lock *lock, pl_arena *arena) {
    wave w = {.outer_wheels = lock->wheels > INNER_WHEELS ? lock->wheels - INNER_WHEELS : 0};
    w.blocks = pl_lock_codes(w.outer_wheels);
    w.open = pl_take(arena, w.blocks, sizeof(block));
    w.levels = pl_take(arena, 2 * w.blocks + 2, sizeof(block));
    for (int parity = 0; parity < 2; parity++) {
        w.lists[parity] = pl_take(arena, w.blocks + 1, sizeof(uint32_t));
        w.listed[parity] = pl_take(arena, w.blocks, 1);
    }
    return w;
}

static block *level_of(const wave *w, int parity) {
    return w->levels + 1 + (size_t)parity * w->blocks;
}

static void open_live_codes(const wave *w, const uint64_t *dead, uint32_t codes) {
    uint32_t bits = codes < BLOCK_CODES ? codes : BLOCK_CODES;
    block real = {{0}};
    memset(real.words, 0xff, bits / 8);
    for (uint32_t bit = bits / 8 * 8; bit < bits; bit++) pl_bit_set(real.words, bit);
    for (size_t b = 0; b < w->blocks; b++) {
        uint64_t *open = w->open[b].words;
        open[BLOCK_WORDS - 1] = 0;
        memcpy(open, (const char *)dead + b * (BLOCK_CODES / 8), (bits + 7) / 8);
        for (int i = 0; i < BLOCK_WORDS; i++) open[i] = ~open[i] & real.words[i];
    }
}

/* The vector of bits that lie `offset` bits beyond those at `words`. */
PL_INLINE pl_u64v bits_at(const uint64_t *words, int offset) {
    int shift = offset & 63;
    const uint64_t *low = words + (offset - shift) / 64;
    return pl_load(low) >> shift | pl_load(low + 1) << (64 - shift);
}

/* The codes one turn of an inner wheel away from the frontier, for the vector at word `at`. */
PL_INLINE pl_u64v turn(const block *frontier, int at, int wheel, int place) {
    const uint64_t *words = (const uint64_t *)frontier + at;
    pl_u64v zero = pl_load(zeros[wheel].words + at), nine = pl_load(nines[wheel].words + at);
    pl_u64v up = (bits_at(words, -place) & ~zero) | (bits_at(words, 9 * place) & zero);
    pl_u64v down = (bits_at(words, place) & ~nine) | (bits_at(words, -9 * place) & nine);
    return up | down;
}

/* Stores a block's neighbours by the outer wheels and then the block itself, and counts them. */
PL_INLINE uint32_t blocks_around(const wave *w, uint32_t b, uint32_t *around) {
    uint32_t count = 0;
    pl_wheel wheel = pl_wheels_of(b);
    for (uint32_t i = 0; i < w->outer_wheels; i++) {
        pl_next_wheel(&wheel);
        around[count++] = wheel.up;
        around[count++] = wheel.down;
    }
    around[count++] = b;
    return count;
}

/* Works out one block of the next level, and returns whether it holds any code. */
PL_INLINE bool advance(const block *frontier, const uint32_t *around, uint32_t count, block *open,
                       block *next) {
    enum { VECTORS = BLOCK_WORDS / PL_LANES_64 };
    const block *own = &frontier[around[count - 1]];
    pl_u64v reached[VECTORS], any = {0};
#pragma GCC unroll 8
    for (int v = 0, at = 0; v < VECTORS; v++, at += PL_LANES_64)
        reached[v] = turn(own, at, 0, 1) | turn(own, at, 1, 10) | turn(own, at, 2, 100);
    for (uint32_t i = 0; i + 1 < count; i++)
        for (int v = 0, at = 0; v < VECTORS; v++, at += PL_LANES_64)
            reached[v] |= pl_load(frontier[around[i]].words + at);
    for (int v = 0, at = 0; v < VECTORS; v++, at += PL_LANES_64) {
        pl_u64v unreached = pl_load(open->words + at), fresh = reached[v] & unreached;
        pl_store(open->words + at, unreached ^ fresh);
        pl_store(next->words + at, fresh);
        any |= fresh;
    }
    return pl_any(any);
}

/* Adds blocks to a list of `length`, each at most once, and returns the new length. */
PL_INLINE uint32_t enlist(const wave *w, int parity, uint32_t length, const uint32_t *blocks,
                          uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        w->lists[parity][length] = blocks[i];
        length += !w->listed[parity][blocks[i]];
        w->listed[parity][blocks[i]] = true;
    }
    return length;
}

static uint64_t count_open(const wave *w) {
    return pl_bitset_count((const uint64_t *)w->open, (size_t)w->blocks * BLOCK_WORDS * 64);
}

int32_t PL_THIS_ISA(pl_lock_wave_search)(const pl_lock *lock, const uint64_t *dead, void *workspace,
                                         uint64_t *states) {
    const wave w = lay_out(lock, PL_ARENA_IN(workspace));
    open_live_codes(&w, dead, pl_lock_codes(lock->wheels));
    memset(w.levels, 0, (2 * w.blocks + 2) * sizeof(block));
    for (int parity = 0; parity < 2; parity++) memset(w.listed[parity], 0, w.blocks);
    uint64_t live_codes = states ? count_open(&w) : 0;

    uint32_t around[2 * PL_LOCK_MAX_WHEELS], first = lock->start / BLOCK_CODES;
    pl_bit_reset(w.open[first].words, lock->start % BLOCK_CODES);
    pl_bit_set(level_of(&w, 0)[first].words, lock->start % BLOCK_CODES);
    uint32_t length = enlist(&w, 0, 0, around, blocks_around(&w, first, around));

    const uint64_t *goal = w.open[lock->target / BLOCK_CODES].words;
    int32_t moves = 0;
    for (; length > 0 && pl_bit(goal, lock->target % BLOCK_CODES); moves++) {
        int now = moves & 1;
        uint32_t next_length = 0;
        for (uint32_t i = 0; i < length; i++) {
            uint32_t b = w.lists[now][i], count = blocks_around(&w, b, around);
            w.listed[now][b] = false;
            if (advance(level_of(&w, now), around, count, &w.open[b], &level_of(&w, !now)[b]))
                next_length = enlist(&w, !now, next_length, around, count);
        }
        length = next_length;
    }
    if (states) *states = live_codes - count_open(&w);
    return pl_bit(goal, lock->target % BLOCK_CODES) ? PL_NO_PATH : moves;
}

/* The dead codes follow the wave's own arrays. */
static uint64_t *lay_out_with_dead(const pl_lock *lock, pl_arena *arena) {
    lay_out(lock, arena);
    return pl_take(arena, pl_bitset_words(pl_lock_codes(lock->wheels)), sizeof(uint64_t));
}

PL_WORKSPACE_FROM(lay_out_with_dead)

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    uint64_t *dead = lay_out_with_dead(instance, PL_ARENA_IN(workspace));
    if (!pl_lock_mark_dead(instance, dead, states)) return PL_NO_PATH;
    return PL_THIS_ISA(pl_lock_wave_search)(instance, dead, workspace, states);
}

const pl_kernel PL_THIS_ISA(pl_lock_wave) = {workspace_bytes, solve};
