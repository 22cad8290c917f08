import functools

STEPS = [1]


def f(n):
    @functools.cache
    def count(k):
        return 0 if k == 0 else count(k - 1) + STEPS[0]
    return count(n)
