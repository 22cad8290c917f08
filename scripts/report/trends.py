"""Sweeps of a size or a parameter, and what can be read from them."""
import math
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import linear_regression
from typing import Iterator, NamedTuple

from report.model import Case, Run, Timed, group

# Twins that trade places by less than this are not worth a mark.
LEAST_SWING = 0.15
SIZES = ("size", "n", "length", "count", "items", "bytes")
# A row stands out if its exponent is this far above 1 and above the winner's.
STEEP = 0.4


class Point(NamedTuple):
    x: float
    name: str  # of the size or the value
    case: Case


class Crossing(NamedTuple):
    winner: str
    loser: str
    before: Point
    after: Point
    x: float
    time_ns: float
    for_the_lead: bool


def between(low: float, high: float, part: float) -> float:
    """As the axes have it: logarithmic, but linear from zero."""
    if low > 0:
        return low * math.exp(part * math.log(high / low))
    return low + part * (high - low)


@dataclass
class Sweep:
    title: str
    variable: str  # a parameter, or "size": for a puzzle, x counts states
    points: list[Point]

    @property
    def by_states(self) -> bool:
        return self.variable == "size" and self.points[0].case.kind.is_puzzle

    @cached_property
    def lines(self) -> dict[str, dict[Point, Timed]]:
        lines: dict[str, dict[Point, Timed]] = {}
        for point in self.points:
            for row in point.case.ranked:
                lines.setdefault(row.label, {})[point] = row
        return lines

    def exponent(self, label: str) -> float | None:
        """The least-squares slope on log axes, if x is a size."""
        line = {p: row for p, row in self.lines[label].items() if p.x > 0}
        if len(line) < 2 or self.variable.lower() not in SIZES:
            return None
        return linear_regression(
            [math.log(point.x) for point in line],
            [math.log(row.time_ns.value) for row in line.values()]).slope

    @property
    def winner(self) -> str:
        return self.points[-1].case.ranked[0].label

    @cached_property
    def steep(self) -> dict[str, float]:
        """The steepest first."""
        least = max(1, self.exponent(self.winner) or 1) + STEEP
        found = {label: exponent for label in self.lines
                 if (exponent := self.exponent(label)) and exponent > least}
        return dict(sorted(found.items(), key=lambda pair: -pair[1]))

    def crossings_of(self, one: str, other: str) -> Iterator[Crossing]:
        """A tie decides nothing, so a crossing may span tied points."""
        a, b = self.lines[one], self.lines[other]
        gap = {point: math.log(a[point].time_ns.value / b[point].time_ns.value)
               for point in a if point in b}
        decided = [point for point in gap if not a[point].ties(b[point])]
        for before, after in zip(decided, decided[1:]):
            if (gap[before] * gap[after] >= 0
                    or abs(gap[before] - gap[after]) < LEAST_SWING):
                continue
            # The drawn lines meet within one step of that span.
            left, right = next(
                (p, q) for p, q in zip(gap, list(gap)[1:])
                if p.x >= before.x and gap[q] * gap[before] < 0)
            part = gap[left] / (gap[left] - gap[right])
            winner, loser = (one, other) if gap[after] < 0 else (other, one)
            yield Crossing(
                winner, loser, before, after,
                between(left.x, right.x, part),
                between(a[left].time_ns.value, a[right].time_ns.value, part),
                self.lines[winner][after] in after.case.leaders
                and self.lines[loser][before] in before.case.leaders)

    def crossings(self, labels: list[str]) -> list[Crossing]:
        found = [crossing for pair in combinations(labels, 2)
                 for crossing in self.crossings_of(*pair)]
        return sorted(found, key=lambda c: (not c.for_the_lead, -c.x))

    def where_baseline_fills(self, size_bytes: int) -> float | None:
        used = [(point.x, size) for point in self.points
                if (row := point.case.baseline)
                and (size := row.workspace_bytes or row.memory_bytes)]
        for (x, size), (next_x, next_size) in zip(used, used[1:]):
            if size <= size_bytes < next_size:
                part = math.log(size_bytes / size) / math.log(next_size / size)
                return between(x, next_x, part)
        return None


def places_of(case: Case) -> Iterator[tuple[tuple[str, str], Point]]:
    """The sweeps that a case may be part of, each by title and variable."""
    key = case.key
    puzzle, sized = case.kind.is_puzzle, key.size is not None
    if puzzle and key.family == "input":
        return
    seed = [f"seed {key.seed}"] * (key.seed not in ("", "1"))
    stem = f"{key.puzzle} {key.family}" if puzzle else key.family
    if key.puzzle == "gbench" and sized:
        stem = re.sub(r"(?<![^/])-?[\d.]+(?![^/])", "N", stem, count=1)

    def title(*fixed: str) -> str:
        kept = ", ".join(filter(None, [*fixed, *seed]))
        return ((case.topic if stem in ("", "N") else stem)
                + (f" ({kept})" if kept else ""))

    # A command's size is one of its parameters, and is swept as they are.
    if (key.size is not None and key.size >= (1 if puzzle else 0)
            and key.puzzle != "command"):
        yield ((title(key.params), "size"),
               Point(case.state_count or key.size, str(key.size), case))
    assignments = key.params.split(";")
    for assignment in assignments:
        name, _, value = assignment.partition("=")
        others = [other for other in assignments if other != assignment]
        try:
            x = float(value)
        except ValueError:
            continue
        if 0 <= x < math.inf:
            yield ((title(f"size {key.size}" * (puzzle and sized), *others),
                    name), Point(x, value, case))


def sweeps_in(run: Run) -> list[Sweep]:
    places = group((place for case in run.cases if case.ranked
                    for place in places_of(case)), lambda place: place[0])
    sweeps = [Sweep(title, variable, [
        point for _, point in sorted({p.x: p for _, p in found}.items())])
        for (title, variable), found in places.items()]
    sweeps = [sweep for sweep in sweeps if len(sweep.points) > 1]
    # Two points make a line, but a page of those says no more than the maps.
    if sum(len(sweep.points) == 2 for sweep in sweeps) > 6:
        return [sweep for sweep in sweeps if len(sweep.points) > 2]
    return sweeps
