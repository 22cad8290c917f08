/* Finds instances in any text. Four things count: a JSON object, `name = value`, a value without a
 * name where a line or a call's arguments begin, and a label such as "Output". The rest is prose.
 */
#include "generators/reader/scanner.h"

static bool is_decoration(int kind) {
    return kind == '*' || kind == '`' || kind == '>';
}

static bool advance_past_decoration(pl_scanner *s) {
    bool ok = pl_advance(s);
    while (ok && is_decoration(s->lexer->kind)) ok = pl_lex_any(s->lexer, s->g->error);
    return ok;
}

static bool begins_value(const pl_lexer *lexer) {
    return pl_closing_mark(lexer->kind) || pl_at_scalar(lexer) ||
           lexer->kind == PL_TOKEN_BROKEN_STRING;
}

/* Skips the sizes in `int board[2][2] =`. Sets `*indexed` if any holds something. */
static bool skip_brackets(pl_scanner *s, bool *indexed) {
    for (size_t line = s->lexer->line; s->lexer->kind == '[';) {
        for (int tokens = 0; s->lexer->kind != ']'; tokens++) {
            *indexed |= tokens > 0;
            if (tokens > 4 || s->lexer->line != line || s->lexer->kind == PL_TOKEN_END) return true;
            if (!pl_advance(s)) return false;
        }
        if (!pl_advance(s)) return false;
    }
    return true;
}

static bool read_assignment(pl_scanner *s, pl_field field) {
    pl_lexer *lexer = s->lexer;
    pl_gathering *g = s->g;
    size_t line = lexer->line;
    bool indexed = false;
    if (!advance_past_decoration(s) || (lexer->line == line && !skip_brackets(s, &indexed)))
        return false;
    /* C++ needs no equals sign before a brace. */
    bool equals = lexer->kind == '=' || lexer->kind == ':';
    if (lexer->line != line || !(equals || lexer->kind == '{')) return true;
    while (lexer->kind == '=' || lexer->kind == ':')
        if (!advance_past_decoration(s)) return false;
    int closing;
    size_t began = lexer->line;
    if (!pl_open_list(lexer, &closing, g->error)) return false;
    if (indexed && !closing && pl_record_find(&g->record, field.name))
        return pl_fail_here(g->error, lexer,
                            "this changes %s, which is not worked out; write the value itself",
                            field.name);
    /* A word is prose, a type or a variable, and if the instance needs this key it will say so. */
    if (!closing && (indexed || !begins_value(lexer))) return true;
    return pl_make_room_for(s, field.name, line) && pl_gather_value(g, field, began, closing) &&
           pl_end_value(s, line);
}

/* `expected = 4` is code, where it may as well stand before its instance as after. */
static bool read_answer(pl_scanner *s, pl_label which, int mark, size_t line) {
    pl_lexer *lexer = s->lexer;
    pl_gathering *g = s->g;
    const char *name = which == PL_EXPECTED ? "Expected" : "Output";
    bool weak = which == PL_ANSWER_WORD, empty = g->record.values.count == 0,
         assigned = mark == '=';
    int closing = 0;
    if (g->problem && !pl_open_list(lexer, &closing, g->error)) return false;
    if (!closing &&
        !(g->problem || lexer->kind == PL_TOKEN_STRING ? pl_at_scalar(lexer)
                                                       : lexer->kind == PL_TOKEN_INTEGER))
        return !mark || weak || assigned || lexer->line != line || lexer->kind == PL_TOKEN_END ||
               empty ||
               pl_fail_unexpected(lexer, g->problem ? "a value" : "a whole number", name, g->error);
    if (weak && (empty || pl_has_claim(g, which))) return true;
    if (assigned && which == PL_EXPECTED && pl_has_claim(g, which))
        return pl_fail_here(g->error, lexer, "expected" PL_AMBIGUOUS);
    if ((empty && !(assigned && which == PL_EXPECTED)) || pl_has_claim(g, which))
        return pl_fail_here(g->error, lexer, "this %s has no input of its own before it", name);
    if (!empty) s->section = which;
    s->loose_claim_gap = assigned && !empty ? line - s->value_end : 0;
    return pl_gather_claim(g, which, name, closing) && pl_advance(s);
}

/* A label has a colon after it, or begins a line that has at most a value besides. A word before it
 * may qualify it. */
static bool read_label(pl_scanner *s, pl_label which, pl_label qualified, bool starts_line) {
    pl_lexer *lexer = s->lexer;
    size_t line = lexer->line;
    char name[PL_PLAIN_NAME_BYTES];
    if (!advance_past_decoration(s)) return false;
    pl_plain_name(lexer, name);
    pl_label next =
        lexer->line == line && lexer->kind == PL_TOKEN_WORD ? pl_label_named(name) : PL_NO_LABEL;
    if (qualified != PL_NO_LABEL && (next == PL_OUTPUT || next == PL_ANSWER_WORD)) {
        which = qualified;
        if (!advance_past_decoration(s)) return false;
    } else if (qualified == PL_OUTPUT && next == PL_INPUT) {
        return read_label(s, next, PL_NO_LABEL, starts_line);
    }
    int mark = lexer->line == line && (lexer->kind == ':' || lexer->kind == '=') ? lexer->kind : 0;
    bool alone =
        lexer->line != line || lexer->kind == PL_TOKEN_INTEGER || lexer->kind == PL_TOKEN_END;
    if (which == PL_NO_LABEL || (!mark && !(starts_line && alone))) return true;
    if (mark && !advance_past_decoration(s)) return false;
    /* Go's `:=`. */
    if (mark == ':' && lexer->kind == '=') {
        mark = '=';
        if (!advance_past_decoration(s)) return false;
    }
    if (which == PL_ANSWER_WORD && mark == '=') return true;
    if (pl_label_claims(which)) return read_answer(s, which, mark, line);
    s->section = which;
    s->value_may_come = which == PL_INPUT;
    return which != PL_INPUT || pl_flush(s);
}

static bool read_unnamed(pl_scanner *s, size_t line, int closing) {
    pl_gathering *g = s->g;
    bool nested = closing && s->lexer->kind != PL_TOKEN_INTEGER && s->lexer->kind != closing;
    if (!pl_awaits_argument(g, !closing ? PL_STRING
                               : nested ? PL_STRINGS
                                        : PL_NUMBERS) &&
        !pl_flush(s))
        return false;
    s->section = PL_INPUT;
    g->unnamed++;
    return pl_gather_value(g, pl_field_for(g, NULL), line, closing) && pl_end_value(s, line);
}

static bool read_objects(pl_scanner *s, size_t line) {
    const char *inside = "a list of instances";
    for (;;) {
        if (!pl_read_object(s->g, line) || !pl_lex_next_item(s->lexer, ']', inside, s->g->error))
            return false;
        if (s->lexer->kind == ']') return true;
        line = s->lexer->line;
        if (s->lexer->kind != '{') return pl_fail_unexpected(s->lexer, "'{'", inside, s->g->error);
        if (!pl_lex(s->lexer, s->g->error)) return false;
    }
}

/* An object, a list of them, an unnamed argument, or just a bracket in prose or code. */
static bool read_bracketed(pl_scanner *s, bool after_value) {
    pl_lexer *lexer = s->lexer;
    size_t line = lexer->line;
    int closing = pl_closing_mark(lexer->kind);
    s->last_line = line;
    if (!pl_lex(lexer, s->g->error)) return false;
    bool listed = closing == ']' && lexer->kind == '{', json = s->contents == PL_ONLY_JSON;
    if (listed) line = lexer->line;
    if (listed && !pl_lex(lexer, s->g->error)) return false;
    if (listed || (closing == '}' && (json || pl_lex_at_key(lexer) ||
                                      (lexer->kind == '}' && s->contents == PL_UNDECIDED)))) {
        if (s->contents == PL_UNDECIDED) s->contents = PL_ONLY_JSON;
        s->value_may_come = false;
        return pl_flush(s) && (listed ? read_objects(s, line) : pl_read_object(s->g, line)) &&
               pl_advance(s);
    }
    if (json)
        return lexer->kind == ']'
                   ? pl_advance(s)
                   : pl_fail_unexpected(lexer, "'{'", "a list of instances", s->g->error);
    s->contents = PL_MIXED;
    bool is_value =
        (begins_value(lexer) && lexer->kind != '(') || (lexer->kind == ']' && closing == ']');
    pl_gathering *g = s->g;
    if (is_value && after_value && g->problem && g->unnamed == 0 &&
        g->record.values.count >= g->problem->arity && !pl_has_claim(g, PL_NO_LABEL))
        return pl_gather_claim(g, PL_OUTPUT, "the answer", closing) && pl_advance(s);
    return !is_value || read_unnamed(s, line, closing);
}

/* Such as deadends.append("0001"). */
static bool changes_a_value(pl_scanner *s) {
    const char *dot = strchr(s->lexer->text, '.');
    char name[PL_PLAIN_NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", dot ? (int)(dot - s->lexer->text) : 0, s->lexer->text);
    static const pl_names changing = {{"append", "extend", "insert", "add", "push", "push_back",
                                       "emplace_back", "pop", "pop_back", "remove", "erase",
                                       "clear", "reverse"},
                                      13};
    return dot && pl_names_have(&changing, dot + 1) && pl_record_find(&s->g->record, name);
}

static bool read_word(pl_scanner *s, bool starts_line, bool value_here) {
    pl_lexer *lexer = s->lexer;
    pl_gathering *g = s->g;
    char name[PL_PLAIN_NAME_BYTES], key[PL_KEY_BYTES];
    pl_plain_name(lexer, name);
    snprintf(key, sizeof key, "%s", lexer->text);
    pl_field field = pl_field_for(g, g->problem ? key : name);
    bool word = lexer->kind == PL_TOKEN_WORD, assigns = pl_lex_peek(lexer) == '=', taken = false;
    pl_label which = word ? pl_label_named(name) : PL_NO_LABEL,
             qualified = word ? pl_label_qualified_by(name) : PL_NO_LABEL;
    /* A statement may call an argument by another name than the solution does. */
    if (g->problem && !field.name && word && assigns && value_here && which == PL_NO_LABEL &&
        s->section == PL_INPUT &&
        (g->record.values.count < g->problem->arity || !starts_line ||
         (g->record.values.count > 0 && strcmp(g->record.values.items->field.name, key) == 0)))
        field = pl_field_named(key);
    bool ignored = s->section == PL_PRINTOUT || (s->section == PL_PROSE && !starts_line);
    if (word && s->section != PL_PRINTOUT &&
        !(pl_read_call(s, &taken) && (taken || pl_read_assertion(s, &taken))))
        return false;
    if (taken) return true;
    if ((which != PL_NO_LABEL || qualified != PL_NO_LABEL) && !(field.name && assigns))
        return read_label(s, which, qualified, starts_line);
    if (ignored) return pl_advance(s);
    if (field.name) return read_assignment(s, field);
    if (changes_a_value(s))
        return pl_fail_here(g->error, lexer, "%.40s is not worked out; write the value itself",
                            lexer->text);
    return pl_advance(s);
}

/* A comment or a Markdown heading is skipped, unless it is a label. A code fence may name a
 * language. */
static bool skip_remark(pl_scanner *s) {
    pl_lexer *lexer = s->lexer;
    size_t line = lexer->line, marks = 0;
    int mark = lexer->kind;
    char name[PL_PLAIN_NAME_BYTES];
    for (; lexer->kind == mark && lexer->line == line; marks++)
        if (!pl_lex_any(lexer, s->g->error)) return false;
    pl_plain_name(lexer, name);
    bool skipped = mark == '#'
                       ? s->contents == PL_ONLY_JSON || pl_label_named(name) == PL_NO_LABEL
                       : marks >= 3 && lexer->kind == PL_TOKEN_WORD && pl_lex_peek(lexer) == '\n';
    if (!skipped || lexer->line != line || lexer->kind == PL_TOKEN_END) return true;
    if (lexer->kind != PL_TOKEN_BROKEN_STRING || lexer->source.line == line || lexer->ahead)
        pl_lex_skip_line(lexer);
    return pl_lex_any(lexer, s->g->error);
}

static bool step(pl_scanner *s) {
    pl_lexer *lexer = s->lexer;
    int kind = lexer->kind;
    if (kind == '#' || kind == '`') return skip_remark(s);
    if (is_decoration(kind)) return pl_lex_any(lexer, s->g->error);
    if (kind == ',' && s->contents != PL_UNDECIDED) return pl_advance(s);

    bool starts_line = lexer->line != s->last_line, json = s->contents == PL_ONLY_JSON;
    bool value_here = (starts_line || s->value_may_come) && s->section < PL_PROSE;
    bool after_value = s->after_value;
    s->value_may_come = s->after_value = false;
    if (kind == ';') s->assertion_line = 0;
    if ((kind == '[' || kind == '{') &&
        (value_here || json || (kind == '{' && starts_line && s->section == PL_PROSE)))
        return read_bracketed(s, after_value);
    /* Passing over it could lose a damaged instance. */
    if (json)
        return pl_fail_unexpected(lexer, "'{' or '['", "a JSON or JSON Lines file", s->g->error);
    s->contents = PL_MIXED;
    pl_gathering *g = s->g;
    int next = pl_at_scalar(lexer) ? pl_lex_peek(lexer) : 0;
    bool alone = next == '\n' || next == PL_END_OF_TEXT || next == ',' || next == '\\' ||
                 next == '`' || next == '<',
         answered = pl_has_claim(g, PL_NO_LABEL);
    if (value_here && g->problem && alone && (pl_awaits_argument(g, PL_STRING) || answered))
        return read_unnamed(s, lexer->line, 0);
    if (value_here && !g->problem && (kind == PL_TOKEN_STRING || kind == PL_TOKEN_INTEGER) &&
        !answered && pl_awaits_argument(g, PL_STRING))
        return read_unnamed(s, lexer->line, 0);
    /* A value by itself, right after an instance, can only be its answer. */
    if (after_value && alone && !answered && (g->problem || kind == PL_TOKEN_INTEGER) &&
        g->record.values.count > 0)
        return pl_gather_claim(g, PL_OUTPUT, "the answer", 0) && pl_advance(s);
    return kind == PL_TOKEN_WORD || kind == PL_TOKEN_STRING ? read_word(s, starts_line, value_here)
                                                            : pl_advance(s);
}

bool pl_read_text(pl_gathering *g, bool only_json) {
    pl_scanner s = {.g = g,
                    .lexer = &g->lexer,
                    .section = PL_INPUT,
                    .contents = only_json ? PL_ONLY_JSON : PL_UNDECIDED};
    bool ok = true;
    while (ok && g->lexer.kind != PL_TOKEN_END) ok = step(&s);
    free(s.asserted.items);
    size_t line;
    return ok && pl_flush(&s) &&
           (!pl_claim_of(g, &line) || pl_fail_at(g->error, g->lexer.source.name, line,
                                                 "this answer has no input of its own"));
}
