/* Three hash functions: FNV-1a, CRC-32 by a table, and one that mixes a word at a time. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

uint32_t fnv(const void *data, size_t length) {
    const uint8_t *bytes = data;
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ bytes[i]) * 16777619u;
    return hash;
}

static uint32_t remainders[256];

__attribute__((constructor)) static void fill_remainders(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t left = byte;
        for (int bit = 0; bit < 8; bit++) left = left >> 1 ^ (left & 1 ? 0xedb88320u : 0);
        remainders[byte] = left;
    }
}

uint32_t crc(const void *data, size_t length) {
    const uint8_t *bytes = data;
    uint32_t sum = ~0u;
    for (size_t i = 0; i < length; i++) sum = sum >> 8 ^ remainders[(sum ^ bytes[i]) & 255];
    return ~sum;
}

static uint64_t mix(uint64_t hash) {
    hash *= 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

uint32_t words(const void *data, size_t length) {
    const uint8_t *bytes = data;
    uint64_t hash = length, word;
    for (; length >= sizeof word; length -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash ^ word);
    }
    word = 0;
    memcpy(&word, bytes, length);
    return (uint32_t)mix(mix(hash ^ word));
}
