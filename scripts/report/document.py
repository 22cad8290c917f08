"""A report's content, which the page and the Markdown both show."""
import re
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, Callable, NamedTuple


@dataclass
class Chart:
    name: str  # becomes the name of its files
    title: str
    caption: str
    draw: Callable[[str], Any]  # from the title, a Figure or an Image
    file: str = ""  # by which a text mentions it, if the lab saved it before


class Cell(NamedTuple):
    text: str
    number: float | None = None  # what it sorts by, if not by its text


def figure_cell(number: float | None, show: Callable[[float], str]) -> Cell:
    return Cell("") if number is None else Cell(show(number), number)


@dataclass
class Table:
    headings: list[str]
    rows: list[list[Cell]]

    @property
    def numeric(self) -> list[bool]:
        return [any(row[column].number is not None for row in self.rows)
                for column in range(len(self.headings))]

    def trimmed(self) -> "Table":
        """Without the columns that are empty in every row."""
        used = [any(row[column].text for row in self.rows)
                for column in range(len(self.headings))]
        return Table(list(compress(self.headings, used)),
                     [list(compress(row, used)) for row in self.rows])


@dataclass
class Section:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    bullets: list[str] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    style: str = "plain"  # a class in page.css
    folded: bool = False
    links: dict[str, Chart] = field(default_factory=dict)  # by their files

    def pieces(self, text: str) -> list[tuple[str, Chart | None]]:
        """Each mention of a chart's file with that chart, and the rest."""
        return [(piece, self.links.get(piece))
                for piece in re.split(r"([\w.-]+\.svg)", text)]

    @property
    def has_content(self) -> bool:
        return any((self.bullets, self.charts, self.tables, self.commands))


@dataclass
class Document:
    title: str
    subtitle: str
    sections: list[Section]

    @property
    def charts(self) -> list[Chart]:
        return [chart for section in self.sections for chart in section.charts]


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:80].strip("-") or "chart"
