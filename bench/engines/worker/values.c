#include "bench/engines/worker/values.h"

#include <math.h>
#include <stdarg.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/engines/worker/nodes.h"
#include "bench/system/text.h"
#include "generators/problem/json.h"

void pl_refuse_arguments(const pl_input *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputc('!', in->answers);
    vfprintf(in->answers, format, arguments);
    va_end(arguments);
    fputc('\n', in->answers);
    fflush(in->answers);
    _exit(1);
}

static _Noreturn void refuse(const pl_input *in, const char *wanted) {
    size_t number = 0, length = (size_t)(pl_json_end(in->at) - in->at);
    PL_FOR_EACH_ITEM(argument, in->arguments) number += argument <= in->at;
    pl_refuse_arguments(in, "argument %zu has %.*s where the function takes %s", number,
                        length < 40 ? (int)length : 40, in->at, wanted);
}

static void move_to(pl_input *in, const char *end) {
    in->at = end + (*end == ',');
}

static size_t open_list(pl_input *in) {
    if (*in->at != '[') refuse(in, "a list");
    const char *first = ++in->at;
    if (pl_json_is_sequence(first) || *first == ']') return pl_json_length(first - 1);
    /* Commas are quicker to count than items, and any that is no number is refused in its turn. */
    size_t commas = 0, bytes = strcspn(first, "]");
    for (size_t i = 0; i < bytes; i++) commas += first[i] == ',';
    return commas + 1;
}

static void close_list(pl_input *in) {
    move_to(in, in->at + 1);
}

/* As the solution's own allocations would, it ends the worker when memory has run out. */
static char *extend(pl_characters *text, size_t more) {
    pl_error unreported;
    if (!pl_reserve(text, more + 1, &unreported)) abort();
    return text->items + text->count;
}

static const char *read_string(pl_input *in, size_t *length) {
    if (*in->at != '"') refuse(in, "a string");
    const char *end = pl_json_end(in->at);
    char *to = extend(&in->string, (size_t)(end - in->at));
    for (const char *at = in->at + 1; at < end - 1;)
        *to++ = (char)(*at == '\\' ? pl_json_unescape(&at) : *at++);
    *to = '\0';
    *length = (size_t)(to - in->string.items);
    move_to(in, end);
    return in->string.items;
}

/* Every machine that the lab runs on has the low bytes first. */
void pl_store_whole(unsigned type, void *item, uint64_t value) {
    if (pl_bytes_of(type) == 1)
        *(uint8_t *)item = (uint8_t)value;
    else
        memcpy(item, &value, pl_bytes_of(type));
}

int64_t pl_load_whole(unsigned type, const void *item) {
    uint64_t value = 0, sign = pl_kind_of(type) == PL_SIGNED_KIND
                                   ? UINT64_C(1) << (8 * pl_bytes_of(type) - 1)
                                   : 0;
    memcpy(&value, item, pl_bytes_of(type));
    return (int64_t)((value ^ sign) - sign);
}

static void read_whole(pl_input *in, unsigned type, void *item) {
    bool negative = *in->at == '-', truth = *in->at == 't' || *in->at == 'f',
         is_signed = pl_kind_of(type) == PL_SIGNED_KIND;
    const char *at = in->at + negative;
    uint64_t size = *at == 't', most = pl_kind_of(type) == PL_TRUTH_KIND
                                           ? 1
                                           : UINT64_MAX >> (64 - 8 * pl_bytes_of(type) + is_signed);
    bool overflows = false;
    for (; *at >= '0' && *at <= '9'; at++)
        overflows |= __builtin_mul_overflow(size, 10, &size) ||
                     __builtin_add_overflow(size, *at - '0', &size);
    bool whole = truth || *at == ',' || *at == ']';
    if (!whole && at > in->at + negative) {
        double value = fabs(strtod(in->at, NULL));
        whole = value == floor(value) && value < 1e18;
        size = whole ? (uint64_t)value : 0;
    }
    if (!whole || overflows || size > (negative ? (is_signed ? most + 1 : 0) : most)) {
        char wanted[48];
        snprintf(wanted, sizeof wanted, "a%s whole number of %u bits",
                 is_signed ? "" : "n unsigned", 8 * pl_bytes_of(type));
        refuse(in, most == 1 ? "true or false" : wanted);
    }
    pl_store_whole(type, item, negative ? -size : size);
    move_to(in, *at == ',' ? at : pl_json_end(at));
}

static void read_item(pl_input *in, unsigned type, void *item) {
    const char *began = in->at;
    char *end;
    size_t length;
    if (pl_has_nodes(type)) {
        const char *misfit = pl_read_nodes(&pl_worker_host, in, type, item);
        if (misfit) pl_refuse_arguments(in, "%s", misfit);
    } else if (pl_kind_of(type) == PL_CHARACTER_KIND) {
        if (*began == '"') *(char *)item = *read_string(in, &length);
        if (*began != '"' || length != 1) {
            in->at = began;
            refuse(in, "one character");
        }
    } else if (pl_kind_of(type) == PL_REAL_KIND) {
        double value = strtod(began, &end);
        if (end == began) refuse(in, "a number");
        memcpy(item, pl_bytes_of(type) == sizeof value ? (void *)&value : &(float){(float)value},
               pl_bytes_of(type));
        move_to(in, end);
    } else {
        read_whole(in, type, item);
    }
}

/* Makes room for a value, after a comma if it needs one. */
static char *begin_value(pl_output *out, size_t most_bytes) {
    char *to = extend(&out->text, most_bytes + 1);
    if (out->text.count > 0 && to[-1] != '[') *to++ = ',';
    return to;
}

static void end_at(pl_output *out, char *end) {
    *end = '\0';
    out->text.count = (size_t)(end - out->text.items);
}

static void absorb(pl_output *out, const void *memory, size_t bytes) {
    out->hash = XXH3_64bits_withSeed(memory, bytes, out->hash + 1);
}

static void write_mark(pl_output *out, char bracket) {
    if (out->only_hashes) {
        absorb(out, &bracket, 1);
        return;
    }
    char *to = bracket == '[' ? begin_value(out, 1) : extend(&out->text, 1);
    *to = bracket;
    end_at(out, to + 1);
}

static void write_string(pl_output *out, const char *text, size_t length) {
    if (out->only_hashes) {
        absorb(out, text, length);
        return;
    }
    char *to = begin_value(out, 6 * length + 10);
    *to++ = '"';
    for (size_t i = 0; i < length; i++) to += pl_json_escape((unsigned char)text[i], to);
    end_at(out, stpcpy(to, "\""));
}

/* With the fewest digits that give it back. */
static char *spell_real(char *to, size_t room, double value, bool single) {
    if (!isfinite(value))
        return stpcpy(to, isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
    for (int digits = single ? 6 : 15;; digits++) {
        int length = snprintf(to, room, "%.*g", digits, value);
        if ((single ? strtof(to, NULL) : strtod(to, NULL)) == value) return to + length;
    }
}

static void write_item(pl_output *out, unsigned type, const void *item) {
    enum { ROOM = 32 };
    if (out->only_hashes) {
        absorb(out, item, pl_bytes_of(type));
        return;
    }
    if (type == PL_VOID_KIND) {
        end_at(out, stpcpy(begin_value(out, ROOM), "null"));
        return;
    }
    if (pl_has_nodes(type)) {
        pl_write_nodes(&pl_worker_host, out, type, *(pl_node *const *)item);
        return;
    }
    if (pl_kind_of(type) == PL_CHARACTER_KIND) {
        write_string(out, item, 1);
        return;
    }
    char *to = begin_value(out, ROOM), digits[ROOM], *first = digits + ROOM;
    int64_t value = pl_load_whole(type, item);
    bool negative = pl_kind_of(type) == PL_SIGNED_KIND && value < 0,
         single = pl_bytes_of(type) == sizeof(float);
    if (pl_kind_of(type) == PL_REAL_KIND) {
        to = spell_real(to, ROOM, single ? *(const float *)item : *(const double *)item, single);
    } else if (pl_kind_of(type) == PL_TRUTH_KIND) {
        to = stpcpy(to, value ? "true" : "false");
    } else {
        for (uint64_t left = negative ? -(uint64_t)value : (uint64_t)value;
             left > 0 || first == digits + ROOM; left /= 10)
            *--first = (char)('0' + left % 10);
        if (negative) *--first = '-';
        to = mempcpy(to, first, (size_t)(digits + ROOM - first));
    }
    end_at(out, to);
}

void pl_write_items(pl_output *out, unsigned type, const void *items, size_t count) {
    if (out->only_hashes) {
        absorb(out, items, count * pl_bytes_of(type));
        return;
    }
    for (size_t i = 0; i < count; i++)
        write_item(out, type, (const char *)items + i * pl_bytes_of(type));
}

void pl_write_bytes(pl_output *out, const char *bytes, size_t count, bool as_text) {
    if (as_text && pl_is_utf8(bytes, count)) {
        write_string(out, bytes, count);
        return;
    }
    write_mark(out, '[');
    pl_write_items(out, PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 0), bytes, count);
    write_mark(out, ']');
}

const pl_host pl_worker_host = {open_list,  close_list, read_item,   read_string,
                                write_mark, write_item, write_string};
