#include "bench/build/prototype.h"

#include <fnmatch.h>

/* Habits of naming, as patterns that ignore case. */
#define SIZES "*size*|*len*|*bytes*"
#define COUNTS SIZES "|n|m|n?|n_*|*_n|*num*|*count*|*cnt*|*sz*|*cap*|nmemb|nelem*|nitems|n[0-9]*"
#define OTHER_NUMBERS "lo|low|left|first|start|begin|from|*seed*|key|target|*index|idx|pos|offset"
#define OUTPUTS "*out*|*dst*|*dest*|res|result*|*buf*"
#define SURE_OUTPUTS "out|output|out_*|outbuf*|dst|dest"
#define CAPACITIES OUTPUTS "|*cap*|*max*"

static bool is_named(const pl_prototype *p, size_t slot, const char *patterns) {
    return fnmatch(pl_text("@(%s)", patterns), pl_parameter_in(p, slot)->name,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool has_size_type(const pl_prototype *p, size_t slot) {
    return strstr(pl_parameter_in(p, slot)->before, "size_t");
}

static bool marks_an_input(const pl_prototype *p) {
    for (size_t slot = 1; pl_has_slot(p, slot); slot++)
        if (p->types[slot] & PL_CONST_TYPE) return true;
    return false;
}

static bool has_an_unmarked_input(const pl_prototype *p) {
    for (size_t slot = 1; pl_has_slot(p, slot); slot++)
        if (pl_depth_of(p->types[slot]) > 0 && !is_named(p, slot, SURE_OUTPUTS)) return true;
    return false;
}

static bool is_writable_list(const pl_prototype *p, size_t slot) {
    unsigned type = p->types[slot];
    bool is_a_list = type & PL_CONTAINER_TYPE || (p->takes_pointers && pl_depth_of(type) == 1);
    return is_a_list && !(type & PL_CONST_TYPE);
}

/* Older code has no const, and then only the name tells. */
static bool may_be_an_output(const pl_prototype *p, size_t slot) {
    return is_writable_list(p, slot) &&
           (marks_an_input(p) || (is_named(p, slot, SURE_OUTPUTS) && has_an_unmarked_input(p)));
}

/* While the passings are worked out. */
typedef struct {
    const pl_prototype *p;
    pl_passings *passings;
} reading;

static bool is_free(const reading *r, size_t slot) {
    return pl_has_slot(r->p, slot) && r->passings->slots[slot].what == PL_A_VALUE;
}

static bool is_free_number(const reading *r, size_t slot, unsigned depth) {
    return is_free(r, slot) && pl_has_whole_items(r->p->types[slot]) &&
           pl_depth_of(r->p->types[slot]) == depth;
}

static bool is_free_output(const reading *r, size_t slot) {
    return is_free(r, slot) && may_be_an_output(r->p, slot);
}

static bool is_input_list(const reading *r, size_t slot) {
    return is_free(r, slot) && pl_depth_of(r->p->types[slot]) > 0 && !is_free_output(r, slot);
}

static bool looks_like_a_length(const reading *r, size_t slot) {
    return is_free_number(r, slot, 0) && !is_named(r->p, slot, OTHER_NUMBERS) &&
           (is_named(r->p, slot, COUNTS) || has_size_type(r->p, slot));
}

bool pl_has_length(const pl_prototype *p, const pl_passings *passings, size_t list) {
    for (size_t slot = 1; pl_has_slot(p, slot); slot++)
        if (passings->slots[slot].what == PL_A_LENGTH && passings->slots[slot].of == list)
            return true;
    return false;
}

/* A returned list's length goes to a last `int *`, and its rows' lengths to an `int **` after that.
 */
static void find_lengths_of_result(reading *r) {
    size_t slot = r->p->declared.count;
    unsigned depth = pl_depth_of(r->p->types[0]);
    if (depth > 1 && is_free_number(r, slot, 2) && is_free_number(r, slot - 1, 1))
        r->passings->slots[slot--] = (pl_passing){PL_THE_ROW_LENGTHS, 0};
    if (depth == 0 || !is_free_number(r, slot, 1) || !is_writable_list(r->p, slot)) return;
    bool is_a_buffer = pl_bytes_of(r->p->types[slot]) == 1 ||
                       (is_named(r->p, slot, OUTPUTS) && !is_named(r->p, slot, COUNTS));
    if (!is_a_buffer) r->passings->slots[slot] = (pl_passing){PL_A_LENGTH, 0};
}

/* As `edges` is by `edgesSize`. */
static bool is_followed_as_by_the_judge(const reading *r, size_t list) {
    return is_free_number(r, list + 1, 0) &&
           is_named(r->p, list + 1,
                    pl_text("%s?(_)@(" SIZES ")", pl_parameter_in(r->p, list)->name));
}

/* As in f(size_t n, int *a, size_t m, int *b). */
static bool puts_lengths_first(const reading *r) {
    size_t last = 0;
    for (size_t slot = 1; pl_has_slot(r->p, slot); slot++) {
        if (!is_input_list(r, slot)) continue;
        if (!looks_like_a_length(r, slot - 1) || is_followed_as_by_the_judge(r, slot)) return false;
        last = slot;
    }
    return last > 0 && !pl_is_text(r->p->types[last]) && !is_free_number(r, last + 1, 0);
}

/* A string needs no length, so the number after it must look like one. After another list any
 * number does, unless its name or the next one's says otherwise. */
static bool is_followed_by_its_length(const reading *r, size_t list) {
    if (looks_like_a_length(r, list + 1)) return true;
    bool ends_by_itself = pl_depth_of(r->p->types[list]) == 1 &&
                          (pl_is_text(r->p->types[list]) || pl_parameter_in(r->p, list)->bound);
    return is_free_number(r, list + 1, 0) && !ends_by_itself &&
           !is_named(r->p, list + 1, OTHER_NUMBERS) && !looks_like_a_length(r, list + 2);
}

static void find_lengths_beside_inputs(reading *r) {
    bool come_first = puts_lengths_first(r);
    for (size_t list = 1; pl_has_slot(r->p, list); list++) {
        if (!is_input_list(r, list) || !(come_first || is_followed_by_its_length(r, list)))
            continue;
        r->passings->slots[come_first ? list - 1 : list + 1] =
            (pl_passing){PL_A_LENGTH, (uint8_t)list};
        unsigned type = r->p->types[list];
        if (come_first || pl_depth_of(type) < 2 || !is_free_number(r, list + 2, 1)) continue;
        if (!pl_is_text(type) || is_named(r->p, list + 2, "*col*|*sizes|*lens|*lengths"))
            r->passings->slots[list + 2] = (pl_passing){PL_THE_ROW_LENGTHS, (uint8_t)list};
    }
}

/* As in f(const char *from, char *to, int length, int capacity). A list that is left without one
 * shares another's, or has a fixed length. */
static void find_lengths_elsewhere(reading *r) {
    size_t count = r->p->declared.count;
    for (size_t list = 1; list <= count; list++) {
        if (!is_input_list(r, list) || pl_parameter_in(r->p, list)->bound) continue;
        for (size_t slot = 1; slot <= count && !pl_has_length(r->p, r->passings, list); slot++)
            if (looks_like_a_length(r, slot) && !is_named(r->p, slot, CAPACITIES))
                r->passings->slots[slot] = (pl_passing){PL_A_LENGTH, (uint8_t)list};
    }
}

static void find_capacity(reading *r, size_t output) {
    bool is_by_pointer = is_free_number(r, output + 1, 1) && is_writable_list(r->p, output + 1) &&
                         is_named(r->p, output + 1, "*size|*len|*length|*cap|*capacity");
    if (is_by_pointer) {
        r->passings->slots[output + 1] = (pl_passing){PL_AN_OUTPUT, (uint8_t)output};
        return;
    }
    bool is_next = looks_like_a_length(r, output + 1);
    for (size_t slot = is_next ? output + 1 : 1; pl_has_slot(r->p, slot); slot++) {
        if (!looks_like_a_length(r, slot) || !(is_next || is_named(r->p, slot, CAPACITIES)))
            continue;
        r->passings->slots[slot] = (pl_passing){PL_A_LENGTH, (uint8_t)output};
        return;
    }
}

pl_passings pl_usual_passings(const pl_prototype *p) {
    pl_passings usual = {0};
    if (!p->takes_pointers) return usual;
    reading r = {p, &usual};
    /* A string needs no length, so it takes only what is left. */
    bool returns_a_string = pl_is_text(p->types[0]) && pl_depth_of(p->types[0]) == 1;
    if (!returns_a_string) find_lengths_of_result(&r);
    find_lengths_beside_inputs(&r);
    if (returns_a_string) find_lengths_of_result(&r);
    find_lengths_elsewhere(&r);
    for (size_t slot = 1, outputs = 0; pl_has_slot(p, slot); slot++) {
        outputs += usual.slots[slot].what == PL_AN_OUTPUT;
        /* It may take the next slot too. */
        if (!is_free_output(&r, slot) || outputs + 2 > PL_MOST_OUTPUTS) continue;
        usual.slots[slot].what = PL_AN_OUTPUT;
        outputs++;
        find_capacity(&r, slot);
    }
    return usual;
}

bool pl_is_output(const pl_prototype *p, size_t slot) {
    if (p->takes_pointers) return pl_usual_passings(p).slots[slot].what == PL_AN_OUTPUT;
    return may_be_an_output(p, slot);
}

bool pl_has_outputs(const pl_prototype *p) {
    for (size_t slot = 1; pl_has_slot(p, slot); slot++)
        if (pl_is_output(p, slot)) return true;
    return false;
}

bool pl_may_be_given(const pl_prototype *p, const pl_passings *usual, size_t slot) {
    pl_passing own = usual->slots[slot];
    if (own.what == PL_AN_OUTPUT) return true;
    if (own.of == 0) return false;
    if (pl_is_text(p->types[own.of]))
        return own.what == PL_THE_ROW_LENGTHS || pl_depth_of(p->types[own.of]) == 1;
    return own.what == PL_A_LENGTH &&
           (slot != own.of + 1U || usual->slots[own.of].what == PL_AN_OUTPUT);
}

bool pl_is_usually_given(const pl_prototype *p, const pl_passings *usual, size_t slot) {
    pl_passing own = usual->slots[slot];
    if (own.what == PL_A_VALUE) return true;
    if (own.what == PL_AN_OUTPUT)
        return own.of == 0 && !(marks_an_input(p) && is_named(p, slot, OUTPUTS));
    return own.what == PL_A_LENGTH && pl_may_be_given(p, usual, slot) &&
           usual->slots[own.of].what == PL_A_VALUE && !is_named(p, slot, SIZES) &&
           !has_size_type(p, slot);
}
