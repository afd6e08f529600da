"""Lines to tag: checking them, and finding which word each belongs to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from senseline.base import InputError
from senseline.corpus import Occurrence, Report, Validator, composed, get_analyser, stem_of, word_spans
from senseline.corpus.readers import read_occurrence
from senseline.experiment import Plan

MAX_LINES = 1_000
MAX_TARGETS = 5_000  # in one request
_MAX_CHARACTERS = 2_000_000
_CONTEXT = 2_000  # characters on each side of a target in a document
_LONGEST_TARGET = 4  # words


def _form(target: str) -> str:
    return " ".join(composed(target).lower().split())


def count_forms(lines: Iterable[Occurrence]) -> dict[str, int]:
    return dict(Counter(_form(line.target) for line in lines if line.target))


class Lexicon:
    """A tagger's words, by the ways in which their targets are written."""

    def __init__(self, forms: Mapping[str, Mapping[str, int]], language: str | None) -> None:
        self._forms, self._language = forms, language

    @cached_property
    def _by_form(self) -> dict[str, str]:
        """A form that two words share goes to the one that has it more often."""
        counted = sorted(
            (n, lemma, form) for lemma, forms in self._forms.items() for form, n in forms.items()
        )
        stems = {_form(stem_of(lemma)): lemma for lemma in sorted(self._forms)}
        return stems | {form: lemma for _, lemma, form in counted}

    def word_of(self, target: str) -> str | None:
        form = _form(target)
        return self._by_form.get(form) or self._by_form.get(
            get_analyser("auto", self._language).base_form(form)
        )

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._forms

    def find(self, text: str, only: str | None = None) -> Iterator[tuple[str, int, int]]:
        """Each (lemma, start, end) in running text. A longer target wins over its first word."""
        if only is not None:
            yield from Lexicon({only: self._forms[only]} if only in self else {}, self._language).find(text)
            return
        words, done = word_spans(text), 0
        for i, (start, end) in enumerate(words):
            if start < done:
                continue
            ends = [
                stop
                for _, stop in words[i + 1 : i + _LONGEST_TARGET]
                if _form(text[start:stop]) in self._by_form
            ]
            end = max(ends, default=end)
            if lemma := self.word_of(text[start:end]):
                done = end
                yield lemma, start, end


def line_at(
    text: str, start: int, end: int, lemma: str, sense: str | None = None, context: int = _CONTEXT
) -> Occurrence:
    left, right = text[max(start - context, 0) : start], text[end : end + context]
    return Occurrence("", lemma, sense, left.strip(), text[start:end].strip(), right.strip())


def read_new_lines(items: Any, plan: Plan, lexicon: Lexicon) -> list[Occurrence]:
    """Occurrences as in an upload. One with no lemma gets that of its target."""
    if not isinstance(items, list | tuple):
        raise InputError("occurrences must be a list.", field="occurrences")
    if len(items) > MAX_LINES:
        message = f"Send at most {MAX_LINES:,} lines at a time. For more, upload them with the dataset."
        raise InputError(message, code="too_many_occurrences", field="occurrences")
    report, lines = Report(field_pattern="occurrences[{}]"), []
    validator, kinds = Validator(report), {model.method.name for model in plan.models}
    for place, item in enumerate(items):
        line = read_occurrence(item, place, report, default_id=place + 1)
        line.lemma, line.sense = line.lemma.strip() or lexicon.word_of(line.target) or line.target[:100], None
        validator.check_line(place, line)
        if kinds - {"vectors"} and not line.target.strip():
            raise report.error(place, "the tagger reads text, and the target is empty.", key="target")
        if "vectors" in kinds and line.vector is None:
            raise report.error(place, "the tagger reads vectors, and this line has none.", key="vector")
        if "negative" in validator.contents and any(
            m.values.get("weighting", "none") != "none" for m in plan.models if m.method.name == "vectors"
        ):
            raise report.error(
                place, "the tagger's weighting needs counts, not negative values.", key="vector"
            )
        lines.append(line)
    if sum(len(line.left) + len(line.right) for line in lines) > _MAX_CHARACTERS:
        message = f"Send at most {_MAX_CHARACTERS:,} characters of context at a time."
        raise InputError(message, code="too_many_occurrences", field="occurrences")
    return lines


def check_target_count(count: int) -> None:
    if count > MAX_TARGETS:
        message = f"The request has over {MAX_TARGETS:,} targets. Send less text at a time."
        raise InputError(message, code="too_many_occurrences")
