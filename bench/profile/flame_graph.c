/* Draws folded stacks as SVG: a box for each function, as wide as its share, on top of its caller.
 */
#include <inttypes.h>
#include <math.h>

#include "bench/profile/profile.h"
#include "bench/system/files.h"
#include "bench/system/text.h"

enum { WIDTH = 1200, MARGIN = 10, ROW = 20, HEADING = 44 };

/* Of the 12-pixel monospaced font. */
static const double CHARACTER_WIDTH = 7.3;

typedef struct {
    const pl_profile *profile;
    FILE *out;
    int height;
} canvas;

/* Red where the slowdown lies, and blue where time was saved. */
static void print_difference(double share, FILE *out) {
    int strength = (int)(150 * fmin(1, fabs(share)));
    fprintf(out, "rgb(%d,%d,%d)", share > 0 ? 232 + strength / 7 : 232 - strength,
            232 - (share > 0 ? strength : strength / 2),
            share > 0 ? 232 - strength : 232 + strength / 7);
}

static void print_warm_colour(const char *name, size_t length, FILE *out) {
    unsigned hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 31 + (unsigned char)name[i];
    fprintf(out, "rgb(250,%u,%u)", 150 + hash % 80, 80 + hash / 80 % 50);
}

/* The box is for the `length` bytes after `prefix` in the stack. */
static void draw_box(const canvas *c, const char *stack, size_t prefix, size_t length, int level,
                     uint64_t before, uint64_t weight) {
    const char *name = stack + prefix;
    double scale = (WIDTH - 2.0 * MARGIN) / (double)c->profile->total;
    double x = MARGIN + (double)before * scale, width = (double)weight * scale;
    int y = c->height - MARGIN - (level + 1) * ROW;
    double share =
        c->profile->before ? pl_share_of_slowdown(c->profile, stack, prefix + length) : 0;

    fputs("<g><title>", c->out);
    pl_print_xml(name, length, c->out);
    fprintf(c->out, ": %" PRIu64 " %s, %.1f%%", weight, c->profile->heap ? "bytes" : "samples",
            100.0 * (double)weight / (double)c->profile->total);
    if (c->profile->before) fprintf(c->out, "; %.0f%% of the slowdown", 100 * share);
    fprintf(c->out,
            "</title><rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" rx=\"2\" fill=\"", x, y,
            width, ROW);
    if (c->profile->before)
        print_difference(share, c->out);
    else
        print_warm_colour(name, length, c->out);
    fputs("\" stroke=\"white\"/>", c->out);
    size_t room = width > 6 ? (size_t)((width - 6) / CHARACTER_WIDTH) : 0;
    if (room >= length || room >= 4) {
        fprintf(c->out, "<text x=\"%.1f\" y=\"%d\">", x + 3, y + 14);
        pl_print_xml(name, length <= room ? length : room - 1, c->out);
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
        draw_box(c, first->name, prefix, length, level, before, weight);
        draw_level(c, callees, next, prefix + length + 1, level + 1, before);
        before += weight;
        first = next;
    }
}

void pl_write_flame_graph(const void *profile, FILE *out) {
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
            "font-family=\"monospace\" font-size=\"12\">\n" PL_DRAWN_BY_THE_LAB "\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n<text x=\"%d\" y=\"24\" "
            "font-size=\"15\">",
            WIDTH, c.height, MARGIN);
    pl_print_xml(c.profile->title, strlen(c.profile->title), out);
    fputs("</text>\n", out);
    if (c.profile->total > 0) draw_level(&c, stacks->items, stacks->items + stacks->count, 0, 0, 0);
    fputs("</svg>\n", out);
}
