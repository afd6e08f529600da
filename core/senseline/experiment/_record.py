"""What it takes to repeat an experiment, and what differs when it is repeated."""

import platform
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import version
from typing import Any

from senseline.base import Item, Notice, listing
from senseline.clustering import has_metis
from senseline.corpus import DatasetInfo

_PACKAGES = ("senseline", "numpy", "scipy", "numba", "scikit-learn", "onnxruntime", "tokenizers")


@cache
def software_versions() -> dict[str, str]:
    packages = (*_PACKAGES, *["pymetis"] * has_metis())
    return {name: version(name) for name in packages} | {"python": platform.python_version()}


def data_record(info: DatasetInfo) -> Item:
    """A word's digest is of its lines' text, analyses and vectors, in their order."""
    return {
        "name": info.name,
        "language": info.language,
        "format": info.format,
        "encoding": info.encoding,
        **({"file": None, "key": None, "labels": [], "options": {}} | info.upload),
        "n_occurrences": info.n_occurrences,
        "words": {x.lemma: {"digest": x.digest, "senses": x.senses} for x in info.words},
    }


def _checksums(data: Mapping[str, Any], field: str) -> list[str]:
    files = data[field] if isinstance(data[field], list) else [data[field]]
    return [file["sha256"] for file in files if file]


def _in_data(then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    if then["file"] and now["file"] and _checksums(then, "file") != _checksums(now, "file"):
        yield "The file has another checksum than the record's."
    if any(_checksums(then, field) != _checksums(now, field) for field in ("key", "labels")):
        yield "The key files are not those of the record."
    options = [{**data["options"], "language": data["language"], "name": None} for data in (then, now)]
    for name in options[0] | options[1]:
        if (old := options[0].get(name)) != (new := options[1].get(name)):
            shown = ("not set" if value is None else value for value in (old, new))
            yield "The option {} was {}, and is now {}.".format(name, *shown)
    old_words, new_words = then["words"], now["words"]
    both = [lemma for lemma in old_words if lemma in new_words]
    for what, lemmas in (
        ("These words are gone", [x for x in old_words if x not in new_words]),
        ("These words are new", [x for x in new_words if x not in old_words]),
        (
            "These words have other lines",
            [x for x in both if old_words[x]["digest"] != new_words[x]["digest"]],
        ),
        (
            "These words have other labels",
            [x for x in both if old_words[x]["senses"] != new_words[x]["senses"]],
        ),
    ):
        if lemmas:
            yield f"{what}: {listing(lemmas)}."


def record_differences(then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[Notice]:
    """Between an earlier record and that of its repetition."""
    if "data" in then:
        yield from (Notice("data_differ", message) for message in _in_data(then["data"], now["data"]))
    else:
        yield Notice("data_unknown", "The record does not describe its data, so they could not be compared.")
    if then.get("dataset_version"):
        yield Notice("data_differ", "The record rests on labels or senses that were added after its upload.")
    for name, old in then["versions"].items():
        if name != "labels" and (new := now["versions"].get(name)) != old:
            shown = (listing(x) if isinstance(x, list) else x or "not used" for x in (old, new))
            yield Notice("versions_differ", "The version of {} was {}, and is now {}.".format(name, *shown))
