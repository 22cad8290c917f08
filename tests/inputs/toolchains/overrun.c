/* Reads within the block that malloc really gives, so only a sanitizer sees it. */
int overrun(int n) {
    volatile char *volatile bytes = calloc(1, 1);
    return bytes[n + 1] * 0;
}
