#include "bench/measure/decision.h"

#include <stdbool.h>

#include "bench/statistics/estimates.h"

static bool wants_a_round(pl_standing s) {
    if (s.rounds == 0) return true;
    if (s.rounds == PL_MOST_ROUNDS) return false;
    /* Controls come last, and time is kept for them once there is an interval to check. */
    bool keeps_time = s.control == PL_UNCHECKED && s.rounds >= PL_FEWEST_ROUNDS;
    double takes = s.round_takes + (keeps_time ? s.control_takes : 0);
    if (takes > s.limit_left) return false;
    if (s.rounds < s.fewest_rounds) return true;
    if (s.need == PL_WORTH_OVERTIME) return takes <= s.overtime_left;
    return s.need == PL_WORTH_THE_BUDGET && takes <= s.budget_left;
}

/* It may only be that the machine has changed since the usual rounds. Enough new ones show that. */
static pl_step step_in_a_dispute(pl_standing s) {
    bool may_be_stale =
        s.recent_rounds <= s.rounds / PL_LEFT_OUT_ONE_IN && s.rounds < PL_MOST_ROUNDS;
    if (may_be_stale && s.round_takes <= s.limit_left) return PL_TAKE_A_ROUND;
    return s.control_takes <= s.limit_left ? PL_TAKE_A_CONTROL : PL_STOP;
}

pl_step pl_next_step(pl_standing s) {
    if (s.control == PL_REFUTED) return PL_GO_BY_THE_CONTROLS;
    if (s.control == PL_DISPUTED) return step_in_a_dispute(s);
    if (wants_a_round(s)) return PL_TAKE_A_ROUND;
    return s.control == PL_UNCHECKED && s.rounds >= PL_FEWEST_ROUNDS ? PL_TAKE_A_CONTROL : PL_STOP;
}
