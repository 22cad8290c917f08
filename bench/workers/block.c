#include "bench/workers/block.h"

void pl_run_block(pl_gb_state *state, void *context) {
    pl_block *block = context;
    /* Locals, since a solver's call would otherwise force each to be loaded again. */
    const pl_kernel kernel = *block->kernel;
    const char *memory = block->pool->memory;
    const pl_slot *first = block->pool->slots + block->first, *end = first + block->count;
    void *workspace = block->workspace;
    volatile uint64_t *solves_begun = block->solves_begun;
    uint64_t solves = 0;

    while (pl_gb_keep_running(state, block->count)) {
        for (const pl_slot *slot = first; slot < end; slot++) {
            *solves_begun = ++solves;
            int32_t answer = kernel.solve(memory + slot->offset, workspace, NULL);
            if (answer == slot->answer) continue;
            block->wrong = true;
            block->wrong_instance = (size_t)(slot - block->pool->slots);
            block->wrong_answer = answer;
            pl_gb_fail(state, "wrong answer");
            return;
        }
    }
}
