"""One colour and one marker for each solver, throughout a report."""
from collections import Counter
from typing import Any, Mapping

from report.model import Row, Run

# Okabe and Ito's colours for colour-blind readers, with grey for their pale
# yellow. Paul Tol's follow, for a puzzle with more solvers than that.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9",
           "#000000", "#888888")
SPARE_COLOURS = ("#332288", "#882255", "#999933", "#44aa99")
SLOWER, FASTER, UNSURE = COLOURS[1:4]
MARKERS = "osD^vPX<>p*"

# More lines than this cannot be told apart in one chart.
MOST_SOLVERS = len(COLOURS) + len(SPARE_COLOURS)


class Looks:
    def __init__(self, runs: list[Run], built_in: dict[str, list[str]]):
        """Built-in solvers choose first, and so look alike in every report."""
        puzzles: dict[str, set[str]] = {}
        for puzzle, solvers in built_in.items():
            for solver in solvers:
                puzzles.setdefault(solver, set()).add(puzzle)
        order = sorted(puzzles, key=lambda solver: -len(puzzles[solver]))
        for run in runs:
            for case in run.cases:
                for row in case.rows:
                    puzzles.setdefault(row.variant, set()).add(case.topic)
        self.markers = {solver: MARKERS[number % len(MARKERS)]
                        for number, solver in enumerate(puzzles)}
        # Solvers that never meet in a chart may share a colour.
        self.colours: dict[str, str] = {}
        taken: Counter[tuple[str, str]] = Counter()
        for solver in dict.fromkeys([*order, *puzzles]):
            colour = min(COLOURS + SPARE_COLOURS, key=lambda colour: sum(
                taken[puzzle, colour] for puzzle in puzzles[solver]))
            taken.update((puzzle, colour) for puzzle in puzzles[solver])
            self.colours[solver] = colour

    def point(self, row: Row) -> dict[str, Any]:
        """Portable code that races its vector twin is hollow."""
        colour = self.colours[row.variant]
        hollow = row.raced and row.isa == "portable"
        return {"color": colour, "marker": self.markers[row.variant],
                "markerfacecolor": "white" if hollow else colour,
                "markersize": 5, "linestyle": "none"}

    def layers(self, rows: Mapping[str, Row],
               joined: bool) -> dict[str, dict[str, Any]]:
        """The last is drawn finer, since it often covers a twin."""
        looks: dict[str, dict[str, Any]] = {}
        for label, row in rows.items():
            dashes = "--" if row.raced and row.isa == "portable" else "-"
            last = len(looks) + 1 == len(rows)
            looks[label] = {**self.point(row),
                            "markersize": 4 if last else 6.5,
                            "linewidth": 0.9 if last else 1.9,
                            "linestyle": dashes if joined else "none"}
        return looks
