/* From gathered values to an instance of a user's problem: which is which. */
#include "generators/reader/gathering.h"

static bool hand_on(const pl_gathering *g, const pl_value *const *values, size_t count,
                    pl_given given) {
    size_t bytes = 2;
    for (size_t i = 0; i < count; i++) bytes += values[i]->characters.count + 1;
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
    const pl_record *record = &g->now.record;
    size_t count = record->values.count, unnamed = g->now.unnamed;
    (void)pl_fail_at(g->error, record->file, record->line, "this has %zu value%s", count,
                     count == 1 ? "" : "s");
    for (size_t i = unnamed; i < count; i++)
        pl_error_append(g->error, "%s%s%s", i == unnamed ? " (" : ", ",
                        record->values.items[i].name, i + 1 == count ? ")" : "");
    pl_error_append(g->error, ", but %s takes %zu:", *problem->functions, problem->arity);
    for (size_t i = 0; i < problem->arity; i++) pl_error_append(g->error, " %s", problem->keys[i]);
    return false;
}

/* Puts the values in the function's order, if each that has a name has a parameter's. The others
 * fill the gaps. */
static bool sort_by_parameters(const pl_gathering *g, const pl_value **values) {
    size_t count = 0, unnamed = 0;
    const char *at = g->problem->parameters;
    while (at && *(at += strspn(at, " ")) && count < PL_MOST_ARGUMENTS) {
        char name[PL_KEY_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " "), at);
        values[count] = pl_record_find(&g->now.record, name);
        if (!values[count] && unnamed < g->now.unnamed && g->problem->arity_is_certain)
            values[count] = &g->now.record.values.items[unnamed++];
        count += values[count] != NULL;
        at += strcspn(at, " ");
    }
    return count == g->now.record.values.count;
}

/* By name if the function's own are all there, and else in order. Only an object may hold more, as
 * a statement's other values would have been meant for the function too. */
bool pl_deliver_arguments(const pl_gathering *g, pl_given given) {
    const pl_problem *problem = g->problem;
    const pl_record *record = &g->now.record;
    const pl_value *values[PL_MOST_ARGUMENTS];
    size_t own = 0, count = record->values.count, most = problem->arity + problem->optional;
    while (own < most && (values[own] = pl_record_find(record, problem->keys[own]))) own++;
    for (size_t i = own; own >= problem->arity && i < most; i++)
        if (pl_record_find(record, problem->keys[i]))
            return pl_fail_at(g->error, given.file, given.line,
                              "this gives %s, so it must give %s too", problem->keys[i],
                              problem->keys[own]);
    bool ignores_the_rest = g->now.is_an_object && problem->arity_is_certain;
    if (own > 0 && own >= problem->arity && (own == count || ignores_the_rest))
        return hand_on(g, values, own, given);
    bool is_misfit = problem->arity_is_certain && (count < problem->arity || count > most);
    if (count == 0 || count > PL_MOST_ARGUMENTS || is_misfit) return fail_to_count(g);
    if (!sort_by_parameters(g, values))
        for (size_t i = 0; i < count; i++) values[i] = &record->values.items[i];
    return hand_on(g, values, count, given);
}
