#include <unistd.h>

int f(int n) {
    static std::set<int> seen;
    if (seen.insert(n).second) usleep(2000);
    return n;
}
