"""What a report holds, and in which order."""
from typing import Callable

from report import words
from report.cautions import cautions
from report.charts import (flames, heat_map, intervals, overview, pictures,
                           sweeps)
from report.charts.looks import Looks
from report.document import Chart, Document, Section
from report.findings import findings
from report.model import Data, Run, kind_of
from report.side_by_side import comparisons, mismatches, side_by_side
from report.tables import all_results, machine_and_build
from report.verdicts import verdicts

# Beyond these, a page is too slow to make and too long to read.
MOST_CHARTS = 120
MOST_OVERVIEWS = 12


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


def galleries(data: Data) -> list[Section]:
    runs, families = data.runs, data.pictures
    looks, kind = Looks(runs, data.solvers), kind_of(runs)

    def of_each_run(title: str, text: str,
                    make: Callable[[Run, Looks], list[Chart]],
                    style: str = "plain", always: bool = False) -> Section:
        charts = [(run, chart) for run in runs if always or run.is_ranked
                  for chart in make(run, looks)]
        for run, chart in charts if len(runs) > 1 else ():
            chart.title += f", in {run.label}"
        return gallery(title, text.format(variant=kind.variant),
                       [chart for _, chart in charts],
                       MOST_OVERVIEWS * len(runs), style)

    maps = of_each_run("Speed-ups", heat_map.ABOUT, heat_map.charts)
    overviews = [
        maps,
        of_each_run("Scaling", sweeps.about(kind), sweeps.charts),
        of_each_run("Performance profiles", overview.ABOUT_PROFILES,
                    overview.performance_profiles),
        of_each_run("Less work, or faster work", overview.ABOUT_STATES,
                    overview.states),
        of_each_run("Memory", overview.about_memory(kind), overview.memory),
        of_each_run("Flame graphs", flames.ABOUT, flames.charts, "wide",
                    always=True),
        gallery("Families", pictures.about(families),
                pictures.charts(families), MOST_CHARTS, "small"),
    ]
    cases = gallery("Each case", intervals.about(runs),
                    intervals.charts([run for run in runs
                                      if not run.items("revisions")], looks),
                    MOST_CHARTS)
    overviews.insert(len(overviews) if maps.charts else 0, cases)
    return [*overviews, of_each_run("Spread of the samples",
                                    overview.ABOUT_SPREAD, overview.spread)]


def subtitle(runs: list[Run]) -> str:
    def distinct(*keys: str) -> str:
        return ", ".join(filter(None, dict.fromkeys(run.fact(*keys)
                                                    for run in runs)))

    cases = {case.key for run in runs for case in run.cases}
    return " · ".join(filter(None, [
        words.plural(len(cases), "case"), distinct("machine", "cpu"),
        distinct("compiler"), runs[0].fact("began", "time")[:10]]))


def outline(data: Data) -> Document:
    runs = data.runs
    sections = [
        *(verdicts(run, "Verdicts" + f" of {run.label}" * (len(runs) > 1))
          for run in runs if run.is_gate),
        Section("Findings",
                bullets=comparisons(runs) + sentences_of(runs, findings)),
        Section("Warnings", style="warning",
                bullets=mismatches(runs) + sentences_of(runs, cautions)),
        side_by_side(runs),
        *galleries(data),
        all_results(runs),
        machine_and_build(runs),
    ]
    labels = words.listing([run.label for run in runs], 4)
    return Document(f"Performance report: {labels}", subtitle(runs),
                    [section for section in sections if section.has_content])
