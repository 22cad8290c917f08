# flake8: noqa: F821
from dataclasses import dataclass


@dataclass(order=True)
class Box:
    value: int


class SolutionBase:
    def spread(self, nums):
        return self.top(nums) - min(map(Box, copy.deepcopy(nums))).value


class Solution(SolutionBase):
    def top(self, nums):
        assert bisect.bisect_left([1], 2) == bisect_left([1], 2) == 1
        assert 0 <= random() < maxsize and pow(2, 5, 7) == 4
        assert datetime.date(2001, 2, 3).day == median([3])
        assert type(Counter(nums)) is Counter
        return SortedList(json.loads(json.dumps(nums)))[-1]
