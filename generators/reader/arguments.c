/* From gathered values to instances of a user's problem: which is which, and which is an answer. */
#include "generators/reader/gathering.h"

static bool hand_on(pl_gathering *g, const pl_value *const *values, size_t count,
                    const char *claim) {
    size_t bytes = 2;
    for (size_t i = 0; i < count; i++) bytes += values[i]->characters.count + 1;
    pl_given given = {.file = g->record.file,
                      .line = g->unnamed ? (*values)->line : g->record.line,
                      .claim = claim};
    char *to = pl_instance_allocate(&given.instance, bytes, g->error);
    if (!to) return false;
    for (size_t i = 0; i < count; i++)
        to = stpcpy(stpcpy(to, i ? "," : "["), values[i]->characters.items);
    *to = ']';
    bool ok = g->handle(g->context, &given, g->error);
    free(given.instance.data);
    return ok;
}

static bool fail_to_count(const pl_gathering *g) {
    const pl_problem *problem = g->problem;
    (void)pl_fail_at(g->error, g->record.file, g->record.line,
                     "this has %zu values, but %s takes %zu:", g->record.values.count,
                     *problem->functions, problem->arity);
    for (size_t i = 0; i < problem->arity; i++) pl_error_append(g->error, " %s", problem->keys[i]);
    return false;
}

/* Returns how many of the values are named like a parameter, and puts those in the function's
 * order. */
static size_t sort_by_parameters(const pl_gathering *g, const pl_value **values) {
    size_t count = 0;
    const char *at = g->problem->parameters;
    while (at && *(at += strspn(at, " ")) && count < PL_MOST_ARGUMENTS) {
        char name[PL_KEY_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " "), at);
        values[count] = pl_record_find(&g->record, name);
        count += values[count] != NULL;
        at += strcspn(at, " ");
    }
    return count;
}

/* By name if the function's own are all there, and else in order. */
static bool deliver_named(pl_gathering *g, const char *claim) {
    const pl_value *values[PL_MOST_ARGUMENTS];
    size_t count = 0, given = g->record.values.count, arity = g->problem->arity;
    while (count < arity && (values[count] = pl_record_find(&g->record, g->problem->keys[count])))
        count++;
    if (count > 0 && count == arity && (given == arity || g->problem->arity_is_certain))
        return hand_on(g, values, count, claim);
    if (given == 0 || given > PL_MOST_ARGUMENTS || (g->problem->arity_is_certain && given != arity))
        return fail_to_count(g);
    if (sort_by_parameters(g, values) != given)
        for (size_t i = 0; i < given; i++) values[i] = &g->record.values.items[i];
    return hand_on(g, values, given, claim);
}

static char kind_of(const pl_value *value) {
    char first = *value->characters.items;
    return (char)(first == '[' || first == '"' ? first : first == 't' || first == 'f' ? 't' : '0');
}

static bool repeats_every(const pl_record *record, size_t stride) {
    for (size_t i = stride; i < record->values.count; i++)
        if (kind_of(&record->values.items[i]) != kind_of(&record->values.items[i - stride]))
            return false;
    return record->values.count % stride == 0;
}

/* The judge's box has the arguments of one instance after another. Where that does not fit, each
 * may have its answer after it. */
static bool deliver_unnamed(pl_gathering *g, const char *claim) {
    const pl_record *record = &g->record;
    size_t arity = g->problem->arity, count = record->values.count;
    if (arity == 0) return fail_to_count(g);
    size_t stride = repeats_every(record, arity) ? arity : arity + 1;
    if (!repeats_every(record, stride) || (claim && stride > arity)) return fail_to_count(g);
    for (size_t first = 0; first < count; first += stride) {
        const pl_value *values[PL_MOST_ARGUMENTS], *own = record->values.items + first;
        for (size_t i = 0; i < arity; i++) values[i] = &own[i];
        if (!hand_on(g, values, arity,
                     stride > arity            ? own[arity].characters.items
                     : first + stride == count ? claim
                                               : NULL))
            return false;
    }
    return true;
}

bool pl_deliver_arguments(pl_gathering *g) {
    size_t line;
    const char *claim = pl_claim_of(g, &line);
    return g->unnamed > 0 && g->unnamed == g->record.values.count ? deliver_unnamed(g, claim)
                                                                  : deliver_named(g, claim);
}
