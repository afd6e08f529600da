"""A run's clusters of one word as a sense set, and what is said of them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from senseline.base import Ints, Item, Notice, densify
from senseline.clustering import Verdict
from senseline.corpus import Source, Word
from senseline.experiment._assignments import ClusteredWord
from senseline.experiment._plan import Plan, Run
from senseline.senses import (
    Proposal,
    SenseSet,
    context_vocabulary,
    describe,
    describe_clusters,
    of_clusters,
    propose,
    same_sense_between,
)


def _analyser(plan: Plan, run: Run) -> str:
    return str(next((m.values["analyser"] for m in run.models if "analyser" in m.values), plan.analyser))


def proposal_of(
    plan: Plan, run: Run, word: Word, labels: Ints, verdict: Verdict, finer: Ints | None = None
) -> Proposal:
    same_sense, model = None, next((m for m in run.models if m.method.calibration), None)
    if labels.max() >= 0 and model and model.method.calibration:
        word.reopened = True
        vectors = densify(model.method.build(word, model.values))
        same_sense = same_sense_between(vectors, labels, model.method.calibration)
    return propose(word, _analyser(plan, run), labels, verdict, same_sense, finer)


def _labels(found: ClusteredWord) -> list[str | None]:
    return list(np.array([*found.lines.sense_names, None], object)[found.lines.senses])


def _sense_set(proposal: Proposal, run: Run, word: Word, found: ClusteredWord) -> SenseSet:
    typicality = (
        np.zeros(len(word.rows)) if found.confidence is None else np.nan_to_num(found.confidence.prod(0))
    )
    sense_set = of_clusters(
        proposal, word.lemma, _labels(found), word.info.inventory.of(word.lemma), typicality
    )
    return replace(sense_set, models=[model.method.name for model in run.models])


def entry_of_run(plan: Plan, run: Run, source: Source, found: ClusteredWord) -> Item:
    word = Word(source, found.lemma, found.lines.rows)
    proposal = proposal_of(plan, run, word, found.labels, found.verdict)
    return describe(_sense_set(proposal, run, word, found), word, _analyser(plan, run))


def describe_word(plan: Plan, run: Run, source: Source, found: ClusteredWord) -> list[Item]:
    """One item for each cluster, under its name in the entry. `typical` numbers the lines of `found`."""
    if found.labels.max() < 0:  # as after a failure, when the model may have stored nothing
        return []
    word, vocabulary = Word(source, found.lemma, found.lines.rows), None
    # A model's own words, where it has readable ones, and else those of the context.
    if (model := next((m for m in run.models if m.method.vocabulary), None)) and model.method.vocabulary:
        vocabulary = model.method.vocabulary(word, model.values)
    elif "text" in word.info.contents:
        vocabulary = context_vocabulary(word.contexts(_analyser(plan, run)), word.info.language)
    proposal = propose(word, _analyser(plan, run), found.labels, found.verdict)
    names = [sense.name for sense in _sense_set(proposal, run, word, found).senses]
    fit = None if found.confidence is None else found.confidence[1]
    return [
        {"lemma": word.lemma, **x}
        for x in describe_clusters(names, found.labels, fit, _labels(found), vocabulary)
    ]


def run_notes(plan: Plan, run: int, warnings: Iterable[Notice]) -> list[str]:
    """What a file of entries says first: which of several runs it is from, and the warnings."""
    source = [f"From run {run}: {plan.runs[run - 1].label}."] if len(plan.runs) > 1 else []
    return [*source, *dict.fromkeys(warnings)]
