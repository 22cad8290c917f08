/* Allocates as many blocks of 100 bytes as its argument says. */
#include <stdlib.h>

#ifdef OWN_ALLOCATOR
void *malloc(size_t bytes) {
    static char heap[1 << 20], *next = heap;
    next += bytes;
    return next - bytes;
}
#endif

int main(int argc, char **argv) {
    void *volatile block = NULL;
    for (int i = atoi(argv[argc - 1]); i > 0; i--) block = malloc(100);
    return 0;
}
