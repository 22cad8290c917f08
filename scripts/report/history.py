"""Benchmarks over commits, with the steps that the program found in them."""
import math
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from report import words
from report.charts.canvas import (FAINT, INK, Canvas, fit, log_axis,
                                  set_ticks, time_tick)
from report.document import Cell, Chart, Section, Table
from report.model import printable, short

ABOUT = "A dot is one commit's figure, and the line the level between steps."
APART = (" Saved runs were not interleaved, so a step in their time may be "
         "the machine's; 'history bisect' settles that.")
IN_TURNS = "The commits took turns in the same rounds"

MOST_CHARTS = 120
MOST_TICKS = 8
MOST_TOLD = 5  # steps, in words
LEVEL, SLOWER, FASTER = "#0072b2", "#d55e00", "#009e73"


class Point(NamedTuple):
    commit: str
    subject: str
    value: float
    level: float
    step: float | None
    low: float
    high: float


@dataclass
class Series:
    name: str
    machine: str
    setting: str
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
        printable(", ".join(filter(None, [
            raw["isa"], raw["workload"] * (not raw["measurement"])]))),
        raw["unit"], bool(raw["measurement"]),
        [Point(short(printable(point["commit"])), printable(point["subject"]),
               point["value"], point["level"], point["step"],
               point["low"] or point["value"], point["high"] or point["value"])
         for point in raw["points"]])


def largest(steps: list[tuple[int, float]]) -> list[tuple[int, float]]:
    return sorted(steps, key=lambda step: -abs(math.log(step[1])))


def ticked(series: Series) -> list[int]:
    """The largest steps first, and then other commits where there is room."""
    count = len(series.points)
    steps = largest(series.steps)
    places: list[int] = []
    for place in [place for place, _ in steps] + list(range(count)):
        if all(abs(place - other) >= count / MOST_TICKS for other in places):
            places.append(place)
    return sorted(places)


def draw(series: Series, title: str) -> Any:
    points, places = series.points, ticked(series)
    told = sorted(largest(series.steps)[:MOST_TOLD])
    above = 0.05 + 0.18 * len(told)
    canvas = Canvas(title, 2.65 + above)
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
              [fit(points[place].commit, 0.8) for place in places])
    for label in axes.get_xticklabels():
        label.set(rotation=40, ha="right", rotation_mode="anchor")
    return canvas.figure


def step_rows(series: Series) -> list[list[Cell]]:
    rows = []
    for place, ratio in series.steps:
        point, before = series.points[place], series.points[place - 1]
        rows.append([
            Cell(series.name), Cell(words.change(ratio), ratio),
            Cell(series.show(before.level), before.level),
            Cell(series.show(point.level), point.level),
            Cell(f"{point.commit} {point.subject}".strip()),
            Cell(series.machine)])
    return rows


def accounts(everything: list[Series]) -> list[str]:
    steps = sorted(((series, place, ratio) for series in everything
                    for place, ratio in series.steps),
                   key=lambda step: -abs(math.log(step[2])))
    return [f"{series.name}: its {words.MEASURES[series.unit][0]} changed by "
            f"{words.change(ratio)} at {series.points[place].commit} "
            f"{series.points[place].subject}".strip() + "."
            for series, place, ratio in steps[:MOST_TOLD]]


def history(raw: list[dict[str, Any]]) -> Section:
    """Series with steps come first."""
    everything = sorted(map(load_series, raw), key=lambda s: not s.steps)
    rows = [row for series in everything for row in step_rows(series)]
    stepped = sum(bool(series.steps) for series in everything)
    section = Section("History", [
        f"{words.plural(len(rows), 'step')}, in {stepped} of "
        f"{len(everything)} series. {ABOUT}"
        + APART * any(not series.raced for series in everything)],
        bullets=accounts(everything))
    if len(everything) > MOST_CHARTS:
        section.paragraphs.append(f"The first {MOST_CHARTS} are drawn.")
    section.charts = [
        Chart(f"history {series.name}", series.name,
              "; ".join(filter(None, [IN_TURNS * series.raced, series.machine,
                                      series.setting])) + ".",
              partial(draw, series))
        for series in everything[:MOST_CHARTS]]
    if rows:
        section.tables = [Table(["benchmark", "step", "before", "after",
                                 "at", "machine"], rows)]
    return section
