#include <sys/auxv.h>

/* The kernel itself would put the program terabytes below them. */
bool is_among_libraries(int n) {
    long distance = (long)getauxval(AT_PHDR) - (long)is_among_libraries;
    return labs(distance) < 1L << 40;
}
