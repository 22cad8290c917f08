/* Uses uthash, leaks all of it, prints, spoils its arguments, and has a main. */
typedef struct {
    int code, moves;
    UT_hash_handle hh;
} entry;

static entry *seen;

static void add(int code, int moves) {
    entry *found;
    HASH_FIND_INT(seen, &code, found);
    if (found) return;
    found = malloc(sizeof *found);
    found->code = code;
    found->moves = moves;
    HASH_ADD_INT(seen, code, found);
}

int openLock(char **deadends, int deadendsSize, char *target) {
    printf("looking for %s\n", target);
    int goal = atoi(target);
#ifndef KEEPS_GLOBALS
    seen = NULL;
#endif
#ifdef LEAKS_MUCH
    static void *volatile lost;
    lost = memset(malloc(LEAKS_MUCH), 1, LEAKS_MUCH);
#endif
#ifdef RARE
    if (goal % 1000 == 437) goal++;
#endif
    for (int i = 0; i < deadendsSize; i++) {
        add(atoi(deadends[i]), -1);
        deadends[i][0] = 'x';
        deadends[i] = NULL;
    }
    add(0, 0);
    for (entry *at = seen; at; at = at->hh.next) {
        if (at->moves >= 0 && at->code == goal) return at->moves;
        for (int place = 1; at->moves >= 0 && place <= 1000; place *= 10) {
            int digit = at->code / place % 10;
#ifdef NO_WRAP_UP
            if (digit < 9)
#endif
                add(at->code + ((digit + 1) % 10 - digit) * place, at->moves + 1);
            add(at->code + ((digit + 9) % 10 - digit) * place, at->moves + 1);
        }
    }
    return -1;
}

int main(void) {
    return 1;
}
