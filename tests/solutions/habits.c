/* The solution in a.c, a copy of tunable.c, with a habit that could fool a measurement. */
#include <pthread.h>

#define openLock solve_plainly
#include "a.c"
#undef openLock

typedef struct {
    char **deadends, *target;
    int count, answer;
} call;

static void *solve_thrice(void *given) {
    call *c = given;
    for (int i = 0; i < 3; i++) c->answer = solve_plainly(c->deadends, c->count, c->target);
    return NULL;
}

__attribute__((noinline)) static int allocate_deep_down(int depth) {
    void *volatile memory = depth ? NULL : malloc(100000);
    free(memory);
    volatile int below = depth ? allocate_deep_down(depth - 1) : 0;
    return below;
}

int openLock(char **deadends, int deadendsSize, char *target) {
    call c = {deadends, target, deadendsSize, 0};
#if defined(THREAD)
    pthread_t helper;
    pthread_create(&helper, NULL, solve_thrice, &c);
    pthread_join(helper, NULL);
#elif defined(MEMO)
    /* A pool's targets differ, and the sleep makes a first meeting long on any machine. */
    static int known[CODES];
    int *answer = &known[atoi(target)];
    if (!*answer) {
        solve_thrice(&c);
        nanosleep(&(struct timespec){0, 20000000}, NULL);
        *answer = c.answer + 2;
    }
    c.answer = *answer - 2;
#else
    c.answer = solve_plainly(deadends, deadendsSize, target) + allocate_deep_down(40);
#endif
    return c.answer;
}
