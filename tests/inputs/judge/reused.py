ROW = []


def f(n):
    ROW[:] = [n]
    return [ROW]
