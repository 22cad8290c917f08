static std::vector<char> table(24 << 20, 1);

int f(int n) {
    return n * table[n];
}
