/* The record of the instance that is being read, and the answer that is claimed for it. */
#include "generators/reader/gathering.h"

bool pl_knows_key(const pl_gathering *g, const char *key) {
    if (!g->problem) return pl_field_for(g->now.named, key).name;
    for (size_t i = 0; i < g->problem->arity + g->problem->optional; i++)
        if (strcmp(g->problem->keys[i], key) == 0) return true;
    return false;
}

bool pl_gather_value(pl_gathering *g, const char *key) {
    pl_record *record = &g->now.record;
    /* A problem takes any key, as a statement's names need not be the solution's. */
    if (key && !g->problem && !pl_knows_key(g, key))
        return pl_walk_value(g->lexer, key, NULL, NULL);
    pl_value fresh = {.file = g->lexer->source.name, .line = g->lexer->at->line};
    snprintf(fresh.name, sizeof fresh.name, "%s", key ? key : "an unnamed argument");
    if (!record->line) record->line = fresh.line;
    if (!key && g->now.unnamed == record->values.count) g->now.unnamed++;
    if (!pl_append(&record->values, fresh, g->error)) return false;
    pl_value *value = &record->values.items[record->values.count - 1];
    if (g->problem) return pl_read_as_json(g->lexer, value->name, &value->characters);
    if (!pl_read_rectangle(g->lexer, pl_field_for(g->now.named, key), value)) return false;
    if (strcmp(value->name, "puzzle") != 0) return true;
    if (!pl_record_need(record, "puzzle", PL_STRING, "\"lock\"", g->error)) return false;
    g->now.named = pl_generator_named(value->characters.items, g->error);
    return g->now.named || pl_fail_within(g->error, "%s:%zu: ", value->file, value->line);
}

bool pl_claim(pl_gathering *g, pl_label_kind kind, size_t line) {
    struct pl_gathered *now = &g->now;
    bool is_outranked = now->claimed_by & ((1U << kind) - 1);
    if (!is_outranked && pl_has_claim(g, kind) && strcmp(now->claim.items, g->answer.items) != 0)
        return pl_fail_at(g->error, now->record.file, line,
                          "this instance already has the answer %.40s", now->claim.items);
    now->claimed_by |= 1U << kind;
    now->is_answered = now->record.values.count > 0;
    if (is_outranked) return true;
    now->claim_line = line;
    now->claim.count = 0;
    return pl_append_text(&now->claim, g->answer.items, g->answer.count, g->error);
}

void pl_begin_record(pl_gathering *g) {
    pl_record_clear(&g->now.record);
    free(g->now.claim.items);
    g->now = (struct pl_gathered){.record.file = g->lexer->source.name};
}

bool pl_deliver(pl_gathering *g) {
    /* The instance may have been cut short. */
    if (g->lexer->failed) return false;
    pl_given given = {.file = g->now.record.file,
                      .line = g->now.record.line,
                      .claim = g->now.claim.items,
                      .claim_is_loose = g->now.claim_is_loose};
    bool ok = g->problem ? pl_deliver_arguments(g, given) : pl_deliver_puzzle(g, given);
    pl_begin_record(g);
    g->instances++;
    return ok;
}
