#include "bench/runs/spans.h"

#include <errno.h>
#include <xxhash.h>

#include "bench/engines/status.h"
#include "bench/runs/csv.h"

static const char CASE_COLUMNS[] = "puzzle,family,size,params,seed,";
enum { CASE_CELLS = 5, CELLS_BEFORE_STATUS = 7 };

typedef PL_ARRAY(char) record;

static bool fail_to_read(const char *path, pl_error *error) {
    return pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", path,
                   errno ? strerror(errno) : "it is cut short");
}

/* Reads up to a line end that is outside quotes. `*whole` is false if the file ends first. */
static bool read_record(FILE *file, record *text, size_t *line, bool *whole, pl_error *error) {
    bool quoted = false;
    text->count = 0;
    *whole = false;
    for (int next; !*whole && (next = getc_unlocked(file)) != EOF;) {
        if (!pl_append(text, (char)next, error)) return false;
        quoted ^= next == '"';
        *line += next == '\n';
        *whole = next == '\n' && !quoted;
    }
    return true;
}

/* How many bytes the first cells take, with the comma after them. */
static size_t length_of_cells(const record *text, size_t cells) {
    bool quoted = false;
    size_t at = 0;
    for (; at < text->count && cells > 0; at++) {
        quoted ^= text->items[at] == '"';
        cells -= text->items[at] == ',' && !quoted;
    }
    return at;
}

static void count_status(const record *text, pl_row_span *span) {
    size_t at = length_of_cells(text, CELLS_BEFORE_STATUS),
           length = length_of_cells(text, CELLS_BEFORE_STATUS + 1) - at;
    for (pl_status_code status = PL_OK; status <= PL_SKIPPED; status++) {
        const char *name = pl_status_name(status);
        if (length != strlen(name) + 1 || memcmp(text->items + at, name, length - 1) != 0) continue;
        span->ok_rows += status == PL_OK;
        span->failed_rows += pl_counts_against(status);
    }
}

static bool take_header(const char *path, const record *text, pl_spans *spans, pl_error *error) {
    size_t length = strlen(CASE_COLUMNS);
    if (text->count < length || memcmp(text->items, CASE_COLUMNS, length) != 0)
        return pl_fail_at(error, path, (size_t)1,
                          "this is not the header that the lab wrote; was the file saved again?");
    spans->header =
        (pl_row_span){.key = XXH3_64bits(text->items, text->count), .bytes = text->count};
    return true;
}

static bool take_row(const record *text, size_t line, pl_spans *spans, pl_error *error) {
    size_t count = spans->cases.count;
    const pl_row_span *last = count ? &spans->cases.items[count - 1] : &spans->header;
    pl_row_span next = {.key = XXH3_64bits(text->items, length_of_cells(text, CASE_CELLS)),
                        .offset = last->offset + last->bytes,
                        .line = line};
    if ((count == 0 || last->key != next.key) && !pl_append(&spans->cases, next, error))
        return false;
    pl_row_span *span = &spans->cases.items[spans->cases.count - 1];
    span->bytes += text->count;
    span->rows++;
    count_status(text, span);
    return true;
}

bool pl_find_spans(const char *path, pl_spans *spans, pl_error *error) {
    *spans = (pl_spans){0};
    FILE *file = fopen(path, "re");
    if (!file) return fail_to_read(path, error);
    record text = {0};
    bool ok = true, whole = true;
    for (size_t line = 1; ok && whole;) {
        size_t first_line = line;
        ok = read_record(file, &text, &line, &whole, error) &&
             (!whole || (first_line == 1 ? take_header(path, &text, spans, error)
                                         : take_row(&text, first_line, spans, error)));
    }
    spans->torn = text.count > 0;
    ok = ok && (!ferror(file) || fail_to_read(path, error));
    free(text.items);
    fclose(file);
    return ok;
}

bool pl_key_of_case(const pl_case *c, uint64_t *key, pl_error *error) {
    char *text = NULL;
    size_t length = 0;
    pl_csv csv = {.out = open_memstream(&text, &length)};
    if (!csv.out) return pl_fail_memory(error);
    pl_csv_case(&csv, c);
    fputc(',', csv.out);
    bool ok = fclose(csv.out) == 0 || pl_fail_memory(error);
    *key = ok ? XXH3_64bits(text, length) : 0;
    free(text);
    return ok;
}

bool pl_read_span(const char *path, const pl_row_span *span, char **text, pl_error *error) {
    *text = calloc(span->bytes + 1, 1);
    if (!*text) return pl_fail_memory(error);
    errno = 0;
    FILE *file = fopen(path, "re");
    bool ok = (file && fseeko(file, (off_t)span->offset, SEEK_SET) == 0 &&
               fread(*text, 1, span->bytes, file) == span->bytes) ||
              fail_to_read(path, error);
    if (file) fclose(file);
    return ok;
}
