"""What a report holds, and in which order."""
from typing import Callable

from report.cautions import cautions
from report.charts import (flames, heat_map, intervals, overview, pictures,
                           sweeps)
from report.charts.looks import Looks
from report.document import Chart, Document, Section
from report.findings import findings, notes
from report.model import Data, Run, kind_of
from report.side_by_side import comparisons, mismatches, side_by_side
from report.tables import (all_results, counts, machine_and_build,
                           other_counters)
from report.titles import subtitle, title
from report.trends import sweeps_in
from report.verdicts import verdicts

# Beyond these, a page is too slow to make and too long to read.
MOST_CHARTS = 120
MOST_OVERVIEWS = 12
MOST_LEADING = 4


def sentences_of(runs: list[Run],
                 tell: Callable[[Run], list[str]]) -> list[str]:
    return [f"Run {run.label}: " * (len(runs) > 1) + sentence
            for run in runs for sentence in tell(run)]


def gallery(title: str, text: str, charts: list[Chart], most: int,
            style: str = "plain") -> Section:
    section = Section(title, [text], charts=charts[:most], style=style)
    if len(charts) > most:
        section.paragraphs.append(
            f"The first {most} of {len(charts)} charts are drawn. The table "
            "of all results has every row.")
    return section


def leading(runs: list[Run], cases: list[Chart],
            maps: list[Chart]) -> list[Chart]:
    """For each topic the one chart that shows its answer."""
    if maps:
        return maps[:MOST_LEADING]
    titles = {case.title for run in runs for case in run.headlines}
    few = len(cases) <= MOST_LEADING and not any(map(sweeps_in, runs))
    return [chart for chart in cases
            if few or chart.title in titles][:MOST_LEADING]


def introduce(charts: list[Chart], about: str) -> None:
    """Leading charts have no section to say how they are read."""
    if charts:
        charts[0].caption = f"{charts[0].caption} {about}".strip()


def galleries(data: Data) -> tuple[list[Chart], list[Section]]:
    """The leading charts, and sections for the rest."""
    runs = data.runs
    families = data.pictures * any(not run.is_gate for run in runs)
    looks, kind = Looks(runs, data.solvers), kind_of(runs)

    def of_each_run(title: str, text: str,
                    make: Callable[[Run, Looks], list[Chart]],
                    always: bool = False) -> Section:
        charts = [(run, chart) for run in runs if always or run.is_ranked
                  for chart in make(run, looks)]
        for run, chart in charts if len(runs) > 1 else ():
            chart.title += f", in {run.label}"
        return gallery(title, text.format(variant=kind.variant),
                       [chart for _, chart in charts],
                       MOST_OVERVIEWS * len(runs))

    maps = of_each_run("Speed-ups", heat_map.ABOUT, heat_map.charts)
    cases = intervals.charts(
        [run for run in runs if run.is_ranked], looks)
    lead = leading(runs, cases, maps.charts)
    introduce(lead,
              maps.paragraphs[0] if maps.charts else intervals.about(runs))
    rates = of_each_run("Throughput", sweeps.ABOUT_THROUGHPUT,
                        sweeps.throughputs)
    # They lead too, unless there are so many that they need a section.
    if len(rates.charts) + len(lead) <= MOST_LEADING:
        introduce(rates.charts, rates.paragraphs[0])
        lead = rates.charts + lead
        rates.charts = []
    # The maps have every case, and the scaling charts every size.
    swept = {point.case.title for run in runs for sweep in sweeps_in(run)
             for point in sweep.points if run.is_ranked and len(runs) == 1}
    cases = [chart for chart in cases if chart not in lead
             and chart.title not in swept and not maps.charts]
    maps.charts = [chart for chart in maps.charts if chart not in lead]
    has_gate = any(run.is_gate for run in runs)
    return lead, [
        rates, of_each_run("Scaling", sweeps.about(runs), sweeps.times), maps,
        gallery("Each case", intervals.about(runs), cases, MOST_CHARTS),
        of_each_run("Profiles" if has_gate else "Flame graphs", flames.ABOUT,
                    flames.charts, always=True),
        of_each_run("Performance profiles", overview.ABOUT_PROFILES,
                    overview.performance_profiles),
        of_each_run("Less work, or faster work", overview.ABOUT_STATES,
                    overview.states),
        of_each_run("Memory", overview.about_memory(kind), overview.memory),
        of_each_run("Spread of the samples", overview.ABOUT_SPREAD,
                    overview.spread),
        gallery("Families", pictures.about(families),
                pictures.charts(families), MOST_CHARTS, "small")]


def gates(runs: list[Run]) -> tuple[list[Section], list[Section]]:
    """As for one gate, with each section named by its run if need be."""
    opening, folded = [], []
    for run in runs:
        shown, rest = (verdicts(run, run.comparison) if run.comparison
                       else ([], []))
        for section in shown + rest if len(runs) > 1 else ():
            section.title += f" of {run.label}"
        opening += shown
        folded += rest
    return opening, folded


def outline(data: Data) -> Document:
    runs = data.runs
    lead, further = galleries(data)
    opening, folded = gates(runs)
    warnings = Section("Warnings", style="warning",
                       bullets=mismatches(runs) + sentences_of(runs, cautions))
    details = [all_results(runs), machine_and_build(runs)]
    # Whatever bears on a verdict is among its notes.
    for section in warnings, *details:
        section.folded = all(run.is_gate for run in runs)
    sections = [
        *opening,
        Section("Findings", charts=lead, style="lead",
                bullets=comparisons(runs) + sentences_of(runs, findings)),
        warnings,
        side_by_side(runs),
        counts(runs),
        *further,
        Section("Notes", bullets=sentences_of(runs, notes)),
        *folded,
        other_counters(runs),
        *details,
    ]
    return Document(title(runs), subtitle(runs),
                    [section for section in sections if section.has_content])
