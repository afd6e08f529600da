"""The first list: which words are worth reading, and in which order."""

import math
from collections.abc import Iterator

import numpy as np

from senseline.base import Arrays, Bools, InputError, Ints, Item, Notice, Record, counted
from senseline.contrasts import make_groups, value_of
from senseline.corpus import GAP
from senseline.indexing import BLOCK, Part, WordList, n_parts, parts_of
from senseline.scanning._counts import Profiles, word_vectors, z_score
from senseline.scanning._gaps import has_entries
from senseline.scanning._work import MOST_WORDS, Work

_LEAST_HITS = 15  # on each side of a comparison
_LEAST_LISTED, _MOST_LISTED = 5, 20_000  # hits of a word with no entry, and the words that are looked up
_LEAST_DOCUMENTS = 4  # on each side, for documents to be the units
_MOST_UNITS = 256
_PARTS_FOR_VECTORS = 12
_WORDS_IN_A_SHARD = 320
_LEAST_Z = 2.0


def _common_words(words: WordList, least: int, most: int) -> list[int]:
    """Their ranks. Names, numbers and function words are set aside."""
    ranks = np.flatnonzero(words.frequency >= least).tolist()
    return [rank for rank in ranks[: 4 * most] if words.is_content(rank) and not words.is_name(rank)][:most]


def _ranked(part: Part, words: WordList) -> Ints:
    """The part's tokens as ranks in the word list."""
    return np.array([*map(words.ranks.__getitem__, part.words), GAP], np.int32)[part.tokens]


def _splits(n_groups: int, ordered: bool) -> Bools:
    """The comparisons: all groups before a point with all after it, or else each group with the others."""
    if ordered or n_groups == 2:
        return np.arange(n_groups) >= np.arange(1, n_groups)[:, None]
    return np.eye(n_groups, dtype=bool)


def _units(owners: Ints, groups: Ints, n_groups: int) -> tuple[Ints, Ints]:
    """The unit of each piece of text, or −1, and each unit's group. Many owners go into fewer bundles."""
    units, group_of = np.full(len(groups), -1, np.int32), list[int]()
    for group in range(n_groups):
        own = np.unique(owners[groups == group], return_inverse=True)[1] % max(_MOST_UNITS // n_groups, 2)
        units[groups == group] = len(group_of) + own
        group_of += [group] * (int(own.max(initial=-1)) + 1)
    return units, np.array(group_of)


def _by_variable(work: Work, words: WordList) -> Record:
    by, index, notices = work.spec["by"], work.index, list[Notice]()
    found = make_groups(index.values(by, "by"), by, work.spec["bins"], None)[0]
    columns, numbers, sample = list[list[int]](), dict[str, int](), list[Ints]()
    for number, part in enumerate(parts_of(index.records, index.contents)):
        sizes = np.add.reduceat(part.tokens != GAP, part.first_tokens, dtype=np.int64).tolist()
        for variables, first, size in zip(part.documents, part.first_passages.tolist(), sizes, strict=True):
            owner = value_of(variables.get(work.spec["document"])) or variables["document"]
            group = found.number_of.get(value_of(variables.get(by)) or "", -1)
            columns.append([first, size, numbers.setdefault(owner, len(numbers)), group])
        if not number % math.ceil(n_parts(index.contents) / _PARTS_FOR_VECTORS):
            sample.append(_ranked(part, words))
    (firsts, lengths, owners, groups), n_groups = np.array(columns).T, len(found.names)
    if left_out := len(set(owners[groups < 0])):
        message = f"{counted(left_out, 'document')} left out, with no value of {by} that could be read."
        notices.append(Notice("missing_values", message))
    splits = _splits(n_groups, found.positions is not None)
    units, group_of = _units(owners, groups, n_groups)
    if max(min(side[group_of].sum(), (~side[group_of]).sum()) for side in splits) < _LEAST_DOCUMENTS:
        units, group_of = _units(firsts // BLOCK, groups, n_groups)
        message = "There are too few documents to compare, so stretches of text stand in for them."
        notices.append(
            Notice("few_documents", f"{message} A lead may be one text's subject or one author's habit.")
        )
    given = work.spec["lemmas"]  # these are read as they are, with no ranking
    candidates = [] if given else _common_words(words, 2 * _LEAST_HITS, MOST_WORDS)
    if not candidates and not given:
        raise InputError(f"No word has the {2 * _LEAST_HITS} lines that it takes. A scan needs more text.")
    arrays: Arrays = {
        "first_passages": firsts,
        "units": units,
        "group_of": group_of,
        "splits": splits,
        "candidates": np.array(candidates, np.int32),
        "vectors": word_vectors(sample, words.frequency) if not given else np.empty((0, 0)),
    }
    sizes = np.bincount(groups + 1, lengths, n_groups + 1)[1:].astype(int).tolist()
    data = {
        "groups": [{"value": name, "n_tokens": size} for name, size in zip(found.names, sizes, strict=True)],
        "n_shards": math.ceil(len(candidates) / _WORDS_IN_A_SHARD),
    }
    return Record("setup", data=data, arrays=arrays, warnings=notices)


def _item(words: WordList, rank: int) -> Item:
    frequency, spread = int(words.frequency[rank]), int(words.n_documents[rank])
    return {"lemma": words.words[rank], "frequency": frequency, "n_documents": spread}


def _given(work: Work, words: WordList) -> list[Item]:
    ranks = {lemma: words.rank_of(lemma) for lemma in work.spec["lemmas"]}
    absent = {"frequency": None, "n_documents": None}  # a phrase is in no word list
    return [(absent if rank is None else _item(words, rank)) | {"lemma": x} for x, rank in ranks.items()]


def set_up(work: Work) -> Iterator[Record]:
    words = work.index.word_list()
    given = _given(work, words) if work.spec["lemmas"] else []
    if work.spec["by"]:
        yield _by_variable(work, words)
        yield from [Record("candidates", data=given)] if given else ()
        return
    items = given or [_item(words, rank) for rank in _common_words(words, _LEAST_LISTED, _MOST_LISTED)]
    known = list(zip(items, has_entries(work, [item["lemma"] for item in items]), strict=True))
    yield Record("setup", data={"groups": [], "n_shards": 0})
    yield Record("unlisted", data=[item for item, has_entry in known if not has_entry])
    yield Record("candidates", data=[item for item, has_entry in known if has_entry][:MOST_WORDS])


def rank_shard(work: Work, shard: int) -> Iterator[Record]:
    """A shard has words of all frequencies, from which the drift of a document is known well enough."""
    x, words, start = work.setup.arrays, work.index.word_list(), 0
    own, items = x["candidates"][shard :: work.setup.data["n_shards"]], list[Item]()
    profiles = Profiles(own, len(x["group_of"]), x["vectors"])
    for part in parts_of(work.index.records, work.index.contents):
        units = x["units"][start : (start := start + len(part.documents))]
        profiles.add(
            _ranked(part, words), np.repeat(units, np.diff(part.first_tokens, append=len(part.tokens)))
        )
    sides = x["splits"].T[x["group_of"]]
    for rank, counts, residuals in zip(own.tolist(), profiles.counts, profiles.residuals(), strict=True):
        hits = counts @ sides
        if (enough := np.minimum(hits, counts.sum() - hits) >= _LEAST_HITS).any():
            z = z_score(residuals[counts > 0], sides[counts > 0][:, enough])
            # With many hits, the least shift of topic has a high z. This is nearer to the size of the shift.
            score = (z - _LEAST_Z) / np.sqrt((hits * (1 - hits / counts.sum())).max())
            items.append(_item(words, rank) | {"z": z, "score": float(score)})
    yield Record("ranking", "", shard, items)


def list_candidates(work: Work) -> Iterator[Record]:
    items = [item for record in work.records.find("ranking") for item in record.data]
    warning = Notice(
        "no_candidates", f"No word has {_LEAST_HITS} lines on each side. A scan needs more text."
    )
    ranked = sorted(items, key=lambda item: (-item["score"], item["lemma"]))
    yield Record("candidates", data=ranked, warnings=[warning] * (not items))
