// A hundred benchmarks such as projects really have, for the gate's calibration: sorts, maps and
// string building at ten sizes each.
//
//   ordinary [NAME] [FLAG...]    the benchmark NAME, such as Sort/256, does a tenth more work
#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <queue>
#include <random>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

using Numbers = std::vector<int>;

void sort(const Numbers &numbers) {
    Numbers copy = numbers;
    std::sort(copy.begin(), copy.end());
    benchmark::DoNotOptimize(copy.data());
}

void stable_sort(const Numbers &numbers) {
    Numbers copy = numbers;
    std::stable_sort(copy.begin(), copy.end());
    benchmark::DoNotOptimize(copy.data());
}

void heap_sort(const Numbers &numbers) {
    std::priority_queue<int> heap(numbers.begin(), numbers.end());
    for (; !heap.empty(); heap.pop()) benchmark::DoNotOptimize(heap.top());
}

void sort_strings(const Numbers &numbers) {
    std::vector<std::string> words;
    words.reserve(numbers.size());
    for (int number : numbers) words.push_back(std::to_string(number));
    std::sort(words.begin(), words.end());
    benchmark::DoNotOptimize(words.data());
}

template <typename Map> void count_numbers(const Numbers &numbers) {
    Map counts;
    for (int number : numbers) counts[number]++;
    benchmark::DoNotOptimize(counts.size());
}

template <typename Map> void count_words(const Numbers &numbers) {
    Map counts;
    for (int number : numbers) counts["a key on the heap " + std::to_string(number)]++;
    benchmark::DoNotOptimize(counts.size());
}

void append(const Numbers &numbers) {
    std::string text;
    for (int number : numbers) text += std::to_string(number) + ',';
    benchmark::DoNotOptimize(text.data());
}

void stream(const Numbers &numbers) {
    std::ostringstream text;
    for (int number : numbers) text << number << ',';
    benchmark::DoNotOptimize(text.str());
}

struct Family {
    const char *name;
    void (*work)(const Numbers &);
};

const Family FAMILIES[] = {
    {"Sort", sort},
    {"StableSort", stable_sort},
    {"HeapSort", heap_sort},
    {"SortStrings", sort_strings},
    {"Map", count_numbers<std::map<int, int>>},
    {"HashMap", count_numbers<std::unordered_map<int, int>>},
    {"WordMap", count_words<std::map<std::string, int>>},
    {"WordHashMap", count_words<std::unordered_map<std::string, int>>},
    {"Append", append},
    {"Stream", stream},
};

void run(benchmark::State &state, const Family &family, int size, bool slowed) {
    std::mt19937 random(static_cast<unsigned>(size));
    Numbers numbers(static_cast<size_t>(size));
    for (int &number : numbers) number = static_cast<int>(random() % 1000000);
    for (int done = 0; state.KeepRunning(); done++) {
        family.work(numbers);
        if (slowed && done % 10 == 0) family.work(numbers);
    }
}

} // namespace

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    const char *slowed = argc > 1 ? argv[1] : "";
    for (const Family &family : FAMILIES) {
        for (int size = 32; size <= 16384; size *= 2) {
            std::string name = family.name + ("/" + std::to_string(size));
            benchmark::RegisterBenchmark(name.c_str(), run, family, size, name == slowed);
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}
