#include "bench/workloads/pool.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/system/files.h"

enum { CACHE_LINE = 64 };

static bool fail_to(const char *action, pl_error *error) {
    return pl_fail(error, PL_CANNOT_RUN, "cannot %s the pool of instances: %s", action,
                   strerror(errno));
}

static bool store(pl_pool *pool, const void *data, pl_pool_item item, pl_error *error) {
    if (!pl_reserve(&pool->items, 1, error)) return false;
    if (pool->items.count == 0 &&
        (pool->descriptor = memfd_create("puzzlelab-pool", MFD_CLOEXEC)) < 0)
        return fail_to("create", error);
    item.offset = pool->bytes;
    pool->items.items[pool->items.count++] = item;
    pool->bytes += (item.bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return pl_write_at(pool->descriptor, data, item.bytes, item.offset) || fail_to("store", error);
}

bool pl_pool_add(pl_pool *pool, const pl_given *given, pl_error *error) {
    const pl_workload *w = pool->workload;
    const pl_instance *instance = &given->instance;
    if (pool->items.count == PL_MOST_INSTANCES && given->file)
        return pl_fail_at(error, given->file, given->line, "a case can hold at most %d instances",
                          PL_MOST_INSTANCES);
    if (!w->methods->valid(w, instance))
        return pl_fail(error, PL_CANNOT_RUN, "a generator made an invalid %s instance", w->name);
    if (!pool->accepted) {
        pool->hash = XXH3_64bits(w->name, strlen(w->name));
        pool->as_arguments = calloc(PL_MOST_SIGNATURES, sizeof *pool);
        pool->accepted = json_object();
    }
    if (!pool->as_arguments || !pool->accepted) return pl_fail_memory(error);

    pl_pool_item item = {.bytes = instance->bytes,
                         .size = w->methods->size(w, instance->data),
                         .line = given->line,
                         .claim_is_loose = given->claim_is_loose};
    pool->hash = XXH3_64bits_withSeed(instance->data, instance->bytes, pool->hash);
    if (item.size > pool->largest_size) pool->largest_size = item.size;
    if (!store(pool, instance->data, item, error)) return false;
    if (!given->claim) return true;
    char *claim = strdup(given->claim);
    pool->items.items[pool->items.count - 1].claim = claim;
    return claim || pl_fail_memory(error);
}

const char *pl_right_answer(const pl_pool *pool, size_t index) {
    const pl_pool_item *item = &pool->items.items[index];
    bool by_claim = !item->answer || (item->claim && pool->workload->methods->claims_come_first);
    return by_claim ? item->claim : item->answer;
}

const pl_pool *pl_pool_as_arguments(const pl_pool *pool, const pl_signature *signature,
                                    pl_error *error) {
    if (pool->workload->methods->instances_are_arguments) return pool;
    const pl_generator *generator = pool->workload->generator;
    pl_pool *own = &pool->as_arguments[signature - generator->judge->signatures];
    own->workload = pool->workload;
    if (own->items.count == pool->items.count) return own;
    pl_pool_view view = {0};
    bool ok = pl_pool_map(pool->descriptor, &view, error);
    for (size_t i = 0; ok && i < view.count; i++) {
        char *text = pl_arguments_for(generator, signature, pl_pool_instance(&view, i));
        ok = text ? store(own, text, (pl_pool_item){.bytes = strlen(text) + 1}, error)
                  : pl_fail_memory(error);
        free(text);
    }
    pl_pool_unmap(&view);
    if (ok && pl_pool_publish(own, error)) return own;
    pl_pool_free(own);
    return NULL;
}

bool pl_pool_publish(const pl_pool *pool, pl_error *error) {
    uint64_t count = pool->items.count;
    pl_slot *slots = calloc(count, sizeof *slots);
    if (!slots) return pl_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        /* A solution's kernel gives 0, as its answers go by a file. */
        const char *right =
            pool->workload->methods->instances_are_arguments ? NULL : pl_right_answer(pool, i);
        slots[i] = (pl_slot){pool->items.items[i].offset, right ? strtol(right, NULL, 10) : 0};
    }
    size_t bytes = count * sizeof *slots;
    bool ok = (pl_write_at(pool->descriptor, slots, bytes, pool->bytes) &&
               pl_write_at(pool->descriptor, &count, sizeof count, pool->bytes + bytes)) ||
              fail_to("store", error);
    free(slots);
    return ok;
}

bool pl_pool_fetch(const pl_pool *pool, size_t index, pl_instance *instance, pl_error *error) {
    const pl_pool_item *item = &pool->items.items[index];
    if (!pl_instance_allocate(instance, item->bytes, error)) return false;
    ssize_t got = pread(pool->descriptor, instance->data, item->bytes, (off_t)item->offset);
    return got == (ssize_t)item->bytes || fail_to("read", error);
}

void pl_pool_free_copies(pl_pool *pool) {
    for (size_t i = 0; pool->as_arguments && i < PL_MOST_SIGNATURES; i++)
        pl_pool_free(&pool->as_arguments[i]);
}

void pl_pool_free(pl_pool *pool) {
    if (pool->items.count > 0) close(pool->descriptor);
    for (size_t i = 0; i < pool->items.count; i++) {
        free(pool->items.items[i].claim);
        free(pool->items.items[i].answer);
    }
    pl_pool_free_copies(pool);
    free(pool->as_arguments);
    json_decref(pool->accepted);
    free(pool->items.items);
    *pool = (pl_pool){.workload = pool->workload};
}

bool pl_pool_map(int descriptor, pl_pool_view *view, pl_error *error) {
    struct stat file;
    if (fstat(descriptor, &file) != 0) return fail_to("map", error);
    size_t bytes = (size_t)file.st_size;
    /* Populated now, so that no solve pays for the page faults. */
    const char *memory = mmap(NULL, bytes, PROT_READ, MAP_SHARED | MAP_POPULATE, descriptor, 0);
    if (memory == MAP_FAILED) return fail_to("map", error);
    const uint64_t *count = (const uint64_t *)(memory + bytes) - 1;
    *view = (pl_pool_view){memory, bytes, *count, (const pl_slot *)count - *count};
    return true;
}

void pl_pool_unmap(pl_pool_view *view) {
    if (view->memory) munmap((void *)view->memory, view->bytes);
    *view = (pl_pool_view){0};
}
