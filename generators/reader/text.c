/* Finds instances in pasted text by its labels. Where a text labels its examples, nothing else
 * counts. */
#include "generators/reader/scanner.h"

typedef enum {
    UNLABELLED,
    BY_ANY_LABEL,
    BY_INPUT, /* at the start of a line, so that "for example:" and "case 1:" are prose */
} labelling;

/* Takes "Example 1: Input:" for one label. */
static pl_label label_at(pl_lexer *lexer, pl_token *token) {
    pl_label label = pl_label_at(lexer, token);
    pl_label inner = label.kind == PL_EXAMPLE ? pl_label_at(lexer, label.rest) : label;
    return inner.kind == PL_INPUT ? inner : label;
}

static bool is_an_input_line(const pl_token *token, pl_label label) {
    return token->starts_line && (label.kind == PL_INPUT || label.kind == PL_TEST_BOX);
}

/* Test code heads its cases with such words too, in comments, but has no label for its answers. */
static labelling find_labelling(const pl_gathering *g) {
    labelling found = UNLABELLED;
    bool is_sure = false;
    pl_token *token = g->lexer->at;
    for (size_t i = 0; i < PL_FARTHEST_LOOK && token->kind != PL_TOKEN_END; i++) {
        pl_label label = label_at(g->lexer, token);
        is_sure |= (label.kind == PL_OUTPUT || label.kind == PL_EXPECTED) && label.mark != '=';
        if (pl_label_begins_instance(label.kind) && pl_begins_argument(g, label.rest)) {
            if (found != BY_INPUT) found = is_an_input_line(token, label) ? BY_INPUT : BY_ANY_LABEL;
            is_sure |= found == BY_INPUT && (!token->in_comment || *token->text.items == '@');
        }
        if (is_sure && found == BY_INPUT) break;
        token = pl_after(g->lexer, token);
    }
    return is_sure ? found : UNLABELLED;
}

static bool read_quoted_box(pl_scanner *s) {
    pl_lexer *outer = s->g->lexer, box;
    pl_lexer_open(&box, outer->source.name, outer->at->text.items, outer->verbatim);
    for (pl_token *token = box.at; token->kind != PL_TOKEN_END; token = pl_after(&box, token))
        token->line = outer->at->line;
    box.end.line = outer->at->line;
    s->g->lexer = &box;
    bool ok = pl_read_run(s);
    s->g->lexer = outer;
    pl_lexer_close(&box);
    pl_advance(outer);
    return ok;
}

static bool read_example(pl_scanner *s, pl_label label, labelling how) {
    pl_lexer *lexer = s->g->lexer;
    bool counts = how != BY_INPUT || is_an_input_line(lexer->at, label);
    bool ends_the_last = counts || lexer->at->starts_line;
    pl_move_to(lexer, label.rest);
    if (ends_the_last && !pl_flush(s)) return false;
    if (!counts) return true;
    s->section = PL_INPUT;
    if (label.kind == PL_TEST_BOX && lexer->at->quote == '\'') return read_quoted_box(s);
    return pl_read_run(s);
}

static bool read_answer(pl_scanner *s, pl_label label, labelling how) {
    pl_gathering *g = s->g;
    pl_lexer *lexer = g->lexer;
    const char *name = label.kind == PL_EXPECTED ? "Expected" : "Output";
    size_t line = lexer->at->line;
    bool is_assigned = label.mark == '=', has_input = g->record.values.count > 0;
    bool stands_out = lexer->at->starts_line && !lexer->at->in_comment;
    pl_move_to(lexer, label.rest);
    bool has_value = pl_begins_value(lexer, lexer->at) ||
                     (g->problem && !is_assigned && pl_begins_argument(g, lexer->at));
    /* Once an example has its answer, such a word may be prose or code. */
    bool is_weak = label.kind == PL_ANSWER_WORD || (how != UNLABELLED && is_assigned);
    if (is_weak && (!has_input || !has_value || pl_has_claim(g, PL_NO_LABEL))) return true;

    /* `expected = 4` is code, where it may as well stand before its instance as after. */
    bool may_come_first = is_assigned && label.kind == PL_EXPECTED;
    if (pl_has_claim(g, label.kind) || (!has_input && !may_come_first)) {
        bool is_prose = how != UNLABELLED && !(stands_out && label.kind == PL_OUTPUT);
        if (is_prose || !has_value) return true;
        if (may_come_first) return pl_fail_here(g->error, lexer, "expected" PL_AMBIGUOUS);
        return pl_fail_here(g->error, lexer, "this %s has no input of its own before it", name);
    }
    if (!has_value) {
        bool is_left_empty =
            lexer->at->kind == PL_TOKEN_END || pl_label_at(lexer, lexer->at).kind != PL_NO_LABEL;
        return is_assigned || is_left_empty ||
               pl_fail_unexpected(lexer, g->problem ? "a value" : "a whole number", name, g->error);
    }
    s->loose_claim_gap = may_come_first && has_input ? line - s->value_end : 0;
    return pl_read_claim(s, label.kind, name);
}

static bool step(pl_scanner *s, labelling how) {
    pl_gathering *g = s->g;
    pl_lexer *lexer = g->lexer;
    pl_label label = label_at(lexer, lexer->at);
    if (label.mark == '=' && pl_field_at(g, lexer->at).name) label.kind = PL_NO_LABEL;
    if (pl_label_claims(label.kind)) return read_answer(s, label, how);
    if (pl_label_begins_instance(label.kind)) return read_example(s, label, how);
    if (label.kind != PL_NO_LABEL) {
        s->section = label.kind;
        pl_move_to(lexer, label.rest);
        return label.kind != PL_PROSE || !s->is_answered || pl_flush(s);
    }
    if (how == UNLABELLED && !lexer->at->in_comment && s->section != PL_PRINTOUT)
        return pl_read_unlabelled(s);
    pl_advance(lexer);
    return true;
}

bool pl_read_text(pl_gathering *g) {
    pl_scanner s = {g, .section = PL_INPUT};
    labelling how = find_labelling(g);
    bool ok = true;
    while (ok && g->lexer->at->kind != PL_TOKEN_END) ok = step(&s, how);
    size_t line;
    return ok && pl_flush(&s) &&
           (!pl_claim_of(g, &line) ||
            pl_fail_at(g->error, g->record.file, line, "this answer has no input of its own"));
}
