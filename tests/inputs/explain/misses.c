/* Pairs of functions that do the same, but for the cache or the branch predictor. */
enum { STEPS = 4096, LINE = 64 };

static int read_every(int stride) {
    static const volatile char memory[STEPS * LINE];
    int sum = 0;
    for (int i = 0; i < STEPS; i++) sum += memory[i * stride];
    return sum;
}

int near(int n) {
    return n + read_every(1);
}

int far(int n) {
    return n + read_every(LINE);
}

static int branch_on(unsigned mask) {
    volatile int taken = 0;
    volatile unsigned bits = mask;
    unsigned random = 1;
    for (int i = 0; i < STEPS; i++) {
        random = random * 1664525 + 1013904223;
        if (random & bits) taken++;
    }
    return 0;
}

int steady(int n) {
    return n + branch_on(0);
}

int erratic(int n) {
    return n + branch_on(1u << 31);
}
