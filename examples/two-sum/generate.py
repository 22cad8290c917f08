"""Lists in which just one pair makes the target. Takes SIZE SEED COUNT."""

import json
import random
import sys

size, seed, count = map(int, sys.argv[1:])
random.seed(seed)
for _ in range(count):
    # Modulo 4 the pair is 1 and 2, and all others are 0.
    nums = [4 * n for n in random.sample(range(-(10**8), 10**8), max(size, 2))]
    first, second = sorted(random.sample(range(len(nums)), 2))
    nums[first] += 1
    nums[second] += 2
    print(json.dumps({"nums": nums, "target": nums[first] + nums[second]}))
