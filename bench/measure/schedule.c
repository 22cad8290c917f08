#include "bench/measure/schedule.h"

#include <math.h>

/* With fewer, the runners' shares are too unequal for their layouts to cancel. */
enum { FEWEST_FOR_A_RUNNER = 4 };

static uint32_t nearest_count(double value, double most) {
    return (uint32_t)fmin(fmax(round(value), 1), most);
}

pl_pace pl_pace_for(uint32_t instances, double pass_ns) {
    pass_ns = fmax(pass_ns, 1);
    pl_pace pace = {.instances = instances,
                    .slices = nearest_count(pass_ns / PL_BLOCK_NS, instances),
                    .passes = nearest_count(PL_BLOCK_NS / pass_ns, UINT32_MAX),
                    .runners = 1};
    pace.lap_ns = pass_ns * pace.passes;
    return pace;
}

pl_pace pl_pace_in_team(pl_pace pace, uint32_t team_size) {
    if (team_size > 0 && pace.slices >= team_size &&
        pace.instances >= FEWEST_FOR_A_RUNNER * team_size)
        pace.runners = team_size;
    uint32_t most_each = pace.instances / pace.runners;
    pace.slices = pace.runners * nearest_count((double)pace.slices / pace.runners, most_each);
    return pace;
}

bool pl_runs_block(const pl_pace *pace, uint32_t runner, uint32_t block) {
    return block % pace->runners == runner % pace->runners;
}

uint32_t pl_blocks_for(const pl_pace *pace, double share_ns) {
    return pace->slices * nearest_count(share_ns / pace->lap_ns, (double)UINT32_MAX / pace->slices);
}

pl_request pl_block_request(const pl_pace *pace, uint32_t block) {
    uint64_t slice = block % pace->slices;
    uint32_t first = (uint32_t)(slice * pace->instances / pace->slices);
    uint32_t end = (uint32_t)((slice + 1) * pace->instances / pace->slices);
    return (pl_request){PL_TIME, first, end - first, pace->passes};
}

static uint64_t turns_before(uint32_t blocks, uint32_t rounds, uint64_t round) {
    return (round * blocks + rounds / 2) / rounds;
}

bool pl_takes_turn(uint32_t blocks, uint32_t rounds, uint32_t round) {
    return turns_before(blocks, rounds, (uint64_t)round + 1) > turns_before(blocks, rounds, round);
}
