class Solution:
    def twoSum(self, nums: list[int], target: int) -> list[int]:
        for second, number in enumerate(nums):
            if target - number in nums[:second]:
                return [nums.index(target - number), second]
        return []
