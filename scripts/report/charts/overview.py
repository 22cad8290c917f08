"""Charts that take in all the cases of one puzzle at once."""
from functools import partial
from typing import Any, Callable, Iterator

import pandas

from report import words
from report.charts.canvas import (FAINT, Canvas, fit_apart, legend_height,
                                  log_axis, ratio_tick, set_ticks, text_width,
                                  time_tick)
from report.charts.lineup import lineup, worth_a_chart
from report.charts.looks import Looks
from report.document import Chart
from report.model import Case, Kind, Row, Run, Timed

ABOUT_PROFILES = (
    "Dolan-Moré profiles: in what share of the cases a {variant} is within "
    "a given factor of the fastest. Higher and further left is better. A "
    "curve that ends below 100% failed, or was not run, on the rest.")
ABOUT_STATES = (
    "A speed-up is the product of reaching fewer states (to the right) and "
    "spending less time on each (upward). Each point is one case, against "
    "its baseline, and the dashed line is the baseline's speed. A solver "
    "that reaches very few states lies low, as it still has to read the "
    "instance.")
ABOUT_SPREAD = (
    "How far single rounds lie from their row's time, over all cases. A "
    "box holds half of them, and its whiskers 90%.")

HEIGHT = 2.5

# Gives the points that a row adds to a chart: none, one or many.
Measure = Callable[[Case, Timed], Iterator[tuple[float, float]]]

# Takes a frame with the columns label, x and y.
Painter = Callable[[Any, dict[str, Row], int, Looks, str], Any]


def about_memory(kind: Kind) -> str:
    whose, least = " of the whole process", ""
    if kind.has_instances:
        whose = " beyond the input"
        least = " Less than a page is drawn as 4 KiB."
    return (f"Each point is one case: peak resident memory{whose}, against "
            f"time. Lower and further left is better.{least}")


def by_topic(name: str, measure: Measure, paint: Painter, run: Run,
             looks: Looks, least_cases: int = 6) -> list[Chart]:
    made = []
    for topic, cases in run.topics.items():
        solvers, omitted = lineup(cases)
        points = pandas.DataFrame(
            [(row.label, *point) for case in cases for row in case.ranked
             if row.label in solvers for point in measure(case, row)],
            columns=["label", "x", "y"])
        drawn = set(points.label)
        shown = {label: row for label, row in solvers.items()
                 if label in drawn}
        title = f"{topic}: {name}"
        if shown and worth_a_chart(cases, least_cases):
            made.append(Chart(f"{name} {topic}", title, omitted, partial(
                paint, points, shown, len(cases), looks)))
    return made


def plot_with_legend(title: str, legend: dict[str, dict[str, Any]]) -> Any:
    canvas = Canvas(title, HEIGHT + 0.5 + legend_height(list(legend)))
    canvas.legend(legend)
    return canvas.axes(HEIGHT, left=0.95)


def scatter(title: str, points: Any, solvers: dict[str, Row],
            looks: Looks) -> Any:
    legend = looks.layers(solvers, joined=False)
    axes = plot_with_legend(title, legend)
    for label, look in legend.items():
        own = points[points.label == label]
        axes.plot(own.x.values, own.y.values, **look)
    return axes


def behind_the_best(case: Case, row: Timed) -> Iterator[tuple[float, float]]:
    yield row.time_ns.value / case.ranked[0].time_ns.value, 0


def paint_profile(points: Any, solvers: dict[str, Row], cases: int,
                  looks: Looks, title: str) -> Any:
    legend = looks.layers(solvers, joined=True)
    axes = plot_with_legend(title, legend)
    log_axis(axes, "x", [1, max(points.x.max(), 2)], ratio_tick)
    for label, look in legend.items():
        factors = sorted(points.x[points.label == label])
        shares = [100 * n / cases for n in range(len(factors) + 1)]
        axes.step([factors[0], *factors, axes.get_xlim()[1]],
                  [*shares, shares[-1]], where="post",
                  markevery=[len(factors)], **look)
    axes.set(ylim=(0, 104), ylabel="share of the cases",
             xlabel="within this factor of the fastest")
    axes.yaxis.set_major_formatter("{x:.0f}%")
    return axes.figure


def work_and_pace(case: Case, row: Timed) -> Iterator[tuple[float, float]]:
    baseline = case.baseline
    if baseline and baseline.states and row.speedup and row.states is not None:
        fewer = baseline.states / max(row.states, 1)
        yield fewer, row.speedup.value / fewer


def ratio_or_fraction(value: float) -> str:
    return (f"1/{words.count(1 / value)}" if value < 0.005
            else words.count(value) + "×")


def paint_states(points: Any, solvers: dict[str, Row], _: int,
                 looks: Looks, title: str) -> Any:
    axes = scatter(title, points, solvers, looks)
    log_axis(axes, "x", list(points.x), ratio_or_fraction)
    log_axis(axes, "y", list(points.y), ratio_or_fraction)
    ends = axes.get_xlim()
    axes.plot(ends, [1 / x for x in ends], "--", color=FAINT, linewidth=0.8)
    axes.set(xlabel="fewer states reached", ylabel="faster for each state")
    return axes.figure


def time_and_memory(_: Case, row: Timed) -> Iterator[tuple[float, float]]:
    if row.memory_bytes is not None:
        yield row.time_ns.value, max(row.memory_bytes, 4096)


def paint_memory(points: Any, solvers: dict[str, Row], _: int,
                 looks: Looks, title: str) -> Any:
    axes = scatter(title, points, solvers, looks)
    log_axis(axes, "x", list(points.x), time_tick)
    log_axis(axes, "y", list(points.y), words.memory, most=7, base=2)
    axes.set(xlabel="time", ylabel="memory")
    return axes.figure


def deviations(_: Case, row: Timed) -> Iterator[tuple[float, float]]:
    for ns in row.restart_ns if len(row.restart_ns) > 1 else ():
        yield 100 * (ns / (row.later_call_ns or row.time_ns.value) - 1), 0


def paint_spread(points: Any, solvers: dict[str, Row], _: int,
                 looks: Looks, title: str) -> Any:
    labels = fit_apart(list(solvers), 1.45)
    canvas = Canvas(title, 0.26 * len(labels) + 0.5)
    axes = canvas.axes(0.26 * len(labels), max(map(text_width, labels)) + 0.2)
    for y, (label, row) in enumerate(solvers.items()):
        ends = points.x[points.label == label].quantile([.05, .25, .75, .95])
        for span, width in ((ends.values[::3], 1), (ends.values[1:3], 9)):
            axes.hlines(y, *span, looks.colours[row.variant], linewidth=width)
    axes.axvline(0, color=FAINT, linewidth=0.8)
    axes.set(ylim=(len(labels) - 0.5, -0.5), xlabel="from the row's time")
    set_ticks(axes.yaxis, range(len(labels)), labels)
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=6)
    axes.xaxis.set_major_formatter("{x:.3g}%")
    axes.grid(axis="x")
    return canvas.figure


performance_profiles = partial(by_topic, "performance profile",
                               behind_the_best, paint_profile)
states = partial(by_topic, "states reached", work_and_pace, paint_states)
memory = partial(by_topic, "memory against time", time_and_memory,
                 paint_memory)
spread = partial(by_topic, "spread of rounds", deviations, paint_spread)
