int release(int n) {
    return RELEASE + n;
}
