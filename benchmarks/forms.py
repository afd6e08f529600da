"""Finding the commonest nouns and verbs in the plain text of treebanks, against their gold lemmas."""

import gzip
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from senseline import read_dataset
from tests.support.data import shared

TREEBANKS = {"en": "en_pud", "de": "de_pud", "es": "es_pud", "ar": "ar_pud", "ja": "ja_gsd"}
_WORDS = 200
_ARABIC_VOWELS = re.compile("[\u064b-\u0652\u0670]")


class Gold(NamedTuple):
    line: int
    start: int
    end: int
    lemma: str  # as a user would type it
    tag: str


def _sentences(name):
    """Each one's text and words. The words of a contraction all have its span."""
    blocks = gzip.decompress(shared(f"treebanks/{name}.conllu.gz").read_bytes()).decode().strip()
    for line, block in enumerate(blocks.split("\n\n"), 1):
        text, words, end, last = re.search("^# text = (.*)", block, re.MULTILINE)[1], [], 0, 0
        for row in (row.split("\t") for row in block.splitlines() if re.match(r"[\d-]+\t", row)):
            if int(row[0].partition("-")[0]) > last:
                start = text.index(row[1], end)
                end, last = start + len(row[1]), int(row[0].rpartition("-")[2])
            if row[0].isdecimal():
                words.append(Gold(line, start, end, _ARABIC_VOWELS.sub("", row[2]).replace("ٱ", "ا"), row[3]))
        yield text, words


def mistakes(language):
    """How many words there are to find, how many lines were made, and the misses and the wrong lines."""
    texts, gold = zip(*_sentences(TREEBANKS[language]), strict=True)
    content = [word for words in gold for word in words if word.tag in ("NOUN", "VERB")]
    counts = Counter(word.lemma for word in content if word.lemma.isalpha())
    lemmas = dict(counts.most_common(_WORDS))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "text.txt")).write_text("\n\n".join(texts), encoding="utf-8")
        lines = read_dataset(path, lemmas=list(lemmas), language=language).occurrences
    found, wrong = set(), []
    for line in lines:
        number, column = map(int, line.id.split(":")[1:3])
        start, end = column - 1, column - 1 + len(line.target)
        there = [word for word in gold[number // 2] if word.start < end and start < word.end]
        right = [word for word in there if word.lemma.lower() == line.lemma.lower()]
        found.update(word for word in right if word.lemma == line.lemma)
        if not right:
            wrong.append((line.lemma, line.target, " ".join(word.lemma for word in there)))
    missed = [
        (word.lemma, texts[word.line - 1][word.start : word.end])
        for word in content
        if word.lemma in lemmas and word not in found
    ]
    return sum(lemmas.values()), len(lines), missed, wrong


def recall_and_precision(language):
    n_words, n_lines, missed, wrong = mistakes(language)
    return 1 - len(missed) / n_words, 1 - len(wrong) / n_lines


def forms():
    for language, name in TREEBANKS.items():
        print("| {} | recall {:.3f} | precision {:.3f} |".format(name, *recall_and_precision(language)))
