"""Runs, cases and rows."""
from __future__ import annotations

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Callable, Hashable, Iterable, NamedTuple, TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


class BadInput(Exception):
    """Its message is for the user."""


def group(items: Iterable[Item],
          key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """In the order of first appearance."""
    groups: dict[Key, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def printable(text: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(text))


def short(commit: str) -> str:
    return commit[:7] + commit[40:] if len(commit) >= 40 else commit


class Kind(NamedTuple):
    """What was measured, and the words for it."""
    topic: str  # heads its cases, where no puzzle's or function's name does
    variant: str
    unit: str  # what a time is for
    crash: str = "crash"

    @property
    def has_instances(self) -> bool:
        """As puzzles and functions do, and programs do not."""
        return not self.topic


PUZZLE = Kind("", "solver", "solve")
FUNCTION = Kind("", "variant", "call")
KINDS = {"command": Kind("Commands", "command", "run", crash="failed"),
         "gbench": Kind("Benchmarks", "variant", "iteration")}


class Interval(NamedTuple):
    """From 0 to infinity where there were too few rounds to bound it."""
    value: float
    low: float
    high: float

    @property
    def bounded(self) -> bool:
        return self.high < math.inf

    @property
    def drawn(self) -> tuple[float, float, float]:
        return self if self.bounded else (self.value,) * 3

    def overlaps(self, other: Interval) -> bool:
        return self.low <= other.high and other.low <= self.high


class Throughput(NamedTuple):
    of: str  # "bytes" or "items"
    per_second: Interval


class CaseKey(NamedTuple):
    puzzle: str
    family: str
    size: int | None
    params: str
    seed: str
    workload: str
    metric: str
    pair: str


@dataclass(eq=False)
class Row:
    """What every row has. One that is ok is a Timed."""
    solver: str
    isa: str
    raced: bool
    status: str
    detail: str
    role: str
    variant: str  # the solver, with its side or revision where that tells
    side: str
    commit: str
    build: str
    compiler: str  # as a program that the user built names it
    own_label: str  # that a benchmark gave itself
    checked: bool
    interleaved: bool

    @property
    def label(self) -> str:
        return f"{self.variant} ({self.isa})" if self.raced else self.variant


@dataclass(eq=False)
class Timed(Row):
    time_ns: Interval
    pool_ns: Interval  # without the doubt from the draw of instances
    later_call_ns: float | None  # if it remembers; time_ns is a first call's
    speedup: Interval | None
    tied_with: list[Row] = field(repr=False)
    memory_bytes: float | None
    workspace_bytes: float | None
    states: float | None
    restart_ns: list[float]
    lost_share: float
    floor_ns: float | None
    over_floor: float | None
    throughput: Throughput | None
    counts: dict[str, float]  # those of --explain, for one call
    counts_detail: str  # what it left out, or counted otherwise
    counters: dict[str, float]  # all the others

    def ties(self, other: Timed) -> bool:
        """By the run's paired test, or for want of one by their intervals."""
        if not (self.time_ns.bounded and other.time_ns.bounded):
            return True
        if self.interleaved:
            return other in self.tied_with
        if self.speedup and other.speedup:
            return self.speedup.overlaps(other.speedup)
        return self.time_ns.overlaps(other.time_ns)


@dataclass(eq=False)
class Case:
    key: CaseKey
    rows: list[Row]
    baseline_name: str
    baseline: Timed | None
    state_count: int | None
    machine: str  # the kind that measured it; empty if the run does not say
    kind: Kind
    topic: str  # the puzzle, the functions, or the kind of program
    is_process: bool  # of a program that times itself
    name: str = ""  # enough to tell it from its topic's other cases
    inputs: str = ""  # a function's family in words, where that tells
    is_topic_alone: bool = False  # in its run

    @cached_property
    def ranked(self) -> list[Timed]:
        timed = [row for row in self.rows if isinstance(row, Timed)]
        return sorted(timed, key=lambda row: row.time_ns.value)

    @property
    def untimed(self) -> list[Row]:
        return [row for row in self.rows if not isinstance(row, Timed)]

    @cached_property
    def leaders(self) -> list[Timed]:
        """The fastest row, and those that cannot be told from it."""
        return self.ranked[:1] + [row for row in self.ranked[1:]
                                  if self.ranked[0].ties(row)]

    @property
    def is_of_rates(self) -> bool:
        """That a program printed."""
        return any("printed_rate" in row.counters for row in self.ranked)

    @property
    def unit(self) -> str:
        if self.is_of_rates:
            return "rate unit"
        startup = self.kind.has_instances and self.key.metric == "command"
        return "command" if startup else self.kind.unit

    @property
    def title(self) -> str:
        key = self.key
        if key.pair or not self.kind.has_instances:
            return self.name or self.topic
        if key.family == "input":
            return f"{self.topic} from {key.params.removeprefix('file=')}"
        if self.kind is FUNCTION:
            return f"{self.topic} {with_preposition(self.name)}"
        params = f" ({key.params})" if key.params else ""
        size = "" if key.size is None else f", size {key.size}"
        seed = f", seed {key.seed}" if key.seed not in ("", "1") else ""
        return f"{key.puzzle} {key.family}{params}{size}{seed}"

    @property
    def where(self) -> str:
        """As part of a sentence. Empty if there is nothing to tell apart."""
        if self.kind is FUNCTION and not self.key.pair:
            return (with_preposition(self.name) if self.is_topic_alone
                    else f"for {self.title}")
        return with_preposition(self.title) if self.name else ""


def with_preposition(name: str) -> str:
    if name.startswith("size "):
        return f"at {name}"
    return f"with {name}" if re.match(r"[\w-]+=", name) else f"on {name}"


@dataclass(eq=False)
class Verdict:
    """A row of a gate's comparison."""
    name: str
    label: str
    verdict: str
    shown_verdict: str  # which also tells if it was accepted
    passes: bool
    is_aside: bool  # a process that is not counted as a benchmark
    base: float | None
    new: float | None
    ratio: Interval | None
    threshold: float  # as a share
    note: str
    cause: str
    flame_graph: str  # its file beside the run's folder, if the gate drew one


class Comparison(NamedTuple):
    """As bench/compare/digest.h describes it."""
    unit: str
    tally: str
    mean: str
    notes: list[str]
    shown: list[Verdict]
    rows: list[Verdict]  # all, with the worst first


@dataclass(eq=False)
class Run:
    folder: Path
    meta: dict[str, Any]
    complete: bool
    cases: list[Case]
    comparison: Comparison | None  # None unless it is a gate's run
    label: str = ""

    @property
    def is_gate(self) -> bool:
        return self.comparison is not None

    @property
    def is_ranked(self) -> bool:
        """A gate has its verdicts instead, and revisions their steps."""
        return not self.is_gate and not self.items("revisions")

    @property
    def name(self) -> str:
        """Only the folder's own, since a report is for sending."""
        folder = self.folder.resolve()
        inner = self.is_gate and folder.name == "run"
        return printable((folder.parent if inner else folder).name)

    @property
    def rows(self) -> list[Row]:
        return [row for case in self.cases for row in case.rows]

    @property
    def topics(self) -> dict[str, list[Case]]:
        """A process's time says nothing beside those that it printed."""
        telling = [case for case in self.cases if not case.is_process]
        return group(telling or self.cases, lambda case: case.topic)

    @property
    def headlines(self) -> list[Case]:
        """Each topic's fullest case, and of those its largest."""
        return [max(timed, key=lambda case: (len(case.rows),
                                             case.key.size or 0))
                for cases in self.topics.values()
                if (timed := [case for case in cases if case.ranked])]

    @property
    def machines(self) -> dict[str, list[Case]]:
        """A merged or resumed run may have more than the one in meta.json."""
        return group((case for case in self.cases if case.machine),
                     lambda case: case.machine)

    @property
    def isas(self) -> str:
        """Those that vector code ran on."""
        rows = [row for case in self.cases if case.kind is PUZZLE
                for row in case.rows]
        used = {row.isa for row in rows if row.raced or row.isa != "portable"}
        return " and ".join(sorted(used - {""})) or "portable" * bool(rows)

    def lookup(self, *keys: str) -> Any:
        """From meta.json; None where it has no such key."""
        value: Any = self.meta
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def fact(self, *keys: str) -> str:
        value = self.lookup(*keys)
        return "" if value is None else printable(value)

    def number(self, *keys: str) -> float:
        value = self.lookup(*keys)
        return value if isinstance(value, (int, float)) else 0

    def items(self, *keys: str) -> list[Any]:
        value = self.lookup(*keys)
        return value if isinstance(value, list) else []

    @property
    def caches(self) -> dict[str, int]:
        return {printable(f"L{cache.get('level')}"): cache["bytes"]
                for cache in self.items("machine", "caches")
                if isinstance(cache, dict)
                and isinstance(cache.get("bytes"), int) and cache["bytes"] > 0
                and cache.get("type") != "Instruction"}


@dataclass
class Picture:
    puzzle: str
    family: str
    summary: str
    params: str
    size: int
    side: int
    legend: str
    answer: int
    marks: list[tuple[str, float, float, float, float]] = field(repr=False)


class Data(NamedTuple):
    runs: list[Run]
    pictures: list[Picture]
    solvers: dict[str, list[str]]  # those built in, by puzzle


def kind_of(runs: list[Run]) -> Kind:
    """The one whose words suit all of them."""
    kinds = {case.kind for run in runs for case in run.cases}
    if len(kinds) == 1:
        return kinds.pop()
    has_instances = any(kind.has_instances for kind in kinds)
    return FUNCTION if has_instances else KINDS["gbench"]
