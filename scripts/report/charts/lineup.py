"""The solvers that a chart of several cases shows."""
from typing import Sequence

from report.charts.looks import MOST_SOLVERS
from report.model import Case, Row, group

# With fewer workloads, the charts of single cases say all that there is.
FEWEST_FOR_A_MAP = 3


def lineup(cases: list[Case],
           wanted: Sequence[str] = ()) -> tuple[dict[str, Row], str]:
    """A row for each solver, by label, and a sentence on any left out."""
    rows = group((row for case in cases for row in case.rows),
                 lambda row: row.label)
    if len(rows) <= MOST_SOLVERS:
        return {label: found[0] for label, found in rows.items()}, ""
    places = dict.fromkeys(rows, len(rows))
    for case in cases:
        for place, row in enumerate(case.ranked):
            places[row.label] = min(places[row.label], place)
    best = sorted(rows, key=lambda label: (label not in wanted, places[label]))
    return ({label: rows[label][0] for label in best[:MOST_SOLVERS]},
            f"{MOST_SOLVERS} of {len(rows)} {cases[0].kind.variant}s: the "
            f"best placed{' and the steepest' * bool(wanted)}.")


def worth_a_chart(cases: list[Case], least: int = FEWEST_FOR_A_MAP) -> bool:
    """Sizes of one workload count once, since they have their own chart."""
    return len({(case.key.family, case.key.params, case.key.seed)
                for case in cases if len(case.ranked) > 1}) >= least
