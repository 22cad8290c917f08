"""A gate's outcome and verdicts, just as the gate gave them."""
import math
from collections import Counter

from report import words
from report.document import Cell, Section, Table, figure_cell
from report.findings import at_most, checks, unchecked, unmeasured
from report.model import Interval, Run, Verdict

WORST_FIRST = ("failed", "slower", "inconclusive", "removed", "changed",
               "added", "same", "faster")


def severity(row: Verdict) -> tuple[bool, int, float]:
    return (row.passes, WORST_FIRST.index(row.verdict),
            -row.ratio.value if row.ratio else 0)


def change(ratio: Interval) -> str:
    """The ends are rounded outward, as in the gate's own table."""
    if not ratio.bounded:
        return words.change(ratio.value)
    low = math.floor(round(1000 * ratio.low, 6)) / 1000
    high = math.ceil(round(1000 * ratio.high, 6)) / 1000
    return "{} ({} to {})".format(*map(words.change, (ratio.value, low, high)))


def account(row: Verdict) -> str:
    return (f"{row.name}: {row.verdict}"
            + (f", by {change(row.ratio)}" if row.ratio else "")
            + f"; {row.detail}" * bool(row.detail) + ".")


def outcome(run: Run, rows: list[Verdict]) -> str:
    counts = Counter(row.verdict for row in rows)
    tally = words.listing([f"{n} {name}" for name, n in counts.items()], 8)
    if failing := [row.verdict for row in rows if not row.passes]:
        undecided = set(failing) == {"inconclusive"}
        result = ("could not decide" if undecided else "failed on") + (
            f" {len(failing)} of " + words.plural(len(rows), "benchmark"))
    elif not any(row.ratio for row in rows):
        result = "compared nothing"
    elif unmeasured(run) or not run.complete:
        result = "did not measure everything"
    else:
        result = "passed"
    return f"The gate {result}" + f": {tally}" * bool(rows) + "."


def cells(row: Verdict) -> list[Cell]:
    figures = [figure_cell(value, lambda n: words.MEASURES[row.unit][1](n))
               for value in (row.base, row.new)]
    return [Cell(row.name), Cell(row.verdict),
            Cell("yes" if row.passes else "no"), *figures,
            Cell(change(row.ratio), row.ratio.value) if row.ratio
            else Cell(""), Cell(row.detail)]


def verdicts(run: Run, title: str) -> Section:
    rows = sorted(run.verdicts or [], key=severity)
    table = Table(["benchmark", "verdict", "passes", "base", "new", "change",
                   "detail"], list(map(cells, rows)))
    percents = sorted({row.threshold for row in rows
                       if row.threshold is not None}
                      or {100 * run.number("gate", "threshold")})
    return Section(title, bullets=[
        outcome(run, rows),
        *at_most([account(row) for row in rows if not row.passes],
                 "that did not pass"),
        f"Base: {run.fact('gate', 'base')}", f"New: {run.fact('gate', 'new')}",
        f"Compared by {run.fact('gate', 'metric')}, with a threshold of "
        + words.listing([f"{percent:g}%" for percent in percents])
        + ", as the suite gives each benchmark" * (len(percents) > 1) + ".",
        *unmeasured(run), *unchecked(run),
        *checks(run) * all(row.verdict != "failed" for row in rows)],
        tables=[table.trimmed()] if rows else [], style="verdicts")
