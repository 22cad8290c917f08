/* Makes a user's instance smaller by leaving items out, knowing nothing of the problem. */
#include <string.h>

#include "generators/problem/json.h"
#include "generators/problem/problem.h"
#include "generators/problem/tree.h"

/* Rows of up to this many are taken for records, such as edges or intervals, and are left whole. */
enum { LONGEST_RECORD = 3 };

#define EVERY_ROW SIZE_MAX

typedef struct {
    size_t argument; /* the one to cut, and with it any other of its length */
    pl_span items;   /* to leave out of it */
    pl_span within;  /* and out of its rows */
    size_t row;      /* or only this one */
} cut;

typedef struct {
    size_t length, width; /* the second is 0 unless all its rows have one */
} extent;

static extent extent_of(const char *value) {
    extent e = {0, 0};
    if (!pl_json_is_sequence(value)) return e;
    PL_FOR_EACH_ITEM(item, value) {
        size_t width = *value == '[' && pl_json_is_sequence(item) ? pl_json_length(item) : 0;
        e.width = e.length++ == 0 || width == e.width ? width : 0;
    }
    return e;
}

static char *append(char *to, const char *from, const char *end) {
    return (char *)memcpy(to, from, (size_t)(end - from)) + (end - from);
}

static char *copy_without(char *to, const char *sequence, pl_span items, pl_span within,
                          size_t row) {
    char *first = to + 1;
    size_t index = 0;
    *to++ = *sequence;
    PL_FOR_EACH_ITEM(item, sequence) {
        size_t own = index++;
        if (own - items.first < items.length) continue;
        if (*sequence == '[' && to > first) *to++ = ',';
        if (*sequence == '"')
            to = append(to, item, pl_json_next_item(sequence, item));
        else if (within.length > 0 && (row == EVERY_ROW || row == own))
            to = copy_without(to, item, within, (pl_span){0, 0}, 0);
        else
            to = append(to, item, pl_json_end(item));
    }
    *to++ = *sequence == '[' ? ']' : '"';
    return to;
}

static pl_simplification make_cut(const pl_problem *problem, pl_instance *instance, cut c,
                                  extent shape) {
    const char *arguments = instance->data;
    char *made = malloc(instance->bytes), *to = made;
    if (!made) return PL_NO_MORE_STEPS;
    size_t index = 0;
    PL_FOR_EACH_ITEM(argument, arguments) {
        extent own = problem->is_a_tree[index] ? (extent){0, 0} : extent_of(argument);
        bool alike = own.length == shape.length && shape.width > 0 && own.width == shape.width;
        *to++ = index ? ',' : '[';
        if (index++ == c.argument || alike)
            to = copy_without(to, argument, c.items, c.within, c.row);
        else if (own.length == shape.length)
            to = copy_without(to, argument, c.items, (pl_span){0, 0}, 0);
        else
            to = append(to, argument, pl_json_end(argument));
    }
    instance->bytes = (size_t)(stpcpy(to, "]") + 1 - made);
    free(instance->data);
    instance->data = made;
    return PL_SIMPLER;
}

/* Takes this argument's steps off `*step`, unless it is one of them. */
static bool find_cut(const char *argument, extent shape, size_t *step, cut *c) {
    bool square = shape.width == shape.length && shape.width > 2;
    if (pl_span_for_step(shape.length, step, &c->items)) {
        if (square) c->within = c->items;
        if (c->items.length == shape.length) c->items.length = c->within.length = 0;
        return true;
    }
    if (square || *argument != '[') return false;
    size_t shortest = argument[1] == '"' ? 1 : LONGEST_RECORD;
    if (shape.width > 0) {
        if (shape.width <= shortest || !pl_span_for_step(shape.width, step, &c->within))
            return false;
        if (c->within.length == shape.width) c->within.length = 0;
        return true;
    }
    c->row = 0;
    PL_FOR_EACH_ITEM(item, argument) {
        size_t width = pl_json_is_sequence(item) ? pl_json_length(item) : 0;
        if (pl_span_for_step(width, step, &c->within)) {
            if (c->within.length == width) c->within.length = 0;
            return true;
        }
        c->row++;
    }
    return false;
}

/* A number beside a list may be a count or a place in it, so only numbers by themselves are
 * lowered: by a half, a quarter and so on. */
static pl_simplification lower_a_number(pl_instance *instance, size_t step) {
    enum { BITS = 63 };
    char *text = instance->data, *number = text + 1, *end;
    if (strpbrk(number, "[\"") || step / BITS >= pl_json_length(text)) return PL_NO_MORE_STEPS;
    for (size_t i = 0; i < step / BITS; i++) number = strchr(number, ',') + 1;
    long long value = strtoll(number, &end, 10), less = value > 0 ? value >> 1 >> step % BITS : 0;
    if (less == 0 || end != pl_json_end(number)) return PL_NOT_THIS_STEP;
    char digits[24];
    size_t length = (size_t)snprintf(digits, sizeof digits, "%lld", value - less);
    memmove(append(number, digits, digits + length), end, strlen(end) + 1);
    instance->bytes = strlen(text) + 1;
    return PL_SIMPLER;
}

static pl_simplification cut_tree(pl_instance *instance, const char *tree, size_t step) {
    char *made = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&made, &length);
    if (!out) return PL_NO_MORE_STEPS;
    fwrite(instance->data, 1, (size_t)(tree - (const char *)instance->data), out);
    long start = ftell(out);
    bool has_nodes = pl_print_cut_tree(tree, step, out) && ftell(out) > start + 2;
    fputs(pl_json_end(tree), out);
    if (fclose(out) != 0 || !has_nodes) {
        free(made);
        return PL_NOT_THIS_STEP;
    }
    free(instance->data);
    instance->data = made;
    instance->bytes = length + 1;
    return PL_SIMPLER;
}

pl_simplification pl_simplify_arguments(const pl_problem *problem, pl_instance *instance,
                                        size_t step) {
    size_t index = 0;
    PL_FOR_EACH_ITEM(argument, (const char *)instance->data) {
        cut c = {.argument = index++, .row = EVERY_ROW};
        if (problem->is_a_tree[c.argument] && *argument == '[') {
            size_t cuts = pl_count_tree_cuts(argument);
            if (step < cuts) return cut_tree(instance, argument, step);
            step -= cuts;
            continue;
        }
        extent shape = extent_of(argument);
        if (find_cut(argument, shape, &step, &c))
            return c.items.length + c.within.length > 0 ? make_cut(problem, instance, c, shape)
                                                        : PL_NOT_THIS_STEP;
    }
    return lower_a_number(instance, step);
}
