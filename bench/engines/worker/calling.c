#include "bench/engines/worker/calling.h"

#include "bench/build/fit.h"
#include "generators/problem/json.h"

static void add_optional_values(const pl_definition *d, pl_calling *calling) {
    for (size_t value = d->count; value < d->passable; value++) {
        calling->passings.slots[value + 1] = (pl_passing){PL_A_VALUE, (uint8_t)value};
        calling->values = (uint32_t)d->count;
        calling->optional_values++;
    }
}

bool pl_find_calling(const pl_user_solver *solution, const pl_pool *arguments, pl_calling *calling,
                     const char **misfit, pl_error *error) {
    const pl_function_workload *function = pl_function_of(arguments->workload);
    memset(calling, 0, sizeof *calling);
    *misfit = NULL;
    if (function) calling->form = function->lesson->form;
    if (function && function->problem.is_drawn) {
        calling->values = (uint32_t)function->problem.arity;
        calling->counts_strings = true;
        *misfit = pl_fit_drawn(solution->prototype, &function->problem, &calling->passings);
        add_optional_values(&solution->prototype->declared, calling);
        return true;
    }
    /* Python finds that out for itself. */
    if (solution->language->adapter) return true;
    pl_instance first = {0};
    bool ok = pl_pool_fetch(arguments, 0, &first, error);
    if (ok) {
        calling->values = (uint32_t)pl_json_length(first.data);
        *misfit = pl_fit_instance(solution->prototype, first.data, &calling->passings);
        add_optional_values(&solution->prototype->declared, calling);
    }
    free(first.data);
    return ok;
}

/* Its bytes in hexadecimal. Both ends are one build. */
void pl_export_calling(const pl_calling *calling) {
    char text[2 * sizeof *calling + 1];
    for (size_t i = 0; i < sizeof *calling; i++)
        snprintf(text + 2 * i, 3, "%02x", ((const uint8_t *)calling)[i]);
    setenv(PL_CALLING_VARIABLE, text, true);
}

bool pl_import_calling(pl_calling *calling, pl_error *error) {
    const char *text = getenv(PL_CALLING_VARIABLE);
    if (!text || strlen(text) != 2 * sizeof *calling)
        return pl_fail(error, PL_BAD_INPUT, "only puzzlelab itself starts a worker");
    for (size_t i = 0; i < sizeof *calling; i++) {
        char digits[] = {text[2 * i], text[2 * i + 1], '\0'};
        ((uint8_t *)calling)[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return true;
}
