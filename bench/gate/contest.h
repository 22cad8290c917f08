/* The gate's procedure, and what it needs from each way of measuring two sides. docs/gate.md has
 * the reasons. */
#ifndef PL_BENCH_GATE_CONTEST_H
#define PL_BENCH_GATE_CONTEST_H

#include "bench/build/layouts.h"
#include "bench/compare/comparison.h"
#include "bench/runs/folder.h"

/* The budget gives way before the interval does. */
typedef struct {
    double seconds;
    uint32_t fewest_samples;
    size_t layout_set; /* 0 or 1 */
    bool first;
} pl_round;

/* Independent samples of one layout's part of a benchmark's time on each side, paired by index. */
typedef struct {
    PL_ARRAY(double) ns[PL_SIDES];
} pl_pairs;

bool pl_pairs_add(pl_pairs *pairs, const double ns[PL_SIDES], pl_error *error);

/* Each function is about row `index` of the comparison, and tells that row of a side that fails or
 * skips it. A benchmark that only the new side has is checked and measured there, with NAN for
 * the base. */
typedef struct pl_contest pl_contest;
struct pl_contest {
    pl_comparison *comparison;
    double (*budget)(pl_contest *contest, size_t index); /* in seconds */
    /* Gives equally many pairs for each layout that it has, of up to PL_LAYOUTS_IN_SET. */
    bool (*time)(pl_contest *contest, size_t index, pl_round round, pl_pairs *pairs,
                 pl_error *error);
    bool (*count)(pl_contest *contest, size_t index, double instructions[PL_SIDES],
                  pl_error *error);
    /* Adds to a slower row's detail, and to the folder. May be NULL. */
    bool (*explain)(pl_contest *contest, size_t index, const pl_folder *folder, pl_error *error);
    void (*free)(pl_contest *contest);
};

/* Measures and judges every row. Explains the slower ones unless `folder` is NULL. */
bool pl_hold_contest(pl_contest *contest, const pl_folder *folder, pl_error *error);

/* For a contest that takes its samples one by one: whether to take another. */
bool pl_round_goes_on(pl_round round, double began, size_t samples);

#endif
