#include <unistd.h>

int f(int n) {
    static _Thread_local int last;
    if (last != n) usleep(2000);
    return last = n;
}
