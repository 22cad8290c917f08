/* What a function's answer is made of. The lab learns that from the reference, and tells each
 * worker.
 *
 * A part is the result, an argument after the call, or an output that the lab made. An answer of
 * one part is that value, and else it is a list of them. All zeros stands for the result, or if
 * there is none, for the first argument that can be changed. */
#ifndef PL_BENCH_WORKLOADS_ANSWER_FORM_H
#define PL_BENCH_WORKLOADS_ANSWER_FORM_H

#include <stdbool.h>
#include <stdint.h>

#include "generators/judge.h"

/* The parts but for the result are numbered: the instance's values, and then the outputs. */
enum { PL_MOST_OUTPUTS = 8, PL_PARTS = PL_MOST_ARGUMENTS + PL_MOST_OUTPUTS };

/* An output has room for this many times the items of the longest input, and this many more. */
enum { PL_ROOM_FACTOR = 16, PL_SPARE_ITEMS = 1 << 16 };

/* What an output holds before a call, unless the reference needs zeros there. It is no ASCII
 * character, and as a real it is neither lost in a sum nor swamps one. */
enum { PL_GARBAGE = 0xbf };

typedef struct {
    /* Its length. Otherwise it reaches as far as it was written, and at least as below. */
    enum { PL_UNCOUNTED, PL_COUNTED_BY_RESULT, PL_COUNTED_BY_OUTPUT } count;
    uint32_t counter; /* the number of that other output */
    uint32_t least_items;
    bool is_as_long_as_input;

    bool is_text;
    bool is_terminated; /* by a zero, which is not shown */
} pl_output_form;

typedef struct {
    /* pl_worker.py reads these two. */
    uint32_t parts; /* a bit for each */
    enum {
        PL_RESULT_IS_NO_PART, /* there is none, or it counts an output */
        PL_RESULT_IS_A_PART,
        PL_RESULT_IS_A_STATUS, /* and a part unless it is 0 */
        /* The answer is then a list of the result and all parts, each in a list of its own, which
         * is empty unless the call changed it. Beside a result an argument may hold any scraps, and
         * is "". */
        PL_FORM_IS_BEING_LEARNT,
    } result;

    bool counts_an_argument; /* the result does, so that only its first items are the answer */
    uint8_t fill;
    bool reads_outputs; /* so that they are filled again before each call */
    pl_output_form outputs[PL_MOST_OUTPUTS];
} pl_answer_form;

#endif
