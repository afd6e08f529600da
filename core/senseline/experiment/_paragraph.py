"""A paper's methods paragraph for what an experiment really ran, and its references."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from senseline.base import Config, Item, Notice, counted
from senseline.clustering import uses_k
from senseline.corpus import DatasetInfo
from senseline.experiment import _references
from senseline.experiment._plan import Plan
from senseline.experiment._reader import ResultReader
from senseline.experiment._references import Reference

_MOST_VALUES = 15
_K = {
    "gold": "the number of labelled senses of each word",
    "covered": "the number of labelled senses where the labels cover the word, and else chosen from the data",
    "auto": "chosen from the data",
}
_WHAT = {
    "bow": "bags of the words around the target",
    "second_order": "second-order co-occurrence vectors",
    "same_sense": "the target's vector in a multilingual encoder with an adapter that was trained on "
    "other, sense-labelled data",
    "same_sense_large": "the target's vectors in two multilingual encoders, each with an adapter that was "
    "trained on other, sense-labelled data",
    "transformer": "the target's vector in a neural language model",
    "substitutes": "the substitutes that a masked language model proposes for the target",
    "vectors": "vectors that came with the data",
    "agglo": "agglomerative clustering",
    "rbr": "repeated bisection with refinement",
    "rb": "repeated bisection",
    "direct": "direct k-way partitioning",
    "graph": "partitioning of the nearest-neighbour graph",
    "kmeans": "spherical k-means",
    "kmedoids": "partitioning around medoids",
    "ghsom": "a growing hierarchical self-organising map",
    "cbc": "clustering by committee",
    "hdbscan": "HDBSCAN",
    "consensus": "consensus clustering over all models",
    "sense_tree": "merging clusters until the remaining ones are likely to differ in sense",
    "given": "a clustering made elsewhere",
}


def _joined(parts: Iterable[str], word: str = "and") -> str:
    *first, last = parts
    return f"{', '.join(first)} {word} {last}" if first else last


def _value(value: Any) -> str:
    if isinstance(value, list):
        return "+".join(map(_value, value))
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _settings(configs: Sequence[Config[Any]], without: Iterable[str] = ()) -> Iterator[str]:
    """Of configs of one method: the options that name a variant, and those that left their default."""
    for option in (x for x in configs[0].method.options if x.name not in without):
        values = [x.values[option.name] for x in configs if option.applies(x.values)]
        if values and (option.headline or any(value != option.default for value in values)):
            shown = list(dict.fromkeys(map(_value, values)))
            listed = _joined(shown, "or") if len(shown) <= _MOST_VALUES else f"at {len(shown)} values"
            yield f"{option.name} {listed}"


class Paragraph:
    """It gathers what its sentences cite."""

    def __init__(self, version: str) -> None:
        self._cited: dict[str, Reference] = {}
        self.cite(_references.senseline_reference(version))

    def cite(self, reference: Reference) -> str:
        self._cited[reference.key] = reference
        return reference.citation

    def methods(self, configs: Sequence[Config[Any]]) -> str:
        parts = []
        for name in dict.fromkeys(x.method.name for x in configs):
            details = list(_settings([x for x in configs if x.method.name == name], ["k"]))
            details += [self.cite(_references.OF_METHODS[name])] if name in _references.OF_METHODS else []
            parts.append(_WHAT.get(name, name) + (f" ({'; '.join(details)})" if details else ""))
        return _joined(parts)

    def finished(self, sentences: Iterable[str], warnings: Iterable[Notice]) -> Item:
        """The `paragraph`, and the `bibtex` of what it cites. It ends with the warnings."""
        said = list(warnings)
        paragraph = " ".join([*sentences, *["Senseline gave these warnings."] * bool(said), *said])
        return {"paragraph": paragraph, "bibtex": "\n".join(x.bibtex for x in self._cited.values())}


class _OfExperiment(Paragraph):
    def __init__(self, plan: Plan, info: DatasetInfo, results: ResultReader, version: str) -> None:
        super().__init__(version)
        self._plan, self._info, self._results = plan, info, results
        self._labelled = sum(size.n_labelled for size in results.sizes.values())

    def data(self, version: str) -> Iterator[str]:
        spec, sizes = self._plan.spec, self._results.sizes
        lines = counted(sum(size.n_lines for size in sizes.values()), "concordance line")
        language = f" (language code {self._info.language})" if self._info.language else ""
        labels = f"of which {self._labelled:,} had" if self._labelled else "none of which had"
        words = counted(len(sizes), "word")
        yield f"We used Senseline {version} on {lines} of {words}{language}, {labels} a sense label."
        if spec["deduplicate"]:
            yield "Of identical lines, only the first was kept."
        if spec["exclude_senses"]:
            yield f"Lines labelled {_joined(spec['exclude_senses'], 'or')} were left out."
        if spec["merge_senses"]:
            yield f"We counted {_joined(f'{old} as {new}' for old, new in spec['merge_senses'].items())}."
        if spec["sense_level"] == "parent":
            yield "Each sense was counted as its topmost parent."

    def models(self) -> Iterator[str]:
        if self._plan.spec["preset"] == "broda-mazur":
            yield f"The design follows that of an earlier comparison ({self.cite(_references.BRODA_MAZUR)})."
        if self._plan.models:
            yield f"Lines were represented by {self.methods(self._plan.models)}."
        if used := self._results.analysers():
            yield f"The text was analysed with {_joined(used)}."

    def clustering(self) -> Iterator[str]:
        plan = self._plan
        if not plan.algorithms:
            return
        runs = f", which made {len(plan.runs):,} runs" * (len(plan.runs) > 1)
        yield f"Each word's lines were clustered by {self.methods(plan.algorithms)}{runs}."
        if ks := list(dict.fromkeys(x.values["k"] for x in plan.algorithms if uses_k(x))):
            but = " where an algorithm takes one" * (not all(map(uses_k, plan.algorithms)))
            yield f"The number of clusters{but} was {_joined((_K.get(k, str(k)) for k in ks), 'or')}."
            unlabelled = sum(not size.n_labelled for size in self._results.sizes.values())
            if "gold" in ks and unlabelled:
                yield f"For {counted(unlabelled, 'word')} with no labels, it was chosen from the data."

    def scores(self) -> Iterator[str]:
        spec = self._plan.spec
        if self._plan.runs and self._labelled:
            yield (
                f"Runs were ranked by the adjusted Rand index ({self.cite(_references.ARI)}), averaged over "
                "words in proportion to their labelled lines, and compared with one cluster, singletons "
                "and random clusters."
            )
        if spec["supervised"]:
            yield "A classifier in ten-fold cross-validation gave a supervised reference."
        if spec["separability"]:
            source = self.cite(_references.LEUVEN)
            yield f"How well the labels separate in each model was measured without clustering ({source})."
        if self._plan.runs and spec["stability"]:
            yield f"Stability was measured on {counted(spec['stability'], 'subsample')}."
        repeats = f", and scores are means of {spec['repeats']} repeats" * (spec["repeats"] > 1)
        yield f"The random seed was {spec['seed']}{repeats}. All other options had their defaults."


def methods_of(
    plan: Plan,
    info: DatasetInfo,
    results: ResultReader,
    versions: Mapping[str, Any],
    warnings: Iterable[Notice],
) -> Item:
    text = _OfExperiment(plan, info, results, version := versions["senseline"])
    return text.finished([*text.data(version), *text.models(), *text.clustering(), *text.scores()], warnings)
