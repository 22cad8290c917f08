size_t encode(const void *data, int length, unsigned char *text) {
    const uint8_t *in = data;
    for (int i = 0; i < length; i++) {
        text[2 * i] = "0123456789abcdef"[in[i] >> 4];
        text[2 * i + 1] = "0123456789abcdef"[in[i] & 15];
    }
    /* A wide store may reach past the end. */
    memset(text + 2 * length, 0, 8);
    return 2 * length;
}
