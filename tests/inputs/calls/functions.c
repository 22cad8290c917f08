/* For scripts/calibrate-calls. It is also compiled as C++, into loop.cpp. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Its time is what the lab adds to a call. */
uint64_t nothing(const void *data, size_t length) {
    (void)data;
    return length;
}

uint64_t fnv(const void *data, size_t length) {
    const uint8_t *bytes = (const uint8_t *)data;
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < length; i++) hash = (hash ^ bytes[i]) * 0x100000001b3;
    return hash;
}

uint64_t crc(const void *data, size_t length) {
    const uint8_t *bytes = (const uint8_t *)data;
    uint32_t sum = ~0u;
    for (size_t i = 0; i < length; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (0xedb88320u & -(sum & 1));
    }
    return ~sum;
}

uint64_t words(const void *data, size_t length) {
    uint64_t hash = length, word;
    for (size_t i = 0; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, (const uint8_t *)data + i, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash;
}
