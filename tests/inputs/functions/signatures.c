/* Each tells what it was passed. */
#define TELL(...)                                                                                  \
    static char text[99];                                                                          \
    sprintf(text, __VA_ARGS__);                                                                    \
    return text

char *shared(const float *a, const float *b, size_t n) {
    TELL("%zu %d", n, a[n - 1] != b[n - 1]);
}
char *before(size_t n, const short *a, size_t m, const short *b) {
    TELL("%zu %zu", n, m);
}
char *apart(const char *src, char *dst, int srcSize, int dstCapacity) {
    TELL("%d %d", srcSize, dstCapacity > 16 * srcSize);
}
char *search(const int *a, int key, int n) {
    TELL("%d %d", key, n);
}
char *range(int *a, int lo, int hi) {
    TELL("%d %d", lo, hi);
}
char *word(const char *s) {
    TELL("%zu", strlen(s));
}
char *grid(int **rows, int n, int *widths) {
    TELL("%d %d", n, widths[n - 1]);
}
char *number(unsigned n) {
    TELL("%u", n);
}
char *keyed(const void *in, size_t length, const uint8_t key[16], uint8_t *out, size_t outlen) {
    TELL("%zu %zu %d", length, outlen, key[15] < 256);
}
const int *last(const int *a, size_t n) {
    return a + n - 1;
}
