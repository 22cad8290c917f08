#include "solvers/solver.h"

#include <string.h>

const pl_solver *pl_solver_named(const pl_puzzle *puzzle, const char *name) {
    for (const pl_solver *solver = puzzle->solvers; solver->name; solver++)
        if (strcmp(solver->name, name) == 0) return solver;
    return NULL;
}

const pl_solver *pl_solver_in_role(const pl_puzzle *puzzle, pl_role role) {
    for (const pl_solver *solver = puzzle->solvers; solver->name; solver++)
        if (solver->role == role) return solver;
    return NULL;
}

pl_isa pl_solver_isa(const pl_solver *solver, pl_isa wanted) {
    return solver->kernels[wanted] ? wanted : PL_ISA_PORTABLE;
}

const char *pl_role_word(pl_role role) {
    static const char *const words[PL_ROLES] = {"role:reference", "role:baseline", "role:textbook",
                                                "role:tuned",     "role:auto",     "role:peer"};
    return words[role];
}

const char *pl_role_name(pl_role role) {
    return pl_role_word(role) + strlen("role:");
}

size_t pl_no_workspace(const void *instance) {
    (void)instance;
    return 0;
}
