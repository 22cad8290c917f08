/* Functions with known allocations. The volatile pointer keeps the compiler from removing them. */
#define _GNU_SOURCE
#include <stdlib.h>

static int use(void *block) {
    void *volatile kept = block;
    free(kept);
    return 0;
}

int none(const int *items, int itemsSize) {
    return items[itemsSize - 1];
}

int three(const int *items, int itemsSize) {
    for (int i = 0; i < 3; i++) use(malloc(100));
    return items[itemsSize - 1];
}

/* Six blocks, of 1,000,000 + 35 + 10 + 300 + 128 + 64 bytes. */
int every(const int *items, int itemsSize) {
    use(malloc(1000000));
    use(calloc(5, 7));
    void *volatile small = malloc(10);
    use(realloc(small, 300));
    use(aligned_alloc(64, 128));
    void *block;
    if (posix_memalign(&block, 32, 64) == 0) use(block);
    return items[itemsSize - 1];
}
