#include "bench/engines/command/endings.h"

#include <sys/wait.h>

enum { FOR_A_SIGNAL = 128 };

void pl_note_ending(pl_endings *endings, int wait_status) {
    if (!endings->has_run) endings->first_wait_status = wait_status;
    endings->has_run = true;
    bool died = WIFSIGNALED(wait_status);
    endings->seen[died ? FOR_A_SIGNAL + WTERMSIG(wait_status) : WEXITSTATUS(wait_status)] = true;
}

/* As a wait status, a failure that the other side has not had. 0 if there is none. */
static int own_failure(const pl_endings *own, const pl_endings *other) {
    int first = own->first_wait_status;
    if (WIFSIGNALED(first) && !WIFSIGNALED(other->first_wait_status)) return first;
    for (int status = 1; status < (int)PL_LENGTH(own->seen); status++)
        if (own->seen[status] && !other->seen[status]) return W_EXITCODE(status, 0);
    /* It always fails, where the other does so only now and then. */
    return other->seen[0] && !own->seen[0] ? first : 0;
}

/* Only one side is blamed, so that --accept can let the repair of a base through. */
void pl_compare_endings(const pl_endings endings[PL_SIDES], pl_result results[PL_SIDES]) {
    if (!endings[PL_BASE].has_run || !endings[PL_NEW].has_run) return;
    bool only_base_died = WIFSIGNALED(endings[PL_BASE].first_wait_status) &&
                          !WIFSIGNALED(endings[PL_NEW].first_wait_status);
    for (int side = only_base_died ? PL_BASE : PL_NEW; side >= PL_BASE; side--) {
        int failure = own_failure(&endings[side], &endings[PL_NEW - side]);
        if (failure == 0) continue;
        pl_status_set(&results[side].status, PL_CRASH, PL_NO_INSTANCE,
                      "%s, unlike the other side; --ignore-failure holds only for sides that end "
                      "alike",
                      pl_describe_end(&(pl_tool){.ending.wait_status = failure}));
        return;
    }
}
