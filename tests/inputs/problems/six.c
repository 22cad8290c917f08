int f(int *a, int n) {
    return 6;
}
