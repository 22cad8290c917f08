TABLE = b"\1" * (24 << 20)


def f(n):
    return n * TABLE[n]
