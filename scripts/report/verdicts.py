"""A gate's outcome, as the program's digest has it, and the rest folded."""
import math

from report import words
from report.charts import changes, flames
from report.document import Cell, Section, Table, figure_cell
from report.findings import checks, unchecked, unmeasured
from report.model import Comparison, Interval, Run, Verdict, group

MOST_FLAME_GRAPHS = 3


def interval(ratio: Interval | None) -> str:
    """The ends are rounded outward, as in the gate's own table."""
    if not ratio or ratio.low in (0, ratio.high):
        return ""
    low = words.change(math.floor(round(1000 * ratio.low, 6)) / 1000)
    if not ratio.bounded:
        return f"{low} or more"
    high = words.change(math.ceil(round(1000 * ratio.high, 6)) / 1000)
    return f"{low} to {high}"


def outcome(run: Run, comparison: Comparison) -> str:
    rows = [row for row in comparison.rows if not row.is_aside]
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
    return (f"The gate {result}" + f": {comparison.tally}" * bool(rows) + "."
            + f" {comparison.mean}." * bool(comparison.mean))


def table(rows: list[Verdict], unit: str) -> Table:
    show = words.MEASURES[unit][1]
    return Table(
        ["benchmark", "change", "verdict", "interval", "base", "new", "label"],
        [[Cell(row.name),
          figure_cell(row.ratio.value if row.ratio else None, words.change),
          Cell(row.shown_verdict), Cell(interval(row.ratio)),
          figure_cell(row.base, show),
          figure_cell(row.new, show), Cell(row.label)]
         for row in rows]).trimmed()


def setting(run: Run, comparison: Comparison) -> str:
    percents = sorted({100 * row.threshold for row in comparison.rows
                       if not row.is_aside})
    sentences = [
        f"Base: {run.fact('gate', 'base').removesuffix('.')}.",
        f"New: {run.fact('gate', 'new').removesuffix('.')}.",
        f"A change in {words.MEASURES[comparison.unit][0]} counts from "
        + words.listing([f"{percent:g}%" for percent in percents])
        + ", as the suite gives each benchmark" * (len(percents) > 1) + ".",
        run.fact("gate", "method"), *unchecked(run)]
    if len(comparison.shown) < len(comparison.rows):
        sentences.append(f"Here are {len(comparison.shown)} of its "
                         f"{len(comparison.rows)} rows: the worst, and some "
                         "of each cause and verdict.")
    if all(row.verdict != "failed" for row in comparison.rows):
        sentences += checks(run)
    return " ".join(sentences)


def by_cause(rows: list[Verdict]) -> tuple[list[Verdict], list[Verdict]]:
    """Of those with a flame graph: each cause's worst, and the others."""
    drawn = sorted((row for row in rows if row.flame_graph), key=changes.place)
    causes = group(drawn, lambda row: row.cause or row.flame_graph)
    first = [worst for worst, *_ in causes.values()][:MOST_FLAME_GRAPHS]
    return first, [row for row in drawn if row not in first]


def verdicts(run: Run,
             comparison: Comparison) -> tuple[list[Section], list[Section]]:
    """The sections that open the page, and those that are folded away."""
    rows, unit = comparison.rows, comparison.unit
    worst, others = ([flames.of_slowdown(run, row) for row in part]
                     for part in by_cause(rows))
    links = {chart.file: chart for chart in worst + others}
    return [
        Section("Verdict", [outcome(run, comparison),
                            setting(run, comparison)], style="verdicts",
                tables=[table(comparison.shown, unit)] * bool(rows)),
        Section("Causes and notes", style="causes", links=links,
                bullets=[f"{note}." for note in comparison.notes]),
        Section("Every change", charts=changes.charts(comparison),
                style="lead"),
        Section("Flame graphs", [flames.ABOUT_SLOWDOWNS], charts=worst),
    ], [
        Section("More flame graphs", charts=others, folded=True),
        Section("Every benchmark", folded=True,
                tables=[table(rows, unit)] * (rows != comparison.shown)),
        Section("Every note", folded=True, links=links, bullets=[
            f"{row.name}: {row.note}." for row in rows if row.note])]
