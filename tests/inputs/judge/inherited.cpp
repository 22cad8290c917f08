struct Base {
    virtual int top(vector<int> &nums) = 0;
    int spread(vector<int> &nums) {
        return top(nums) - *min_element(nums.begin(), nums.end());
    }
};

class Solution : public Base {
    int top(vector<int> &nums) override {
        return *max_element(nums.begin(), nums.end());
    }
};
