import functools
import time


@functools.cache
def f(n):
    time.sleep(0.002)
    return n
