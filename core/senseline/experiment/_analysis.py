"""The analysis of a finished experiment, from all that its words gave."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from senseline.analysis import (
    LEVEL,
    MAX_COMPARED,
    compare,
    conclude,
    correlate,
    correlations,
    model_map,
    rank_sums,
    weighted_means,
)
from senseline.base import Config, Floats, InputError, Item, counted, listing, unknown
from senseline.evaluation import MEASURES, SEPARABILITY, mean_defined, named
from senseline.experiment._plan import Plan
from senseline.experiment._separation import Separated
from senseline.experiment._tables import WordSize

_LEAST_COVERAGE = 0.9
_OF_CLUSTERS = ("ari", "purity", "nmi", "pair_f1")
_P_VALUES = (
    "The p-values of correlations treat runs or models as independent, as the papers do. They share their "
    "lines, so rely on spearman_interval, which resamples words."
)


@dataclass(frozen=True)
class Evidence:
    sizes: Mapping[str, WordSize]  # of the words that were prepared, by lemma
    scores: Iterable[tuple[int, Mapping[str, Floats]]]  # each run's (n_repeats, n_scores), by lemma
    separability: Sequence[Item]  # by model
    separated: Callable[[str], Iterable[Separated]]  # a word's, with their lines
    distances: Iterable[tuple[str, Floats]]  # between models, in the order of the lemmas


def analyse(plan: Plan, evidence: Evidence) -> Item:
    lemmas = sorted(evidence.sizes)
    weights = np.array([[evidence.sizes[lemma].n_labelled] for lemma in lemmas], float)
    scores = np.full((len(lemmas), len(plan.score_names), len(plan.runs)), np.nan)
    for run, by_word in evidence.scores:
        if len(by_word) == len(lemmas):  # a mean that lacks words is not comparable
            scores[:, :, run - 1] = mean_defined(np.stack([by_word[lemma] for lemma in lemmas], axis=1))
    scores[weights[:, 0] == 0] = np.nan
    measures = {name: scores[:, plan.score_names.index(name)] for name in MEASURES}
    notes = [_P_VALUES]
    runs, models = _runs(plan, measures, weights), _models(plan, evidence, lemmas, measures, weights, notes)
    conclusion = [
        *(conclude("run", runs["runs"]) if runs["runs"] else ()),
        *(conclude("model", models["models"]) if models["models"] and not runs["runs"] else ()),
    ]
    return {
        "conclusion": conclusion or ["No word has two labelled senses, so nothing can be ranked."],
        "level": LEVEL,
        **runs,
        **models,
        "model_distances": _distances(plan, evidence, notes),
        "notes": notes,
    }


def _setting(part: str, config: Config[Any]) -> dict[str, Any]:
    return {f"{part}.{name}": value for name, value in config.as_dict().items()}


def _runs(plan: Plan, measures: Mapping[str, Floats], weights: Floats) -> Item:
    names = [{"run": run.number, "label": run.label} for run in plan.runs]
    settings = [
        _setting("algorithm", run.algorithm)
        | (_setting("model", run.models[0]) if len(run.models) == 1 else {})
        for run in plan.runs
    ]
    found = compare(names, "run", settings, measures["ari"], weights)
    purity, pair_f1 = (weighted_means(measures[name], weights) for name in ("purity", "pair_f1"))
    whole = np.flatnonzero(~np.isnan(purity)).tolist()
    groupings: dict[str, tuple[str, Sequence[object]]] = {
        "runs": ("label", [run.label for run in plan.runs]),
        "weightings": ("weighting", [setting.get("model.weighting") for setting in settings]),
        "algorithms": ("algorithm", [run.algorithm.label for run in plan.runs]),
    }
    stacked = np.stack(list(measures.values()), axis=1)[:, :, whole]
    return {
        "runs": found and {"measure": "ari", "chance": 0.0, **found},
        "rank_sums": {
            kind: rank_sums([labels[i] for i in whole], purity[whole], pair_f1[whole], key)
            for kind, (key, labels) in groupings.items()
        },
        "correlations": correlations(list(measures), stacked, weights[:, :, None]),
    }


def _on_common_lines(
    found: Iterable[Separated], ranked: Sequence[int], parts: Sequence[int]
) -> tuple[Floats, int, float]:
    """One word's means of shape (3 × n_parts, n_ranked), how many lines are behind them, and kNN's chance."""
    by_model = {separated.model: separated for separated in found}
    arrays = [by_model[number].lines or {} for number in ranked]
    labels = arrays[0]["labels"][parts[0]]
    common = np.logical_and.reduce([a["covered"] for a in arrays]) & (labels >= 0)
    values = np.array([a["values"][parts][:, :, common] for a in arrays]).reshape(
        len(arrays), 3 * len(parts), -1
    )
    senses = by_model[ranked[0]].summary[parts[0]]["senses"]
    chances = np.array([sense["knn_quality_chance"] for sense in senses], float)
    return mean_defined(values.T), int(common.sum()), float(mean_defined(chances[labels[common]]))


def _models(
    plan: Plan,
    evidence: Evidence,
    lemmas: list[str],
    measures: Mapping[str, Floats],
    weights: Floats,
    notes: list[str],
) -> Item:
    """Leuven's comparison, against the senses if they were asked for, and else against the first variable."""
    none: Item = {"models": None, "model_correlations": []}
    options = plan.spec["separability"]
    if not options:
        return none
    against = "sense" if "sense" in options["against"] else options["against"][0]
    parts = [
        s * len(options["against"]) + options["against"].index(against) for s in range(len(options["spaces"]))
    ]
    items = [
        i for i in evidence.separability if (i["space"], i["against"]) == (options["spaces"][0], against)
    ]
    fit = {
        i["model_number"]
        for i in items
        if i["n_words"] == len(lemmas) and (i["coverage"] or 0) >= _LEAST_COVERAGE
    }
    if left_out := [item["label"] for item in items if item["model_number"] not in fit]:
        cause = f"lack a word or cover under {_LEAST_COVERAGE:.0%} of the lines"
        notes.append(
            f"The ranking of models leaves out {len(left_out):,} that {cause}: {listing(left_out, 3)}."
        )
    if not (ranked := sorted(fit)):
        return none
    means, lines, chances = map(
        np.array, zip(*(_on_common_lines(evidence.separated(x), ranked, parts) for x in lemmas), strict=True)
    )
    names = [f"{measure} ({space})" for space in options["spaces"] for measure in SEPARABILITY]
    tables, sizes = list(means.transpose(1, 0, 2)), [lines[:, None].astype(float)] * len(names)
    size = sum(algorithm.method.models == "each" for algorithm in plan.algorithms)
    for name in _OF_CLUSTERS if size else ():
        by_model = measures[name][:, : size * len(plan.models)].reshape(len(lemmas), -1, size).mean(axis=2)
        names, tables, sizes = [*names, name], [*tables, by_model[:, np.array(ranked) - 1]], [*sizes, weights]
    pooled = np.array([weighted_means(table, w) for table, w in zip(tables, sizes, strict=True)])
    described = [
        {"model_number": number, "label": plan.models[number - 1].label, "scores": named(names, column)}
        for number, column in zip(ranked, pooled.T, strict=True)
    ]
    found = compare(
        described,
        "model_number",
        [_setting("model", plan.models[n - 1]) for n in ranked],
        tables[1],
        sizes[1],
    )
    about = {
        "measure": "knn_quality",
        "space": options["spaces"][0],
        "against": against,
        "n_lines": int(lines.sum()),
    }
    return {
        "models": found and {**about, "chance": float(mean_defined(chances, lines)), **found},
        "model_correlations": correlations(names, np.stack(tables, axis=1), np.stack(sizes, axis=1)),
    }


def _distances(plan: Plan, evidence: Evidence, notes: list[str]) -> Item | None:
    total, weight = np.zeros((2, *[min(len(plan.models), MAX_COMPARED)] * 2))
    for lemma, distances in evidence.distances:
        total += np.nan_to_num(distances) * evidence.sizes[lemma].n_lines
        weight += ~np.isnan(distances) * evidence.sizes[lemma].n_lines
    if not weight.any():
        if len(plan.models) > MAX_COMPARED:
            notes.append(f"Distances between models are computed for up to {counted(MAX_COMPARED, 'model')}.")
        return None
    mean = total / np.where(weight > 0, weight, np.nan)
    found = model_map(mean)
    return {
        "items": [
            {"model_number": i + 1, "label": model.label, "medoid": medoid + 1, "point": point}
            for i, (model, medoid, point) in enumerate(
                zip(plan.models, found["medoid_of"], found["points"], strict=True)
            )
        ],
        "medoids": sorted({medoid + 1 for medoid in found["medoid_of"]}),
        "stress": found["stress"],
        "matrix": [[None if math.isnan(d) else d for d in row] for row in mean.round(6).tolist()],
    }


def against_ranking(analysis: Mapping[str, Any], ranking: object) -> Iterator[Item]:
    """Correlate each measure's order of the models with a user's, best first. Positive means agreement."""
    models = (analysis["models"] or {}).get("items", [])
    known = {key: item for item in models for key in (item["label"], item["model_number"])}
    if not isinstance(ranking, list) or len(ranking) < 3:
        raise InputError(
            "ranking must list three or more models, best first, by label or number.", field="ranking"
        )
    for name in ranking:
        if type(name) not in (str, int) or name not in known:
            raise unknown("ranked model", name, [item["label"] for item in models], "ranking")
    if len({known[name]["model_number"] for name in ranking}) < len(ranking):
        raise InputError("ranking names a model twice.", field="ranking")
    for measure in models[0]["scores"]:
        scores = np.array([known[name]["scores"][measure] for name in ranking], float)
        sign = 1 if measure.startswith("distance_ratio") else -1
        yield {"measure": measure, **correlate(sign * np.arange(len(ranking), dtype=float), scores)}
