"""The values of a variable as ordered groups: as they are, or in bins of numbers or dates."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from dateutil import parser

from senseline.base import InputError, Notice, counted, listing, show, unknown
from senseline.corpus import composed
from senseline.export import natural_key

MAX_GROUPS = 100
Bins = int | str | list[float | str]
_Placed = dict[str, tuple[float, str]]  # for each value, the place and the name of its group

_YEARS = {"year": 1, "decade": 10, "century": 100}
_WIDTH = re.compile(r"([1-9]\d{0,3}) ?years?")
# Or a decade, such as 1990s. Not 1,000, which may be one or a thousand.
_NUMBER = re.compile(r"([+-]?\d{1,15}(?:(?:\.|,(?!\d{3}$))\d{1,15})?)s?")
_COMPACT_DATE = re.compile(r"[12]\d{3}(0[1-9]|1[0-2])([0-2]\d|3[01])")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([./-]) ?(\d\d?)[./-] ?\d{4}")
_DAYS = 12 * 32  # a date is a year and a fraction, in which all months are equally long
_YEAR_RANGE = (1000, 2100)
# Spreadsheets count days from here. The serial numbers with five digits run from 1927 to 2099.
_EPOCH, _LONG_SERIALS = datetime(1899, 12, 30), (10_000, 73_051)
_LAST_YEAR = 2700  # in the Buddhist era too
_NAMES_DATE = re.compile(r"(?<![a-z])(dates?|datum|fecha|data|дата|day)(?![a-z])", re.IGNORECASE)
# Words that put names in an order in time, where the names are otherwise the same.
_SEQUENCES = (
    ("ancient", "old", "middle", "modern", "new"),
    ("oldest", "older", "newer", "newest"),
    ("before", "pre", "during", "after", "post"),
    ("earliest", "earlier", "early", "middle", "mid", "later", "late", "latest"),
    ("historical", "past", "then", "modern", "contemporary", "present", "now"),
)
# Years that count backwards, and decades or years that lack their century, as in 90s and 00s.
_BACKWARDS = re.compile(r"(?<![a-z])(b\.?c\.?e?|b\.?p|v\. ?chr|av\. ?j|a\.? ?c)(?![a-z])", re.IGNORECASE)
_SHORT_YEAR = re.compile(r"0\d|\d0s")
_NUMBERED_TIME = re.compile(r"(?:(?:period|time|t|phase|wave)[ _-]?(\d{1,4})|(\d\d?)(?:st|nd|rd|th) century)")


@dataclass(frozen=True)
class Groups:
    names: list[str]  # in their order
    number_of: dict[str, int]  # for each value that is in a group
    positions: list[float] | None  # on an axis of time or size, if the groups have one
    sizes: list[int] | None = None  # in running words, if they are known


def value_of(cell: str | None) -> str | None:
    """None for an empty cell. Whether NA is a gap depends on the variable's other values."""
    return (composed(cell.strip()) or None) if cell else None


def is_date(value: str) -> bool:
    """Or a year."""
    return _YEAR_RANGE[0] <= (_position(value, False) or 0) <= _YEAR_RANGE[1]


def _typed_bins(text: str) -> Bins:
    """One or two digits alone are a number of bins. A comma after them makes them the start of a bin."""
    if re.fullmatch(r"\d\d?", text):
        return int(text)
    if not text or text[-1].isalpha():
        return text.lower()
    if re.fullmatch(r"[\d.,-]+(\s+[\d.,-]+)+", text):  # among spaces, a comma may be a decimal one
        text = re.sub(r",?\s+|,$|,(?=\d{4})", ";", text)
    edges = filter(None, map(str.strip, text.split(";" if ";" in text else ",")))
    return [int(edge) if re.fullmatch(r"-?\d{1,7}", edge) else edge for edge in edges]


def parse_bins(given: Any) -> Bins | None:
    """Text is read as a person would type it."""
    given = _typed_bins(given.strip()) if isinstance(given, str) else given
    if isinstance(given, str) and (given in (*_YEARS, "month") or _WIDTH.fullmatch(given)):
        return given
    if given is None or (type(given) is int and 2 <= given <= MAX_GROUPS):
        return given
    if isinstance(given, list | tuple) and 0 < len(given) <= MAX_GROUPS:
        edges = [_position(str(edge), False) for edge in given if isinstance(edge, int | float | str)]
        known = [edge for edge in edges if edge is not None]
        if len(known) == len(given) and all(a < b for a, b in pairwise(known)):
            return list(given)
    raise InputError(
        f'bins must be "month", "year", "decade", "century", a width such as "25 years", a number of bins '
        f"from 2 to {MAX_GROUPS}, or a rising list of the numbers or dates at which bins start, "
        f"not {show(given)}.",
        field="bins",
    )


def _position(text: str, day_first: bool, *, needs_month: bool = False) -> float | None:
    if not _COMPACT_DATE.fullmatch(text):
        if number := _NUMBER.fullmatch(text):
            return None if needs_month else float(number[1].replace(",", "."))
        if len(years := _YEAR.findall(text)) != 1 or len(text) > 50:  # a century cannot be guessed
            return None
    else:
        years = [text[:4]]
    with suppress(ValueError, OverflowError):
        day_first = day_first and bool(_YEAR_LAST.match(text))
        date, again = (
            parser.parse(text, default=datetime(1, month, 1), dayfirst=day_first, ignoretz=True)
            for month in (1, 3)
        )
        if date.year == int(years[0]) and (date == again or not needs_month):
            return _of_date(date)
    return None


def _of_date(date: datetime) -> float:
    return date.year + (32 * (date.month - 1) + date.day - 1) / _DAYS


def _serial_dates(values: Iterable[str], by: str, bins: Bins) -> dict[str, str]:
    """The values that are a spreadsheet's serial numbers, as dates. There are none unless dates are meant."""
    matches = (_NUMBER.fullmatch(value) for value in values)
    numbers = {x[0]: n for x in matches if x and 1 <= (n := float(x[1].replace(",", "."))) < _LONG_SERIALS[1]}
    long, named = [x for x, n in numbers.items() if n >= _LONG_SERIALS[0]], bool(_NAMES_DATE.search(by))
    if isinstance(bins, list):
        dates = any(not _NUMBER.fullmatch(str(edge)) for edge in bins)
        meant = all(is_date(str(edge)) for edge in bins) and (named or dates or len(long) == len(numbers))
    else:
        meant = named or isinstance(bins, str)
    short = [x for x, n in numbers.items() if _LAST_YEAR < n < _LONG_SERIALS[0] and n != 9999]
    if not meant or not (long or (named and len(short) > len(numbers) / 2)):
        return {}
    if not short and (year := next(filter(is_date, numbers), None)):
        raise InputError(
            f"{by} has years, such as {year}, and a spreadsheet's serial numbers, such as {long[0]}. "
            "Write them all as years, or as dates such as 2001-12-31.",
            code="ambiguous_dates",
            field="bins",
        )
    return {x: f"{_EPOCH + timedelta(int(n)):%Y-%m-%d}" for x, n in numbers.items()}


def _day_first(values: Iterable[str], matters: bool) -> bool:
    dates = [match for value in values if (match := _YEAR_LAST.match(value))]
    day_first = any(int(date[1]) > 12 or date[2] == "." for date in dates)
    if matters and dates and day_first == any(int(date[3]) > 12 for date in dates):
        message = f"In dates such as {show(dates[0][0])} the day may come first or second. Write 2001-12-31."
        raise InputError(message, code="ambiguous_dates", field="bins")
    return day_first


def _read_positions(values: Iterable[str], bins: Bins) -> dict[str, float]:
    fine = bins == "month" or (isinstance(bins, list) and any(_edge(edge) % 1 for edge in bins))
    day_first = _day_first(values, fine)
    found = {value: _position(value, day_first, needs_month=bins == "month") for value in values}
    if not fine:  # the year is enough, in whatever language the month is named
        for value, position in found.items():
            if len(years := _YEAR.findall(value)) == 1 and position is None:
                found[value] = float(years[0])
            elif position is not None and (_COMPACT_DATE.fullmatch(value) or not _NUMBER.fullmatch(value)):
                found[value] = float(math.floor(position))
    return {value: position for value, position in found.items() if position is not None}


def _edge(edge: float | str) -> float:
    return _position(str(edge), False) or 0.0


def _range(start: float, end: float, whole: bool) -> str:
    if not whole:
        return f"{start:.10g} to under {end:.10g}"
    return f"{start:.0f}" if end - start == 1 else f"{start:.0f}–{end - 1:.0f}"


def _binner(bins: Bins, positions: Sequence[float]) -> Callable[[float], tuple[float, str]]:
    """From a position to the start and the name of its bin."""
    least, most, whole = min(positions), max(positions), not any(x % 1 for x in positions)
    if bins == "month":
        return lambda x: ((m := round(x * _DAYS) // 32) / 12, f"{m // 12}-{m % 12 + 1:02}")
    if isinstance(bins, str):
        years = _YEARS.get(bins) or int(bins.partition("y")[0])
        return lambda x: (start := x // years * years, _range(start, start + years, True))
    if isinstance(bins, int):
        width = (most + whole - least) / bins
        starts = sorted({(math.ceil if whole else float)(least + i * width) for i in range(bins)})
        names = [_range(start, end, whole) for start, end in pairwise(starts)]
        names.append(_range(starts[-1], most + 1, True) if whole else f"{starts[-1]:.10g} to {most:.10g}")
    else:
        starts = [-math.inf, *map(_edge, bins)]
        whole = whole and not any(start % 1 for start in starts[1:])
        inner = (
            _range(_edge(a), _edge(b), True) if whole else f"{a} to before {b}" for a, b in pairwise(bins)
        )
        names = [f"before {bins[0]}", *inner, f"from {bins[-1]}"]
    return lambda x: (max(starts[i := bisect_right(starts, x) - 1], least), names[i])


def _binned(counts: Mapping[str, int], by: str, bins: Bins) -> tuple[_Placed, list[Notice]]:
    """The values that no line has do not shape the bins."""
    dates, notices = _serial_dates(counts, by, bins), []
    if dates:
        message = "Numbers in {} were read as a spreadsheet's serial numbers of dates: {} is {}."
        notices.append(Notice("serial_dates", message.format(by, *next(iter(dates.items())))))
    read = _read_positions([dates.get(value, value) for value in counts], bins)
    positions = {value: read[text] for value in counts if (text := dates.get(value, value)) in read}
    if isinstance(bins, str):  # such a number is no year
        positions = {value: at for value, at in positions.items() if at < _LONG_SERIALS[0]}
    wanted = "dates with a month" if bins == "month" else "numbers or dates"
    unread = listing(show(value) for value in counts if counts[value] and value not in positions)
    if not (of_lines := [at for value, at in positions.items() if counts[value]]):
        raise InputError(f"bins needs {wanted}, but {by} has values such as {unread}.", field="bins")
    n_unread = sum(count for value, count in counts.items() if value not in positions)
    message = f"{counted(n_unread, 'line')} left out, whose values of {by} are not {wanted}: {unread}."
    bin_of = _binner(bins, of_lines)
    if isinstance(bins, int):
        least, most = min(of_lines), max(of_lines)
        positions = {value: at for value, at in positions.items() if least <= at <= most}
    notices += [Notice("unreadable_values", message)] * bool(unread)
    return {x: bin_of(at) for x, at in positions.items()}, notices


def _key(value: str) -> str:
    return " ".join(value.casefold().split())


def _in_time(names: Sequence[str]) -> dict[str, float]:
    """Places for names that state their order, as `old` and `new` or `1800-1849` and `1850-1899` do."""
    keys = [_key(name) for name in names]
    for words in _SEQUENCES:
        parts = [
            re.split(f"(?<![a-z])({'|'.join(sorted(words, key=len)[::-1])})", x, maxsplit=1) for x in keys
        ]
        if all(len(x) == 3 for x in parts) and len({(x[0], x[2].strip(" _-")) for x in parts}) == 1:
            ranks = [words.index(x[1]) for x in parts]
            return {name: sorted(ranks).index(rank) for name, rank in zip(names, ranks, strict=True)}
    if len({re.sub(r"\d+", "", x) for x in keys}) == 1 and all(map(_YEAR.search, keys)):
        years = [_YEAR.findall(x)[0] for x in keys]
        return {name: float(year) for name, year in zip(names, years, strict=True) if is_date(year)}
    numbered = (_NUMBERED_TIME.fullmatch(x) for x in keys)
    return {name: float(x[1] or x[2]) for name, x in zip(names, numbered, strict=True) if x}


def _hides_order(names: Sequence[str]) -> bool:
    """Whether the numbers in the names may run against time."""
    short = [int(x[:2]) for x in names if re.fullmatch(r"\d\d|\d0s", x)]
    wraps = any(map(_SHORT_YEAR.fullmatch, names)) and max(short) - min(short) > 50
    return wraps or any(map(_BACKWARDS.search, names))


def _plain(counts: Counter[str], by: str) -> tuple[_Placed, list[Notice], bool]:
    """Each value's place and the name of its group, and whether the places are the values themselves."""
    spellings = defaultdict(list)
    for value in sorted(counts, key=lambda value: (-counts[value], value)):
        spellings[_key(value)].append(value)
    names = sorted((same[0] for same in spellings.values()), key=natural_key)
    day_first = _day_first(names, False)
    positions = {name: at for name in names if (at := _position(name, day_first)) is not None}
    if len(positions) < len(names):
        positions = _in_time(names)
    ordered = len(set(positions.values())) == len(names) and not _hides_order(names)
    places = positions if ordered else {name: float(place) for place, name in enumerate(names)}
    merged = listing(" / ".join(map(show, same)) for same in spellings.values() if len(same) > 1)
    notice = Notice(
        "values_merged", f"Values of {by} that differ only in case or spaces count as one: {merged}."
    )
    found = {value: (places[same[0]], same[0]) for same in spellings.values() for value in same}
    return found, [notice] * bool(merged), ordered


def _sizes(words: Mapping[str, int], placed: _Placed, names: Sequence[str]) -> list[int] | None:
    name_of, sizes = {_key(value): name for value, (_, name) in placed.items()}, Counter[str | None]()
    for cell, n_words in words.items():
        sizes[name_of.get(_key(value_of(cell) or ""))] += n_words
    return [sizes[name] for name in names] if all(sizes[name] for name in names) else None


def with_sizes(groups: Groups, by: str, given: Mapping[str, int]) -> Groups:
    """`given` names every group. A hyphen serves for the dash of a range."""

    def key(name: str) -> str:
        return _key(composed(name)).replace("–", "-")

    sizes = {key(name): size for name, size in given.items()}
    if missing := [show(name) for name in groups.names if key(name) not in sizes]:
        raise InputError(f"sizes lacks the number of words for the {by} {listing(missing)}.", field="sizes")
    return replace(groups, sizes=[sizes[key(name)] for name in groups.names])


def make_groups(
    cells: Iterable[str | None],
    by: str,
    bins: Bins | None,
    only: Sequence[str] | None,
    words: Mapping[str, int] | None = None,
) -> tuple[Groups, list[Notice]]:
    """From every line's cell. `only` chooses some groups by name, and puts them in its order.

    `words` has the running words of the texts for each value, also for values that no line has.
    """
    labels = Counter(map(value_of, cells))
    others = [value for value in labels if value not in (None, "NA")]
    if "NA" in labels and (bins or (others and all(_position(str(x), False) is not None for x in others))):
        labels[None] += labels.pop("NA")  # R's gap; among names it may be North America
    counts = Counter({value: count for value, count in labels.items() if value is not None})
    if not counts:
        raise InputError(f"No line has a value of {by}.", field="by")
    every = dict.fromkeys(filter(None, map(value_of, words or ())), 0) | counts
    placed, notices, ordered = _plain(counts, by) if bins is None else (*_binned(every, by, bins), True)
    if labels[None]:
        notices.append(Notice("missing_values", f"{counted(labels[None], 'line')} left out, with no {by}."))
    places = {name: place for place, name in sorted({placed[value] for value in counts if value in placed})}
    by_key = {_key(name): name for name in places}
    for name in only or ():
        if _key(name) not in by_key:
            raise unknown(f"value of {by}", name, places, "values")
    names = list(dict.fromkeys(by_key[_key(name)] for name in only or places))
    if len(names) > MAX_GROUPS:
        raise InputError(
            f"{by} gives {len(names):,} groups, and a contrast takes at most {MAX_GROUPS}. "
            'For years or dates use wider bins, such as "decade"; else choose some with `values`.',
            code="too_many_groups",
            field="bins",
        )
    numbers, positions = {name: number for number, name in enumerate(names)}, [places[name] for name in names]
    number_of = {
        value: numbers[name] for value, (_, name) in placed.items() if name in numbers and value in counts
    }
    axis = positions if ordered and positions == sorted(positions) else None
    return Groups(names, number_of, axis, _sizes(words or {}, placed, names)), notices
