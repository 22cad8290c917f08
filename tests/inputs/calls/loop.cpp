// The same functions in a plain Google Benchmark loop, on one buffer.
#include <benchmark/benchmark.h>

#include <random>
#include <vector>

#include "functions.c"

template <uint64_t function(const void *, size_t)> static void loop(benchmark::State &state) {
    std::vector<uint8_t> bytes(state.range(0));
    std::mt19937 random;
    for (uint8_t &byte : bytes) byte = random();
    for (auto _ : state) benchmark::DoNotOptimize(function(bytes.data(), bytes.size()));
}

#define LOOP(function)                                                                             \
    BENCHMARK(loop<function>)->Name(#function)->ArgsProduct({{16, 32, 128, 1 << 10, 1 << 20}})

LOOP(nothing);
LOOP(fnv);
LOOP(crc);
LOOP(words);
