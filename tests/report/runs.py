"""Runs with made-up figures, so that a report's every word can be known."""
import csv
import json
import os
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

PROGRAM = os.environ["PUZZLELAB"]

IDENTITY = ["puzzle", "family", "size", "params", "seed", "solver", "isa"]
FIGURES = ["median_ns", "ci_low_ns", "ci_high_ns", "speedup", "speedup_low",
           "speedup_high", "memory_bytes", "workspace_bytes", "states"]
OPTIONAL = ["role", "floor_ns", "over_floor", "machine", "later_call_ns",
            "checked", "explained"]
META = {
    "format_version": 1, "compiler": "GNU 12",
    "command_line": ["build/puzzlelab", "bench", "--out", "x", "--set", "a;b"],
    "machine": {"cpu": "Abacus", "caches": [
        {"level": 1, "type": "Data", "bytes": 32768}]},
}


def case(times, width=0.01, **identity):
    """Rows from a time or a status by solver. The first is the baseline."""
    baseline, base_ns = next(iter(times.items()))
    rows = []
    for solver, ns in times.items():
        row = {"puzzle": "conveyor", "family": "uniform", "size": 100,
               "params": "", "seed": 1, "solver": solver, "isa": "portable",
               "baseline": baseline, "workload": "w", **identity,
               "status": ns if isinstance(ns, str) else "ok"}
        if row["status"] == "ok":
            ends = [1, 1 - width, 1 + width]
            ratios = [base_ns / ns * end for end in ends]
            row.update(zip(FIGURES, [
                *(ns * end for end in ends),
                *([1] * 3 if solver == baseline else ratios),
                4096, 8 * row["size"] ** 2, 100]))
        rows.append(row)
    return rows


def write_csv(path, columns, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)


class ReportTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.out = self.folder / "out"

    def save(self, rows, name="run", lost=0, **meta):
        run = self.folder / name
        run.mkdir(parents=True)
        (run / "meta.json").write_text(json.dumps({**META, **meta}))
        further = [column for column in OPTIONAL
                   if any(column in row for row in rows)]
        write_csv(run / "summary.csv", [*IDENTITY, "status", "baseline",
                                        "workload", "tied_with", *FIGURES,
                                        *further],
                  rows)
        write_csv(run / "samples.csv",
                  [*IDENTITY, "restart", "first", "count", "passes",
                   "real_ns", "time_ns"],
                  [{**row, "restart": restart, "first": 0, "count": 1,
                    "passes": 1, "time_ns": row[column],
                    "real_ns": row[column] / (1 - lost)}
                   for row in rows if row["status"] == "ok"
                   for restart, column in enumerate(FIGURES[:3])])
        if any("counters" in row for row in rows):
            write_csv(run / "counters.csv", [*IDENTITY, "counter", "value"],
                      [{**row, "counter": name, "value": value} for row in rows
                       for name, value in row.get("counters", {}).items()])
        return run

    def lab(self, *words, status=0):
        done = subprocess.run([PROGRAM, *words], capture_output=True,
                              text=True, cwd=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def report(self, *runs):
        """Gives the Markdown."""
        done = self.lab("report", *runs, "--out", self.out)
        self.assertEqual(done.stderr, "")
        return (self.out / "report.md").read_text(encoding="utf-8")

    def chart(self, name):
        """Gives its text."""
        root = ElementTree.parse(self.out / "charts" / f"{name}.svg").getroot()
        return "".join(root.itertext())
