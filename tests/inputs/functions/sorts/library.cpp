void sort(vector<int> &a) {
    std::sort(a.begin(), a.end());
}
