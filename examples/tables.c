/* Three ways to look a key up, raced at three sizes:
 *
 *     puzzlelab bench --gbench tables.c --variants
 *
 * Or, as an ordinary Google Benchmark program:
 *
 *     cc -O2 tables.c $(pkg-config --cflags --libs puzzlelab-benchmark) -o tables && ./tables
 */
#include <puzzlelab_benchmark.h>
#include <stdlib.h>

/* Too many for the branch predictor to learn. */
enum { QUERIES = 1 << 16 };

typedef struct {
    uint32_t *keys; /* never 0, which marks a free slot */
    size_t count;
} table;

/* The keys are the first odd numbers, so half of all queries miss. */
static uint32_t key_at(size_t i) {
    return (uint32_t)(2 * i + 1);
}

static table sorted_array(size_t count) {
    table t = {(uint32_t *)calloc(count, sizeof *t.keys), count};
    for (size_t i = 0; t.keys && i < count; i++) t.keys[i] = key_at(i);
    return t;
}

static bool scan(const table *t, uint32_t key) {
    for (size_t i = 0; i < t->count; i++)
        if (t->keys[i] == key) return true;
    return false;
}

static bool bisect(const table *t, uint32_t key) {
    size_t low = 0, high = t->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (t->keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < t->count && t->keys[low] == key;
}

/* The key's slot, or the free one where it would go. */
static size_t slot_of(const table *t, uint32_t key) {
    size_t slot = (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (t->count - 1);
    while (t->keys[slot] && t->keys[slot] != key) slot = (slot + 1) & (t->count - 1);
    return slot;
}

static table hash_table(size_t count) {
    size_t slots = 1;
    while (slots < 2 * count) slots *= 2;
    table t = {(uint32_t *)calloc(slots, sizeof *t.keys), slots};
    for (size_t i = 0; t.keys && i < count; i++) t.keys[slot_of(&t, key_at(i))] = key_at(i);
    return t;
}

static bool probe(const table *t, uint32_t key) {
    return t->keys[slot_of(t, key)] != 0;
}

/* Inlined, so that each benchmark gets a loop of its own with a direct call. */
__attribute__((always_inline)) static inline void
time_lookups(pl_benchmark_state *state, table (*make)(size_t),
             bool (*has)(const table *, uint32_t)) {
    static uint32_t queries[QUERIES];
    size_t count = pl_range(state);
    uint64_t random = 1;
    for (size_t i = 0; i < QUERIES; i++) {
        random = random * UINT64_C(6364136223846793005) + 1;
        queries[i] = (uint32_t)((random >> 32) % (2 * count) + 1);
    }
    table t = make(count);
    if (!t.keys)
        pl_skip_with_error(state, "out of memory");
    else if (!has(&t, key_at(count - 1)) || has(&t, 2))
        pl_skip_with_error(state, "wrong answer");

    /* Only this loop is timed. */
    for (size_t i = 0; pl_keep_running(state); i++)
        pl_do_not_optimize(has(&t, queries[i % QUERIES]));

    pl_set_items_processed(state, pl_iterations(state));
    free(t.keys);
}

static void linear(pl_benchmark_state *state) {
    time_lookups(state, sorted_array, scan);
}
PL_BENCHMARK(linear, 8, 128, 4096);

static void binary(pl_benchmark_state *state) {
    time_lookups(state, sorted_array, bisect);
}
PL_BENCHMARK(binary, 8, 128, 4096);

static void hashed(pl_benchmark_state *state) {
    time_lookups(state, hash_table, probe);
}
PL_BENCHMARK(hashed, 8, 128, 4096);
