#include <stddef.h>
#include <stdint.h>

typedef unsigned char byte;

uint32_t fnv(const void *data, size_t length) {
    const byte *bytes = data;
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ bytes[i]) * 16777619u;
    return hash;
}

uint32_t crc(const byte *bytes, int n) {
    uint32_t sum = ~0u;
    for (int i = 0; i < n; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (sum & 1 ? 0xedb88320u : 0);
    }
    return ~sum;
}

uint64_t seeded(const char *key, size_t length, uint64_t seed) {
    for (size_t i = 0; i < length; i++) seed = seed * 31 + (byte)key[i];
    return seed;
}
