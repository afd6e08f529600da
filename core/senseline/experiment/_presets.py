"""Named grids."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from senseline.base import Method, registry
from senseline.clustering import CRITERIA
from senseline.corpus import DatasetInfo, has_list, installed_pipeline
from senseline.models import SAME_SENSE, Model, default_model, has_tags
from senseline.models.encoders import default_networks

_QUICK_SCALING = 1_000  # lines


@dataclass(frozen=True, kw_only=True)
class Preset(Method):
    # The fields of a spec that it stands for.
    resolve: Callable[[DatasetInfo], dict[str, Any]]


def _broda_mazur(info: DatasetInfo) -> dict[str, Any]:
    weightings = ["tfidf", "logent", "lin_cos", "pmi", "rwf_lin", "rwf_pmi"]
    links = ["slink", "clink", "upgma", "wslink", "wclink", "wupgma"]
    return {
        "models": [{"type": "bow" if "text" in info.contents else "vectors", "weighting": weightings}],
        "algorithms": [
            {"type": "agglo", "criterion": [*CRITERIA, *links]},
            {"type": "rbr", "criterion": list(CRITERIA)},
            {"type": "graph"},
            {"type": "kmeans"},
            {"type": "kmedoids"},
            {"type": "ghsom", "layer": ["all", "first"]},
        ],
    }


def _leuven(info: DatasetInfo) -> dict[str, Any]:
    """64 models by window; with tags 32 more, and with dependencies another 24."""
    parses = "path" not in info.contents and installed_pipeline(info.language) is not None
    shared = {"analyser": "spacy"} if parses else {}
    tagged, several = parses or has_tags(info), len(info.words) > 1
    filters: list[dict[str, Any]] = [{}, {"min_df": 3}]
    if tagged or has_list(info.language):
        filters[1] = {"function_words": False}
    if tagged:
        filters.append({"pos": ["noun"]})
    contexts = [{"window": [3, 5, 10, 15], "sentence": [False, True], **wanted} for wanted in filters]
    if parses or "path" in info.contents:
        contexts.append({"dependency": [1, 2, 3], "function_words": [True, False]})
    second = (
        {"association": ["none", "ppmi", "loglik"]} if several else {"weighting": ["none", "tfidf", "pmi"]}
    )
    kinds: list[dict[str, Any]] = [
        {"type": "bow", "weighting": "tfidf"},
        {"type": "second_order", "svd": 200, **second},
    ]
    largest = max(word.n_occurrences for word in info.words)
    return {
        "models": [kind | context | shared for kind in kinds for context in contexts],
        "separability": {"spaces": ["cosine", "nmds"] if largest <= _QUICK_SCALING else ["cosine"]},
    }


def _topics(info: DatasetInfo) -> list[dict[str, Any]]:
    """Second-order models on the dataset's own lines. The first needs other words to compare with."""
    shared = {"type": "second_order", "decay": "sqrt", "background_window": 10, "svd": 200}
    content = {"function_words": not (has_tags(info) or has_list(info.language))}
    return [shared | {"association": "ppmi"}] * (len(info.words) > 1) + [
        shared | content | {"weighting": "tfidf"}
    ]


def _agreed(info: DatasetInfo, models: list[dict[str, Any]]) -> dict[str, Any]:
    """One run. Its settings were tuned on Dutch, Russian and Senseval-2, and never on SemEval-2010."""
    return {
        "models": models if "text" in info.contents else [{"type": "vectors"}],
        "algorithms": [{"type": "consensus"}],
        "min_size": 3,
        "min_share": 0.03,
        "sample": 2_000,
    }


def _classic(info: DatasetInfo) -> dict[str, Any]:
    words = {"type": "bow", "weighting": "tfidf", "min_df": 2, "decay": "sqrt", "positional": 1, "form": 0.02}
    return _agreed(info, [words, *(model | {"centre": True} for model in _topics(info))])


def _contextual(info: DatasetInfo) -> dict[str, Any]:
    return _agreed(
        info, [{"type": "transformer", "model": default_networks(info.language)}, *_topics(info)[:-1]]
    )


def _by_sense_tree(info: DatasetInfo, model: Model) -> dict[str, Any]:
    if "text" not in info.contents:
        return _agreed(info, [])
    return {"models": [{"type": model.name}], "algorithms": [{"type": "sense_tree"}], "sample": 2_000}


PRESETS = registry(
    Preset(
        name="auto",
        help="One run with the large same-sense model, which can leave a word whole. The default.",
        resolve=lambda info: _by_sense_tree(info, default_model()),
    ),
    Preset(
        name="quick",
        help="The same with the quick model alone. It merges more senses.",
        resolve=lambda info: _by_sense_tree(info, SAME_SENSE),
    ),
    Preset(
        name="contextual",
        help="One run with two untrained neural models. It splits nearly every word, even one of one sense.",
        resolve=_contextual,
    ),
    Preset(
        name="classic",
        help="One run with no neural model. It cannot tell one sense from several.",
        resolve=_classic,
    ),
    Preset(
        name="leuven",
        help="64 to 120 token models, as the data allows, with separability only.",
        resolve=_leuven,
    ),
    Preset(
        name="broda-mazur", help="The paper's 6 weightings by 25 algorithm variants.", resolve=_broda_mazur
    ),
)
DEFAULT_PRESET = "auto"
