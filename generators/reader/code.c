/* Finds instances in a text that does not label them: in assignments, in objects, and in values
 * that begin a line. The rest is prose or code. */
#include "generators/reader/gathering.h"

/* Such as deadends.append("0001"), or board[0][1] = 3. */
static bool changes_a_value(const pl_gathering *g, pl_token *word) {
    static const pl_names changing = {{"append", "extend", "insert", "add", "push", "push_back",
                                       "emplace_back", "pop", "pop_back", "remove", "erase",
                                       "clear", "reverse"},
                                      13};
    char name[PL_KEY_BYTES], *method = name;
    snprintf(name, sizeof name, "%s", word->text);
    if (word->kind != PL_TOKEN_WORD || !pl_record_find(&g->now.record, strsep(&method, ".")))
        return false;
    if (method) return pl_names_have(&changing, method);
    return pl_past_indices(word)->kind == '=' && word->next->kind == '[' && !pl_after_name(g, word);
}

/* An argument may have any name, but code has other variables too, as has any text once there are
 * enough arguments. */
static bool names_an_argument(const pl_gathering *g, pl_token *word) {
    const pl_record *record = &g->now.record;
    if (pl_is_own_name(g, word)) return true;
    if (!g->problem || g->section == PL_PROSE || pl_after(word)->kind != '=') return false;
    if (g->is_code) return pl_next_call_passes(g, word);
    if (!word->starts_line) return record->values.count > 0 && word->line == g->value_end;
    return record->values.count < g->problem->arity ||
           (record->values.count > 0 && strcmp(record->values.items->name, word->text) == 0);
}

/* As in "'k', where k is". */
static bool begins_a_sentence(const pl_gathering *g, pl_token *value) {
    if (!pl_is_scalar(value) || pl_after(value)->kind != ',') return false;
    return !pl_after(value->next)->starts_line && !pl_begins_argument(g, value->next->next);
}

bool pl_read_unlabelled(pl_gathering *g) {
    pl_token *at = g->lexer->at;
    if (pl_signature_at(g, at) || pl_asserts(at)) return pl_read_call(g);
    if (at->starts_line && pl_begins_objects(at)) {
        if (!pl_flush(g) || !pl_read_objects(g)) return false;
    } else if (g->section != PL_PROSE || at->starts_line) {
        if (changes_a_value(g, at))
            return pl_fail_here(
                g->lexer, "this changes %.*s, which is not worked out; write the value itself",
                (int)strcspn(at->text, "."), at->text);
        if (pl_after_name(g, at) && names_an_argument(g, at) && pl_begins_argument(g, at))
            return pl_read_argument(g, NULL) && pl_read_bare_answer(g);
        if (at->starts_line && g->section != PL_PROSE && pl_stands_alone(at) &&
            !begins_a_sentence(g, at))
            return pl_read_run(g);
    }
    pl_advance(g->lexer);
    return true;
}
