"""Flaws that have an evident reading: a lemma typed once, and ids that repeat."""

from collections.abc import Iterable

from senseline.base import show
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._marks import word_key


class LemmaFiller:
    """Fills the empty cells of a lemma column, as a merged cell leaves them."""

    def __init__(self, early: Iterable[str], file: File) -> None:
        self._file, self._above = file, ""
        self._known = dict.fromkeys(filter(None, map(str.strip, early)))
        self._seen: set[str] = set()
        self._in_blocks = True

    def fill(self, cell: str, target: str, place: int) -> str:
        if lemma := cell.strip():
            if lemma != self._above:
                self._in_blocks &= lemma not in self._seen
                self._seen.add(lemma)
                self._known[lemma], self._above = None, lemma
            return cell
        lemma = self._evident(target)
        if not lemma:
            problem = f"the lemma is empty, and {show(target)} is no evident form of the other rows' lemmas."
            raise self._file.report.error(place, problem, key="lemma")
        self._file.report.note("lemmas_filled", "Empty lemma cells were filled from the other rows", place)
        return lemma

    def _evident(self, target: str) -> str:
        key, base = word_key(target), self._file.lemma_of(target[:200])
        if self._above.lower() == base:
            return self._above
        if exact := next((lemma for lemma in (base, base.capitalize()) if lemma in self._known), ""):
            return exact
        if self._above and key == word_key(self._above):
            return self._above
        alike = [lemma for lemma in self._known if word_key(lemma) == key]
        if len(alike) == 1 or len(self._known) == 1:
            return next(iter(alike or self._known))
        return self._above if self._in_blocks and not alike else ""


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
