"""An experiment's scores as tables for files. Those for print have fewer columns, and the baselines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from senseline.base import Item, Method, flatten
from senseline.clustering import ALGORITHMS
from senseline.export import PRINT_FORMATS, Table
from senseline.models import MODELS


def _option_columns(spec: Mapping[str, Any], part: str, methods: Mapping[str, Method]) -> list[str]:
    """A column for each option makes a file ready for grouping in R or pandas."""
    options = (option.name for block in spec[f"{part}s"] for option in methods[block["type"]].options)
    return [f"{part}_{name}" for name in ("type", *dict.fromkeys(options))]


def _rows(header: Sequence[str], items: Iterable[Item]) -> Iterator[list[Any]]:
    for item in items:
        flat = flatten(item) | {f"{name}_sd": value for name, value in item.get("sd", {}).items()}
        yield [flat.get(name) for name in header]


def metrics_table(
    spec: Mapping[str, Any],
    items: Iterable[Item],
    scores: Sequence[str],
    baselines: Mapping[str, Item],
    *,
    by: str,
    average: str,
    format: str,
    warnings: Sequence[str],
) -> Table:
    by_word, for_print = by == "word", format in PRINT_FORMATS
    header = ["label", "lemma"] if by_word else ["label", "n_words"]
    if not for_print:
        header = ["run", *header, *(["n_lines", "n_labelled"] if by_word else ["complete"])]
    header += scores
    if spec["repeats"] > 1:
        header += [f"{name}_sd" for name in scores]
    if for_print:
        header.append("n_labelled")
        items = chain(items, ({"label": f"baseline: {name}", **values} for name, values in baselines.items()))
    else:
        header += _option_columns(spec, "model", MODELS) + _option_columns(spec, "algorithm", ALGORITHMS)
        header = list(dict.fromkeys([*header, "error" if by_word else "n_labelled"]))
    weighting = f"Means over words are {'weighted by lines' if average == 'weighted' else 'unweighted'}."
    return Table("metrics", header, _rows(header, items), [] if by_word else [weighting], warnings)


def separability_table(
    spec: Mapping[str, Any], items: Iterable[Item], format: str, warnings: Sequence[str] = ()
) -> Table:
    first = list(islice(rest := iter(items), 1))
    header = [name for name in (first[0] if first else ["label"]) if name != "model"]
    if format not in PRINT_FORMATS:
        header += _option_columns(spec, "model", MODELS)
    return Table("separability", header, _rows(header, chain(first, rest)), warnings=warnings)
