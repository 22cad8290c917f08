"""Figures of one style, and their SVG and PNG.

Charts are narrow, so that their text can still be read on a phone. Margins
are given in inches, since matplotlib's own layout would draw each one twice.
"""
import io
import math
import os
import re
import warnings
from typing import Any, Callable, NamedTuple, Sequence

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FixedFormatter, FixedLocator, NullLocator
from PIL import Image as Bitmap

from report import words
from report.document import Chart
from report.model import group

WIDTH = 5.2
PAGE_DPI = 96
FONT_SIZE = 9
INK, FAINT, GRID = "#222222", "#666666", "#e4e4e4"

matplotlib.rcParams.update({
    "font.size": FONT_SIZE, "font.family": ["DejaVu Sans", "sans-serif"],
    "font.sans-serif": ["Verdana", "DejaVu Sans"],
    "text.color": INK, "axes.edgecolor": FAINT, "grid.color": GRID,
    "axes.spines.top": False, "axes.spines.right": False,
    "axes.axisbelow": True, "figure.dpi": 150,
    "text.parse_math": False,  # a user's $ is a dollar sign
    "svg.fonttype": "none", "svg.hashsalt": "puzzlelab",
})


class Image(NamedTuple):
    svg: bytes
    png: bytes  # empty for a flame graph
    width: int
    height: int


class Canvas:
    """A figure whose parts are stacked from the top down."""

    def __init__(self, title: str, height: float, width: float = WIDTH):
        self.width, self.height = width, height + 0.4
        self.used = 0.4
        self.figure = Figure(figsize=(self.width, self.height))
        self.figure.text(0.08 / width, 1 - 0.1 / self.height,
                         fit(title, width - 0.2, 1.25), va="top",
                         weight="bold", size=FONT_SIZE + 0.5)

    def axes(self, height: float, left: float = 0.8, right: float = 0.25,
             above: float = 0) -> Any:
        self.used += above + height
        return self.figure.add_axes((
            left / self.width, 1 - self.used / self.height,
            1 - (left + right) / self.width, height / self.height))

    def legend(self, looks: dict[str, dict[str, Any]],
               columns: int = 0) -> None:
        """At the foot, in the room that legend_height gives."""
        room = WIDTH / legend_columns(list(looks)) - 0.6
        self.figure.legend(
            [Line2D([], [], **look) for look in looks.values()],
            [" " + label for label in fit_apart(list(looks), room)],
            ncol=columns or legend_columns(list(looks)),
            loc="lower center", frameon=False,
            handletextpad=0.2, columnspacing=1.2, borderaxespad=0.2)


def legend_columns(labels: Sequence[str]) -> int:
    widest = max(text_width(label[:200]) for label in labels)
    return next((n for n in (3, 2) if widest < WIDTH / n - 0.6), 1)


def legend_height(labels: Sequence[str]) -> float:
    return 0.1 + 0.19 * math.ceil(len(labels) / legend_columns(labels))


def text_width(text: str) -> float:
    width, _, _ = text_to_path.get_text_width_height_descent(
        text, FontProperties(size=FONT_SIZE), ismath=False)
    return float(width) / 72


def fit(text: str, inches: float, scale: float = 1) -> str:
    text = words.shorten(text, 200)
    most = len(text)
    while most > 3 and scale * text_width(words.shorten(text, most)) > inches:
        most -= 2
    return words.shorten(text, most)


def differences(texts: list[str], keep: int) -> list[str]:
    """Each text's opening, and the part that differs with its surroundings."""
    start = len(os.path.commonprefix(texts))
    end = len(os.path.commonprefix([text[start:][::-1] for text in texts]))
    cut = [text[:keep - end] + "…" if end > keep else text for text in texts]
    return [f"{text[:keep]}…{text[start - keep:]}" if start > 2 * keep
            else text for text in cut]


def fit_apart(texts: Sequence[str], inches: float) -> list[str]:
    """Like fit, but texts that differ still do, if only by a number."""
    fitted = {text: fit(text, inches) for text in texts}
    for twins in group(fitted, fitted.__getitem__).values():
        if len(twins) > 1:
            for text, rest in zip(twins, differences(twins, int(3 * inches))):
                fitted[text] = fit(rest, inches)
    if len(set(fitted.values())) < len(fitted):
        fitted = {text: f"#{number} {fit(label, inches - 0.3)}"
                  for number, (text, label) in enumerate(fitted.items(), 1)}
    return [fitted[text] for text in texts]


def set_ticks(axis: Any, places: Sequence[float],
              labels: Sequence[str]) -> None:
    axis.set_major_locator(FixedLocator(places))
    axis.set_major_formatter(FixedFormatter(labels))
    axis.set_minor_locator(NullLocator())


def round_numbers(low: float, high: float, most: int,
                  base: int) -> list[float]:
    """The finest series of round numbers that has at most `most` in range."""
    powers = range(math.floor(math.log(low, base)),
                   math.ceil(math.log(high, base)) + 1)
    fine = ((1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 4, 5, 6, 7, 8, 9),
            (1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3)) if base == 10 else ()
    series = [[step * float(base) ** power for power in powers
               for step in steps] for steps in fine]
    series += [[float(base) ** power for power in powers if power % gap == 0]
               for gap in range(1, 60)]
    within = ([tick for tick in ticks if low <= tick <= high]
              for ticks in series)
    return next(ticks for ticks in within if len(ticks) <= most)


def log_axis(axes: Any, which: str, values: Sequence[float],
             show: Callable[[float], str], most: int = 6,
             base: int = 10, unit: float = 1) -> None:
    """Spans the values, with a little room. Ticks are round in `unit`."""
    room = max((max(values) / min(values)) ** 0.06, 1.2 if base == 10 else 2)
    low, high = min(values) / room, max(values) * room
    axes.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
    ticks = [unit * tick
             for tick in round_numbers(low / unit, high / unit, most, base)]
    set_ticks(getattr(axes, f"{which}axis"), ticks, list(map(show, ticks)))
    axes.grid(axis=which)


def time_tick(ns: float) -> str:
    return words.time(ns, trim=True)


def ratio_tick(value: float) -> str:
    return words.ratio(value, trim=True)


def compact(svg: bytes) -> bytes:
    """Half the size, by changes to the tags alone, never to their text."""
    styles: dict[bytes, int] = {}

    def as_class(style: re.Match[bytes]) -> bytes:
        return b' class="s%d"' % styles.setdefault(style[1], len(styles))

    def tighten(tag: re.Match[bytes]) -> bytes:
        text = re.sub(rb'(?<=<g) id="[^"]*"| transform="rotate\(-0 [^"]*"',
                      b"", tag[0].strip())
        text = re.sub(rb"(\.\d\d)\d+", rb"\1", re.sub(rb"\s+", b" ", text))
        return re.sub(rb' style="([^"]*)"', as_class, text)

    tight = re.sub(rb"(\n *)?<[^>]*>", tighten, svg)
    rules = b"".join(b".s%d{%s}" % (n, style) for style, n in styles.items())
    return tight.replace(b"</style>", rules + b"</style>", 1)


def render(chart: Chart) -> Image:
    svg, png = io.BytesIO(), io.BytesIO()
    with warnings.catch_warnings():
        # The SVG keeps such text, and the reader's own fonts show it.
        warnings.filterwarnings("ignore", message=".*missing from.*font")
        figure = chart.draw(chart.title)
        if isinstance(figure, Image):
            return figure
        figure.savefig(svg, format="svg",
                       metadata={"Date": None, "Creator": None})
        pixels = FigureCanvasAgg(figure)
        pixels.draw()
    size = pixels.get_width_height()
    bitmap = Bitmap.frombuffer("RGBA", size, pixels.buffer_rgba(), "raw",
                               "RGBA", 0, 1).convert("RGB")
    # A palette makes the file a third of the size. Method 2 is fast octree.
    bitmap.quantize(method=2).save(png, "png")
    on_page = (round(PAGE_DPI * inches) for inches in figure.get_size_inches())
    return Image(compact(svg.getvalue()), png.getvalue(), *on_page)
