"""Time along a sweep."""
from functools import partial
from typing import Any

from report import words
from report.charts.canvas import (FAINT, INK, WIDTH, Canvas, fit_apart,
                                  legend_height, log_axis, set_ticks,
                                  text_width, time_tick)
from report.charts.lineup import lineup
from report.charts.looks import Looks
from report.document import Chart
from report.model import Run, Timed
from report.trends import Crossing, Point, Sweep, sweeps_in

ABOUT = ("Where the size varies, the legend gives the fitted exponent: 1 is "
         "linear growth and 2 quadratic. A ring marks where one {variant} "
         "overtakes another.")
ABOUT_STATES = (" For a puzzle n counts states, and a dotted line marks where "
                "the baseline's workspace outgrows a cache.")

MOST_CROSSINGS = 3
HEIGHT = 2.6


def about(runs: list[Run]) -> str:
    return ABOUT + ABOUT_STATES * any(case.state_count for run in runs
                                      for case in run.cases)


def lay_out_x(axes: Any, sweep: Sweep) -> None:
    """A tick at each point that has room for its name."""
    places = [point.x for point in sweep.points]
    if places[0] > 0:
        log_axis(axes, "x", places, str)
    else:
        axes.set_xscale("symlog", linthresh=places[1], linscale=0.4)
        axes.set_xlim(-0.2 * places[1], 1.25 * places[-1])
    to_share = axes.transScale + axes.transLimits
    shown: list[Point] = []
    free_from = -1.0
    for point in sweep.points:
        centre = to_share.transform((point.x, 1))[0] * (WIDTH - 1.1)
        if centre - text_width(point.name) / 2 >= free_from:
            shown.append(point)
            free_from = centre + text_width(point.name) / 2 + 0.06
    set_ticks(axes.xaxis, [p.x for p in shown], [p.name for p in shown])
    axes.grid(False, axis="x")


def draw_lines(axes: Any, sweep: Sweep,
               layers: dict[str, dict[str, Any]]) -> None:
    spanned: list[float] = []
    for label, look in layers.items():
        line = sweep.lines[label]
        places = [point.x for point in line]
        values, lows, highs = zip(*(row.time_ns.drawn
                                    for row in line.values()))
        axes.plot(places, values, **look)
        axes.vlines(places, lows, highs, look["color"], linewidth=1)
        spanned += lows + highs
    log_axis(axes, "y", spanned, time_tick)
    lay_out_x(axes, sweep)


def legend_label(sweep: Sweep, label: str, fitted: str) -> str:
    exponent = sweep.exponent(label)
    base = "n" if sweep.by_states else words.shorten(sweep.variable, 12)
    return fitted if exponent is None else f"{fitted}: {base}^{exponent:.2f}"


def mark_caches(axes: Any, sweep: Sweep, run: Run) -> None:
    counted = sweep.by_states and sweep.points[0].case.state_count
    for name, size in run.caches.items() if counted else ():
        if x := sweep.where_baseline_fills(size):
            axes.axvline(x, color=FAINT, linewidth=0.8, linestyle=":")
            axes.text(x, 1.01, f"{name}\n{words.memory(size)}", size=7.5,
                      transform=axes.get_xaxis_transform(),
                      ha="center", va="bottom", color=FAINT)


def draw(sweep: Sweep, rows: dict[str, Timed], crossings: list[Crossing],
         run: Run, looks: Looks, title: str) -> Any:
    layers = looks.layers(rows, joined=True)
    legend = {legend_label(sweep, label, fitted): layers[label] for
              label, fitted in zip(layers, fit_apart(list(layers), 3.3))}
    canvas = Canvas(title, HEIGHT + 0.75 + legend_height(list(legend)))
    axes = canvas.axes(HEIGHT, 0.9, 0.2, above=0.3)
    draw_lines(axes, sweep, layers)
    axes.set(ylabel=f"time for one {sweep.points[0].case.unit}",
             xlabel=words.shorten(sweep.variable, 40))
    axes.plot([c.x for c in crossings], [c.time_ns for c in crossings],
              "o", markersize=10, fillstyle="none", color=INK,
              markeredgewidth=0.8)
    mark_caches(axes, sweep, run)
    canvas.legend(legend)
    return canvas.figure


def caption(sweep: Sweep, crossings: list[Crossing]) -> str:
    sentences = [f"{c.winner} overtakes {c.loser} between {sweep.variable} "
                 f"{c.before.name} and {c.after.name}."
                 for c in crossings[:MOST_CROSSINGS]]
    if len(crossings) > MOST_CROSSINGS:
        more = words.plural(len(crossings) - MOST_CROSSINGS, "more crossing")
        sentences.append(f"Not marked: {more}.")
    kind = sweep.points[0].case.kind
    return " ".join(sentences) or (f"No {kind.variant} overtakes another."
                                   * (kind.is_puzzle or len(sweep.lines) > 1))


def charts(run: Run, looks: Looks) -> list[Chart]:
    made = []
    for sweep in sweeps_in(run):
        solvers, omitted = lineup([point.case for point in sweep.points],
                                  list(sweep.steep)[:2])
        rows = {label: next(iter(sweep.lines[label].values()))
                for label in solvers if len(sweep.lines.get(label, ())) > 1}
        if not rows:
            continue
        crossings = sweep.crossings(list(rows))
        title = f"{sweep.title} by {sweep.variable}"
        made.append(Chart(
            f"scaling {title}", title,
            f"{caption(sweep, crossings)} {omitted}".strip(),
            partial(draw, sweep, rows, crossings[:MOST_CROSSINGS], run,
                    looks)))
    return made
