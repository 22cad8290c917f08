/* Moves the wave on while a level is a short list: first of strips, and then of folded words. */
#define PL_NARROW
#include "solvers/common/vector.h"
#include "solvers/lock/wave.h"

/* Marking this many dead codes costs any search more than folding a block does. */
enum { MARKS_A_FOLD = 1500 };

void PL_THIS_ISA(pl_lock_crawl)(wave *w, const pl_lock *lock, uint64_t *closed) {
    pl_strip *head = w->strips, *tail = pl_reach_strip(closed, pl_strip_of(lock->start), head);
    uint32_t unpaid_blocks = w->blocks - (lock->dead_count > MARKS_A_FOLD);
    const pl_strip *enough = head + (size_t)unpaid_blocks * STRIPS_A_BLOCK;
    uint32_t wheels = lock->wheels;
    for (; head < tail && tail < enough && tail - head <= w->most_patches; w->moves++) {
        if (pl_bit(closed, lock->target)) return;
        for (const pl_strip *level_end = tail; head < level_end; head++)
            tail = pl_crawl_from(closed, wheels, *head, tail);
    }
    if (pl_bit(closed, lock->target)) return;
    w->parity = (pl_digit_parity(lock->start) + (uint32_t)w->moves) % 2;
    for (; head < tail; head++) {
        pl_patch place = pl_patch_of(head->first);
        w->patches[w->parity][w->patch_count++] = (pl_patch){head->bits, place.block, place.word};
    }
}

/* For each word of a block, those that a turn of the hundreds or the thousands leads to. */
/* clang-format off */
#define BESIDE(h, l) [PL_WORD_FOR(h, l)] = {PL_WORD_FOR(h, (l) + 1), PL_WORD_FOR(h, (l) + 9), PL_WORD_FOR((h) + 1, l), PL_WORD_FOR((h) + 9, l)}
#define FIVE(h, l) BESIDE(h, l), BESIDE(h, (l) + 1), BESIDE(h, (l) + 2), BESIDE(h, (l) + 3), BESIDE(h, (l) + 4)
#define TWENTY(h) FIVE(h, 0), FIVE(h, 5), FIVE((h) + 5, 0), FIVE((h) + 5, 5)
static const uint8_t words_beside[PL_BLOCK_WORDS][PL_TURNS_IN_BLOCK] = {TWENTY(0), TWENTY(1), TWENTY(2), TWENTY(3), TWENTY(4)};
/* clang-format on */

/* Closes and lists those of the patch's codes that are open. Returns the list's new end. */
PL_INLINE pl_patch *reach(pl_block_bits *open, pl_patch patch, pl_patch *end) {
    uint64_t *word = &open[patch.block].words[patch.word];
    patch.bits &= *word;
    if (!patch.bits) return end;
    *word ^= patch.bits;
    *end = patch;
    return end + 1;
}

/* Lists the codes that the patch leads to, and returns the list's new end. */
PL_INLINE pl_patch *spread(const uint32_t *around_all, uint32_t outer_turns, pl_block_bits *open,
                           pl_patch from, pl_patch *end) {
    const uint32_t *around = around_all + (size_t)from.block * outer_turns;
    end = reach(open, (pl_patch){PL_TURN_IN_WORD(from.bits), from.block, from.word}, end);
    PL_EACH (turn, PL_TURNS_IN_BLOCK)
        end = reach(open, (pl_patch){from.bits, from.block, words_beside[from.word][turn]}, end);
    for (uint32_t turn = 0; turn < outer_turns; turn += 2) {
        end = reach(open, (pl_patch){from.bits, around[turn], from.word}, end);
        end = reach(open, (pl_patch){from.bits, around[turn + 1], from.word}, end);
    }
    return end;
}

PL_INLINE void follow(wave *w, uint32_t outer_turns) {
    const uint32_t *around = w->around;
    size_t count = w->patch_count, parity = w->parity;
    for (; count > 0 && count <= w->most_patches && goes_on(w); w->moves++, parity ^= 1) {
        pl_patch *from = w->patches[parity], *to = w->patches[parity ^ 1], *end = to;
        pl_block_bits *open = w->open[parity ^ 1];
        for (size_t i = 0; i < count; i++) end = spread(around, outer_turns, open, from[i], end);
        count = (size_t)(end - to);
    }
    w->patch_count = (uint32_t)count;
    w->parity = (uint32_t)parity;
}

/* A lock of one block gets a copy without the outer wheels. */
void PL_THIS_ISA(pl_lock_follow)(wave *w) {
    if (w->outer_turns == 0)
        follow(w, 0);
    else
        follow(w, w->outer_turns);
}
