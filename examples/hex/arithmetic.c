#include <stddef.h>
#include <stdint.h>

static char digit(unsigned value) {
    return (char)(value < 10 ? '0' + value : 'a' + value - 10);
}

size_t encode(const uint8_t *in, size_t length, char *out) {
    for (size_t i = 0; i < length; i++) {
        out[2 * i] = digit(in[i] >> 4);
        out[2 * i + 1] = digit(in[i] & 15);
    }
    return 2 * length;
}
