#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/system/interrupt.h"
#include "bench/system/remark.h"

/* Were one closed, the next file opened would take its number, and get what was meant for it. */
static void fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv) {
    fill_standard_descriptors();
    /* A limit on file size should fail the write, as a full disk does, not end the program. */
    signal(SIGXFSZ, SIG_IGN);

    pl_error error = {.outcome = PL_DONE};
    bool ok = pl_dispatch(argc, argv, &error);
    if (ok || error.outcome == PL_VERDICT_AGAINST) ok = pl_flush_results(&error) && ok;
    if (!ok) pl_remark("puzzlelab: %s", error.message);

    /* Dying of the signal is how a shell learns that it should stop too. */
    if (pl_interruption()) {
        signal(pl_interruption(), SIG_DFL);
        raise(pl_interruption());
    }
    return ok ? PL_DONE : (int)error.outcome;
}
