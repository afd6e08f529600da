"""An experiment's scores as tables for pages and files. Those for print have fewer columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from senseline.base import Item, Method, flatten
from senseline.clustering import ALGORITHMS
from senseline.experiment._reader import ResultReader
from senseline.experiment._tables import ranked
from senseline.export import PRINT_FORMATS, Table, in_order
from senseline.models import MODELS

RANKED = ("runs", "models")
_OF_LABELS = ("purity", "nmi", "pair_f1", "bcubed_f1")
_INFERENCE = ("low", "high", "among_best")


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


def _inference(comparison: Item | None, key: str) -> dict[int, Item]:
    """It takes two words or more."""
    if not comparison or comparison["n_words"] < 2:
        return {}
    return {
        x[key]: dict(
            zip(_INFERENCE, (*(x["interval"] or (None, None)), x[key] in comparison["best_set"]), strict=True)
        )
        for x in comparison["items"]
    }


def _inference_columns(inference: Mapping[int, Item]) -> Sequence[str]:
    """To be among the best says nothing where all are."""
    if not inference:
        return ()
    return _INFERENCE[:2] if all(x["among_best"] for x in inference.values()) else _INFERENCE


def _runs(results: ResultReader, analysis: Mapping[str, Item]) -> tuple[list[str], list[Item]]:
    rows, inference = ranked(results.by_run("weighted"), "ari"), _inference(analysis.get("runs"), "run")
    baselines = results.baselines("weighted")
    header = ["run", "label"]
    if any(row["purity"] is not None for row in rows):
        header += ["ari", *_inference_columns(inference), *_OF_LABELS]
        header += [*["accuracy"] * ("supervised" in baselines), "n_labelled"]
        rows += [{"label": f"baseline: {name}", **scores} for name, scores in baselines.items()]
    header += ["n_clusters", "coverage", *["stability"] * ("stability" in results.names)]
    header += ["complete"] * any(row.get("complete") is False for row in rows)
    return header, [row | inference.get(row.get("run", 0), {}) for row in rows]


def _models(analysis: Mapping[str, Item]) -> tuple[list[str], list[Item]]:
    if not (comparison := analysis.get("models")):
        return ["model_number", "label"], []
    own, inference = f"knn_quality ({comparison['space']})", _inference(comparison, "model_number")
    others = [name for name in comparison["items"][0]["scores"] if name != own and "(" in name]
    rows = [x | x["scores"] | inference.get(x["model_number"], {}) for x in comparison["items"]]
    header = ["model_number", "label", own, *_inference_columns(inference), *others]
    return header, [*rows, {"label": "baseline: chance", own: comparison["chance"]}]


def ranking(results: ResultReader, of: str, order: str | None = None) -> tuple[list[str], list[Item]]:
    """The names of the columns, and the rows, best first or in `order`. Baselines come last, unnumbered."""
    analysis = found.data if (found := results.records.get("analysis")) else {}
    header, rows = _runs(results, analysis) if of == "runs" else _models(analysis)
    rows = [{name: row.get(name) for name in header} for row in rows]
    numbered = [row for row in rows if row[header[0]] is not None]
    return header, [*in_order(numbered, order), *rows[len(numbered) :]]


def as_ranked(items: Sequence[Item], results: ResultReader, of: str, order: str) -> list[Item]:
    """Other items about runs or models, in the order of the ranking. Those that it lacks come last."""
    (number, *_), rows = ranking(results, of, order)
    places = {row[number]: place for place, row in enumerate(rows)}
    return sorted(items, key=lambda item: places.get(item[number], len(rows)))


def ranking_table(of: str, header: Sequence[str], rows: Sequence[Item], notes: Sequence[str] = ()) -> Table:
    said = ["Means over words are weighted by lines."]
    if "low" in header:
        said.append(f"low and high bound the 95% interval of {header[2]}, from resampling words.")
    return Table(of, header, (list(row.values()) for row in rows), said, notes)
