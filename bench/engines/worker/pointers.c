#include "bench/engines/worker/made_call.h"

#include "generators/problem/json.h"

/* A vector's width, so that aligned loads work and times do not depend on the allocator's luck. */
enum { LIST_ALIGNMENT = 64 };

static void pass_pointer(void *to, const void *pointer) {
    memcpy(to, &pointer, sizeof pointer);
}

static size_t alignment_for(size_t bytes) {
    return bytes < LIST_ALIGNMENT ? _Alignof(max_align_t) : LIST_ALIGNMENT;
}

static void *note_block(pl_made_call *c, void *memory, size_t bytes, bool is_packed) {
    pl_error unreported;
    pl_made_block own = {memory, bytes, c->slot_in_hand, is_packed};
    if (!pl_append(&c->blocks, own, &unreported)) abort();
    return memory;
}

/* With no room to spare, so that a sanitizer sees a read past the end. */
static void *allocate(pl_made_call *c, size_t bytes) {
    void *memory;
    if (posix_memalign(&memory, alignment_for(bytes), bytes) != 0) abort();
    return note_block(c, memset(memory, 0, bytes), bytes, false);
}

/* What is packed is never freed. */
static void *allocate_items(pl_caller *caller, pl_made_call *c, size_t bytes) {
    enum { LONGEST_PACKED = 4 << 10, BLOCK_BYTES = 256 << 10 };
    if (!caller->packs_lists || bytes > LONGEST_PACKED) return allocate(c, bytes);
    if (caller->spare_bytes < bytes + LIST_ALIGNMENT) {
        caller->spare = calloc(BLOCK_BYTES, 1);
        if (!caller->spare) abort();
        caller->spare_bytes = BLOCK_BYTES;
    }
    size_t padding = -(uintptr_t)caller->spare % alignment_for(bytes);
    char *items = caller->spare + padding;
    caller->spare += padding + bytes;
    caller->spare_bytes -= padding + bytes;
    return note_block(c, items, bytes, true);
}

/* Libraries spell bytes as char or as unsigned char at will, so a string suits either, and so does
 * a list of numbers. */
static pl_made_list read_list(pl_caller *caller, pl_made_call *c, pl_input *in, unsigned type) {
    unsigned item = pl_pointed_to(type);
    pl_made_list own = {.is_string = *in->at != '[' && pl_bytes_for(item) == 1 &&
                                     (*in->at == '"' || pl_is_text(item))};
    if (own.is_string) {
        const char *text = pl_worker_host.read_string(in, &own.length);
        own.items =
            memcpy(allocate_items(caller, c, own.length + pl_is_text(item)), text, own.length);
        return own;
    }
    own.length = pl_worker_host.open_list(in);
    own.has_strings = *in->at == '"';
    size_t bytes = pl_bytes_for(item);
    own.items = allocate_items(caller, c, own.length * bytes);
    size_t *row_lengths = pl_depth_of(item) > 0 ? allocate(c, own.length * sizeof(size_t)) : NULL;
    if (!row_lengths && pl_is_text(item) && !own.has_strings)
        item = PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 0);
    for (size_t i = 0; i < own.length; i++) {
        if (!row_lengths) {
            pl_worker_host.read_item(in, item, own.items + i * bytes);
            continue;
        }
        pl_made_list row = read_list(caller, c, in, item);
        pass_pointer(own.items + i * bytes, row.items);
        row_lengths[i] = row.length;
    }
    pl_worker_host.close_list(in);
    own.row_lengths = row_lengths;
    return own;
}

static void read_values(pl_caller *caller, pl_made_call *c, pl_input *in) {
    for (uint32_t value = 0; value < caller->calling.values; value++) {
        size_t slot = pl_slot_that_is(caller, (pl_passing){PL_A_VALUE, (uint8_t)value});
        unsigned type = caller->types[slot];
        if (slot == 0) {
            in->at = pl_json_next_item(in->arguments, in->at);
        } else if (pl_depth_of(type) == 0) {
            pl_worker_host.read_item(in, type, &c->slots[slot]);
        } else {
            pl_made_list *own = &c->lists[slot];
            c->slot_in_hand = slot;
            *own = read_list(caller, c, in, type);
            pass_pointer(&c->slots[slot], own->items);
            if (own->length > c->input_items) c->input_items = own->length;
        }
    }
}

size_t pl_part_in(const pl_caller *caller, size_t slot) {
    const pl_passing *slots = caller->calling.passings.slots;
    if (slots[slot].what == PL_A_VALUE) return slots[slot].of;
    if (slots[slot].what != PL_AN_OUTPUT) return PL_PARTS;
    size_t part = PL_MOST_ARGUMENTS;
    while (--slot > 0) part += slots[slot].what == PL_AN_OUTPUT;
    return part;
}

static size_t count_input_bytes(const pl_caller *caller, const pl_made_call *c) {
    size_t bytes = 0;
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        const pl_made_list *own = &c->lists[slot];
        size_t items = own->length;
        for (size_t i = 0; own->row_lengths && i < own->length; i++) items += own->row_lengths[i];
        bytes += items * pl_bytes_of(caller->types[slot]);
    }
    return bytes;
}

static void make_outputs(pl_caller *caller, pl_made_call *c) {
    size_t input_bytes = count_input_bytes(caller, c);
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        if (!pl_is_made(caller, slot)) continue;
        size_t bytes = pl_bytes_of(caller->types[slot]), items = input_bytes / bytes;
        pl_made_list *own = &c->lists[slot];
        own->length =
            PL_ROOM_FACTOR * (items > c->input_items ? items : c->input_items) + PL_SPARE_ITEMS;
        if (caller->calling.passings.slots[slot].of > 0) own->length = 1;
        own->items = pl_clear_room(&caller->rooms[pl_output_number(caller, slot)],
                                   own->length * bytes, caller->calling.form.fill);
        pass_pointer(&c->slots[slot], own->items);
    }
}

/* A capacity may be less than it is, but a length may not. */
static void pass_length(const pl_caller *caller, const pl_made_call *c, const pl_input *in,
                        size_t slot, void *to) {
    unsigned type = caller->types[slot];
    size_t of = caller->calling.passings.slots[slot].of, length = c->lists[of].length;
    uint64_t most =
        UINT64_MAX >> (64 - 8 * pl_bytes_of(type) + (pl_kind_of(type) == PL_SIGNED_KIND));
    if (length > most && !pl_is_made(caller, of))
        pl_refuse_arguments(in, "parameter %zu is too narrow for the length %zu", slot, length);
    pl_store_whole(type, to, length < most ? length : most);
}

static void pass_row_lengths(pl_made_call *c, size_t slot, unsigned type,
                             const pl_made_list *rows) {
    char *lengths = allocate(c, rows->length * pl_bytes_of(type));
    for (size_t i = 0; rows->row_lengths && i < rows->length; i++)
        pl_store_whole(type, lengths + i * pl_bytes_of(type), rows->row_lengths[i]);
    pass_pointer(&c->slots[slot], lengths);
}

static void pass_lengths(const pl_caller *caller, pl_made_call *c, const pl_input *in) {
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        pl_passing own = caller->calling.passings.slots[slot];
        unsigned type = caller->types[slot];
        if (own.what == PL_A_VALUE || (own.what == PL_AN_OUTPUT && own.of == 0)) continue;
        c->slot_in_hand = own.of;
        if (own.of == 0)
            pass_pointer(&c->slots[slot], allocate(c, pl_bytes_for(pl_pointed_to(type))));
        else if (own.what == PL_THE_ROW_LENGTHS)
            pass_row_lengths(c, slot, type, &c->lists[own.of]);
        else
            pass_length(caller, c, in, slot,
                        own.what == PL_AN_OUTPUT ? (void *)c->lists[slot].items : &c->slots[slot]);
    }
}

/* A function that is not told a length looks for a terminator. */
static void check_strings(const pl_caller *caller, const pl_made_call *c, const pl_input *in) {
    for (unsigned slot = 1; slot <= caller->parameters; slot++) {
        const pl_made_list *own = &c->lists[slot];
        bool takes_a_string = pl_is_text(caller->types[slot]) &&
                              pl_depth_of(caller->types[slot]) == 1 &&
                              !pl_slot_that_is(caller, (pl_passing){PL_A_LENGTH, (uint8_t)slot});
        if (takes_a_string && own->items && !own->is_string)
            pl_refuse_arguments(in, "parameter %u gets a list where the function takes a string",
                                slot);
    }
}

void *pl_make_pointers(pl_caller *caller, pl_input *in) {
    pl_made_call *c = calloc(1, sizeof *c + (1 + caller->parameters) * sizeof *c->lists);
    if (!c) abort();
    read_values(caller, c, in);
    check_strings(caller, c, in);
    make_outputs(caller, c);
    pass_lengths(caller, c, in);
    return c;
}

void pl_drop_pointers(void *made) {
    pl_made_call *c = made;
    for (size_t i = 0; i < c->blocks.count; i++)
        if (!c->blocks.items[i].is_packed) free(c->blocks.items[i].memory);
    free(c->blocks.items);
    free(c);
}
