#include "bench/cases/footprint.h"

/* A solver that allocates for itself cannot be asked, and is taken for a plain search. A library
 * also holds the graph. */
enum { GRAPH_BYTES_PER_STATE = 100 };

static uint64_t worker_bytes(const pl_instances *in, const pl_variant *variant,
                             const void *instance, uint64_t limit_bytes) {
    const pl_solver *solver = variant->solver;
    size_t asked = variant->user_solver || variant->program
                       ? 0
                       : solver->kernels[variant->isa]->workspace_bytes(instance);
    /* One that declines, or asks for more than the limit, drops out before the first round. */
    if (asked > 0) return asked <= limit_bytes ? asked : 0;
    uint64_t grown = pl_states_in(in) *
                     (solver->preparation ? GRAPH_BYTES_PER_STATE : PL_SEARCH_BYTES_PER_STATE);
    return grown < limit_bytes ? grown : limit_bytes;
}

static bool take_sample(const pl_instances *in, pl_instance *instance, pl_error *error) {
    if (in->origin == PL_FROM_A_FAMILY) return pl_generate(&in->recipe, 0, instance, error);
    size_t longest = 0;
    for (size_t i = 0; i < in->pool.items.count; i++)
        if (in->pool.items.items[i].bytes > in->pool.items.items[longest].bytes) longest = i;
    return pl_pool_fetch(&in->pool, longest, instance, error);
}

bool pl_case_footprint(const pl_case *c, pl_footprint *footprint, pl_error *error) {
    const pl_instances *in = c->instances;
    pl_error too_large;
    *footprint = (pl_footprint){0};
    if (!in) return true;
    *footprint = pl_least_footprint(in, 0);
    if (!pl_check_room(in, *footprint, &too_large)) return true;
    pl_instance sample = {0};
    bool ok = take_sample(in, &sample, error);
    *footprint = pl_least_footprint(in, sample.bytes);
    for (size_t i = 0; ok && i < pl_row_count(c); i++)
        footprint->workers_bytes +=
            worker_bytes(in, &c->variants.items[i], sample.data, c->limits.memory_bytes);
    if (pl_row_count(c) > PL_MOST_ALIVE)
        footprint->workers_bytes = footprint->workers_bytes / pl_row_count(c) * PL_MOST_ALIVE;
    free(sample.data);
    return ok;
}
