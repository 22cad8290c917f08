/* Each of these is an error in gcc 14 or clang 16, or is stopped by clang 17's UBSan. */
static calls;

static int compare(int *left, int *right) {
    calls++;
    return *left - *right;
}

static int count(void) {
    return;
}

int median(int *values, int valuesSize) {
    int (*volatile any)(const void *, const void *) = compare;
    int none = NULL;
    qsort(values, valuesSize, sizeof *values, compare);
    count();
    return values[half(valuesSize)] + any(values, values) + none;
}

half(whole) {
    return whole / 2;
}
