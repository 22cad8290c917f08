"""SciPy's answers, for the C statistics to be checked against.

oracle.py series      prints random series, each followed by its estimates
oracle.py strata      prints random parts, each set followed by its ratio
oracle.py check RUN   works a run's summary out again from its samples
"""
import csv
import sys
from collections import defaultdict

import numpy as np
from scipy import stats


def median_interval(values):
    return (np.median(values), *stats.mstats.median_cihs(values))


def paired_ratio(over, under):
    return np.exp(median_interval(np.log(np.divide(over, under))))


def midmean(values):
    cut = (len(values) + 1) // 4
    return stats.trim_mean(values, (cut + 1e-6) / len(values))


def print_series():
    random = np.random.default_rng(1)
    for count in [*range(6, 60), 101, 400, 2000]:
        over, under = random.lognormal(5, 0.4, (2, count))
        if count % 3 == 0:
            over = over.round(-1)  # ties
        print(count, *over, *under, midmean(over), *median_interval(over),
              *paired_ratio(over, under))


def stratified_ratio(over, under, confidence):
    count = over.shape[1]
    cut = (count + 1) // 4
    kept, share = count - 2 * cut, (cut + 1e-6) / count
    logs = np.log(over / under)
    roots = np.exp([midmean(part) / 2 for part in logs])
    weights = np.array([midmean(part) for part in np.sqrt(over * under)])
    drawn_in = np.array([weight * stats.mstats.winsorize(part, share)
                         for weight, part in zip(weights, logs)])
    spreads = drawn_in.var(axis=1)
    sums = weights @ roots, weights @ (1 / roots)
    spread = max(spreads.sum(), drawn_in.sum(axis=0).var()) / np.prod(sums)
    welch = int(spreads.sum()**2 / (spreads**2).sum() * (kept - 1) + 1e-6)
    reach = (stats.t.ppf((1 + confidence) / 2, max(1, welch - 1))
             * (spread * count / (kept * (kept - 1)))**0.5)
    return sums[0] / sums[1] * np.exp([0, -reach, reach])


def print_strata():
    random = np.random.default_rng(2)
    for count in [*range(6, 32), 400]:
        parts, confidence = 1 + count % 4, 1 - 0.05 / (1 + count % 3 * 30)
        levels = np.arange(parts)[:, None]
        over, under = random.lognormal(levels, 0.1, (2, parts, count))
        print(count, parts, confidence, *np.hstack([over, under]).flat,
              *stratified_ratio(over, under, confidence))


def read_rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def key_of(row, solver="solver", isa="isa"):
    names = "puzzle", "family", "size", "params", "seed", solver, isa
    return tuple(row[name] for name in names)


def restart_means(samples, row, key):
    restarts = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        if key_of(sample) == key:
            first = int(sample["first"])
            instances = range(first, first + int(sample["count"]))
            restarts[int(sample["restart"])][instances].append(
                int(sample["time_ns"]) / int(sample["passes"]))
    assert sorted(restarts) == list(range(int(row["restarts"])))
    assert len(restarts) >= 10
    count = int(row["instances"])
    for slices in restarts.values():
        assert sorted(i for s in slices for i in s) == list(range(count))
    return [sum(map(midmean, slices.values())) / count
            for _, slices in sorted(restarts.items())]


def check(run):
    samples = read_rows(f"{run}/samples.csv")
    rows = read_rows(f"{run}/summary.csv")
    for row in rows:
        own = restart_means(samples, row, key_of(row))
        baseline = restart_means(samples, row,
                                 key_of(row, "baseline", "baseline_isa"))
        np.testing.assert_allclose(
            [float(row[c]) for c in ("median_ns", "ci_low_ns", "ci_high_ns")],
            median_interval(own), atol=1e-3)
        np.testing.assert_allclose(
            [float(row["speedup" + end]) for end in ("", "_low", "_high")],
            paired_ratio(baseline, own), atol=1e-6)
    print(len(rows), "rows agree")


if __name__ == "__main__":
    if sys.argv[1] == "series":
        print_series()
    elif sys.argv[1] == "strata":
        print_strata()
    else:
        check(sys.argv[2])
