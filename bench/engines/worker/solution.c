#include "bench/engines/worker/solution.h"

#include <dlfcn.h>
#include <malloc.h>
#include <xxhash.h>

#include "bench/build/library.h"
#include "bench/engines/worker/callee.h"
#include "bench/engines/worker/nodes.h"
#include "generators/problem/json.h"

/* Of a pool's text. A larger one is not held a second time by each worker. */
enum { MOST_KEPT_BYTES = 256 << 20 };

/* A call's arguments before it. */
typedef struct {
    pl_value_hashes hashes;
    pl_made_nodes nodes; /* owned */
} watched_call;

/* And after it, to be repeated. */
typedef struct {
    uint64_t hash; /* of all that the call could change */
    pl_made_nodes nodes;
} kept_call;

struct pl_loaded_solution {
    pl_callee callee;
    PL_ARRAY(uint64_t) told; /* for each instance, a hash of its last answer */

    /* Before the calls that are made and not yet taken, in order, where a change matters. */
    PL_ARRAY(watched_call) before;
    size_t taken;

    enum { NOT_YET_KEEPING, KEEPING, NEVER_KEEPING } keeping;
    bool is_quick;
    void **kept;      /* by instance */
    kept_call *after; /* likewise */

    /* Of results in C, by their top and by their first row. */
    const void *last[2];
    size_t returned;
    bool takes_nodes;
    bool reuses_memory, heap_is_tuned;
};

enum { KEPT_HEAP_BYTES = 32 << 20 };

/* Dropping arguments would hand pages back for the calls to fault in again. A negative number keeps
 * all of them. */
static void tune_heap(pl_loaded_solution *s, int spare_bytes) {
    if (s->heap_is_tuned) return;
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES);
    mallopt(M_TRIM_THRESHOLD, spare_bytes);
    s->heap_is_tuned = true;
}

pl_loaded_solution *pl_load_solution(const char *library, const char *answers,
                                     const pl_calling *calling, pl_kernel *kernel,
                                     pl_error *error) {
    void *handle = pl_open_library(library, error);
    if (!handle) return NULL;
    pl_loaded_solution *s = calloc(1, sizeof *s);
    if (s)
        *s = (pl_loaded_solution){.callee.code = dlsym(handle, "pl_judge_solution"),
                                  .callee.in.answers = fopen(answers, "ae")};
    if (s && s->callee.code && s->callee.in.answers) {
        kernel->solve = s->callee.code->call;
        s->callee.caller = (pl_caller){s->callee.code->marked_types + PL_MARK_WORDS,
                                       s->callee.code->parameters, .calling = *calling};
        for (size_t slot = 1; slot <= s->callee.code->parameters; slot++) {
            s->callee.has_outputs |= pl_is_made_part(pl_part_in(&s->callee.caller, slot));
            s->takes_nodes |= pl_has_nodes(s->callee.caller.types[slot]);
        }
        return s;
    }
    pl_error_set(error, PL_CANNOT_RUN, "%s is damaged; remove it", library);
    if (s && s->callee.in.answers) fclose(s->callee.in.answers);
    free(s);
    return NULL;
}

static bool watches_changes(const pl_loaded_solution *s) {
    return s->keeping == KEEPING || (s->keeping == NEVER_KEEPING && s->takes_nodes) ||
           pl_form_of(&s->callee)->result == PL_FORM_IS_BEING_LEARNT;
}

void *pl_make_arguments(pl_loaded_solution *s, const char *arguments) {
    s->callee.in.arguments = arguments;
    s->callee.in.at = arguments + 1;
    size_t values = pl_json_length(arguments);
    const pl_calling *calling = &s->callee.caller.calling;
    if (values < calling->values || values > calling->values + calling->optional_values)
        pl_refuse_arguments(&s->callee.in, "it has %zu arguments, where the first instance has %u",
                            values, calling->values);
    s->callee.caller.packs_lists = s->keeping == KEEPING;
    pl_made_nodes *nodes = &s->callee.in.nodes;
    nodes->count = 0;
    void *made = pl_takes_pointers(&s->callee)
                     ? pl_make_pointers(&s->callee.caller, &s->callee.in)
                     : s->callee.code->make(&pl_worker_host, &s->callee.in, (unsigned)values);
    s->callee.out.names_nodes = s->callee.in.names_nodes && pl_has_nodes(*s->callee.caller.types);
    /* Nodes are looked at after the call, even if it frees them. */
    if (s->takes_nodes) tune_heap(s, -1);
    if (s->taken == s->before.count) s->taken = s->before.count = 0;
    if (!watches_changes(s)) return made;
    watched_call before = {pl_hash_values(&s->callee, made, nodes), *nodes};
    *nodes = (pl_made_nodes){0};
    pl_error unreported;
    if (!pl_append(&s->before, before, &unreported)) abort();
    return made;
}

/* A bit for each of the instance's values. All of them, if they were not watched. Free the nodes'
 * list. */
static uint32_t take_changes(pl_loaded_solution *s, const void *made, pl_made_nodes *nodes) {
    if (s->taken == s->before.count) return UINT32_MAX;
    watched_call before = s->before.items[s->taken++];
    *nodes = before.nodes;
    pl_value_hashes after = pl_hash_values(&s->callee, made, nodes);
    uint32_t changed = 0;
    for (size_t i = 0; i < PL_MOST_ARGUMENTS; i++)
        changed |= (uint32_t)(before.hashes.values[i] != after.values[i]) << i;
    return changed;
}

static bool returns_nodes(const pl_loaded_solution *s) {
    return pl_has_nodes(*s->callee.caller.types) && pl_depth_of(*s->callee.caller.types) == 0;
}

static bool may_return_memory(const pl_loaded_solution *s) {
    return returns_nodes(s) ||
           (pl_takes_pointers(&s->callee) && pl_depth_of(*s->callee.caller.types) > 0);
}

/* Returns whether the result is such memory. */
static bool watch_returned_memory(pl_loaded_solution *s, const void *made) {
    const void *memory[2] = {NULL};
    if (returns_nodes(s))
        memcpy(memory, made, sizeof *memory);
    else
        pl_returned_memory(&s->callee.caller, made, memory);
    for (size_t i = 0; i < 2; i++) {
        Dl_info library;
        s->reuses_memory |= memory[i] && (memory[i] == s->last[i] ||
                                          (s->returned < 2 && dladdr(memory[i], &library)));
        if (memory[i]) s->last[i] = memory[i];
    }
    s->returned += *memory != NULL;
    return *memory;
}

static void drop(const pl_loaded_solution *s, void *made) {
    if (made) (pl_takes_pointers(&s->callee) ? pl_drop_pointers : s->callee.code->drop)(made);
}

static void tell(pl_loaded_solution *s, size_t instance) {
    pl_error unreported;
    while (s->told.count <= instance)
        if (!pl_append(&s->told, 0, &unreported)) abort();
    const char *answer = s->callee.out.flaw ? s->callee.out.flaw : s->callee.out.text.items;
    s->callee.out.flaw = NULL;
    uint64_t hash = XXH3_64bits(answer, strlen(answer));
    if (hash != s->told.items[instance])
        fprintf(s->callee.in.answers, "%zu %s\n", instance, answer);
    s->told.items[instance] = hash;
}

void pl_take_answer(pl_loaded_solution *s, void *made, size_t instance) {
    pl_made_nodes nodes = {0};
    uint32_t changed = take_changes(s, made, &nodes);
    if (s->callee.has_outputs) pl_measure_outputs(&s->callee.caller, made);
    if (pl_form_of(&s->callee)->result == PL_FORM_IS_BEING_LEARNT)
        pl_write_all_parts(&s->callee, made, changed);
    else
        pl_write_answer(&s->callee, made);
    tell(s, instance);

    bool returned_memory = may_return_memory(s) && watch_returned_memory(s, made);
    if (s->keeping == KEEPING && (changed || returned_memory)) s->keeping = NEVER_KEEPING;
    if (s->keeping != KEEPING) {
        drop(s, made);
        if (s->keeping == NEVER_KEEPING) pl_reuse_nodes(&s->callee.in, &nodes);
        free(nodes.items);
        return;
    }
    drop(s, s->kept[instance]);
    s->kept[instance] = made;
    free(s->after[instance].nodes.items);
    s->after[instance] = (kept_call){pl_hash_writable(&s->callee, made, &nodes), nodes};
}

uint64_t pl_bytes_in_nodes(const pl_loaded_solution *s) {
    enum { SMALLEST_BLOCK_BYTES = 32 };
    return s->callee.in.allocated_nodes * SMALLEST_BLOCK_BYTES;
}

void pl_flush_answers(pl_loaded_solution *s, bool forget) {
    if (fflush(s->callee.in.answers) != 0) abort();
    if (forget) s->told.count = 0;
}

bool pl_answers_can_wait(const pl_loaded_solution *s) {
    if (s->callee.has_outputs) return false;
    return !may_return_memory(s) || (s->returned >= 2 && !s->reuses_memory);
}

/* Results in C are never freed. */
void pl_warm_heap(pl_loaded_solution *s, size_t calls) {
    enum { BYTES_A_CHARACTER = 2, BYTES_A_NODE_CHARACTER = 16, LEAST_BYTES = 32 };
    tune_heap(s, 2 * KEPT_HEAP_BYTES);
    size_t each = returns_nodes(s) ? BYTES_A_NODE_CHARACTER : BYTES_A_CHARACTER;
    size_t bytes = calls * (each * s->callee.out.text.count + LEAST_BYTES);
    volatile char *pages =
        s->returned > 0 && !s->reuses_memory && bytes < KEPT_HEAP_BYTES ? malloc(bytes) : NULL;
    for (size_t i = 0; pages && i < bytes; i += 64) pages[i] = 0;
    free((void *)pages);
}

/* A list that is returned must be looked at after each call, and an output that the reference reads
 * must be filled before it. */
static bool could_repeat(const pl_loaded_solution *s) {
    for (size_t slot = 1; slot <= s->callee.code->parameters; slot++) {
        pl_passing own = s->callee.caller.calling.passings.slots[slot];
        bool is_a_cell =
            own.what == PL_AN_OUTPUT ? own.of > 0 : own.what != PL_A_VALUE && own.of == 0;
        if (is_a_cell) return false;
    }
    return !(*s->callee.caller.types & PL_CONTAINER_TYPE) && !returns_nodes(s) &&
           (!s->callee.has_outputs || !pl_form_of(&s->callee)->reads_outputs);
}

bool pl_keep_arguments(pl_loaded_solution *s, const pl_pool_view *pool) {
    if (s->keeping != NOT_YET_KEEPING) return s->keeping == KEEPING;
    s->keeping = NEVER_KEEPING;
    if (pool->bytes > MOST_KEPT_BYTES || !could_repeat(s)) return false;
    s->kept = calloc(pool->count, sizeof *s->kept);
    s->after = calloc(pool->count, sizeof *s->after);
    if (s->kept && s->after) s->keeping = KEEPING;
    return s->keeping == KEEPING;
}

bool pl_can_repeat(const pl_loaded_solution *s, size_t first, size_t count) {
    for (size_t i = first; s->keeping == KEEPING && i < first + count; i++)
        if (!s->kept[i]) return false;
    return s->keeping == KEEPING;
}

void pl_warm_arguments(const pl_loaded_solution *s, size_t instance) {
    if (s->callee.has_outputs) pl_unwrite_outputs(&s->callee.caller, s->kept[instance]);
    pl_hash_values(&s->callee, s->kept[instance], &s->after[instance].nodes);
}

void pl_note_pace(pl_loaded_solution *s, double call_seconds) {
    s->is_quick = call_seconds < 1e-6;
}

bool pl_reads_little(const pl_loaded_solution *s) {
    return s->is_quick;
}

bool pl_has_made_outputs(const pl_loaded_solution *s) {
    return s->callee.has_outputs;
}

const void *pl_kept_arguments(const pl_loaded_solution *s, size_t instance) {
    return s->keeping == KEEPING ? s->kept[instance] : NULL;
}

bool pl_repeat_calls(pl_loaded_solution *s, size_t first, pl_repetition what) {
    what.pl_made = s->kept + first;
    return s->callee.code->repeat(&what);
}

bool pl_end_repeating(pl_loaded_solution *s, size_t instance, bool results_agreed) {
    for (size_t i = 0; i < PL_MOST_OUTPUTS; i++)
        s->callee.caller.rooms[i].dirty = s->callee.caller.rooms[i].size;
    void *made = s->kept[instance];
    const kept_call *after = &s->after[instance];
    if (results_agreed && pl_hash_writable(&s->callee, made, &after->nodes) == after->hash)
        return true;
    s->keeping = NEVER_KEEPING;
    pl_write_answer(&s->callee, made);
    tell(s, instance);
    return false;
}
