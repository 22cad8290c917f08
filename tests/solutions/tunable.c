/* A right solution for the lock, with knobs for calibrating the gate. It searches all the codes
 * that it can reach, and then EXTRA thousandths as many again from elsewhere. FUNCTION_SHIFT and
 * LOOP_SHIFT are bytes of code that never runs, before the search and before its loop. */
#ifndef EXTRA
#define EXTRA 0
#endif
#ifndef FUNCTION_SHIFT
#define FUNCTION_SHIFT 0
#endif
#ifndef LOOP_SHIFT
#define LOOP_SHIFT 0
#endif

#ifdef __aarch64__
#define JUMP "b"
#else
#define JUMP "jmp"
#endif
#define TEXT(number) #number
#define SKIP(bytes) __asm__ volatile(JUMP " 1f\n.skip 4 + " TEXT(bytes) " / 4 * 4\n1:")

enum { CODES = 10000, UNSEEN = -1, DEAD = -2 };

__attribute__((used, noinline)) static void make_room(void) {
    SKIP(FUNCTION_SHIFT);
}

/* A loop so short that it takes much longer where it straddles two cache lines. */
static inline void spin(unsigned a, unsigned b, unsigned c) {
    for (int turn = 0; turn < 24; turn++) {
        a += 0x12345678;
        b ^= 0x23456789;
        c -= 0x3456789a;
        __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c));
    }
}

/* Returns how many codes it took from the queue. Without branches, each costs the same. */
__attribute__((noinline)) static int search(short *moves, int start, int most) {
    static const int places[] = {1, 10, 100, 1000};
    short queue[CODES + 1];
    int head = 0, tail = 0;
    queue[tail++] = (short)start;
    moves[start] = 0;
    SKIP(LOOP_SHIFT);
    while (head < tail && head < most) {
        int code = queue[head++];
        spin(1, 2, 3);
        for (int wheel = 0; wheel < 4; wheel++) {
            int digit = code / places[wheel] % 10;
            int turned[] = {code + (digit == 9 ? -9 : 1) * places[wheel],
                            code + (digit == 0 ? 9 : -1) * places[wheel]};
            for (int way = 0; way < 2; way++) {
                int fresh = moves[turned[way]] == UNSEEN;
                moves[turned[way]] += (short)(fresh * (moves[code] + 1 - UNSEEN));
                queue[tail] = (short)turned[way];
                tail += fresh;
            }
        }
    }
    return head;
}

int openLock(char **deadends, int deadendsSize, char *target) {
    static volatile int extra = EXTRA; /* so that the code is the same for any amount */
    short moves[CODES], again[CODES];
    memset(moves, UNSEEN, sizeof moves);
    for (int i = 0; i < deadendsSize; i++) {
        const char *d = deadends[i];
        moves[d[0] * 1000 + d[1] * 100 + d[2] * 10 + d[3] - '0' * 1111] = DEAD;
    }
    if (moves[0] == DEAD) return -1;
    memcpy(again, moves, sizeof moves);
    int taken = search(moves, 0, CODES), goal = atoi(target);
    search(again, goal, taken * extra / 1000);
    return moves[goal] < 0 ? -1 : moves[goal];
}
