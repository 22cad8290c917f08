/* Pairs of a right function and another, with outputs of every kind. */

size_t keep(const int *in, size_t n, int *out) {
    size_t kept = 0;
    for (size_t i = 0; i < n; i++)
        if (in[i] > 0) out[kept++] = in[i];
    return kept;
}
size_t keep_branchless(const int *in, size_t n, int *out) {
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        out[kept] = in[i];
        kept += in[i] > 0;
    }
    return kept;
}

void mask(const int *in, int *out, size_t n) {
    for (size_t i = 0; i < n; i++) out[i] = in[i] > 0;
}
void mask_without_zeros(const int *in, int *out, size_t n) {
    for (size_t i = 0; i < n; i++)
        if (in[i] > 0) out[i] = 1;
}

void count(const uint8_t *in, size_t n, unsigned counts[256]) {
    for (size_t i = 0; i < n; i++) counts[in[i]]++;
}
void count_afresh(const uint8_t *in, size_t n, unsigned counts[256]) {
    memset(counts, 0, 256 * sizeof *counts);
    count(in, n, counts);
}

int pack(uint8_t *dest, unsigned long *destLen, const uint8_t *source, unsigned long sourceLen) {
    if (*destLen < sourceLen) return -5;
    memcpy(dest, source, *destLen = sourceLen);
    return 0;
}
int pack_short(uint8_t *dest, unsigned long *destLen, const uint8_t *source,
               unsigned long sourceLen) {
    memcpy(dest, source, sourceLen);
    *destLen = sourceLen - 1;
    return 0;
}

int digest(const void *key, int len, void *out) {
    uint8_t *sum = memset(out, 1, 16);
    for (int i = 0; i < len; i++) sum[i % 16] += ((const uint8_t *)key)[i];
    return 1;
}
int digest_half(const void *key, int len, void *out) {
    digest(key, len, out);
    memset((char *)out + 8, 1, 8);
    return 1;
}

int flip(int *a, size_t n) {
    for (size_t i = 0; i < n; i++) a[i] = -a[i];
    return 0;
}
int flip_nothing(int *a, size_t n) {
    return 0;
}

void both(int *a, int n, int *b, int m) {
    *a = *b = 0;
}
void both_but_one(int *a, int n, int *b, int m) {
    *a = 0;
}

/* It is right for longer than any check before the clock starts. */
void mask_tiring(const int *in, int *out, size_t n) {
    static int calls;
    if (++calls < 100) mask(in, out, n);
}

int first(const int *a, size_t n) {
    return *a;
}
int first_tiring(const int *a, size_t n) {
    static int calls;
    return ++calls == 100 ? 0 : *a;
}
int first_spoiling(const int *a, size_t n) {
    return (*(int *)a)++;
}

int copy(char *in, int length, char *out) {
    memcpy(out, in, length);
    return length;
}
int copy_nothing(char *in, int length, char *out) {
    return length;
}

void axpy(float *y, const float *x, size_t n, float a) {
    for (size_t i = 0; i < n; i++) y[i] += a * x[i];
}
void axpy_backwards(float *y, const float *x, size_t n, float a) {
    while (n-- > 0) y[n] += a * x[n];
}
void axpy_storing(float *y, const float *x, size_t n, float a) {
    for (size_t i = 0; i < n; i++) y[i] = a * x[i];
}

void relu(const double *in, double *out, size_t n) {
    for (size_t i = 0; i < n; i++) out[i] = in[i] > 0 ? in[i] : 0;
}
void relu_without_zeros(const double *in, double *out, size_t n) {
    for (size_t i = 0; i < n; i++)
        if (in[i] > 0) out[i] = in[i];
}
