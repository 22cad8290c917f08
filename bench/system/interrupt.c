#include "bench/system/interrupt.h"

#include <math.h>
#include <signal.h>
#include <stddef.h>

#include "bench/system/machine.h"

static volatile sig_atomic_t caught;
static double due = INFINITY;

static void note(int signal_number) {
    caught = signal_number;
}

void pl_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART}, hang_up;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup a hang-up stays ignored. */
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

int pl_interruption(void) {
    return caught;
}

double pl_set_deadline(double deadline) {
    double before = due;
    due = deadline;
    return before;
}

int pl_wait_ms(int usual_ms) {
    return (int)fmin(usual_ms, fmax(0, ceil(1e3 * (due - pl_now_seconds()))));
}

bool pl_not_interrupted(pl_error *error) {
    if (caught) return pl_fail(error, PL_CANNOT_RUN, "interrupted");
    return pl_now_seconds() < due || pl_fail(error, PL_CANNOT_RUN, "--time-limit has passed");
}
