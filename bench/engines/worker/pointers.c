#include "bench/engines/worker/pointers.h"

#include "generators/problem/json.h"

/* An output has room for this many times the items of the longest input, and this many more. */
enum { ROOM_FACTOR = 16, SPARE_ITEMS = 1 << 16 };

/* A vector's width, so that aligned loads work and times do not depend on the allocator's luck. */
enum { LIST_ALIGNMENT = 64 };

#define NO_LENGTH SIZE_MAX

/* A value or an output, as it was made. A solution may overwrite what it is passed. */
typedef struct {
    char *items;
    size_t length;  /* or its capacity */
    size_t written; /* of an output's items */
    const size_t *row_lengths;
    bool is_string, has_strings;
} list;

typedef struct {
    void *memory;
    size_t bytes;
    size_t slot; /* of the value that it is part of */
    bool is_packed;
} block;

typedef struct {
    uint64_t slots[PL_MOST_SLOTS];
    size_t input_items;
    size_t slot_in_hand; /* while blocks are made */
    PL_ARRAY(block) blocks;
    list lists[]; /* by slot */
} call;

static unsigned pointed_to(unsigned type) {
    return (type & ~(unsigned)PL_CONST_TYPE) - PL_TYPE_CODE(0, 0, 1);
}

static size_t bytes_for(unsigned type) {
    return pl_depth_of(type) ? sizeof(void *) : pl_bytes_of(type);
}

static void *pointer_at(const void *memory) {
    void *pointer;
    memcpy(&pointer, memory, sizeof pointer);
    return pointer;
}

static void pass_pointer(void *to, const void *pointer) {
    memcpy(to, &pointer, sizeof pointer);
}

static size_t alignment_for(size_t bytes) {
    return bytes < LIST_ALIGNMENT ? _Alignof(max_align_t) : LIST_ALIGNMENT;
}

static void *note_block(call *c, void *memory, size_t bytes, bool is_packed) {
    pl_error unreported;
    block own = {memory, bytes, c->slot_in_hand, is_packed};
    if (!pl_append(&c->blocks, own, &unreported)) abort();
    return memory;
}

/* With no room to spare, so that a sanitizer sees a read past the end. */
static void *allocate(call *c, size_t bytes) {
    void *memory;
    if (posix_memalign(&memory, alignment_for(bytes), bytes) != 0) abort();
    return note_block(c, memset(memory, 0, bytes), bytes, false);
}

/* What is packed is never freed. */
static void *allocate_items(pl_caller *caller, call *c, size_t bytes) {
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
static list read_list(pl_caller *caller, call *c, pl_input *in, unsigned type) {
    unsigned item = pointed_to(type);
    list own = {.is_string =
                    *in->at != '[' && bytes_for(item) == 1 && (*in->at == '"' || pl_is_text(item))};
    if (own.is_string) {
        const char *text = pl_worker_host.read_string(in, &own.length);
        own.items =
            memcpy(allocate_items(caller, c, own.length + pl_is_text(item)), text, own.length);
        return own;
    }
    own.length = pl_worker_host.open_list(in);
    own.has_strings = *in->at == '"';
    size_t bytes = bytes_for(item);
    own.items = allocate_items(caller, c, own.length * bytes);
    size_t *row_lengths = pl_depth_of(item) > 0 ? allocate(c, own.length * sizeof(size_t)) : NULL;
    if (!row_lengths && pl_is_text(item) && !own.has_strings)
        item = PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 0);
    for (size_t i = 0; i < own.length; i++) {
        if (!row_lengths) {
            pl_worker_host.read_item(in, item, own.items + i * bytes);
            continue;
        }
        list row = read_list(caller, c, in, item);
        pass_pointer(own.items + i * bytes, row.items);
        row_lengths[i] = row.length;
    }
    pl_worker_host.close_list(in);
    own.row_lengths = row_lengths;
    return own;
}

/* 0 if there is none. */
static size_t slot_that_is(const pl_caller *caller, pl_passing wanted) {
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        pl_passing own = caller->calling.passings.slots[slot];
        if (own.what == wanted.what && own.of == wanted.of) return slot;
    }
    return 0;
}

static void read_values(pl_caller *caller, call *c, pl_input *in) {
    for (uint8_t value = 0; value < caller->calling.values; value++) {
        size_t slot = slot_that_is(caller, (pl_passing){PL_A_VALUE, value});
        unsigned type = caller->types[slot];
        if (slot == 0) {
            in->at = pl_json_next_item(in->arguments, in->at);
        } else if (pl_depth_of(type) == 0) {
            pl_worker_host.read_item(in, type, &c->slots[slot]);
        } else {
            list *own = &c->lists[slot];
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

static size_t output_number(const pl_caller *caller, size_t slot) {
    return pl_part_in(caller, slot) - PL_MOST_ARGUMENTS;
}

static bool is_made(const pl_caller *caller, size_t slot) {
    return caller->calling.passings.slots[slot].what == PL_AN_OUTPUT;
}

static size_t count_input_bytes(const pl_caller *caller, const call *c) {
    size_t bytes = 0;
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        const list *own = &c->lists[slot];
        size_t items = own->length;
        for (size_t i = 0; own->row_lengths && i < own->length; i++) items += own->row_lengths[i];
        bytes += items * pl_bytes_of(caller->types[slot]);
    }
    return bytes;
}

static void make_outputs(pl_caller *caller, call *c) {
    size_t input_bytes = count_input_bytes(caller, c);
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        if (!is_made(caller, slot)) continue;
        size_t bytes = pl_bytes_of(caller->types[slot]), items = input_bytes / bytes;
        list *own = &c->lists[slot];
        own->length = ROOM_FACTOR * (items > c->input_items ? items : c->input_items) + SPARE_ITEMS;
        if (caller->calling.passings.slots[slot].of > 0) own->length = 1;
        own->items = pl_clear_room(&caller->rooms[output_number(caller, slot)], own->length * bytes,
                                   caller->calling.form.fill);
        pass_pointer(&c->slots[slot], own->items);
    }
}

/* A capacity may be less than it is, but a length may not. */
static void pass_length(const pl_caller *caller, const call *c, const pl_input *in, size_t slot,
                        void *to) {
    unsigned type = caller->types[slot];
    size_t of = caller->calling.passings.slots[slot].of, length = c->lists[of].length;
    uint64_t most =
        UINT64_MAX >> (64 - 8 * pl_bytes_of(type) + (pl_kind_of(type) == PL_SIGNED_KIND));
    if (length > most && !is_made(caller, of))
        pl_refuse_arguments(in, "parameter %zu is too narrow for the length %zu", slot, length);
    pl_store_whole(type, to, length < most ? length : most);
}

static void pass_row_lengths(call *c, size_t slot, unsigned type, const list *rows) {
    char *lengths = allocate(c, rows->length * pl_bytes_of(type));
    for (size_t i = 0; rows->row_lengths && i < rows->length; i++)
        pl_store_whole(type, lengths + i * pl_bytes_of(type), rows->row_lengths[i]);
    pass_pointer(&c->slots[slot], lengths);
}

static void pass_lengths(const pl_caller *caller, call *c, const pl_input *in) {
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        pl_passing own = caller->calling.passings.slots[slot];
        unsigned type = caller->types[slot];
        if (own.what == PL_A_VALUE || (own.what == PL_AN_OUTPUT && own.of == 0)) continue;
        c->slot_in_hand = own.of;
        if (own.of == 0)
            pass_pointer(&c->slots[slot], allocate(c, bytes_for(pointed_to(type))));
        else if (own.what == PL_THE_ROW_LENGTHS)
            pass_row_lengths(c, slot, type, &c->lists[own.of]);
        else
            pass_length(caller, c, in, slot,
                        own.what == PL_AN_OUTPUT ? (void *)c->lists[slot].items : &c->slots[slot]);
    }
}

/* A function that is not told a length looks for a terminator. */
static void check_strings(const pl_caller *caller, const call *c, const pl_input *in) {
    for (uint8_t slot = 1; slot <= caller->parameters; slot++) {
        const list *own = &c->lists[slot];
        bool takes_a_string = pl_is_text(caller->types[slot]) &&
                              pl_depth_of(caller->types[slot]) == 1 &&
                              !slot_that_is(caller, (pl_passing){PL_A_LENGTH, slot});
        if (takes_a_string && own->items && !own->is_string)
            pl_refuse_arguments(in, "parameter %u gets a list where the function takes a string",
                                slot);
    }
}

void *pl_make_pointers(pl_caller *caller, pl_input *in) {
    call *c = calloc(1, sizeof *c + (1 + caller->parameters) * sizeof *c->lists);
    if (!c) abort();
    read_values(caller, c, in);
    check_strings(caller, c, in);
    make_outputs(caller, c);
    pass_lengths(caller, c, in);
    return c;
}

void pl_measure_outputs(pl_caller *caller, void *made) {
    call *c = made;
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        if (!is_made(caller, slot)) continue;
        size_t bytes = pl_bytes_of(caller->types[slot]);
        pl_room *room = &caller->rooms[output_number(caller, slot)];
        c->lists[slot].written =
            (pl_bytes_written(room, caller->calling.form.fill) + bytes - 1) / bytes;
    }
}

/* A string has NO_LENGTH. `row_lengths` may be NULL. */
static void write_list(pl_output *out, unsigned type, const char *items, size_t length,
                       unsigned length_type, const char *row_lengths) {
    unsigned item = pointed_to(type);
    if (length == NO_LENGTH && pl_is_text(item) && pl_depth_of(item) == 0) {
        pl_worker_host.write_string(out, items, items ? strlen(items) : 0);
        return;
    }
    if (!items || length == NO_LENGTH) length = 0;
    pl_worker_host.write_mark(out, '[');
    if (pl_depth_of(item) == 0) pl_write_items(out, item, items, length);
    for (size_t i = 0; pl_depth_of(item) > 0 && i < length; i++) {
        const char *own = row_lengths ? row_lengths + i * pl_bytes_of(length_type) : NULL;
        write_list(out, item, pointer_at(items + i * sizeof(void *)),
                   own ? (size_t)pl_load_whole(length_type, own) : NO_LENGTH, 0, NULL);
    }
    pl_worker_host.write_mark(out, ']');
}

/* In the form in which it was given, unless a string is no longer text. */
static void write_argument(const pl_caller *caller, pl_output *out, const call *c, uint8_t slot) {
    enum { SIZE_TYPE = PL_TYPE_CODE(PL_UNSIGNED_KIND, sizeof(size_t), 0) };
    const list *own = &c->lists[slot];
    unsigned type = caller->types[slot];
    if (own->is_string) {
        bool may_hold_zeros =
            !pl_is_text(type) || (caller->calling.counts_strings &&
                                  slot_that_is(caller, (pl_passing){PL_A_LENGTH, slot}));
        size_t length = may_hold_zeros ? own->length : strnlen(own->items, own->length);
        pl_write_bytes(out, own->items, length, true);
        return;
    }
    if (pl_is_text(type) && pl_depth_of(type) == 1 && !own->has_strings)
        type = PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 1);
    /* A solution that moves rows may move their lengths too. */
    size_t passed = slot_that_is(caller, (pl_passing){PL_THE_ROW_LENGTHS, slot});
    const char *row_lengths =
        passed ? pointer_at(&c->slots[passed]) : (const char *)own->row_lengths;
    bool rows_end_by_themselves = own->has_strings && pl_is_text(type);
    write_list(out, type, own->items, own->length, passed ? caller->types[passed] : SIZE_TYPE,
               rows_end_by_themselves ? NULL : row_lengths);
}

/* Without following any pointer, which the solution may have spoilt. */
static void hash_argument(pl_output *out, const call *c, size_t slot) {
    for (const block *own = c->blocks.items; own < c->blocks.items + c->blocks.count; own++)
        if (own->slot == slot)
            pl_write_items(out, PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 0), own->memory, own->bytes);
}

/* The slot of the list that a pointer lies in or just after, or 0. */
static size_t list_around(const pl_caller *caller, const call *c, const void *pointer) {
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        const list *own = &c->lists[slot];
        if (own->items && (uintptr_t)pointer - (uintptr_t)own->items <=
                              own->length * bytes_for(pointed_to(caller->types[slot])))
            return slot;
    }
    return 0;
}

/* A pointer that comes without a length, as memchr's does, gives its place in the list, and NULL
 * gives -1. False if it is a list or a string itself. */
static bool result_as_number(const pl_caller *caller, const call *c, int64_t *number) {
    unsigned type = *caller->types;
    if (pl_is_whole_number(type)) *number = pl_load_whole(type, c->slots);
    if (pl_depth_of(type) == 0) return pl_is_whole_number(type);
    if (slot_that_is(caller, (pl_passing){PL_A_LENGTH, 0})) return false;
    const char *pointer = pointer_at(c->slots);
    size_t slot = list_around(caller, c, pointer);
    if (pl_is_text(type) && pl_depth_of(type) == 1 && !(slot && is_made(caller, slot)))
        return false;
    *number = slot ? (pointer - c->lists[slot].items) / (int64_t)bytes_for(pointed_to(type)) : -1;
    return slot || !pointer;
}

static void write_result(const pl_caller *caller, const pl_input *in, pl_output *out,
                         const call *c) {
    const unsigned *types = caller->types;
    size_t length = slot_that_is(caller, (pl_passing){PL_A_LENGTH, 0});
    size_t rows = slot_that_is(caller, (pl_passing){PL_THE_ROW_LENGTHS, 0});
    int64_t place;
    if (pl_depth_of(*types) == 0) {
        pl_worker_host.write_item(out, *types, c->slots);
    } else if (result_as_number(caller, c, &place)) {
        pl_worker_host.write_item(out, PL_TYPE_CODE(PL_SIGNED_KIND, 8, 0), &place);
    } else if ((int)pl_depth_of(*types) > (length > 0) + (rows > 0) + pl_is_text(*types)) {
        pl_refuse_arguments(in,
                            "it returns a list of unknown length; the length must go to a last "
                            "int *, and for a list of lists the rows' lengths to an int ** too");
    } else {
        write_list(out, *types, pointer_at(c->slots),
                   length ? (size_t)pl_load_whole(types[length], pointer_at(&c->slots[length]))
                          : NO_LENGTH,
                   types[rows], rows ? pointer_at(pointer_at(&c->slots[rows])) : NULL);
    }
}

static bool find_count(const pl_caller *caller, const call *c, const pl_output_form *form,
                       int64_t *count) {
    if (form->count == PL_COUNTED_BY_RESULT) return result_as_number(caller, c, count);
    for (size_t slot = 1; form->count == PL_COUNTED_BY_OUTPUT && slot <= caller->parameters;
         slot++) {
        if (!is_made(caller, slot) || output_number(caller, slot) != form->counter) continue;
        *count = pl_load_whole(caller->types[slot], c->lists[slot].items);
        return true;
    }
    return false;
}

static void write_output(const pl_caller *caller, pl_output *out, const call *c, size_t slot) {
    const list *own = &c->lists[slot];
    pl_output_form form = caller->calling.form.outputs[output_number(caller, slot)];
    pl_filled_output filled = {own->items, pointed_to(caller->types[slot]), own->written,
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
    const call *c = made;
    if (slot == 0)
        write_result(caller, in, out, c);
    else if (is_made(caller, slot))
        write_output(caller, out, c, slot);
    else if (pl_depth_of(caller->types[slot]) == 0)
        pl_worker_host.write_item(out, caller->types[slot], &c->slots[slot]);
    else if (out->only_hashes)
        hash_argument(out, c, slot);
    else
        write_argument(caller, out, c, (uint8_t)slot);
}

void pl_returned_memory(const pl_caller *caller, const void *made, const void *memory[2]) {
    const call *c = made;
    const unsigned *types = caller->types;
    size_t length = slot_that_is(caller, (pl_passing){PL_A_LENGTH, 0});
    bool is_filled = !length || pl_load_whole(types[length], pointer_at(&c->slots[length])) > 0;
    memory[0] = pl_depth_of(*types) > 0 && is_filled ? pointer_at(c->slots) : NULL;
    if (list_around(caller, c, memory[0])) memory[0] = NULL;
    for (size_t i = 0; i < c->blocks.count; i++)
        if (memory[0] == c->blocks.items[i].memory) memory[0] = NULL;
    memory[1] = memory[0] && pl_depth_of(*types) > 1 ? pointer_at(memory[0]) : NULL;
}

void pl_drop_pointers(void *made) {
    call *c = made;
    for (size_t i = 0; i < c->blocks.count; i++)
        if (!c->blocks.items[i].is_packed) free(c->blocks.items[i].memory);
    free(c->blocks.items);
    free(c);
}
