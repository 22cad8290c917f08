/* Where code lands changes its time by up to a tenth, and any edit moves code. So the gate aligns
 * functions and loops to 16 bytes, and links each side with padding that puts them at all four
 * such places in a cache line. The mean over a set of four is the same wherever an edit has moved
 * them, as far as the four do equal work. */
#ifndef PL_BENCH_BUILD_LAYOUTS_H
#define PL_BENCH_BUILD_LAYOUTS_H

#include <stdio.h>

/* One set to look with, and another to confirm with. */
enum { PL_LAYOUTS_IN_SET = 4, PL_LAYOUTS = 2 * PL_LAYOUTS_IN_SET };

/* clang aligns no jumps, and would say so. */
#define PL_ALIGNMENT_FLAGS                                                                         \
    "-falign-functions=16 -falign-loops=16 -falign-jumps=16 -Wno-ignored-optimization-argument"

typedef struct {
    char text[160];
} pl_padding;

/* C or C++ source. The linker puts this section before all other code. */
static inline pl_padding pl_padding_for(size_t layout) {
    enum { LINE = 64, LINES_APART = 7 };
    pl_padding padding;
    snprintf(padding.text, sizeof padding.text,
             "__asm__(\".pushsection .text.unlikely,\\\"ax\\\"\\n.balign %d\\n.skip "
             "%zu\\n.popsection\");\n",
             LINE,
             (1 + layout * LINES_APART) * LINE +
                 layout % PL_LAYOUTS_IN_SET * (LINE / PL_LAYOUTS_IN_SET));
    return padding;
}

#endif
