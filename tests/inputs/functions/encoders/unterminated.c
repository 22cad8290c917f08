size_t encode(const uint8_t *in, size_t n, char *out) {
    for (size_t i = 0; i < 2 * n; i++)
        out[i] = "0123456789abcdef"[in[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return 2 * n;
}
