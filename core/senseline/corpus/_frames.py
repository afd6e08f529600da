"""Data frames as input. narwhals reads those of pandas and Polars, so neither need be installed."""

import io
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from senseline.base import InputError, Item, parse_options
from senseline.corpus._forms import Forms
from senseline.corpus._labels import SEEN_FIELDS
from senseline.corpus._occurrence import ANALYSES, FIELDS
from senseline.corpus._reading import UPLOAD_OPTIONS, Reading, checked_reading, open_document
from senseline.corpus._report import Report
from senseline.corpus.readers import File, read_table

_OF_A_LINE = {*FIELDS, *ANALYSES, "text", "start", "end", "variables", "vector"}
_SEEN = 150  # characters of each side that go with a label


def is_missing(value: Any) -> bool:
    """None, NaN, or what pandas has in their place."""
    if (pandas := sys.modules.get("pandas")) and (value is pandas.NA or value is pandas.NaT):
        return True
    return value is None or (isinstance(value, float | np.floating) and bool(np.isnan(value)))


def plain_value(value: Any) -> Any:
    """pandas turns a column of integers into floats where one is missing, and the sense 1 must not be 1.0."""
    if is_missing(value):
        return None
    value = value.item() if isinstance(value, np.number | np.bool_) else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _columns(data: Any) -> dict[str, list[Any]] | None:
    """None for what is not a frame. An index with a name is a column."""
    if (index := getattr(data, "index", None)) is not None and hasattr(data, "columns") and any(index.names):
        data = data.reset_index(drop=set(index.names) <= set(data.columns))
    try:
        frame = nw.from_native(data, pass_through=True)
    except nw.exceptions.DuplicateError:
        raise InputError("Two columns of the frame have the same name.", field="occurrences") from None
    frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    if not isinstance(frame, nw.DataFrame):
        return None
    return {str(x.name): list(map(plain_value, x.to_list())) for x in frame.iter_columns()}


def _rows(columns: Mapping[str, list[Any]]) -> list[Item]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def rows_of(data: Any) -> list[Any]:
    """A frame's rows, or the dictionaries that were given, with None for each missing value."""
    if (columns := _columns(data)) is not None:
        return _rows(columns)
    return [{k: plain_value(v) for k, v in x.items()} if isinstance(x, Mapping) else x for x in data]


def _line(row: Item) -> Item:
    others = {k: str(v) for k, v in row.items() if k not in _OF_A_LINE and v is not None}
    own = {name: value for name, value in row.items() if name in _OF_A_LINE}
    return own | {"variables": others | dict(own.get("variables") or {})}


def lines_of(data: Any) -> list[Any]:
    """Occurrences as a JSON upload has them. A frame's other columns are variables."""
    return rows_of(data) if (columns := _columns(data)) is None else list(map(_line, _rows(columns)))


def senses_by_id(labels: Any) -> list[Item]:
    """From a mapping or a pandas series of senses by id, or a frame with the columns id and sense."""
    if (columns := _columns(labels)) is None:
        return [{"id": plain_value(id_), "sense": plain_value(sense)} for id_, sense in labels.items()]
    if not {"id", "sense"} <= columns.keys():
        raise InputError("A frame of labels needs the columns id and sense.", field="labels")
    seen = {  # so that a label cannot reach a line with another text
        name: [str(x or "")[slice(-_SEEN, None) if name == "left" else slice(_SEEN)] for x in columns[name]]
        for name in SEEN_FIELDS
        if name in columns
    }
    return _rows({name: columns[name] for name in ("id", "sense")} | seen)


def open_rows(data: Any, name: str | None, language: str | None, options: Mapping[str, Any]) -> Reading:
    """A frame is read as the same table would be from a file, unless it has vectors."""
    columns = _columns(data)
    if columns is None or {"vector", "variables"} & columns.keys():
        if options:
            message = f"{next(iter(options))} applies only to a frame of text, with no column of vectors."
            raise InputError(message, field=next(iter(options)))
        return open_document({"name": name, "language": language, "occurrences": lines_of(data)})

    def rows() -> Iterator[tuple[int, list[str]]]:
        yield 1, list(columns)
        for number, row in enumerate(zip(*columns.values(), strict=True), 2):
            yield number, ["" if cell is None else str(cell) for cell in row]

    given = {"name": name, "language": language, "header": 1, **options}
    values = parse_options(UPLOAD_OPTIONS, given)
    report = Report(skip_bad_rows=values["skip_bad_rows"])
    report.format, report.unit = "frame", "row"
    file = File("dataset", io.BytesIO(), values, report, Forms(values["lemmas"], values["forms"]))
    return checked_reading(read_table(rows, file), file)
