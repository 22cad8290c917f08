#include <unistd.h>

int f(int n) {
    static int kept[100];
    if (kept[n] == 0) usleep(2000);
    return kept[n] = n;
}
