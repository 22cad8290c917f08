"""The solvers that a chart of several cases shows."""
from report.charts.looks import MOST_SOLVERS
from report.model import Case, Row, group


def lineup(cases: list[Case]) -> tuple[dict[str, Row], str]:
    """A row for each solver, by label, and a sentence on any left out."""
    rows = group((row for case in cases for row in case.rows),
                 lambda row: row.label)
    if len(rows) <= MOST_SOLVERS:
        return {label: found[0] for label, found in rows.items()}, ""
    places = dict.fromkeys(rows, len(rows))
    for case in cases:
        for place, row in enumerate(case.ranked):
            places[row.label] = min(places[row.label], place)
    best = sorted(rows, key=lambda label: places[label])[:MOST_SOLVERS]
    return ({label: rows[label][0] for label in best},
            f"The {MOST_SOLVERS} best placed of {len(rows)} "
            f"{cases[0].kind.variant}s.")


def worth_a_chart(cases: list[Case], least: int = 2) -> bool:
    """Whether enough cases have rows to compare. A puzzle's always do."""
    return (cases[0].kind.is_puzzle
            or sum(len(case.ranked) > 1 for case in cases) >= least)
