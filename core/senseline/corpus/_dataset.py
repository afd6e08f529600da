"""A dataset in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from senseline.base import Arrays, unknown
from senseline.corpus._background import Corpus, CorpusInfo
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._reading import Reading, open_document, open_path

_Path = str | PathLike[str]


class Dataset:
    """Occurrences in file order, with `info` about them. Get one from `read_dataset` or `make_dataset`."""

    def __init__(self, reading: Reading) -> None:
        self.occurrences: list[Occurrence] = list(reading)
        self.info: DatasetInfo = reading.info()
        self._artefacts: dict[str, Arrays] = {}  # tokens and vectors, for its next experiment

    def __len__(self) -> int:
        return len(self.occurrences)

    def __repr__(self) -> str:
        return f"<Dataset {self.info.name!r}: {len(self):,} lines of {len(self.info.words):,} words>"


class MemorySource:
    """A `Source` for a dataset in memory."""

    def __init__(self, dataset: Dataset, corpora: Mapping[str, Corpus] | None = None) -> None:
        self.info, self._corpora = dataset.info, corpora or {}
        self._by_lemma: dict[str, list[Occurrence]] = defaultdict(list)
        self._artefacts = dataset._artefacts
        for line in dataset.occurrences:
            self._by_lemma[line.lemma].append(line)

    def occurrences_of(self, lemma: str) -> Sequence[Occurrence]:
        return self._by_lemma[lemma]

    def some_occurrences(self, lemma: str, start: int, stop: int) -> Sequence[Occurrence]:
        return self._by_lemma[lemma][start:stop]

    def corpus_info(self, name: str) -> CorpusInfo:
        if name not in self._corpora:
            raise unknown("corpus", name, self._corpora, "corpus")
        return self._corpora[name].info

    def load_corpus(self, name: str) -> Arrays:
        return self._corpora[name]._arrays

    def load_artefact(self, key: str) -> Arrays | None:
        return self._artefacts.get(key)

    def save_artefact(self, key: str, arrays: Arrays) -> None:
        self._artefacts[key] = arrays


def read_dataset(
    path: _Path,
    *,
    key: _Path | None = None,
    labels: Iterable[_Path] = (),
    progress: Callable[[float], None] | None = None,
    **options: Any,
) -> Dataset:
    """Read a file or a folder. The options are those of an upload, such as `language` and `lemmas`.

    `key` is a key file with the gold senses. Each key file in `labels` becomes a variable named by its stem.
    `progress` is called now and then with the share that has been read.
    """
    if isinstance(options.get("lemmas"), list | tuple):
        options["lemmas"] = ",".join(map(str, options["lemmas"]))
    with open_path(path, options, key, labels) as reading:
        reading.on_progress = progress or reading.on_progress
        return Dataset(reading)


def make_dataset(
    occurrences: Iterable[Mapping[str, Any]], *, name: str | None = None, language: str | None = None
) -> Dataset:
    """Build a dataset from dictionaries such as {"lemma": …, "left": …, "target": …, "right": …}."""
    return Dataset(open_document({"name": name, "language": language, "occurrences": list(occurrences)}))
