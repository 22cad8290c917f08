#include "bench/engines/worker/outputs.h"

#include "bench/engines/worker/workspace.h"

void *pl_clear_room(pl_room *room, size_t size, uint8_t fill) {
    if (size > room->size) {
        pl_workspace pages = {0};
        pl_error unreported;
        if (!pl_workspace_reserve(&pages, size > 2 * room->size ? size : 2 * room->size,
                                  &unreported))
            abort();
        *room = (pl_room){(unsigned char *)pages.pages, pages.bytes, pages.bytes};
    }
    memset(room->bytes, fill, room->dirty);
    room->dirty = room->size;
    return room->bytes;
}

size_t pl_bytes_written(pl_room *room, uint8_t fill) {
    unsigned char untouched[1024];
    memset(untouched, fill, sizeof untouched);
    size_t end = room->size;
    while (end >= sizeof untouched &&
           memcmp(room->bytes + end - sizeof untouched, untouched, sizeof untouched) == 0)
        end -= sizeof untouched;
    while (end > 0 && room->bytes[end - 1] == fill) end--;
    room->dirty = end;
    return end;
}

static size_t larger_of(size_t a, size_t b) {
    return a > b ? a : b;
}

/* The last items may happen to equal the fill, which is why a form has a least length. */
static size_t length_of(const pl_filled_output *filled, const pl_output_form *form) {
    if (form->count != PL_UNCOUNTED) return (size_t)filled->count;
    if (form->is_terminated) return strnlen(filled->items, filled->written);
    size_t least = form->is_as_long_as_input ? filled->input_items : form->least_items;
    return larger_of(filled->written, least < filled->capacity ? least : filled->capacity);
}

/* So that the answer differs, and shows how. */
static void write_unterminated(pl_output *out, const char *bytes, size_t length,
                               const pl_output_form *form) {
    static const char remark[] = "not followed by a zero";
    pl_worker_host.write_mark(out, '[');
    pl_worker_host.write_string(out, remark, strlen(remark));
    pl_write_bytes(out, bytes, length, form->is_text);
    pl_worker_host.write_mark(out, ']');
}

void pl_write_output(pl_output *out, const pl_filled_output *filled, const pl_output_form *form) {
    size_t length = length_of(filled, form);
    /* An error's code, perhaps. */
    if (length > filled->capacity) {
        pl_worker_host.write_item(out, PL_TYPE_CODE(PL_SIGNED_KIND, 8, 0), &filled->count);
        return;
    }
    const char *bytes = filled->items;
    bool are_bytes = pl_bytes_of(filled->type) == 1;
    if (are_bytes && form->is_terminated && length < filled->capacity && bytes[length] != 0) {
        write_unterminated(out, bytes, length, form);
        return;
    }
    if (are_bytes && (form->is_text || pl_is_text(filled->type))) {
        pl_write_bytes(out, bytes, length, form->is_text);
        return;
    }
    pl_worker_host.write_mark(out, '[');
    pl_write_items(out, filled->type, filled->items, length);
    pl_worker_host.write_mark(out, ']');
}
