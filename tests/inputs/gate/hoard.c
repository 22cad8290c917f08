/* The solution in a.c, a copy of tunable.c, which also touches 4 MiB that it has no use for. */
#define openLock solve_plainly
#include "a.c"
#undef openLock

int openLock(char **deadends, int deadendsSize, char *target) {
    static volatile char hoard[1 << 22];
    for (int i = 0; i < 1 << 22; i += 4096) hoard[i] = 1;
    return solve_plainly(deadends, deadendsSize, target);
}
