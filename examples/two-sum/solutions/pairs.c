int *twoSum(int *nums, int numsSize, int target, int *returnSize) {
    for (int second = 0; second < numsSize; second++) {
        for (int first = 0; first < second; first++) {
            if (nums[first] + nums[second] != target) continue;
            int *pair = malloc(2 * sizeof *pair);
            pair[0] = first;
            pair[1] = second;
            *returnSize = 2;
            return pair;
        }
    }
    *returnSize = 0;
    return NULL;
}
