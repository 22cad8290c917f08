import time


def f(n, seen=set()):
    if n not in seen:
        time.sleep(0.002)
    seen.add(n)
    return n
