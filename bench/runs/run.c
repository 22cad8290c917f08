#include "bench/runs/run.h"

#include "bench/runs/rows.h"

static bool save_meta(const pl_run *run, pl_error *error) {
    return pl_folder_save(&run->folder, "meta.json", pl_write_meta, &run->meta, error);
}

bool pl_run_begin(pl_run *run, const char *path, pl_error *error) {
    run->meta.began = pl_moment_now();
    return pl_folder_create(&run->folder, path, error) && save_meta(run, error);
}

bool pl_run_add(pl_run *run, const pl_result *result, pl_error *error) {
    /* Samples first, so that a summary row never lacks them. */
    if (!pl_folder_append(&run->folder, "samples.csv", pl_write_samples, result, error) ||
        !pl_folder_append(&run->folder, "summary.csv", pl_write_summary, result, error))
        return false;
    run->meta.cases_finished++;
    return true;
}

bool pl_run_end(pl_run *run, pl_error *error) {
    run->meta.ended = pl_moment_now();
    return pl_folder_publish(&run->folder, "samples.csv", error) &&
           pl_folder_publish(&run->folder, "summary.csv", error) && save_meta(run, error) &&
           (!pl_meta_complete(&run->meta) || pl_folder_finish(&run->folder, error));
}
