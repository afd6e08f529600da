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
    """One word is named by the commonest base form among its first targets. Several `lemmas` split it."""
    early, forms = list(islice(numbered, 1_000)), file.lemma_forms()
    split = file.options["group"] == "lemma" or len(forms.lemmas) > 1

    def lemma_of(target: str) -> str:
        return next(iter(forms.lemmas_of(target) if forms else ()), "") or file.lemma_of(target)

    counts = Counter(lemma_of(line.target[:200]) for _, line in early if line.target.strip())
    word = min(counts, key=lambda lemma: (lemma not in forms.lemmas, -counts[lemma], lemma), default="word")
    split = split or (bool(forms) and 2 * counts[word] <= counts.total())
    for place, line in chain(early, numbered):
        line.lemma = (lemma_of(line.target) or word) if split else word
        yield place, line


def without_collocates(text: str) -> str:
    return text.replace("<coll>", "").replace("</coll>", "")


def line_group(label: object) -> str | None:
    """KonText's manual label. Its group -1 holds the lines that have none."""
    return None if str(label).strip() in ("", "_", "-1", "None") else str(label)
