"""A stored word's sense set: its kept senses and labels, with the proposals of its newest induction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from senseline.corpus import Inventory, Label, Occurrence
from senseline.senses import Editor, Proposal, SenseSet, sense_set_of
from senseline.tagging import proposal_in
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, senses_of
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


def _with(dataset: StoredDataset, inventory: Inventory) -> StoredDataset:
    return replace(dataset, info=replace(dataset.info, inventory=inventory))


def keeping(tx: Tx, dataset: StoredDataset, names: Mapping[str, Collection[str]]) -> StoredDataset:
    """As it would be if the proposals that have these names, by lemma, were kept."""
    new = {x: own for x, given in names.items() if (own := set(given) - dataset.info.inventory.of(x).keys())}
    encoded = encoded_by(tx, dataset.id, min(new) if len(new) == 1 else None) if new else {}
    for lemma, own in new.items():
        if (proposal := _proposal(tx, encoded.get(lemma), lemma)) and any(
            x.name in own for x in proposal.senses
        ):
            editor = open_editor(tx, dataset, lemma)
            dataset = _with(dataset, editor.resolve([Label("", name) for name in own]).inventory)
    return dataset


def resolve_labels(
    tx: Tx,
    dataset: StoredDataset,
    labels: Sequence[Label],
    lines: Mapping[str, tuple[int, Occurrence]],
    keep: Collection[str],
) -> tuple[list[Label], Inventory]:
    """Under their senses' present names, and with the inventory in which those senses are kept."""
    by_word, names = defaultdict(list), dict[str, str]()
    for label in labels:
        by_word[lines[label.id][1].lemma].append(label)
    for lemma, own in by_word.items():
        if ids := {label.sense_id for label in own if label.sense_id}.union(keep):
            if not ids <= {sense.id for sense in dataset.info.inventory.of(lemma).values()}:
                dataset = _with(dataset, open_editor(tx, dataset, lemma).resolve(own, keep).inventory)
            names |= {sense.id: name for name, sense in dataset.info.inventory.of(lemma).items()}
    named = {
        x: {label.sense for label in own if label.sense and not label.sense_id} for x, own in by_word.items()
    }
    resolved = [replace(x, sense=names[x.sense_id]) if x.sense_id else x for x in labels]
    return resolved, keeping(tx, dataset, named).info.inventory
