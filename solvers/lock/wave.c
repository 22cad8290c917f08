/* Breadth-first search that moves a whole level at once, as a folded bitset: see folded.h.
 *
 * A wide level is swept, a vector of words at a time, over the blocks at or beside the frontier. A
 * thin one, as in a corridor, is a list of the few words that hold a code. The search changes form
 * whenever the other is cheaper, and puts off folding the lock by crawling its first levels: see
 * crawl.h. With AVX-512, a crowded lock of four wheels first goes to register_wave.c. Its time
 * hardly depends on the dead ends, so it loses to A* when the way is open. */
#define PL_NARROW
#include "solvers/lock/wave.h"
#include "solvers/common/vector.h"
#include "solvers/lock/dead_marks.h"
#include "solvers/lock/kernels.h"

/* Sweeping a block costs about as much as following this many listed words. */
enum { PATCHES_A_BLOCK = 24 / PL_LANES_64 };

PL_INLINE wave lay_out(const pl_lock *lock, pl_arena *arena) {
    uint32_t outer_wheels = lock->wheels > PL_BLOCK_WHEELS ? lock->wheels - PL_BLOCK_WHEELS : 0;
    wave w = {.blocks = pl_lock_codes(outer_wheels), .outer_turns = 2 * outer_wheels};
    w.thousands = lock->wheels < PL_BLOCK_WHEELS ? 1 : 10;
    w.most_patches = w.blocks * PATCHES_A_BLOCK;
    w.around = pl_take(arena, (size_t)w.blocks * w.outer_turns, sizeof *w.around);
    size_t patch_room = (size_t)w.most_patches * 2 * lock->wheels;
    w.strips = pl_take(arena, (size_t)w.blocks * STRIPS_A_BLOCK + patch_room, sizeof *w.strips);
    for (int parity = 0; parity < 2; parity++) {
        w.open[parity] = pl_take(arena, w.blocks, sizeof(pl_block_bits));
        w.level[parity] = pl_take(arena, w.blocks, sizeof(pl_block_bits));
        w.held[parity] = pl_take(arena, w.blocks, sizeof(bool));
        w.patches[parity] = pl_take(arena, patch_room + PL_BLOCK_WORDS, sizeof(pl_patch));
    }
    return w;
}

static void clear_both(const wave *w, pl_block_bits *const sets[2]) {
    for (int parity = 0; parity < 2; parity++)
        memset(sets[parity], 0, w->blocks * sizeof(pl_block_bits));
}

static void fold_block(const wave *w, uint32_t block, const uint8_t *closed) {
    uint32_t parity = pl_digit_parity(block);
    for (uint32_t digit = 0; digit < w->thousands; digit++, closed += 1000 / 8, parity ^= 1)
        pl_fold_thousand(closed, w->open[parity][block].words + PL_WORD_FOR(digit, 0),
                         w->open[!parity][block].words + PL_WORD_FOR(digit, 0));
}

static void fold(const wave *w, const uint64_t *closed) {
    if (w->thousands < 10) clear_both(w, w->open);
    uint32_t *around = w->around;
    for (uint32_t block = 0; block < w->blocks; block++) {
        fold_block(w, block, (const uint8_t *)closed + (size_t)block * (PL_BLOCK_CODES / 8));
        pl_wheel wheel = pl_wheels_of(block);
        for (uint32_t turn = 0; turn < w->outer_turns; turn += 2) {
            pl_next_wheel(&wheel);
            *around++ = wheel.up;
            *around++ = wheel.down;
        }
    }
}

/* The vector at word `at` of a quad. A row or column just outside the block wraps around, to the
 * words in which that wheel's digit is in its other half. */
PL_INLINE pl_u64v quad_at(const pl_block_bits *block, int row, int column, int at) {
    int flip = 2 * (row < 0 || row == PL_BLOCK_SIDE) + (column < 0 || column == PL_BLOCK_SIDE);
    const uint64_t *quad = block->words + PL_WORD_FOR((row + 5) % 5, (column + 5) % 5);
    pl_u64v straight = pl_load(quad + (at ^ (flip & -PL_LANES_64))), flipped;
    for (int lane = 0; lane < PL_LANES_64; lane++)
        flipped[lane] = straight[lane ^ (flip % PL_LANES_64)];
    return flipped;
}

/* Works out one vector of each quad in a row of a block, and returns their union. */
PL_INLINE pl_u64v sweep_row(const wave *w, uint32_t block, int row, int at) {
    const pl_block_bits *level = w->level[w->parity], *own = &level[block];
    uint64_t *open = w->open[!w->parity][block].words, *next = w->level[!w->parity][block].words;
    const uint32_t *around = w->around + (size_t)block * w->outer_turns;
    pl_u64v reached[PL_BLOCK_SIDE], any = {0};
#pragma GCC unroll 5
    for (int column = 0; column < PL_BLOCK_SIDE; column++) {
        pl_u64v here = quad_at(own, row, column, at);
        reached[column] = PL_TURN_IN_WORD(here) | quad_at(own, row, column - 1, at) |
                          quad_at(own, row, column + 1, at) | quad_at(own, row - 1, column, at) |
                          quad_at(own, row + 1, column, at);
    }
    for (uint32_t turn = 0; turn < w->outer_turns; turn += 2) {
#pragma GCC unroll 5
        for (int column = 0; column < PL_BLOCK_SIDE; column++)
            reached[column] |= quad_at(&level[around[turn]], row, column, at) |
                               quad_at(&level[around[turn + 1]], row, column, at);
    }
#pragma GCC unroll 5
    for (int column = 0; column < PL_BLOCK_SIDE; column++) {
        int word = PL_WORD_FOR(row, column) + at;
        pl_u64v unreached = pl_load(open + word), fresh = reached[column] & unreached;
        pl_store(open + word, unreached ^ fresh);
        pl_store(next + word, fresh);
        any |= fresh;
    }
    return any;
}

/* Works out one block of the next level, and returns the union of its words. */
PL_INLINE uint64_t sweep_block(const wave *w, uint32_t block) {
    pl_u64v any = {0};
#pragma GCC unroll 5
    for (int row = 0; row < PL_BLOCK_SIDE; row++) {
#pragma GCC unroll 2
        for (int at = 0; at < PL_QUAD_WORDS; at += PL_LANES_64) any |= sweep_row(w, block, row, at);
    }
    uint64_t bits = 0;
    for (int lane = 0; lane < PL_LANES_64; lane++) bits |= any[lane];
    return bits;
}

PL_INLINE bool near_frontier(const wave *w, uint32_t block) {
    const bool *held = w->held[w->parity];
    bool near = held[block];
    for (uint32_t turn = 0; turn < w->outer_turns; turn++)
        near |= held[w->around[(size_t)block * w->outer_turns + turn]];
    return near;
}

/* Moves a wide level on. Returns a cheap lower bound on the codes in the new one. */
static uint64_t sweep(wave *shared) {
    const wave w = *shared;
    uint64_t codes = 0;
    for (uint32_t block = 0; block < w.blocks; block++) {
        uint64_t bits = near_frontier(&w, block) ? sweep_block(&w, block) : 0;
        w.held[!w.parity][block] = bits != 0;
        codes += (uint64_t)__builtin_popcountll(bits);
    }
    shared->parity ^= 1;
    shared->moves++;
    return codes;
}

static void widen(const wave *w) {
    clear_both(w, w->level);
    memset(w->held[w->parity], false, w->blocks);
    for (uint32_t i = 0; i < w->patch_count; i++) {
        pl_patch patch = w->patches[w->parity][i];
        w->level[w->parity][patch.block].words[patch.word] |= patch.bits;
        w->held[w->parity][patch.block] = true;
    }
}

/* Lists a wide level's words. Returns false if there are more than `most`. */
static bool narrow(wave *w, uint32_t most) {
    pl_patch *patches = w->patches[w->parity];
    uint32_t count = 0;
    for (uint32_t block = 0; block < w->blocks && count <= most; block++) {
        if (!w->held[w->parity][block]) continue;
        const uint64_t *words = w->level[w->parity][block].words;
        for (uint32_t word = 0; word < PL_BLOCK_WORDS; word++) {
            patches[count] = (pl_patch){words[word], block, word};
            count += words[word] != 0;
        }
    }
    w->patch_count = count;
    return count <= most;
}

static void search(wave *w) {
    /* Well below the width that ends a list, so that the two forms do not keep changing places. */
    uint32_t thin = w->most_patches / 2;
    for (;;) {
        PL_THIS_ISA(pl_lock_follow)(w);
        if (w->patch_count == 0 || !goes_on(w)) return;
        widen(w);
        uint64_t codes;
        do {
            codes = sweep(w);
            if (codes == 0 || !goes_on(w)) return;
        } while (codes > thin || !narrow(w, thin));
    }
}

static int32_t answer_of(const wave *w, bool has_arrived) {
    if (w->moves > w->most_moves) return PL_LOCK_GAVE_UP;
    return has_arrived ? w->moves : PL_NO_PATH;
}

static uint64_t count_open(const wave *w) {
    size_t bits = w->blocks * sizeof(pl_block_bits) * 8;
    return pl_bitset_count((const uint64_t *)w->open[0], bits) +
           pl_bitset_count((const uint64_t *)w->open[1], bits);
}

/* A lock of two wheels is one word, and needs none of the above. */
static int32_t search_one_word(const pl_lock *lock, const uint64_t *dead, uint64_t *states) {
    uint64_t open[2], level = pl_patch_of(lock->start).bits, reached = 0;
    pl_fold_word((const uint8_t *)dead, 0, &open[0], &open[1]);
    uint32_t parity = pl_digit_parity(lock->start);
    uint64_t goals[2] = {0, 0};
    goals[pl_digit_parity(lock->target)] = pl_patch_of(lock->target).bits;
    int32_t moves = 0;
    for (; level; moves++, parity ^= 1) {
        if (states) *states = reached += (uint64_t)__builtin_popcountll(level);
        if (level & goals[parity]) return moves;
        open[parity] ^= level;
        level = PL_TURN_IN_WORD(level) & open[!parity];
    }
    return PL_NO_PATH;
}

int32_t PL_THIS_ISA(pl_lock_wave_search)(const pl_lock *lock, uint64_t *dead, int32_t most_moves,
                                         void *workspace, uint64_t *states) {
    if (lock->wheels <= PL_WORD_WHEELS) return search_one_word(lock, dead, states);
#if defined(PL_BUILD_AVX512)
    if (lock->wheels == PL_BLOCK_WHEELS && pl_is_crowded(lock)) {
        int32_t answer = PL_THIS_ISA(pl_lock_register_wave)(lock, dead, most_moves, states);
        if (answer != PL_LOCK_GAVE_UP || most_moves <= PL_MOST_REGISTER_MOVES) return answer;
    }
#endif
    wave w = lay_out(lock, PL_ARENA_IN(workspace));
    uint32_t codes = pl_lock_codes(lock->wheels);
    uint64_t live_codes = states ? codes - pl_bitset_count(dead, codes) : 0;
    w.most_moves = most_moves;
    PL_THIS_ISA(pl_lock_crawl)(&w, lock, dead);
    if (w.patch_count == 0) {
        if (states) *states = live_codes - (codes - pl_bitset_count(dead, codes));
        return answer_of(&w, pl_bit(dead, lock->target));
    }
    fold(&w, dead);
    pl_patch target = pl_patch_of(lock->target);
    w.goal = &w.open[pl_digit_parity(lock->target)][target.block].words[target.word];
    w.goal_bit = target.bits;
    search(&w);
    if (states) *states = live_codes - count_open(&w);
    return answer_of(&w, arrived(&w));
}

/* The dead codes follow the wave's own arrays. */
static uint64_t *lay_out_with_dead(const pl_lock *lock, pl_arena *arena) {
    lay_out(lock, arena);
    return pl_take_dead_marks(lock, arena);
}

PL_WORKSPACE_FROM(lay_out_with_dead)

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    uint64_t *dead = lay_out_with_dead(instance, PL_ARENA_IN(workspace));
    const pl_lock *lock = instance;
    pl_clear_dead_marks(lock, dead);
    pl_mark_all(lock, dead);
    if (states) *states = 0;
    if (pl_an_end_is_dead(lock, dead)) return PL_NO_PATH;
    return PL_THIS_ISA(pl_lock_wave_search)(instance, dead, INT32_MAX, workspace, states);
}

const pl_kernel PL_THIS_ISA(pl_lock_wave) = {workspace_bytes, solve};
