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
    pl_csv_text(csv, "workload", pl_name_hash(checked->c->instances->pool.hash));
    pl_csv_text(csv, "detail", detail);
    pl_csv_end_row(csv);
}

static void write_rows(const void *context, bool first, FILE *out) {
    const checked_case *checked = context;
    pl_csv csv = {.out = out, .header = first};
    if (first) write_row(&csv, checked, 0);
    for (size_t i = 0; i < checked->c->variants.count; i++) write_row(&csv, checked, i);
}

typedef struct {
    const pl_workload *workload;
    const void *instance;
    const char *right;
} failure;

static void write_failure(const void *context, bool first, FILE *out) {
    (void)first;
    const failure *f = context;
    f->workload->methods->write(f->workload, f->instance, f->right, out);
}

static bool add_failure(const pl_folder *folder, failure f, pl_error *error) {
    return pl_folder_append(folder, "failures.jsonl", write_failure, &f, error);
}

static bool add_from_pool(const pl_folder *folder, const pl_pool *pool, size_t index,
                          pl_error *error) {
    const char *right = pl_best_answer(&pool->items.items[index]);
    pl_instance instance = {0};
    bool ok = pl_pool_fetch(pool, index, &instance, error) &&
              add_failure(folder, (failure){pool->workload, instance.data, right}, error);
    free(instance.data);
    return ok;
}

bool pl_verification_add_failure(const pl_folder *folder, const pl_pool *pool,
                                 const pl_counterexample *found, pl_error *error) {
    if (found->earlier.data && !add_from_pool(folder, pool, found->earlier_index, error))
        return false;
    if (!add_failure(folder, (failure){pool->workload, found->instance.data, found->right}, error))
        return false;
    bool may_be_illegal = found->was_shrunk && !pool->workload->methods->knows_its_rules;
    return !may_be_illegal || add_from_pool(folder, pool, found->index, error);
}

bool pl_verification_add(const pl_folder *folder, const pl_case *c, const pl_status *statuses,
                         pl_error *error) {
    return pl_folder_append(folder, "verify.csv", write_rows, &(checked_case){c, statuses}, error);
}

bool pl_verification_end(const pl_folder *folder, pl_error *error) {
    return pl_folder_publish(folder, "failures.jsonl", error) &&
           pl_folder_publish(folder, "verify.csv", error) && pl_folder_finish(folder, error);
}
