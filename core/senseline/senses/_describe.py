"""Describe: a sense set as a dictionary entry, with its verdict, shares, examples and collocates."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from senseline.base import Floats, Ints, Item, counted
from senseline.clustering import Verdict
from senseline.corpus import (
    KEPT,
    PROPOSED,
    SAMPLE_WEIGHT,
    Occurrence,
    Sense,
    Word,
    part_of_speech_in,
    rows_in,
    stem_of,
)
from senseline.senses._collocates import Collocations
from senseline.senses._examples import ExampleChooser
from senseline.senses._induce import mark_of
from senseline.senses._sense_set import SenseSet

# So many random labels miss a sense that has 15% of the lines less than one time in twenty.
_LABELS_FOR_ONE_SENSE = 20
_OUTSIDE = 0.1  # the share of lines with no labelled sense, from which one sense is in doubt
_POSSIBLE = 0.15  # the probability from which a proposal may be a sense of the dictionary
_LEAST_LINES = 3  # of a possible subsense


def _verdict(sense_set: SenseSet, assigned: Ints) -> Verdict:
    """People's decisions come first. Suggestions do not count: they go to every sense, present or not."""
    given, proposal = sense_set.lines.labels, sense_set.proposal
    attested, n_labelled = np.unique(given[given >= 0]), int((given >= 0).sum())
    names = {sense_set.lines.senses[number] for number in attested}
    present = [x for x in sense_set.senses if x.lines or x.name in names]
    if proposal and sense_set.clusters:
        return proposal.verdict
    if len(attested) > 1:
        return Verdict("several", f"The {n_labelled:,} labelled lines have {len(attested):,} senses.")
    if (n_kept := sum(x.status == KEPT for x in present)) > 1:
        return Verdict("several", f"{n_kept:,} senses have been kept.")
    if any(x.lines for x in present) and n_labelled < _LABELS_FOR_ONE_SENSE:
        if proposal and (len(present) > 1 or len(proposal.senses) == 1):
            return proposal.verdict
        return Verdict("one_sense", "One sense is left after the edits.")
    if not n_labelled:
        return Verdict("unclear", "No line is labelled yet. Label a few lines of each sense.")
    agree = f"All {n_labelled:,} labelled lines have one sense" if n_labelled > 1 else "One line is labelled"
    if n_labelled < _LABELS_FOR_ONE_SENSE:
        needed = f"it takes {_LABELS_FOR_ONE_SENSE} labels to rule out a common second sense"
        return Verdict("unclear", f"{agree}, but {needed}.")
    if (others := int((assigned != attested[0]).sum())) >= _OUTSIDE * len(assigned):
        return Verdict("unclear", f"{agree}, but it may not fit {counted(others, 'other line')}.")
    return Verdict("one_sense", f"{agree}.")


def _basis(sense_set: SenseSet, assigned: Ints) -> tuple[str, str]:
    n_labelled, n_assigned = int((sense_set.lines.labels >= 0).sum()), int((assigned >= 0).sum())
    lines, holding = counted(n_assigned, "line"), [x for x in sense_set.senses if x.lines]
    if not n_assigned:
        return (
            "clusters" if sense_set.proposal else "tagger",
            "No line has a sense yet, so there are no shares.",
        )
    if sense_set.clusters or (holding and not n_labelled):
        basis = "clusters"
        note = (
            f"One automatic cluster holds {lines}. It may hide a rare sense."
            if [x.status for x in sense_set.senses] == [PROPOSED]
            else f"The shares are the sizes of automatic clusters of {lines}. "
            "Clusters can split or mix senses, so check the shares before you cite them."
        )
    elif n_assigned > n_labelled:
        guesses = f"the suggestions for {counted(n_assigned - n_labelled, 'line')}"
        rest = f"{counted(n_labelled, 'label')} and {guesses}" if n_labelled else guesses
        basis, note = "tagger", f"The shares count {rest}. They are not corrected for wrong suggestions."
    else:
        basis = "labels" if n_assigned == len(assigned) else "tagger"
        note = f"The shares count the labels of {lines}."
    if n_assigned < len(assigned):
        note += f" They leave out {counted(len(assigned) - n_assigned, 'line')} with no sense."
    if basis != "labels" and sense_set.models:
        note += f" The model is {' with '.join(dict.fromkeys(sense_set.models))}."
    return basis, note


def _possible_subsenses(sense_set: SenseSet, rows: Ints) -> list[tuple[Sense, Ints]]:
    """The clusters of the finer reading that lie mostly among these lines, if they divide them."""
    decided = {sense.id for sense in (*sense_set.senses, *sense_set.deleted)}

    def parts() -> Iterator[tuple[Sense, Ints]]:
        for sense in sense_set.proposal.finer if sense_set.proposal else ():
            own = np.intersect1d(rows, rows_in(sense.lines))
            if sense.id not in decided and len(own) >= max(_LEAST_LINES, sense.lines.bit_count() / 2):
                yield sense, own

    return found if len(found := list(parts())) > 1 else []


def line_weights(lines: Sequence[Occurrence]) -> Floats:
    """How many lines of its corpus each stands for. All count alike unless every one says."""
    with suppress(KeyError, ValueError):
        weights = np.array([float(line.variables[SAMPLE_WEIGHT]) for line in lines])
        if ((weights > 0) & (weights < 1e100)).all():
            return weights
    return np.ones(len(lines))


def _unmatched(sense_set: SenseSet) -> list[Sense]:
    """The senses with no lines that the proposals were not compared with, as they came later."""
    if not (proposal := sense_set.proposal) or not any(x.lines for x in sense_set.senses):
        return []
    return [
        x
        for x in sense_set.senses
        if x.id not in proposal.consulted and not len(sense_set.lines.lines_of(x.name))
    ]


def _dictionary_note(sense_set: SenseSet) -> str | None:
    if not sense_set.proposal:
        return None
    later = " Some definitions came later. Find the senses again to look for those too."
    return sense_set.proposal.dictionary_note + later * (
        bool(sense_set.proposal.same_sense) and any(x.definition for x in _unmatched(sense_set))
    )


def _attested(sense_set: SenseSet, members: Sequence[Ints]) -> list[bool | None]:
    """Whether each sense or a subsense has lines. None where that cannot be told yet."""
    senses, found = sense_set.senses, set[str | None]()
    for sense, rows in reversed(list(zip(senses, members, strict=True))):
        if len(rows) or sense.name in found:
            found |= {sense.name, sense.parent}
    open_ = (x for sense in senses if not sense.definition for x in sense.alternatives)
    possible = {x["sense_id"] for x in open_ if x["probability"] >= _POSSIBLE}
    possible |= {x.id for x in _unmatched(sense_set)}
    return [x.name in found or (None if x.id in possible or not found else False) for x in senses]


def describe(sense_set: SenseSet, word: Word, analyser: str) -> Item:
    found, headword = sense_set.lines, stem_of(word.lemma)
    labelled, lines = found.labels >= 0, word.lines_as_given()
    assigned, ids = np.where(labelled, found.labels, found.suggested), [line.id for line in lines]
    n_assigned, part_of_speech = int((assigned >= 0).sum()), part_of_speech_in(word.lemma)
    has_text = "text" in word.info.contents and n_assigned > 0
    collocations = Collocations(word, analyser, assigned) if has_text else None
    chooser = ExampleChooser(lines, sense_set.typicality, labelled, word.info.language)
    weights = line_weights(lines)
    total = weights[assigned >= 0].sum()

    def shown(sense: Sense, rows: Ints) -> Item:
        item = {"n_lines": len(rows), "share": float(weights[rows].sum() / total) if n_assigned else None}
        if not collocations or not len(rows):
            return item | {"examples": [], "collocates": [], "phrases": []}
        collocates, of_lines = collocations.collocates(rows)
        examples = chooser.chosen(sense.examples) or chooser.choose(rows, of_lines, set(sense.rejected))
        return item | {"examples": examples, "collocates": collocates, "phrases": collocations.phrases(rows)}

    members = [found.lines_of(sense.name) for sense in sense_set.senses]
    senses: list[Item] = [
        sense_set.item(sense, ids)
        | {"part_of_speech": sense.part_of_speech or part_of_speech, "n_labelled": int(labelled[rows].sum())}
        | {"cluster": None, **mark_of(sense_set, sense), **sense_set.clusters.get(sense.id, {})}
        | shown(sense, rows)
        for sense, rows in zip(sense_set.senses, members, strict=True)
    ]
    for item, attested in zip(senses, _attested(sense_set, members), strict=True):
        item["attested"] = attested
    if len(parts := {x["part_of_speech"] for x in senses if x["kind"] == "sense"}) == 1:
        (part_of_speech,) = parts
    # After all the senses, which have the first choice of examples.
    for item, sense, rows in zip(senses, sense_set.senses, members, strict=True):
        item["possible_subsenses"] = [
            {"id": x.id, "name": x.name, "definition": x.definition, "source": x.source}
            | shown(replace(x, rejected=sense.rejected), own)
            for x, own in _possible_subsenses(sense_set, rows)
        ]
    (basis, note), verdict = _basis(sense_set, assigned), _verdict(sense_set, assigned)
    if n_assigned and np.ptp(weights):
        note += f" Each line is weighted by {SAMPLE_WEIGHT}, so that they estimate the whole corpus's shares."
    return {
        "lemma": word.lemma,
        "headword": headword,
        "part_of_speech": part_of_speech,
        "verdict": verdict.verdict,
        "reason": verdict.reason,
        "n_lines": len(assigned),
        "n_unassigned": len(assigned) - n_assigned,
        "basis": basis,
        "basis_note": note,
        "dictionary_note": _dictionary_note(sense_set),
        "senses": senses,
    }
