class Solution:
    def minCost(self, grid: List[List[int]]) -> int:  # noqa: F821
        return 0
