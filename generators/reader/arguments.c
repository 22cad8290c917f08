/* From gathered values to instances of a user's problem: which is which, and which is an answer. */
#include "generators/reader/gathering.h"

static bool hand_on(pl_gathering *g, const pl_value *const *values, size_t count,
                    const char *claim) {
    size_t bytes = 2;
    for (size_t i = 0; i < count; i++) bytes += values[i]->characters.count + 1;
    pl_given given = {.file = g->record.file,
                      .line = g->unnamed ? (*values)->line : g->record.line,
                      .claim = claim,
                      .claim_is_loose = g->claim_is_loose};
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
    size_t count = g->record.values.count;
    (void)pl_fail_at(g->error, g->record.file, g->record.line, "this has %zu value%s", count,
                     count == 1 ? "" : "s");
    for (size_t i = g->unnamed; i < count; i++)
        pl_error_append(g->error, "%s%s%s", i == g->unnamed ? " (" : ", ",
                        g->record.values.items[i].key, i + 1 == count ? ")" : "");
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
        values[count] = pl_record_find(&g->record, name);
        if (!values[count] && unnamed < g->unnamed && g->problem->arity_is_certain)
            values[count] = &g->record.values.items[unnamed++];
        count += values[count] != NULL;
        at += strcspn(at, " ");
    }
    return count == g->record.values.count;
}

/* By name if the function's own are all there, and else in order. Only an object may hold more, as
 * a statement's other values would have been meant for the function too. */
static bool deliver_named(pl_gathering *g, const char *claim) {
    const pl_problem *problem = g->problem;
    const pl_value *values[PL_MOST_ARGUMENTS];
    size_t count = 0, given = g->record.values.count, most = problem->arity + problem->optional;
    while (count < most && (values[count] = pl_record_find(&g->record, problem->keys[count])))
        count++;
    for (size_t i = count; count >= problem->arity && i < most; i++)
        if (pl_record_find(&g->record, problem->keys[i]))
            return pl_fail_at(g->error, g->record.file, g->record.line,
                              "this gives %s, so it must give %s too", problem->keys[i],
                              problem->keys[count]);
    bool ignores_the_rest = g->is_an_object && problem->arity_is_certain;
    if (count > 0 && count >= problem->arity && (count == given || ignores_the_rest))
        return hand_on(g, values, count, claim);
    bool is_misfit = problem->arity_is_certain && (given < problem->arity || given > most);
    if (given == 0 || given > PL_MOST_ARGUMENTS || is_misfit) return fail_to_count(g);
    if (!sort_by_parameters(g, values))
        for (size_t i = 0; i < given; i++) values[i] = &g->record.values.items[i];
    return hand_on(g, values, given, claim);
}

/* The judge's box has the arguments of one instance after another. */
static bool deliver_unnamed(pl_gathering *g, const char *claim) {
    const pl_value *all = g->record.values.items, *values[PL_MOST_ARGUMENTS];
    size_t arity = g->problem->arity, count = g->record.values.count;
    bool is_one_call = claim || all[count - 1].line == all->line;
    if (is_one_call && count > arity && count <= arity + g->problem->optional) arity = count;
    if (arity == 0 || count % arity != 0) return fail_to_count(g);
    for (size_t first = 0; first < count; first += arity) {
        for (size_t i = 0; i < arity; i++) values[i] = &all[first + i];
        if (!hand_on(g, values, arity, first + arity == count ? claim : NULL)) return false;
    }
    return true;
}

bool pl_deliver_arguments(pl_gathering *g) {
    size_t line;
    const char *claim = pl_claim_of(g, &line);
    return g->unnamed > 0 && g->unnamed == g->record.values.count ? deliver_unnamed(g, claim)
                                                                  : deliver_named(g, claim);
}
