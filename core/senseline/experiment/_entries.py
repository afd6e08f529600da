"""A word's entry from one run."""

from collections.abc import Iterable

import numpy as np

from senseline.base import Item, Notice, densify
from senseline.corpus import Source, Word
from senseline.experiment._assignments import ClusteredWord
from senseline.experiment._plan import Plan, Run
from senseline.lexicon import divide_by_clusters, make_entry, same_sense_between


def entry_of_run(plan: Plan, run: Run, source: Source, word: ClusteredWord) -> Item:
    senses = np.array([*word.lines.sense_names, None], object)[word.lines.senses].tolist()
    lines, inventory = Word(source, word.lemma, word.lines.rows), source.info.inventory.of(word.lemma)
    same_sense, model = None, next((m for m in run.models if m.method.calibration), None)
    if word.labels.max() >= 0 and model and model.method.calibration:
        lines.reopened = True
        vectors = densify(model.method.build(lines, model.values))
        same_sense = same_sense_between(vectors, word.labels, model.method.calibration)
    division = divide_by_clusters(word.labels, word.confidence, senses, inventory, word.verdict, same_sense)
    analyser = next((m.values["analyser"] for m in run.models if "analyser" in m.values), plan.analyser)
    return make_entry(lines, analyser, division.made_by(m.method.name for m in run.models))


def run_notes(plan: Plan, run: int, warnings: Iterable[Notice]) -> list[str]:
    """What a file of entries says first: which of several runs it is from, and the warnings."""
    source = [f"From run {run}: {plan.runs[run - 1].label}."] if len(plan.runs) > 1 else []
    return [*source, *dict.fromkeys(warnings)]
