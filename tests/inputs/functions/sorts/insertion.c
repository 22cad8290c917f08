void sort(int *a, size_t n) {
    for (size_t i = 1; i < n; i++)
        for (size_t j = i; j > 0 && a[j - 1] > a[j]; j--) {
            int moved = a[j];
            a[j] = a[j - 1];
            a[j - 1] = moved;
        }
}
