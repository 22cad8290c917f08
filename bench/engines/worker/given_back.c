/* What a function in C has given back: its result, its outputs, and its arguments as they are now.
 */
#include "bench/engines/worker/made_call.h"

#define NO_LENGTH SIZE_MAX

void pl_measure_outputs(pl_caller *caller, void *made) {
    pl_made_call *c = made;
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        if (!pl_is_made(caller, slot)) continue;
        size_t bytes = pl_bytes_of(caller->types[slot]);
        pl_room *room = &caller->rooms[pl_output_number(caller, slot)];
        c->lists[slot].written =
            (pl_bytes_written(room, caller->calling.form.fill) + bytes - 1) / bytes;
    }
}

void pl_unwrite_outputs(const pl_caller *caller, const void *made) {
    const pl_made_call *c = made;
    for (size_t slot = 1; slot <= caller->parameters; slot++)
        if (pl_is_made(caller, slot))
            memset(c->lists[slot].items, caller->calling.form.fill,
                   c->lists[slot].written * pl_bytes_of(caller->types[slot]));
}

/* A string has NO_LENGTH. `row_lengths` may be NULL. */
static void write_list(pl_output *out, unsigned type, const char *items, size_t length,
                       unsigned length_type, const char *row_lengths) {
    unsigned item = pl_pointed_to(type);
    if (length == NO_LENGTH && pl_is_text(item) && pl_depth_of(item) == 0) {
        pl_worker_host.write_string(out, items, items ? strlen(items) : 0);
        return;
    }
    if (!items || length == NO_LENGTH) length = 0;
    pl_worker_host.write_mark(out, '[');
    if (pl_depth_of(item) == 0) pl_write_items(out, item, items, length);
    for (size_t i = 0; pl_depth_of(item) > 0 && i < length; i++) {
        const char *own = row_lengths ? row_lengths + i * pl_bytes_of(length_type) : NULL;
        write_list(out, item, pl_pointer_at(items + i * sizeof(void *)),
                   own ? (size_t)pl_load_whole(length_type, own) : NO_LENGTH, 0, NULL);
    }
    pl_worker_host.write_mark(out, ']');
}

/* In the form in which it was given, unless a string is no longer text. */
static void write_argument(const pl_caller *caller, pl_output *out, const pl_made_call *c,
                           uint8_t slot) {
    enum { SIZE_TYPE = PL_TYPE_CODE(PL_UNSIGNED_KIND, sizeof(size_t), 0) };
    const pl_made_list *own = &c->lists[slot];
    unsigned type = caller->types[slot];
    if (own->is_string) {
        bool may_hold_zeros =
            !pl_is_text(type) || (caller->calling.counts_strings &&
                                  pl_slot_that_is(caller, (pl_passing){PL_A_LENGTH, slot}));
        size_t length = may_hold_zeros ? own->length : strnlen(own->items, own->length);
        pl_write_bytes(out, own->items, length, true);
        return;
    }
    if (pl_is_text(type) && pl_depth_of(type) == 1 && !own->has_strings)
        type = PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 1);
    /* A solution that moves rows may move their lengths too. */
    size_t passed = pl_slot_that_is(caller, (pl_passing){PL_THE_ROW_LENGTHS, slot});
    const char *row_lengths =
        passed ? pl_pointer_at(&c->slots[passed]) : (const char *)own->row_lengths;
    bool rows_end_by_themselves = own->has_strings && pl_is_text(type);
    write_list(out, type, own->items, own->length, passed ? caller->types[passed] : SIZE_TYPE,
               rows_end_by_themselves ? NULL : row_lengths);
}

/* Without following any pointer, which the solution may have spoilt. */
static void hash_argument(pl_output *out, const pl_made_call *c, size_t slot) {
    for (const pl_made_block *own = c->blocks.items; own < c->blocks.items + c->blocks.count; own++)
        if (own->slot == slot)
            pl_write_items(out, PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 0), own->memory, own->bytes);
}

/* The slot of the list that a pointer lies in or just after, or 0. */
static size_t list_around(const pl_caller *caller, const pl_made_call *c, const void *pointer) {
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        const pl_made_list *own = &c->lists[slot];
        if (own->items && (uintptr_t)pointer - (uintptr_t)own->items <=
                              own->length * pl_bytes_for(pl_pointed_to(caller->types[slot])))
            return slot;
    }
    return 0;
}

/* A pointer that comes without a length, as memchr's does, gives its place in the list, and NULL
 * gives -1. False if it is a list or a string itself. */
static bool result_as_number(const pl_caller *caller, const pl_made_call *c, int64_t *number) {
    unsigned type = *caller->types;
    if (pl_is_whole_number(type)) *number = pl_load_whole(type, c->slots);
    if (pl_depth_of(type) == 0) return pl_is_whole_number(type);
    if (pl_slot_that_is(caller, (pl_passing){PL_A_LENGTH, 0})) return false;
    const char *pointer = pl_pointer_at(c->slots);
    size_t slot = list_around(caller, c, pointer);
    if (pl_is_text(type) && pl_depth_of(type) == 1 && !(slot && pl_is_made(caller, slot)))
        return false;
    *number =
        slot ? (pointer - c->lists[slot].items) / (int64_t)pl_bytes_for(pl_pointed_to(type)) : -1;
    return slot || !pointer;
}

static void write_result(const pl_caller *caller, const pl_input *in, pl_output *out,
                         const pl_made_call *c) {
    const unsigned *types = caller->types;
    size_t length = pl_slot_that_is(caller, (pl_passing){PL_A_LENGTH, 0});
    size_t rows = pl_slot_that_is(caller, (pl_passing){PL_THE_ROW_LENGTHS, 0});
    int64_t place;
    if (pl_depth_of(*types) == 0) {
        pl_worker_host.write_item(out, *types, c->slots);
    } else if (result_as_number(caller, c, &place)) {
        pl_worker_host.write_item(out, PL_TYPE_CODE(PL_SIGNED_KIND, 8, 0), &place);
    } else if (!length && pl_depth_of(*types) == 1 && !pl_pointer_at(c->slots)) {
        /* A search that finds nothing has not found an empty string. */
        pl_worker_host.write_item(out, PL_VOID_KIND, c->slots);
    } else if ((int)pl_depth_of(*types) > (length > 0) + (rows > 0) + pl_is_text(*types)) {
        pl_refuse_arguments(in,
                            "it returns a list of unknown length; the length must go to a last "
                            "int *, and for a list of lists the rows' lengths to an int ** too");
    } else {
        write_list(out, *types, pl_pointer_at(c->slots),
                   length ? (size_t)pl_load_whole(types[length], pl_pointer_at(&c->slots[length]))
                          : NO_LENGTH,
                   types[rows], rows ? pl_pointer_at(pl_pointer_at(&c->slots[rows])) : NULL);
    }
}

static bool find_count(const pl_caller *caller, const pl_made_call *c, const pl_output_form *form,
                       int64_t *count) {
    if (form->count == PL_COUNTED_BY_RESULT) return result_as_number(caller, c, count);
    for (size_t slot = 1; form->count == PL_COUNTED_BY_OUTPUT && slot <= caller->parameters;
         slot++) {
        if (!pl_is_made(caller, slot) || pl_output_number(caller, slot) != form->counter) continue;
        *count = pl_load_whole(caller->types[slot], c->lists[slot].items);
        return true;
    }
    return false;
}

static void write_output(const pl_caller *caller, pl_output *out, const pl_made_call *c,
                         size_t slot) {
    const pl_made_list *own = &c->lists[slot];
    pl_output_form form = caller->calling.form.outputs[pl_output_number(caller, slot)];
    pl_filled_output filled = {own->items, pl_pointed_to(caller->types[slot]), own->written,
                               .capacity = own->length > own->written ? own->length : own->written,
                               .input_items = c->input_items};
    /* The rest may be left from other calls. */
    if (out->only_hashes) {
        pl_write_items(out, filled.type, own->items, own->written);
        return;
    }
    if (!find_count(caller, c, &form, &filled.count)) form.count = PL_UNCOUNTED;
    pl_write_output(out, &filled, &form);
}

void pl_write_slot(const pl_caller *caller, const pl_input *in, pl_output *out, const void *made,
                   size_t slot) {
    const pl_made_call *c = made;
    if (slot == 0)
        write_result(caller, in, out, c);
    else if (pl_is_made(caller, slot))
        write_output(caller, out, c, slot);
    else if (pl_depth_of(caller->types[slot]) == 0)
        pl_worker_host.write_item(out, caller->types[slot], &c->slots[slot]);
    else if (out->only_hashes)
        hash_argument(out, c, slot);
    else
        write_argument(caller, out, c, (uint8_t)slot);
}

void pl_returned_memory(const pl_caller *caller, const void *made, const void *memory[2]) {
    const pl_made_call *c = made;
    const unsigned *types = caller->types;
    size_t length = pl_slot_that_is(caller, (pl_passing){PL_A_LENGTH, 0});
    bool is_filled = !length || pl_load_whole(types[length], pl_pointer_at(&c->slots[length])) > 0;
    memory[0] = pl_depth_of(*types) > 0 && is_filled ? pl_pointer_at(c->slots) : NULL;
    if (list_around(caller, c, memory[0])) memory[0] = NULL;
    for (size_t i = 0; i < c->blocks.count; i++)
        if (memory[0] == c->blocks.items[i].memory) memory[0] = NULL;
    memory[1] = memory[0] && pl_depth_of(*types) > 1 ? pl_pointer_at(memory[0]) : NULL;
}
