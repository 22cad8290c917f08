"""The flame graphs that `profile` saved in a run's folder."""
import re
from functools import partial
from pathlib import Path

from report import words
from report.charts.canvas import Image
from report.charts.looks import Looks
from report.document import Chart
from report.model import BadInput, Run, Verdict, printable

ABOUT = ("Each box is a function, standing on its caller, and as wide as its "
         "share of the samples or of the bytes allocated.")
ABOUT_SLOWDOWNS = ("Each box is a function, standing on its caller, and as "
                   "wide as its share of the new side's time. Red marks "
                   "where the time was lost.")


def read(path: Path, _: str) -> Image:
    svg = path.read_bytes()
    size = re.match(rb'<svg [^>]*width="(\d+)" height="(\d+)"', svg)
    if not size or not svg.rstrip().endswith(b"</svg>"):
        raise BadInput(f"{path}:1: this is not a whole flame graph")
    return Image(svg, b"", int(size[1]), int(size[2]))


def of_slowdown(run: Run, row: Verdict) -> Chart:
    path = run.folder.parent / row.flame_graph
    return Chart(f"flame {path.parent.name} {path.stem}", row.name, "",
                 partial(read, path), file=row.flame_graph)


def charts(run: Run, _: Looks) -> list[Chart]:
    profiles = [path for path in sorted(run.folder.rglob("*.svg"))
                if path.with_suffix(".folded").is_file()]
    return [Chart(f"flame {path.parent.name} {path.stem}",
                  words.shorten(printable(path.stem), 300), "",
                  partial(read, path))
            for path in profiles]
