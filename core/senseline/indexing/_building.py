"""The steps that index stored blocks. The library and the workers both run these.

*index* reads one part of the text, and divides what it finds among shards by a key's first letters. *merge*
joins one shard of all parts into pages, and *list* joins the shards' words. So no step holds the corpus.
"""

import hashlib
import math
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from senseline.base import Arrays, InputError, Ints, Record, Records, pack_texts, unpack_texts
from senseline.corpus import GAP, CorpusInfo, lower, word_forms
from senseline.indexing._texts import (
    BLOCK,
    Contents,
    corpus_of,
    corpus_record,
    pack_json,
    read_block,
    unpack_json,
)

# Stored indexes are laid out by these two numbers.
PART_BLOCKS, _MOST_SHARDS = 48, 64  # a part has about 250,000 words
SPENT = "run"  # the records that pass from *index* to *merge*, and are of no use after that
_PAGE = 4_096  # postings; a key with more has a page of its own


def n_parts(contents: Contents) -> int:
    return math.ceil(contents.n_blocks / PART_BLOCKS)


def n_shards(contents: Contents) -> int:
    return min(math.ceil(n_parts(contents) / 2), _MOST_SHARDS)


def shard_of(key: str, shards: int) -> int:
    """By its first two letters, so that the keys with one prefix lie together."""
    return zlib.crc32(key[:2].encode(errors="replace")) % shards


@dataclass(frozen=True)
class Part:
    """Some of the text as numbers. A document is listed again for each block that it reaches into."""

    words: list[str]
    tokens: Ints  # into `words`, with `GAP` after each passage
    documents: list[dict[str, str]]  # their variables
    first_tokens: Ints  # of each document
    first_passages: Ints


def parts_of(records: Records, contents: Contents) -> Iterator[Part]:
    for number in range(n_parts(contents)):
        x = records.one("part", "", number).arrays
        words, documents = unpack_texts(x["words"]), unpack_json(x["documents"])
        yield Part(words, x["tokens"].astype(np.int32), documents, x["first_tokens"], x["first_passages"])


class _Numbers(dict[Any, int]):
    def __missing__(self, key: Any) -> int:
        self[key] = len(self)
        return self[key]

    def of(self, keys: Iterable[Any]) -> Ints:
        return np.fromiter(map(self.__getitem__, keys), np.int32)


def _table(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each pair occurs."""
    return sparse.coo_array((np.ones(len(rows), np.int32), (rows, columns)), shape).tocsr()


def _identity(name: str) -> int:
    digest = hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _index(records: Records, contents: Contents, number: int) -> Iterator[Record]:
    # A type is a spelling with its lemma and keys. Python sees each token once, and NumPy does the rest.
    types, stream = _Numbers(), array("i")
    ids, sizes, firsts, documents = list[int](), list[int](), list[int](), list[dict[str, str]]()
    for block in range(number * PART_BLOCKS, min((number + 1) * PART_BLOCKS, contents.n_blocks)):
        for place, (document, passage) in enumerate(read_block(records, block)):
            if not place or document.variables != documents[-1]:
                documents.append(document.variables)
                firsts.append(len(ids))
            text, found = passage.text, word_forms(passage, document.language)
            stream.extend([types[text[start:end], lemma, keys] for start, end, lemma, keys, _, _ in found])
            ids.append(block * BLOCK + place)
            sizes.append(len(found))
    tokens, ends, keys, words = np.frombuffer(stream, np.int32), np.cumsum(sizes), _Numbers(), _Numbers()
    counts, word_of = np.bincount(tokens, minlength=len(types)), words.of(x[1] for x in types)
    passage_of = np.repeat(np.arange(len(ids)), sizes)
    own_keys = keys.of(key for x in types for key in sorted(x[2]))
    spelling = keys.of(lower(x[0], contents.language) for x in types)
    owners = np.repeat(np.arange(len(types)), [len(x[2]) for x in types])
    postings = _table(own_keys, owners, (len(keys), len(types))) @ _table(
        tokens, passage_of, (len(types), len(ids))
    )
    document_of = np.searchsorted(firsts, passage_of, "right") - 1
    spread = _table(word_of[tokens], document_of, (len(words), len(documents)))
    written = np.bincount(spelling, counts, len(keys))
    capitals = np.bincount(word_of, counts * [x[0][:1].isupper() for x in types], len(words))
    identities = np.array([_identity(x["document"]) for x in documents], np.int64)
    key_names, word_names, shards = (
        np.array(list(keys), object),
        np.array(list(words), object),
        n_shards(contents),
    )
    key_shards, word_shards = (np.array([shard_of(x, shards) for x in names]) for names in (keys, words))
    for shard in range(shards):
        some_keys, some_words = np.flatnonzero(key_shards == shard), np.flatnonzero(word_shards == shard)
        hits, uses = postings[some_keys], spread[some_words]
        run: Arrays = {
            "keys": pack_texts(key_names[some_keys].tolist()),
            "written": written[some_keys],
            "n_passages": np.diff(hits.indptr),
            "passages": np.array(ids, np.uint32)[hits.indices],
            "counts": hits.data.astype(np.uint16),
            "words": pack_texts(word_names[some_words].tolist()),
            "frequency": uses.sum(axis=1),
            "capitals": capitals[some_words],
            "n_documents": np.diff(uses.indptr),
            "documents": uses.indices.astype(np.int32),
            "identities": identities,
        }
        yield Record(SPENT, str(shard), number, arrays=run)
    part: Arrays = {
        "words": pack_texts(list(words)),
        "tokens": np.insert(word_of[tokens], ends, GAP).astype(np.min_scalar_type(-len(words) - 1)),
        "documents": pack_json(documents),
        "first_tokens": (ends - sizes + np.arange(len(ids)))[firsts],
        "first_passages": np.array(ids)[firsts],
    }
    yield Record("part", "", number, arrays=part)


def _joined(runs: Sequence[Arrays], name: str) -> Any:
    return np.concatenate([run[name] for run in runs])


def _sorted(runs: Sequence[Arrays], name: str) -> tuple[list[str], Ints]:
    """The different texts of all runs in order, and the place of each run's among them."""
    numbers = _Numbers()
    found = np.concatenate([numbers.of(unpack_texts(run[name])) for run in runs])
    texts = sorted(numbers)
    return texts, np.argsort(numbers.of(texts)).astype(np.int32)[found]


def _merge(records: Records, contents: Contents, shard: int) -> Iterator[Record]:
    runs = [x.arrays for x in records.find(SPENT, str(shard), arrays=True)]
    keys, places = _sorted(runs, "keys")
    rows = np.repeat(places, _joined(runs, "n_passages"))
    order, starts = np.argsort(rows, kind="stable"), np.append(0, np.bincount(rows, None, len(keys)).cumsum())
    passages, counts = _joined(runs, "passages")[order], _joined(runs, "counts")[order]
    written = np.bincount(places, _joined(runs, "written"), len(keys)).astype(np.int64)
    cuts = np.union1d(np.flatnonzero(np.diff(starts // _PAGE)), np.flatnonzero(np.diff(starts) > _PAGE) + 1)
    cuts = np.union1d(cuts, [0, len(keys)])
    for page, (first, last) in zip(count(), pairwise(cuts)):
        own = slice(starts[first], starts[last])
        arrays: Arrays = {
            "keys": pack_texts(keys[first:last]),
            "written": written[first:last],
            "starts": (starts[first : last + 1] - starts[first]).astype(np.uint32),
            "passages": passages[own],
            "counts": counts[own],
        }
        yield Record("page", str(shard), page, arrays=arrays)
    words, places = _sorted(runs, "words")
    known = np.unique(_joined(runs, "identities"))
    documents = np.concatenate([np.searchsorted(known, run["identities"])[run["documents"]] for run in runs])
    spread = _table(np.repeat(places, _joined(runs, "n_documents")), documents, (len(words), len(known)))
    listed: Arrays = {x: np.bincount(places, _joined(runs, x), len(words)) for x in ("frequency", "capitals")}
    listed |= {"words": pack_texts(words), "n_documents": np.diff(spread.indptr)}
    yield Record("shard", "", shard, [keys[first] for first in cuts[:-1]], listed)


def _list(records: Records, contents: Contents, _: int) -> Iterator[Record]:
    shards = [x.arrays for x in records.find("shard", "", arrays=True)]
    words, places = _sorted(shards, "words")
    if not words:
        raise InputError("There are no words in the corpus.", code="empty_dataset", field="file")
    order = np.lexsort((places, -_joined(shards, "frequency")))
    listed = {x: _joined(shards, x)[order].astype(np.int64) for x in ("frequency", "capitals", "n_documents")}
    yield Record("words", arrays={"words": pack_texts([words[i] for i in places[order]]), **listed})
    if not corpus_of(records):
        about = contents.name, contents.language, contents.format, int(listed["frequency"].sum()), len(words)
        warnings = list(records.one("contents").warnings)
        yield corpus_record(CorpusInfo(*about, None, contents.digest, warnings), {})


@dataclass(frozen=True)
class IndexStep:
    name: str
    help: str
    gives: str  # the record that shows a piece to be done
    size: Callable[[Contents], int]  # how many pieces it has
    run: Callable[[Records, Contents, int], Iterable[Record]]

    def left(self, records: Records, contents: Contents) -> list[int]:
        done = {number for _, number in records.keys(self.gives)}
        return [number for number in range(self.size(contents)) if number not in done]


INDEX_STEPS = (
    IndexStep("index", "Finding the words", "part", n_parts, _index),
    IndexStep("merge", "Building the index", "shard", n_shards, _merge),
    IndexStep("list", "Listing the words", "words", lambda contents: 1, _list),
)
