"""Several runs: the same rows beside each other, with no verdict."""
from statistics import geometric_mean

from report import words
from report.document import Cell, Section, Table
from report.model import Case, CaseKey, Row, Run, Timed, group, kind_of

DISTINCTIONS = (("compiler",), ("flags",), ("allocator",), ("machine", "cpu"),
                ("machine", "host"), ("commit",))

RowKey = tuple[CaseKey, str]


def name_of(case: Case, row: Row) -> str:
    """A lone benchmark is the same one, whatever its program is called."""
    is_lone = case.key.puzzle == "gbench" and len(case.rows) == 1
    return "" if is_lone else row.label


def rows_of(run: Run) -> dict[RowKey, tuple[Case, Row]]:
    return {(case.key, name_of(case, row)): (case, row)
            for case in run.cases for row in case.rows}


def time_of(found: tuple[Case, Row] | None) -> float | None:
    row = found[1] if found else None
    return row.time_ns.value if isinstance(row, Timed) else None


def distinction(run: Run, other: Run) -> str:
    facts = [f"{keys[-1]} {run.fact(*keys)[:10 if 'commit' in keys else 80]}"
             for keys in DISTINCTIONS if run.fact(*keys) != other.fact(*keys)]
    facts += [f"{run.isas} code"] * (run.isas not in ("", other.isas))
    return f"{run.label} ({', '.join(facts)})" if facts else run.label


def comparisons(runs: list[Run]) -> list[str]:
    """Each later run against the first."""
    first, sentences = rows_of(runs[0]), []
    for run in runs[1:]:
        ratios = sorted(new / old for key, found in rows_of(run).items()
                        if (new := time_of(found))
                        and (old := time_of(first.get(key))))
        own, other = distinction(run, runs[0]), distinction(runs[0], run)
        if not ratios:
            sentences.append(f"{own} has no timed row in common with {other}.")
            continue
        sentences.append(
            f"{own} takes {words.ratio(geometric_mean(ratios))} the time of "
            f"{other}: the geometric mean of "
            f"{words.plural(len(ratios), 'shared row')}, from "
            f"{words.ratio(ratios[0])} to {words.ratio(ratios[-1])}. Runs do "
            "not take turns, so the machine's speed may have changed too.")
    return sentences


def mismatches(runs: list[Run]) -> list[str]:
    namesakes = group((case for run in runs for case in run.cases),
                      lambda case: case.title)
    titles = [title for title, cases in namesakes.items()
              if len({case.key for case in cases}) > 1]
    if not titles:
        return []
    return [f"The runs measured different workloads under the same name for "
            f"{words.listing(titles, 3)}, so those rows are not compared."]


def cell(found: tuple[Case, Row] | None) -> Cell:
    row = found[1] if found else None
    if isinstance(row, Timed):
        return Cell(words.time_with_ends(row.time_ns), row.time_ns.value)
    return Cell(row.status if row else "")


def side_by_side(runs: list[Run]) -> Section:
    all_rows = [rows_of(run) for run in runs]
    merged = {key: found for rows in all_rows for key, found in rows.items()}
    shared = [[Cell(case.name and case.title), Cell(name_of(case, row)),
               *(cell(rows.get(key)) for rows in all_rows)]
              for key, (case, row) in merged.items()
              if sum(key in rows for rows in all_rows) > 1]
    table = Table(["case", kind_of(runs).variant,
                   *(run.label for run in runs)], shared).trimmed()
    return Section(
        "Side by side",
        ["The time in each run, with its 95% interval. An interval covers "
         "the noise within its own run, and not how the machine changes from "
         "one run to the next."],
        tables=[table] if shared else [],
        folded=all(run.is_gate for run in runs))
