/* A case's instances and their right answers, in a memory file that workers map. */
#ifndef PL_BENCH_WORKLOADS_POOL_H
#define PL_BENCH_WORKLOADS_POOL_H

#include "bench/workloads/workload.h"
#include "generators/reader/reader.h"

#include <jansson.h>

enum { PL_MOST_INSTANCES = 1000000 };

/* The file holds the instances, each on a cache line of its own, then a slot for each, and last
 * their number as a uint64_t. This layout is part of the worker protocol. */
typedef struct {
    uint64_t offset;
    int64_t answer;
} pl_slot;

typedef struct {
    uint64_t offset, bytes;
    uint32_t size;
    size_t line;          /* in its file; 0 if it was generated */
    char *claim, *answer; /* the file's and a reference's, owned; either may be NULL */
    bool claim_is_loose;
    const pl_reference *answered_by;
} pl_pool_item;

/* Start from all zeros but for the workload. */
struct pl_pool {
    const pl_workload *workload;
    int descriptor; /* open while there are items */
    uint64_t bytes;
    uint32_t largest_size;
    uint64_t hash; /* of the instances */
    PL_ARRAY(pl_pool_item) items;
    pl_pool *as_arguments; /* one for each signature, once there are items */
    json_t *accepted;      /* hashes of answers that a checker has let pass; likewise */
};

bool pl_pool_add(pl_pool *pool, const pl_given *given, pl_error *error);

/* The same as a pl_instance_handler. */
static inline bool pl_add_to_pool(void *pool, const pl_given *given, pl_error *error) {
    return pl_pool_add(pool, given, error);
}

/* Writes the slots. Call it before starting a worker, and again once the answers are known. */
bool pl_pool_publish(const pl_pool *pool, pl_error *error);

/* The same instances as a solution's arguments, published. NULL on failure. */
const pl_pool *pl_pool_as_arguments(const pl_pool *pool, const pl_signature *signature,
                                    pl_error *error);

/* Copies an instance out. */
bool pl_pool_fetch(const pl_pool *pool, size_t index, pl_instance *instance, pl_error *error);

/* The second frees only what pl_pool_as_arguments made. Either leaves the pool fit for use. */
void pl_pool_free(pl_pool *pool);
void pl_pool_free_copies(pl_pool *pool);

/* What a solver is held to, or NULL if nothing is known. */
const char *pl_right_answer(const pl_pool *pool, size_t index);

/* The reference's if there is one, whatever the file claims. */
static inline const char *pl_best_answer(const pl_pool_item *item) {
    return item->answer ? item->answer : item->claim;
}

/* A published pool, mapped read-only. */
typedef struct {
    const char *memory;
    size_t bytes, count;
    const pl_slot *slots;
} pl_pool_view;

bool pl_pool_map(int descriptor, pl_pool_view *view, pl_error *error);
void pl_pool_unmap(pl_pool_view *view);

static inline const void *pl_pool_instance(const pl_pool_view *view, size_t index) {
    return view->memory + view->slots[index].offset;
}

#endif
