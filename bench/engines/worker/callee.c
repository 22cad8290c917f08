#include "bench/engines/worker/callee.h"

#include "bench/engines/worker/nodes.h"

static void write_slot(const pl_callee *s, pl_output *out, const void *made, size_t slot) {
    if (pl_takes_pointers(s))
        pl_write_slot(&s->caller, &s->in, out, made, slot);
    else
        s->code->write(&pl_worker_host, out, made, (unsigned)slot);
}

static bool is_writable(const pl_callee *s, size_t slot) {
    return pl_can_be_changed(s->caller.types[slot]) && pl_part_in(&s->caller, slot) < PL_PARTS;
}

pl_value_hashes pl_hash_values(const pl_callee *s, const void *made, const pl_made_nodes *nodes) {
    pl_value_hashes all = {0};
    uint64_t node_hash = pl_hash_nodes(nodes);
    for (size_t slot = 1; slot <= s->code->parameters; slot++) {
        size_t part = pl_part_in(&s->caller, slot);
        if (part >= PL_MOST_ARGUMENTS) continue;
        pl_output out = {.only_hashes = true};
        if (pl_has_nodes(s->caller.types[slot])) out.hash = node_hash;
        write_slot(s, &out, made, slot);
        all.values[part] = out.hash;
    }
    return all;
}

uint64_t pl_hash_writable(const pl_callee *s, const void *made, const pl_made_nodes *nodes) {
    pl_output out = {.only_hashes = true, .hash = pl_hash_nodes(nodes)};
    for (size_t slot = 1; slot <= s->code->parameters; slot++)
        if (is_writable(s, slot)) write_slot(s, &out, made, slot);
    return out.hash;
}

static size_t slot_of_part(const pl_callee *s, size_t part) {
    for (size_t slot = 1; slot <= s->code->parameters; slot++)
        if (pl_part_in(&s->caller, slot) == part) return slot;
    return 0;
}

static bool returns_something(const pl_callee *s) {
    return *s->caller.types != PL_VOID_KIND;
}

void pl_write_all_parts(pl_callee *s, const void *made, uint32_t changed) {
    s->out.text.count = 0;
    pl_worker_host.write_mark(&s->out, '[');
    pl_worker_host.write_mark(&s->out, '[');
    if (returns_something(s)) write_slot(s, &s->out, made, 0);
    pl_worker_host.write_mark(&s->out, ']');
    for (size_t part = 0; part < PL_PARTS; part++) {
        size_t slot = slot_of_part(s, part);
        pl_worker_host.write_mark(&s->out, '[');
        bool is_changed = slot && !pl_is_made_part(part) && changed >> part & 1;
        if (is_changed && returns_something(s))
            pl_worker_host.write_string(&s->out, "", 0);
        else if (is_changed || (slot && pl_is_made_part(part)))
            write_slot(s, &s->out, made, slot);
        pl_worker_host.write_mark(&s->out, ']');
    }
    pl_worker_host.write_mark(&s->out, ']');
}

/* Where the form has no parts, or none that this solution has. */
static size_t usual_slot(const pl_callee *s) {
    if (returns_something(s)) return 0;
    for (size_t slot = 1; slot <= s->code->parameters; slot++)
        if (is_writable(s, slot)) return slot;
    return s->code->parameters > 0;
}

static bool is_zero(pl_callee *s, const void *made) {
    write_slot(s, &s->out, made, 0);
    bool zero = strcmp(s->out.text.items, "0") == 0;
    s->out.text.count = 0;
    return zero;
}

void pl_write_answer(pl_callee *s, const void *made) {
    const pl_answer_form *form = pl_form_of(s);
    size_t slots[1 + PL_PARTS] = {0}, count = 0;
    s->out.text.count = 0;
    bool shows_result =
        returns_something(s) && (form->result == PL_RESULT_IS_A_PART ||
                                 (form->result == PL_RESULT_IS_A_STATUS && !is_zero(s, made)));
    count += shows_result;
    /* It returns a new list, where the reference changes the old one. */
    bool returns_instead = pl_nesting_of(*s->caller.types) > 0 && !s->has_outputs &&
                           form->result == PL_RESULT_IS_NO_PART;
    for (size_t part = 0; part < PL_PARTS && !returns_instead; part++)
        if (form->parts >> part & 1 && slot_of_part(s, part))
            slots[count++] = slot_of_part(s, part);
    if (count == 0) slots[count++] = usual_slot(s);

    if (count > 1) pl_worker_host.write_mark(&s->out, '[');
    for (size_t i = 0; i < count; i++) write_slot(s, &s->out, made, slots[i]);
    if (count > 1) pl_worker_host.write_mark(&s->out, ']');
}
