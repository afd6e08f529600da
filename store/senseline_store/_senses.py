"""A stored word's sense set: its kept senses and labels, with the proposals of its newest induction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

from sqlalchemy import select

from senseline.base import InputError, show
from senseline.corpus import DELETED, Label
from senseline.senses import Editor, Proposal, SenseSet, sense_set_of
from senseline.tagging import proposal_in
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, as_of, occurrences_named, senses_of
from senseline_store._history import renames
from senseline_store._records import StoredRecords
from senseline_store._tables import jobs, occurrences, records


def encoded_by(tx: Tx, dataset_id: str, lemma: str | None = None) -> dict[str, str]:
    """By lemma, the job whose features serve the word: its newest induction, or else its newest tagger."""
    query = select(records.c.lemma, jobs.c.id).join(jobs).where(jobs.c.dataset_id == dataset_id)
    query = query.where(jobs.c.kind.in_(("induction", "tagger")), records.c.name == "features")
    query = query.order_by(jobs.c.kind == "induction", jobs.c.created_at)
    return dict(tx.execute(query.where(records.c.lemma == lemma) if lemma else query).all())


def _proposal(tx: Tx, job_id: str | None, lemma: str) -> Proposal | None:
    return proposal_in(StoredRecords(tx, job_id), lemma) if job_id else None


def load_sense_set(tx: Tx, dataset: StoredDataset, lemma: str, job_id: str | None) -> SenseSet:
    """With the proposals of that job, if it has any. Nothing is learned yet."""
    labels = list(senses_of(tx, dataset, lemma).values())
    return sense_set_of(lemma, dataset.info.inventory, labels, _proposal(tx, job_id, lemma))


def open_editor(tx: Tx, dataset: StoredDataset, lemma: str) -> Editor:
    c = occurrences.c
    ids = select(c.id).where(c.dataset_id == dataset.id, c.lemma == lemma).order_by(c.position)
    sense_set = load_sense_set(tx, dataset, lemma, encoded_by(tx, dataset.id, lemma).get(lemma))
    return Editor(sense_set, dataset.info.inventory, list(tx.execute(ids).scalars()))


def keeping(
    tx: Tx, dataset: StoredDataset, names: Mapping[str, Collection[str | None]], ids: Collection[str] = ()
) -> StoredDataset:
    """As it would be if the proposals with these names, by lemma, or with these ids were kept."""
    encoded = encoded_by(tx, dataset.id, min(names) if len(names) == 1 else None) if names else {}
    for lemma, own in names.items():
        kept, proposal = dataset.info.inventory.of(lemma), _proposal(tx, encoded.get(lemma), lemma)
        named = proposal and any(x.name in own and x.name not in kept for x in proposal.senses)
        if named or set(ids) - {sense.id for sense in kept.values()}:
            inventory = open_editor(tx, dataset, lemma).keep_named(own, ids)
            dataset = replace(dataset, info=replace(dataset.info, inventory=inventory))
    return dataset


def as_named_now(tx: Tx, dataset: StoredDataset, labels: Sequence[Label], seen: int) -> list[Label]:
    """Labels from someone who saw the version `seen`. They must not bring a sense's old name back."""
    if seen >= dataset.version:
        return list(labels)
    lines, renamed = occurrences_named(tx, dataset, (x.id for x in labels)), renames(tx, dataset.id)
    earlier = as_of(tx, dataset, seen).info.inventory

    @cache
    def now(lemma: str, name: str | None) -> str | None:
        name = renamed[lemma].meant(name, seen + 1)
        for version, rename in renamed[lemma].standing:
            name = rename.new if version > seen and name in rename.old else name
        return name

    @cache
    def deleted(lemma: str) -> set[str]:
        before = {x.id for x in earlier.stored(lemma) if x.status == DELETED}
        return {
            x.name for x in dataset.info.inventory.stored(lemma) if x.status == DELETED and x.id not in before
        }

    def translated(label: Label) -> Label:
        lemma = lines[label.id][1].lemma
        if (name := now(lemma, label.sense)) in deleted(lemma):
            message = f"Someone else has deleted the sense {show(name)} meanwhile. No line was changed."
            raise InputError(message, code="edit_conflict", field="labels")
        return replace(label, sense=name, previous=now(lemma, label.previous))

    return [translated(label) if label.id in lines else label for label in labels]
