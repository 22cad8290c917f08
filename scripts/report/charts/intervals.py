"""One case: each solver's time with its interval and its restarts."""
from functools import partial
from typing import Any

from report import words
from report.charts.canvas import (FAINT, GRID, Canvas, fit, log_axis,
                                  set_ticks, text_width, time_tick)
from report.charts.looks import Looks
from report.document import Chart
from report.model import Case, Row, Run, Timed, group

ABOUT = ("A marker is the median time, its bar the 95% interval, and the "
         "faint ticks under it the single restarts. Beside it stand the time "
         "and the speed-up, each with its interval. Where a bar is hidden, "
         "it is narrower than the marker.")

MOST_ROWS = 32
ROW_HEIGHT = 0.34

# The name of a row's run is empty where there is only one.
Entry = tuple[str, Case, Row]


def draw_row(axes: Any, y: int, case: Case, row: Row, looks: Looks) -> None:
    beside = partial(axes.text, 1.03, transform=axes.get_yaxis_transform(),
                     va="center", size=8.5)
    if not isinstance(row, Timed):
        beside(y, row.status, weight="bold")
        return
    colour = looks.colours[row.solver]
    value, low, high = row.time_ns
    axes.vlines(row.restart_ns, y + 0.2, y + 0.38, colour, alpha=0.4,
                linewidth=0.7)
    axes.plot([low, high], [y, y], color=colour, marker="|", markersize=8)
    axes.plot([value], [y], **looks.point(row))
    beside(y - 0.2, words.time_with_ends(row.time_ns))
    if row.speedup:
        beside(y + 0.22, "baseline" if row is case.baseline
               else words.ratio_with_ends(row.speedup), color=FAINT)


def draw(entries: list[Entry], looks: Looks, title: str) -> Any:
    def label(row: Row) -> str:
        isas = {other.isa for *_, other in entries
                if other.solver == row.solver}
        return f"{row.solver} ({row.isa})" if len(isas) > 1 else row.label

    lines = [[fit(text, 1.45) for text in (label(row), run) if text]
             for run, _, row in entries]
    left = max(text_width(text) for texts in lines for text in texts) + 0.2
    canvas = Canvas(title, ROW_HEIGHT * len(entries) + 0.5)
    axes = canvas.axes(ROW_HEIGHT * len(entries), left, right=1.6)
    for y, (_, case, row) in enumerate(entries):
        draw_row(axes, y, case, row, looks)
    times = [ns for _, _, row in entries if isinstance(row, Timed)
             for ns in (*row.time_ns, *row.restart_ns)]
    if times:
        log_axis(axes, "x", times, time_tick, most=4)
        axes.set_xlabel(f"time for one {entries[0][1].unit}")
    else:
        set_ticks(axes.xaxis, [], [])
    axes.set_ylim(len(entries) - 0.5, -0.5)
    set_ticks(axes.yaxis, range(len(entries)), list(map("\n".join, lines)))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_color(GRID)
    return canvas.figure


def caption(cases: list[tuple[str, Case]], rows: int) -> str:
    sentences = [f"The first {MOST_ROWS} of {rows} rows."] * (rows > MOST_ROWS)
    for run, case in cases:
        ties = [f"{a.label} with {b.label}" for a, b in
                zip(case.ranked, case.ranked[1:MOST_ROWS]) if a.ties(b)]
        if ties:
            where = f" in {run}" if run else ""
            sentences.append(f"Tied{where}: {words.listing(ties)}.")
    return " ".join(sentences)


def charts(runs: list[Run], looks: Looks) -> list[Chart]:
    made = []
    for cases in group(((run.label * (len(runs) > 1), case) for run in runs
                        for case in run.cases),
                       lambda pair: pair[1].key).values():
        solvers = group(((run, case, row) for run, case in cases
                         for row in (*case.ranked, *case.untimed)),
                        lambda entry: entry[2].label)
        entries = [entry for same in solvers.values() for entry in same]
        case = cases[0][1]
        made.append(Chart(
            f"case {case.key.puzzle} {case.name}", case.title,
            caption(cases, len(entries)),
            partial(draw, entries[:MOST_ROWS], looks)))
    return made
