"""The sentences at the top: who wins where, what ties, and what failed."""
from report import words
from report.explanations import counted_in, explanation
from report.model import (FUNCTION, Case, Interval, Row, Run, Timed, group,
                          kind_of, with_preposition)
from report.trends import stem_of, sweeps_in

MOST_SINGLE_CASES = 3
MOST_SENTENCES = 4
INTERVAL = "95% interval "
ABOUT_RATES = ("A rate that the program printed is shown as the time for one "
               "unit of it, so 500 MB/s is 2 ms.")

FAILURES = {"wrong": "gave a wrong answer", "crash": "crashed",
            "timeout": "hit the timeout", "memory": "passed the memory limit",
            "failed": "failed", "error": "ended in an error"}


def at_most(sentences: list[str], noun: str) -> list[str]:
    if len(sentences) <= MOST_SENTENCES + 1:
        return sentences
    return [*sentences[:MOST_SENTENCES],
            f"There are {len(sentences) - MOST_SENTENCES} more {noun}; "
            "the table of all results has them."]


def account(case: Case, row: Row, event: str) -> str:
    return (f"{row.label} {event} {case.where}".rstrip()
            + (f" ({words.shorten(row.detail, 240)})." if row.detail else "."))


def failures(run: Run) -> list[str]:
    """Each row's first, since the others mostly repeat it."""
    failed = group(((case, row) for case in run.cases for row in case.untimed
                    if row.status in FAILURES),
                   lambda hit: (hit[0].topic, hit[1].label, hit[1].status))
    return at_most([
        f"Failed: {account(*hits[0], FAILURES[status])}"
        + f" Likewise in {words.plural(len(hits) - 1, 'more case')}."
        * (len(hits) > 1) for (*_, status), hits in failed.items()],
        "failures")


def unmeasured(run: Run) -> list[str]:
    return at_most([account(case, row, "was not measured")
                    for case in run.cases for row in case.untimed
                    if row.status == "unmeasured"], "rows with no time")


def unchecked(run: Run) -> list[str]:
    """Of functions. A program need not have an answer at all."""
    labels = list(dict.fromkeys(
        row.label for case in run.cases if case.kind.has_instances
        for row in case.ranked if not row.checked))
    if not labels:
        return []
    if any(row.checked if isinstance(row, Timed) else row.status == "wrong"
           for row in run.rows):
        return [f"Answers of {words.listing(labels)} went unchecked, and may "
                "be wrong."]
    return ["Nothing was checked, so any of this code may give wrong answers."]


def checks(run: Run) -> list[str]:
    checked = [row.checked for case in run.cases for row in case.ranked]
    if failures(run) or not any(checked):
        return []
    return ["Every answer was checked, and was right." if all(checked) else
            f"The answers of {sum(checked)} of {len(checked)} timed rows "
            "were checked, and were right."]


def skips(run: Run) -> list[str]:
    skipped = group((row for case in run.cases for row in case.untimed
                     if row.status == "skipped"), lambda row: row.label)
    return at_most([f"{label} skipped {words.plural(len(rows), 'case')}."
                    for label, rows in skipped.items()],
                   f"{kind_of([run]).variant}s that skipped cases")


def skipped_revisions(run: Run) -> list[str]:
    return at_most(list(dict.fromkeys(
        f"{row.commit} is left out ({row.detail})." for row in run.rows
        if row.status == "skipped")), "revisions that are left out")


def against_baseline(case: Case, row: Timed) -> str:
    if not row.speedup or case.baseline in case.leaders:
        return ""
    return (f"{words.ratio(row.speedup.value)} the speed of the baseline "
            + case.baseline_name + words.bracket(row.speedup, lead=INTERVAL))


def lag(row: Timed) -> str:
    """Behind the baseline."""
    if not row.speedup or not row.speedup.bounded:
        return ""
    value, low, high = row.speedup
    longer = Interval(1 / value, 1 / high, 1 / low)
    return (f", which is {words.ratio(longer.value)} as long"
            + words.bracket(longer, lead=INTERVAL))


def as_throughput(row: Timed) -> str:
    if not row.throughput:
        return ""
    of, per_second = row.throughput
    return f", or {words.rate(of, per_second.value)}"


def one_case(case: Case) -> str:
    best, others = case.ranked[0], case.ranked[1:]
    on = words.opening(case.where)
    taken = f"{words.time(best.time_ns.value)} {words.one(case.unit)}"
    if not others:
        ends = words.bracket(best.time_ns, words.TIME_UNITS, INTERVAL)
        return f"{on}{best.label} takes {taken}{ends}{as_throughput(best)}."
    figures = ", ".join(filter(None, [taken + as_throughput(best),
                                      against_baseline(case, best)]))
    if len(case.leaders) > 1:
        names = words.listing([row.label for row in case.leaders])
        return (f"{on}{'it' if on else 'It'} is a tie: {names} cannot be told "
                f"apart. {best.label} takes {figures}.")
    second = others[0]
    return (f"{on}{best.label} is fastest at {figures}. Next is "
            f"{second.label}, at {words.time(second.time_ns.value)}"
            f"{lag(second) if best is case.baseline else ''}.")


def extremes(topic: str, cases: list[Case]) -> str:
    ordered = sorted(cases, key=lambda case: case.ranked[0].time_ns.value)
    least, most = (f"{words.time(case.ranked[0].time_ns.value)} ({case.title})"
                   for case in (ordered[0], ordered[-1]))
    return (f"{topic}: over {len(cases)} cases, {words.one(cases[0].unit)} "
            f"takes from {least} to {most}.")


def margin(won: list[tuple[Timed, Case]]) -> str:
    """Over the baseline, or if it is the baseline, over the next best."""
    gains = sorted(row.speedup.value for row, case in won
                   if row.speedup and row is not case.baseline)
    if gains:
        baseline = won[0][1].baseline_name
        return f", at {words.span(gains)} the speed of {baseline}"
    lags = sorted(1 / case.ranked[1].speedup.value for _, case in won
                  if len(case.leaders) == 1 and case.ranked[1].speedup)
    return (f", where the next takes {words.span(lags)} as long" if lags
            else "")


def most_wins(topic: str, cases: list[Case]) -> str:
    leads = group(((row, case) for case in cases for row in case.leaders),
                  lambda lead: lead[0].label)
    label, won = max(leads.items(), key=lambda lead: len(lead[1]))
    verb = "is fastest" + " or tied" * any(len(c.leaders) > 1 for _, c in won)
    is_said = cases[0].kind is FUNCTION and cases[0].is_topic_alone
    return (f"{topic}: " * (not is_said)
            + f"{label} {verb} in {len(won)} of {len(cases)} cases"
            + f"{margin(won)}." + other_winners({label}, cases))


def always_slower(topic: str, cases: list[Case]) -> list[str]:
    speedups = group(((row.label, row.speedup) for case in cases
                      for row in case.ranked), lambda pair: pair[0])
    slower = [label for label, pairs in speedups.items()
              if all(speedup and speedup.high < 1 for _, speedup in pairs)]
    if not slower:
        return []
    verb = "is" if len(slower) == 1 else "are"
    return [f"{topic}: {words.listing(slower)} {verb} slower than the "
            "baseline wherever timed."]


def other_winners(leaders: set[str], cases: list[Case]) -> str:
    lost = group((case for case in cases
                  if not leaders & {row.label for row in case.leaders}),
                 lambda case: case.ranked[0].label)
    return "".join(
        f" {label} wins "
        + "or ties " * any(len(case.leaders) > 1 for case in won)
        + with_preposition(words.listing([case.name for case in won])) + "."
        for label, won in list(lost.items())[:MOST_SENTENCES])


def growth(run: Run) -> list[str]:
    return at_most([
        f"{sweep.title}: time grows faster than the {sweep.variable} for "
        + words.listing([f"{label} (n^{exponent:.2f})"
                         for label, exponent in sweep.steep.items()], 4) + "."
        for sweep in sweeps_in(run) if sweep.steep], "such sweeps")


def crossovers(run: Run) -> list[str]:
    return at_most([
        f"{sweep.title}: the fastest changes with the {sweep.variable}. "
        + " ".join(at_most(list(map(sweep.tell, sweep.crossovers)), "changes"))
        for sweep in sweeps_in(run)
        if sweep.throughput_of and sweep.crossovers], "such sweeps")


def explanations(run: Run) -> list[str]:
    """Each workload at its largest size that has counts."""
    workloads = group(filter(counted_in, run.cases),
                      lambda case: (stem_of(case), case.key.params))
    largest = [max(cases, key=lambda case: case.key.size or 0)
               for cases in workloads.values()]
    return at_most(list(filter(None, map(explanation, largest))),
                   "cases with counts")


def one_topic(headline: Case, all_cases: list[Case]) -> list[str]:
    topic = headline.topic
    cases = [case for case in all_cases if case.ranked]
    compared = [case for case in cases if len(case.ranked) > 1]
    few = len(cases) <= MOST_SINGLE_CASES
    if not (few or compared or cases[0].kind.has_instances):
        return [extremes(topic, cases)]
    if len({case.key.family + case.key.params for case in cases}) == 1:
        leaders = {row.label for row in headline.leaders}
        return [one_case(headline) + other_winners(leaders, compared)]
    if few or not compared:
        return at_most([one_case(case) for case in cases], f"{topic} cases")
    return [most_wins(topic, compared)]


def nearest_the_floor(topic: str, cases: list[Case]) -> list[str]:
    ratios = sorted(ratio for case in cases for row in case.ranked[:1]
                    if (ratio := row.over_floor))
    if not ratios:
        return []
    return [f"{topic}: the fastest solver takes {words.span(ratios)} as long "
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
    if run.is_gate:
        return []
    sentences = failures(run)
    if not run.is_ranked:
        return (sentences + skipped_revisions(run) + unchecked(run)
                + checks(run))
    for headline in run.headlines:
        sentences += one_topic(headline, run.topics[headline.topic])
    return (sentences + crossovers(run) + explanations(run) + growth(run)
            + [ABOUT_RATES] * any(case.is_of_rates for case in run.cases)
            + unmeasured(run) + unchecked(run) + checks(run))


def notes(run: Run) -> list[str]:
    """What bears on the findings, but is not the answer."""
    if not run.is_ranked:
        return []
    return [sentence for topic, cases in run.topics.items()
            for sentence in nearest_the_floor(topic, cases)
            + always_slower(topic, cases) * (len(cases) > MOST_SINGLE_CASES)
            ] + peers(run) + skips(run)
