def f(n):
    counts = {}
    for i in range(n):
        word = str(i * 7919 % 50021)
        counts[word] = counts.get(word, 0) + 1
    return len(sorted(counts))
