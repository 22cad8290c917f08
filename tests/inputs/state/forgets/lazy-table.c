#include <unistd.h>

int f(int n) {
    static int table[100];
    if (table[1] == 0) {
        usleep(2000);
        for (int i = 0; i < 100; i++) table[i] = i;
    }
    return table[n];
}
