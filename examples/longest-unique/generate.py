"""Prints random strings: generate.py SIZE SEED COUNT LETTERS."""

import json
import random
import string
import sys

size, seed, count, letters = map(int, sys.argv[1:])
random.seed(seed)
for _ in range(count):
    drawn = random.choices(string.ascii_letters[:letters], k=size)
    print(json.dumps({"s": "".join(drawn)}))
