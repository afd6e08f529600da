"""The library's tables: lists of dictionaries that also become frames, and show in a notebook."""

import json
from collections.abc import Iterable, Mapping
from html import escape
from importlib import import_module
from typing import Any

from senseline.base._arrays import Item

_SHOWN = 30  # rows


def flatten(item: Mapping[str, Any]) -> Item:
    """A nested dictionary becomes a column for each of its keys, and a list one cell."""
    flat: Item = {}
    for name, value in item.items():
        if isinstance(value, Mapping):
            flat |= {f"{name}_{inner}": cell for inner, cell in flatten(value).items()}
        elif not isinstance(value, list | tuple):
            flat[name] = value
        elif any(isinstance(x, Mapping | list) for x in value):
            flat[name] = json.dumps(value, ensure_ascii=False)
        else:
            flat[name] = "+".join(map(str, value))
    return flat


def _row(item: Item) -> Item:
    """A line's variables are columns again, under their own names where those are free."""
    rest = dict(item)
    vector = {"vector": rest.pop("vector")} if "vector" in rest else {}
    if isinstance(variables := rest.get("variables"), Mapping):
        rest["variables"] = {name: value for name, value in variables.items() if name in item}
        rest |= {name: value for name, value in variables.items() if name not in item}
    return flatten(rest) | vector


def _columns(items: Iterable[Item]) -> dict[str, list[Any]]:
    rows = list(map(_row, items))
    return {name: [row.get(name) for row in rows] for name in dict.fromkeys(k for row in rows for k in row)}


def html_text(text: object) -> str:
    """Jupyter would set what stands between two dollar signs as mathematics."""
    return escape(str(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return f'<td dir="auto" style="text-align:start">{html_text(value)}</td>'
    shown = "–" if value is None else f"{value:.3g}" if isinstance(value, float) and value < 100 else value
    return f"<td>{html_text(shown)}</td>"


class Items(list[Item]):
    """A list of dictionaries, one for each row. In a frame, nested values are spread as in a CSV file."""

    def to_pandas(self) -> Any:
        return import_module("pandas").DataFrame(_columns(self))

    def to_polars(self) -> Any:
        return import_module("polars").DataFrame(_columns(self), strict=False)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return type(self)(found) if isinstance(index, slice) else found

    def _repr_html_(self) -> str:
        columns = _columns(self[:_SHOWN])
        header = "".join(f"<th>{html_text(name)}</th>" for name in columns)
        rows = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in zip(*columns.values(), strict=True))
        size = (
            f"The first {_SHOWN} of {len(self):,} rows." if len(self) > _SHOWN else "" if self else "No rows."
        )
        return f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table><p>{size}</p>"
