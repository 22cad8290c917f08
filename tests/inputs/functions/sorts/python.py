def sort(a):
    a.sort()
