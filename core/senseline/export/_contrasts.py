"""Shares with their intervals as a plot in SVG, and a whole contrast as one HTML page."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from senseline.base import Item
from senseline.export._export import Export
from senseline.export._tables import natural_key

PLOT_KINDS = ("auto", "bars", "lines")

# Okabe and Ito's colours, which people with a colour deficiency can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999", "#f0e442")
_LEFT, _TOP, _HEIGHT, _LEAST_WIDTH = 52, 40, 240, 480
_PANEL, _BETWEEN = 110, 22
_LETTER = 7  # the width of an average one
_LONGEST_NAME = 40
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class SharesPlot:
    title: str
    shares: Sequence[Item]  # each with `sense`, `value`, `share`, `low`, `high` and `n_lines`
    axis: Mapping[str, float]  # the place of every value, in rising order
    joined: bool  # as lines through points, rather than as bars
    notes: Sequence[str]


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _layout(plot: SharesPlot) -> dict[str, Any]:
    """It has a colour for each of the commonest senses. A note counts any others.

    Joined points have a panel for each sense, so that no interval hides another.
    """
    by_sense: dict[str, list[Item]] = {}
    for item in plot.shares:
        by_sense.setdefault(item["sense"], []).append(item)
    senses = sorted(by_sense, key=lambda sense: -sum(x["share"] for x in by_sense[sense]))[: len(_COLOURS)]
    senses.sort(key=natural_key)  # as the explorer has them
    notes = [*plot.notes]
    if len(by_sense) > len(senses):
        notes.append(
            f"This shows the {len(senses)} commonest of {len(by_sense)} senses. The table has them all."
        )
    places = plot.axis if plot.joined else {value: place for place, value in enumerate(plot.axis)}
    height, n_panels = (_PANEL, len(senses)) if plot.joined else (_HEIGHT, 1)

    def y(share: float, panel: int = n_panels - 1) -> float:
        return _TOP + panel % n_panels * (height + _BETWEEN) + height * (1 - share)

    step = 0 if plot.joined else max(min(36, 340 // (len(places) * len(senses))), 10)
    width = max(len(places) * (step * len(senses) + 16), _LEAST_WIDTH)
    slot, first, span = width / len(places), min(places.values()), max(places.values()) - min(places.values())
    x = {
        value: _LEFT + slot / 2 + (width - slot) * (at - first) / (span or 1) for value, at in places.items()
    }
    series = [
        {
            "name": _short(sense),
            "colour": colour,
            "y": y(1, number) if plot.joined else _TOP + 20 * number,
            "points": [
                item
                | {"x": x[item["value"]] + step * (number - (len(senses) - 1) / 2)}
                | {f"y_{key}": y(item[key], number) for key in ("share", "low", "high")}
                for item in by_sense[sense]
            ],
        }
        for number, (sense, colour) in enumerate(zip(senses, _COLOURS, strict=False))
    ]
    sizes, ticks, free = {item["value"]: item["n_lines"] for item in plot.shares}, [], -math.inf
    longest = _LETTER * max(len(_short(value)) for value in places)
    turned = max(longest, 8 * _LETTER) > min((b - a for a, b in pairwise(x.values())), default=slot) + 0.5
    for value, at in x.items():
        if at >= free:  # else it would overlap the one before
            ticks.append({"x": at, "name": _short(value), "n": sizes.get(value, 0)})
            free = at + (14 if turned else max(longest, 8 * _LETTER) - 1)
    whole = _LEFT + width + 48 + _LETTER * max(len(_short(sense)) for sense in senses)
    lines = [line for note in notes for line in textwrap.wrap(note, int(whole / 5.8))]
    below = y(0) + (longest + 80 if turned else 56)
    return {
        "title": plot.title,
        "joined": plot.joined,
        "size": (whole, round(below + 14 * len(lines))),
        "frame": {"left": _LEFT, "right": _LEFT + width, "bottom": y(0), "below": below},
        "grid": [
            (x, y(x / 100, i)) for i in range(n_panels) for x in range(0, 101, 50 if plot.joined else 20)
        ],
        "step": step,
        "series": series,
        "ticks": ticks,
        "turned": turned,
        "notes": lines,
    }


def _printable(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.1f}"  # a coordinate
    return _NOT_XML.sub(" ", value) if type(value) is str else value


def only_in_words(word: Item) -> list[str]:
    return [f"{x['sense']} only in {x['value']}" for x in word["only_in"]]


def p_value_text(p: float | None) -> str:
    return "–" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


@cache
def _templates() -> Environment:
    found = Environment(
        loader=PackageLoader("senseline.export"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.filters |= {"percent": "{:.1%}".format, "p_value": p_value_text, "only_in": only_in_words}
    return found


def shares_svg(plot: SharesPlot) -> Export:
    return Export(
        "shares.svg", "image/svg+xml", _templates().get_template("shares.svg").generate(plot=_layout(plot))
    )


def contrast_page(
    by: str,
    words: Sequence[Item],
    sections: Iterable[tuple[Item, SharesPlot | None, Sequence[Item]]],
    notes: Sequence[str],
    warnings: Sequence[str],
    *,
    ordered: bool,
) -> Export:
    """`sections` has each of `words` again, with its plot and its examples."""
    laid_out = ((word, plot and _layout(plot), examples) for word, plot, examples in sections)
    parts: Iterator[str] = (
        _templates()
        .get_template("contrast.html")
        .generate(by=by, words=words, sections=laid_out, notes=notes, warnings=warnings, ordered=ordered)
    )
    return Export("contrast.html", "text/html", ("".join(parts),))
