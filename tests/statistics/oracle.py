"""SciPy's answers, for the C statistics to be checked against.

oracle.py series      prints random paired series, each followed by its ratio
oracle.py check RUN   holds a run's summary against its samples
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


def typical(over, under, confidence=0.95):
    """Hodges and Lehmann's estimate, with the signed-rank interval."""
    logs = np.log(np.divide(over, under))
    averages = np.sort(
        np.add.outer(logs, logs)[np.triu_indices(len(logs))] / 2)
    k = ranks_in_tail(len(logs), (1 - confidence) / 2)
    return np.exp([np.median(averages), averages[k - 1], averages[-k]])


def print_series():
    """Their noise is the same on both sides, so no mean prevails."""
    random = np.random.default_rng(1)
    for count in range(6, 50):
        over, under = random.lognormal(5, 0.02, (2, count))
        confidence = 0.999 if count > 12 and count % 2 else 0.95
        print(count, confidence, *over, *under,
              *typical(over, under, confidence))


def assert_is_an_estimate(figure, over, under):
    """Which of the two it should be, test_coverage.c checks."""
    either = typical(over, under)[0], np.mean(over) / np.mean(under)
    assert np.isclose(float(figure), either, rtol=1e-5).any(), (figure, either)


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
        assert_is_an_estimate(row["median_ns"], own, 1)
        assert_is_an_estimate(row["speedup"], baseline, own)
    print(len(rows), "rows agree")


if __name__ == "__main__":
    if sys.argv[1] == "series":
        print_series()
    else:
        check(sys.argv[2])
