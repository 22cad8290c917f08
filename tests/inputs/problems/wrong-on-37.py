def f(a):
    return sum(a) + (37 in a)
