#include "bench/runs/findings.h"

#include "bench/measure/check.h"
#include "bench/runs/csv.h"

typedef struct {
    const pl_case *c;
    const pl_verdict *verdicts;
} checked_case;

static void write_row(pl_csv *csv, const checked_case *checked, size_t i) {
    char detail[PL_CASE_TEXT_BYTES];
    pl_explain_verdict(checked->c, &checked->verdicts[i], detail);
    pl_csv_identity(csv, checked->c, &checked->c->contestants[i]);
    pl_csv_text(csv, "status", pl_status_name(checked->verdicts[i].status));
    pl_csv_whole(csv, "instances", true, checked->c->count);
    pl_csv_workload(csv, checked->c);
    pl_csv_text(csv, "detail", detail);
    pl_csv_end_row(csv);
}

static void write_rows(const void *context, bool first, FILE *out) {
    const checked_case *checked = context;
    pl_csv csv = {.out = out, .header = first};
    if (first) write_row(&csv, checked, 0);
    for (size_t i = 0; i < checked->c->contestant_count; i++) write_row(&csv, checked, i);
}

static void write_failure(const void *context, bool first, FILE *out) {
    (void)first;
    const pl_entry *entry = context;
    pl_write_instance(entry->generator, entry->instance.data, &entry->expected, out);
}

static bool save_failure(const pl_folder *folder, const pl_pool *pool, size_t index,
                         pl_error *error) {
    pl_entry entry = {.generator = pool->generator,
                      .expected = pl_right_answer(&pool->items.items[index])};
    bool ok = pl_pool_fetch(pool, index, &entry.instance, error) &&
              pl_folder_append(folder, "failures.jsonl", write_failure, &entry, error);
    free(entry.instance.data);
    return ok;
}

bool pl_findings_add(const pl_folder *folder, const pl_case *c, const pl_verdict *verdicts,
                     pl_error *error) {
    for (size_t i = 0; i < c->contestant_count; i++) {
        bool is_new = verdicts[i].status != PL_OK && verdicts[i].instance != PL_NO_INSTANCE;
        for (size_t j = 0; j < i; j++)
            is_new &= verdicts[j].status == PL_OK || verdicts[j].instance != verdicts[i].instance;
        if (is_new && !save_failure(folder, &c->pool, verdicts[i].instance, error)) return false;
    }
    return pl_folder_append(folder, "verify.csv", write_rows, &(checked_case){c, verdicts}, error);
}

bool pl_findings_end(const pl_folder *folder, pl_error *error) {
    return pl_folder_publish(folder, "failures.jsonl", error) &&
           pl_folder_publish(folder, "verify.csv", error) && pl_folder_finish(folder, error);
}
