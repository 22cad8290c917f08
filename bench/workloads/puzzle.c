#include "bench/workloads/puzzle.h"

#include <math.h>
#include <stdlib.h>

#include "bench/workloads/pool.h"

typedef struct {
    pl_workload workload;
    pl_reference reference;
} puzzle_workload;

static bool valid(const pl_workload *w, const pl_instance *instance) {
    return w->generator->puzzle->valid(instance->data, instance->bytes);
}

static uint32_t size_of(const pl_workload *w, const void *instance) {
    return w->generator->puzzle->size(instance);
}

static uint64_t states_at(const pl_workload *w, uint32_t size) {
    return w->generator->puzzle->states(size);
}

static const char *beyond_limits(const pl_workload *w, const void *instance) {
    return w->generator->judge->beyond_limits(instance);
}

static pl_simplification simplify(const pl_workload *w, pl_instance *instance, size_t step) {
    return w->generator->judge->simplify(instance, step);
}

bool pl_answer_as_number(const char *answer, int32_t *number) {
    char *end;
    double value = strtod(answer, &end);
    if (end == answer || *end || !(value >= INT32_MIN && value <= INT32_MAX)) return false;
    *number = (int32_t)value;
    return *number == value;
}

static bool accepts(const pl_pool *pool, size_t index, const char *answer, const char *right,
                    bool *passes, pl_error *error) {
    (void)pool, (void)index, (void)error;
    int32_t given;
    *passes = right && pl_answer_as_number(answer, &given) && given == strtol(right, NULL, 10);
    return true;
}

static const char *complaint(const pl_pool *pool, size_t index, const char *answer) {
    const pl_pool_item *item = &pool->items.items[index];
    const char *given = pl_excerpt_of(answer, NULL);
    if (!item->answer) return pl_text("answered %s", given);
    if (item->claim && strcmp(item->claim, item->answer) != 0)
        return pl_text("answered %s; the file expects %s, the reference gives %s", given,
                       item->claim, item->answer);
    return pl_text("answered %s, not %s", given, item->answer);
}

static void write_instance(const pl_workload *w, const void *instance, const char *expected,
                           FILE *out) {
    pl_write_instance(w->generator, instance, expected, out);
}

static bool show(const pl_workload *w, const pl_signature *signature, const void *instance,
                 FILE *out, pl_error *error) {
    if (signature) return pl_write_test_case(w->generator, signature, instance, out, error);
    write_instance(w, instance, NULL, out);
    return true;
}

void pl_print_path(const pl_puzzle *puzzle, const void *instance, const pl_path *path, FILE *out) {
    for (size_t step = 0; step < path->length; step++) {
        char text[PL_STEP_TEXT_BYTES];
        puzzle->describe_step(instance, path, step, text);
        fprintf(out, "%s%s", step ? " -> " : "", text);
    }
}

static bool explain(const pl_workload *w, const void *instance, FILE *out, pl_error *error) {
    const pl_puzzle *puzzle = w->generator->puzzle;
    pl_path path = {0};
    int32_t length = puzzle->path(instance, &path);
    if (length == PL_OUT_OF_MEMORY) return pl_fail_memory(error);
    fputs(length == PL_NO_PATH ? "right path:   there is none" : "right path:   ", out);
    pl_print_path(puzzle, instance, &path, out);
    fputc('\n', out);
    free(path.states);
    return true;
}

static const pl_workload_methods methods = {
    .claims_come_first = true,
    .knows_its_rules = true,
    .valid = valid,
    .size = size_of,
    .states = states_at,
    .beyond_limits = beyond_limits,
    .simplify = simplify,
    .accepts = accepts,
    .complaint = complaint,
    .write = write_instance,
    .show = show,
    .explain = explain,
};

const pl_workload *pl_puzzle_workload(const pl_generator *generator) {
    static puzzle_workload all[PL_MOST_PUZZLES];
    puzzle_workload *own = all;
    while (own->workload.generator && own->workload.generator != generator) own++;
    if (own->workload.generator) return &own->workload;

    own->reference = (pl_reference){pl_solver_in_role(generator->puzzle, PL_REFERENCE), NULL,
                                    INFINITY, INFINITY};
    own->workload = (pl_workload){.methods = &methods,
                                  .name = generator->puzzle->name,
                                  .generator = generator,
                                  .solvers = generator->puzzle->solvers,
                                  .can_shrink = generator->judge,
                                  .checker.method = PL_CHECK_EXACT,
                                  .references = {&own->reference, 1, 1},
                                  .trusts_its_reference = true};
    return &own->workload;
}
