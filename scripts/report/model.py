"""Runs, cases and rows, as bench/runs/load.h describes them."""
from __future__ import annotations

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


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def overlaps(self, other: Interval) -> bool:
        return self.low <= other.high and other.low <= self.high


class CaseKey(NamedTuple):
    puzzle: str
    family: str
    size: int
    params: str
    seed: str
    workload: str
    metric: str


@dataclass(eq=False)
class Row:
    """What every row has. One that is ok is a Timed."""
    solver: str
    isa: str
    raced: bool
    status: str
    detail: str
    role: str

    @property
    def label(self) -> str:
        return f"{self.solver} ({self.isa})" if self.raced else self.solver


@dataclass(eq=False)
class Timed(Row):
    time_ns: Interval
    speedup: Interval | None
    tied_with: str
    memory_bytes: float | None
    workspace_bytes: float | None
    states: float | None
    restart_ns: list[float]
    lost_share: float
    floor_ns: float | None
    over_floor: float | None

    def ties(self, other: Timed) -> bool:
        """By the run's paired test, or because the shown intervals overlap."""
        if f" {other.solver}/{other.isa} " in f" {self.tied_with} ":
            return True
        if self.speedup and other.speedup:
            return self.speedup.overlaps(other.speedup)
        return self.time_ns.overlaps(other.time_ns)


@dataclass(eq=False)
class Case:
    key: CaseKey
    rows: list[Row]
    baseline_name: str
    baseline_isa: str
    state_count: int | None
    machine: str  # the kind that measured it; empty if the run does not say
    name: str = ""  # enough to tell it from its puzzle's other cases

    @cached_property
    def ranked(self) -> list[Timed]:
        timed = [row for row in self.rows if isinstance(row, Timed)]
        return sorted(timed, key=lambda row: row.time_ns.value)

    @property
    def untimed(self) -> list[Row]:
        return [row for row in self.rows if not isinstance(row, Timed)]

    @cached_property
    def baseline(self) -> Timed | None:
        return next((row for row in self.ranked
                     if row.solver == self.baseline_name
                     and self.baseline_isa in ("", row.isa)), None)

    @cached_property
    def leaders(self) -> list[Timed]:
        """The fastest row, and those that cannot be told from it."""
        return self.ranked[:1] + [row for row in self.ranked[1:]
                                  if self.ranked[0].ties(row)]

    @property
    def unit(self) -> str:
        return "command" if self.key.metric == "command" else "solve"

    @property
    def title(self) -> str:
        key = self.key
        if key.family == "input":
            return f"{key.puzzle} from {key.params.removeprefix('file=')}"
        params = f" ({key.params})" if key.params else ""
        seed = f", seed {key.seed}" if key.seed not in ("", "1") else ""
        return f"{key.puzzle} {key.family}{params}, size {key.size}{seed}"


@dataclass(eq=False)
class Run:
    folder: Path
    meta: dict[str, Any]
    complete: bool
    cases: list[Case]
    label: str = ""

    @property
    def puzzles(self) -> dict[str, list[Case]]:
        return group(self.cases, lambda case: case.key.puzzle)

    @property
    def machines(self) -> dict[str, list[Case]]:
        """A merged or resumed run may have more than the one in meta.json."""
        return group((case for case in self.cases if case.machine),
                     lambda case: case.machine)

    @property
    def isas(self) -> str:
        """Those that vector code ran on."""
        used = {row.isa for case in self.cases for row in case.rows
                if row.raced or row.isa != "portable"}
        return " and ".join(sorted(used)) or "portable"

    def lookup(self, *keys: str) -> Any:
        """From meta.json; None where it has no such entry."""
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


def load_row(raw: dict[str, Any]) -> Row:
    common = (printable(raw["solver"]), printable(raw["isa"]), raw["raced"],
              raw["status"], printable(raw["detail"]), raw.get("role", ""))
    if raw["status"] != "ok":
        return Row(*common)
    speedup = Interval(raw["speedup"], raw["speedup_low"], raw["speedup_high"])
    return Timed(
        *common,
        Interval(raw["median_ns"], raw["ci_low_ns"], raw["ci_high_ns"]),
        speedup if speedup.value else None, printable(raw["tied_with"]),
        raw["memory_bytes"], raw["workspace_bytes"], raw["states"],
        raw["restart_ns"], raw.get("lost_share", 0),
        raw.get("floor_ns"), raw.get("over_floor"))


def case_key(raw: dict[str, Any]) -> CaseKey:
    puzzle, family, params, seed, workload = (
        printable(raw[name])
        for name in ("puzzle", "family", "params", "seed", "workload"))
    return CaseKey(puzzle, family, raw["size"], params, seed, workload,
                   raw["metric"] or "time")


def name_cases(cases: list[Case]) -> None:
    """Leaves out the parameters and the seed where they tell nothing."""
    for family in group(cases, lambda case: case.key[:2]).values():
        many_params = len({case.key.params for case in family}) > 1
        many_seeds = len({case.key.seed for case in family}) > 1
        for case in family:
            key = case.key
            if key.family == "input":
                case.name = key.params.removeprefix("file=")
                continue
            case.name = (f"{key.family} {key.size}"
                         + f" {key.params}" * many_params
                         + f" seed {key.seed}" * many_seeds)


def load_run(raw: dict[str, Any]) -> Run:
    cases = [Case(key, [load_row(row) for row in rows],
                  printable(rows[0]["baseline"]), rows[0]["baseline_isa"],
                  rows[0].get("state_count"),
                  printable(rows[0].get("machine", "")))
             for key, rows in group(raw["rows"], case_key).items()]
    families = list(group(cases, lambda case: case.key[:2]).values())
    cases = [case for family in families
             for case in sorted(family, key=lambda case: case.key.size)]
    name_cases(cases)
    return Run(Path(raw["folder"]), raw["meta"], raw["complete"], cases)


def load(data: dict[str, Any]) -> Data:
    runs = [load_run(raw) for raw in data["runs"]]
    # Only the folder's own name, since a report is for sending.
    for name, namesakes in group(
            runs, lambda run: printable(run.folder.resolve().name)).items():
        for number, run in enumerate(namesakes, 1):
            run.label = f"{name} #{number}" if len(namesakes) > 1 else name
    return Data(runs, [Picture(**raw) for raw in data["pictures"].values()],
                data["solvers"])
