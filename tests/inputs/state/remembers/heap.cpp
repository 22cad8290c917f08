#include <unistd.h>

// No variable of its own changes, but only a block that it took as it was loaded.
static std::vector<int> kept(100);

int f(int n) {
    if (kept[n] == 0) usleep(2000);
    return kept[n] = n;
}
