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
    /* A declaration has a type before it. */
    return pl_past_indices(word)->kind == '=' && word->next->kind == '[' &&
           (word->starts_line || !pl_after_name(g, word));
}

/* An argument may have any name, but once there are enough, a new name is some other variable. */
static bool names_an_argument(const pl_gathering *g, pl_token *word) {
    const pl_record *record = &g->now.record;
    if (pl_is_own_name(g, word)) return true;
    if (!g->problem || g->section == PL_PROSE || pl_after(word)->kind != '=') return false;
    if (!word->starts_line) return record->values.count > 0 && word->line == g->value_end;
    return record->values.count < g->problem->arity ||
           (record->values.count > 0 && strcmp(record->values.items->name, word->text) == 0);
}

bool pl_read_unlabelled(pl_gathering *g) {
    pl_token *at = g->lexer->at;
    if (pl_begins_call(g, at)) return pl_read_call(g);
    if (at->starts_line && pl_begins_objects(at)) {
        if (!pl_flush(g) || !pl_read_objects(g)) return false;
    } else if (g->section != PL_PROSE || at->starts_line) {
        if (changes_a_value(g, at))
            return pl_fail_here(
                g->lexer, "this changes %.*s, which is not worked out; write the value itself",
                (int)strcspn(at->text, "."), at->text);
        if (pl_after_name(g, at) && names_an_argument(g, at) && pl_begins_argument(g, at))
            return pl_read_argument(g, NULL) && pl_read_bare_answer(g);
        if (at->starts_line && g->section != PL_PROSE && pl_stands_alone(at)) return pl_read_run(g);
    }
    pl_advance(g->lexer);
    return true;
}
