"""Sweeps of a size or a parameter, and what can be read from them."""
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, groupby, pairwise, product
from statistics import mode
from typing import Iterator, NamedTuple

from report.growth import Timing, exponent
from report.model import FUNCTION, Case, Run, Timed, group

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
    before: Point  # the last at which the loser is clearly ahead
    after: Point  # the first at which the winner is
    left: Point  # the drawn lines meet between these two
    right: Point
    part: float  # of the way from left to right

    @property
    def x(self) -> float:
        return between(self.left.x, self.right.x, self.part)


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
    def is_by_size(self) -> bool:
        kind = self.points[0].case.kind
        return self.variable == "size" and kind.has_instances

    @cached_property
    def lines(self) -> dict[str, dict[Point, Timed]]:
        lines: dict[str, dict[Point, Timed]] = {}
        for point in self.points:
            for row in point.case.ranked:
                lines.setdefault(row.label, {})[point] = row
        return lines

    @cached_property
    def exponents(self) -> dict[str, float]:
        """Of the lines that have one. None has, unless x is a size."""
        if self.variable.lower() not in SIZES:
            return {}
        found = {label: exponent([Timing(point.x, row.time_ns.value)
                                  for point, row in line.items() if point.x])
                 for label, line in self.lines.items()}
        return {label: value for label, value in found.items()
                if value is not None}

    @cached_property
    def throughput_of(self) -> str:
        """What most rows count in a second; empty unless that makes a line."""
        counted = Counter((label, row.throughput.of)
                          for label, line in self.lines.items()
                          for row in line.values() if row.throughput)
        amounts = [of for (_, of), points in counted.items() if points > 1]
        return mode(amounts) if amounts else ""

    @property
    def winner(self) -> str:
        return self.points[-1].case.ranked[0].label

    @cached_property
    def steep(self) -> dict[str, float]:
        """The steepest first."""
        least = max(1, self.exponents.get(self.winner, 1)) + STEEP
        found = [pair for pair in self.exponents.items() if pair[1] > least]
        return dict(sorted(found, key=lambda pair: -pair[1]))

    def crossings_of(self, one: str, other: str) -> Iterator[Crossing]:
        """A tie decides nothing, so a crossing may span tied points."""
        a, b = self.lines[one], self.lines[other]
        gap = {point: math.log(a[point].time_ns.value / b[point].time_ns.value)
               for point in a if point in b}
        decided = [point for point in gap
                   if gap[point] and not a[point].ties(b[point])]
        leads = [list(points) for _, points in
                 groupby(decided, lambda point: gap[point] < 0)]
        for earlier, later in pairwise(leads):
            swing = sum(max(abs(gap[point]) for point in lead)
                        for lead in (earlier, later))
            if swing < LEAST_SWING:
                continue
            before, after = earlier[-1], later[0]
            left, right = next(
                (p, q) for p, q in pairwise(gap)
                if p.x >= before.x and gap[q] * gap[before] < 0)
            winner, loser = (one, other) if gap[after] < 0 else (other, one)
            yield Crossing(winner, loser, before, after, left, right,
                           gap[left] / (gap[left] - gap[right]))

    @cached_property
    def crossovers(self) -> list[Crossing]:
        """The crossings at which the fastest changes. It has not changed
        while a row that led is still tied for the lead."""
        found: list[Crossing] = []
        holders: list[str] = []
        for point in self.points:
            leaders = [row.label for row in point.case.leaders]
            kept = [label for label in holders if label in leaders]
            if not kept:
                found += [crossing for pair in product(leaders, holders)
                          for crossing in self.crossings_of(*pair)
                          if crossing.after == point][:1]
            holders = kept or leaders
        return found

    def crossings(self, labels: list[str]) -> list[Crossing]:
        """The crossovers first, and then from the largest x down."""
        found = [crossing for pair in combinations(labels, 2)
                 for crossing in self.crossings_of(*pair)]
        for_the_lead = {(c.winner, c.loser, c.after) for c in self.crossovers}
        return sorted(found, key=lambda c: (
            (c.winner, c.loser, c.after) not in for_the_lead, -c.x))

    def tell(self, crossing: Crossing) -> str:
        return (f"{crossing.winner} overtakes {crossing.loser} between "
                f"{self.variable} {crossing.before.name} and "
                f"{crossing.after.name}.")

    def where_baseline_fills(self, size_bytes: int) -> float | None:
        used = [(point.x, size) for point in self.points
                if (row := point.case.baseline)
                and (size := row.workspace_bytes or row.memory_bytes)]
        for (x, size), (next_x, next_size) in zip(used, used[1:]):
            if size <= size_bytes < next_size:
                part = math.log(size_bytes / size) / math.log(next_size / size)
                return between(x, next_x, part)
        return None


def stem_of(case: Case) -> str:
    """The name that it shares with its other sizes."""
    key = case.key
    if case.kind is FUNCTION:
        return f"{case.topic} on {case.inputs}" if case.inputs else case.topic
    if case.kind.has_instances:
        return f"{key.puzzle} {key.family}"
    if key.puzzle == "gbench" and key.size is not None:
        return re.sub(r"(?<![^/])-?[\d.]+(?![^/])", "N", key.family, count=1)
    return key.family


def places_of(case: Case) -> Iterator[tuple[tuple[str, str], Point]]:
    """The sweeps that a case may be part of, each by title and variable."""
    key = case.key
    puzzle = case.kind.has_instances
    sized = key.size is not None and (case.kind is not FUNCTION
                                      or "size " in case.name)
    if puzzle and key.family == "input":
        return
    seed = [f"seed {key.seed}"] * (key.seed not in ("", "1"))
    stem = stem_of(case)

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
