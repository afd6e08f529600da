"""A dataset from an indexed corpus. It has the lines that uploading the texts with `lemmas` gives."""

import heapq
import io
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from senseline.base import InputError, Option, listing, parse_options, unknown
from senseline.contrasts import make_groups, parse_bins, value_of
from senseline.corpus import (
    FORMS,
    LEMMAS,
    SAMPLE_WEIGHT,
    SENTENCES,
    UPLOAD_OPTIONS,
    FormCounts,
    Forms,
    Occurrence,
    Reading,
    Report,
    Sizes,
    checked_reading,
    concordance,
    lower,
    stem_of,
)
from senseline.corpus.readers import SAMPLE_OPTIONS, File, Numbered
from senseline.indexing._index import Index

CONCORDANCE_OPTIONS = (
    Option("name", str, None, "The default has the words and the corpus's name."),
    LEMMAS,
    FORMS,
    SENTENCES,
    *SAMPLE_OPTIONS,
    Option("sample_by", str, None, "Divide `sample` equally among this variable's values, or its `bins`."),
)
_MOST_SIMILAR = 20


def variable_named(name: str, index: Index, field: str) -> str:
    variables = index.contents.variables
    alike = [known for known in variables if known.strip().casefold() == name.strip().casefold()]
    if name not in variables and len(alike) != 1:
        raise unknown("variable", name, variables, field)
    return name if name in variables else alike[0]


class _IndexedForms(Forms):
    """Most passages are never read, so the words that only resemble a lemma are counted from the index."""

    def __init__(self, index: Index, lemmas: str | None, forms: str | None) -> None:
        super().__init__(lemmas, forms)
        self._corpus, self._similar = index, dict[str, dict[str, int]]()

    def _resembling(self, lemma: str) -> dict[str, int]:
        if lemma not in self._similar:
            stem = lower(stem_of(lemma), self.language)
            spellings = self._corpus.spellings(stem[: max(len(stem) - 3, 3)])
            found = {x: n for x, n in spellings.items() if any(y.lemma == lemma for y in self.search(x)[1])}
            self._similar[lemma] = dict(Counter(found).most_common(_MOST_SIMILAR))
        return self._similar[lemma]

    def counts(self) -> list[FormCounts]:
        counted = {x.lemma: x.counted for x in super().counts()}
        return [FormCounts(x, counted.get(x, {}), self._resembling(x)) for x in self.lemmas]


def _lines(index: Index, file: File) -> Numbered:
    if index.is_stale:
        message = "Word forms are found in a new way, so all texts were searched; a new upload is faster"
        file.report.note("stale_index", message)
        passages, total = index.all_passages(), 0
    else:
        ids = index.postings(file.forms)[0].tolist()
        passages, total = index.passages(ids), len(ids)
    for n, (document, passage) in enumerate(passages, 1):
        for found in concordance(document, passage, file.forms, file.options["sentences"]):
            file.report.sizes.n_lines += 1
            yield found
        file.on_progress(total and n / total)


def _stratified(numbered: Numbered, index: Index, values: Mapping[str, Any], report: Report) -> Numbered:
    """Each line gets the number of its word's lines in its group that it stands for.

    Lines with no value are a group too, so that the weights add up to the whole corpus.
    """
    by, size, seed = values["sample_by"], values["sample"], values["sample_seed"]
    cells = index.values(by, "sample_by")
    if values["bins"] is None:
        group_of = {x: n for n, x in enumerate(set(filter(None, map(value_of, cells))))}
    else:
        group_of = make_groups(cells, by, values["bins"], None)[0].number_of
    if not (each := size // max(n_groups := len(set(group_of.values())), 1)):
        message = f"{by} has {n_groups:,} values, too many for a sample of {size:,}. Raise it, or set `bins`."
        raise InputError(message, field="sample")
    kept: dict[tuple[str, int], list[tuple[float, int, int, Occurrence]]] = defaultdict(list)
    draws, totals = dict[str, Random](), Counter[tuple[str, int]]()
    for order, (place, line) in enumerate(numbered):
        if line.lemma not in draws:
            draws[line.lemma] = Random(f"{seed}/{line.lemma}".encode(errors="replace"))
        totals[group := (line.lemma, group_of.get(value_of(line.variables.get(by)) or "", -1))] += 1
        push = heapq.heappush if totals[group] <= each else heapq.heappushpop
        push(kept[group], (draws[line.lemma].random(), order, place, line))
    if max(totals.values(), default=0) > each:
        report.note(
            "sampled",
            f"Each word has at most {each:,} random lines of each {by} (sample_seed {seed}). The variable "
            f"{SAMPLE_WEIGHT} says how many lines one stands for, and an entry's shares are weighted by it",
        )
    drawn = sorted((x[1:], totals[group] / len(own)) for group, own in kept.items() for x in own)
    report.sizes.n_lines = len(drawn)
    for (_, place, line), weight in drawn:
        yield place, replace(line, variables={**line.variables, SAMPLE_WEIGHT: f"{weight:.10g}"})


def open_concordance(index: Index, options: Mapping[str, Any]) -> Reading:
    """`options` are `CONCORDANCE_OPTIONS`, and `bins` as in a contrast. `lemmas` may be a list."""
    given, contents = dict(options), index.contents
    bins = parse_bins(given.pop("bins", None))
    if isinstance(given.get("lemmas"), list | tuple):
        given["lemmas"] = ",".join(map(str, given["lemmas"])) or None
    values = parse_options(CONCORDANCE_OPTIONS, given)
    if not (forms := _IndexedForms(index, values["lemmas"], values["forms"])):
        raise InputError("Name the words to look for in `lemmas`.", code="no_targets", field="lemmas")
    by = values.pop("sample_by")
    if (by and not values["sample"]) or (bins and not by):
        needy, needed = ("sample_by", "sample") if by else ("bins", "sample_by")
        raise InputError(f"{needy} needs `{needed}` too.", field=needed)
    strata = (
        {"sample_by": variable_named(by, index, "sample_by"), "sample": values.pop("sample")} if by else {}
    )
    values["name"] = values["name"] or f"{listing(forms.lemmas, 3)} in {contents.name}"[:500]
    sizes = Sizes(index.records.one("sizes").data)
    report = Report(format="text", language=contents.language, searched=True, sizes=sizes)
    file = File(contents.name, io.BytesIO(), parse_options(UPLOAD_OPTIONS, values), report, forms)
    file.on_progress = lambda share: reading.on_progress(share)
    lines = _lines(index, file)
    if by:
        lines = _stratified(lines, index, values | strata | {"bins": bins}, report)
    reading = checked_reading(lines, file)
    reading.upload["options"] |= strata | ({"bins": bins} if bins else {})
    reading.upload |= {"file": None, "key": None, "labels": []}
    return reading
