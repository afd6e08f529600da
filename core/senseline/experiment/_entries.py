"""A run's clusters of one word as a sense set, and what is said of them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from senseline.base import Item, Notice
from senseline.corpus import Source, Word
from senseline.experiment._assignments import ClusteredWord
from senseline.experiment._plan import Plan, Run
from senseline.senses import (
    Definer,
    Proposal,
    SenseSet,
    context_vocabulary,
    describe,
    describe_clusters,
    of_clusters,
    propose,
)


def _analyser(plan: Plan, run: Run) -> str:
    return str(next((m.values["analyser"] for m in run.models if "analyser" in m.values), plan.analyser))


def definer_of(plan: Plan, run: Run, word: Word) -> Definer:
    word.reopened = True
    return Definer(word, _analyser(plan, run), next((m.method for m in run.models if m.method.cosines), None))


def _proposal(plan: Plan, run: Run, word: Word, found: ClusteredWord) -> Proposal:
    # After a failure the model may have stored nothing.
    failed = found.labels.max() < 0
    return propose(
        definer_of(plan, replace(run, models=()) if failed else run, word), found.labels, found.verdict
    )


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
    proposal = _proposal(plan, run, word, found)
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
    proposal = _proposal(plan, run, word, found)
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
