#include "bench/system/csv.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/system/text.h"

/* Returns whether the value is to be written. */
static bool begin_cell(pl_csv *csv, const char *column) {
    if (csv->cells++) fputc(',', csv->out);
    if (csv->header) fputs(column, csv->out);
    return !csv->header;
}

void pl_csv_text(pl_csv *csv, const char *column, const char *text) {
    if (!begin_cell(csv, column)) return;
    char *cell;
    if (asprintf(&cell, "%s%s", *text && strchr("=+-@\t\r", *text) ? "'" : "", text) < 0) abort();
    pl_mend_utf8(cell);
    /* A reader drops the blanks around a bare cell. */
    if (strpbrk(cell, ",\"\r\n") ||
        (*cell && (*cell == ' ' || strchr(" \t", cell[strlen(cell) - 1]))))
        csv_fwrite(csv->out, cell, strlen(cell));
    else
        fputs(cell, csv->out);
    free(cell);
}

void pl_csv_whole(pl_csv *csv, const char *column, bool known, uint64_t value) {
    if (begin_cell(csv, column) && known) fprintf(csv->out, "%" PRIu64, value);
}

void pl_csv_real(pl_csv *csv, const char *column, int decimals, double value) {
    if (begin_cell(csv, column) && isfinite(value))
        fprintf(csv->out, decimals < 0 ? "%.*g" : "%.*f", decimals < 0 ? 15 : decimals, value);
}

void pl_csv_end_row(pl_csv *csv) {
    fputc('\n', csv->out);
    csv->cells = 0;
    csv->header = false;
}
