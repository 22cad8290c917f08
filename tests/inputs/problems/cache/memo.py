@cache  # noqa: F821
def f(a):
    return len(a)
