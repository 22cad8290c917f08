int f(int n) {
    static char *kept[100];
    if (!kept[n]) kept[n] = memset(malloc(8 << 20), 1, 8 << 20);
    return n * kept[n][n];
}
