"""SciPy's answers, for the C statistics to be checked against.

oracle.py series      prints random paired series, each followed by its ratio
oracle.py check RUN   works a run's summary out again from its samples
"""
import csv
import sys
from collections import defaultdict

import numpy as np
from scipy import stats


def ranks_in_tail(count, tail):
    """By trying each sum of ranks in SciPy's exact test."""
    ranks = np.arange(1, count + 1)
    for total in range(count * (count + 1) // 4):
        signs, left = -np.ones(count), total
        for rank in ranks[::-1]:
            if rank <= left:
                signs[rank - 1], left = 1, left - rank
        if stats.wilcoxon(signs * ranks, alternative="less",
                          method="exact").pvalue > tail:
            return total


def estimate(over, under, confidence=0.95):
    over, under = np.broadcast_arrays(over, under)
    logs = np.log(over / under)
    averages = np.sort(
        np.add.outer(logs, logs)[np.triu_indices(len(logs))] / 2)
    k = ranks_in_tail(len(logs), (1 - confidence) / 2)
    typical = np.array([np.median(averages), averages[k - 1], averages[-k]])
    mean, median = np.log(over.sum() / under.sum()), np.median(logs)
    excesses = over - np.exp(median) * under
    reach = stats.norm.ppf((1 + confidence) / 2) * np.linalg.norm(excesses)
    if reach < abs(excesses.sum()):
        doubt = reach / abs(excesses.sum())
        ends = sorted((mean - median) * np.exp([-doubt, doubt]))
        error = (stats.norm.ppf((1 + confidence) / 2) / over.sum()
                 * np.linalg.norm(over - np.exp(mean) * under)
                 * len(logs) / (len(logs) - 2))
        return np.exp([
            mean,
            max(min(typical[1], median) + ends[0],
                min(typical[1], mean - error)),
            min(max(typical[2], median) + ends[1],
                max(typical[2], mean + error))])
    held = mean if abs(mean - typical[0]) > 0.025 else typical[0]
    paid = (abs(mean - median) > 0.25
            and excesses.sum() ** 2 > 1.5 * np.square(excesses).sum())
    return np.exp([held if paid else typical[0],
                   min(typical[1], held), max(typical[2], held)])


def print_series():
    random = np.random.default_rng(1)
    for count in range(6, 50):
        over, under = random.lognormal(5, 0.02, (2, count))
        if count % 3 == 0:
            over[::5] *= 3  # a cost that recurs
        confidence = 0.999 if count > 12 and count % 2 else 0.95
        print(count, confidence, *over, *under,
              *estimate(over, under, confidence))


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
    return [sum(map(np.mean, slices.values())) / count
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
            estimate(own, 1), atol=1e-3)
        np.testing.assert_allclose(
            [float(row["speedup" + end]) for end in ("", "_low", "_high")],
            estimate(baseline, own), atol=1e-6)
    print(len(rows), "rows agree")


if __name__ == "__main__":
    if sys.argv[1] == "series":
        print_series()
    else:
        check(sys.argv[2])
