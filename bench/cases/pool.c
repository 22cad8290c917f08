#include "bench/cases/pool.h"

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

bool pl_pool_add(pl_pool *pool, const pl_entry *entry, pl_error *error) {
    const pl_puzzle *puzzle = entry->generator->puzzle;
    const pl_instance *instance = &entry->instance;
    if (!puzzle->valid(instance->data, instance->bytes))
        return pl_fail(error, PL_CANNOT_RUN, "a generator made an invalid %s instance",
                       puzzle->name);
    if (!pl_reserve(&pool->items, 1, error)) return false;
    if (pool->items.count == 0) {
        pool->generator = entry->generator;
        pool->workload = XXH3_64bits(puzzle->name, strlen(puzzle->name));
        pool->descriptor = memfd_create("puzzlelab-pool", MFD_CLOEXEC);
        if (pool->descriptor < 0) return fail_to("create", error);
    }
    uint64_t offset = pool->bytes;
    pool->items.items[pool->items.count++] = (pl_pool_item){
        offset, instance->bytes, entry->line, entry->has_expected, entry->expected, 0};
    pool->bytes += (instance->bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    pool->workload = XXH3_64bits_withSeed(instance->data, instance->bytes, pool->workload);
    if (puzzle->size(instance->data) > pool->largest_size)
        pool->largest_size = puzzle->size(instance->data);
    return pl_write_at(pool->descriptor, instance->data, instance->bytes, offset) ||
           fail_to("store", error);
}

bool pl_pool_publish(const pl_pool *pool, pl_error *error) {
    uint64_t count = pool->items.count;
    pl_slot *slots = calloc(count, sizeof *slots);
    if (!slots) return pl_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        slots[i] = (pl_slot){pool->items.items[i].offset, pl_right_answer(&pool->items.items[i])};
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

void pl_pool_free(pl_pool *pool) {
    if (pool->items.count > 0) close(pool->descriptor);
    free(pool->items.items);
    *pool = (pl_pool){0};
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
