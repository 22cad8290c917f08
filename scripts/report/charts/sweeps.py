"""Time or throughput along a sweep."""
from functools import partial
from typing import Any, Callable, NamedTuple

from report import words
from report.charts.canvas import (FAINT, INK, WIDTH, Canvas, fit_apart,
                                  legend_height, log_axis, set_ticks,
                                  text_width, time_tick)
from report.charts.lineup import lineup
from report.charts.looks import Looks
from report.document import Chart
from report.model import Interval, Run, Timed
from report.trends import Crossing, Point, Sweep, between, sweeps_in

ABOUT = ("Where the size varies, the legend gives the fitted exponent: 1 is "
         "linear growth and 2 quadratic. It leaves out the fixed cost of a "
         "call, and is missing where the sizes are too few or too small for "
         "that. A ring marks where one {variant} overtakes another.")
ABOUT_STATES = (" For a puzzle n counts states, and a dotted line marks where "
                "the baseline's workspace outgrows a cache.")
ABOUT_THROUGHPUT = ("Higher is faster. Bars are 95% intervals, and a ring "
                    "marks where the fastest {variant} changes.")

MOST_CROSSINGS = 3
HEIGHT = 2.6
# Rates whose amounts for a call differ by more do not rank as the times do.
SAME_AMOUNT = 1.02


class Plot(NamedTuple):
    """What one chart shows of a sweep."""
    lines: dict[str, dict[Point, Interval]]
    quantity: str
    tick: Callable[[float], str]
    rings: list[Crossing]
    exponents: dict[str, float]


def about(runs: list[Run]) -> str:
    return ABOUT + ABOUT_STATES * any(case.state_count for run in runs
                                      for case in run.cases)


def lay_out_x(axes: Any, sweep: Sweep, inches: float) -> None:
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
        centre = to_share.transform((point.x, 1))[0] * inches
        if centre - text_width(point.name) / 2 >= free_from:
            shown.append(point)
            free_from = centre + text_width(point.name) / 2 + 0.06
    set_ticks(axes.xaxis, [p.x for p in shown], [p.name for p in shown])
    axes.grid(False, axis="x")


def draw_lines(axes: Any, plot: Plot,
               layers: dict[str, dict[str, Any]]) -> None:
    spanned: list[float] = []
    for label, look in layers.items():
        line = plot.lines[label]
        places = [point.x for point in line]
        values, lows, highs = zip(*(figure.drawn for figure in line.values()))
        axes.plot(places, values, **look)
        axes.vlines(places, lows, highs, look["color"], linewidth=1)
        spanned += lows + highs
    log_axis(axes, "y", spanned, plot.tick)


def draw_rings(axes: Any, plot: Plot) -> None:
    for ring in plot.rings:
        line = plot.lines[ring.winner]
        y = between(line[ring.left].value, line[ring.right].value, ring.part)
        axes.plot(ring.x, y, "o", markersize=10, fillstyle="none", color=INK,
                  markeredgewidth=0.8)


def legend_label(sweep: Sweep, exponent: float | None, fitted: str) -> str:
    base = "n" if sweep.is_by_size else words.shorten(sweep.variable, 12)
    return fitted if exponent is None else f"{fitted}: {base}^{exponent:.2f}"


def mark_caches(axes: Any, sweep: Sweep, run: Run) -> None:
    counted = sweep.is_by_size and sweep.points[0].case.state_count
    for name, size in run.caches.items() if counted else ():
        if x := sweep.where_baseline_fills(size):
            axes.axvline(x, color=FAINT, linewidth=0.8, linestyle=":")
            axes.text(x, 1.01, f"{name}\n{words.memory(size)}", size=7.5,
                      transform=axes.get_xaxis_transform(),
                      ha="center", va="bottom", color=FAINT)


def draw(sweep: Sweep, plot: Plot, run: Run, looks: Looks, title: str) -> Any:
    layers = looks.layers({label: next(iter(sweep.lines[label].values()))
                           for label in plot.lines}, joined=True)
    legend = {
        legend_label(sweep, plot.exponents.get(label), fitted): layers[label]
        for label, fitted in zip(layers, fit_apart(list(layers), 3.3))}
    canvas = Canvas(title, HEIGHT + 0.75 + legend_height(list(legend)))
    left = max(0.9, 0.45 + text_width(plot.tick(500e6)))
    axes = canvas.axes(HEIGHT, left, 0.2, above=0.3)
    draw_lines(axes, plot, layers)
    lay_out_x(axes, sweep, WIDTH - left - 0.2)
    axes.set(ylabel=plot.quantity, xlabel=words.shorten(sweep.variable, 40))
    draw_rings(axes, plot)
    mark_caches(axes, sweep, run)
    canvas.legend(legend)
    return canvas.figure


def lines_of(sweep: Sweep, figure_of: Callable[[Timed], Interval | None]
             ) -> tuple[dict[str, dict[Point, Interval]], str]:
    """Those of two points or more, and a sentence on any left out."""
    shown, omitted = lineup([point.case for point in sweep.points],
                            list(sweep.steep)[:2])
    lines = {label: {point: figure
                     for point, row in sweep.lines.get(label, {}).items()
                     if (figure := figure_of(row))} for label in shown}
    return ({label: line for label, line in lines.items() if len(line) > 1},
            omitted)


def tell(sweep: Sweep, crossings: list[Crossing]) -> list[str]:
    sentences = list(map(sweep.tell, crossings[:MOST_CROSSINGS]))
    if len(crossings) > MOST_CROSSINGS:
        more = words.plural(len(crossings) - MOST_CROSSINGS, "more crossing")
        sentences.append(f"Not marked: {more}.")
    return sentences


def time_chart(sweep: Sweep, run: Run, looks: Looks) -> Chart | None:
    lines, omitted = lines_of(sweep, lambda row: row.time_ns)
    if not lines:
        return None
    case, crossings = sweep.points[0].case, sweep.crossings(list(lines))
    sentences = tell(sweep, crossings)
    if not crossings and (case.kind.has_instances or len(sweep.lines) > 1):
        sentences.append(f"No {case.kind.variant} overtakes another.")
    plot = Plot(lines, f"time for one {case.unit}", time_tick,
                crossings[:MOST_CROSSINGS], sweep.exponents)
    return Chart(f"scaling {sweep.title} by {sweep.variable}",
                 f"{sweep.title}: time by {sweep.variable}",
                 " ".join([*sentences, omitted]).strip(),
                 partial(draw, sweep, plot, run, looks))


def amounts_differ(sweep: Sweep) -> bool:
    for point in sweep.points:
        amounts = [row.throughput.per_second.value * row.time_ns.value
                   for row in point.case.ranked if row.throughput]
        if amounts and max(amounts) > SAME_AMOUNT * min(amounts):
            return True
    return False


def throughput_chart(sweep: Sweep, run: Run, looks: Looks) -> Chart | None:
    of = sweep.throughput_of

    def rate(row: Timed) -> Interval | None:
        if row.throughput and row.throughput.of == of:
            return row.throughput.per_second
        return None

    lines, omitted = lines_of(sweep, rate)
    if not lines:
        return None
    drawn = [c for c in sweep.crossovers
             if {c.left, c.right} <= lines.get(c.winner, {}).keys()]
    sentences = tell(sweep, drawn)
    if amounts_differ(sweep):
        sentences.append(f"The lines count different numbers of {of} for the "
                         "same work, so the highest need not take least time.")
    plot = Plot(lines, "throughput", partial(words.rate, of, trim=True),
                drawn[:MOST_CROSSINGS], {})
    title = f"{sweep.title}: throughput by {sweep.variable}"
    return Chart(f"throughput {sweep.title} by {sweep.variable}", title,
                 " ".join([*sentences, omitted]).strip(),
                 partial(draw, sweep, plot, run, looks))


def charts(make: Callable[[Sweep, Run, Looks], Chart | None], run: Run,
           looks: Looks) -> list[Chart]:
    return [chart for sweep in sweeps_in(run)
            if (chart := make(sweep, run, looks))]


times = partial(charts, time_chart)
throughputs = partial(charts, throughput_chart)
