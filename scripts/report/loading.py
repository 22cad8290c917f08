"""From the program's JSON, as bench/report/data.h describes it, to runs."""
import math
from itertools import compress
from pathlib import Path
from typing import Any, Container

from report.explanations import COUNTS
from report.model import (FUNCTION, KINDS, PUZZLE, Case, CaseKey, Comparison,
                          Data, Interval, Kind, Picture, Row, Run, Throughput,
                          Timed, Verdict, group, printable, short)
from report.words import listing

# The orders in which the lab draws a function's lists.
INPUTS = {"random": "random input", "sorted": "sorted input",
          "reversed": "reversed input", "few": "few distinct values"}


def load_interval(value: float, low: float | None,
                  high: float | None) -> Interval:
    return Interval(value, low or 0, math.inf if high is None else high)


def take_throughput(counters: dict[str, float],
                    time: Interval) -> Throughput | None:
    """Its interval is the time's, since the amount for a call is known."""
    for amount in "bytes", "items":
        if counters.get(f"{amount}_per_second", 0) > 0:
            rate = counters.pop(f"{amount}_per_second")
            highest = rate * time.value / time.low if time.low else math.inf
            return Throughput(amount, Interval(
                rate, rate * time.value / time.high, highest))
    return None


def take_counts(counters: dict[str, float],
                explained: bool) -> dict[str, float]:
    """Without --explain, a counter of such a name is the benchmark's own."""
    if not explained:
        return {}
    return {name: counters.pop(name) for name in COUNTS if name in counters}


def load_row(raw: dict[str, Any], case: list[dict[str, Any]],
             kind: Kind) -> Row:
    solver, side = printable(raw["solver"]), raw["side"]
    commit, variant = short(printable(raw["commit"])), solver
    if side:
        variant = side
    elif commit and any(row["commit"] != raw["commit"] for row in case):
        variant = f"{solver} at {commit}"
    if raw["reason"] == "runs-failed" and raw["status"] == "ok":
        variant += " (failed)"
    common = (solver, printable(raw["isa"]), raw["raced"] and not side,
              kind.crash if raw["status"] == "crash" else raw["status"],
              printable(raw["detail"]), raw.get("role", ""), variant, side,
              commit, printable(raw["build"]), printable(raw["compiler"]),
              printable(raw["label"]), raw["checked"], raw["interleaved"])
    if raw["status"] != "ok":
        return Row(*common)
    compared = raw["speedup"] and (kind.has_instances or len(case) > 1)
    time = load_interval(raw["median_ns"], raw["ci_low_ns"], raw["ci_high_ns"])
    counters = {printable(name): value
                for name, value in raw["counters"].items()}
    throughput = take_throughput(counters, time)
    counts_detail = printable(raw.get("explain_detail", ""))
    counts = take_counts(counters, raw.get("explained", False))
    return Timed(
        *common, time,
        Interval(time.value, raw.get("pool_low_ns") or time.low,
                 raw.get("pool_high_ns") or time.high),
        raw.get("later_call_ns"),
        load_interval(raw["speedup"], raw["speedup_low"], raw["speedup_high"])
        if compared else None, [],
        raw["memory_bytes"], raw["workspace_bytes"], raw["states"],
        raw["restart_ns"], raw["lost_share"],
        raw.get("floor_ns"), raw.get("over_floor"),
        throughput, counts, counts_detail, counters)


def named_in(tied_with: str, rows: list[Row]) -> list[Row]:
    """Longest first, as one command may be a part of another. A name that
    several revisions share names none of them."""
    rest, found = f" {tied_with} ", []
    names = group(rows, lambda row: f" {row.solver}/{row.isa} ")
    for name in sorted(names, key=len, reverse=True):
        if name in rest and len(names[name]) == 1:
            found += names[name]
        rest = rest.replace(name, " \n ", 1)
    return found


def case_key(raw: dict[str, Any]) -> CaseKey:
    puzzle, family, params, seed, workload, pair = (
        printable(raw[name]) for name in
        ("puzzle", "family", "params", "seed", "workload", "pair"))
    return CaseKey(puzzle, family, raw["size"], params, seed, workload,
                   raw["metric"] or "time", pair)


def kind_in(raw: dict[str, Any], puzzles: Container[str]) -> Kind:
    """A user's function may be called "command" too, but it has a role."""
    if raw["puzzle"] in KINDS and not raw["role"]:
        return KINDS[raw["puzzle"]]
    return PUZZLE if raw["puzzle"] in puzzles else FUNCTION


def topic_of(key: CaseKey, kind: Kind, rows: list[Row]) -> str:
    """Where several functions are compared, the key has only the first."""
    names = list(dict.fromkeys(row.solver.partition("[")[0] for row in rows))
    if kind is FUNCTION and key.puzzle in names:
        return listing(names, 3)
    return kind.topic or key.puzzle


def load_case(raws: list[dict[str, Any]], puzzles: Container[str]) -> Case:
    first = raws[0]
    key, kind = case_key(first), kind_in(first, puzzles)
    rows = [load_row(raw, raws, kind) for raw in raws]
    for raw, row in zip(raws, rows):
        if isinstance(row, Timed) and raw["tied_with"]:
            row.tied_with = named_in(printable(raw["tied_with"]), [
                other for other in rows if other is not row])
    name = printable(first["baseline"])
    named = [row for row in rows if row.side == "base" or not row.side
             and row.solver == name and first["baseline_isa"] in ("", row.isa)]
    name = named[0].variant if named else name
    baseline = min((row for row in named
                    if isinstance(row, Timed) and row.variant == name),
                   key=lambda row: row.time_ns.value, default=None)
    return Case(key, rows, name, baseline, first.get("state_count"),
                printable(first.get("machine", "")), kind,
                topic_of(key, kind, rows),
                any(raw["reason"] == "times-itself" for raw in raws))


def name_inputs(key: CaseKey, beside: list[CaseKey]) -> str:
    """Of a function's case, among all those of that function."""
    is_plain = (key.family in ("random", "generated")
                and all(other.family == key.family for other in beside))
    return "" if is_plain else INPUTS.get(key.family, f"{key.family} input")


def name_arguments(key: CaseKey, beside: list[CaseKey]) -> str:
    # A generator that makes no list has the size 1, which tells nothing.
    has_size = key.size is not None and (
        key.family != "generated" or any(other.size != 1 for other in beside))
    return ", ".join(filter(None, [
        name_inputs(key, beside), f"size {key.size}" * has_size, key.params,
        f"seed {key.seed}" * any(other.seed != key.seed for other in beside)
    ])) or "the generated input"


def name_cases(cases: list[Case]) -> None:
    """Leaves out the parameters and the seed where they tell nothing."""
    keys = group((case.key for case in cases), lambda key: key.puzzle)
    for family in group(cases, lambda case: case.key[:2]).values():
        many_params = len({case.key.params for case in family}) > 1
        many_seeds = len({case.key.seed for case in family}) > 1
        for case in family:
            key = case.key
            case.is_topic_alone = len(keys) == 1
            if key.pair:
                case.name = key.pair
            elif not case.kind.has_instances:
                case.name = ("size " * key.family.isdecimal()
                             + f"{key.family} {key.params}".strip())
            elif key.family == "input":
                case.name = key.params.removeprefix("file=")
            elif case.kind is FUNCTION:
                case.inputs = name_inputs(key, keys[key.puzzle])
                case.name = name_arguments(key, keys[key.puzzle])
            else:
                case.name = (key.family
                             + f" {key.size}" * (key.size is not None)
                             + f" {key.params}" * many_params
                             + f" seed {key.seed}" * many_seeds)


def load_verdict(raw: dict[str, Any]) -> Verdict:
    return Verdict(
        printable(raw["name"]), printable(raw["label"]), raw["verdict"],
        raw["shown_verdict"], raw["passes"], raw["is_aside"], raw["base"],
        raw["new"], load_interval(raw["ratio"], raw["ratio_low"],
                                  raw["ratio_high"]) if raw["ratio"] else None,
        raw["threshold"], printable(raw["note"]), raw["cause"],
        raw["flame_graph"])


def load_comparison(raw: dict[str, Any]) -> Comparison:
    rows = list(map(load_verdict, raw["rows"]))
    return Comparison(raw["unit"], raw["tally"], raw["mean"],
                      list(map(printable, raw["notes"])),
                      list(compress(rows, (r["shown"] for r in raw["rows"]))),
                      rows)


def relevant(meta: dict[str, Any], cases: list[Case]) -> dict[str, Any]:
    """Without the lab's own build, unless that is what was measured."""
    has_workers = any(case.kind.has_instances for case in cases)
    dropped = ["allocator"] * (not has_workers)
    if all(row.build or row.side or row.commit for case in cases
           if case.kind is PUZZLE for row in case.rows):
        dropped += ["commit", "compiler", "flags", "libraries"]
    return {key: value for key, value in meta.items() if key not in dropped}


def as_benchmark(raw: dict[str, Any]) -> dict[str, Any]:
    """A figure that a command printed is a case of its own."""
    if not raw["figure"]:
        return raw
    family = "/".join(filter(None, [raw["family"], raw["figure"]]))
    return {**raw, "puzzle": "gbench", "family": family, "size": None}


def load_run(raw: dict[str, Any], puzzles: Container[str]) -> Run:
    # The sides of a pair belong together even if their workloads differ.
    cases = [load_case(rows, puzzles) for rows in group(
        map(as_benchmark, raw["rows"]),
        lambda row: row["pair"] or case_key(row)).values()]
    families = list(group(cases, lambda case: case.key[:2]).values())
    cases = [case for family in families
             for case in sorted(family, key=lambda case: case.key.size or 0)]
    name_cases(cases)
    return Run(Path(raw["folder"]), relevant(raw["meta"], cases),
               raw["complete"], cases, load_comparison(raw["comparison"])
               if "comparison" in raw else None)


def load(data: dict[str, Any]) -> Data:
    runs = [load_run(raw, data["solvers"]) for raw in data["runs"]]
    for name, namesakes in group(runs, lambda run: run.name).items():
        for number, run in enumerate(namesakes, 1):
            run.label = f"{name} #{number}" if len(namesakes) > 1 else name
    return Data(runs, [Picture(**raw) for raw in data["pictures"].values()],
                data["solvers"])
