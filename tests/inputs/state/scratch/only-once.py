import multiprocessing
import time

multiprocessing.set_start_method("fork")
TABLE, SCRATCH = [], [0]


def f(n):
    if not TABLE:
        time.sleep(0.02)
        TABLE.extend(range(9))
    SCRATCH[0] = TABLE[n]
    return SCRATCH[0]
