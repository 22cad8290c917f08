#include <unistd.h>

static std::vector<int> kept(1 << 20);

int f(int n) {
    if (kept[n] == 0) usleep(2000);
    return kept[n] = n;
}
