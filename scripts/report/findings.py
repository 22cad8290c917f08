"""The sentences at the top: who wins where, what ties, and what failed."""
from report import words
from report.model import Case, Run, Timed, group

MOST_SINGLE_CASES = 3
MOST_SENTENCES = 6

FAILURES = {"wrong": "gave a wrong answer", "crash": "crashed",
            "timeout": "hit the timeout", "memory": "passed the memory limit"}


def at_most(sentences: list[str], noun: str) -> list[str]:
    if len(sentences) <= MOST_SENTENCES + 1:
        return sentences
    return [*sentences[:MOST_SENTENCES],
            f"There are {len(sentences) - MOST_SENTENCES} more {noun}; "
            "the table of all results has them."]


def failures(run: Run) -> list[str]:
    return at_most(
        [f"Failed: {row.label} {FAILURES[row.status]} on {case.title}"
         + (f" ({row.detail})." if row.detail else ".")
         for case in run.cases for row in case.untimed
         if row.status in FAILURES], "failures")


def skips(run: Run) -> list[str]:
    skipped = group((row for case in run.cases for row in case.untimed
                     if row.status == "skipped"), lambda row: row.label)
    return at_most([f"{label} skipped {words.plural(len(rows), 'case')}."
                    for label, rows in skipped.items()],
                   "solvers that skipped cases")


def against_baseline(case: Case, row: Timed) -> str:
    if not row.speedup or case.baseline in case.leaders:
        return ""
    return (f"{words.ratio(row.speedup.value)} the speed of the baseline "
            f"{case.baseline_name} (95% interval {words.ends(row.speedup)})")


def one_case(case: Case) -> str:
    best, others = case.ranked[0], case.ranked[1:]
    taken = f"{words.time(best.time_ns.value)} a {case.unit}"
    if not others:
        return (f"On {case.title}, {best.label} takes {taken} (95% interval "
                f"{words.ends(best.time_ns, words.TIME_UNITS)}).")
    figures = ", ".join(filter(None, [taken, against_baseline(case, best)]))
    if len(case.leaders) > 1:
        names = words.listing([row.label for row in case.leaders])
        return (f"On {case.title}, it is a tie: {names} cannot be told "
                f"apart. {best.label} takes {figures}.")
    return (f"On {case.title}, {best.label} is fastest at {figures}. Next is "
            f"{others[0].label}, at {words.time(others[0].time_ns.value)}.")


def shared_lead(puzzle: str, leaders: tuple[str, ...], won: list[Case],
                total: int) -> str:
    verb = "is fastest" if len(leaders) == 1 else "tie for fastest"
    gains = sorted(case.ranked[0].speedup.value for case in won
                   if case.ranked[0].speedup
                   and case.baseline not in case.leaders)
    span = words.span(gains)
    return (f"{puzzle}: {words.listing(leaders)} {verb} in {len(won)} of "
            f"{total} cases ({words.listing([c.name for c in won], 5)})"
            + (f", at {span} the speed of {won[0].baseline_name}." if gains
               else "."))


def always_slower(puzzle: str, cases: list[Case]) -> list[str]:
    speedups = group(((row.label, row.speedup) for case in cases
                      for row in case.ranked), lambda pair: pair[0])
    slower = [label for label, pairs in speedups.items()
              if all(speedup and speedup.high < 1 for _, speedup in pairs)]
    if not slower:
        return []
    verb = "is" if len(slower) == 1 else "are"
    return [f"{puzzle}: {words.listing(slower)} {verb} slower than the "
            "baseline wherever timed."]


def one_puzzle(puzzle: str, all_cases: list[Case]) -> list[str]:
    cases = [case for case in all_cases if case.ranked]
    contests = [case for case in cases if len(case.ranked) > 1]
    if len(cases) <= MOST_SINGLE_CASES or not contests:
        return at_most([one_case(case) for case in cases], f"{puzzle} cases")
    leads = group(contests, lambda case: (case.baseline_name, *sorted(
        row.label for row in case.leaders)))
    return at_most(
        [shared_lead(puzzle, key[1:], won, len(contests)) for key, won
         in sorted(leads.items(), key=lambda lead: -len(lead[1]))],
        f"sets of winners for {puzzle}") + always_slower(puzzle, cases)


def nearest_the_floor(puzzle: str, cases: list[Case]) -> list[str]:
    ratios = sorted(ratio for case in cases for row in case.ranked[:1]
                    if (ratio := row.over_floor))
    if not ratios:
        return []
    return [f"{puzzle}: the fastest solver takes {words.span(ratios)} as long "
            "as the floor, one read of the instance."]


def peers(run: Run) -> list[str]:
    """A whole command has no untimed part."""
    names = list(group((row for case in run.cases if case.unit == "solve"
                        for row in case.ranked if row.role == "peer"),
                       lambda row: row.solver))
    if not names:
        return []
    return [f"For {words.listing(names)}, the graph is built outside the "
            "timed region, which favours a library. Every other solver's "
            "time includes all that it builds."]


def findings(run: Run) -> list[str]:
    sentences = failures(run)
    all_right = not sentences
    for puzzle, cases in run.puzzles.items():
        sentences += one_puzzle(puzzle, cases)
        sentences += nearest_the_floor(puzzle, cases)
    sentences += peers(run) + skips(run)
    if all_right and any(case.ranked for case in run.cases):
        sentences.append("Every answer was checked, and was right.")
    return sentences
