/* From gathered values to an instance: which puzzle they are, and which is which. */
#include "generators/reader/gathering.h"
#include "support/memory.h"

static const pl_field common_fields[] = {
    {"puzzle", false, "name", 1, 64},
    {0},
};

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Puzzles may share a key, and the puzzle may not be known yet, so the widest limits apply. */
static void match_field(const pl_field *fields, const char *key, pl_field *found) {
    for (const pl_field *field = fields; field->name; field++) {
        if (key && strcmp(field->name, key) != 0) continue;
        if (!found->name) *found = *field;
        found->most_rows = larger(found->most_rows, field->most_rows);
        found->widest = larger(found->widest, field->widest);
    }
}

pl_field pl_field_for(const pl_gathering *g, const char *key) {
    pl_field found = {.name = key ? NULL : "an unnamed argument", .row_noun = "row"};
    for (size_t i = 0; g->problem && key && i < g->problem->arity + g->problem->optional; i++)
        if (strcmp(g->problem->keys[i], key) == 0) return pl_field_named(g->problem->keys[i]);
    if (g->problem) return found;
    match_field(common_fields, key, &found);
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        if (!g->named || g->named == *each) match_field((*each)->fields, key, &found);
    return found;
}

bool pl_gather_value(pl_gathering *g, pl_field field) {
    pl_record *record = &g->record;
    size_t line = g->lexer->at->line;
    if (!record->line) record->line = line;
    if (!pl_append(&record->values,
                   ((pl_value){.field = field, .file = record->file, .line = line}), g->error))
        return false;
    pl_value *value = &record->values.items[record->values.count - 1];
    if (g->problem)
        return ((value->field.name = value->key = strdup(field.name)) ||
                pl_fail_memory(g->error)) &&
               pl_read_as_json(g->lexer, value->key, &value->characters, g->error);
    if (!pl_read_value(g->lexer, value, g->error)) return false;
    if (strcmp(field.name, "puzzle") != 0) return true;
    if (!pl_record_need(record, "puzzle", PL_STRING, "\"lock\"", g->error)) return false;
    g->named = pl_generator_named(value->characters.items, g->error);
    return g->named || pl_fail_within(g->error, "%s:%zu: ", value->file, value->line);
}

bool pl_has_claim(const pl_gathering *g, pl_label_kind label) {
    size_t line;
    return label == PL_NO_LABEL ? pl_claim_of(g, &line) != NULL : g->claims[label].json.count > 0;
}

static const char *identifying_key(const pl_generator *generator, const pl_record *record) {
    for (const pl_field *field = generator->fields; field->name; field++)
        if (field->identifies && pl_record_find(record, field->name)) return field->name;
    return NULL;
}

bool pl_key_is_foreign(const pl_gathering *g, const char *key) {
    for (const pl_generator *const *each = pl_catalogue; !g->problem && *each; each++) {
        pl_field own = {0};
        match_field(common_fields, key, &own);
        match_field((*each)->fields, key, &own);
        if (!own.name && identifying_key(*each, &g->record)) return true;
    }
    return false;
}

static const pl_generator *infer_puzzle(const pl_gathering *g, pl_error *error) {
    const pl_record *record = &g->record;
    if (g->named) return g->named;
    if (g->assumed && identifying_key(g->assumed, record)) return g->assumed;
    const pl_generator *found = NULL;
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        if (!identifying_key(*each, record)) continue;
        if (found) {
            (void)pl_fail_at(error, record->file, record->line,
                             "%s belongs to %s but %s to %s; say which is meant with \"puzzle\"",
                             identifying_key(found, record), found->puzzle->name,
                             identifying_key(*each, record), (*each)->puzzle->name);
            return NULL;
        }
        found = *each;
    }
    if (found || g->assumed) return found ? found : g->assumed;
    (void)pl_fail_at(error, record->file, record->line,
                     "this is no known puzzle: it has none of the keys");
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        for (const pl_field *field = (*each)->fields; field->name; field++)
            if (field->identifies) pl_error_append(error, " \"%s\"", field->name);
    return NULL;
}

static bool read_as(const pl_generator *generator, const pl_record *record, pl_given *given,
                    pl_error *error) {
    given->generator = generator;
    if (generator->read(record, &given->instance, &given->note, error)) return true;
    free(given->instance.data);
    *given = (pl_given){0};
    return false;
}

/* Whether the unnamed values could be the signature's first arguments. */
static bool begins(const pl_gathering *g, const pl_signature *signature) {
    if (g->unnamed > pl_signature_arity(signature)) return false;
    for (size_t i = 0; i < g->unnamed; i++)
        if (!pl_shape_passes(g->record.values.items[i].shape, signature->parameters[i].shape))
            return false;
    return true;
}

bool pl_awaits_argument(const pl_gathering *g) {
    if (g->unnamed == 0 || g->unnamed < g->record.values.count) return false;
    if (g->problem) return true;
    PL_FOR_EACH_SIGNATURE {
        if (begins(g, signature) && g->unnamed < pl_signature_arity(signature)) return true;
    }
    return false;
}

/* Tries each signature that the values' shapes fit. Exactly one must give a valid instance. */
static bool read_unnamed(pl_gathering *g, const pl_generator *only, pl_given *found,
                         size_t *fitting) {
    pl_record *record = &g->record;
    const char *found_key = NULL, *found_puzzle = NULL;
    PL_FOR_EACH_SIGNATURE {
        if ((only && *each != only) || !begins(g, signature)) continue;
        for (size_t i = 0; i < g->unnamed; i++)
            record->values.items[i].field.name = signature->parameters[i].key;
        pl_given candidate = {0};
        pl_error fault;
        if (!read_as(*each, record, &candidate, &fault)) {
            if ((*fitting)++ == 0)
                *g->error = fault;
            else if (!found_key)
                pl_error_append(g->error, ". Read as %s instead: %s", (*each)->puzzle->name,
                                fault.message);
        } else if (found_key) {
            free(candidate.instance.data);
            return pl_fail_at(g->error, record->file, record->line,
                              "this is both a valid %s %s and a valid %s %s; write its name before "
                              "it, as in '%s =', or give --puzzle",
                              found_puzzle, found_key, (*each)->puzzle->name,
                              signature->parameters[0].key, found_key);
        } else {
            *found = candidate;
            found_key = signature->parameters[0].key;
            found_puzzle = (*each)->puzzle->name;
            ++*fitting;
        }
    }
    return found_key;
}

static bool interpret(pl_gathering *g, pl_given *given) {
    if (g->unnamed == 0) {
        const pl_generator *generator = infer_puzzle(g, g->error);
        return generator && read_as(generator, &g->record, given, g->error);
    }
    size_t fitting = 0;
    pl_scope scope = pl_open_scope();
    if ((g->assumed && read_unnamed(g, g->assumed, given, &fitting)) ||
        (fitting == 0 && read_unnamed(g, NULL, given, &fitting))) {
        pl_close_scope(scope, NULL);
        return true;
    }
    return fitting == 0 &&
           pl_fail_at(g->error, g->record.file, g->record.line,
                      "these values are the arguments of no puzzle; write their names before them");
}

static bool read_expected(const pl_gathering *g, pl_given *given, char number[16]) {
    size_t line;
    const char *claim = pl_claim_of(g, &line);
    if (!claim) return true;
    char *end;
    const char *digits = claim + (*claim == '"');
    double value = strtod(digits, &end);
    bool is_number = end > digits && strcmp(end, *claim == '"' ? "\"" : "") == 0;
    bool is_whole = value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value;
    if (!is_number || !is_whole)
        return pl_fail_at(g->error, g->record.file, line,
                          "the expected answer must be a whole number, such as 4, not %.40s",
                          claim);
    snprintf(number, 16, "%d", (int32_t)value);
    given->claim = number;
    return true;
}

void pl_begin_record(pl_gathering *g) {
    pl_record_clear(&g->record);
    g->record.file = g->lexer->source.name;
    g->unnamed = 0;
    g->is_an_object = g->claim_is_loose = false;
    g->named = NULL;
    for (size_t i = 0; i < PL_CLAIMS; i++) g->claims[i].json.count = 0;
}

bool pl_deliver(pl_gathering *g) {
    /* The instance may have been cut short. */
    if (g->lexer->failed) return false;
    pl_given given = {0};
    char number[16];
    bool ok = g->problem ? pl_deliver_arguments(g)
                         : interpret(g, &given) && read_expected(g, &given, number);
    given.file = g->record.file;
    given.line = g->record.line;
    pl_begin_record(g);
    g->instances++;
    ok = ok && (g->problem || g->handle(g->context, &given, g->error));
    free(given.instance.data);
    return ok;
}
