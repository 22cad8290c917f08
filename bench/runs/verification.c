#include "bench/runs/verification.h"

#include "bench/engines/worker/check.h"
#include "bench/runs/rows.h"

static bool add_failure(const pl_folder *folder, const pl_workload *w, const pl_instance *instance,
                        const char *right, pl_error *error) {
    pl_piece piece;
    if (!pl_begin_piece(folder, "failures.jsonl", &piece, error)) return false;
    w->methods->write(w, instance->data, right, piece.out);
    return pl_end_piece(&piece, error);
}

static bool add_from_pool(const pl_folder *folder, const pl_pool *pool, size_t index,
                          pl_error *error) {
    const char *right = pl_best_answer(&pool->items.items[index]);
    pl_instance instance = {0};
    bool ok = pl_pool_fetch(pool, index, &instance, error) &&
              add_failure(folder, pool->workload, &instance, right, error);
    free(instance.data);
    return ok;
}

bool pl_verification_add_failure(const pl_folder *folder, const pl_pool *pool,
                                 const pl_counterexample *found, pl_error *error) {
    if (found->earlier.data && !add_from_pool(folder, pool, found->earlier_index, error))
        return false;
    if (!add_failure(folder, pool->workload, &found->instance, found->right, error)) return false;
    bool may_be_illegal = found->was_shrunk && !pool->workload->methods->knows_its_rules;
    return !may_be_illegal || add_from_pool(folder, pool, found->index, error);
}

static void write_row(pl_csv *csv, const pl_case *c, size_t variant, const pl_status *status) {
    pl_csv_identity(csv, c, &c->variants.items[variant]);
    pl_csv_text(csv, "status", pl_status_name(status->code));
    pl_csv_whole(csv, "instances", true, c->instances->count);
    pl_csv_text(csv, "workload", pl_name_hash(c->instances->pool.hash));
    pl_csv_text(csv, "detail", pl_explain_status(c->instances, status));
    pl_csv_end_row(csv);
}

bool pl_verification_add(const pl_folder *folder, const pl_case *c, const pl_status *statuses,
                         pl_error *error) {
    pl_piece piece;
    if (!pl_begin_piece(folder, "verify.csv", &piece, error)) return false;
    pl_csv csv = {.out = piece.out, .header = piece.is_first};
    if (csv.header) write_row(&csv, c, 0, statuses);
    for (size_t i = 0; i < c->variants.count; i++) write_row(&csv, c, i, &statuses[i]);
    return pl_end_piece(&piece, error);
}

bool pl_verification_end(const pl_folder *folder, pl_error *error) {
    return pl_folder_publish(folder, "failures.jsonl", error) &&
           pl_folder_publish(folder, "verify.csv", error) && pl_folder_finish(folder, error);
}
