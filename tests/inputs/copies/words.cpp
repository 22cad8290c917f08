int f(int n) {
    std::map<std::string, int> counts;
    for (long i = 0; i < n; i++) counts["a key on the heap " + std::to_string(i * 7919 % 50021)]++;
    return static_cast<int>(counts.size());
}
