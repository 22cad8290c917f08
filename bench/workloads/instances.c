#include "bench/workloads/instances.h"

#include <sys/resource.h>

#include "bench/system/interrupt.h"
#include "bench/system/machine.h"

static const double GIB = 1 << 30;

uint64_t pl_states_in(const pl_instances *in) {
    const pl_workload *w = in->pool.workload;
    return w->methods->states(w, in->recipe.size);
}

static bool add_next(pl_instances *in, pl_instance *instance, pl_error *error) {
    size_t index = in->pool.items.count;
    if (!pl_not_interrupted(error) || !pl_generate(&in->recipe, index, instance, error))
        return false;
    if (index == 0 && !pl_check_room(in, pl_least_footprint(in, instance->bytes), error))
        return false;
    return pl_pool_add(&in->pool, &(pl_given){.instance = *instance}, error);
}

bool pl_instances_fill(pl_instances *in, pl_error *error) {
    bool ok = true;
    while (ok && in->pool.items.count < in->count) {
        pl_instance instance = {0};
        ok = add_next(in, &instance, error);
        free(instance.data);
    }
    return ok;
}

void pl_instances_release(pl_instances *in) {
    if (!in) return;
    pl_pool_free_copies(&in->pool);
    if (in->origin != PL_FROM_A_FAMILY) return;
    pl_pool_free(&in->pool);
    in->answered = false;
}

static const char *file_of(const pl_instances *in) {
    return *in->parameters ? strchr(in->parameters, '=') + 1 : in->family;
}

const char *pl_instances_title(const pl_instances *in) {
    const pl_workload *w = in->pool.workload;
    const char *name = w->names_one_of_many ? "" : w->name;
    const char *family = pl_join(name, " ", in->family);
    if (!pl_instances_are_drawn(in) && !*in->parameters) return family;
    if (!pl_instances_are_drawn(in)) return pl_join(name, " from ", file_of(in));
    if (*in->parameters)
        return pl_text("%s (%s), size %u", family, in->parameters, in->recipe.size);
    return pl_text("%s, size %u", family, in->recipe.size);
}

const char *pl_instance_place(const pl_instances *in, size_t index) {
    if (in->pool.items.items[index].line == 0 || pl_instances_are_drawn(in))
        return pl_text("instance %zu", index + 1);
    return pl_text("%s:%zu", file_of(in), in->pool.items.items[index].line);
}

pl_footprint pl_least_footprint(const pl_instances *in, uint64_t instance_bytes) {
    bool made_later = in->origin == PL_FROM_A_FAMILY;
    return (pl_footprint){.pool_bytes = made_later ? instance_bytes * in->count : in->pool.bytes,
                          .reference_bytes = pl_states_in(in) * PL_SEARCH_BYTES_PER_STATE};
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
