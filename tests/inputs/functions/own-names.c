#include <stddef.h>

typedef int bool;
static int y1 = 1;

bool f(const int *a, size_t n) {
    return n + y1;
}
