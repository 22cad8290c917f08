/* What a case does next, from where it stands and the time that is left. A pure function. */
#ifndef PL_BENCH_MEASURE_DECISION_H
#define PL_BENCH_MEASURE_DECISION_H

#include <stddef.h>

/* How well the rounds so far answer the question. */
typedef enum {
    PL_ANSWERED,
    PL_WORTH_THE_BUDGET,
    PL_WORTH_OVERTIME, /* as when a large slowdown is not yet ruled out */
} pl_need;

/* Controls are held against the usual rounds less one in so many at either end, or one spoiled
 * round would excuse anything. */
enum { PL_LEFT_OUT_ONE_IN = 10 };

/* What the control rounds, of control.h, say of the usual ones. */
typedef enum {
    PL_CONFIRMED, /* or none could show anything */
    PL_UNCHECKED, /* there are too few of them yet */
    PL_DISPUTED,
    PL_REFUTED,
} pl_control;

typedef struct {
    size_t rounds, fewest_rounds;
    size_t recent_rounds; /* of those, since the first control */
    pl_need need;
    pl_control control;
    /* In seconds: the next usual round, and the control rounds that are due. */
    double round_takes, control_takes;
    /* Likewise, and below 0 once they are passed. The limit may be INFINITY. */
    double budget_left, overtime_left, limit_left;
} pl_standing;

typedef enum {
    PL_TAKE_A_ROUND,
    PL_TAKE_A_CONTROL,
    PL_GO_BY_THE_CONTROLS,
    PL_STOP,
} pl_step;

pl_step pl_next_step(pl_standing standing);

#endif
