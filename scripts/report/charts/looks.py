"""One colour and one marker for each solver, throughout a report."""
from collections import Counter
from typing import Any

from report.model import Row, Run

# Okabe and Ito's colours for colour-blind readers, with grey for their pale
# yellow. Paul Tol's follow, for a puzzle with more solvers than that.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9",
           "#000000", "#888888")
SPARE_COLOURS = ("#332288", "#882255", "#999933", "#44aa99")
MARKERS = "osD^vPX<>p*"

# More lines than this cannot be told apart in one chart.
MOST_SOLVERS = len(COLOURS) + len(SPARE_COLOURS)


class Looks:
    def __init__(self, runs: list[Run]):
        puzzles: dict[str, set[str]] = {}
        for run in runs:
            for case in run.cases:
                for row in case.rows:
                    puzzles.setdefault(row.solver, set()).add(case.key.puzzle)
        self.markers = {solver: MARKERS[number % len(MARKERS)]
                        for number, solver in enumerate(puzzles)}
        # Solvers that never meet in a chart may share a colour. Those of
        # the most puzzles choose first.
        self.colours: dict[str, str] = {}
        taken: Counter[tuple[str, str]] = Counter()
        for solver in sorted(puzzles, key=lambda s: -len(puzzles[s])):
            colour = min(COLOURS + SPARE_COLOURS, key=lambda colour: sum(
                taken[puzzle, colour] for puzzle in puzzles[solver]))
            taken.update((puzzle, colour) for puzzle in puzzles[solver])
            self.colours[solver] = colour

    def point(self, row: Row) -> dict[str, Any]:
        """Portable code that races its vector twin is hollow."""
        colour = self.colours[row.solver]
        hollow = row.raced and row.isa == "portable"
        return {"color": colour, "marker": self.markers[row.solver],
                "markerfacecolor": "white" if hollow else colour,
                "markersize": 5, "linestyle": "none"}

    def line(self, row: Row) -> dict[str, Any]:
        dashed = row.raced and row.isa == "portable"
        return {**self.point(row), "markersize": 4, "linewidth": 1.3,
                "linestyle": "--" if dashed else "-"}
