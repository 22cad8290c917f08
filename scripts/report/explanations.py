"""Why the winner wins, from the counts of --explain."""
from typing import NamedTuple

from report import words
from report.model import Case, Timed


class Count(NamedTuple):
    noun: str
    cycles: float  # roughly what one costs; it only ranks the differences
    simulated: bool = False


COUNTS = {"instructions": Count("instructions", 0.5),
          "branch_misses": Count("branch misses", 15, simulated=True),
          "cache_misses": Count("cache misses", 5, simulated=True),
          "allocations": Count("allocations", 50),
          "allocated_bytes": Count("allocated bytes", 1 / 64)}

# A difference that accounts for less of the win than this does not explain it.
LEAST_SHARE = 0.25


class Difference(NamedTuple):
    name: str
    winner: float
    rival: float

    @property
    def cycles_saved(self) -> float:
        return COUNTS[self.name].cycles * (self.rival - self.winner)

    def __str__(self) -> str:
        count = COUNTS[self.name]
        noun = f"simulated {count.noun}" if count.simulated else count.noun
        return (f"{noun} ({words.counter(self.name, self.winner)} against "
                f"{words.counter(self.name, self.rival)})")


def counted_in(case: Case) -> list[Timed]:
    """Fastest first. Some rows may have no counts."""
    return [row for row in case.ranked if row.counts]


def rival_of(winner: Timed, case: Case) -> Timed | None:
    """The baseline, or if that leads too, the best row that does not."""
    beaten = [row for row in counted_in(case)[1:] if not winner.ties(row)]
    if case.baseline in beaten:
        return case.baseline
    return beaten[0] if beaten else None


def differences(winner: Timed, rival: Timed) -> list[Difference]:
    """From the most in the winner's favour to the most against it."""
    found = [Difference(name, count, rival.counts[name])
             for name, count in winner.counts.items() if name in rival.counts]
    return sorted(found, key=lambda difference: -difference.cycles_saved)


def explanation(case: Case) -> str:
    """Of a case with counts. Empty without a win to explain."""
    winner = counted_in(case)[0]
    rival = rival_of(winner, case)
    if not rival or not (found := differences(winner, rival)):
        return ""
    rival_cycles = sum(COUNTS[each.name].cycles * each.rival for each in found)
    win = 1 - winner.time_ns.value / rival.time_ns.value
    telling_cycles = LEAST_SHARE * win * rival_cycles
    best, worst = found[0], found[-1]
    opening = f"{words.opening(case.where)}the" if case.where else "The"
    if best.cycles_saved > telling_cycles:
        sentence = (f"{opening} largest difference in favour of "
                    f"{winner.label} over {rival.label} is fewer {best}.")
        if -worst.cycles_saved > telling_cycles:
            sentence += f" It wins despite more {worst}."
        return sentence
    sentence = (f"{opening} counts do not explain why {winner.label} beats "
                f"{rival.label}")
    largest = max(found, key=lambda each: abs(each.cycles_saved))
    if not largest.cycles_saved:
        return f"{sentence}: they are the same."
    if best.cycles_saved <= 0:
        sentence += ": none of them is lower"
    direction = "fewer" if largest.cycles_saved > 0 else "more"
    return f"{sentence}. The largest difference is {direction} {largest}."
