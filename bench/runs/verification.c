#include "bench/runs/verification.h"

#include "bench/engines/worker/check.h"
#include "bench/runs/rows.h"

typedef struct {
    const pl_case *c;
    const pl_status *statuses;
} checked_case;

static void write_row(pl_csv *csv, const checked_case *checked, size_t i) {
    const char *detail = pl_explain_status(checked->c->instances, &checked->statuses[i]);
    pl_csv_identity(csv, checked->c, &checked->c->variants.items[i]);
    pl_csv_text(csv, "status", pl_status_name(checked->statuses[i].code));
    pl_csv_whole(csv, "instances", true, checked->c->instances->count);
    pl_csv_text(csv, "workload", pl_name_hash(checked->c->instances->pool.workload));
    pl_csv_text(csv, "detail", detail);
    pl_csv_end_row(csv);
}

static void write_rows(const void *context, bool first, FILE *out) {
    const checked_case *checked = context;
    pl_csv csv = {.out = out, .header = first};
    if (first) write_row(&csv, checked, 0);
    for (size_t i = 0; i < checked->c->variants.count; i++) write_row(&csv, checked, i);
}

static void write_failure(const void *context, bool first, FILE *out) {
    (void)first;
    const pl_given *given = context;
    if (given->generator->problem)
        pl_write_problem_instance(given->generator->problem, given->instance.data, given->claim,
                                  out);
    else
        pl_write_instance(given->generator, given->instance.data, &given->expected, out);
}

bool pl_verification_add_failure(const pl_folder *folder, const pl_generator *generator,
                                 const pl_instance *instance, const char *right, pl_error *error) {
    if (generator->problem)
        return pl_folder_append(folder, "failures.jsonl", write_failure,
                                &(pl_given){generator, *instance, .claim = right}, error);
    const pl_kernel *reference =
        pl_solver_in_role(generator->puzzle, PL_REFERENCE)->kernels[PL_ISA_PORTABLE];
    pl_given given = {.generator = generator,
                      .instance = *instance,
                      .expected = reference->solve(instance->data, NULL, NULL)};
    return (given.expected != PL_OUT_OF_MEMORY || pl_fail_memory(error)) &&
           pl_folder_append(folder, "failures.jsonl", write_failure, &given, error);
}

bool pl_verification_add(const pl_folder *folder, const pl_case *c, const pl_status *statuses,
                         pl_error *error) {
    return pl_folder_append(folder, "verify.csv", write_rows, &(checked_case){c, statuses}, error);
}

bool pl_verification_end(const pl_folder *folder, pl_error *error) {
    return pl_folder_publish(folder, "failures.jsonl", error) &&
           pl_folder_publish(folder, "verify.csv", error) && pl_folder_finish(folder, error);
}
