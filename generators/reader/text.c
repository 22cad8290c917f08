/* Finds instances in pasted text by its labels. Where a text labels its examples, nothing else
 * counts. */
#include <ctype.h>

#include "generators/reader/gathering.h"

/* With no prose before that label. */
static bool is_answered_next(const pl_gathering *g, pl_token *token) {
    for (size_t i = 0; i < PL_FARTHEST_LOOK && token->kind != PL_TOKEN_END; i++) {
        pl_label label = pl_label_at(token);
        if (label.kind != PL_NO_LABEL) return label.kind <= PL_OUTPUT && label.mark != '=';
        bool is_a_word = token->kind == PL_TOKEN_WORD && isalpha((unsigned char)*token->text);
        if (is_a_word && !pl_after_name(g, token)) break;
        token = pl_after(token);
    }
    return false;
}

/* Prose and code have "for example:", "case 1:" and "the input:" too, but without an answer. */
static bool labels_an_example(const pl_gathering *g, const pl_token *token, pl_label label) {
    if (!pl_label_begins_instance(label.kind) || !pl_begins_argument(g, label.rest)) return false;
    bool stands_out = token->starts_line || !islower((unsigned char)*token->text);
    return (label.kind != PL_EXAMPLE && stands_out) || is_answered_next(g, label.rest);
}

/* Test code heads its cases with such words, in comments, and asserts their answers. */
static bool is_labelled(const pl_gathering *g) {
    pl_token *token = g->lexer->at;
    for (size_t i = 0; i < PL_FARTHEST_LOOK && token->kind != PL_TOKEN_END; i++) {
        pl_label label = pl_label_at(token);
        bool may_be_a_heading = token->in_comment && *token->text != '@';
        if (labels_an_example(g, token, label) &&
            (!may_be_a_heading || is_answered_next(g, label.rest)))
            return true;
        token = pl_after(token);
    }
    return false;
}

static bool read_quoted_box(pl_gathering *g) {
    pl_lexer *outer = g->lexer, box;
    pl_lexer_open(&box, outer->source.name, outer->at->text, outer->verbatim, g->error);
    for (pl_token *token = box.at; token->kind != PL_TOKEN_END; token = pl_after(token))
        token->line = outer->at->line;
    box.end.line = outer->at->line;
    g->lexer = &box;
    bool ok = pl_read_run(g);
    g->lexer = outer;
    pl_lexer_close(&box);
    pl_advance(outer);
    return ok;
}

static bool read_example(pl_gathering *g, pl_label label) {
    pl_lexer *lexer = g->lexer;
    bool counts = !g->is_labelled || labels_an_example(g, lexer->at, label);
    bool ends_the_last = counts || lexer->at->starts_line;
    pl_move_to(lexer, label.rest);
    if (ends_the_last && !pl_flush(g)) return false;
    if (!counts) return true;
    g->section = PL_INPUT;
    if (label.kind == PL_TEST_BOX && lexer->at->quote == '\'') return read_quoted_box(g);
    return pl_read_run(g);
}

static bool read_answer(pl_gathering *g, pl_label label) {
    pl_lexer *lexer = g->lexer;
    const char *name = label.kind == PL_EXPECTED ? "Expected" : "Output";
    bool is_assigned = label.mark == '=', has_input = g->now.record.values.count > 0;
    bool stands_out = lexer->at->starts_line && !lexer->at->in_comment;
    size_t gap = lexer->at->line - g->value_end;
    pl_move_to(lexer, label.rest);
    /* Once an example has its answer, such a word may be prose or code. */
    bool is_weak = label.kind == PL_ANSWER_WORD || (g->is_labelled && is_assigned);
    if (is_weak && (!has_input || g->now.claimed_by || !pl_stands_alone(lexer->at))) return true;

    /* `expected = 4` is code, where it may as well stand before its instance as after. */
    bool may_come_first = is_assigned && label.kind == PL_EXPECTED;
    bool is_awaited = !pl_has_claim(g, label.kind) && (has_input || may_come_first);
    if (!pl_begins_value(lexer->at) &&
        !(g->problem && !is_assigned && pl_begins_argument(g, lexer->at))) {
        bool is_left_empty =
            lexer->at->kind == PL_TOKEN_END || pl_label_at(lexer->at).kind != PL_NO_LABEL;
        return !is_awaited || is_assigned || is_left_empty ||
               pl_fail_unexpected(lexer, g->problem ? "a value" : "a whole number", name);
    }
    if (!is_awaited) {
        bool may_be_prose = !stands_out || (label.kind == PL_EXPECTED && g->section == PL_PROSE);
        return (g->is_labelled && may_be_prose) ||
               pl_fail_here(
                   lexer,
                   "this %s has no input of its own before it; begin each example with 'Input:'",
                   name);
    }
    g->now.stray = may_come_first && has_input ? "expected" : NULL;
    g->now.stray_gap = gap;
    g->now.claim_is_loose = !is_assigned;
    return pl_read_claim(g, label.kind, name);
}

static bool step(pl_gathering *g) {
    pl_token *at = g->lexer->at;
    pl_label label = pl_label_at(at);
    if (label.mark == '=' && pl_is_own_name(g, at)) label.kind = PL_NO_LABEL;
    if (pl_label_claims(label.kind)) return read_answer(g, label);
    if (pl_label_begins_instance(label.kind)) return read_example(g, label);
    if (label.kind != PL_NO_LABEL) {
        g->section = label.kind;
        pl_move_to(g->lexer, label.rest);
        return label.kind != PL_PROSE || !g->now.is_answered || pl_flush(g);
    }
    bool is_heeded = g->section != PL_PRINTOUT;
    if (is_heeded && !g->is_labelled && !at->in_comment) return pl_read_unlabelled(g);
    /* A later `Expected` would be that one's. */
    bool is_another_input = is_heeded && g->is_labelled && g->now.is_answered && at->starts_line &&
                            pl_begins_argument(g, at);
    pl_advance(g->lexer);
    return !is_another_input || pl_flush(g);
}

bool pl_read_text(pl_gathering *g) {
    g->is_labelled = is_labelled(g);
    while (g->lexer->at->kind != PL_TOKEN_END)
        if (!step(g)) return false;
    return pl_flush(g) &&
           (!g->now.claimed_by || pl_fail_at(g->error, g->now.record.file, g->now.claim_line,
                                             "this answer has no input of its own"));
}
