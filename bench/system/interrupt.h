/* Ctrl-C, a hang-up or a request to end, turned into an ordinary failure so that work can be saved.
 */
#ifndef PL_BENCH_SYSTEM_INTERRUPT_H
#define PL_BENCH_SYSTEM_INTERRUPT_H

#include "generators/support/error.h"

void pl_catch_interrupts(void);

/* The signal that was caught, or 0. */
int pl_interruption(void);

bool pl_not_interrupted(pl_error *error);

#endif
