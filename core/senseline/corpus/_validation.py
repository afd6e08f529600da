"""Check the occurrences of any reader and count what they hold, in a few bytes of memory for each."""

import hashlib
import math
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from senseline.base import InputError, listing, show, storable
from senseline.corpus._dependencies import steps
from senseline.corpus._info import DatasetInfo, WordInfo
from senseline.corpus._languages import language_warning
from senseline.corpus._occurrence import BOUNDARY_TAGS, Occurrence, as_label, composed
from senseline.corpus._report import Report
from senseline.corpus._tokens import short_tag

MAX_OCCURRENCES = 5_000_000
MAX_WORDS = 20_000
MAX_SENSES = 1_000
MAX_VARIABLES = 500
MAX_LINE = 100_000  # characters of text in one occurrence
MAX_NAME = 500  # characters of an id, lemma or sense
_MAX_CHARACTERS = 4_000_000_000  # of all lines, each with the variables that it repeats
_MAX_TAGS = 2_000


class Validator:
    def __init__(self, report: Report, *, deduplicate: bool = False) -> None:
        self._report = report
        self._first: dict[int, tuple[int, str]] | None = {} if deduplicate else None
        self._senses: dict[str, Counter[str | None]] = defaultdict(Counter)
        self._digests: dict[str, hashlib.blake2b] = defaultdict(lambda: hashlib.blake2b(digest_size=16))
        self._variables: dict[str, None] = {}
        self._characters = 0
        self.contents: set[str] = set()
        self._tags: set[str] = set()
        self._steps: set[str] = set()
        self._shapes: dict[str, int | None] = {}
        self._places, self._ids, self._texts = array("q"), array("q"), array("q")

    def check(self, numbered: Iterable[tuple[int, Occurrence]]) -> Iterator[Occurrence]:
        """Pass the occurrences on, tidied. Faults that span lines are raised after the last one."""
        try:
            yield from self._checked(numbered)
        except InputError as error:
            raise (self._report.refusal(error) if self._report.has_faults else error) from None
        if self._report.has_faults:
            raise self._report.refusal()
        self._check_whole()

    def _checked(self, numbered: Iterable[tuple[int, Occurrence]]) -> Iterator[Occurrence]:
        for place, line in numbered:
            try:
                if line.analyses:
                    self._drop_misaligned(place, line)
                line.drop_boundary_tags()
                self.check_line(place, line)
            except InputError as error:
                self._report.reject(place, error)
                continue
            if self._report.has_faults:  # the data will be refused, and only further faults matter
                continue
            text = hash((line.lemma, text_key(line)))
            if self._first is not None and (first := self._first.setdefault(text, (place, line.id))) != (
                place,
                line.id,
            ):
                reason = f"It repeats {self._report.place(first[0])}."
                self._report.leave_out(
                    "duplicates_left_out", "Repeats of identical lines were left out", place, reason
                )
                continue
            self._count(place, line, text)
            yield line

    def _drop_misaligned(self, place: int, line: Occurrence) -> None:
        for name, text in line.analyses.items():
            tokens = BOUNDARY_TAGS.sub(" ", getattr(line, name.partition("_")[0])).split()
            if len(text.split()) not in (0, len(tokens)):
                message = f"Where {name} lacks one item for each token, that line goes without it"
                self._report.note("analyses_dropped", message, place)
                line.analyses = {key: value for key, value in line.analyses.items() if key != name}
                line.cells = {**line.cells, **{c.name: text for c in self._report.columns if c.role == name}}

    def check_line(self, place: int, line: Occurrence) -> None:
        self._tidy(place, line)
        self._check_text(place, line)
        if line.analyses:
            self._check_analyses(place, line)
        if line.vector is not None:
            self._check_vector(place, line)

    def _tidy(self, place: int, line: Occurrence) -> None:
        if line.sense and line.variables.get("basis") == "suggested":  # our own download of assignments
            message = "Where the basis is `suggested`, the sense is no label, and went to `suggested_sense`"
            self._report.note("suggestions_not_labels", message, place)
            line.variables, line.sense = {**line.variables, "suggested_sense": line.sense}, None
        sense = as_label(line.sense)
        if line.sense == "NA" and self._report.format == "json":  # which has null for no label
            sense = line.sense
            self._report.note("na_is_a_sense", "In JSON, NA is a sense; null is no label", place)
        elif line.sense == "NA":
            self._report.note("na_is_no_label", "NA was read as no label, as R writes it", place)
        if sense is not None and line.sense is not None and line.sense != line.sense.strip():
            self._report.note("label_trimmed", "Spaces around a sense label were removed", place)
        line.id, line.lemma, line.sense = line.id.strip(), composed(line.lemma.strip()), sense
        for key, value in (("id", line.id), ("lemma", line.lemma), ("sense", sense or "-")):
            if not value or len(value) > MAX_NAME:
                problem = f"longer than {MAX_NAME} characters" if value else "empty"
                raise self._report.error(place, f"the {key} is {problem}.", key=key)

    def _check_text(self, place: int, line: Occurrence) -> None:
        if line.target.strip():
            self.contents.add("text")
        elif line.vector is None:
            raise self._report.error(
                place, "the target is empty. Fill it in or remove the line.", key="target"
            )
        if len(line.left) + len(line.target) + len(line.right) > MAX_LINE:
            raise self._report.error(place, f"the text is over {MAX_LINE:,} characters.", "line_too_long")
        extras = (*line.variables, *line.variables.values(), *line.analyses.values(), *line.cells.values())
        if sum(map(len, line.variables.values())) > MAX_LINE:
            name = max(line.variables, key=lambda name: len(line.variables[name]))
            problem = f"its variables have over {MAX_LINE:,} characters, most of them in {show(name)}."
            raise self._report.error(place, problem, "line_too_long")
        whole = "".join((line.id, line.lemma, line.sense or "", line.left, line.target, line.right, *extras))
        self._characters += len(whole)
        if not storable(whole):
            raise self._report.error(place, "the text has a NUL or a broken character. Check the encoding.")

    def _check_analyses(self, place: int, line: Occurrence) -> None:
        for side, text in (("left", line.left), ("right", line.right)):
            tokens = len(BOUNDARY_TAGS.sub(" ", text).split())
            for layer in ("lemma", "pos", "path"):
                items = line.analyses.get(f"{side}_{layer}", "").split()
                if items and len(items) != tokens:
                    problem = f"{side}_{layer} has {len(items)} items for the {tokens} tokens of {side}."
                    raise self._report.error(
                        place, f"{problem} Give one for each token.", key=f"{side}_{layer}"
                    )
                if items:
                    self.contents.add(layer)
                if layer == "pos" and len(self._tags) < _MAX_TAGS:
                    self._tags.update(map(short_tag, items))
                if layer == "path" and len(self._steps) < _MAX_TAGS:
                    self._steps.update(steps("".join(item for item in items if item != "_")))

    def _check_vector(self, place: int, line: Occurrence) -> None:
        vector = line.vector or []
        values = vector.values() if isinstance(vector, dict) else vector
        if not all(type(v) in (int, float) and -1e150 < v < 1e150 and math.isfinite(v) for v in values):
            raise self._report.error(place, "a vector holds finite numbers only.", key="vector")
        if isinstance(vector, dict) and not storable("".join(vector)):
            raise self._report.error(place, "a feature has a NUL or a broken character.", key="vector")
        shape = None if isinstance(vector, dict) else len(vector)
        if vector and self._shapes.setdefault(line.lemma, shape) != shape:
            first = self._shapes[line.lemma]
            like = "objects" if first is None else f"lists of {first} numbers"
            raise self._report.error(place, f"the word's earlier vectors are {like}.", key="vector")
        self.contents.update(("vector", "negative") if min(values, default=0) < 0 else ("vector",))

    def _count(self, place: int, line: Occurrence, text: int) -> None:
        senses = self._senses[line.lemma]
        senses[line.sense] += 1
        content = f"{line.left}\0{line.target}\0{line.right}\0{line.analyses}\0{line.vector}\0"
        self._digests[line.lemma].update(content.encode())
        self._variables.update(dict.fromkeys(line.variables))
        self._places.append(place)
        self._ids.append(hash(line.id))
        self._texts.append(text)
        for count, limit, what in (
            (len(self._places), MAX_OCCURRENCES, "lines"),
            (self._characters, _MAX_CHARACTERS, "characters"),
            (len(self._senses), MAX_WORDS, "words"),
            (len(senses) - (None in senses), MAX_SENSES, "senses of one word"),
            (len(self._variables), MAX_VARIABLES, "variables"),
        ):
            if count > limit:
                problem = f"a dataset holds at most {limit:,} {what}. Check the column mapping, or split it."
                raise self._report.error(place, problem, "dataset_too_large")

    def _check_whole(self) -> None:
        report = self._report
        if not self._places:
            message = " ".join(["There are no occurrences in the data.", *report.warnings()[:2]])
            raise InputError(message, code="empty_dataset")
        for later, earlier in self._repeats(self._ids):
            problem = f"duplicate id, first used at {report.place(earlier)}. Make the ids unique."
            raise report.error(later, problem, "duplicate_id", "id")
        for later, earlier in self._repeats(self._texts):
            message = "Identical lines make scores look better; `deduplicate` leaves the repeats out"
            report.note("duplicate_lines", message, f"{report.place(later)} = {report.place(earlier)}")
        for group in _case_variants(self._senses):
            report.note(
                "similar_lemmas",
                "Lemmas that differ only in case or the like count as different words",
                group,
            )
        for lemma, senses in self._senses.items():
            for group in _case_variants(sense for sense in senses if sense):
                message = "Labels that differ only in case or the like are two senses until `merge_senses`"
                report.note("similar_labels", message, f"{group} of {show(lemma)}")

    def _repeats(self, hashes: "array[int]") -> Iterator[tuple[int, int]]:
        """(place, place of its first occurrence) for each repeated value, in file order."""
        _, first, group = np.unique(np.asarray(hashes), return_index=True, return_inverse=True)
        for i in np.flatnonzero(first[group] != np.arange(len(group))):
            yield self._places[i], self._places[first[group[i]]]

    def info(self, name: str, language: str | None) -> DatasetInfo:
        report, warnings = self._report, self._report.warnings()
        if "text" in self.contents and "lemma" not in self.contents:
            warnings += language_warning(language)
        words = [
            WordInfo(
                lemma,
                counts.total(),
                {s: n for s, n in counts.most_common() if s is not None},
                self._digests[lemma].hexdigest(),
            )
            for lemma, counts in self._senses.items()
        ]
        return DatasetInfo(
            name=name,
            language=language,
            format=report.format,
            encoding=report.encoding,
            words=words,
            variables=list(self._variables),
            columns=report.columns,
            warnings=warnings,
            contents=sorted(self.contents),
            tags=sorted(self._tags),
            steps=sorted(self._steps),
            header=report.header,
        )


def text_key(line: Occurrence) -> str:
    """Equal for lines that say the same: the same text or, without text, the same vector."""
    if not line.target:
        return repr(sorted(line.vector.items()) if isinstance(line.vector, dict) else line.vector)
    return composed("\0".join((line.left.strip(), line.target.strip(), line.right.strip())))


def _case_variants(names: Iterable[str]) -> Iterator[str]:
    groups = defaultdict(list)
    for name in names:
        groups[unicodedata.normalize("NFKC", name).casefold().rstrip(".")].append(show(name))
    return (listing(group).replace(", ", " / ") for group in groups.values() if len(group) > 1)
