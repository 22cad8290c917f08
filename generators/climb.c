#include "generators/climb.h"

#include <string.h>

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

bool pl_climb(const pl_generator *generator, pl_random *random, uint32_t percent, uint32_t steps,
              pl_instance_handler *handle, void *context, pl_error *error) {
    const pl_judge *judge = generator->judge;
    pl_instance best = {0};
    int32_t longest, cut_off_at = PL_NO_PATH;
    bool ok = judge->awkward(random, percent, &best, error) &&
              answer_to(generator, best.data, &longest, error);
    for (uint32_t step = 0; ok && step < steps; step++) {
        pl_given next = {.generator = generator};
        int32_t answer;
        ok = pl_instance_allocate(&next.instance, best.bytes, error) &&
             memcpy(next.instance.data, best.data, best.bytes) &&
             judge->mutate(random, &next.instance, error);
        if (ok && !judge->beyond_limits(next.instance.data) &&
            (ok = answer_to(generator, next.instance.data, &answer, error))) {
            bool cut_off = answer == PL_NO_PATH && longest > 2 * cut_off_at;
            if (cut_off) cut_off_at = longest < 0 ? 0 : longest;
            if (answer > longest || cut_off) ok = handle(context, &next, error);
            if (answer >= longest) {
                pl_instance replaced = best;
                best = next.instance;
                next.instance = replaced;
                longest = answer;
            }
        }
        free(next.instance.data);
    }
    free(best.data);
    return ok;
}
