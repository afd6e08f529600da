"""A scan in this process."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any
from warnings import warn

from senseline.base import Items, MemoryRecords, Notice, Record, progress_bar
from senseline.corpus import Dataset, GivenSenses, parse_senses, read_senses, rows_of
from senseline.export import format_of, leads_table, save, table_file
from senseline.indexing import Index, IndexedCorpus
from senseline.scanning._reader import ScanReader
from senseline.scanning._sample import PRESET
from senseline.scanning._steps import SCAN_STEPS, progress_of
from senseline.scanning._work import Work, draft_scan
from senseline.tagging import SenseSets, adopt_clusters

_Path = str | PathLike[str]


class Scan:
    """What `run_scan` returns. Its words are leads to check, and not yet findings."""

    def __init__(self, work: Work) -> None:
        self.spec, self._work = work.spec, work

    @property
    def _reader(self) -> ScanReader:
        return ScanReader(self._work)

    @property
    def warnings(self) -> list[Notice]:
        return list(self._reader.warnings())

    def words(self, *, dismissed: bool = False) -> Items:
        """The leads, the best first, each with the `senses` that make it one."""
        return Items(self._reader.leads(dismissed=dismissed))

    def candidates(self) -> Items:
        """The first list, and what came of reading each word."""
        return Items(self._reader.candidates())

    def unlisted(self) -> Items:
        """The frequent words that have no entry in the dictionary."""
        return Items(self._reader.unlisted())

    def accept(self, lemma: str, sense: str | None = None) -> SenseSets:
        """The word's sense set, in which the lead's senses are proposed. Its `dataset` suits a contrast."""
        lead = (reader := self._reader).lead(lemma)
        reader.decide(lemma, sense, "accepted")
        dataset = Dataset(reader.lines(lead))
        dataset._artefacts |= {record.lemma: record.arrays for record in reader.artefacts(lead)}
        dataset.info = replace(dataset.info, inventory=reader.inventory(lead, dataset.info))
        return adopt_clusters(dataset, reader.clusters(lead), PRESET)

    def dismiss(self, lemma: str, sense: str | None = None) -> None:
        """Leave a word, or its sense with that id, out of this and later scans of the corpus."""
        self._reader.decide(lemma, sense, "dismissed")

    def write_words(self, path: _Path) -> None:
        """To a page that ends in .html, or a table that ends in .csv, .tsv or .xlsx."""
        as_page = Path(path).suffix.lower() == ".html"
        save(self._reader.page() if as_page else table_file(leads_table(self.words()), format_of(path)), path)

    def _repr_html_(self) -> str:
        table = leads_table(self.words())
        return Items(dict(zip(table.header, row, strict=True)) for row in table.rows)._repr_html_()


def _given(senses: _Path | Iterable[Mapping[str, Any]], language: str | None) -> GivenSenses:
    if not isinstance(senses, str | PathLike):
        return parse_senses(rows_of(senses))
    with Path(senses).open("rb") as stream:
        return read_senses(Path(senses).name, stream, language)


def run_scan(
    corpus: IndexedCorpus,
    by: str | None = None,
    *,
    senses: _Path | Iterable[Mapping[str, Any]] | None = None,
    **fields: Any,
) -> Scan:
    """Find the senses that differ `by` a variable; or with against="dictionary", those that one lacks.

    `senses` is your own dictionary, as a file, a frame or dictionaries. Without it the wordnet is taken.
    An interrupt while it reads the words returns the leads so far, with a warning.
    """
    index, records = Index(corpus.records), MemoryRecords()
    given = None if senses is None else _given(senses, index.contents.language)
    spec, first = draft_scan({"by": by, **fields}, index, given)
    records.save(first)
    work = Work(spec, index, records, corpus.records.save)
    *early, last = SCAN_STEPS
    for step in early:
        for piece in step.left(spec, records):
            records.save(list(step.run(work, piece)))
    with progress_bar(last.help, 1) as bar:
        try:
            while (progress := progress_of(spec, records)).next:
                bar.update(progress.done / (progress.done + progress.left) - bar.n)
                records.save(list(last.run(work, progress.next[0])))
        except KeyboardInterrupt:
            notice = Notice("interrupted", "The scan was stopped, so these are only its leads so far.")
            records.save([Record("interrupted", warnings=[notice])])
    for notice in (scan := Scan(work)).warnings:
        warn(notice, stacklevel=2)
    return scan
