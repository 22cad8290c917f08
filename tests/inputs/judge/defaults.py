def count(nums, above=1, *, step=1):
    return step * sum(item > above for item in nums)
