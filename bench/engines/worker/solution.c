#include "bench/engines/worker/solution.h"

#include <dlfcn.h>
#include <malloc.h>
#include <xxhash.h>

#include "bench/build/library.h"
#include "bench/engines/worker/pointers.h"
#include "generators/problem/json.h"

/* Of a pool's text. A larger one is not held a second time by each worker. */
enum { MOST_KEPT_BYTES = 256 << 20 };

/* Of each value of an instance. */
typedef struct {
    uint64_t values[PL_MOST_ARGUMENTS];
} hashes;

struct pl_loaded_solution {
    const pl_solution *code;
    pl_caller caller;
    bool has_outputs; /* that the lab makes */
    pl_input in;
    pl_output out;
    PL_ARRAY(uint64_t) told; /* for each instance, a hash of its last answer */

    /* Before the calls that are made and not yet taken, in order, where a change matters. */
    PL_ARRAY(hashes) before;
    size_t taken;

    enum { NOT_YET_KEEPING, KEEPING, NEVER_KEEPING } keeping;
    bool is_quick;
    void **kept;     /* by instance */
    uint64_t *after; /* likewise: a hash of all that its call could change */

    /* Of results in C, by their top and by their first row. */
    const void *last[2];
    size_t returned;
    bool reuses_memory, heap_is_tuned;
};

static bool takes_pointers(const pl_loaded_solution *s) {
    return !s->code->make;
}

static const pl_answer_form *form_of(const pl_loaded_solution *s) {
    return &s->caller.calling.form;
}

static bool is_an_output(size_t part) {
    return part >= PL_MOST_ARGUMENTS && part < PL_PARTS;
}

pl_loaded_solution *pl_load_solution(const char *library, const char *answers,
                                     const pl_calling *calling, pl_kernel *kernel,
                                     pl_error *error) {
    void *handle = pl_open_library(library, error);
    if (!handle) return NULL;
    pl_loaded_solution *s = calloc(1, sizeof *s);
    if (s)
        *s = (pl_loaded_solution){.code = dlsym(handle, "pl_judge_solution"),
                                  .in.answers = fopen(answers, "ae")};
    if (s && s->code && s->in.answers) {
        kernel->solve = s->code->call;
        s->caller = (pl_caller){s->code->marked_types + PL_MARK_WORDS, s->code->parameters,
                                .calling = *calling};
        for (size_t slot = 1; slot <= s->code->parameters; slot++)
            s->has_outputs |= is_an_output(pl_part_in(&s->caller, slot));
        return s;
    }
    pl_error_set(error, PL_CANNOT_RUN, "%s is damaged; remove it", library);
    if (s && s->in.answers) fclose(s->in.answers);
    free(s);
    return NULL;
}

static void write_slot(const pl_loaded_solution *s, pl_output *out, const void *made, size_t slot) {
    if (takes_pointers(s))
        pl_write_slot(&s->caller, &s->in, out, made, slot);
    else
        s->code->write(&pl_worker_host, out, made, (unsigned)slot);
}

/* Even those that are const, since a cast can take that away. */
static hashes hash_values(const pl_loaded_solution *s, const void *made) {
    hashes all = {0};
    for (size_t slot = 1; slot <= s->code->parameters; slot++) {
        size_t part = pl_part_in(&s->caller, slot);
        if (part >= PL_MOST_ARGUMENTS) continue;
        pl_output out = {.only_hashes = true};
        write_slot(s, &out, made, slot);
        all.values[part] = out.hash;
    }
    return all;
}

static bool is_writable(const pl_loaded_solution *s, size_t slot) {
    unsigned type = s->caller.types[slot];
    return pl_depth_of(type) > 0 && !(type & PL_CONST_TYPE) &&
           pl_part_in(&s->caller, slot) < PL_PARTS;
}

static uint64_t hash_writable(const pl_loaded_solution *s, const void *made) {
    pl_output out = {.only_hashes = true};
    for (size_t slot = 1; slot <= s->code->parameters; slot++)
        if (is_writable(s, slot)) write_slot(s, &out, made, slot);
    return out.hash;
}

static bool watches_changes(const pl_loaded_solution *s) {
    return s->keeping == KEEPING || form_of(s)->result == PL_FORM_IS_BEING_LEARNT;
}

void *pl_make_arguments(pl_loaded_solution *s, const char *arguments) {
    s->in.arguments = arguments;
    s->in.at = arguments + 1;
    size_t values = pl_json_length(arguments);
    if (values != s->caller.calling.values)
        pl_refuse_arguments(&s->in, "it has %zu arguments, where the first instance has %u", values,
                            s->caller.calling.values);
    s->caller.packs_lists = s->keeping == KEEPING;
    void *made = takes_pointers(s) ? pl_make_pointers(&s->caller, &s->in)
                                   : s->code->make(&pl_worker_host, &s->in);
    pl_error unreported;
    if (s->taken == s->before.count) s->taken = s->before.count = 0;
    if (watches_changes(s) && !pl_append(&s->before, hash_values(s, made), &unreported)) abort();
    return made;
}

/* A bit for each of the instance's values. All of them, if they were not watched. */
static uint32_t take_changes(pl_loaded_solution *s, const void *made) {
    if (s->taken == s->before.count) return UINT32_MAX;
    hashes before = s->before.items[s->taken++], after = hash_values(s, made);
    uint32_t changed = 0;
    for (size_t i = 0; i < PL_MOST_ARGUMENTS; i++)
        changed |= (uint32_t)(before.values[i] != after.values[i]) << i;
    return changed;
}

static size_t slot_of_part(const pl_loaded_solution *s, size_t part) {
    for (size_t slot = 1; slot <= s->code->parameters; slot++)
        if (pl_part_in(&s->caller, slot) == part) return slot;
    return 0;
}

static bool returns_something(const pl_loaded_solution *s) {
    return *s->caller.types != PL_VOID_KIND;
}

static void write_all_parts(pl_loaded_solution *s, const void *made, uint32_t changed) {
    s->out.text.count = 0;
    pl_worker_host.write_mark(&s->out, '[');
    pl_worker_host.write_mark(&s->out, '[');
    if (returns_something(s)) write_slot(s, &s->out, made, 0);
    pl_worker_host.write_mark(&s->out, ']');
    for (size_t part = 0; part < PL_PARTS; part++) {
        size_t slot = slot_of_part(s, part);
        pl_worker_host.write_mark(&s->out, '[');
        bool is_changed = slot && !is_an_output(part) && changed >> part & 1;
        if (is_changed && returns_something(s))
            pl_worker_host.write_string(&s->out, "", 0);
        else if (is_changed || (slot && is_an_output(part)))
            write_slot(s, &s->out, made, slot);
        pl_worker_host.write_mark(&s->out, ']');
    }
    pl_worker_host.write_mark(&s->out, ']');
}

/* Where the form has no parts, or none that this solution has. */
static size_t usual_slot(const pl_loaded_solution *s) {
    if (returns_something(s)) return 0;
    for (size_t slot = 1; slot <= s->code->parameters; slot++)
        if (is_writable(s, slot)) return slot;
    return s->code->parameters > 0;
}

static bool is_zero(pl_loaded_solution *s, const void *made) {
    write_slot(s, &s->out, made, 0);
    bool zero = strcmp(s->out.text.items, "0") == 0;
    s->out.text.count = 0;
    return zero;
}

static void write_answer(pl_loaded_solution *s, const void *made) {
    const pl_answer_form *form = form_of(s);
    size_t slots[1 + PL_PARTS] = {0}, count = 0;
    s->out.text.count = 0;
    bool shows_result =
        returns_something(s) && (form->result == PL_RESULT_IS_A_PART ||
                                 (form->result == PL_RESULT_IS_A_STATUS && !is_zero(s, made)));
    count += shows_result;
    /* It returns a new list, where the reference changes the old one. */
    bool returns_instead = pl_depth_of(*s->caller.types) > 0 && !s->has_outputs &&
                           form->result == PL_RESULT_IS_NO_PART;
    for (size_t part = 0; part < PL_PARTS && !returns_instead; part++)
        if (form->parts >> part & 1 && slot_of_part(s, part))
            slots[count++] = slot_of_part(s, part);
    if (count == 0) slots[count++] = usual_slot(s);

    if (count > 1) pl_worker_host.write_mark(&s->out, '[');
    for (size_t i = 0; i < count; i++) write_slot(s, &s->out, made, slots[i]);
    if (count > 1) pl_worker_host.write_mark(&s->out, ']');
}

/* Returns whether the result is such memory. */
static bool watch_returned_memory(pl_loaded_solution *s, const void *made) {
    const void *memory[2];
    pl_returned_memory(&s->caller, made, memory);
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
    if (made) (takes_pointers(s) ? pl_drop_pointers : s->code->drop)(made);
}

static void tell(pl_loaded_solution *s, size_t instance) {
    pl_error unreported;
    while (s->told.count <= instance)
        if (!pl_append(&s->told, 0, &unreported)) abort();
    uint64_t hash = XXH3_64bits(s->out.text.items, s->out.text.count);
    if (hash != s->told.items[instance])
        fprintf(s->in.answers, "%zu %s\n", instance, s->out.text.items);
    s->told.items[instance] = hash;
}

void pl_take_answer(pl_loaded_solution *s, void *made, size_t instance) {
    uint32_t changed = take_changes(s, made);
    if (s->has_outputs) pl_measure_outputs(&s->caller, made);
    if (form_of(s)->result == PL_FORM_IS_BEING_LEARNT)
        write_all_parts(s, made, changed);
    else
        write_answer(s, made);
    tell(s, instance);

    bool returned_memory = takes_pointers(s) && watch_returned_memory(s, made);
    if (s->keeping == KEEPING && (changed || returned_memory)) s->keeping = NEVER_KEEPING;
    if (s->keeping != KEEPING) {
        drop(s, made);
        return;
    }
    drop(s, s->kept[instance]);
    s->kept[instance] = made;
    s->after[instance] = hash_writable(s, made);
}

void pl_flush_answers(pl_loaded_solution *s, bool forget) {
    if (fflush(s->in.answers) != 0) abort();
    if (forget) s->told.count = 0;
}

static bool may_return_memory(const pl_loaded_solution *s) {
    return takes_pointers(s) && pl_depth_of(*s->caller.types) > 0;
}

bool pl_answers_can_wait(const pl_loaded_solution *s) {
    if (s->has_outputs) return false;
    return !may_return_memory(s) || (s->returned >= 2 && !s->reuses_memory);
}

/* Dropping arguments would hand pages back for the calls to fault in again, and results in C are
 * never freed. */
void pl_warm_heap(pl_loaded_solution *s, size_t calls) {
    enum { KEPT_BYTES = 32 << 20, BYTES_A_CHARACTER = 2, LEAST_BYTES = 32 };
    if (!s->heap_is_tuned) {
        mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
        mallopt(M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    }
    s->heap_is_tuned = true;
    size_t bytes = calls * (BYTES_A_CHARACTER * s->out.text.count + LEAST_BYTES);
    volatile char *pages =
        s->returned > 0 && !s->reuses_memory && bytes < KEPT_BYTES ? malloc(bytes) : NULL;
    for (size_t i = 0; pages && i < bytes; i += 64) pages[i] = 0;
    free((void *)pages);
}

/* A list that is returned must be looked at after each call, and an output that the reference reads
 * must be filled before it. */
static bool could_repeat(const pl_loaded_solution *s) {
    for (size_t slot = 1; slot <= s->code->parameters; slot++) {
        pl_passing own = s->caller.calling.passings.slots[slot];
        bool is_a_cell =
            own.what == PL_AN_OUTPUT ? own.of > 0 : own.what != PL_A_VALUE && own.of == 0;
        if (is_a_cell) return false;
    }
    return !(*s->caller.types & PL_CONTAINER_TYPE) &&
           (!s->has_outputs || !form_of(s)->reads_outputs);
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
    if (s->has_outputs) pl_unwrite_outputs(&s->caller, s->kept[instance]);
    hash_values(s, s->kept[instance]);
}

void pl_note_pace(pl_loaded_solution *s, double call_seconds) {
    s->is_quick = call_seconds < 1e-6;
}

bool pl_reads_little(const pl_loaded_solution *s) {
    return s->is_quick;
}

bool pl_has_made_outputs(const pl_loaded_solution *s) {
    return s->has_outputs;
}

const void *pl_kept_arguments(const pl_loaded_solution *s, size_t instance) {
    return s->keeping == KEEPING ? s->kept[instance] : NULL;
}

bool pl_repeat_calls(pl_loaded_solution *s, size_t first, pl_repetition what) {
    what.pl_made = s->kept + first;
    return s->code->repeat(&what);
}

bool pl_end_repeating(pl_loaded_solution *s, size_t instance, bool results_agreed) {
    for (size_t i = 0; i < PL_MOST_OUTPUTS; i++) s->caller.rooms[i].dirty = s->caller.rooms[i].size;
    void *made = s->kept[instance];
    if (results_agreed && hash_writable(s, made) == s->after[instance]) return true;
    s->keeping = NEVER_KEEPING;
    write_answer(s, made);
    tell(s, instance);
    return false;
}
