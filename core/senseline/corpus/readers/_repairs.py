"""Flaws that have an evident reading: a lemma typed once, and ids that repeat."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from senseline.corpus._occurrence import stem_of
from senseline.corpus._scripts import WORD
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._marks import word_key


class LemmaFiller:
    """Fills the empty cells of a lemma column, as a merged cell or a slip leaves them."""

    def __init__(self, lemmas: Iterable[str], file: File) -> None:
        self._file, self._above = file, ""
        self._by_stem, self._by_key = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for lemma in lemmas:
            self._by_stem[stem_of(lemma).lower()].append(lemma)
            self._by_key[word_key(lemma)].append(lemma)
        self._seen: set[str] = set()
        self._typed_once = True

    def fill(self, cell: str, target: str, place: int, text: str = "") -> str:
        """`text` is for a row whose target is yet to be looked up."""
        if lemma := cell.strip():
            self._typed_once &= lemma not in self._seen
            self._seen.add(lemma)
            self._above = lemma
            return cell
        if not (lemma := self._of_target(target[:200]) if target.strip() else self._in_text(text)):
            problem = "the lemma is empty, and the row does not show which of the other rows' lemmas it has."
            raise self._file.report.error(place, problem, key="lemma")
        message = "Empty lemma cells were filled from their targets and the other rows"
        self._file.report.note("lemmas_filled", message, place)
        return lemma

    def _one_of(self, lemmas: Collection[str]) -> str:
        return self._above if self._above in lemmas else next(iter(lemmas)) if len(lemmas) == 1 else ""

    def _of_target(self, target: str) -> str:
        base = self._file.lemma_of(target)
        if same := self._by_stem.get(base.lower()):
            return self._one_of(same)
        if alike := self._by_key.get(word_key(target)):
            return self._one_of(alike) or base
        return self._above if self._above and (self._typed_once or len(self._by_stem) == 1) else base

    def _in_text(self, text: str) -> str:
        words = WORD.findall(text)
        found = {x for word in words for x in self._by_stem.get(self._file.lemma_of(word).lower(), ())}
        if self._above and (self._typed_once or len(self._by_stem) == 1):
            return self._one_of(found) or self._above
        return self._one_of(found or {x for word in words for x in self._by_key.get(word_key(word), ())})


def distinct_ids(numbered: Numbered, file: File) -> Numbered:
    """An id that comes again gets #2, #3 and so on, and the variable `id` keeps it."""
    counts: dict[int, int] = {}
    for place, line in numbered:
        given = line.id.strip()
        count = counts[hash(given)] = counts.get(hash(given), 0) + 1
        if count > 1 or not given:
            message = (
                "Ids that repeat or are empty got a number after #; the variable `id` keeps the file's own"
            )
            file.report.note("ids_repeated", message, place)
            file.report.id_variables.add("id")
            line.id, line.variables = f"{given}#{count}", {**line.variables, "id": given}
        yield place, line
