int count(vector<int> &nums, int above = 1, long step = 1, map<int, int> *unused = nullptr) {
    long found = 0;
    for (int item : nums) found += step * (item > above && !unused);
    return found;
}
