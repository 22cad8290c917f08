#include "bench/measure/time_share.h"

#include <math.h>

pl_schedule pl_share_time(pl_time_share *share, double budget_seconds, pl_lineup lineup,
                          double now) {
    double part = budget_seconds > 0 ? fmin(1, budget_seconds / share->budgets_ahead) : 1;
    double left = share->deadline - now;
    share->budgets_ahead -= budget_seconds;
    /* Or a few that cannot be decided would take all that the others saved. */
    double spare = fmin(fmax(0, share->spare_seconds), budget_seconds);
    /* Another seed on every run, or the luck of one order would repeat and pass for a difference.
     */
    return (pl_schedule){.budget_seconds = fmax(0, fmin(budget_seconds, part * left)),
                         .spare_seconds = spare,
                         .share_ends = now + part * left,
                         .deadline = now + (lineup == PL_PAIR ? fmax(part, 0.5) : 1) * left,
                         .seed = (uint64_t)(now * 1e9)};
}
