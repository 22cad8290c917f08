/* Draws folded stacks as SVG: a box for each function, as wide as its share, on top of its caller.
 */
#include <inttypes.h>

#include "bench/profile/profile.h"
#include "bench/system/text.h"

enum { WIDTH = 1200, MARGIN = 10, ROW = 20, HEADING = 44 };

/* Of the 12-pixel monospaced font. */
static const double CHARACTER_WIDTH = 7.3;

typedef struct {
    const pl_profile *profile;
    FILE *out;
    int height;
} canvas;

static void print_text(const char *text, size_t length, FILE *out) {
    char printable[PL_MESSAGE_BYTES];
    snprintf(printable, sizeof printable, "%.*s", (int)length, text);
    pl_make_printable(printable);
    for (const char *at = printable; *at; at++)
        fprintf(out, strchr("<>&", *at) ? "&#%d;" : "%c", *at);
}

static void draw_box(const canvas *c, const char *name, size_t length, int level, uint64_t before,
                     uint64_t weight) {
    double scale = (WIDTH - 2.0 * MARGIN) / (double)c->profile->total;
    double x = MARGIN + (double)before * scale, width = (double)weight * scale;
    int y = c->height - MARGIN - (level + 1) * ROW;
    unsigned hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 31 + (unsigned char)name[i];

    fputs("<g><title>", c->out);
    print_text(name, length, c->out);
    fprintf(c->out, ": %" PRIu64 " %s, %.1f%%</title>", weight,
            c->profile->heap ? "bytes" : "samples",
            100.0 * (double)weight / (double)c->profile->total);
    fprintf(c->out,
            "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" rx=\"2\" "
            "fill=\"rgb(250,%u,%u)\" stroke=\"white\"/>",
            x, y, width, ROW, 150 + hash % 80, 80 + hash / 80 % 50);
    size_t room = width > 6 ? (size_t)((width - 6) / CHARACTER_WIDTH) : 0;
    if (room >= length || room >= 4) {
        fprintf(c->out, "<text x=\"%.1f\" y=\"%d\">", x + 3, y + 14);
        print_text(name, length <= room ? length : room - 1, c->out);
        fprintf(c->out, "%s</text>", length <= room ? "" : "…");
    }
    fputs("</g>\n", c->out);
}

/* The stacks from `first` up to `end` share their first `prefix` bytes. */
static void draw_level(const canvas *c, const pl_count *first, const pl_count *end, size_t prefix,
                       int level, uint64_t before) {
    while (first < end) {
        const char *name = first->name + prefix;
        size_t length = strcspn(name, ";");
        const pl_count *callees = first + (name[length] == '\0'), *next = first;
        uint64_t weight = 0;
        for (; next < end && strcspn(next->name + prefix, ";") == length &&
               memcmp(next->name + prefix, name, length) == 0;
             next++)
            weight += next->weight;
        draw_box(c, name, length, level, before, weight);
        draw_level(c, callees, next, prefix + length + 1, level + 1, before);
        before += weight;
        first = next;
    }
}

void pl_write_flame_graph(const void *profile, bool first, FILE *out) {
    (void)first;
    canvas c = {profile, out, 0};
    const pl_counts *stacks = &c.profile->stacks;
    int levels = 1;
    for (size_t i = 0; i < stacks->count; i++) {
        int depth = 1;
        for (const char *at = stacks->items[i].name; *at; at++) depth += *at == ';';
        if (depth > levels) levels = depth;
    }
    c.height = HEADING + levels * ROW + MARGIN;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "font-family=\"monospace\" font-size=\"12\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n<text x=\"%d\" y=\"24\" "
            "font-size=\"15\">",
            WIDTH, c.height, MARGIN);
    print_text(c.profile->title, strlen(c.profile->title), out);
    fputs("</text>\n", out);
    if (c.profile->total > 0) draw_level(&c, stacks->items, stacks->items + stacks->count, 0, 0, 0);
    fputs("</svg>\n", out);
}
