#include "bench/build/user_solver.h"

#include "bench/system/text.h"

static bool name_is_taken(const pl_user_solvers *solvers, size_t index, pl_company company) {
    const pl_user_solver *own = &solvers->items[index];
    for (size_t i = 0; i < index; i++)
        if (solvers->items[i].workload == own->workload &&
            solvers->items[i].version == own->version &&
            strcmp(solvers->items[i].name, own->name) == 0)
            return true;
    for (const pl_solver *built_in = own->workload->solvers; built_in->name; built_in++)
        if (company == PL_BESIDE_BUILT_INS && strcmp(built_in->name, own->name) == 0) return true;
    return strcmp(own->name, "all") == 0;
}

/* Rows are told apart by name, and two versions of one solution often have the same. */
void pl_settle_names(pl_user_solvers *solvers, pl_company company) {
    for (size_t i = 0; i < solvers->count; i++) {
        pl_user_solver *own = &solvers->items[i];
        const char *name = pl_printable(own->name);
        own->name = own->own_name = name;
        for (int number = 2; name_is_taken(solvers, i, company); number++)
            own->name = pl_text("%s-%d", name, number);
        own->solver = (pl_solver){.name = own->name, .role = PL_TEXTBOOK};
    }
}

const char *pl_skip_reason(const pl_user_solver *solver, const void *instance,
                           bool within_judge_limits) {
    if (!solver || !solver->signature) return NULL;
    const char *skip_reason =
        solver->signature->inexpressible ? solver->signature->inexpressible(instance) : NULL;
    return skip_reason || !within_judge_limits
               ? skip_reason
               : solver->workload->methods->beyond_limits(solver->workload, instance);
}

bool pl_is_called(const pl_user_solver *solver, const char *word) {
    size_t length = strlen(word);
    return strcmp(word, solver->name) == 0 || strcmp(word, PL_OWN_SOLVERS) == 0 ||
           (strncmp(word, solver->own_name, length) == 0 && strchr("[", solver->own_name[length]));
}
