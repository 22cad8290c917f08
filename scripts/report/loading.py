"""From the program's JSON, as bench/report/data.h describes it, to runs."""
import math
from pathlib import Path
from typing import Any

from report.explanations import COUNTS
from report.model import (KINDS, PUZZLE, Case, CaseKey, Data, Interval,
                          Picture, Row, Run, Throughput, Timed, Verdict, group,
                          printable, short)


def load_interval(value: float, low: float | None,
                  high: float | None) -> Interval:
    if low is None or high is None:
        return Interval(value, 0, math.inf)
    return Interval(value, low, high)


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


def load_row(raw: dict[str, Any], case: list[dict[str, Any]]) -> Row:
    kind = KINDS.get(raw["puzzle"], PUZZLE)
    solver, side = printable(raw["solver"]), raw["side"]
    commit, variant = short(printable(raw["commit"])), solver
    if side:
        variant = f"{solver} ({side})" if kind.is_puzzle else side
    elif commit and any(row["commit"] != raw["commit"] for row in case):
        variant = f"{solver} at {commit}"
    if raw["reason"] == "runs-failed" and raw["status"] == "ok":
        variant += " (failed)"
    common = (solver, printable(raw["isa"]), raw["raced"] and not side,
              kind.crash if raw["status"] == "crash" else raw["status"],
              printable(raw["detail"]), raw.get("role", ""), variant, side,
              commit, printable(raw["build"]), raw["checked"],
              raw["interleaved"])
    if raw["status"] != "ok":
        return Row(*common)
    compared = raw["speedup"] and (kind.is_puzzle or len(case) > 1)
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


def load_case(raws: list[dict[str, Any]]) -> Case:
    first, rows = raws[0], [load_row(raw, raws) for raw in raws]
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
    return Case(case_key(first), rows, name, baseline,
                first.get("state_count"), printable(first.get("machine", "")))


def name_cases(cases: list[Case]) -> None:
    """Leaves out the parameters and the seed where they tell nothing."""
    for family in group(cases, lambda case: case.key[:2]).values():
        many_params = len({case.key.params for case in family}) > 1
        many_seeds = len({case.key.seed for case in family}) > 1
        for case in family:
            key = case.key
            if key.pair:
                case.name = key.pair
            elif not case.kind.is_puzzle:
                case.name = ("size " * key.family.isdecimal()
                             + f"{key.family} {key.params}".strip())
            elif key.family == "input":
                case.name = key.params.removeprefix("file=")
            else:
                case.name = (key.family
                             + f" {key.size}" * (key.size is not None)
                             + f" {key.params}" * many_params
                             + f" seed {key.seed}" * many_seeds)


def load_verdict(raw: dict[str, Any]) -> Verdict:
    return Verdict(
        printable(raw["name"]), raw["verdict"], raw["unit"],
        printable(raw["detail"]), raw["passes"] == "yes", raw["base"],
        raw["new"], None if raw["ratio"] is None else
        load_interval(raw["ratio"], raw["ratio_low"], raw["ratio_high"]),
        raw["threshold"], raw["flame_graph"])


def relevant(meta: dict[str, Any], cases: list[Case]) -> dict[str, Any]:
    """Without the lab's own build, unless that is what was measured."""
    rows = [row for case in cases if case.kind.is_puzzle for row in case.rows]
    dropped = ["allocator"] * (not rows)
    if all(row.build or row.side or row.commit for row in rows):
        dropped += ["commit", "compiler", "flags", "libraries"]
    return {key: value for key, value in meta.items() if key not in dropped}


def as_benchmark(raw: dict[str, Any]) -> dict[str, Any]:
    """A figure that a command printed is a case of its own."""
    if not raw["figure"]:
        return raw
    family = "/".join(filter(None, [raw["family"], raw["figure"]]))
    return {**raw, "puzzle": "gbench", "family": family, "size": None}


def load_run(raw: dict[str, Any]) -> Run:
    # The sides of a pair belong together even if their workloads differ.
    cases = [load_case(rows) for rows in group(
        map(as_benchmark, raw["rows"]),
        lambda row: row["pair"] or case_key(row)).values()]
    families = list(group(cases, lambda case: case.key[:2]).values())
    cases = [case for family in families
             for case in sorted(family, key=lambda case: case.key.size or 0)]
    name_cases(cases)
    return Run(Path(raw["folder"]), relevant(raw["meta"], cases),
               raw["complete"], cases, None if raw["comparison"] is None
               else list(map(load_verdict, raw["comparison"])))


def load(data: dict[str, Any]) -> Data:
    runs = [load_run(raw) for raw in data["runs"]]
    for name, namesakes in group(runs, lambda run: run.name).items():
        for number, run in enumerate(namesakes, 1):
            run.label = f"{name} #{number}" if len(namesakes) > 1 else name
    return Data(runs, [Picture(**raw) for raw in data["pictures"].values()],
                data["solvers"])
