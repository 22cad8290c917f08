def f(a):
    return sum(a)
