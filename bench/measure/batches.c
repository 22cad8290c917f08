#include "bench/measure/batches.h"

#include <math.h>

/* With fewer, the layouts' parts of a shared pass are too unequal for them to cancel. */
enum { FEWEST_FOR_A_LAYOUT = 4 };

static uint32_t nearest_count(double value, uint32_t most) {
    return (uint32_t)fmin(fmax(round(value), 1), most);
}

/* A slow variant's layouts share a pass, so that a round takes no longer than one layout's would.
 */
pl_batch_plan pl_plan_batches(uint32_t instances, double passes_in_a_batch, uint32_t layouts) {
    uint32_t slices = nearest_count(1 / passes_in_a_batch, instances);
    bool shared = 2 * slices > layouts && instances >= FEWEST_FOR_A_LAYOUT * layouts;
    if (shared) slices = layouts * nearest_count((double)slices / layouts, instances / layouts);
    return (pl_batch_plan){.instances = instances,
                           .slices = slices,
                           .passes = nearest_count(passes_in_a_batch, UINT32_MAX),
                           .layouts = layouts,
                           .fewest_batches = shared ? slices : slices * layouts};
}

uint32_t pl_batches_near(const pl_batch_plan *plan, double wanted) {
    return plan->fewest_batches *
           nearest_count(wanted / plan->fewest_batches, UINT32_MAX / plan->fewest_batches);
}

pl_sample pl_batch_at(const pl_batch_plan *plan, uint32_t index, uint32_t shift) {
    uint64_t slice = index % plan->slices;
    uint32_t first = (uint32_t)(slice * plan->instances / plan->slices);
    uint32_t end = (uint32_t)((slice + 1) * plan->instances / plan->slices);
    return (pl_sample){.layout = (uint32_t)((slice + index / plan->slices + shift) % plan->layouts),
                       .first = first,
                       .count = end - first,
                       .passes = plan->passes};
}

static uint64_t batches_before(uint32_t batches, uint32_t turns, uint64_t turn) {
    return (turn * batches + turns / 2) / turns;
}

bool pl_takes_turn(uint32_t batches, uint32_t turns, uint32_t turn) {
    return batches_before(batches, turns, (uint64_t)turn + 1) >
           batches_before(batches, turns, turn);
}
