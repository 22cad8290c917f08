/* Searches for instances on which a tuned solver does far more work than the baseline, and prints
 * each one's worst as JSON Lines. Takes a seed and a number of steps.
 *
 * Work is the number of basic blocks entered, which the compiler counts for us, so one build always
 * finds the same. */
#include <stdlib.h>
#include <string.h>

#include "generators/generator.h"

/* About 100 ns' worth, which any solver may take to set up. */
enum { FREE_BLOCKS = 200, MOST_STATES = 10000 };

static uint64_t blocks;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler calls it */
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    blocks++;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void insist(bool holds, const char *message) {
    if (holds) return;
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void succeed(bool done, const pl_error *error) {
    if (!done) insist(false, error->message);
}

/* 0 if it declines. */
static double work_of(const pl_solver *solver, const void *instance, int32_t *answer) {
    const pl_kernel *kernel = solver->kernels[pl_solver_isa(solver, pl_isa_best())];
    size_t bytes = kernel->workspace_bytes(instance);
    if (bytes == PL_DECLINED) return 0;
    void *workspace = aligned_alloc(PL_WORKSPACE_ALIGNMENT,
                                    (bytes / PL_WORKSPACE_ALIGNMENT + 1) * PL_WORKSPACE_ALIGNMENT);
    insist(workspace, "out of memory");
    blocks = 0;
    *answer = kernel->solve(instance, workspace, NULL);
    free(workspace);
    return (double)blocks;
}

static double badness(const pl_puzzle *puzzle, const pl_solver *solver, const void *instance) {
    int32_t right = 0, answer = 0;
    double plain = work_of(pl_solver_in_role(puzzle, PL_BASELINE), instance, &right),
           own = work_of(solver, instance, &answer);
    insist(own == 0 || answer == right, "a wrong answer");
    return own / (plain + FREE_BLOCKS);
}

static void keep_the_worse(pl_instance *kept, double *badness, pl_instance other,
                           double its_badness) {
    if (its_badness < *badness) {
        free(other.data);
    } else {
        free(kept->data);
        *kept = other;
        *badness = its_badness;
    }
}

/* Keeps each change that does not lower the badness, and returns that. */
static double climb(const pl_generator *generator, const pl_solver *solver, pl_random *random,
                    long steps, pl_instance *best) {
    pl_error error;
    double worst = badness(generator->puzzle, solver, best->data);
    for (long step = 0; step < steps; step++) {
        pl_instance next = {0};
        succeed(pl_instance_allocate(&next, best->bytes, &error), &error);
        memcpy(next.data, best->data, best->bytes);
        succeed(generator->judge->mutate(random, &next, &error), &error);
        keep_the_worse(best, &worst, next, badness(generator->puzzle, solver, next.data));
    }
    return worst;
}

static void hunt(const pl_generator *generator, const pl_solver *solver, pl_random random,
                 long steps) {
    pl_error error;
    pl_instance worst = {0};
    double most = -1;
    for (uint32_t percent = 0; percent <= 100; percent += 2) {
        pl_instance next = {0};
        succeed(generator->judge->awkward(&random, percent, &next, &error), &error);
        double found = climb(generator, solver, &random, steps, &next);
        keep_the_worse(&worst, &most, next, found);
    }
    /* Twice the judge's side is where the solvers for large instances take over. */
    uint32_t size = generator->puzzle->judge_size;
    if (generator->puzzle->states(2 * size) <= MOST_STATES) size *= 2;
    for (const pl_family *family = generator->families; family->name; family++) {
        pl_recipe recipe = pl_recipe_for(generator, family, size, 1);
        pl_instance next = {0};
        succeed(pl_generate(&recipe, 0, &next, &error), &error);
        double found = climb(generator, solver, &random, 5 * steps, &next);
        keep_the_worse(&worst, &most, next, found);
    }
    fprintf(stderr, "%s %s: %.2f times the baseline's work, at size %u\n", generator->puzzle->name,
            solver->name, most, generator->puzzle->size(worst.data));
    pl_write_instance(generator, worst.data, NULL, stdout);
    free(worst.data);
}

int main(int argc, char **argv) {
    insist(argc == 3, "Usage: find-traps SEED STEPS");
    pl_random random = {0};
    pl_random_absorb(&random, strtoull(argv[1], NULL, 10));
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        for (const pl_solver *solver = (*each)->puzzle->solvers; solver->name; solver++)
            if (solver->role == PL_TUNED || solver->role == PL_AUTO)
                hunt(*each, solver, random, strtol(argv[2], NULL, 10));
    return 0;
}
