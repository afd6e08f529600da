"""Opening what the method `save` wrote, in this format or an earlier one."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike

import numpy as np

from senseline.base import InputError, Item, MemoryRecords, Record, load_records, unpack_texts
from senseline.corpus import Inventory, Label, MemorySource, Sense, dataset_records, restore_dataset, sense_id
from senseline.experiment import Results
from senseline.learning import FeatureMap
from senseline.tagging import (
    SenseSets,
    Tagger,
    count_forms,
    definitions_key,
    restore_sense_sets,
    restore_tagger,
)


def _with_ids(lemma: str, senses: list[list[str]]) -> list[Item]:
    return [
        Sense(lemma, name, text, parent, sense_id(lemma, name)).to_dict() for name, text, parent in senses
    ]


def _from_version_1(records: MemoryRecords) -> Iterator[Record]:
    """Its senses had no ids. A tagger kept its later labels apart, and its definitions' weights by sense."""
    info = records.one("dataset").data
    inventory = Inventory({lemma: _with_ids(lemma, senses) for lemma, senses in info["inventory"].items()})
    info["inventory"] = inventory.rows
    yield from (record for record in records if record.name not in ("tagger", "prior"))
    if (tagger := records.get("tagger")) is None:
        return
    yield Record("plan", data=tagger.data["spec"])
    dataset = restore_dataset(records)[0]
    labels = [Label(id_, sense) for id_, sense in tagger.data["labels"].items()]
    source = MemorySource(dataset := dataset._edited(inventory, labels, None))
    yield from dataset_records(dataset, {})
    for record in records.find("feature_map"):
        yield replace(record, data=count_forms(source.occurrences_of(record.lemma)))
        prior, given = records.one("prior", record.lemma).arrays, inventory.definitions(record.lemma)
        if weights := dict(
            zip(map(given.get, unpack_texts(prior["prior"])[0]), prior["prior_weights"], strict=True)
        ):
            key = definitions_key(FeatureMap(**record.arrays), texts := sorted(map(str, weights)))
            yield Record("artefact", key, arrays={"weights": np.array([weights[text] for text in texts])})


def load(path: str | PathLike[str]) -> Results | Tagger | SenseSets:
    """Open saved results, a tagger or sense sets. The file holds only data, so opening it runs no code."""
    kind, version, records = load_records(path)
    if version == 1:
        earlier, records = records, MemoryRecords()
        records.save(_from_version_1(earlier))
    if kind == "results":
        return Results._restore(records)
    if kind == "tagger":
        return restore_tagger(records)
    if kind == "senses":
        return restore_sense_sets(records)
    raise InputError(f"{path} holds nothing that Senseline can open.", code="unreadable_file", field="path")
