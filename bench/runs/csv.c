#include "bench/runs/csv.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>

#include "bench/runs/host.h"
#include "bench/system/text.h"

/* Returns whether the value is to be written. */
static bool begin_cell(pl_csv *csv, const char *column) {
    if (csv->cells++) fputc(',', csv->out);
    if (csv->header) fputs(column, csv->out);
    return !csv->header;
}

void pl_csv_text(pl_csv *csv, const char *column, const char *text) {
    if (!begin_cell(csv, column)) return;
    char cell[PL_MESSAGE_BYTES];
    snprintf(cell, sizeof cell, "%s%s", *text && strchr("=+-@\t\r", *text) ? "'" : "", text);
    pl_mend_utf8(cell);
    if (strpbrk(cell, ",\"\r\n"))
        csv_fwrite(csv->out, cell, strlen(cell));
    else
        fputs(cell, csv->out);
}

void pl_csv_whole(pl_csv *csv, const char *column, bool known, uint64_t value) {
    if (begin_cell(csv, column) && known) fprintf(csv->out, "%" PRIu64, value);
}

void pl_csv_real(pl_csv *csv, const char *column, int decimals, double value) {
    if (begin_cell(csv, column) && isfinite(value)) fprintf(csv->out, "%.*f", decimals, value);
}

void pl_csv_case(pl_csv *csv, const pl_case *c) {
    pl_csv_text(csv, "puzzle", c->recipe.generator->puzzle->name);
    pl_csv_text(csv, "family", c->origin);
    pl_csv_whole(csv, "size", true, c->recipe.size);
    pl_csv_text(csv, "params", c->parameters);
    pl_csv_whole(csv, "seed", c->recipe.family || strcmp(c->origin, PL_AWKWARD) == 0,
                 c->recipe.seed);
}

void pl_csv_identity(pl_csv *csv, const pl_case *c, const pl_variant *variant) {
    pl_csv_case(csv, c);
    pl_csv_text(csv, "solver", variant->name);
    pl_csv_text(csv, "isa", pl_isa_name(variant->isa));
}

void pl_csv_workload(pl_csv *csv, const pl_case *c) {
    /* The prefix names the hash, and keeps a spreadsheet from taking the digits for a number. */
    if (begin_cell(csv, "workload")) fprintf(csv->out, "xxh3-%016" PRIx64, c->pool.workload);
}

void pl_csv_machine(pl_csv *csv) {
    /* Looked up once, since it takes a dozen files to tell. */
    static json_t *machine;
    if (!machine) machine = pl_describe_machine(0);
    const char *host = json_string_value(json_object_get(machine, "host"));
    pl_csv_text(csv, "host", host ? host : "");
    pl_csv_text(csv, "machine", pl_machine_kind(machine).text);
}

void pl_csv_end_row(pl_csv *csv) {
    fputc('\n', csv->out);
    csv->cells = 0;
    csv->header = false;
}
