"""Numbers and lists as people read them."""
import math
from typing import Callable, Sequence

from report.model import Interval, Throughput

TIME_UNITS = (" ns", " µs", " ms", " s")
RATE_UNITS = {
    "bytes": (" B/s", " kB/s", " MB/s", " GB/s", " TB/s"),
    "items": (" items/s", " k items/s", " M items/s", " G items/s")}


def notation(value: float, units: Sequence[str],
             step: float) -> tuple[float, int, str]:
    """The divisor, decimals and unit for three significant digits."""
    power = 0
    while power + 1 < len(units) and value / step ** power >= 999.5:
        power += 1
    scaled = value / step ** power
    decimals = 2 - math.floor(math.log10(scaled / 0.9995)) if value > 0 else 0
    return step ** power, min(max(decimals, 0), 9), units[power]


def figure(value: float, units: Sequence[str], step: float = 1000,
           trim: bool = False) -> str:
    divisor, decimals, unit = notation(value, units, step)
    digits = f"{value / divisor:.{decimals}f}"
    if trim and decimals:
        digits = digits.rstrip("0").rstrip(".")
    return digits + unit


def time(ns: float, trim: bool = False) -> str:
    return figure(ns, TIME_UNITS, trim=trim)


def ratio(value: float, trim: bool = False) -> str:
    return figure(value, ("×",), trim=trim)


def span(ratios: list[float]) -> str:
    """From the first to the last, or only one if they read the same."""
    return " to ".join(dict.fromkeys(map(ratio, ratios[:1] + ratios[-1:])))


def memory(size: float) -> str:
    return figure(size, (" B", " KiB", " MiB", " GiB"), 1024, trim=True)


def count(number: float) -> str:
    return figure(number, ("", "k", "M", "G"), trim=True)


def rate(of: str, per_second: float, trim: bool = False) -> str:
    return figure(per_second, RATE_UNITS[of], trim=trim)


def counter(name: str, value: float) -> str:
    """Any finite value, in the unit that its name suggests."""
    amount = name.removesuffix("_per_second")
    show = memory if amount.endswith("bytes") else count
    text = ("-" * (value < 0) + show(abs(value))
            if not value or 1e-3 <= abs(value) < 1e12
            else f"{value:.3g}" + " B" * (show is memory))
    return text + "/s" * (amount != name)


def change(ratio: float) -> str:
    return f"{100 * (ratio - 1):+.1f}%"


# By the unit in a comparison or a history: what it measures, and its figures.
MEASURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "ns": ("time", time), "instructions": ("instructions", count),
    "bytes": ("peak memory", memory)}


def ends(interval: Interval, units: Sequence[str] = ("",)) -> str:
    """In the value's unit and to its last digit, rounded outward."""
    divisor, decimals, _ = notation(interval.value, units, 1000)
    digit = 10 ** decimals
    low = math.floor(round(interval.low / divisor * digit, 6)) / digit
    high = math.ceil(round(interval.high / divisor * digit, 6)) / digit
    return f"{low:.{decimals}f}–{high:.{decimals}f}"


def bracket(interval: Interval, units: Sequence[str] = ("",),
            lead: str = "") -> str:
    return f" ({lead}{ends(interval, units)})" if interval.bounded else ""


def time_with_ends(interval: Interval) -> str:
    return time(interval.value) + bracket(interval, TIME_UNITS)


def rate_with_ends(throughput: Throughput) -> str:
    of, per_second = throughput
    return rate(of, per_second.value) + bracket(per_second, RATE_UNITS[of])


def ratio_with_ends(interval: Interval) -> str:
    return ratio(interval.value) + bracket(interval)


def one(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def opening(phrase: str) -> str:
    """Of a sentence, unless it is empty."""
    return f"{phrase[:1].upper()}{phrase[1:]}, " * bool(phrase)


def listing(names: Sequence[str], most: int = 6) -> str:
    if len(names) > most:
        names = [*names[:most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def shorten(text: str, most: int) -> str:
    """Keeps both ends, since either may be what tells two names apart."""
    half = (most - 1) // 2
    return text if len(text) <= most else f"{text[:half]}…{text[-half:]}"
