"""A gate: every benchmark's change, with its interval, in one chart."""
import math
from functools import partial
from typing import Any

from report import words
from report.charts.canvas import (FAINT, GRID, INK, WIDTH, Canvas, fit_apart,
                                  set_ticks, text_width)
from report.charts.looks import FASTER, SLOWER, UNSURE
from report.document import Chart
from report.model import Comparison, Verdict, group

COLOURS = {"slower": SLOWER, "inconclusive": UNSURE, "same": FAINT,
           "faster": FASTER}

# Rows go into columns side by side, so that a hundred fit one screen.
ROWS_IN_A_COLUMN = 30
MOST_COLUMNS = 3
COLUMN_WIDTH = 3.7
MOST_NAMED = 210
UNNAMED_HEIGHT = 5.0
ROW_HEIGHT = 0.135
NAME_WIDTH = 1.9
SMALL = 0.8  # of the usual size of type

LINEAR_UP_TO = 0.1
TICK_WIDTH = 0.42
# In percent, with those first that are most wanted.
TICKS = (0, 100, -50, 10, -10, 1000, -90, 10000, -99, 50, 25, -25, 300, -75,
         5, -5, 2, -2, 1, -1)


def place(row: Verdict) -> float:
    """From the largest slowdown down. A row may have no change at all."""
    if row.ratio:
        return -row.ratio.value
    return math.inf if row.passes else -math.inf


def name_of(row: Verdict) -> str:
    """With as much of its label as there is room for."""
    label = row.label.split()
    first = [word for word in label[:1] if not word.isdecimal()]
    names = (" ".join([row.name, *kept]) for kept in (label, first))
    return next((name for name in names
                 if SMALL * text_width(name[:200]) <= NAME_WIDTH), row.name)


def x_of(ratio: float) -> float:
    """Linear near no change and logarithmic beyond, so that one huge change
    leaves room to see the small ones."""
    return math.asinh(math.log(min(max(ratio, 1e-9), 1e9)) / LINEAR_UP_TO)


def lay_out_x(axes: Any, rows: list[Verdict], inches: float) -> None:
    ends = [end for row in rows if row.ratio for end in row.ratio
            if 0 < end < math.inf]
    widest = 1.01 + min(row.threshold for row in rows)
    low, high = (x_of(end([*ends, widest, 1 / widest])) for end in (min, max))
    room = 0.05 * (high - low)
    axes.set_xlim(low - room, high + room)
    ticks: dict[float, str] = {}
    for percent in TICKS:
        x = x_of(1 + percent / 100)
        has_room = all(abs(x - other) > TICK_WIDTH / inches * (high - low)
                       for other in ticks)
        if has_room and low - room <= x <= high + room:
            ticks[x] = f"{percent:+}%" if percent else "0"
    set_ticks(axes.xaxis, list(ticks), list(ticks.values()))
    axes.grid(axis="x")
    axes.axvline(0, color=INK, linewidth=0.7)
    axes.tick_params(labelsize=7.2)


def draw_rows(axes: Any, rows: list[Verdict], named: bool) -> None:
    places = range(len(rows))
    edges = [y + half for y in places for half in (-0.5, 0.5)]
    limits = [row.threshold for row in rows for _ in range(2)]
    axes.fill_betweenx(edges, [x_of(1 - limit) for limit in limits],
                       [x_of(1 + limit) for limit in limits], color=GRID,
                       linewidth=0, zorder=0)
    rated = ((y, row.verdict, row.ratio) for y, row in enumerate(rows)
             if row.ratio)
    for verdict, found in group(rated, lambda each: each[1]).items():
        ys, colour = [y for y, _, _ in found], COLOURS.get(verdict, FAINT)
        values, lows, highs = zip(*(map(x_of, ratio) for *_, ratio in found))
        axes.hlines(ys, lows, highs, colour, linewidth=1.2 if named else 0.5)
        axes.plot(values, ys, "o", color=colour, markersize=3 if named else 2)
    for y, row in enumerate(rows):
        if named and not row.ratio:
            axes.text(0.98, y, row.verdict, ha="right", va="center", size=7,
                      transform=axes.get_yaxis_transform(),
                      color=FAINT if row.passes else SLOWER)


def draw(rows: list[Verdict], title: str) -> Any:
    named = len(rows) <= MOST_NAMED
    columns = min(math.ceil(len(rows) / ROWS_IN_A_COLUMN),
                  MOST_COLUMNS if named else 1)
    length = math.ceil(len(rows) / columns)
    height = max(ROW_HEIGHT * length, 0.5) if named else UNNAMED_HEIGHT
    width = COLUMN_WIDTH if columns > 1 else WIDTH
    names = fit_apart([name_of(row) for row in rows],
                      NAME_WIDTH / SMALL) if named else []
    margin = 0.2 + SMALL * max(map(text_width, names), default=0)
    legend = {verdict: {"color": colour, "marker": "o", "markersize": 3}
              for verdict, colour in COLOURS.items()
              if any(row.verdict == verdict and row.ratio for row in rows)}
    canvas = Canvas(title, height + 0.6, columns * width)
    for column in range(columns):
        own = slice(column * length, (column + 1) * length)
        axes = canvas.axes(height, column * width + margin,
                           (columns - 1 - column) * width + 0.2,
                           above=-height * (column > 0))
        lay_out_x(axes, rows[own], width - margin - 0.2)
        draw_rows(axes, rows[own], named)
        axes.set_ylim(length - 0.5, -0.5)
        set_ticks(axes.yaxis, range(len(names[own])), names[own])
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_color(GRID)
    canvas.legend(legend, columns=len(legend))
    return canvas.figure


def charts(comparison: Comparison) -> list[Chart]:
    rows = sorted((row for row in comparison.rows if not row.is_aside),
                  key=place)
    if not any(row.ratio for row in rows):
        return []
    caption = ("A dot is a benchmark's change and its line the interval. "
               "Right is worse. The grey band is within the threshold, and "
               "the scale is stretched near 0.")
    if len(rows) > MOST_NAMED:
        rows = [row for row in rows if row.ratio]
        caption += " The tables have the names, and any without a change."
    elif len(rows) > ROWS_IN_A_COLUMN:
        caption += " Each column has its own scale."
    return [Chart("changes",
                  f"Change in {words.MEASURES[comparison.unit][0]}, from the "
                  "base to the new side", caption, partial(draw, rows))]
