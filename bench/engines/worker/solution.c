#include "bench/engines/worker/solution.h"

#include <dlfcn.h>
#include <malloc.h>
#include <xxhash.h>

#include "bench/build/library.h"
#include "bench/engines/worker/pointers.h"
#include "generators/problem/json.h"

struct pl_loaded_solution {
    const pl_solution *code;
    pl_input in;
    pl_output out;
    PL_ARRAY(uint64_t) told; /* for each instance, a hash of its last answer */

    /* Of results in C, by their top and by their first row. */
    const void *last[2];
    size_t returned;
    bool reuses_memory, heap_is_tuned;
};

pl_loaded_solution *pl_load_solution(const char *library, const char *answers, pl_kernel *kernel,
                                     pl_error *error) {
    void *handle = pl_open_library(library, error);
    if (!handle) return NULL;
    pl_loaded_solution *s = calloc(1, sizeof *s);
    if (s)
        *s = (pl_loaded_solution){.code = dlsym(handle, "pl_judge_solution"),
                                  .in.answers = fopen(answers, "ae")};
    if (s && s->code && s->in.answers) {
        kernel->solve = s->code->call;
        return s;
    }
    pl_error_set(error, PL_CANNOT_RUN, "%s is damaged; remove it", library);
    if (s && s->in.answers) fclose(s->in.answers);
    free(s);
    return NULL;
}

void *pl_make_arguments(pl_loaded_solution *s, const char *arguments) {
    s->in.arguments = arguments;
    s->in.at = arguments + 1;
    if (s->code->types) return pl_make_pointers(s->code, &s->in);
    if (pl_json_length(arguments) != s->code->parameters)
        pl_refuse_arguments(&s->in, "it takes %u arguments, not %zu", s->code->parameters,
                            pl_json_length(arguments));
    return s->code->make(&pl_worker_host, &s->in);
}

static void watch_returned_memory(pl_loaded_solution *s, const void *made) {
    const void *memory[2];
    pl_returned_memory(s->code, made, memory);
    for (size_t i = 0; i < 2; i++) {
        Dl_info library;
        s->reuses_memory |= memory[i] && (memory[i] == s->last[i] ||
                                          (s->returned < 2 && dladdr(memory[i], &library)));
        if (memory[i]) s->last[i] = memory[i];
    }
    s->returned += *memory != NULL;
}

void pl_take_answer(pl_loaded_solution *s, void *made, size_t instance) {
    pl_error unreported;
    s->out.text.count = 0;
    if (s->code->types) {
        pl_answer_from_pointers(s->code, &s->out, made);
        watch_returned_memory(s, made);
        pl_drop_pointers(made);
    } else {
        s->code->answer(&pl_worker_host, &s->out, made);
        s->code->drop(made);
    }
    while (s->told.count <= instance)
        if (!pl_append(&s->told, 0, &unreported)) abort();
    uint64_t hash = XXH3_64bits(s->out.text.items, s->out.text.count);
    if (hash != s->told.items[instance])
        fprintf(s->in.answers, "%zu %s\n", instance, s->out.text.items);
    s->told.items[instance] = hash;
}

void pl_flush_answers(pl_loaded_solution *s, bool forget) {
    if (fflush(s->in.answers) != 0) abort();
    if (forget) s->told.count = 0;
}

bool pl_answers_can_wait(const pl_loaded_solution *s) {
    return !s->code->types || pl_pointers_of(*s->code->types) == 0 ||
           (s->returned >= 2 && !s->reuses_memory);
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
