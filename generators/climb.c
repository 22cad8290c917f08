#include "generators/climb.h"

#include <string.h>

/* A climb starts from one of so many awkward instances, and ends after so many mutations in a row
 * that do not lengthen the path. */
typedef struct {
    uint32_t draws, patience;
} effort;

/* There is a short climb for every so many instances. Few of those start from the largest size, so
 * the last is a long one, with its pick of starts. */
enum { INSTANCES_A_CLIMB = 400 };
static const effort SHORT_CLIMB = {.draws = 1, .patience = 500},
                    LAST_CLIMB = {.draws = 1000, .patience = 3000};

typedef struct {
    const pl_generator *generator;
    pl_random random;
    pl_instance_handler *handle;
    void *context;
    uint64_t handed_on;
    pl_instance best; /* of the present climb */
    int32_t longest;
} search;

/* By the quickest solver. Its answers only steer the search, so none needs to be trusted. */
static bool answer_to(const pl_generator *generator, const void *instance, int32_t *answer,
                      pl_error *error) {
    const pl_solver *solver = pl_solver_in_role(generator->puzzle, PL_AUTO);
    const pl_kernel *kernel = solver->kernels[pl_solver_isa(solver, pl_isa_best())];
    size_t lines = kernel->workspace_bytes(instance) / PL_WORKSPACE_ALIGNMENT + 1;
    void *workspace = aligned_alloc(PL_WORKSPACE_ALIGNMENT, lines * PL_WORKSPACE_ALIGNMENT);
    if (!workspace) return pl_fail_memory(error);
    *answer = kernel->solve(instance, workspace, NULL);
    free(workspace);
    return true;
}

static bool hand_on(search *s, pl_instance instance, pl_error *error) {
    s->handed_on++;
    return s->handle(s->context, &(pl_given){.generator = s->generator, .instance = instance},
                     error);
}

/* Takes an equal one too, so that a climb can cross level ground. Frees the other. */
static void keep_longer(search *s, pl_instance instance, int32_t answer) {
    if (answer < s->longest) {
        free(instance.data);
        return;
    }
    free(s->best.data);
    s->best = instance;
    s->longest = answer;
}

/* The largest has most room for a long path. */
static bool choose_start(search *s, uint32_t percent, uint32_t draws, pl_error *error) {
    bool ok = true;
    s->best.bytes = 0;
    for (uint32_t draw = 0; ok && draw < draws; draw++) {
        pl_instance drawn = {0};
        ok = s->generator->judge->awkward(&s->random, percent, &drawn, error);
        if (!ok || drawn.bytes < s->best.bytes) {
            free(drawn.data);
            continue;
        }
        if (drawn.bytes > s->best.bytes) s->longest = PL_NO_PATH;
        int32_t answer = PL_NO_PATH;
        ok = answer_to(s->generator, drawn.data, &answer, error);
        keep_longer(s, drawn, answer);
    }
    return ok;
}

/* Hands on its start, each new longest, and a few near it that have no path. */
static bool climb(search *s, uint32_t percent, effort spent, pl_error *error) {
    const pl_judge *judge = s->generator->judge;
    int32_t cut_off_at = PL_NO_PATH;
    bool ok = choose_start(s, percent, spent.draws, error) && hand_on(s, s->best, error);
    for (uint32_t in_vain = 0; ok && in_vain < spent.patience; in_vain++) {
        pl_instance next = {0};
        ok = pl_instance_allocate(&next, s->best.bytes, error) &&
             memcpy(next.data, s->best.data, s->best.bytes) &&
             judge->mutate(&s->random, &next, error);
        if (!ok || judge->beyond_limits(next.data)) {
            free(next.data);
            continue;
        }
        int32_t answer = PL_NO_PATH;
        ok = answer_to(s->generator, next.data, &answer, error);
        bool cut_off = answer == PL_NO_PATH && s->longest > 2 * cut_off_at;
        if (cut_off) cut_off_at = s->longest < 0 ? 0 : s->longest;
        if (ok && (answer > s->longest || cut_off)) ok = hand_on(s, next, error);
        if (answer > s->longest) in_vain = 0;
        keep_longer(s, next, answer);
    }
    return ok;
}

bool pl_make_awkward(const pl_generator *generator, uint64_t seed, uint64_t count,
                     pl_instance_handler *handle, void *context, pl_error *error) {
    search s = {generator, .handle = handle, .context = context};
    pl_random_absorb(&s.random, seed);
    bool ok = true;
    for (uint64_t made = 1; ok && s.handed_on < count; made++) {
        pl_instance drawn = {0};
        uint32_t percent = (uint32_t)(101 * s.handed_on / count);
        ok = generator->judge->awkward(&s.random, percent, &drawn, error) &&
             hand_on(&s, drawn, error);
        free(drawn.data);
        if (ok && made % INSTANCES_A_CLIMB == 0) ok = climb(&s, percent, SHORT_CLIMB, error);
    }
    if (ok && count >= INSTANCES_A_CLIMB) ok = climb(&s, 100, LAST_CLIMB, error);
    free(s.best.data);
    return ok;
}
