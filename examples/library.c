/* A program that uses the solvers as a library. It opens a lock, and prints the number of turns.
 *
 *     cc library.c $(pkg-config --cflags --libs puzzlelab) -o open-lock */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <puzzlelab.h>

int main(void) {
    const uint32_t dead[] = {201, 101, 102, 1212, 2002};
    size_t bytes = sizeof(pl_lock) + sizeof dead;
    pl_lock *lock = (pl_lock *)malloc(bytes);
    if (!lock) return 1;
    lock->wheels = 4;
    lock->start = 0;
    lock->target = 202;
    lock->dead_count = sizeof dead / sizeof *dead;
    memcpy(lock->dead, dead, sizeof dead);

    int32_t turns = pl_solve("lock", "auto", lock, bytes);
    free(lock);
    if (turns < 0) {
        fprintf(stderr, "%s\n", pl_answer_text(turns));
        return 1;
    }
    printf("%d turns\n", (int)turns);
    return 0;
}
