#include "bench/system/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t caught;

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

bool pl_not_interrupted(pl_error *error) {
    return !caught || pl_fail(error, PL_CANNOT_RUN, "interrupted");
}
