"""Datasets and their lines as plain data."""

from dataclasses import asdict
from itertools import islice
from typing import Any

from senseline.base import warning_fields
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import FIELDS, Occurrence
from senseline.corpus._reading import Reading

_FIRST_LINES = 20


def line_item(line: Occurrence) -> dict[str, Any]:
    item = {name: getattr(line, name) for name in FIELDS} | {"variables": line.variables, **line.analyses}
    if line.labelled_by:
        item["labelled_by"] = line.labelled_by
    return item if line.vector is None else item | {"vector": line.vector}


def describe_dataset(info: DatasetInfo) -> dict[str, Any]:
    return {
        "name": info.name,
        "language": info.language,
        "format": info.format,
        "encoding": info.encoding,
        "n_occurrences": info.n_occurrences,
        "words": [
            {"lemma": w.lemma, "n_occurrences": w.n_occurrences, "senses": w.senses} for w in info.words
        ],
        "variables": info.variables,
        "columns": [asdict(column) for column in info.columns],
        "header": info.header,
        "forms": [asdict(counts) for counts in info.forms],
        "contents": info.contents,
        **warning_fields(info.warnings),
    }


def preview(reading: Reading) -> dict[str, Any]:
    """Read and check everything, but keep only the first lines."""
    lines = iter(reading)
    first = [line_item(line) for line in islice(lines, _FIRST_LINES)]
    for _ in lines:
        pass
    return describe_dataset(reading.info()) | {"occurrences": first, "left_out": reading.report.left_out}
