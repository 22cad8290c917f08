unsigned f(int n) {
    unsigned hash = 1;
    while (n--) hash = hash * 31 + (unsigned)n;
    return hash;
}
