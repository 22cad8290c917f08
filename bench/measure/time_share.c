#include "bench/measure/time_share.h"

#include <math.h>

/* However much the others leave, one case gets no more than this many times its budget. */
static const double MOST_BUDGETS = 5;

pl_schedule pl_share_time(pl_time_share *share, double budget_seconds, size_t pairs, double now) {
    double part = budget_seconds > 0 ? fmin(1, budget_seconds / share->budgets_ahead) : 1,
           left = share->deadline - now;
    share->budgets_ahead -= budget_seconds;
    budget_seconds =
        fmin(budget_seconds + part * fmax(0, share->spare_seconds), MOST_BUDGETS * budget_seconds);
    /* Another seed on every run, or the luck of one order would repeat and pass for a difference.
     */
    return (pl_schedule){.budget_seconds = fmax(0, fmin(budget_seconds, part * left)),
                         .share_ends = now + part * left,
                         .deadline = now + (pairs ? fmax(part, 0.5) : 1) * left,
                         .pairs = pairs,
                         .seed = (uint64_t)(now * 1e9)};
}
