"""What a reader should know before trusting a run."""
from report import words
from report.findings import at_most
from report.model import PUZZLE, Case, Run, Timed, group

WIDE_INTERVAL = 0.10  # from end to end, as a share of the value
MUCH_TIME_LOST = 0.10


def is_wide(row: Timed) -> bool:
    value, low, high = row.pool_ns
    return row.pool_ns.bounded and high - low > WIDE_INTERVAL * value


def where(cases: list[Case], run: Run) -> str:
    names = [f"{case.topic} {case.name}"
             if case.kind is PUZZLE and not case.key.pair else case.title
             for case in cases]
    if len(run.cases) == 1 and not cases[0].name:
        return "this run"
    return (f"{len(cases)} of {words.plural(len(run.cases), 'case')} "
            f"({words.listing(names, 5)})")


def is_unsteady(case: Case) -> bool:
    """Most rows must show it, as one in twenty intervals is wide by luck."""
    return 2 * sum(map(is_wide, case.ranked)) > len(case.ranked)


def lacks_interval(row: Timed) -> bool:
    return not (row.time_ns.bounded and (row.speedup or row.time_ns).bounded)


def remarks(run: Run) -> list[str]:
    """What the measuring itself noticed in rows that are ok."""
    found = group(((row, case) for case in run.cases for row in case.ranked
                   if row.detail and not case.is_process),
                  lambda hit: hit[0].detail)
    sentences = []
    for detail, hits in found.items():
        labels = list(dict.fromkeys(row.label for row, _ in hits))
        cases = list(dict.fromkeys(case for _, case in hits))
        sentences.append(words.listing(labels, 4)
                         + f", in {where(cases, run)}" * (len(run.cases) > 1)
                         + f": {detail.removesuffix('.')}.")
    return at_most(sentences, "such cautions")


def cautions(run: Run) -> list[str]:
    # A gate has them among its verdicts.
    sentences = [] if run.is_gate else remarks(run)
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
    if run.comparison and run.comparison.unit != "ns":
        return sentences
    if bare := [case for case in run.cases
                if not all(row.restart_ns for row in case.ranked)]:
        sentences.append(f"Samples are missing for {where(bare, run)}, so "
                         "their spread is not shown.")
    if unsteady := [case for case in run.cases if is_unsteady(case)]:
        paired = all(row.interleaved and row.speedup
                     for case in unsteady for row in case.ranked)
        sentences.append(
            f"The machine was noisy in {where(unsteady, run)}: most times "
            f"there have an interval wider than {WIDE_INTERVAL:.0%}."
            + " The ratios suffer less, since what is compared took turns."
            * paired)
    if brief := [case for case in run.cases
                 if any(map(lacks_interval, case.ranked))]:
        sentences.append(
            f"There were too few rounds in {where(brief, run)}. A figure "
            "with no interval cannot be told apart from any other.")
    if tool := run.fact("imported"):
        sentences.insert(0, (
            f"These times are from a file of {tool}. They were not measured "
            "in turns, and no answer was checked. A time's interval leaves "
            "out that the machine's speed changes over time, and a "
            "speed-up's is widened to allow for that."))
    if shared := [case for case in run.cases if any(
            row.lost_share > MUCH_TIME_LOST for row in case.ranked)]:
        sentences.append(
            f"Other processes took over {MUCH_TIME_LOST:.0%} of the core in "
            f"{where(shared, run)}. That time is not counted, but the cache "
            "misses that they caused are.")
    return sentences
