"""A dataset in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any
from warnings import warn

import numpy as np

from senseline.base import (
    Arrays,
    Ints,
    Items,
    Record,
    Records,
    dump_notices,
    html_text,
    load_notices,
    progress_bar,
    unknown,
)
from senseline.corpus._annotators import LineLabels, adjudicated, check_between
from senseline.corpus._background import Corpus, CorpusInfo
from senseline.corpus._filters import known_lemma, line_filter
from senseline.corpus._frames import open_rows, rows_of, senses_by_id
from senseline.corpus._info import DatasetInfo
from senseline.corpus._inventory import Inventory
from senseline.corpus._labels import Label, Rename, check_limits, check_lines, parse_labels
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._preview import line_item
from senseline.corpus._reading import Reading, open_path
from senseline.corpus._senses import add_senses, parse_rename, parse_senses, read_senses, sense_items

_Path = str | PathLike[str]


class Dataset:
    """Occurrences in file order, with `info` about them. Get one from `read_dataset` or `make_dataset`."""

    def __init__(self, reading: Reading) -> None:
        self.occurrences: list[Occurrence] = list(reading)
        self.info: DatasetInfo = reading.info()
        self._artefacts: dict[str, Arrays] = {}  # tokens and vectors, for its next experiment
        self._histories: dict[str, LineLabels] = {}

    def lines(
        self,
        lemma: str | None = None,
        *,
        sense: str | None = None,
        labelled: bool | None = None,
        search: str | None = None,
        variables: Mapping[str, object] | None = None,
    ) -> Items:
        """The lines that meet every condition given. `variables` is as in {"country": "Belgium"}."""
        word, keep = known_lemma(lemma, self.info), line_filter(self.info, sense, labelled, search, variables)
        return Items(line_item(x) for x in self.occurrences if word in (None, x.lemma) and keep(x))

    def senses(self) -> Items:
        """The inventory, and then each label that it lacks, with their numbers of lines."""
        return Items(sense_items(self.info))

    def with_senses(self, senses: _Path | Iterable[Mapping[str, Any]]) -> "Dataset":
        """A copy whose inventory also has these: a file, a frame or dictionaries."""
        if isinstance(senses, str | PathLike):
            with Path(senses).open("rb") as stream:
                given = read_senses(Path(senses).name, stream, self.info.language)
        else:
            given = parse_senses(rows_of(senses))
        inventory, notes = add_senses(self.info, given)
        for note in notes:
            warn(note, stacklevel=2)
        changed = copy(self)
        changed.info = replace(self.info, inventory=inventory)
        return changed

    def with_labels(
        self, labels: Mapping[str, str | None], *, annotator: str | None = None, independent: bool = False
    ) -> "Dataset":
        """A copy in which these lines, by id, have these senses. None takes a label off.

        An `independent` label goes only into the variable `annotator_NAME`, where `agreement` finds it.
        """
        parsed = {label.id: label for label in parse_labels(senses_by_id(labels), annotator, independent)}
        check_lines(parsed.values(), {line.id: line for line in self.occurrences})
        changed = self._after(lambda line: parsed.get(line.id))
        changed.info = changed.info.with_annotators(x.annotator for x in parsed.values() if x.annotator)
        check_limits(changed.info)
        return changed

    def with_renamed(self, lemma: str, old: str | Sequence[str], new: str) -> "Dataset":
        """A copy in which a sense has another name, or several are merged: in labels and in the inventory."""
        rename = parse_rename(self.info, lemma, old, new, self.occurrences)
        labels = self.info.by_lemma[rename.lemma].senses
        return self._edited(
            self.info.inventory.renamed(rename.lemma, rename.old, rename.new, labels), (), rename
        )

    def _edited(self, inventory: Inventory, labels: Iterable[Label], rename: Rename | None) -> "Dataset":
        by_id = {label.id: label for label in labels}
        changed = self._after(lambda line: by_id.get(line.id))
        if rename:
            changed = changed._after(lambda line: rename if line.lemma == rename.lemma else None)
        changed.info = replace(changed.info, inventory=inventory)
        return changed

    def with_adjudicated(self, between: Sequence[str], *, annotator: str | None = None) -> "Dataset":
        """A copy in which a line with no sense gets the label on which these variables agree."""
        check_between(between, self.info.variables)
        agreed = {x.id: Label(x.id, s, annotator) for x in self.occurrences if (s := adjudicated(x, between))}
        changed = self._after(lambda line: agreed.get(line.id))
        changed.info = changed.info.with_annotators([annotator] if annotator else [])
        return changed

    def _after(self, event_of: Callable[[Occurrence], Label | Rename | None]) -> "Dataset":
        changed = copy(self)
        changed.occurrences, changed._histories = list(self.occurrences), dict(self._histories)
        for place, line in enumerate(self.occurrences):
            if event := event_of(line):
                before = self._histories.get(line.id) or LineLabels.of(line)
                after = changed._histories[line.id] = before.after(event)
                new = changed.occurrences[place] = replace(line)
                self.info.relabel(new, after.sense, after.labelled_by, after.views_unlike(before))
        pairs = zip(self.occurrences, changed.occurrences, strict=True)
        changed.info = self.info.relabelled((a.lemma, a.sense, b.sense) for a, b in pairs if a is not b)
        return changed

    def __len__(self) -> int:
        return len(self.occurrences)

    def __repr__(self) -> str:
        return f"<Dataset {self.info.name!r}: {len(self):,} lines of {len(self.info.words):,} words>"

    def _repr_html_(self) -> str:
        words = Items(
            {
                "lemma": w.lemma,
                "lines": w.n_occurrences,
                "labelled": sum(w.senses.values()),
                "senses": len(w.senses),
            }
            for w in self.info.words
        )
        notes = "".join(f"<p>{html_text(note)}</p>" for note in self.info.warnings)
        return f"<p><b>{html_text(self.info.name)}</b></p>{words._repr_html_()}{notes}"


class MemorySource:
    """A `Source` for a dataset in memory."""

    def __init__(self, dataset: Dataset, corpora: Mapping[str, Corpus] | None = None) -> None:
        self.info, self.corpora = dataset.info, corpora or {}
        self._by_lemma: dict[str, list[Occurrence]] = defaultdict(list)
        self._artefacts = dataset._artefacts
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, line in enumerate(dataset.occurrences):
            self._by_lemma[line.lemma].append(line)
            self._positions[line.lemma].append(position)

    def positions_of(self, lemma: str) -> Ints:
        return np.array(self._positions[lemma])

    def occurrences_of(self, lemma: str) -> Sequence[Occurrence]:
        return self._by_lemma[lemma]

    def some_occurrences(self, lemma: str, start: int, stop: int) -> Sequence[Occurrence]:
        return self._by_lemma[lemma][start:stop]

    def corpus_info(self, name: str) -> CorpusInfo:
        if name not in self.corpora:
            raise unknown("corpus", name, self.corpora, "corpus")
        return self.corpora[name].info

    def load_corpus(self, name: str) -> Arrays:
        return self.corpora[name]._background()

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
    with open_path(path, options, key, labels) as reading, progress_bar("Reading", 1) as bar:

        def show(share: float) -> None:
            bar.update(share - bar.n)

        reading.on_progress = progress or show
        return Dataset(reading)


def make_dataset(
    occurrences: Any, *, name: str | None = None, language: str | None = None, **options: Any
) -> Dataset:
    """Build a dataset from a frame, or from dictionaries with lemma, left, target and right.

    A frame of pandas or Polars is read like a table in a file, and takes the same options.
    """
    return Dataset(open_rows(occurrences, name, language, options))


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
