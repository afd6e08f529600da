"""Separability in an experiment: its options, measuring one model on one word, and its tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from senseline.base import Arrays, InputError, Ints, Item, Notice, Option, parse_options, show, unknown
from senseline.clustering import Vectors
from senseline.corpus import DatasetInfo
from senseline.evaluation import (
    MAX_SCALED,
    SEPARABILITY,
    SPACES,
    in_own_order,
    mean_defined,
    named,
    separability,
)

Labelling = tuple[Ints, list[str]]  # a number for each line, or −1, and the names of the numbers

SEPARABILITY_OPTIONS = (
    Option(
        "spaces", str, ["cosine"], "Distances as they are, or after nonmetric MDS.", choices=SPACES, many=True
    ),
    Option("neighbours", int, 10, "The k of `knn_quality`.", bounds=(1, 100)),
    Option("weights", str, "none", "linear gives nearer neighbours more weight.", choices=("none", "linear")),
    Option("against", str, ["sense"], "`sense`, or variables.", many=True),
)
CHANCES = tuple(f"{name}_chance" for name in SEPARABILITY)
BY_SENSE = tuple(f"{name}_by_sense" for name in SEPARABILITY)
LEVELS = ("model", "word", "sense", "occurrence")


def parse_separability(
    given: Any, preset: Mapping[str, Any], info: DatasetInfo, labelled: bool, lines: int
) -> Any:
    """False, or every option."""
    if given is False:
        return False
    if given is not True and not isinstance(given, Mapping):
        raise InputError(
            f"separability must be true, false or an object, not {show(given)}.", field="separability"
        )
    own = (
        {}
        if given is True
        else {k: [v] if k in ("spaces", "against") and isinstance(v, str) else v for k, v in given.items()}
    )
    options = parse_options(SEPARABILITY_OPTIONS, {**preset, **own}, "separability")
    for name in options["against"]:
        if name != "sense" and name not in info.variables:
            raise unknown("variable", name, ["sense", *info.variables], "separability.against")
    if options["against"] == ["sense"] and not labelled:
        message = "Separability needs labels, and no line has a sense. Set `against` to a variable."
        raise InputError(message, field="separability.against", choices=info.variables)
    if "nmds" in options["spaces"] and lines > MAX_SCALED:
        message = (
            f"nmds takes words of up to {MAX_SCALED:,} lines, and one has {lines:,}. Use the space cosine."
        )
        raise InputError(message, code="too_many_lines", field="separability.spaces")
    return options


@dataclass(frozen=True)
class Separated:
    """One model on one word. `summary` has an item for each space and labelling, with its `senses`."""

    model: int
    lemma: str
    summary: list[Item]
    # values (n_summaries, 3, n_lines), labels (n_summaries, n_lines), covered (n_lines,); not always loaded
    lines: Arrays | None = None
    notes: list[Notice] = field(default_factory=list)
    error: str | None = None


def separate(
    vectors: Vectors, labellings: Mapping[str, Labelling], options: Mapping[str, Any]
) -> tuple[list[Item], Arrays]:
    codes = [labels for labels, _ in labellings.values()]
    order = in_own_order(vectors.space, [labels[vectors.kept] for labels in codes])
    space, kept = vectors.space.subset(order), vectors.kept[order]
    counts = [len(names) for _, names in labellings.values()]
    values = np.full((len(options["spaces"]), len(codes), 3, vectors.n_lines), np.nan)
    summary = []
    for kind, out in zip(options["spaces"], values, strict=True):
        found = separability(
            space, kind, [c[kept] for c in codes], counts, options["neighbours"], options["weights"]
        )
        out[:, :, kept] = found[0]
        for (against, (labels, names)), lines, chance in zip(labellings.items(), out, found[1], strict=True):
            senses = []
            for label, name in enumerate(names):
                own = lines[:, labels == label].T
                defined = ~np.isnan(own)
                senses.append(
                    {
                        "sense": name,
                        "n_lines": len(own),
                        "n_covered": int(np.count_nonzero(labels[kept] == label)),
                        "counts": defined.sum(axis=0).tolist(),
                        **named(SEPARABILITY, mean_defined(own)),
                        **named(CHANCES, np.where(defined.any(axis=0), chance[:, label], np.nan)),
                    }
                )
            summary.append({"space": kind, "against": against, "stress": found[2], "senses": senses})
    arrays = {
        "values": values.reshape(-1, 3, vectors.n_lines),
        "labels": np.tile(codes, (len(values), 1)).astype(np.int32),
    }
    return summary, arrays | {"covered": np.isin(np.arange(vectors.n_lines), kept)}


def _pool(parts: Sequence[Item]) -> Item:
    """Means over the lines of some senses or words. The senses' means weigh each word by its lines."""
    counts = np.array([part["counts"] for part in parts], float).reshape(-1, 3)
    lines, covered = (sum(part[name] for part in parts) for name in ("n_lines", "n_covered"))
    item = {"n_lines": lines, "n_covered": covered, "coverage": covered / lines if lines else None}
    for names in (SEPARABILITY, CHANCES, BY_SENSE):
        of_senses = names is BY_SENSE and not any("stress" in part for part in parts)
        table = np.array([[part[n] for n in (SEPARABILITY if of_senses else names)] for part in parts], float)
        item |= named(names, mean_defined(table.reshape(-1, 3), 1.0 if of_senses else counts))
    return item | {"counts": counts.sum(axis=0).tolist()}


def _word(part: Item) -> Item:
    return {
        "space": part["space"],
        "against": part["against"],
        **_pool(part["senses"]),
        "stress": part["stress"],
    }


def _public(item: Item) -> Item:
    return {name: value for name, value in item.items() if name not in ("counts", "n_covered")}


def by_model(
    found: Iterable[Separated], models: Sequence[Item], options: Mapping[str, Any], n_words: int
) -> list[Item]:
    words = defaultdict(list)
    for separated in sorted(found, key=lambda separated: separated.lemma):
        for part in separated.summary:
            words[separated.model, part["space"], part["against"]].append(_word(part))
    items = []
    for model, space, against in product(models, options["spaces"], options["against"]):
        parts = words[model["model_number"], space, against]
        stress = float(np.mean([part["stress"] for part in parts])) if parts and space == "nmds" else None
        place = {"space": space, "against": against, "n_words": len(parts), "complete": len(parts) == n_words}
        items.append(model | place | _public(_pool(parts)) | {"stress": stress})
    return items


def detailed(separated: Separated, by: str, part_number: int) -> Iterator[Item]:
    """The items of one space and labelling. By occurrence, `line` numbers the word's lines."""
    part = separated.summary[part_number]
    place = {"lemma": separated.lemma, "space": part["space"], "against": part["against"]}
    if by == "word":
        yield place | _public(_word(part))
    elif by == "sense":
        yield from (place | _public(s) | {"coverage": s["n_covered"] / s["n_lines"]} for s in part["senses"])
    elif separated.lines:
        labels, values = separated.lines["labels"][part_number], separated.lines["values"][part_number]
        for line in np.flatnonzero(labels >= 0).tolist():
            sense = part["senses"][labels[line]]
            scores = named(SEPARABILITY, values[:, line]) | {name: sense[name] for name in CHANCES}
            coverage = float(separated.lines["covered"][line])
            yield place | {"line": line, "sense": sense["sense"], **scores, "coverage": coverage}


def count_detailed(part: Item, by: str) -> int:
    return {"word": 1, "sense": len(part["senses"])}.get(
        by, sum(sense["n_lines"] for sense in part["senses"])
    )
