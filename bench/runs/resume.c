#include "bench/runs/resume.h"

#include "bench/runs/spans.h"

typedef struct {
    pl_file_path path;
    pl_spans spans;
} table;

/* Whether or not it has been published, or begun. */
static bool open_table(const char *folder, const char *name, table *t, pl_error *error) {
    return !pl_folder_find(folder, name, &t->path) || pl_find_spans(t->path.text, &t->spans, error);
}

static bool keep_summary(const table *summary, const pl_plan *plan, const pl_shard *shard,
                         pl_resume_point *point, pl_error *error) {
    for (size_t i = 0; i < summary->spans.cases.count; i++) {
        const pl_row_span *span = &summary->spans.cases.items[i];
        const pl_case *c =
            i < shard->cases.count ? &plan->cases.items[shard->cases.items[i]] : NULL;
        uint64_t key = 0;
        if (c && !pl_key_of_case(c, &key, error)) return false;
        bool last = i + 1 == summary->spans.cases.count;
        if (c && key == span->key && last && span->rows < c->variant_count) break;
        if (!c || key != span->key || span->rows != c->variant_count)
            return pl_fail_at(error, summary->path.text, span->line,
                              "these are not the rows of the run's case %zu; was the file edited?",
                              i + 1);
        point->finished.cases++;
        point->finished.rows += span->rows;
        point->finished.failed_rows += span->failed_rows;
        point->summary_bytes = span->offset + span->bytes;
    }
    return true;
}

/* They come in the summary's order, for the cases that have an ok row. */
static bool keep_samples(const table *samples, const table *summary, pl_resume_point *point,
                         pl_error *error) {
    if (point->finished.cases > 0) point->samples_bytes = samples->spans.header.bytes;
    for (size_t i = 0, next = 0; i < point->finished.cases; i++) {
        const pl_row_span *rows = &summary->spans.cases.items[i],
                          *span = next < samples->spans.cases.count
                                      ? &samples->spans.cases.items[next]
                                      : NULL;
        if (span && span->key == rows->key) {
            point->samples_bytes = span->offset + span->bytes;
            next++;
        } else if (rows->ok_rows > 0) {
            return pl_fail_at(error, summary->path.text, rows->line,
                              "this case's samples are gone from samples.csv");
        }
    }
    return true;
}

bool pl_find_resume_point(const char *folder, const pl_plan *plan, const pl_shard *shard,
                          pl_resume_point *point, pl_error *error) {
    table summary = {0}, samples = {0};
    *point = (pl_resume_point){0};
    bool ok = open_table(folder, "summary.csv", &summary, error) &&
              open_table(folder, "samples.csv", &samples, error) &&
              keep_summary(&summary, plan, shard, point, error) &&
              keep_samples(&samples, &summary, point, error);
    free(summary.spans.cases.items);
    free(samples.spans.cases.items);
    return ok;
}

bool pl_run_reopen(pl_run *run, const pl_resume_point *point, pl_error *error) {
    run->saved = point->finished;
    pl_meta_set_progress(run->meta, run->saved.cases, false);
    return pl_run_save_meta(run, error) &&
           pl_folder_reopen(&run->folder, "summary.csv", point->summary_bytes, error) &&
           pl_folder_reopen(&run->folder, "samples.csv", point->samples_bytes, error);
}
