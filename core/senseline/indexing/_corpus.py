"""A corpus in memory."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from senseline.base import Items, MemoryRecords, parse_options, progress_bar
from senseline.corpus import Corpus, Dataset, open_texts_at
from senseline.indexing._building import INDEX_STEPS, SPENT
from senseline.indexing._concordance import open_concordance
from senseline.indexing._index import Index, WordList
from senseline.indexing._texts import CORPUS_OPTIONS, Contents, corpus_of, store_texts, text_options


class IndexedCorpus(Corpus):
    """What `read_corpus` returns."""

    def __init__(self, records: MemoryRecords) -> None:
        info = corpus_of(records)
        assert info is not None
        super().__init__(
            info, cache(lambda: records.one("corpus").arrays or Index(records).background().to_arrays())
        )
        self.records = records

    @cached_property
    def _words(self) -> WordList:
        return Index(self.records).word_list()

    def words(
        self, search: str | None = None, *, sort: str = "-frequency", content_only: bool = False
    ) -> Items:
        """Each lemma with its frequency, rate per million and number of documents."""
        return Items(self._words.find(search, sort, content_only)[0])

    def concordance(self, lemmas: str | Sequence[str] | None = None, **options: Any) -> Dataset:
        """A dataset of these words' lines. The options include `forms`, `sample`, `sample_by` and `bins`."""
        return Dataset(open_concordance(Index(self.records), {"lemmas": lemmas, **options}))

    def __repr__(self) -> str:
        return f"<Corpus {self.info.name!r}: {self.info.n_tokens:,} tokens of {self.info.n_words:,} words>"


def read_corpus(path: str | PathLike[str], **options: Any) -> IndexedCorpus:
    """Read and index a file or a folder of texts; or read word2vec text vectors, as a background."""
    path, values, records = Path(path), parse_options(CORPUS_OPTIONS, options), MemoryRecords()
    with (
        open_texts_at(path, text_options(values)) as texts,
        nullcontext() if path.is_dir() else path.open("rb") as stream,
    ):
        records.save(store_texts(texts, (path.name, stream) if stream else None, values))
    if contents := Contents.of(records):
        with progress_bar("Indexing", sum(step.size(contents) for step in INDEX_STEPS)) as bar:
            for step in INDEX_STEPS:
                for number in range(step.size(contents)):
                    records.save(list(step.run(records, contents, number)))
                    bar.update()
        records.drop(SPENT)
    return IndexedCorpus(records)
