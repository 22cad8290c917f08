import time


def slowly(n):
    time.sleep(0.002)
    yield n


def f(n):
    return [slowly(n)]
