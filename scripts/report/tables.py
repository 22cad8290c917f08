"""The table of all results, and the facts about each run."""
import shlex

from report import words
from report.document import Cell, Section, Table
from report.model import Case, Row, Run, Timed, printable


ABOUT_FLOOR = ("The floor is the time to read an instance once, which answers "
               "nothing. A solver that needs only part of an instance can "
               "be under it.")


def floor_figures(row: Row) -> list[Cell]:
    if not (isinstance(row, Timed) and row.floor_ns and row.over_floor):
        return [Cell("")] * 2
    return [Cell(words.time(row.floor_ns), row.floor_ns),
            Cell(words.ratio(row.over_floor), row.over_floor)]


def figures(row: Row) -> list[Cell]:
    if not isinstance(row, Timed):
        return [Cell("")] * 4
    speedup, memory, states = row.speedup, row.memory_bytes, row.states
    return [
        Cell(words.time_with_ends(row.time_ns), row.time_ns.value),
        Cell(words.ratio_with_ends(speedup), speedup.value)
        if speedup else Cell(""),
        Cell("") if memory is None else Cell(words.memory(memory), memory),
        Cell("") if states is None else Cell(words.count(states), states)]


def result(case: Case, row: Row) -> list[Cell]:
    return [Cell(case.key.puzzle), Cell(case.name), Cell(row.solver),
            Cell(row.isa), Cell(row.status), *figures(row)]


def all_results(runs: list[Run]) -> Section:
    several = len(runs) > 1
    floors = any(row.over_floor for run in runs for case in run.cases
                 for row in case.ranked)
    rows = [[Cell(run.label)] * several + result(case, row)
            + floor_figures(row) * floors
            for run in runs for case in run.cases
            for row in (*case.ranked, *case.untimed)]
    headings = ["run"] * several + ["puzzle", "case", "solver", "isa",
                                    "status", "time", "speed-up", "memory",
                                    "states"]
    headings += ["floor", "over floor"] * floors
    return Section("All results",
                   ["With 95% intervals in brackets."]
                   + [ABOUT_FLOOR] * floors,
                   tables=[Table(headings, rows)])


def load_of(run: Run, moment: str) -> str:
    return "".join(f"{load:.2f}" for load in run.items(moment, "load")[:1]
                   if isinstance(load, (int, float)))


def facts(run: Run) -> dict[str, str]:
    libraries = run.lookup("libraries")
    return {
        "CPU": run.fact("machine", "cpu"),
        "all kinds of machine": "; ".join(run.machines)
        if len(run.machines) > 1 else "",
        "cores": run.fact("machine", "cores"),
        "caches": ", ".join(f"{name} {words.memory(size)}"
                            for name, size in run.caches.items()),
        "memory": words.memory(run.number("machine", "memory_bytes")),
        "system": (run.fact("machine", "architecture") + ", Linux "
                   + run.fact("machine", "kernel")),
        "governor": run.fact("machine", "governor"),
        "load before and after": " and ".join(filter(None, [
            load_of(run, "began"), load_of(run, "ended")])),
        "began": run.fact("began", "time"),
        "commit": run.fact("commit"),
        "compiler": run.fact("compiler"),
        "flags": run.fact("flags"),
        "instruction sets": run.isas,
        "allocator": run.fact("allocator"),
        "libraries": ", ".join(
            printable(f"{name} {version}") for name, version in
            (libraries.items() if isinstance(libraries, dict) else ())),
    }


def repeat_command(run: Run) -> str:
    """A whole new run: none is overwritten, and a merged one was shards."""
    shard = next(iter(run.items("shards")), None)
    line = shard.get("command_line") if isinstance(shard, dict) else None
    dropped = {"--out", "--shard"} if isinstance(line, list) else {"--out"}
    given = [printable(word) for word in
             (line if isinstance(line, list) else run.items("command_line"))]
    kept = [word for before, word in zip(given, given[1:])
            if word != "--resume"
            and not dropped & {before, word.partition("=")[0]}]
    return shlex.join(["puzzlelab", *kept])


def machine_and_build(runs: list[Run]) -> Section:
    columns = [facts(run) for run in runs]
    rows = [[Cell(name), *(Cell(column[name]) for column in columns)]
            for name in columns[0] if any(column[name] for column in columns)]
    return Section(
        "Machine and build",
        ["What each run was made with, and the command that repeats it."],
        tables=[Table(["run", *(run.label for run in runs)], rows)],
        commands=list(map(repeat_command, runs)), style="facts")
