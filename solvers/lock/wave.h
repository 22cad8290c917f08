/* The state of the wave, which wave.c moves on while it is wide, and thin.c while it is thin. */
#ifndef PL_SOLVERS_LOCK_WAVE_H
#define PL_SOLVERS_LOCK_WAVE_H

#include "solvers/lock/crawl.h"

/* Folding a block costs about a third as much as crawling this many strips. */
enum { STRIPS_A_BLOCK = 16 };

/* Arrays of two are indexed by the parity of a level's codes. */
typedef struct {
    uint32_t blocks, outer_turns;
    uint32_t thousands;     /* of codes in a block; a small lock fills only part of one */
    pl_strip *strips;       /* the crawl's queue */
    uint32_t *around;       /* for each block, the `outer_turns` blocks one turn away */
    pl_block_bits *open[2]; /* live codes not reached yet */

    /* A wide level. A block not `held` may keep an older one, whose neighbours are closed. */
    pl_block_bits *level[2];
    bool *held[2];

    /* A thin level, which may name a word more than once. */
    pl_patch *patches[2];
    uint32_t patch_count, most_patches;

    uint32_t parity;
    int32_t moves, most_moves;
    const uint64_t *goal; /* the target's word of `open` */
    uint64_t goal_bit;
} wave;

static inline bool arrived(const wave *w) {
    return !(*w->goal & w->goal_bit);
}

static inline bool goes_on(const wave *w) {
    return !arrived(w) && w->moves <= w->most_moves;
}

/* Searches the first levels, and lists the last of them as patches unless it reached the target. */
void PL_THIS_ISA(pl_lock_crawl)(wave *w, const pl_lock *lock, uint64_t *closed);

/* Follows thin levels until the search ends or a level is too wide for the list. */
void PL_THIS_ISA(pl_lock_follow)(wave *w);

#endif
