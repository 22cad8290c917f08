/* Finds instances in pasted text by its labels. Where a text labels its examples, nothing else
 * counts. */
#include <ctype.h>

#include "generators/reader/scanner.h"

/* With no prose before that label. */
static bool is_answered_next(const pl_gathering *g, pl_token *token) {
    pl_lexer *lexer = g->lexer;
    for (size_t i = 0; i < PL_FARTHEST_LOOK && token->kind != PL_TOKEN_END; i++) {
        pl_label label = pl_label_at(lexer, token);
        if (label.kind != PL_NO_LABEL) return label.kind <= PL_OUTPUT && label.mark != '=';
        bool is_prose = token->kind == PL_TOKEN_WORD &&
                        isalpha((unsigned char)*token->text.items) && !pl_after_name(g, token);
        if (is_prose) break;
        token = pl_after(lexer, token);
    }
    return false;
}

/* Prose and code have "for example:", "case 1:" and "the input:" too, but without an answer. */
static bool labels_an_example(const pl_gathering *g, const pl_token *token, pl_label label) {
    if (!pl_label_begins_instance(label.kind) || !pl_begins_argument(g, label.rest)) return false;
    bool stands_out = token->starts_line || !islower((unsigned char)*token->text.items);
    return (label.kind != PL_EXAMPLE && stands_out) || is_answered_next(g, label.rest);
}

/* Test code heads its cases with such words, in comments, and asserts their answers. */
static bool is_labelled(const pl_gathering *g) {
    pl_token *token = g->lexer->at;
    for (size_t i = 0; i < PL_FARTHEST_LOOK && token->kind != PL_TOKEN_END; i++) {
        pl_label label = pl_label_at(g->lexer, token);
        bool may_be_a_heading = token->in_comment && *token->text.items != '@';
        if (labels_an_example(g, token, label) &&
            (!may_be_a_heading || is_answered_next(g, label.rest)))
            return true;
        token = pl_after(g->lexer, token);
    }
    return false;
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

static bool read_example(pl_scanner *s, pl_label label) {
    pl_lexer *lexer = s->g->lexer;
    bool counts = !s->is_labelled || labels_an_example(s->g, lexer->at, label);
    bool ends_the_last = counts || lexer->at->starts_line;
    pl_move_to(lexer, label.rest);
    if (ends_the_last && !pl_flush(s)) return false;
    if (!counts) return true;
    s->section = PL_INPUT;
    if (label.kind == PL_TEST_BOX && lexer->at->quote == '\'') return read_quoted_box(s);
    return pl_read_run(s);
}

static bool read_answer(pl_scanner *s, pl_label label) {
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
    bool is_weak = label.kind == PL_ANSWER_WORD || (s->is_labelled && is_assigned);
    if (is_weak &&
        (!has_input || !pl_stands_alone(lexer, lexer->at) || pl_has_claim(g, PL_NO_LABEL)))
        return true;

    /* `expected = 4` is code, where it may as well stand before its instance as after. */
    bool may_come_first = is_assigned && label.kind == PL_EXPECTED;
    if (pl_has_claim(g, label.kind) || (!has_input && !may_come_first)) {
        bool is_prose = s->is_labelled &&
                        (!stands_out || (label.kind == PL_EXPECTED && s->section == PL_PROSE));
        if (is_prose || !has_value) return true;
        if (may_come_first) return pl_fail_here(g->error, lexer, "expected" PL_AMBIGUOUS);
        return pl_fail_here(
            g->error, lexer,
            "this %s has no input of its own before it; begin each example with 'Input:'", name);
    }
    if (!has_value) {
        bool is_left_empty =
            lexer->at->kind == PL_TOKEN_END || pl_label_at(lexer, lexer->at).kind != PL_NO_LABEL;
        return is_assigned || is_left_empty ||
               pl_fail_unexpected(lexer, g->problem ? "a value" : "a whole number", name, g->error);
    }
    s->loose_claim_gap = may_come_first && has_input ? line - s->value_end : 0;
    g->claim_is_loose = !is_assigned;
    return pl_read_claim(s, label.kind, name);
}

static bool step(pl_scanner *s) {
    pl_gathering *g = s->g;
    pl_lexer *lexer = g->lexer;
    pl_label label = pl_label_at(lexer, lexer->at);
    if (label.mark == '=' && pl_field_at(g, lexer->at).name) label.kind = PL_NO_LABEL;
    if (pl_label_claims(label.kind)) return read_answer(s, label);
    if (pl_label_begins_instance(label.kind)) return read_example(s, label);
    if (label.kind != PL_NO_LABEL) {
        s->section = label.kind;
        pl_move_to(lexer, label.rest);
        return label.kind != PL_PROSE || !s->is_answered || pl_flush(s);
    }
    if (!s->is_labelled && !lexer->at->in_comment && s->section != PL_PRINTOUT)
        return pl_read_unlabelled(s);
    /* A later `Expected` would be that one's. */
    bool is_another_input = s->is_answered && s->section != PL_PRINTOUT && lexer->at->starts_line &&
                            pl_begins_argument(g, lexer->at);
    pl_advance(lexer);
    return !is_another_input || !s->is_labelled || pl_flush(s);
}

bool pl_read_text(pl_gathering *g) {
    pl_scanner s = {g, is_labelled(g), .section = PL_INPUT};
    bool ok = true;
    while (ok && g->lexer->at->kind != PL_TOKEN_END) ok = step(&s);
    size_t line;
    return ok && pl_flush(&s) &&
           (!pl_claim_of(g, &line) ||
            pl_fail_at(g->error, g->record.file, line, "this answer has no input of its own"));
}
