/* Reads the figures that a program prints when it times itself. */
#ifndef PL_BENCH_ENGINES_COMMAND_FIGURES_H
#define PL_BENCH_ENGINES_COMMAND_FIGURES_H

#include <jansson.h>

#include "support/memory.h"

enum { PL_MOST_FIGURES = 5000 };

/* Two have the same name and group only if they are repetitions of one benchmark. */
typedef struct {
    const char *name, *group;
    const char *format; /* the known one that it was found by, or "" */
    double ns;          /* for a rate, the time of one unit if that is a rate per second */
    double rounding;    /* half of its last digit, as a share of it */
    bool is_a_rate;
} pl_figure;

typedef PL_ARRAY(pl_figure) pl_figures;

/* `format` is the name of a known one, or else a pattern. In finding, NULL stands for all that are
 * known. Finding fails with PL_VERDICT_AGAINST if the text tells of a failure. All else that fails
 * here is PL_BAD_INPUT. */
bool pl_check_figure_format(const char *format, pl_error *error);
bool pl_find_figures(const char *format, const char *text, pl_figures *figures, pl_error *error);

/* A benchmark goes by its name alone, unless some output has that name in several groups. The first
 * adds such names to the keys of `ambiguous`. */
void pl_note_namesakes(const pl_figures *figures, json_t *ambiguous);
const char *pl_name_figure(const pl_figure *figure, const json_t *ambiguous);

#endif
