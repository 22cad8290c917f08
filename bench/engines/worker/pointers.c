#include "bench/engines/worker/pointers.h"

#include "bench/build/definitions.h"
#include "generators/problem/json.h"

/* Where a value's parts stand among the slots, each 0 if it has no such part. */
typedef struct {
    unsigned slot, length, row_lengths;
} place;

typedef struct {
    uint64_t slots[1 + PL_MOST_PARAMETERS_DECLARED];
    place first, result;
    size_t first_length;
    const void *first_rows; /* their lengths as they were given */
    PL_ARRAY(void *) owned; /* kept apart, since a solution may overwrite what it is passed */
} call;

static unsigned pointed_to(unsigned type) {
    return type - PL_TYPE_CODE(0, 0, 1);
}

static bool is_text(unsigned type) {
    return pl_kind_of(type) == PL_CHARACTER_KIND;
}

static bool is_length(const pl_solution *s, unsigned slot, unsigned pointers) {
    return slot <= s->parameters && pl_pointers_of(s->types[slot]) == pointers &&
           pl_kind_of(s->types[slot]) <= PL_UNSIGNED_KIND;
}

static bool place_result(const pl_solution *s, unsigned slot, place *result) {
    unsigned pointers = pl_pointers_of(*s->types), left = s->parameters + 1 - slot;
    *result = (place){0, left > 0 ? slot : 0, left > 1 ? slot + 1 : 0};
    return (left == pointers || (is_text(*s->types) && left + 1 == pointers)) && left <= 2 &&
           (left < 1 || is_length(s, slot, 1)) && (left < 2 || is_length(s, slot + 1, 2));
}

/* Tries each number of lengths that the argument could have after it, until all parameters are
 * used. */
static bool place_all(const pl_solution *s, const char *const *arguments, unsigned slot,
                      place *places, place *result) {
    if (!*arguments) return place_result(s, slot, result);
    if (slot > s->parameters) return false;
    unsigned type = s->types[slot], pointers = pl_pointers_of(type),
             fewest = pointers - (is_text(type) && pointers > 0);
    for (unsigned lengths = fewest; lengths <= pointers && lengths <= 2; lengths++) {
        if ((lengths > 0 && !is_length(s, slot + 1, 0)) ||
            (lengths > 1 && !is_length(s, slot + 2, 1)))
            break;
        *places = (place){slot, lengths > 0 ? slot + 1 : 0, lengths > 1 ? slot + 2 : 0};
        bool lists_need_more = lengths < pointers && strspn(*arguments, "[") >= pointers;
        if (!lists_need_more && place_all(s, arguments + 1, slot + 1 + lengths, places + 1, result))
            return true;
    }
    return false;
}

/* With no room to spare, so that a sanitizer sees a read past the end. */
static void *allocate(call *c, size_t count, size_t bytes) {
    pl_error unreported;
    void *memory = calloc(count, bytes);
    if ((!memory && count > 0) || !pl_append(&c->owned, memory, &unreported)) abort();
    return memory;
}

static size_t bytes_for(unsigned type) {
    return pl_pointers_of(type) ? sizeof(void *) : pl_bytes_of(type);
}

/* Returns the length of a list or a string. `row_lengths` may be NULL. */
static size_t read_value(call *c, pl_input *in, unsigned type, void *to, unsigned length_type,
                         void **row_lengths) {
    size_t length = 0;
    char *items;
    if (pl_pointers_of(type) == 0) {
        pl_worker_host.read_item(in, type, to);
        return 0;
    }
    if (is_text(type) && pl_pointers_of(type) == 1 && *in->at != '[') {
        const char *text = pl_worker_host.read_string(in, &length);
        items = memcpy(allocate(c, length + 1, 1), text, length);
    } else {
        length = pl_worker_host.open_list(in);
        size_t bytes = bytes_for(pointed_to(type));
        items = allocate(c, length, bytes);
        char *lengths =
            row_lengths ? *row_lengths = allocate(c, length, pl_bytes_of(length_type)) : NULL;
        for (size_t i = 0; i < length; i++) {
            size_t own = read_value(c, in, pointed_to(type), items + i * bytes, 0, NULL);
            if (lengths) pl_store_whole(length_type, lengths + i * pl_bytes_of(length_type), own);
        }
        pl_worker_host.close_list(in);
    }
    memcpy(to, &items, sizeof items);
    return length;
}

static void *pointer_at(const void *memory) {
    void *pointer;
    memcpy(&pointer, memory, sizeof pointer);
    return pointer;
}

void *pl_make_pointers(const pl_solution *s, pl_input *in) {
    const char *arguments[PL_MOST_ARGUMENTS + 1] = {0};
    place places[PL_MOST_ARGUMENTS];
    size_t count = 0;
    call *c = calloc(1, sizeof *c);
    if (!c) abort();
    PL_FOR_EACH_ITEM(argument, in->arguments)
    if (count < PL_MOST_ARGUMENTS) arguments[count++] = argument;
    if (!place_all(s, arguments, 1, places, &c->result))
        pl_refuse_arguments(in,
                            "its %u parameters do not fit %zu arguments; in C a list is a pointer "
                            "and its length, and a returned list's length goes to a last int *",
                            s->parameters, count);
    for (const place *p = places; p < places + count; p++) {
        void *rows = NULL;
        size_t length = read_value(c, in, s->types[p->slot], &c->slots[p->slot],
                                   s->types[p->row_lengths], p->row_lengths ? &rows : NULL);
        if (p->length) pl_store_whole(s->types[p->length], &c->slots[p->length], length);
        if (p->row_lengths) memcpy(&c->slots[p->row_lengths], &rows, sizeof rows);
        if (p == places) {
            c->first = *p;
            c->first_length = length;
            c->first_rows = rows;
        }
    }
    /* A string that came with its length is still a string. */
    if (count > 0 && **arguments == '"') c->first.length = 0;
    if (count > 0 && strncmp(*arguments, "[\"", 2) == 0) c->first.row_lengths = 0;
    for (unsigned slot = c->result.length; slot > 0 && slot <= s->parameters; slot++)
        memcpy(&c->slots[slot], &(void *){allocate(c, 1, bytes_for(pointed_to(s->types[slot])))},
               sizeof(void *));
    return c;
}

/* A length of SIZE_MAX is none, as for a string. `row_lengths` may be NULL. */
static void write_value(pl_output *out, unsigned type, const void *value, size_t length,
                        unsigned length_type, const char *row_lengths) {
    if (pl_pointers_of(type) == 0) {
        pl_worker_host.write_item(out, type, value);
        return;
    }
    const char *items = pointer_at(value);
    if (length == SIZE_MAX && is_text(type) && pl_pointers_of(type) == 1) {
        pl_worker_host.write_string(out, items, items ? strlen(items) : 0);
        return;
    }
    pl_worker_host.write_mark(out, '[');
    for (size_t i = 0; items && length != SIZE_MAX && i < length; i++)
        write_value(out, pointed_to(type), items + i * bytes_for(pointed_to(type)),
                    row_lengths ? (size_t)pl_load_whole(length_type,
                                                        row_lengths + i * pl_bytes_of(length_type))
                                : SIZE_MAX,
                    0, NULL);
    pl_worker_host.write_mark(out, ']');
}

void pl_answer_from_pointers(const pl_solution *s, pl_output *out, const void *made) {
    const call *c = made;
    place r = c->result, first = c->first;
    if (*s->types == PL_VOID_KIND)
        write_value(out, s->types[first.slot], &c->slots[first.slot],
                    first.length ? c->first_length : SIZE_MAX, s->types[first.row_lengths],
                    first.row_lengths ? c->first_rows : NULL);
    else
        write_value(out, *s->types, c->slots,
                    r.length
                        ? (size_t)pl_load_whole(s->types[r.length], pointer_at(&c->slots[r.length]))
                        : SIZE_MAX,
                    s->types[r.row_lengths],
                    r.row_lengths ? pointer_at(pointer_at(&c->slots[r.row_lengths])) : NULL);
}

void pl_returned_memory(const pl_solution *s, const void *made, const void *memory[2]) {
    const call *c = made;
    bool filled = !c->result.length || pl_load_whole(s->types[c->result.length],
                                                     pointer_at(&c->slots[c->result.length])) > 0;
    memory[0] = pl_pointers_of(*s->types) > 0 && filled ? pointer_at(c->slots) : NULL;
    for (size_t i = 0; i < c->owned.count; i++)
        if (memory[0] == c->owned.items[i]) memory[0] = NULL;
    memory[1] = memory[0] && pl_pointers_of(*s->types) > 1 ? pointer_at(memory[0]) : NULL;
}

void pl_drop_pointers(void *made) {
    call *c = made;
    for (size_t i = 0; i < c->owned.count; i++) free(c->owned.items[i]);
    free(c->owned.items);
    free(c);
}
