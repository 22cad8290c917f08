"""The profiles that were saved in a run's folder."""
from __future__ import annotations

import zlib
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Iterator

import matplotlib
from matplotlib.collections import PolyCollection

from report import words
from report.charts.canvas import Canvas, fit
from report.charts.looks import Looks
from report.document import Chart
from report.model import BadInput, Run, printable

ABOUT = ("Each box is a function, standing on its caller, and as wide as its "
         "share of the samples or of the bytes allocated. Inlined functions "
         "have boxes too.")

WIDTH = 10.4
ROW_HEIGHT = 0.22
DEEPEST = 40
NARROWEST_SHARE = 0.001


@dataclass
class Frame:
    weight: int = 0
    callees: dict[str, Frame] = field(default_factory=dict)


def read_folded(path: Path) -> Frame:
    root = Frame()
    text = path.read_text(encoding="utf-8", errors="replace")
    for number, line in enumerate(text.splitlines(), 1):
        stack, _, weight = line.rpartition(" ")
        if not (stack and weight.isdecimal()):
            raise BadInput(f"{path}:{number}: expected a stack and a count")
        frame = root
        root.weight += int(weight)
        for name in stack.split(";")[:DEEPEST]:
            frame = frame.callees.setdefault(printable(name), Frame())
            frame.weight += int(weight)
    return root


def boxes(frame: Frame, total: int, x: float = 0,
          level: int = 0) -> Iterator[tuple[str, float, float, int]]:
    for name, callee in sorted(frame.callees.items()):
        share = callee.weight / total
        if share >= NARROWEST_SHARE:
            yield name, x, share, level
            yield from boxes(callee, total, x, level + 1)
        x += share


def draw(root: Frame, title: str) -> Any:
    placed = list(boxes(root, root.weight or 1))
    levels = 1 + max((level for *_, level in placed), default=0)
    canvas = Canvas(title, ROW_HEIGHT * levels + 0.1, WIDTH)
    axes = canvas.axes(ROW_HEIGHT * levels, 0.08, 0.08)
    axes.add_collection(PolyCollection(
        [[(x, y), (x + share, y), (x + share, y + 1), (x, y + 1)]
         for _, x, share, y in placed],
        facecolors=[matplotlib.colormaps["YlOrBr"](
            0.2 + zlib.crc32(name.encode()) % 32 / 100)
            for name, *_ in placed], edgecolors="white", linewidths=0.7))
    for name, x, share, y in placed:
        if (room := share * WIDTH - 0.12) > 0.35:
            axes.text(x + 0.004, y + 0.45, fit(name, room), va="center")
    axes.set(xlim=(0, 1), ylim=(0, levels))
    axes.set_axis_off()
    return canvas.figure


def heaviest(root: Frame) -> str:
    """Follows the widest box upward, to the last with a tenth of it all."""
    steps, frame = [], root
    while frame.callees:
        name, frame = max(frame.callees.items(), key=lambda c: c[1].weight)
        if frame.weight * 10 < root.weight or not root.weight:
            break
        steps.append(f"{name} ({frame.weight / root.weight:.0%})")
    return f"Heaviest path: {' → '.join(steps[1:])}." if steps[1:] else ""


def charts(run: Run, _: Looks) -> list[Chart]:
    made = []
    for path in sorted(run.folder.rglob("*.folded")):
        heading = path.with_suffix(".txt")
        title = words.shorten(printable(
            heading.read_text(encoding="utf-8", errors="replace").strip()
            if heading.is_file() else path.stem), 300)
        root = read_folded(path)
        made.append(Chart(f"flame {path.parent.name} {path.stem}", title,
                          heaviest(root), partial(draw, root)))
    return made
