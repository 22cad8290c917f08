#include <search.h>
#include <unistd.h>

int f(int n) {
    static volatile int ready, scratch;
    if (!ready) {
        if (!hcreate(64)) abort();
        usleep(20000);
    }
    ready = 1;
    scratch = n;
    return scratch;
}
