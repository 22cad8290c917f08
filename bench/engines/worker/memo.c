#include "bench/engines/worker/memo.h"

#include "bench/system/shell.h"

#define NO_INSTANCE UINT32_MAX

pl_limits pl_watching_limits(pl_limits limits) {
    limits.environment = pl_join_words(limits.environment, PL_WORDS(PL_WATCH_VARIABLE "=1"));
    return limits;
}

static bool ask(pl_process *process, pl_request request, pl_error *error) {
    pl_reply unused;
    return pl_process_ask(process, request, &unused, error);
}

static bool take_digest(pl_process *process, pl_digest *digest, pl_error *error) {
    pl_reply reply;
    bool ok = pl_process_ask(process, (pl_request){PL_DIGEST, 0, 1, 1}, &reply, error);
    *digest = reply.digest;
    return ok;
}

typedef struct {
    const pl_instances *in;
    const pl_variant *variant;
    pl_limits limits;
    pl_status *status;
} subject;

/* What a pass over the pool writes, in a new worker that has met only the instance `warm`. */
static bool writing_after(const subject *s, uint32_t warm, pl_writing *writing, pl_error *error) {
    pl_process process;
    pl_digest before = {0}, after = {0};
    bool ok = pl_process_start(&process, &s->in->pool, s->variant, s->limits, error) &&
              (warm == NO_INSTANCE || ask(&process, (pl_request){PL_TIME, warm, 1, 1}, error)) &&
              take_digest(&process, &before, error) &&
              ask(&process, (pl_request){PL_TIME, 0, s->in->count, 1}, error) &&
              take_digest(&process, &after, error);
    pl_process_stop(&process);
    if (process.status.code != PL_OK) *s->status = process.status;
    *writing = before.rest != after.rest               ? PL_WRITES_FOR_GOOD
               : before.restorable != after.restorable ? PL_WRITES_RESTORABLY
                                                       : PL_WRITES_NOTHING;
    return ok;
}

/* The first that is not a copy of instance 0. */
static bool find_another(const pl_pool *pool, uint32_t *another, pl_error *error) {
    pl_pool_view view;
    if (!pl_pool_map(pool->descriptor, &view, error)) return false;
    const pl_pool_item *items = pool->items.items;
    *another = NO_INSTANCE;
    for (uint32_t i = 1; i < view.count && *another == NO_INSTANCE; i++)
        if (items[i].bytes != items->bytes ||
            memcmp(pl_pool_instance(&view, i), pl_pool_instance(&view, 0), items->bytes) != 0)
            *another = i;
    pl_pool_unmap(&view);
    return true;
}

/* A table that either of two instances fills for the whole pool is no memory of answers. */
static bool only_sets_up(const subject *s, bool *only, pl_error *error) {
    uint32_t warm[2] = {0};
    if (!find_another(&s->in->pool, &warm[1], error)) return false;
    *only = warm[1] != NO_INSTANCE;
    for (size_t i = 0; *only && i < PL_LENGTH(warm); i++) {
        pl_writing later;
        if (!writing_after(s, warm[i], &later, error)) return false;
        *only = later == PL_WRITES_NOTHING;
    }
    return true;
}

bool pl_find_writing(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                     pl_writing *writing, pl_status *status, pl_error *error) {
    /* Without the allocator that the run may have asked for. */
    limits.environment = NULL;
    subject s = {in, variant, pl_watching_limits(limits), status};
    bool only = false;
    if (!writing_after(&s, NO_INSTANCE, writing, error)) return false;
    if (*writing != PL_WRITES_NOTHING && !only_sets_up(&s, &only, error)) return false;
    if (only) *writing = PL_WRITES_NOTHING;
    return true;
}
