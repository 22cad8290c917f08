"""Speed-ups as a grid of cases against solvers."""
import math
from functools import partial
from typing import Any

import matplotlib
from matplotlib.collections import PolyCollection

from report import words
from report.charts.canvas import (WIDTH, Canvas, fit_apart, set_ticks,
                                  text_width)
from report.charts.lineup import lineup, worth_a_chart
from report.charts.looks import Looks
from report.document import Chart
from report.model import Case, Row, Run, Timed

ABOUT = ("How many times faster than the baseline each {variant} is. Blue "
         "is faster and red slower. Bold marks the fastest in a case and "
         "whatever ties with it, ≈ a tie with the baseline, and a blank a "
         "{variant} that was not run.")

CASES_IN_A_MAP = 30
ROW_HEIGHT = 0.24
DEEPEST_COLOUR_AT = 200


def colour_of(row: Row) -> tuple[float, ...]:
    if not isinstance(row, Timed) or not row.speedup:
        return (0.85, 0.85, 0.85)
    depth = math.log(row.speedup.value, DEEPEST_COLOUR_AT)
    # The root spreads the small ratios, where most solvers lie.
    shade = math.copysign(min(abs(depth), 1) ** 0.75, depth)
    return tuple(matplotlib.colormaps["RdBu"](0.5 + 0.45 * shade)[:3])


def text_of(case: Case, row: Row) -> str:
    if not isinstance(row, Timed) or not row.speedup:
        return row.status
    if row is case.baseline:
        return "1×"
    value, low, high = row.speedup
    return "≈" * (low <= 1 <= high) + (
        f"{value:#.2g}×" if value < 0.995 else words.ratio(value))


def draw(cases: list[Case], labels: list[str], title: str) -> Any:
    names = fit_apart([case.name for case in cases], 2)
    headings = fit_apart(labels, 1.3)
    left = max(map(text_width, names)) + 0.2
    column = min(max((WIDTH - left - 0.45) / len(labels), 0.58), 1.1)
    slanted = max(map(text_width, headings)) > column - 0.05
    above = 0.2 + 0.5 * max(map(text_width, headings)) * slanted
    overhang = (0.87 * text_width(headings[-1]) - column / 2) * slanted
    width = max(WIDTH, left + column * len(labels) + max(overhang, 0) + 0.2)
    canvas = Canvas(title, above + ROW_HEIGHT * len(cases) + 0.1, width)
    axes = canvas.axes(ROW_HEIGHT * len(cases), left,
                       width - left - column * len(labels), above)

    squares, colours = [], []
    for y, case in enumerate(cases):
        for row in (row for row in case.rows if row.label in labels):
            x, colour = labels.index(row.label), colour_of(row)
            squares.append([(x - .5, y - .5), (x + .5, y - .5),
                            (x + .5, y + .5), (x - .5, y + .5)])
            colours.append(colour)
            axes.text(x, y, text_of(case, row), ha="center", va="center",
                      size=8.5, color="white" if colour[1] < .56 else "black",
                      weight="bold" if row in case.leaders else "normal")
    axes.add_collection(PolyCollection(squares, facecolors=colours,
                                       edgecolors="white", linewidths=1.5))
    axes.set(xlim=(-.5, len(labels) - .5), ylim=(len(cases) - .5, -.5),
             frame_on=False)
    set_ticks(axes.xaxis, range(len(labels)), headings)
    set_ticks(axes.yaxis, range(len(cases)), names)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    for heading in axes.get_xticklabels() if slanted else ():
        heading.set(rotation=30, ha="left", rotation_mode="anchor")
    return canvas.figure


def largest_difference(case: Case) -> float:
    """From the baseline, as far as it is certain. A failure beats any."""
    if any(row.status != "skipped" for row in case.untimed):
        return math.inf
    return max((max(row.speedup.low, 1 / row.speedup.high)
                for row in case.ranked if row.speedup), default=1)


def charts(run: Run, _: Looks) -> list[Chart]:
    made = []
    for topic, cases in run.topics.items():
        if not worth_a_chart(cases):
            continue
        # Later maps may be cut, so those must hold the least news.
        if len(cases) > CASES_IN_A_MAP:
            cases = sorted(cases, key=largest_difference, reverse=True)
        for first in range(0, len(cases), CASES_IN_A_MAP):
            page = cases[first:first + CASES_IN_A_MAP]
            solvers, omitted = lineup(page)
            baselines = list(dict.fromkeys(c.baseline_name for c in page))
            title = f"{topic}: speed-up over {words.listing(baselines, 3)}"
            made.append((first, Chart(
                f"speed-up {topic}", title, omitted,
                partial(draw, page, list(solvers)))))
    # Every puzzle's first map comes before any second, which may be cut.
    return [chart for _, chart in sorted(made, key=lambda pair: pair[0])]
