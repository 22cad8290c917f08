def f(a):
    a[:] = [x + 1 for x in a]
