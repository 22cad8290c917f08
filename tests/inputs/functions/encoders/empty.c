size_t encode(const uint8_t *in, size_t n, char *out) {
    return 2 * n;
}
