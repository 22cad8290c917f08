#include "generators/reader/reader.h"

#include "generators/reader/value.h"

typedef struct {
    pl_lexer lexer;
    const pl_generator *assumed;
    pl_entry_handler *handle;
    void *context;
    size_t instances;

    pl_record record;
    const pl_generator *named; /* by this record's "puzzle" key */
} reader;

static const pl_field common_fields[] = {
    {"puzzle", false, "name", 1, 64},
    {"expected", false, "value", 1, 64},
    {0},
};

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Puzzles may share a key, and the puzzle may not be known yet, so the widest limits apply. */
static void match_field(const pl_field *fields, const char *key, pl_field *found) {
    for (const pl_field *field = fields; field->name; field++) {
        if (strcmp(field->name, key) != 0) continue;
        if (!found->name) *found = *field;
        found->most_rows = larger(found->most_rows, field->most_rows);
        found->widest = larger(found->widest, field->widest);
    }
}

static pl_field field_for(const reader *r, const char *key) {
    pl_field found = {0};
    match_field(common_fields, key, &found);
    for (const pl_generator *const *entry = pl_catalogue; *entry; entry++)
        if (!r->named || r->named == *entry) match_field((*entry)->fields, key, &found);
    return found;
}

static bool note_puzzle(reader *r, pl_error *error) {
    const pl_value *value = pl_record_need(&r->record, "puzzle", PL_STRING, "\"lock\"", error);
    if (!value) return false;
    r->named = pl_generator_named(value->characters.items, error);
    return r->named || pl_fail_within(error, "%s:%zu: ", value->file, value->line);
}

static bool read_member(reader *r, pl_error *error) {
    pl_lexer *lexer = &r->lexer;
    pl_field field = field_for(r, lexer->text);
    char key[48];
    snprintf(key, sizeof key, "%.40s", lexer->text);
    if (!pl_lex_colon(lexer, "an instance", error)) return false;
    if (!field.name || lexer->kind == PL_TOKEN_NULL) return pl_lex_skip(lexer, key, error);
    if (pl_record_find(&r->record, field.name))
        return pl_fail_at(error, r->record.file, lexer->line, "%s is given twice", field.name);
    if (!pl_append(&r->record.values, (pl_value){.field = field}, error) ||
        !pl_read_value(lexer, &r->record.values.items[r->record.values.count - 1], error))
        return false;
    return strcmp(field.name, "puzzle") != 0 || note_puzzle(r, error);
}

static bool read_record(reader *r, pl_error *error) {
    r->named = NULL;
    r->record = (pl_record){.file = r->lexer.source.name, .line = r->lexer.line};
    for (bool first = true, more = true; more; first = false) {
        if (pl_lex_item(&r->lexer, '}', first, "an instance", &more, error) &&
            (!more || read_member(r, error)))
            continue;
        /* A line that was cut short fails on the next one. */
        if (r->lexer.line != r->record.line)
            pl_error_append(error, " (the instance begins on line %zu)", r->record.line);
        return false;
    }
    return true;
}

static const char *identifying_key(const pl_generator *generator, const pl_record *record) {
    for (const pl_field *field = generator->fields; field->name; field++)
        if (field->identifies && pl_record_find(record, field->name)) return field->name;
    return NULL;
}

static const pl_generator *infer_puzzle(const reader *r, pl_error *error) {
    const pl_record *record = &r->record;
    if (r->named) return r->named;
    if (r->assumed && identifying_key(r->assumed, record)) return r->assumed;
    const pl_generator *found = NULL;
    for (const pl_generator *const *entry = pl_catalogue; *entry; entry++) {
        if (!identifying_key(*entry, record)) continue;
        if (found) {
            (void)pl_fail_at(error, record->file, record->line,
                             "%s belongs to %s but %s to %s; say which is meant with \"puzzle\"",
                             identifying_key(found, record), found->puzzle->name,
                             identifying_key(*entry, record), (*entry)->puzzle->name);
            return NULL;
        }
        found = *entry;
    }
    if (found || r->assumed) return found ? found : r->assumed;
    (void)pl_fail_at(error, record->file, record->line,
                     "this is no known puzzle: it has none of the keys");
    for (const pl_generator *const *entry = pl_catalogue; *entry; entry++)
        for (const pl_field *field = (*entry)->fields; field->name; field++)
            if (field->identifies) pl_error_append(error, " \"%s\"", field->name);
    return NULL;
}

static bool read_expected(const pl_record *record, pl_entry *entry, pl_error *error) {
    if (!pl_record_find(record, "expected")) return true;
    const pl_value *value = pl_record_need(record, "expected", PL_NUMBER, "4", error);
    if (!value) return false;
    entry->has_expected = true;
    entry->expected = value->numbers.items[0];
    return true;
}

static bool read_instance(reader *r, pl_error *error) {
    pl_entry entry = {.file = r->lexer.source.name, .line = r->lexer.line};
    bool ok = read_record(r, error) && (entry.generator = infer_puzzle(r, error)) &&
              entry.generator->read(&r->record, &entry.instance, &entry.note, error) &&
              read_expected(&r->record, &entry, error);
    pl_record_clear(&r->record);
    ok = ok && r->handle(r->context, &entry, error);
    free(entry.instance.data);
    r->instances++;
    return ok;
}

static bool read_list(reader *r, pl_error *error) {
    const char *inside = "a list of instances";
    for (bool first = true, more;; first = false) {
        if (!pl_lex_item(&r->lexer, ']', first, inside, &more, error)) return false;
        if (!more) return true;
        if (r->lexer.kind != '{') return pl_fail_unexpected(&r->lexer, "'{'", inside, error);
        if (!read_instance(r, error)) return false;
    }
}

static bool read_all(reader *r, pl_error *error) {
    pl_lexer *lexer = &r->lexer;
    lexer->line = 1;
    while (pl_lex(lexer, error)) {
        if (lexer->kind == PL_TOKEN_END)
            return r->instances > 0 ||
                   pl_fail_at(error, lexer->source.name, lexer->line, "no instance found");
        if (lexer->kind != '{' && lexer->kind != '[')
            return pl_fail_unexpected(lexer, "'{' or '['", "a JSON or JSON Lines file", error);
        if (!(lexer->kind == '{' ? read_instance(r, error) : read_list(r, error))) return false;
    }
    return false;
}

bool pl_read_instances(const char *path, const char *text, const pl_generator *assumed,
                       pl_entry_handler *handle, void *context, pl_error *error) {
    reader *r = calloc(1, sizeof *r);
    if (!r) return pl_fail_memory(error);
    r->assumed = assumed;
    r->handle = handle;
    r->context = context;
    bool ok = pl_source_open(&r->lexer.source, path, text, error) && read_all(r, error);
    pl_source_close(&r->lexer.source);
    free(r);
    return ok;
}
