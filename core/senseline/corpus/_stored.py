"""A dataset in memory as records, with what was computed from it, so that it can be saved."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from senseline.base import Record, Records, dump_notices, load_notices
from senseline.corpus._background import Corpus, CorpusInfo
from senseline.corpus._dataset import Dataset
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import Occurrence

DATASET_RECORDS = ("dataset", "occurrences", "artefact", "corpus")


def dataset_records(dataset: Dataset, corpora: Mapping[str, Corpus]) -> Iterator[Record]:
    yield Record("dataset", data=dataset.info.to_dict())
    yield Record("occurrences", data=list(map(asdict, dataset.occurrences)))
    yield from (Record("artefact", key, arrays=arrays) for key, arrays in dataset._artefacts.items())
    for name, corpus in corpora.items():
        info = vars(corpus.info) | {"warnings": dump_notices(corpus.info.warnings)}
        yield Record("corpus", name, data=info, arrays=corpus._background())


def restore_dataset(records: Records) -> tuple[Dataset, dict[str, Corpus]]:
    dataset = Dataset.__new__(Dataset)
    dataset.info = DatasetInfo.from_dict(records.one("dataset").data)
    dataset.occurrences = [Occurrence(**line) for line in records.one("occurrences").data]
    dataset._artefacts = {x.lemma: x.arrays for x in records.find("artefact", arrays=True)}
    dataset._histories = {}
    corpora = {
        x.lemma: Corpus(CorpusInfo(**x.data | {"warnings": load_notices(x.data["warnings"])}), x.arrays.copy)
        for x in records.find("corpus", arrays=True)
    }
    return dataset, corpora
