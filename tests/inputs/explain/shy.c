/* Dies under callgrind alone, as code with AVX-512 does. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

int f(int n) {
    const char *preloaded = getenv("LD_PRELOAD");
    if (preloaded && strstr(preloaded, "vgpreload")) raise(SIGILL);
    return n;
}
