/* From gathered values to an instance: which puzzle they are, and which is which. */
#include "generators/reader/gathering.h"
#include "support/memory.h"

static const pl_field common_fields[] = {{"puzzle", false, "name", 1, 64}, {0}};

/* Puzzles may share a key, and the puzzle may not be known yet, so the widest limits apply. */
static void match_field(const pl_field *fields, const char *key, pl_field *found) {
    for (const pl_field *field = fields; field->name; field++) {
        if (key && strcmp(field->name, key) != 0) continue;
        if (key && !found->name) *found = *field;
        if (field->most_rows > found->most_rows) found->most_rows = field->most_rows;
        if (field->widest > found->widest) found->widest = field->widest;
    }
}

pl_field pl_field_for(const pl_generator *puzzle, const char *key) {
    pl_field found = {.row_noun = "row"};
    match_field(common_fields, key, &found);
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        if (!puzzle || puzzle == *each) match_field((*each)->fields, key, &found);
    return found;
}

static const char *identifying_key(const pl_generator *generator, const pl_record *record) {
    for (const pl_field *field = generator->fields; field->name; field++)
        if (field->identifies && pl_record_find(record, field->name)) return field->name;
    return NULL;
}

const pl_generator *pl_puzzle_by_keys(const pl_record *record) {
    const pl_generator *const *each = pl_catalogue;
    while (*each && !identifying_key(*each, record)) each++;
    return *each;
}

/* Whether the unnamed values could be the signature's first arguments. */
static bool begins(const pl_gathering *g, const pl_signature *signature) {
    if (g->now.unnamed > pl_signature_arity(signature)) return false;
    for (size_t i = 0; i < g->now.unnamed; i++)
        if (!pl_shape_passes(g->now.record.values.items[i].shape, signature->parameters[i].shape))
            return false;
    return true;
}

bool pl_puzzle_awaits_argument(const pl_gathering *g) {
    PL_FOR_EACH_SIGNATURE {
        if (begins(g, signature) && g->now.unnamed < pl_signature_arity(signature)) return true;
    }
    return false;
}

/* Gives the unnamed values this puzzle's names. Returns a key that speaks for it, or NULL. */
static const char *fit(pl_gathering *g, const pl_generator *generator) {
    if (g->now.unnamed == 0) return identifying_key(generator, &g->now.record);
    PL_FOR_EACH_SIGNATURE {
        if (*each != generator || !begins(g, signature)) continue;
        for (size_t i = 0; i < g->now.unnamed; i++)
            snprintf(g->now.record.values.items[i].name, PL_KEY_BYTES, "%s",
                     signature->parameters[i].key);
        return signature->parameters[0].key;
    }
    return NULL;
}

/* Tries each puzzle that the values fit, unless one is meant. Names must leave no doubt, and values
 * without them must be valid for only one. */
static bool interpret(pl_gathering *g, pl_given *given) {
    const pl_generator *only = g->now.named, *rival = NULL;
    if (!only && g->assumed && fit(g, g->assumed)) only = g->assumed;
    size_t tried = 0;
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        const pl_generator *own = *each;
        const char *name = own->puzzle->name, *key = fit(g, own);
        if (only ? own != only : !key) continue;
        pl_given found = {own, .file = given->file, .line = given->line, .claim = given->claim};
        pl_error fault;
        bool is_valid = own->read(&g->now.record, &found.instance, &found.note, &fault);
        bool is_meant = is_valid || g->now.unnamed == 0;
        if (!is_valid || rival) free(found.instance.data);
        if (is_meant && rival)
            return pl_fail_at(g->error, given->file, given->line,
                              "this could be the %s of %s or the %s of %s; %s, or give --puzzle",
                              fit(g, rival), rival->puzzle->name, key, name,
                              g->now.unnamed > 0 ? "write its name before it" : "leave one out");
        if (is_meant) rival = own;
        if (is_valid)
            *given = found;
        else if (tried++ == 0)
            *g->error = fault;
        else
            pl_error_append(g->error, ". Read as %s instead: %s", name, fault.message);
    }
    if (given->generator || tried > 0) return given->generator;
    (void)pl_fail_at(g->error, given->file, given->line,
                     "this is no known puzzle; give its values names, such as");
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        pl_error_append(g->error, " \"%s\"", (*each)->fields->name);
    return false;
}

/* It may be in quotes. */
static bool spell_claim(const pl_gathering *g, pl_given *given, char number[16]) {
    char *end;
    const char *claim = given->claim, *digits = claim + (*claim == '"');
    double value = strtod(digits, &end);
    bool is_number = end > digits && strcmp(end, *claim == '"' ? "\"" : "") == 0;
    bool is_whole = value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value;
    if (!is_number || !is_whole)
        return pl_fail_at(g->error, given->file, g->now.claim_line,
                          "the expected answer must be a whole number, such as 4, not %.40s",
                          claim);
    snprintf(number, 16, "%d", (int32_t)value);
    given->claim = number;
    return true;
}

bool pl_deliver_puzzle(pl_gathering *g, pl_given given) {
    char number[16];
    pl_scope scope = pl_open_scope();
    bool ok = pl_end_scope(scope, interpret(g, &given), g->error) &&
              (!given.claim || spell_claim(g, &given, number));
    /* The handler may need the memory. */
    pl_record_clear(&g->now.record);
    ok = ok && g->handle(g->context, &given, g->error);
    free(given.instance.data);
    return ok;
}
