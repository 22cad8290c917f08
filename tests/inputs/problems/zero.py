def f(a):
    return 0
