/* Ctrl-C, a hang-up, a request to end or a deadline, turned into an ordinary failure so that work
 * can be saved. */
#ifndef PL_BENCH_SYSTEM_INTERRUPT_H
#define PL_BENCH_SYSTEM_INTERRUPT_H

#include "support/error.h"

void pl_catch_interrupts(void);

/* The signal that was caught, or 0. */
int pl_interruption(void);

/* By pl_now_seconds, or INFINITY for none. Returns the one before. */
double pl_set_deadline(double deadline);

/* How long to wait at most before asking pl_not_interrupted again. */
int pl_wait_ms(int usual_ms);

bool pl_not_interrupted(pl_error *error);

#endif
