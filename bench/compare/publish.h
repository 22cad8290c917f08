/* A comparison as files, and for people. */
#ifndef PL_BENCH_COMPARE_PUBLISH_H
#define PL_BENCH_COMPARE_PUBLISH_H

#include "bench/compare/comparison.h"
#include "bench/display/table.h"
#include "bench/runs/folder.h"

/* Two pl_file_writers for a pl_comparison. */
void pl_write_comparison_csv(const void *comparison, FILE *out);
void pl_write_junit(const void *comparison, FILE *out);

typedef struct {
    pl_format format;
    const char *folder; /* that holds its files; NULL where the reader cannot get at them */
    size_t most_folded; /* of the rows that Markdown folds away, and a table leaves out */
} pl_printing;

/* Its digest, as a table or as Markdown. */
void pl_print_comparison(const pl_comparison *comparison, pl_printing style, FILE *out);

/* Saves the three files and finishes the folder, adds to GitHub's job summary, and prints. Fails
 * unless the comparison passes. */
bool pl_publish_comparison(const pl_comparison *comparison, const pl_folder *folder,
                           pl_format format, pl_error *error);

#endif
