#include "bench/runs/spans.h"

#include <csv.h>
#include <errno.h>
#include <xxhash.h>

#include "bench/runs/rows.h"

static const char *const IDENTITY[] = {PL_IDENTITY};

typedef struct {
    pl_spans *spans;
    size_t cells, line, first_line; /* of the present row */
    uint64_t offset, key, whole;    /* the hashes are of the case's cells, and of all */
    pl_status_code status;
    bool strange_header;
} scanner;

static bool fail_to_read(const char *path, pl_error *error) {
    return pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", path,
                   errno ? strerror(errno) : "it is cut short");
}

static bool spells(const char *word, const void *text, size_t length) {
    return length == strlen(word) && memcmp(word, text, length) == 0;
}

static void on_cell(void *text, size_t length, void *context) {
    scanner *s = context;
    s->whole = XXH3_64bits_withSeed(text, length, s->whole + 1);
    if (s->cells < PL_CASE_COLUMNS) s->key = s->whole;
    if (s->cells < PL_LENGTH(IDENTITY) && s->spans->header.bytes == 0)
        s->strange_header |= !spells(IDENTITY[s->cells], text, length);
    for (pl_status_code code = 0; s->cells == PL_LENGTH(IDENTITY) && code < PL_STATUS_CODES; code++)
        if (spells(pl_status_name(code), text, length)) s->status = code;
    s->cells++;
}

static void add_row(scanner *s) {
    pl_spans *spans = s->spans;
    size_t count = spans->cases.count;
    const pl_row_span *last = count ? &spans->cases.items[count - 1] : &spans->header;
    pl_row_span next = {.key = s->key, .offset = last->offset + last->bytes, .line = s->first_line};
    if (count == 0 || last->key != next.key) pl_push(&spans->cases, next);
    pl_row_span *span = &spans->cases.items[spans->cases.count - 1];
    span->bytes = s->offset - span->offset;
    span->rows++;
    span->ok_rows += s->status == PL_OK;
    span->failed_rows += pl_counts_against(s->status);
}

static void on_row(int terminator, void *context) {
    scanner *s = context;
    if (s->spans->header.bytes > 0) {
        add_row(s);
    } else {
        s->spans->header = (pl_row_span){.key = s->whole, .bytes = s->offset};
        s->strange_header |= terminator != '\n' || s->cells < PL_LENGTH(IDENTITY);
    }
    s->cells = s->whole = 0;
    s->status = PL_SKIPPED;
    s->first_line = s->line;
    s->spans->torn = false;
}

/* A byte at a time, so that the end of a row has an offset. */
static bool scan(FILE *file, scanner *s, pl_error *error) {
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_blk_size(&parser, 1 << 16);
    bool ok = true;
    for (int next; ok && (next = getc_unlocked(file)) != EOF;) {
        s->offset++;
        s->line += next == '\n';
        s->spans->torn = true;
        ok = csv_parse(&parser, &(char){(char)next}, 1, on_cell, on_row, s) == 1;
    }
    csv_free(&parser);
    return ok || pl_fail_memory(error);
}

bool pl_find_spans(const char *path, pl_spans *spans, pl_error *error) {
    *spans = (pl_spans){0};
    FILE *file = fopen(path, "re");
    if (!file) return fail_to_read(path, error);
    scanner s = {.spans = spans, .line = 1};
    bool ok = scan(file, &s, error) && (!ferror(file) || fail_to_read(path, error));
    fclose(file);
    return ok &&
           (!s.strange_header || spans->header.bytes == 0 ||
            pl_fail_at(error, path, (size_t)1,
                       "this is not the header that the lab wrote; was the file saved again?"));
}

bool pl_key_of_case(const pl_case *c, uint64_t *key, pl_error *error) {
    pl_text_stream text;
    pl_csv csv = {.out = pl_open_text(&text)};
    pl_csv_case(&csv, c);
    fputc(',', csv.out);
    char *written = pl_close_text(&text);
    FILE *cells = fmemopen(written, text.length, "r");
    if (!cells) return pl_fail_memory(error);
    scanner s = {.spans = &(pl_spans){.torn = false}};
    bool ok = scan(cells, &s, error);
    *key = s.key;
    fclose(cells);
    return ok;
}

bool pl_copy_span(const char *path, const pl_row_span *span, FILE *out, pl_error *error) {
    errno = 0;
    FILE *file = fopen(path, "re");
    bool ok = file && fseeko(file, (off_t)span->offset, SEEK_SET) == 0;
    for (uint64_t i = 0; ok && i < span->bytes; i++) {
        int byte = getc_unlocked(file);
        ok = byte != EOF;
        if (ok) putc_unlocked(byte, out);
    }
    if (!ok) fail_to_read(path, error);
    if (file) fclose(file);
    return ok;
}
