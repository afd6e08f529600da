"""Reading an indexed corpus: its word list, and the passages that have a word."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np
import simplemma

from senseline.base import ALL, Arrays, InputError, Ints, Item, Records, unknown, unpack_texts
from senseline.corpus import (
    Background,
    Document,
    Forms,
    Passage,
    count_texts,
    function_words,
    indexer_version,
    spelling_key,
)
from senseline.indexing._building import n_shards, shard_of
from senseline.indexing._texts import BLOCK, MOST_VALUES, Contents, read_block

WORD_ORDERS = ("-frequency", "frequency", "-n_documents", "n_documents", "lemma", "-lemma")
_NAME_CAPITALS = 0.7  # the share of its tokens
# The English list of function words has these too.
_CONTENT_TOO = re.compile(
    "amount|back|bill|bottom|call|cry|describe|detail|empty|fill|find|fire|front|full|give|interest|keep|mill"
    "|mine|move|name|part|serious|show|side|sincere|system|take|thick|thin|top"
)


@dataclass(frozen=True)
class WordList:
    """The commonest first."""

    words: list[str]
    frequency: Ints
    capitals: Ints  # how many of its tokens start with one
    n_documents: Ints
    language: str | None

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {word: rank for rank, word in enumerate(self.words)}

    @cached_property
    def _ranks_by_key(self) -> dict[str, int]:
        return {spelling_key(word, self.language): rank for word, rank in reversed(self.ranks.items())}

    def rank_of(self, typed: str) -> int | None:
        if typed in self.ranks:
            return self.ranks[typed]
        return self._ranks_by_key.get(spelling_key(typed, self.language))

    def is_content(self, rank: int) -> bool:
        """Whether it is neither a function word nor a number."""
        word = self.words[rank]
        listed = word in function_words(self.language) and not _CONTENT_TOO.fullmatch(word)
        return not listed and not any(map(str.isdigit, word)) and (len(word) > 1 or not word.isascii())

    def is_name(self, rank: int) -> bool:
        """By its capitals. Where all nouns have one, only a word that the lemmatiser does not know."""
        if self.capitals[rank] < _NAME_CAPITALS * self.frequency[rank]:
            return False
        return self.language not in ("de", "lb") or not simplemma.is_known(self.words[rank], self.language)

    def find(
        self, search: str | None, sort: str, content_only: bool, page: slice = ALL
    ) -> tuple[list[Item], int]:
        """A page of items, and their total. `search` is a part of a word, or a whole one with stars."""
        if sort not in WORD_ORDERS:
            raise unknown("order", sort, WORD_ORDERS, "sort")
        rows, wanted = list(range(len(self.words))), spelling_key(search or "", self.language).strip()
        if wanted:
            matches = re.compile(translate(wanted if "*" in wanted else f"*{wanted}*")).match
            rows = [row for row in rows if matches(spelling_key(self.words[row], self.language))]
        if content_only:
            rows = [row for row in rows if self.is_content(row)]
        name = sort.removeprefix("-")
        column = self.words if name == "lemma" else getattr(self, name).tolist()
        rows.sort(key=column.__getitem__, reverse=sort != name)
        n_tokens = int(self.frequency.sum())
        items = [
            {
                "lemma": self.words[row],
                "frequency": int(self.frequency[row]),
                "per_million": 1e6 * int(self.frequency[row]) / n_tokens,
                "n_documents": int(self.n_documents[row]),
            }
            for row in rows[page]
        ]
        return items, len(rows)


class Index:
    def __init__(self, records: Records) -> None:
        if (contents := Contents.of(records)) is None:
            message = "This corpus was stored as a background, without its texts. Upload the texts again."
            raise InputError(message, code="no_texts", field="corpus")
        self.records, self.contents = records, contents

    @property
    def is_stale(self) -> bool:
        """Whether lemmas are found in another way by now, so that the keys may miss some."""
        return any(indexer_version(language) != version for language, version in self.contents.indexers)

    def word_list(self) -> WordList:
        x = self.records.one("words").arrays
        counts = x["frequency"], x["capitals"], x["n_documents"]
        return WordList(unpack_texts(x["words"]), *counts, self.contents.language)

    def values(self, variable: str, field: str) -> list[str | None]:
        """Each text's value of a variable."""
        if self.contents.variables[variable] > MOST_VALUES:
            raise InputError(f"{variable} has over {MOST_VALUES:,} values. Use a coarser one.", field=field)
        counts = self.records.one("values", "", list(self.contents.variables).index(variable)).data
        return [value for value, count in counts.items() for _ in range(count)]

    def _entries(self, key: str) -> Iterator[tuple[str, Arrays, int]]:
        """Each key that matches, its page and its row there. A final star stands for any ending."""
        first, shards = key.removesuffix("*"), n_shards(self.contents)
        last = first + "\U0010ffff" * (first != key)
        for shard in range(shards) if first != key and len(first) < 2 else [shard_of(first, shards)]:
            (directory,) = (x.data for x in self.records.find("shard", "", shard))
            for number in range(max(bisect_right(directory, first) - 1, 0), bisect_right(directory, last)):
                page = self.records.one("page", str(shard), number).arrays
                keys = unpack_texts(page["keys"])
                for row in range(bisect_left(keys, first), bisect_right(keys, last)):
                    yield keys[row], page, row

    def spellings(self, start: str) -> dict[str, int]:
        """How often each word that starts so is written."""
        return {key: n for key, page, row in self._entries(f"{start}*") if (n := int(page["written"][row]))}

    def postings(self, forms: Forms) -> tuple[Ints, Ints]:
        """The passages that may have a hit, in order, and the most hits of one lemma that each can have."""
        keys = set[str]()
        for language, _ in self.contents.indexers:
            forms.use_language(language)
            keys |= forms.keys
        found = [np.empty((2, 0), np.int64)]
        for _, page, row in (entry for key in keys for entry in self._entries(key)):
            own = slice(*page["starts"][row : row + 2])
            found.append(np.stack([page["passages"][own], page["counts"][own]]))
        passages, counts = np.hstack(found)
        ids, places = np.unique(passages, return_inverse=True)
        return ids, np.bincount(places, counts, len(ids)).astype(np.int64)

    def passages(self, ids: Iterable[int]) -> Iterator[tuple[Document, Passage]]:
        for number, own in groupby(ids, lambda id_: id_ // BLOCK):
            block = read_block(self.records, number)
            yield from (block[id_ % BLOCK] for id_ in own)

    def all_passages(self) -> Iterator[tuple[Document, Passage]]:
        for number in range(self.contents.n_blocks):
            yield from read_block(self.records, number)

    def background(self) -> Background:
        """It is counted only when a model asks, since its tokens are those of the models' analyser."""

        def lines() -> Iterator[str]:
            for _, passage in self.all_passages():
                start, end = passage.own
                cuts = [start, *(x for x in passage.starts if start < x < end), end]
                yield from (passage.text[a:b] for a, b in pairwise(cuts))

        return count_texts(lines(), self.contents.language)
