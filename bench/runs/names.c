#include "bench/runs/names.h"

pl_benchmark_name pl_name_row(const json_t *row) {
    /* A whole command must never be paired with a solve. */
    char puzzle[PL_CASE_TEXT_BYTES];
    snprintf(puzzle, sizeof puzzle, "%s%s",
             strcmp(pl_text_in(row, "metric"), "command") == 0 ? "startup/" : "",
             pl_text_in(row, "puzzle"));
    return pl_name_benchmark(
        puzzle, pl_text_in(row, "family"), (uint32_t)pl_number_in(row, "size"),
        pl_text_in(row, "params"), pl_text_in(row, "seed"), pl_text_in(row, "solver"),
        json_is_true(json_object_get(row, "raced")) ? pl_text_in(row, "isa") : "");
}
