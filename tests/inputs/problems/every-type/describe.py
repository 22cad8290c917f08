def f(n, x, b, c, s, g):
    return [f'{n} {x} {b:d} {c} {s} {g[1][1]}']
