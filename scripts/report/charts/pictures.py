"""One small instance of each family, from the marks that its puzzle gave."""
from functools import partial
from typing import Any

from matplotlib.collections import PolyCollection

from report.charts.canvas import GRID, INK, Canvas
from report.charts.looks import COLOURS
from report.document import Chart
from report.model import Picture, group

SIDE = 2.1
FILLS = {"blocked": "#444444", "path": "#f9ef9a"}
ARROWS = {"forward": COLOURS[0], "backward": COLOURS[1]}
ENDS = {"start": "o", "end": "s"}


def about(pictures: list[Picture]) -> str:
    legends = {picture.puzzle: picture.legend for picture in pictures}
    return " ".join([
        "A small instance of each family, with a shortest path in yellow "
        "from the ring to the square.",
        *(f"{puzzle.capitalize()}: {text}" for puzzle, text in legends.items())
    ])


def square(x: float, y: float) -> list[tuple[float, float]]:
    return [(x - .5, y - .5), (x + .5, y - .5), (x + .5, y + .5),
            (x - .5, y + .5)]


def draw(picture: Picture, title: str) -> Any:
    canvas = Canvas(title, SIDE + 0.05, width=SIDE + 0.16)
    axes = canvas.axes(SIDE, 0.08, 0.08, above=-0.05)
    edges = [line - 0.5 for line in range(picture.side + 1)]
    for rule in axes.hlines, axes.vlines:
        rule(edges, edges[0], edges[-1], GRID, linewidth=0.7, clip_on=False)
    for ink, marks in group(picture.marks, lambda mark: mark[0]).items():
        _, xs, ys, to_xs, to_ys = zip(*marks)
        if ink in FILLS:
            axes.add_collection(PolyCollection(
                list(map(square, xs, ys)), facecolors=FILLS[ink], zorder=0))
        elif ink in ARROWS:
            axes.quiver(xs, ys, [b - a for a, b in zip(xs, to_xs)],
                        [b - a for a, b in zip(ys, to_ys)], angles="xy",
                        scale_units="xy", scale=1, color=ARROWS[ink],
                        width=0.007, headwidth=5, zorder=3)
        else:
            axes.plot(xs, ys, ENDS[ink], markersize=120 / picture.side,
                      fillstyle="none", color=INK, markeredgewidth=1.4,
                      zorder=4)
    axes.set(xlim=(edges[0], edges[-1]), ylim=(edges[-1], edges[0]))
    axes.set_axis_off()
    return canvas.figure


def charts(pictures: list[Picture]) -> list[Chart]:
    made = []
    for picture in pictures:
        title = f"{picture.puzzle} {picture.family}"
        params = f" ({picture.params})" if picture.params else ""
        made.append(Chart(
            f"family {title}", title,
            f"{picture.summary.capitalize()}{params}. At size {picture.size}, "
            f"this one's answer is {picture.answer}.",
            partial(draw, picture)))
    return made
