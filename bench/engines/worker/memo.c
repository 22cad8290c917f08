#include "bench/engines/worker/memo.h"

static bool take_digest(pl_process *process, pl_digest *digest, pl_error *error) {
    pl_reply reply;
    bool ok = pl_process_ask(process, (pl_request){PL_DIGEST, 0, 1, 1}, &reply, error);
    *digest = reply.digest;
    return ok;
}

/* 1, 16, 256 and so on. */
static bool is_checkpoint(uint32_t slice) {
    while (slice % 16 == 0) slice /= 16;
    return slice == 1;
}

/* In slices, so that a worker whose leaks pile up is renewed. Digests are compared only within one
 * worker, and ever more seldom, since they can be slow. */
static bool watch_slices(pl_process *process, uint32_t count, pl_writing *writing,
                         pl_error *error) {
    enum { MOST_SLICES = 1024 };
    uint32_t length = (count + MOST_SLICES - 1) / MOST_SLICES;
    pl_digest before, after;
    writing->kind = PL_WRITES_NOTHING;
    if (!take_digest(process, &before, error)) return false;
    for (uint32_t first = 0, slice = 1; first < count; first += length, slice++) {
        bool is_last = first + length >= count;
        pl_request request = {PL_TIME, first, is_last ? count - first : length, 1};
        pid_t worker = process->tool.id;
        pl_reply unused;
        if (!pl_process_ask(process, request, &unused, error)) return false;
        bool renewed = process->tool.id != worker;
        if (!renewed && !is_last && !is_checkpoint(slice)) continue;
        if (!take_digest(process, &after, error)) return false;
        if (!renewed && before.restorable != after.restorable) writing->kind = PL_WRITES_RESTORABLY;
        if (!renewed && before.rest != after.rest) writing->kind = PL_WRITES_FOR_GOOD;
        if (writing->kind == PL_WRITES_FOR_GOOD) break;
        before = after;
    }
    return true;
}

/* What a pass over the pool writes, in a new worker that has been set up as `writing` says. */
static bool watch_a_pass(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                         pl_writing *writing, pl_status *status, pl_error *error) {
    /* Without the allocator that the run may have asked for, whose heap cannot be watched. */
    limits.environment = NULL;
    limits.watches_state = true;
    limits.set_up = writing->set_up;
    pl_process process;
    bool ok = pl_process_start(&process, &in->pool, variant, limits, error) &&
              watch_slices(&process, in->count, writing, error);
    pl_process_stop(&process);
    if (process.status.code != PL_OK) *status = process.status;
    return ok;
}

static int compare_instances(const pl_pool *pool, const pl_pool_view *view, size_t a, size_t b) {
    uint64_t bytes = pool->items.items[a].bytes, other_bytes = pool->items.items[b].bytes;
    if (bytes != other_bytes) return bytes < other_bytes ? -1 : 1;
    return memcmp(pl_pool_instance(view, a), pl_pool_instance(view, b), bytes);
}

enum { SMALLEST, LARGEST, ENDS };

static bool find_ends(const pl_pool *pool, uint32_t ends[ENDS], pl_error *error) {
    pl_pool_view view;
    if (!pl_pool_map(pool->descriptor, &view, error)) return false;
    ends[SMALLEST] = ends[LARGEST] = 0;
    for (uint32_t i = 1; i < view.count; i++) {
        if (compare_instances(pool, &view, i, ends[SMALLEST]) < 0) ends[SMALLEST] = i;
        if (compare_instances(pool, &view, i, ends[LARGEST]) > 0) ends[LARGEST] = i;
    }
    pl_pool_unmap(&view);
    return true;
}

bool pl_find_writing(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                     pl_writing *writing, pl_status *status, pl_error *error) {
    writing->set_up = PL_NO_SET_UP;
    if (!watch_a_pass(in, variant, limits, writing, status, error)) return false;
    if (writing->kind == PL_WRITES_NOTHING) return true;
    uint32_t ends[ENDS];
    if (!find_ends(&in->pool, ends, error)) return false;
    if (ends[SMALLEST] == ends[LARGEST]) return true;

    /* The smallest instance is the least likely to leave the answers to others behind. A table that
     * either end fills for the whole pool is no memory of answers. */
    for (size_t end = 0; end < ENDS; end++) {
        writing->set_up = ends[end];
        if (!watch_a_pass(in, variant, limits, writing, status, error)) return false;
        if (writing->kind != PL_WRITES_NOTHING) break;
    }
    return true;
}
