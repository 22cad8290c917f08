void f(int *a, int n) {
    while (n--) a[n]++;
}
