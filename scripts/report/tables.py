"""The table of all results, and the facts about each run."""
import shlex
from collections import Counter
from functools import partial

from report import words
from report.document import Cell, Section, Table, figure_cell
from report.explanations import COUNTS
from report.findings import at_most
from report.model import (PUZZLE, Case, Row, Run, Timed, group, kind_of,
                          printable)

MOST_COUNTERS = 6

ABOUT_FLOOR = ("The floor is the time to read an instance once, which answers "
               "nothing. A solver that needs only part of an instance can "
               "be under it.")
ABOUT_COUNTS = ("The counts are for one {unit}, and come from untimed runs. "
                "Misses are simulated by callgrind, so this processor's may "
                "differ. Cache misses are the first-level data cache's.")


def figures(row: Timed, counters: list[str]) -> list[Cell]:
    speedup, throughput = row.speedup, row.throughput
    return [
        Cell(words.time_with_ends(row.time_ns), row.time_ns.value),
        figure_cell(row.later_call_ns, words.time),
        Cell(words.rate_with_ends(throughput), throughput.per_second.value)
        if throughput else Cell(""),
        *(figure_cell(row.counters.get(name), partial(words.counter, name))
          for name in counters),
        Cell("baseline" if speedup == (1, 1, 1)
             else words.ratio_with_ends(speedup), speedup.value)
        if speedup else Cell(""),
        figure_cell(row.memory_bytes, words.memory),
        figure_cell(row.states, words.count),
        figure_cell(row.floor_ns if row.over_floor else None, words.time),
        figure_cell(row.over_floor or None, words.ratio)]


def identity(case: Case, row: Row) -> list[str]:
    is_puzzle = case.kind is PUZZLE
    is_named = case.kind.has_instances and not case.is_topic_alone
    return [case.topic * (is_puzzle or is_named), case.name, row.own_label,
            row.variant if row.side else row.solver, row.commit,
            row.isa * is_puzzle, row.status]


def note(row: Row) -> Cell:
    counted = row.counts_detail if isinstance(row, Timed) else ""
    return Cell("; ".join(filter(None, [row.detail, counted])))


def common_counters(runs: list[Run]) -> list[str]:
    names = Counter(name for run in runs for case in run.cases
                    for row in case.ranked for name in row.counters)
    return [name for name, _ in names.most_common(MOST_COUNTERS)]


def all_results(runs: list[Run]) -> Section:
    kind, counters = kind_of(runs), common_counters(runs)
    timed = [row for run in runs for case in run.cases for row in case.ranked]
    gates = all(run.is_gate for run in runs)
    measured = ["time", "later calls", "throughput", *counters, "speed-up",
                "memory", "states", "floor", "over floor"]
    headings = ["run", "puzzle" if kind is PUZZLE else "subject", "case",
                "label",
                "side" if gates else kind.variant,
                "revision", "isa", "status", *measured, "note"]
    rows = [[*map(Cell, [run.label * (len(runs) > 1), *identity(case, row)]),
             *(figures(row, counters) if isinstance(row, Timed)
               else [Cell("")] * len(measured)), note(row)]
            for run in runs for case in run.cases
            for row in (case.rows if run.items("revisions")
                        else (*case.ranked, *case.untimed))]
    if kind is not PUZZLE and len(timed) == len(rows):
        for cells in rows:
            cells[headings.index("status")] = Cell("")
    table = Table(headings, rows).trimmed()
    notes = ["With 95% intervals in brackets."] * bool(timed)
    if any(row.over_floor for row in timed):
        notes.append(ABOUT_FLOOR)
    if "memory" in table.headings:
        notes += dict.fromkeys(
            "The memory of a call is what it takes beyond its input."
            if case.kind.has_instances else
            "The memory of a program is the peak of its whole process."
            for run in runs for case in run.cases)
    return Section("All results", [" ".join(notes)],
                   tables=[table] if rows else [])


def other_counters(runs: list[Run]) -> Section:
    """Those for which the table of all results has no column."""
    common = common_counters(runs)
    rows = [[Cell(run.label * (len(runs) > 1)), Cell(case.title),
             Cell(row.label), Cell(name),
             Cell(words.counter(name, value), value)]
            for run in runs for case in run.cases for row in case.ranked
            for name, value in row.counters.items() if name not in common]
    table = Table(["run", "case", kind_of(runs).variant, "counter", "value"],
                  rows)
    return Section("More counters", folded=True,
                   tables=[table.trimmed()] if rows else [])


def how_counted(cases: list[Case]) -> list[str]:
    sentences = []
    for case in cases:
        on = f", {case.where}" if len(cases) > 1 else ""
        details = group(case.ranked, lambda row: row.counts_detail)
        sentences += [
            f"{words.listing([row.label for row in rows])}{on}: {detail}."
            for detail, rows in details.items() if detail]
    return at_most(sentences, "such notes")


def counts(runs: list[Run]) -> Section:
    """Those of --explain, which would make the other table too wide."""
    kind = kind_of(runs)
    cases = [case for run in runs for case in run.cases]
    several_topics = len({case.topic for case in cases}) > 1
    rows = [[Cell(run.label * (len(runs) > 1)),
             Cell(case.title if several_topics else case.name),
             Cell(row.label),
             Cell(words.time_with_ends(row.time_ns), row.time_ns.value),
             *(figure_cell(row.counts.get(name), partial(words.counter, name))
               for name in COUNTS)]
            for run in runs for case in run.cases for row in case.ranked
            if row.counts]
    table = Table(["run", "case", kind.variant, "time",
                   *(count.noun for count in COUNTS.values())], rows)
    return Section("Instructions, misses and allocations",
                   [ABOUT_COUNTS.format(unit=kind.unit)], how_counted(cases),
                   tables=[table.trimmed()] if rows else [])


def load_of(run: Run, moment: str) -> str:
    return "".join(f"{load:.2f}" for load in run.items(moment, "load")[:1]
                   if isinstance(load, (int, float)))


def builds(run: Run) -> dict[str, str]:
    """Each under what it is of, unless all share it."""
    found = {}
    for fact, value_of in (
            ("built with", lambda row: row.build.partition("; source ")[0]),
            ("compiled by", lambda row: row.compiler)):
        groups = group(filter(value_of, run.rows), value_of)
        for value, rows in groups.items():
            names = list(dict.fromkeys(row.variant for row in rows))
            whose = f"{words.listing(names)} " * (len(groups) > 1)
            found[whose + fact] = value
    return found


def facts(run: Run) -> dict[str, str]:
    libraries = run.lookup("libraries")
    return {
        "CPU": run.fact("machine", "cpu"),
        "all kinds of machine": "; ".join(run.machines)
        if len(run.machines) > 1 else "",
        "cores": run.fact("machine", "cores"),
        "caches": ", ".join(f"{name} {words.memory(size)}"
                            for name, size in run.caches.items()),
        "memory": words.memory(run.number("machine", "memory_bytes"))
        * bool(run.number("machine", "memory_bytes")),
        "measured by": run.fact("imported"),
        "system": (run.fact("machine", "architecture") + ", Linux "
                   + run.fact("machine", "kernel"))
        * bool(run.fact("machine", "kernel")),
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
        **builds(run),
    }


def repeat_command(run: Run) -> str:
    """A whole new run: none is overwritten, and a merged one was shards."""
    shard = next(iter(run.items("shards")), None)
    line = shard.get("command_line") if isinstance(shard, dict) else None
    dropped = {"--out", "--shard"} if isinstance(line, list) else {"--out"}
    given = ["\n".join(map(printable, str(word).split("\n"))) for word in
             (line if isinstance(line, list) else run.items("command_line"))]
    kept = [word for before, word in zip(given, given[1:])
            if word != "--resume"
            and not dropped & {before, word.partition("=")[0]}]
    return shlex.join(["puzzlelab", *kept])


def machine_and_build(runs: list[Run]) -> Section:
    columns = [facts(run) for run in runs]
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [[Cell(name), *(Cell(column.get(name, "")) for column in columns)]
            for name in names if any(column.get(name) for column in columns)]
    commands = [repeat_command(run) for run in runs
                if not run.fact("imported")]
    mixed = any(run.fact("compiler") and (row.build or case.kind is not PUZZLE)
                for run in runs for case in run.cases for row in case.rows)
    return Section(
        "Machine and build",
        ["What each run was made with"
         + ", and the command that repeats it" * bool(commands) + "."
         + " The commit, compiler, flags and libraries are those of the "
         "built-in solvers alone." * mixed],
        tables=[Table(["run", *(run.label for run in runs)], rows)],
        commands=commands, style="facts")
