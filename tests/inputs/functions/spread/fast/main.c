int step(int value);

int total(const int *a, size_t n) {
    return step(*a);
}
