"""One case: each solver's time with its interval and its rounds."""
from functools import partial
from typing import Any

from report import words
from report.charts.canvas import (FAINT, GRID, WIDTH, Canvas, fit, fit_apart,
                                  log_axis, set_ticks, text_width, time_tick)
from report.charts.looks import Looks
from report.document import Chart
from report.model import Case, Row, Run, Timed, group, kind_of

MOST_ROWS = 20
ROW_HEIGHT = 0.34
LABEL_WIDTH = 1.45
LONGEST_TITLE = 50  # any longer may be cut, so the caption repeats it

# The name of a row's run is empty where there is only one.
Bar = tuple[str, Case, Row]


def about(runs: list[Run]) -> str:
    compared = kind_of(runs).has_instances or any(
        row.speedup for run in runs for case in run.cases
        for row in case.ranked)
    figures = ("stand the time and the speed-up, each with" if compared
               else "stands the time, with")
    remembers = any(row.later_call_ns for run in runs for case in run.cases
                    for row in case.ranked)
    return ("A marker is the time, its bar the 95% interval, and the "
            f"faint ticks under it the single rounds. Beside it {figures} "
            "its interval."
            + " For code that keeps state, the marker is a first call and "
            "the ticks are later calls." * remembers)


def draw_row(axes: Any, y: float, case: Case, row: Row, looks: Looks) -> None:
    beside = partial(axes.text, 1.03, transform=axes.get_yaxis_transform(),
                     va="center", size=8.5)
    if not isinstance(row, Timed):
        beside(y, row.status, weight="bold")
        return
    colour = looks.colours[row.variant]
    value, low, high = row.time_ns
    axes.vlines(row.restart_ns, y + 0.2, y + 0.38, colour, alpha=0.4,
                linewidth=0.7)
    if row.time_ns.bounded:
        axes.plot([low, high], [y, y], color=colour, marker="|", markersize=8)
    axes.plot([value], [y], **looks.point(row))
    beside(y - 0.2 * (case.kind.has_instances or bool(row.speedup)),
           words.time_with_ends(row.time_ns))
    if row.speedup:
        beside(y + 0.22, "baseline" if row is case.baseline
               else words.ratio_with_ends(row.speedup), color=FAINT)


def labels_of(bars: list[Bar]) -> list[str]:
    isas = group((row for *_, row in bars), lambda row: row.variant)
    return [f"{row.variant} ({row.isa})"
            if len({other.isa for other in isas[row.variant]}) > 1
            else row.label for *_, row in bars]


def draw(bars: list[Bar], labels: list[str], looks: Looks,
         title: str) -> Any:
    # A long command gets a line of its own, above its bar.
    above = not bars[0][1].kind.has_instances and any(
        fit(label, LABEL_WIDTH) != label for label in labels)
    fitted = fit_apart(labels, WIDTH - 0.3 if above else LABEL_WIDTH)
    lines = [list(filter(None, ["" if above else label, run]))
             for label, run in zip(fitted, fit_apart(
                 [run for run, *_ in bars], LABEL_WIDTH))]
    left = max((text_width(text) for texts in lines for text in texts),
               default=0) + 0.2
    pitch = 1.6 if above else 1
    height = ROW_HEIGHT * pitch * len(bars)
    canvas = Canvas(title, height + 0.5)
    axes = canvas.axes(height, left, right=1.6)
    places = [pitch * number for number in range(len(bars))]
    for y, label, (_, case, row) in zip(places, fitted, bars):
        draw_row(axes, y, case, row, looks)
        if above:
            axes.text((0.2 - left) / (WIDTH - left - 1.6), y - 0.66, label,
                      transform=axes.get_yaxis_transform(), va="center",
                      bbox={"color": "white", "pad": 1})
    times = [ns for _, _, row in bars if isinstance(row, Timed)
             for ns in (*row.time_ns.drawn, *row.restart_ns)]
    if times:
        log_axis(axes, "x", times, time_tick, most=4)
        axes.set_xlabel(f"time for one {bars[0][1].unit}")
    else:
        set_ticks(axes.xaxis, [], [])
    axes.set_ylim(places[-1] + 0.5, 0.5 - pitch)
    set_ticks(axes.yaxis, places, list(map("\n".join, lines)))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_color(GRID)
    return canvas.figure


def caption(cases: list[tuple[Run, Case]], rows: int, several: bool) -> str:
    sentences = [f"The first {MOST_ROWS} of {rows} rows."] * (rows > MOST_ROWS)
    first = cases[0][1]
    if not first.kind.has_instances and len(first.title) > LONGEST_TITLE:
        sentences.insert(0, f"{first.title}.")
    for run, case in cases:
        where = f" in {run.label}" * several
        ties = [f"{a.label} with {b.label}" for a, b in
                zip(case.ranked, case.ranked[1:MOST_ROWS]) if a.ties(b)]
        if ties and len(case.rows) <= MOST_ROWS:
            sentences.append(f"Tied{where}: {words.listing(ties)}.")
    return " ".join(sentences)


def stacked(cases: list[Case], looks: Looks) -> list[Chart]:
    """Cases of one row each, all of the same variant, as a chart's rows."""
    pages = [cases[first:first + MOST_ROWS]
             for first in range(0, len(cases), MOST_ROWS)]
    return [Chart(f"cases {page[0].topic}", page[0].rows[0].label, "",
                  partial(draw, [("", case, case.rows[0]) for case in page],
                          [case.title for case in page], looks))
            for page in pages if any(case.ranked for case in page)]


def charts(runs: list[Run], looks: Looks) -> list[Chart]:
    made, several = [], len(runs) > 1
    lone = group((case for run in runs for case in run.cases
                  if len(case.rows) == 1 and not case.is_process
                  and not (several or case.kind.has_instances)),
                 lambda case: (case.topic, case.rows[0].label))
    done = set()
    for alike in lone.values():
        if len(alike) > 1:
            made += stacked(alike, looks)
            done.update(alike)
    for cases in group(((run, case) for run in runs for case in run.cases
                        if case not in done and not case.is_process),
                       lambda pair: pair[1].key).values():
        case = cases[0][1]
        if not (case.kind.has_instances or any(c.ranked for _, c in cases)):
            continue
        solvers = group(((run.label * several, case, row)
                         for run, case in cases
                         for row in (*case.ranked, *case.untimed)),
                        lambda bar: bar[2].label)
        bars = [bar for same in solvers.values() for bar in same]
        if case.key.pair:
            bars.sort(key=lambda bar: bar[2].side)
        shown = bars[:MOST_ROWS]
        made.append(Chart(
            f"case {case.topic} {case.name}", case.title,
            caption(cases, len(bars), several),
            partial(draw, shown, labels_of(shown), looks)))
    return made
