/* Finds instances in any text. Four things count: a JSON object, `name = value`, a value without a
 * name where a line or a call's arguments begin, and a label such as "Output". The rest is prose.
 *
 * Each step takes one of those from the present token, and leaves the lexer at the next to look at.
 */
#include <ctype.h>

#include "generators/reader/gathering.h"

typedef enum { INPUT, OUTPUT, EXPECTED, PROSE, PRINTOUT, NO_LABEL } label;

typedef struct {
    pl_gathering *g;
    pl_lexer *lexer;
    label section;
    enum { UNDECIDED, ONLY_JSON, MIXED } contents;
    size_t last_line;    /* of the last token that was more than decoration */
    size_t value_end;    /* the line on which the record's last value ended */
    size_t gap;          /* the lines between that value and the one before it */
    bool value_may_come; /* in the middle of a line */
} scanner;

static bool advance(scanner *s) {
    s->last_line = s->lexer->line;
    return pl_lex_any(s->lexer, s->g->error);
}

static bool is_decoration(int kind) {
    return kind == '*' || kind == '`' || kind == '>';
}

static bool advance_past_decoration(scanner *s) {
    bool ok = advance(s);
    while (ok && is_decoration(s->lexer->kind)) ok = pl_lex_any(s->lexer, s->g->error);
    return ok;
}

static bool flush(scanner *s) {
    pl_record *record = &s->g->record;
    /* An empty list by itself is a list of no instances. */
    if (s->g->unnamed == 1 && record->values.count == 1 &&
        record->values.items->shape == PL_EMPTY_LIST) {
        pl_record_clear(record);
        s->g->unnamed = 0;
    }
    return s->g->record.values.count == 0 || pl_deliver(s->g);
}

/* In lower case, less any underscores and a number at the end: dead_ends2 is deadends. */
static void plain_name(const pl_lexer *lexer, char name[32]) {
    size_t length = 0;
    bool fits =
        (lexer->kind == PL_TOKEN_WORD || lexer->kind == PL_TOKEN_STRING) && lexer->length < 32;
    for (const char *at = lexer->text; fits && *at; at++)
        if (*at != '_') name[length++] = (char)tolower((unsigned char)*at);
    while (length > 0 && isdigit((unsigned char)name[length - 1])) length--;
    name[length] = '\0';
}

static label label_named(const char *name) {
    static const char *const names[NO_LABEL] = {
        [INPUT] = " input example case testcase 输入 示例 样例 最后执行的输入 ",
        [OUTPUT] = " output 输出 ",
        [EXPECTED] = " expected 预期 预期结果 预期输出 期望结果 期望输出 ",
        [PROSE] = " explanation constraints note 解释 提示 说明 注意 ",
        [PRINTOUT] = " stdout stderr 标准输出 ",
    };
    char word[36];
    snprintf(word, sizeof word, " %s ", name);
    label found = INPUT;
    while (found < NO_LABEL && (strchr(name, ' ') || !strstr(names[found], word))) found++;
    return found;
}

static bool ends_with_value(scanner *s, size_t began) {
    pl_lexer *lexer = s->lexer;
    s->gap = s->g->record.values.count > 1 ? began - s->value_end : 0;
    s->value_end = lexer->line;
    s->value_may_come = true;
    bool after_string = lexer->kind == PL_TOKEN_STRING;
    int next = pl_lex_peek(lexer);
    if (!advance(s)) return false;
    /* Markdown's stars come in pairs or end the line. */
    if (lexer->line == s->value_end &&
        (next == '+' || (next == '[' && !s->g->unnamed) ||
         (after_string && next == '"' && !s->g->unnamed) ||
         (next == '*' && isalnum(pl_lex_peek(lexer) & 0x7f) && pl_lex_peek(lexer) > 0)))
        return pl_fail_here(
            s->g->error, lexer,
            "this is an expression, which is not worked out; write the value itself");
    return true;
}

/* A key that cannot be part of the record begins the next. That is a guess only where the key
 * before it may have been meant for the next as well. */
static bool make_room_for(scanner *s, const char *key, size_t line) {
    pl_gathering *g = s->g;
    const pl_record *record = &g->record;
    bool answered = g->has_output || s->section == EXPECTED,
         is_answer = strcmp(key, "expected") == 0;
    bool beside_unnamed = g->unnamed > 0 && !is_answer && !pl_awaits_argument(g, PL_NUMBERS) &&
                          !pl_awaits_argument(g, PL_STRING);
    if (!pl_record_find(record, key) && !pl_key_is_foreign(g, key) && !beside_unnamed &&
        (is_answer || !answered))
        return true;
    if (record->values.count == 0) return true;
    const pl_value *last = &record->values.items[record->values.count - 1];
    if (!answered && !last->field.identifies && s->gap > line - s->value_end &&
        pl_record_find(record, key))
        return pl_fail_at(
            g->error, record->file, last->line,
            "%s may belong to the instance before it or to the one after; begin each with 'Input:'",
            last->field.name);
    s->section = INPUT;
    return flush(s);
}

static bool begins_value(const pl_lexer *lexer) {
    return pl_closing_mark(lexer->kind) ||
           (lexer->kind >= PL_TOKEN_STRING && lexer->kind <= PL_TOKEN_NUMBER) ||
           lexer->kind == PL_TOKEN_BROKEN_STRING;
}

/* Skips the sizes in `int board[2][2] =`. Sets `*indexed` if any holds something. */
static bool skip_brackets(scanner *s, bool *indexed) {
    for (size_t line = s->lexer->line; s->lexer->kind == '[';) {
        for (int tokens = 0; s->lexer->kind != ']'; tokens++) {
            *indexed |= tokens > 0;
            if (tokens > 4 || s->lexer->line != line || s->lexer->kind == PL_TOKEN_END) return true;
            if (!advance(s)) return false;
        }
        if (!advance(s)) return false;
    }
    return true;
}

static bool read_assignment(scanner *s, pl_field field) {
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
    return make_room_for(s, field.name, line) && pl_gather_value(g, field, began, closing) &&
           ends_with_value(s, line);
}

static bool read_answer(scanner *s, label which, bool had_colon, size_t line) {
    pl_lexer *lexer = s->lexer;
    pl_gathering *g = s->g;
    const char *name = which == OUTPUT ? "Output" : "Expected";
    if (lexer->kind != PL_TOKEN_INTEGER)
        return !had_colon || lexer->line != line || lexer->kind == PL_TOKEN_END ||
               g->record.values.count == 0 ||
               pl_fail_unexpected(lexer, "a whole number", name, g->error);
    if (g->record.values.count == 0 ||
        (which == OUTPUT ? g->has_output : pl_record_find(&g->record, "expected") != NULL))
        return pl_fail_here(g->error, lexer, "this %s has no input of its own before it", name);
    s->section = which;
    if (which == EXPECTED)
        return pl_gather_value(g, pl_field_for(g, "expected"), line, 0) && advance(s);
    g->has_output = true;
    g->output = lexer->integer;
    return advance(s);
}

/* A label has a colon after it, or begins a line that has at most a number besides. */
static bool read_label(scanner *s, label which, bool starts_line) {
    pl_lexer *lexer = s->lexer;
    size_t line = lexer->line;
    char name[32];
    if (!advance_past_decoration(s)) return false;
    plain_name(lexer, name);
    if (which == EXPECTED && lexer->line == line && label_named(name) == OUTPUT &&
        !advance_past_decoration(s))
        return false;
    bool colon = lexer->line == line && (lexer->kind == ':' || lexer->kind == '=');
    bool alone =
        lexer->line != line || lexer->kind == PL_TOKEN_INTEGER || lexer->kind == PL_TOKEN_END;
    if (!colon && !(starts_line && alone)) return true;
    if (colon && !advance_past_decoration(s)) return false;
    if (which == OUTPUT || which == EXPECTED) return read_answer(s, which, colon, line);
    s->section = which;
    s->value_may_come = which == INPUT;
    return which != INPUT || flush(s);
}

static bool read_unnamed(scanner *s, size_t line, int closing) {
    pl_gathering *g = s->g;
    bool nested = closing && s->lexer->kind != PL_TOKEN_INTEGER && s->lexer->kind != closing;
    if (!pl_awaits_argument(g, !closing ? PL_STRING
                               : nested ? PL_STRINGS
                                        : PL_NUMBERS) &&
        !flush(s))
        return false;
    s->section = INPUT;
    g->unnamed++;
    return pl_gather_value(g, pl_field_for(g, NULL), line, closing) && ends_with_value(s, line);
}

static bool read_objects(scanner *s, size_t line) {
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
static bool read_bracketed(scanner *s) {
    pl_lexer *lexer = s->lexer;
    size_t line = lexer->line;
    int closing = pl_closing_mark(lexer->kind);
    s->last_line = line;
    if (!pl_lex(lexer, s->g->error)) return false;
    bool listed = closing == ']' && lexer->kind == '{', json = s->contents == ONLY_JSON;
    if (listed) line = lexer->line;
    if (listed && !pl_lex(lexer, s->g->error)) return false;
    if (listed || (closing == '}' && (json || pl_lex_at_key(lexer) ||
                                      (lexer->kind == '}' && s->contents == UNDECIDED)))) {
        if (s->contents == UNDECIDED) s->contents = ONLY_JSON;
        s->value_may_come = false;
        return flush(s) && (listed ? read_objects(s, line) : pl_read_object(s->g, line)) &&
               advance(s);
    }
    if (json)
        return lexer->kind == ']'
                   ? advance(s)
                   : pl_fail_unexpected(lexer, "'{'", "a list of instances", s->g->error);
    s->contents = MIXED;
    bool is_value =
        (begins_value(lexer) && lexer->kind != '(') || (lexer->kind == ']' && closing == ']');
    return !is_value || read_unnamed(s, line, closing);
}

static bool names_a_signature(const char *word) {
    const char *name = strrchr(word, '.') ? strrchr(word, '.') + 1 : word;
    PL_FOR_EACH_SIGNATURE {
        if (strcmp(signature->name, name) == 0) return true;
    }
    return false;
}

/* Such as deadends.append("0001"). */
static bool changes_a_value(scanner *s) {
    const char *dot = strchr(s->lexer->text, '.');
    char name[32];
    snprintf(name, sizeof name, "%.*s", dot ? (int)(dot - s->lexer->text) : 0, s->lexer->text);
    static const pl_names changing = {{"append", "extend", "insert", "add", "push", "push_back",
                                       "emplace_back", "pop", "pop_back", "remove", "erase",
                                       "clear", "reverse"},
                                      13};
    return dot && pl_names_have(&changing, dot + 1) && pl_record_find(&s->g->record, name);
}

static bool read_word(scanner *s, bool starts_line) {
    pl_lexer *lexer = s->lexer;
    char name[32];
    plain_name(lexer, name);
    pl_field field = pl_field_for(s->g, name);
    label which = lexer->kind == PL_TOKEN_WORD ? label_named(name) : NO_LABEL;
    if (which != NO_LABEL && !(field.name && pl_lex_peek(lexer) == '='))
        return read_label(s, which, starts_line);
    if (s->section == PRINTOUT || (s->section == PROSE && !starts_line)) return advance(s);
    if (field.name) return read_assignment(s, field);
    if (changes_a_value(s))
        return pl_fail_here(s->g->error, lexer, "%.40s is not worked out; write the value itself",
                            lexer->text);
    if (!names_a_signature(lexer->text) || pl_lex_peek(lexer) != '(') return advance(s);
    s->value_may_come = true;
    for (int skipped = 0; skipped < 2; skipped++)
        if (!advance(s)) return false;
    return true;
}

/* A comment or a Markdown heading is skipped, unless it is a label. A code fence may name a
 * language. */
static bool skip_remark(scanner *s) {
    pl_lexer *lexer = s->lexer;
    size_t line = lexer->line, marks = 0;
    int mark = lexer->kind;
    char name[32];
    for (; lexer->kind == mark && lexer->line == line; marks++)
        if (!pl_lex_any(lexer, s->g->error)) return false;
    plain_name(lexer, name);
    bool skipped = mark == '#'
                       ? s->contents == ONLY_JSON || label_named(name) == NO_LABEL
                       : marks >= 3 && lexer->kind == PL_TOKEN_WORD && pl_lex_peek(lexer) == '\n';
    if (!skipped || lexer->line != line || lexer->kind == PL_TOKEN_END) return true;
    if (lexer->kind != PL_TOKEN_BROKEN_STRING || lexer->source.line == line || lexer->ahead)
        pl_lex_skip_line(lexer);
    return pl_lex_any(lexer, s->g->error);
}

static bool step(scanner *s) {
    pl_lexer *lexer = s->lexer;
    int kind = lexer->kind;
    if (kind == '#' || kind == '`') return skip_remark(s);
    if (is_decoration(kind)) return pl_lex_any(lexer, s->g->error);
    if (kind == ',' && s->contents != UNDECIDED) return advance(s);

    bool starts_line = lexer->line != s->last_line, json = s->contents == ONLY_JSON;
    bool value_here = (starts_line || s->value_may_come) && s->section < PROSE;
    s->value_may_come = false;
    if ((kind == '[' || kind == '{') &&
        (value_here || json || (kind == '{' && starts_line && s->section == PROSE)))
        return read_bracketed(s);
    /* Passing over it could lose a damaged instance. */
    if (json)
        return pl_fail_unexpected(lexer, "'{' or '['", "a JSON or JSON Lines file", s->g->error);
    s->contents = MIXED;
    if (value_here && (kind == PL_TOKEN_STRING || kind == PL_TOKEN_INTEGER) && !s->g->has_output &&
        pl_awaits_argument(s->g, PL_STRING))
        return read_unnamed(s, lexer->line, 0);
    return kind == PL_TOKEN_WORD || kind == PL_TOKEN_STRING ? read_word(s, starts_line)
                                                            : advance(s);
}

bool pl_read_text(pl_gathering *g) {
    scanner s = {.g = g, .lexer = &g->lexer, .section = INPUT};
    while (g->lexer.kind != PL_TOKEN_END)
        if (!step(&s)) return false;
    return flush(&s);
}
