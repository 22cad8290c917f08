"""Benchmarks over commits, with the steps that the program found in them."""
import math
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from report import words
from report.charts.canvas import (FAINT, INK, Canvas, fit, log_axis,
                                  set_ticks, time_tick)
from report.charts.looks import COLOURS, FASTER, SLOWER
from report.document import Cell, Chart, Section, Table
from report.model import printable, short

ABOUT = ("A dot is one commit, and the blue line its usual level. A step is "
         "a lasting change of that level.")
APART = (" These runs were made at different times, so a step in time may "
         "come from the machine; 'history bisect' settles that.")
IN_TURNS = "The commits were timed in turns, in one run"

MOST_CHARTS = 120
MOST_TICKS = 8
MOST_TOLD = 5  # steps, in words
LEVEL = COLOURS[0]


class Point(NamedTuple):
    commit: str
    subject: str
    date: str
    tags: str
    value: float
    level: float
    step: float | None
    low: float
    high: float

    @property
    def name(self) -> str:
        return self.tags or self.commit

    @property
    def description(self) -> str:
        known = ", ".join(filter(None, [self.tags, self.date]))
        return " ".join(filter(None, [
            self.commit, f"({known})" * bool(known), self.subject]))


@dataclass
class Series:
    name: str
    machine: str
    isa: str
    workload: str
    unit: str
    raced: bool
    points: list[Point]

    def show(self, value: float) -> str:
        return words.MEASURES[self.unit][1](value)

    @property
    def steps(self) -> list[tuple[int, float]]:
        return [(place, point.step) for place, point in enumerate(self.points)
                if point.step]


def load_series(raw: dict[str, Any]) -> Series:
    return Series(
        printable(raw["name"]), printable(raw["machine"]),
        printable(raw["isa"]) * (raw["isa"] != "portable"),
        printable(raw["workload"]),
        raw["unit"], bool(raw["measurement"]),
        [Point(short(printable(point["commit"])), printable(point["subject"]),
               printable(point["date"]), printable(point["tags"]),
               point["value"], point["level"], point["step"],
               point["low"] or point["value"], point["high"] or point["value"])
         for point in raw["points"]])


def largest(steps: list[tuple[int, float]]) -> list[tuple[int, float]]:
    return sorted(steps, key=lambda step: -abs(math.log(step[1])))


def ticked(series: Series) -> list[int]:
    """Tags first, and those at the largest steps first of all. Then the
    steps, the ends, and other commits where there is room."""
    count = len(series.points)
    wanted = [*(place for place, _ in largest(series.steps)), count - 1,
              *range(count)]
    places: list[int] = []
    for place in sorted(wanted, key=lambda at: not series.points[at].tags):
        if all(abs(place - other) >= count / MOST_TICKS for other in places):
            places.append(place)
    return sorted(places)


def draw(series: Series, title: str) -> Any:
    points, places = series.points, ticked(series)
    told = sorted(largest(series.steps)[:MOST_TOLD])
    above = 0.05 + 0.18 * len(told)
    canvas = Canvas(title, 2.85 + above)
    axes = canvas.axes(1.9, 0.95, 0.3, above=above)
    axes.vlines(range(len(points)), [point.low for point in points],
                [point.high for point in points], color=FAINT, linewidth=0.6)
    axes.stairs([point.level for point in points],
                [edge - 0.5 for edge in range(len(points) + 1)],
                baseline=None, color=LEVEL, linewidth=1.6)
    axes.plot([point.value for point in points], "o", color=FAINT,
              markersize=3.5 if len(points) < 80 else 1.5)
    for place, ratio in series.steps:
        axes.axvline(place - 0.5, color=SLOWER if ratio > 1 else FASTER,
                     linewidth=1, linestyle=":")
    for line, (place, ratio) in enumerate(reversed(told)):
        right = 2 * place > len(points)
        axes.annotate(
            fit(f"{words.change(ratio)}  {points[place].subject}".strip(),
                2.9), (place - 0.5, 1), xycoords=axes.get_xaxis_transform(),
            xytext=(0, 4 + 13 * line), textcoords="offset points",
            ha="right" if right else "left", size=8, color=INK)
    ends = [end for point in points for end in (point.low, point.high)]
    show = time_tick if series.unit == "ns" else series.show
    if max(ends) > 2 * min(ends):
        log_axis(axes, "y", ends, show,
                 unit=2 ** 20 if series.unit == "bytes" else 1)
    else:
        axes.set_ylim(min(ends) / 1.02, max(ends) * 1.02)
        axes.locator_params(axis="y", nbins=5)
        axes.yaxis.set_major_formatter(lambda value, _: series.show(value))
        axes.grid(axis="y")
    axes.set_ylabel(words.MEASURES[series.unit][0])
    axes.set_xlim(-0.5, len(points) - 0.5)
    set_ticks(axes.xaxis, places,
              [f"{fit(points[place].name, 1.1)}\n{points[place].date}".strip()
               for place in places])
    for place, label in zip(places, axes.get_xticklabels()):
        label.set(rotation=40, ha="right", rotation_mode="anchor", size=8,
                  color=INK if points[place].tags else FAINT)
    return canvas.figure


def step_rows(series: Series, names_machine: bool) -> list[list[Cell]]:
    rows = []
    for place, ratio in series.steps:
        point, before = series.points[place], series.points[place - 1]
        rows.append([
            Cell(series.name), Cell(words.change(ratio), ratio),
            Cell(series.show(before.level), before.level),
            Cell(series.show(point.level), point.level),
            Cell(point.description),
            Cell(series.machine * names_machine)])
    return rows


def accounts(everything: list[Series]) -> list[str]:
    steps = sorted(((series, place, ratio) for series in everything
                    for place, ratio in series.steps),
                   key=lambda step: -abs(math.log(step[2])))
    return [f"{series.name}: its {words.MEASURES[series.unit][0]} changed by "
            f"{words.change(ratio)} at {series.points[place].description}"
            .removesuffix(".") + "."
            for series, place, ratio in steps[:MOST_TOLD]]


def caption(series: Series, has_twin: bool) -> str:
    workload = f"input {series.workload}" * (has_twin and not series.raced)
    return "; ".join(filter(None, [IN_TURNS * series.raced, series.machine,
                                   series.isa, workload])) + "."


def history_title(everything: list[Series]) -> str:
    names = list(dict.fromkeys(series.name for series in everything))
    subject = (words.listing([words.shorten(name, 40) for name in names])
               if len(names) <= 3 else f"{len(names)} benchmarks")
    points = max((series.points for series in everything), key=len)
    ends = dict.fromkeys([points[0].name, points[-1].name])
    span = "from " + " to ".join(ends) if len(ends) > 1 else f"at {[*ends][0]}"
    return f"History of {subject}, {span}"


def history(unsorted: list[Series]) -> Section:
    """Series with steps come first."""
    everything = sorted(unsorted, key=lambda series: not series.steps)
    machines = {series.machine for series in everything}
    rows = [row for series in everything
            for row in step_rows(series, len(machines) > 1)]
    stepped = sum(bool(series.steps) for series in everything)
    found = (f"{words.plural(len(rows), 'step')}, in {stepped} of "
             f"{words.plural(len(everything), 'benchmark')}" if rows
             else "No step was found")
    section = Section("History", [
        f"{found}. {ABOUT}"
        + APART * any(not series.raced for series in everything)],
        bullets=accounts(everything))
    if len(everything) > MOST_CHARTS:
        section.paragraphs.append(f"The first {MOST_CHARTS} are drawn.")
    names = Counter(series.name for series in everything)
    section.charts = [
        Chart(f"history {series.name}", series.name,
              caption(series, has_twin=names[series.name] > 1),
              partial(draw, series))
        for series in everything[:MOST_CHARTS]]
    if rows:
        section.tables = [Table(["benchmark", "step", "before", "after",
                                 "at", "machine"], rows).trimmed()]
    return section
