"""The exponent with which time grows, apart from the fixed cost of a call.

Times are modelled as fixed + scale * size ** exponent. A plain slope on log
axes takes the fixed cost for slow growth, and reads linear code as n^0.7.
"""
import math
from typing import NamedTuple, Sequence

# The fixed cost no longer matters where it bends the slope by a smaller share.
MOST_BEND = 0.1
FIXED_COSTS_TRIED = 100
LARGE = 30  # times as long as the shortest call
# Time is constant if it varies less than size ** FLAT, over a wide range.
FLAT = 0.03
WIDE_RANGE = 10
NEARLY_LINEAR = 0.95


class Timing(NamedTuple):
    size: float
    ns: float


class Fit(NamedTuple):
    fixed_ns: float
    log_scale: float
    exponent: float

    def ns_at(self, size: float) -> float:
        return self.fixed_ns + math.exp(self.log_scale
                                        + self.exponent * math.log(size))


def fit(timings: Sequence[Timing], fixed_ns: float = 0) -> Fit:
    """Weighted least squares on log axes. A time that is mostly fixed cost
    counts for little, since what is left of it is mostly noise."""
    points = [(math.log(size), math.log(ns - fixed_ns),
               (1 - fixed_ns / ns) ** 2) for size, ns in timings]
    total = sum(weight for _, _, weight in points)
    mean_x = sum(weight * x for x, _, weight in points) / total
    mean_y = sum(weight * y for _, y, weight in points) / total
    covariance = sum(weight * (x - mean_x) * (y - mean_y)
                     for x, y, weight in points)
    variance = sum(weight * (x - mean_x) ** 2 for x, _, weight in points)
    slope = covariance / variance
    return Fit(fixed_ns, mean_y - slope * mean_x, slope)


def fixed_cost(timings: Sequence[Timing]) -> float:
    """The one that fits best, between nothing and the shortest time."""
    def misfit(fixed_ns: float) -> float:
        model = fit(timings, fixed_ns)
        return sum(math.log(model.ns_at(size) / ns) ** 2
                   for size, ns in timings)

    step = min(ns for _, ns in timings) / FIXED_COSTS_TRIED
    return min((step * n for n in range(FIXED_COSTS_TRIED)), key=misfit)


def spanned(timings: Sequence[Timing]) -> float:
    return timings[-1].size / timings[0].size


def is_constant(timings: Sequence[Timing]) -> bool:
    times = [ns for _, ns in timings]
    return (spanned(timings) >= WIDE_RANGE
            and max(times) / min(times) <= spanned(timings) ** FLAT)


def without_small(timings: Sequence[Timing]) -> Sequence[Timing]:
    """If a wide range is left. Small sizes often take a path of their own."""
    least_ns = LARGE * min(ns for _, ns in timings)
    large = [timing for timing in timings if timing.ns >= least_ns]
    return large if large and spanned(large) >= WIDE_RANGE else timings


def exponent(timings: Sequence[Timing]) -> float | None:
    """From rising, positive sizes. None if they do not allow one."""
    if len(timings) < 2:
        return None
    if is_constant(timings):
        return max(fit(timings).exponent, 0)
    shows_fixed_cost = len(timings) > 2
    fixed_ns = fixed_cost(timings) if shows_fixed_cost else 0
    usable = without_small(timings)
    for first in range(len(usable) - 1):
        larger = usable[first:]
        net = fit(larger, fixed_ns).exponent
        if abs(net - fit(larger).exponent) > MOST_BEND * abs(net):
            continue
        # Few or close sizes cannot tell slow growth from a fixed cost.
        shows_slow_growth = shows_fixed_cost and spanned(larger) >= WIDE_RANGE
        return net if net >= NEARLY_LINEAR or shows_slow_growth else None
    return None
