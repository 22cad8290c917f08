"""What was compared, for the top of the page."""
import re

from report import words
from report.model import PUZZLE, Run

LONGEST_NAME = 60


def listing(names: list[str]) -> str:
    return words.listing([words.shorten(name, LONGEST_NAME)
                          for name in dict.fromkeys(names)], 4)


def side(run: Run, which: str) -> str:
    """A revision's label goes on with its commit's subject."""
    label = run.fact("gate", which)
    if any(row.commit for row in run.rows):
        label = re.sub(r"^(?:(\S+), )?([0-9a-f]{10}) .*", lambda found: (
            f"{found[1]} ({found[2]})" if found[1] else found[2]), label)
    return words.shorten(label, LONGEST_NAME)


def subject(run: Run) -> str:
    if run.comparison:
        return f"Gate: {side(run, 'new')} against {side(run, 'base')}"
    topics = list(run.topics)
    variants = list(dict.fromkeys(row.variant for row in run.rows))
    if all(case.kind is PUZZLE for case in run.cases) and len(variants) > 4:
        return f"{len(variants)} solvers on {listing(topics)}"
    if len(topics) > 1:
        return listing([case.kind.topic.lower() or case.topic
                        for case, *_ in run.topics.values()])
    first = run.cases[0]
    compared = listing(variants) + " compared" * (len(variants) > 1)
    is_said = not first.kind.has_instances or first.topic in compared
    return compared if is_said else f"{first.topic}: {compared}"


def title(runs: list[Run]) -> str:
    subjects = list(dict.fromkeys(map(subject, runs)))
    if len(runs) == 1:
        return subjects[0]
    labels = listing([run.label for run in runs])
    if len(subjects) > 1:
        return f"The runs {labels}, side by side"
    return f"{subjects[0]}, in the runs {labels}"


def subtitle(runs: list[Run]) -> str:
    cpus = dict.fromkeys(run.fact("machine", "cpu") for run in runs)
    count = len({case.key for run in runs for case in run.cases})
    is_counted = all(run.is_ranked for run in runs)
    return " · ".join(filter(None, [
        words.plural(count, "case") * is_counted,
        ", ".join(filter(None, cpus)), runs[0].fact("began", "time")[:10]]))
