#include "bench/engines/worker/evidence.h"

#include "generators/problem/json.h"

#define FOR_EACH_CALL(call, e)                                                                     \
    for (const pl_observation *(call) = (e)->calls.items;                                          \
         (call) < (e)->calls.items + (e)->calls.count; (call)++)

enum { RESULT = PL_PARTS };

/* NULL if it is not there, or was not changed. The text goes on after the value. */
static const char *part_of(const char *answer, size_t part) {
    const char *wrapped = answer + 1;
    for (size_t i = 0; part != RESULT && i <= part && *wrapped == '['; i++)
        wrapped = pl_json_next_item(answer, wrapped);
    return *wrapped == '[' && wrapped[1] != ']' ? wrapped + 1 : NULL;
}

static size_t length_of(const char *list) {
    return list ? pl_json_length(list) : 0;
}

/* The result, or an output of one item. -1 for any other value. */
static long long number_in(const char *value) {
    if (!value) return -1;
    char *end;
    long long number = strtoll(value + (*value == '['), &end, 10);
    return *end == ']' && end > value + (*value == '[') ? number : -1;
}

static bool is_zero(const char *value) {
    return value && strncmp(value, "0]", 2) == 0;
}

static bool results_agree(const char *answer, const char *other) {
    return strncmp(answer, other, (size_t)(pl_json_end(answer + 1) - answer)) == 0;
}

static bool has_one_result(const pl_observations *e) {
    FOR_EACH_CALL(call, e) {
        if (!results_agree(e->calls.items->on_zeros, call->on_zeros)) return false;
    }
    return true;
}

static bool returns_something(const pl_observations *e) {
    return part_of(e->calls.items->on_zeros, RESULT);
}

static bool returns_a_status(const pl_observations *e) {
    return (e->are_drawn || e->outputs) && is_zero(part_of(e->calls.items->on_zeros, RESULT)) &&
           has_one_result(e);
}

bool pl_needs_more_evidence(const pl_observations *e) {
    return e->calls.count == 0 || e->outputs || (e->are_drawn && e->may_change_arguments) ||
           !returns_something(e) || returns_a_status(e);
}

/* Each list ends at the last item that differs from its fill, so either may go on with the other's.
 */
static bool are_one_output(const char *on_zeros, const char *on_garbage) {
    const char *a = on_zeros + 1, *b = on_garbage + 1;
    for (; *a != ']' && *b != ']'; a = pl_json_next_item("[", a), b = pl_json_next_item("[", b))
        if (strncmp(a, b, (size_t)(pl_json_end(a) - a)) != 0 ||
            pl_json_end(a) - a != pl_json_end(b) - b)
            return false;
    for (; *a != ']'; a = pl_json_next_item("[", a))
        if (strtol(a, NULL, 10) != PL_GARBAGE && strtol(a, NULL, 10) != (int8_t)PL_GARBAGE)
            return false;
    return b[strspn(b, "0,")] == ']' || strspn(b, "false,") == strcspn(b, "]");
}

/* Garbage shows a variant that leaves zeros unwritten. But a reference may count on them. */
static bool ignores_the_fill(const pl_observations *e) {
    FOR_EACH_CALL(call, e) {
        if (!call->on_garbage) return false;
        for (size_t part = PL_MOST_ARGUMENTS; part < PL_PARTS; part++) {
            const char *a = part_of(call->on_zeros, part), *b = part_of(call->on_garbage, part);
            if (a && b && !are_one_output(a, b)) return false;
        }
        if (!results_agree(call->on_zeros, call->on_garbage)) return false;
    }
    return true;
}

static bool has_other_items(const char *on_zeros, const char *on_garbage) {
    const char *a = on_zeros + 1, *b = on_garbage + 1;
    for (; *a != ']' && *b != ']'; a = pl_json_next_item("[", a), b = pl_json_next_item("[", b))
        if (strtod(a, NULL) != 0 && strtod(a, NULL) != strtod(b, NULL)) return true;
    return false;
}

/* As y += a * x does. On zeros, a variant that only stores would pass. */
static bool updates_an_output(const pl_observations *e) {
    bool updates = false;
    FOR_EACH_CALL(call, e) {
        if (!call->on_garbage) return false;
        for (size_t part = PL_MOST_ARGUMENTS; part < PL_PARTS; part++) {
            const char *a = part_of(call->on_zeros, part), *b = part_of(call->on_garbage, part);
            if (!a || !b || !has_other_items(a, b)) continue;
            if (length_of(b) > call->input_items) return false;
            updates |= length_of(b) == call->input_items;
        }
    }
    return updates;
}

/* As a decoder does with random bytes: it gives one error for all, or often writes nothing. */
static bool refuses_its_input(const pl_observations *e) {
    if (!e->are_drawn || !returns_something(e) || !has_one_result(e)) return false;
    size_t calls = 0, idle = 0;
    FOR_EACH_CALL(call, e) {
        if (!call->on_garbage || call->input_items < 2) continue;
        size_t written = 0;
        for (size_t part = PL_MOST_ARGUMENTS; part < PL_PARTS; part++)
            written += length_of(part_of(call->on_garbage, part)) +
                       length_of(part_of(call->on_zeros, part));
        calls++;
        idle += written == 0;
    }
    return *part_of(e->calls.items->on_zeros, RESULT) == '-' || 4 * idle > calls;
}

pl_use_of_room pl_room_used_in(const pl_observations *e) {
    const pl_observation *call = e->calls.items;
    size_t room = PL_ROOM_FACTOR * call->input_items + PL_SPARE_ITEMS;
    for (size_t part = PL_MOST_ARGUMENTS; call->on_garbage && part < PL_PARTS; part++) {
        const char *a = part_of(call->on_zeros, part), *b = part_of(call->on_garbage, part);
        /* The last items may equal the fill. */
        if (!a || length_of(b) + 2 < room) continue;
        return has_other_items(a, b) ? PL_UPDATES_ALL_ROOM : PL_FILLS_ALL_ROOM;
    }
    return PL_LEAVES_ROOM;
}

/* One output, over all calls. */
typedef struct {
    const pl_observations *e;
    bool saw_garbage; /* without which zeros at its end cannot be seen */
    size_t part;
} output;

static const char *fullest(const output *o, const pl_observation *call, size_t part) {
    const char *on_zeros = part_of(call->on_zeros, part);
    const char *on_garbage =
        o->saw_garbage && call->on_garbage ? part_of(call->on_garbage, part) : NULL;
    return part != RESULT && length_of(on_garbage) > length_of(on_zeros) ? on_garbage : on_zeros;
}

static size_t written_in(const output *o, const pl_observation *call) {
    return length_of(fullest(o, call, o->part));
}

static bool is_ever_written(const output *o) {
    FOR_EACH_CALL(call, o->e) {
        if (written_in(o, call) > 0) return true;
    }
    return false;
}

static bool ends_in_zero(const output *o, const pl_observation *call) {
    return written_in(o, call) > length_of(part_of(call->on_zeros, o->part));
}

/* One more item may be written: a terminator, or a store made before a test. Small numbers prove
 * nothing, since they may be a status. */
static bool is_counted_by(const output *o, size_t counter) {
    bool is_shown = false;
    FOR_EACH_CALL(call, o->e) {
        long long count = number_in(fullest(o, call, counter)),
                  written = (long long)written_in(o, call);
        if (count < 0 && written == 0) continue;
        if (count < 0 || written > count + 1 || (o->saw_garbage && written < count)) return false;
        is_shown |= count > 1 && (written == count || (written > count && ends_in_zero(o, call)));
    }
    return is_shown;
}

static bool is_terminated(const output *o, size_t counter, bool is_counted) {
    FOR_EACH_CALL(call, o->e) {
        const char *items = fullest(o, call, o->part);
        size_t written = written_in(o, call), length = 0;
        if (written == 0) continue;
        PL_FOR_EACH_ITEM(item, items) {
            if (*item == '0') break;
            length++;
        }
        if (is_counted) length = (size_t)number_in(fullest(o, call, counter));
        if (length + 1 != written || !ends_in_zero(o, call)) return false;
    }
    return true;
}

static void find_least_length(const output *o, pl_output_form *form) {
    size_t first = written_in(o, o->e->calls.items);
    bool is_fixed = true;
    form->is_as_long_as_input = true;
    FOR_EACH_CALL(call, o->e) {
        is_fixed &= written_in(o, call) == first;
        form->is_as_long_as_input &= written_in(o, call) == call->input_items;
    }
    form->least_items = is_fixed ? (uint32_t)first : 0;
}

/* Returns the part that counts it, or its own. */
static size_t infer_output(const output *o, pl_output_form *form) {
    unsigned type = o->e->types[o->part - PL_MOST_ARGUMENTS];
    size_t counter = RESULT;
    while (counter >= PL_MOST_ARGUMENTS && (counter == o->part || !is_counted_by(o, counter)))
        counter--;
    bool is_counted = counter >= PL_MOST_ARGUMENTS;
    if (is_counted) {
        form->count = counter == RESULT ? PL_COUNTED_BY_RESULT : PL_COUNTED_BY_OUTPUT;
        form->counter = (uint32_t)(counter - PL_MOST_ARGUMENTS);
    } else {
        find_least_length(o, form);
    }
    form->is_text = pl_is_text(type);
    form->is_terminated = pl_bytes_of(type) == 1 && (is_counted || form->is_text) &&
                          is_terminated(o, counter, is_counted);
    return is_counted ? counter : o->part;
}

static size_t depth_of(const char *value) {
    size_t lists = strspn(value, "[");
    return lists + (value[lists] == '"');
}

/* A file's answers say what they are of. They are all that is given back if they are more deeply
 * nested than the result, or than any argument. */
static bool claims_reach_beyond(const pl_observations *e, uint32_t parts) {
    size_t of_claims = 0, of_parts = 0;
    FOR_EACH_CALL(call, e) {
        if (call->claim && depth_of(call->claim) > of_claims) of_claims = depth_of(call->claim);
        for (size_t part = 0; part <= RESULT; part++) {
            const char *value = parts >> part & 1 ? part_of(call->on_zeros, part) : NULL;
            if (value && depth_of(value) > of_parts) of_parts = depth_of(value);
        }
    }
    return of_claims > of_parts;
}

static uint32_t argument_that_is_claimed(const pl_observations *e) {
    for (size_t part = 0; part < PL_MOST_ARGUMENTS; part++) {
        FOR_EACH_CALL(call, e) {
            const char *value = part_of(call->on_zeros, part);
            if (!value || !call->claim) continue;
            value = pl_text("%.*s", (int)(pl_json_end(value) - value), value);
            if (pl_values_agree(e->checker, value, call->claim)) return UINT32_C(1) << part;
        }
    }
    return 0;
}

/* As "Output: 2, nums = [3,7,_]" has it. An idle solution changes nothing, and is then held to its
 * first list. */
static void add_claimed_list(const pl_observations *e, pl_answer_form *form) {
    uint32_t changed = pl_changed_arguments(e), lists = changed ? changed : e->lists;
    bool is_counted = true;
    FOR_EACH_CALL(call, e) {
        if (!call->claim) continue;
        if (*call->claim != '[' || pl_json_length(call->claim) != 2) return;
        const char *list = pl_json_next_item(call->claim, call->claim + 1);
        if (depth_of(part_of(call->on_zeros, RESULT)) > 0 || !pl_json_is_sequence(list)) return;
        is_counted &= pl_json_length(list) == strtoul(call->claim + 1, NULL, 10);
    }
    form->parts = lists & -lists;
    form->counts_an_argument = is_counted;
}

static void narrow_to_claims(const pl_observations *e, pl_answer_form *form) {
    bool has_claims = false;
    FOR_EACH_CALL(call, e) has_claims |= call->claim != NULL;
    if (!has_claims) return;
    if (returns_something(e) && !claims_reach_beyond(e, UINT32_C(1) << RESULT)) {
        form->parts = 0;
    } else if (returns_something(e) && !e->outputs) {
        add_claimed_list(e, form);
    } else if (!returns_something(e) && form->parts >> PL_MOST_ARGUMENTS == 0 &&
               !claims_reach_beyond(e, form->parts)) {
        form->parts = argument_that_is_claimed(e);
    }
}

uint32_t pl_changed_arguments(const pl_observations *e) {
    uint32_t changed = 0;
    FOR_EACH_CALL(call, e) {
        for (size_t part = 0; part < PL_MOST_ARGUMENTS; part++)
            changed |= (uint32_t)(part_of(call->on_zeros, part) != NULL) << part;
    }
    return changed;
}

bool pl_infer_form(const pl_observations *e, pl_answer_form *form) {
    bool reads_outputs = e->outputs >> PL_MOST_ARGUMENTS && !ignores_the_fill(e);
    bool saw_garbage = !reads_outputs || updates_an_output(e), is_status = returns_a_status(e);
    *form = (pl_answer_form){.fill = saw_garbage ? PL_GARBAGE : 0, .reads_outputs = reads_outputs};
    uint32_t changed = pl_changed_arguments(e), counters = 0;
    bool counts_all = !returns_something(e) || (is_status && e->are_drawn);
    form->parts = counts_all ? changed : changed & e->outputs;
    for (size_t part = PL_MOST_ARGUMENTS; part < PL_PARTS; part++) {
        output o = {e, saw_garbage, part};
        if (!is_ever_written(&o)) continue;
        size_t counter = infer_output(&o, &form->outputs[part - PL_MOST_ARGUMENTS]);
        form->parts |= UINT32_C(1) << part;
        if (counter != part) counters |= UINT32_C(1) << counter;
    }
    form->parts &= ~counters;
    if (returns_something(e) && !(counters >> RESULT))
        form->result = is_status ? PL_RESULT_IS_A_STATUS : PL_RESULT_IS_A_PART;
    bool wrote_outputs = form->parts != 0;
    narrow_to_claims(e, form);

    if (e->outputs >> PL_MOST_ARGUMENTS)
        return (wrote_outputs || !has_one_result(e)) && !refuses_its_input(e);
    return returns_something(e) || form->parts != 0;
}
