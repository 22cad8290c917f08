"""What a reader should know before trusting a run."""
from report import words
from report.model import Case, Run, Timed

WIDE_INTERVAL = 0.10  # from end to end, as a share of the value
MUCH_TIME_LOST = 0.10


def is_wide(row: Timed) -> bool:
    value, low, high = row.time_ns
    return high - low > WIDE_INTERVAL * value


def where(cases: list[Case], run: Run) -> str:
    names = [f"{case.key.puzzle} {case.name}" for case in cases]
    return (f"{len(cases)} of {words.plural(len(run.cases), 'case')} "
            f"({words.listing(names, 5)})")


def is_unsteady(case: Case) -> bool:
    """Most rows must show it, as one in twenty intervals is wide by luck."""
    return 2 * sum(map(is_wide, case.ranked)) > len(case.ranked)


def cautions(run: Run) -> list[str]:
    sentences = []
    planned = int(run.number("cases_planned"))
    if not run.complete or len(run.cases) < planned:
        sentences.append(f"This run is incomplete: it has {len(run.cases)} "
                         f"of the {planned} cases that were planned.")
    if len(run.machines) > 1:
        kinds = [f"{machine} for {where(cases, run)}"
                 for machine, cases in run.machines.items()]
        sentences.append(
            f"This run was measured on {len(kinds)} kinds of machine: "
            f"{'; '.join(kinds)}. Times from different kinds cannot be "
            "compared. Each speed-up was measured on one machine.")
    if bare := [case for case in run.cases
                if not all(row.restart_ns for row in case.ranked)]:
        sentences.append(f"Samples are missing for {where(bare, run)}, so "
                         "their spread is not shown.")
    if unsteady := [case for case in run.cases if is_unsteady(case)]:
        sentences.append(
            f"The machine was noisy in {where(unsteady, run)}: most times "
            f"there have an interval over {WIDE_INTERVAL:.0%} wide. "
            "Speed-ups are paired, and suffer less than the times do.")
    if shared := [case for case in run.cases if any(
            row.lost_share > MUCH_TIME_LOST for row in case.ranked)]:
        sentences.append(
            f"Noisy neighbours took over {MUCH_TIME_LOST:.0%} of the core in "
            f"{where(shared, run)}. That time is not counted, but what they "
            "did to the caches is.")
    return sentences
