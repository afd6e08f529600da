"""What concordancers' exports share: they name no lemma, and mark collocates in the text."""

from collections import Counter
from itertools import chain, islice

from senseline.base import Option
from senseline.corpus.readers._file import File, Numbered

GROUP = Option(
    "group",
    str,
    "concordance",
    "Where the file names no lemmas: all lines are one word, or each lemmatised target is.",
    choices=("concordance", "lemma"),
)


def with_lemmas(numbered: Numbered, file: File) -> Numbered:
    """One word is named by the commonest base form among its first targets."""
    early, split = list(islice(numbered, 1_000)), file.options["group"] == "lemma"
    counts = Counter(file.lemma_of(line.target[:200]) for _, line in early if line.target.strip())
    word = min(counts, key=lambda lemma: (-counts[lemma], lemma), default="word")
    for place, line in chain(early, numbered):
        line.lemma = (file.lemma_of(line.target) or word) if split else word
        yield place, line


def without_collocates(text: str) -> str:
    return text.replace("<coll>", "").replace("</coll>", "")
