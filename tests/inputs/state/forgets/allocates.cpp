static const std::map<int, std::string> NAMES = {{1, "one"}, {2, "a name that is on the heap"}};

int f(int n) {
    std::map<int, std::string> copy = NAMES;
    return n + static_cast<int>(copy.size() - NAMES.size());
}
