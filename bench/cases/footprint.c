#include "bench/cases/footprint.h"

#include <sys/resource.h>

#include "bench/system/machine.h"

/* A plain search keeps a distance, a parent and a place in its queue. The same is assumed of a
 * solver that allocates for itself, which cannot be asked. A library also holds the graph. */
enum { SEARCH_BYTES_PER_STATE = 12, GRAPH_BYTES_PER_STATE = 100 };

static const double GIB = 1 << 30;

static uint64_t states_of(const pl_instances *in) {
    return in->recipe.generator->puzzle->states(in->recipe.size);
}

pl_footprint pl_least_footprint(const pl_instances *in, uint64_t instance_bytes) {
    return (pl_footprint){.pool_bytes =
                              in->recipe.family ? instance_bytes * in->count : in->pool.bytes,
                          .reference_bytes = states_of(in) * SEARCH_BYTES_PER_STATE};
}

static uint64_t worker_bytes(const pl_instances *in, const pl_variant *variant,
                             const void *instance, uint64_t limit_bytes) {
    const pl_solver *solver = variant->solver;
    size_t asked = variant->user_solver || variant->program
                       ? 0
                       : solver->kernels[variant->isa]->workspace_bytes(instance);
    /* One that declines, or asks for more than the limit, drops out before the first round. */
    if (asked > 0) return asked <= limit_bytes ? asked : 0;
    uint64_t grown =
        states_of(in) * (solver->preparation ? GRAPH_BYTES_PER_STATE : SEARCH_BYTES_PER_STATE);
    return grown < limit_bytes ? grown : limit_bytes;
}

static bool take_sample(const pl_instances *in, pl_instance *instance, pl_error *error) {
    if (in->recipe.family) return pl_generate(&in->recipe, 0, instance, error);
    size_t longest = 0;
    for (size_t i = 0; i < in->pool.items.count; i++)
        if (in->pool.items.items[i].bytes > in->pool.items.items[longest].bytes) longest = i;
    return pl_pool_fetch(&in->pool, longest, instance, error);
}

bool pl_case_footprint(const pl_case *c, uint64_t worker_limit_bytes, pl_footprint *footprint,
                       pl_error *error) {
    const pl_instances *in = c->instances;
    pl_error too_large;
    *footprint = (pl_footprint){0};
    if (!in) return true;
    *footprint = pl_least_footprint(in, 0);
    if (!pl_check_room(in, *footprint, &too_large)) return true;
    pl_instance sample = {0};
    bool ok = take_sample(in, &sample, error);
    *footprint = pl_least_footprint(in, sample.bytes);
    for (size_t i = 0; ok && i < c->variants.count; i++)
        footprint->workers_bytes +=
            worker_bytes(in, &c->variants.items[i], sample.data, worker_limit_bytes);
    if (c->variants.count > PL_MOST_ALIVE)
        footprint->workers_bytes = footprint->workers_bytes / c->variants.count * PL_MOST_ALIVE;
    free(sample.data);
    return ok;
}

uint64_t pl_peak_bytes(pl_footprint footprint) {
    return footprint.pool_bytes + (footprint.workers_bytes > footprint.reference_bytes
                                       ? footprint.workers_bytes
                                       : footprint.reference_bytes);
}

bool pl_check_room(const pl_instances *in, pl_footprint footprint, pl_error *error) {
    uint64_t machine = pl_machine_memory_bytes(), peak = pl_peak_bytes(footprint),
             one_process = footprint.pool_bytes + footprint.reference_bytes;
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    if (footprint.pool_bytes > machine / 2)
        pl_error_set(error, PL_BAD_INPUT,
                     "%u instances take %.1f GiB, over half of this machine's memory; "
                     "lower --count or --size",
                     in->count, (double)footprint.pool_bytes / GIB);
    else if (peak > machine)
        pl_error_set(error, PL_BAD_INPUT,
                     "it needs about %.1f GiB of memory, and this machine has %.1f GiB; "
                     "lower --count or --size, or name fewer solvers",
                     (double)peak / GIB, (double)machine / GIB);
    else if (one_process > space.rlim_cur)
        pl_error_set(error, PL_BAD_INPUT,
                     "it needs about %.1f GiB of memory in one process, and ulimit -v allows "
                     "%.1f GiB; lower --count or --size",
                     (double)one_process / GIB, (double)space.rlim_cur / GIB);
    else
        return true;
    return pl_fail_within(error, "%s cannot fit: ", pl_instances_title(in));
}
