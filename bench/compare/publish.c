#include "bench/compare/publish.h"

#include <stdint.h>
#include <sys/stat.h>

#include "bench/system/remark.h"

/* GitHub drops a longer summary whole. */
enum { MOST_SUMMARY_BYTES = 1 << 20 };

static const char *markdown_of(const pl_comparison *comparison, const char *folder,
                               size_t most_folded) {
    pl_text_stream text;
    pl_print_comparison(comparison, (pl_printing){PL_FORMAT_MARKDOWN, folder, most_folded},
                        pl_open_text(&text));
    return pl_close_text(&text);
}

static bool save(const pl_comparison *comparison, const pl_folder *folder, pl_error *error) {
    const char *markdown = markdown_of(comparison, folder->path, SIZE_MAX);
    return pl_folder_save(folder, "comparison.csv", pl_write_comparison_csv, comparison, error) &&
           pl_folder_save(folder, "comparison.md", pl_write_text, markdown, error) &&
           pl_folder_save(folder, "junit.xml", pl_write_junit, comparison, error) &&
           pl_folder_finish(folder, error);
}

static bool append(const char *path, const char *text, pl_error *error) {
    FILE *file = fopen(path, "ae");
    bool written = file && fprintf(file, "\n%s", text) >= 0;
    return (file && fclose(file) == 0 && written) ||
           pl_fail_to(error, "write the job summary", path);
}

static bool add_to_step_summary(const pl_comparison *comparison, pl_error *error) {
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path) return true;
    struct stat status;
    size_t used = stat(path, &status) == 0 ? (size_t)status.st_size : 0;
    for (size_t rows = comparison->rows.count;; rows /= 2) {
        const char *markdown = markdown_of(comparison, NULL, rows);
        if (used + strlen(markdown) < MOST_SUMMARY_BYTES) return append(path, markdown, error);
        if (rows == 0) break;
    }
    pl_remark("puzzlelab: note: the job summary is full, so nothing was added to it");
    return true;
}

static void name_idle_patterns(const pl_comparison *comparison, const pl_words *patterns,
                               const char *flag) {
    for (size_t i = 0; i < patterns->count; i++) {
        pl_words one = {&patterns->items[i], 1, 1};
        bool used = false;
        for (size_t row = 0; row < comparison->rows.count; row++)
            used |= pl_words_match(&one, comparison->rows.items[row].name);
        if (!used)
            pl_remark("puzzlelab: note: %s '%s' matches no benchmark; use the whole name, as the "
                      "table has it",
                      flag, patterns->items[i].text);
    }
}

bool pl_publish_comparison(const pl_comparison *comparison, const pl_folder *folder,
                           pl_format format, pl_error *error) {
    if (format == PL_FORMAT_CSV)
        pl_write_comparison_csv(comparison, stdout);
    else
        pl_print_comparison(comparison, (pl_printing){format, folder->path, SIZE_MAX}, stdout);
    if (!save(comparison, folder, error) || !add_to_step_summary(comparison, error)) return false;
    name_idle_patterns(comparison, comparison->filters, "--filter");
    name_idle_patterns(comparison, comparison->accepted, "--accept");
    pl_remark("Saved %s/comparison.csv, with comparison.md and junit.xml beside it.", folder->path);
    return pl_comparison_passes(comparison, error);
}
