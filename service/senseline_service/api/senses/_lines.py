"""The lines of sense sets: assignments, queue, suspects and new-senses, of a dataset or a tagger"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, starmap
from typing import Any

import numpy as np
from flask import Response, jsonify

from senseline.base import LINE_ORDERS, Ints, Item, Record, by_confidence
from senseline.corpus import FIELDS, LineFilter, Occurrence
from senseline.export import TASK_KINDS, Table, assignments_table, own_table, task, tasks_file
from senseline.learning import REASONS, Suggestions
from senseline.tagging import (
    assignment_item,
    by_doubt,
    candidate_groups,
    candidate_item,
    queue_item,
    suggestion_item,
    suspect_item,
)
from senseline_service.api.senses._reading import SenseSets
from senseline_service.api.senses._schemas import (
    CandidatesSchema,
    QueueSchema,
    SenseAssignmentsSchema,
    SuspectsSchema,
    TaggedSchema,
)
from senseline_service.api.taggers import OpenTagger
from senseline_service.http import (
    DATA_FORMATS,
    MAX_PAGE,
    FilterQuery,
    Page,
    Routes,
    choice,
    download,
    filter_of,
    flag,
    known_lemma,
    marked,
    number,
    page_slice,
    services,
    table_response,
    text,
)
from senseline_store import (
    StoredDataset,
    StoredRecords,
    all_positions,
    confirmed_senses,
    failed_words,
    labelled_by,
    matching,
    read_lines,
    senses_given,
    stale_words,
)

blueprint = Routes(
    "lines",
    __name__,
    url_prefix="/v1",
    description="Lines with their senses: all, those to label, and those to check",
)

_FORMATS = (*DATA_FORMATS, "labelstudio")
_COLUMNS = (*FIELDS, "suggested", "confidence")
_CHUNK = 5_000


class WordQuery(Page):
    lemma = text("Only this word.")
    format = choice("json", DATA_FORMATS, "A file holds all items.")


class LinesQuery(WordQuery):
    format = choice("json", _FORMATS, "A file holds all items. labelstudio gives tasks.")
    kind = choice("spans", TASK_KINDS, "With format=labelstudio: the kind of labelling config.")


class SuspectsQuery(LinesQuery):
    confirmed = flag(True, "With false, leave out the lines whose label someone has given again.")


class TaggedQuery(LinesQuery, FilterQuery):
    sense = text("Only lines with this label, or with none and this suggestion.")
    sort = choice("file", LINE_ORDERS, "confidence has the surest lines first, and doubt the least sure.")


class QueueQuery(LinesQuery):
    per_word = number(10, 1, MAX_PAGE, "Lines of each word.")
    annotator = text("For independent labels: all but this annotator's lines, with no label or suggestion.")


class AssignedQuery(TaggedQuery):
    format = choice("json", DATA_FORMATS, "A file is the uploaded table, with every line's sense.")
    assigned = flag(None, "Only lines that have a sense, or only those with none.")


@dataclass(frozen=True)
class _Fit:
    """Some words' labels and suggestions."""

    dataset: StoredDataset
    lemma: str | None
    query: dict[str, Any]
    words: dict[str, Suggestions]
    positions: dict[str, Ints]
    version: str  # as Label Studio shows it
    dataset_version: int  # of the suggestions
    partial: bool
    # While a tagger refits, its suggestions are the last fit's. These lines have been labelled since.
    moved: dict[tuple[str, int], str | None] = field(default_factory=dict)

    @staticmethod
    def _unpacked(
        dataset: StoredDataset, records: Iterable[Record]
    ) -> tuple[dict[str, Suggestions], dict[str, Ints]]:
        arrays = {record.lemma: record.arrays for record in records}
        words = {x: Suggestions.from_arrays(arrays[x]) for x in dataset.info.by_lemma if x in arrays}
        return words, {x: arrays[x]["positions"] for x in words}

    @classmethod
    def of_dataset(cls, dataset_id: str, query: dict[str, Any]) -> "_Fit":
        found = SenseSets(dataset_id, query["lemma"])
        words, version = (
            cls._unpacked(found.dataset, found.view("lines", found.lemmas)),
            found.dataset.version,
        )
        name = f"senseline-{dataset_id[:6]}-{version}"
        return cls(found.dataset, found.lemma, query, *words, name, version, found.partial)

    @classmethod
    def of_tagger(cls, tagger_id: str, query: dict[str, Any]) -> "_Fit":
        dataset = (tagger := OpenTagger(tagger_id)).dataset
        lemma = known_lemma(query["lemma"], dataset.info)
        with services().db.read() as tx:
            found, failed = (
                StoredRecords(tx, tagger_id).find("suggestions", lemma, arrays=True),
                failed_words(tx, tagger_id),
            )
            fits = {record.lemma: record for record in found if record.lemma not in failed}
            stale = {
                x: senses_given(tx, dataset, x, fits[x].data) for x in stale_words(tx, tagger_id) if x in fits
            }
        words, positions = cls._unpacked(dataset, fits.values())
        moved = {
            (x, int(i)): sense
            for x, senses in stale.items()
            for i, sense in zip(np.searchsorted(positions[x], list(senses)), senses.values(), strict=True)
            if sense != words[x].sense(words[x].labels[i])
        }
        version = tagger.job.dataset_version if stale else dataset.version
        return cls(dataset, lemma, query, words, positions, tagger.version, version, bool(stale), moved)

    def chosen_positions(self, keep: LineFilter, order: str, assigned: bool | None = None) -> Ints:
        """Senses and confidences are in the fit, so lines are read only for their text and variables."""
        positions = np.asarray(all_positions(services().db, self.dataset, self.lemma))
        labelled, fitting, suggested = np.zeros((3, len(positions)), bool)
        confidence = np.full(len(positions), np.nan)
        for lemma, found in self.words.items():
            places = np.searchsorted(positions, self.positions[lemma])
            labelled[places], confidence[places] = found.labels >= 0, found.confidence
            suggested[places] = found.suggested >= 0
            fitting[places[found.lines_of(keep.sense or "")]] = True
        for (lemma, i), sense in self.moved.items():
            found, place = self.words[lemma], np.searchsorted(positions, self.positions[lemma][i])
            labelled[place] = sense is not None
            fitting[place] = (sense or found.sense(found.suggested[i])) == keep.sense
        wanted = (fitting | (keep.sense is None)) & (keep.labelled is None or labelled == keep.labelled)
        wanted &= assigned is None or (labelled | suggested) == assigned
        positions = positions[by_confidence(np.flatnonzero(wanted), confidence, order)]
        rest = replace(keep, sense=None, labelled=None)
        return matching(services().db, self.dataset, positions, rest) if rest else positions

    def page(self, chosen: Any) -> Any:
        return chosen[page_slice(self.query)]

    def lines(
        self, positions: Ints, make: Callable[[Suggestions | None, int, Occurrence], Item]
    ) -> Iterator[tuple[Occurrence, Item]]:
        page = self.page(positions)
        for position, line in zip(page, read_lines(services().db, self.dataset, page), strict=True):
            number = int(np.searchsorted(self.positions.get(line.lemma, ()), position))
            yield line, make(self.words.get(line.lemma), number, line)

    def items(
        self, chosen: Sequence[tuple[str, int, int]], make: Callable[[Suggestions, int, Occurrence], Item]
    ) -> Iterator[Item]:
        """Each of `chosen` is a lemma, a line's number, and the number that `make` takes."""
        for start in range(0, len(page := self.page(chosen)), _CHUNK):
            chunk = page[start : start + _CHUNK]
            lines = read_lines(
                services().db, self.dataset, [int(self.positions[lemma][i]) for lemma, i, _ in chunk]
            )
            yield from (
                make(self.words[lemma], i, line) for (lemma, _, i), line in zip(chunk, lines, strict=True)
            )

    def reply(
        self, name: str, items: Iterable[Item], total: int, last: str, table: Table | None = None
    ) -> Response:
        format, header = self.query["format"], (*_COLUMNS, last, "fits_none")
        if format == "json":
            response = jsonify(
                items=list(items), total=total, partial=self.partial, dataset_version=self.dataset_version
            )
        elif format == "labelstudio":
            version, kind = self.version, self.query["kind"]
            lines = ((Occurrence(*(x[name] for name in FIELDS)), x) for x in items)
            response = download(
                tasks_file(task(line, x["suggested"], x["confidence"], version, kind) for line, x in lines)
            )
        else:
            response = table_response(
                table or Table(name, header, ([x[c] for c in header] for x in items)), format
            )
        return marked(response, partial=self.partial)


_List = Callable[[_Fit, Item], Response]


def _of_both(
    name: str, query: type[WordQuery], reply: type[TaggedSchema], formats: Sequence[str]
) -> Callable[[_List], _List]:
    """A route of that name under a dataset, and the same under a tagger."""

    def add(show: _List) -> _List:
        for owner, fit_of, prefix in (
            ("dataset", _Fit.of_dataset, "dataset_"),
            ("tagger", _Fit.of_tagger, ""),
        ):

            def view(query: Item, fit_of: Callable[[str, Item], _Fit] = fit_of, **ids: str) -> Response:
                (id_,) = ids.values()
                return show(fit_of(id_, query), query)

            view.__name__, view.__doc__ = f"show_{prefix}{name.replace('-', '_')}", show.__doc__
            described = blueprint.query(query)(blueprint.describe({200: reply}, formats=formats)(view))
            blueprint.get(f"/{owner}s/<id:{owner}_id>/{name}")(described)
        return show

    return add


@_of_both("queue", QueueQuery, QueueSchema, _FORMATS)
def _queue(fit: _Fit, query: dict[str, Any]) -> Response:
    """List each word's unlabelled lines that are most worth labelling

    Typical lines of distinct clusters come first, then uncertain and novel ones.
    """
    if query["annotator"]:
        return _independent_queue(fit, query["annotator"], query["per_word"])
    chosen: list[tuple[str, int, int]] = []
    for lemma, suggestions in fit.words.items():
        waiting = ((lemma, int(i), place) for place, i in enumerate(suggestions.queue))
        chosen += islice((x for x in waiting if x[:2] not in fit.moved), query["per_word"])
    return fit.reply("queue", fit.items(chosen, queue_item), len(chosen), "reason")


def _independent_queue(fit: _Fit, who: str, per_word: int) -> Response:
    """Lines that have a sense come first. They are shuffled, as a file may be sorted by sense."""
    with services().db.read() as tx:
        own = labelled_by(tx, fit.dataset, who, fit.lemma)
    chosen: list[tuple[str, int, int]] = []
    for lemma, suggestions in fit.words.items():
        shuffled = np.random.default_rng(0).permutation(len(suggestions.labels))
        labelled = ((lemma, int(i), -1) for i in shuffled[suggestions.labels[shuffled] >= 0])
        waiting = chain(labelled, ((lemma, int(i), place) for place, i in enumerate(suggestions.queue)))
        chosen += islice((x for x in waiting if fit.positions[lemma][x[1]] not in own), per_word)

    def item(suggestions: Suggestions, place: int, line: Occurrence) -> Item:
        reason = "second_opinion" if place < 0 else REASONS[suggestions.reasons[place]]
        # Another's label, or a suggestion, would inflate the agreement.
        return suggestion_item(None, 0, replace(line, sense=None, labelled_by=None)) | {"reason": reason}

    return fit.reply("queue", fit.items(chosen, item), len(chosen), "reason")


@_of_both("suspects", SuspectsQuery, SuspectsSchema, _FORMATS)
def _suspects(fit: _Fit, query: dict[str, Any]) -> Response:
    """List the labelled lines, most doubtful first

    `suggested` is the sense that the other lines give to a line.
    """
    with services().db.read() as tx:
        kept = {} if query["confirmed"] else confirmed_senses(tx, fit.dataset.id, fit.lemma)

    def is_kept(lemma: str, i: int) -> bool:
        return kept.get(fit.positions[lemma][i]) == fit.words[lemma].sense(fit.words[lemma].labels[i])

    chosen = [(x, i, i) for x, i in by_doubt(fit.words) if (x, i) not in fit.moved and not is_kept(x, i)]
    return fit.reply("suspects", fit.items(chosen, suspect_item), len(chosen), "doubt")


@blueprint.get("/datasets/<id:dataset_id>/assignments")
@blueprint.query(AssignedQuery)
@blueprint.describe({200: SenseAssignmentsSchema}, formats=DATA_FORMATS)
def show_dataset_assignments(query: dict[str, Any], dataset_id: str) -> Response:
    """Get every line in file order with its present sense, which is its label or else the suggestion

    These are the lines that the dataset's entries count.
    """
    fit = _Fit.of_dataset(dataset_id, query)
    positions = fit.chosen_positions(filter_of(query, fit.dataset.info), query["sort"], query["assigned"])
    items = (item for _, item in fit.lines(positions, assignment_item))
    table = assignments_table(fit.dataset.info, fit.lines(positions, assignment_item))
    return fit.reply("assignments", items, len(positions), "", table)


@blueprint.get("/taggers/<id:tagger_id>/assignments")
@blueprint.query(TaggedQuery)
@blueprint.describe({200: TaggedSchema}, formats=_FORMATS)
def show_tagged(query: dict[str, Any], tagger_id: str) -> Response:
    """Get every line in file order, with its label if it has one, and the tagger's suggestion

    Tables are the uploaded one, with the latest labels and three more columns.
    """
    fit = _Fit.of_tagger(tagger_id, query)
    positions = fit.chosen_positions(filter_of(query, fit.dataset.info), query["sort"])
    header, cells = own_table(fit.dataset.info, added := ("suggested", "confidence", "fits_none"))
    rows = ([*cells(line), *(x[name] for name in added)] for line, x in fit.lines(positions, suggestion_item))
    items = (item for _, item in fit.lines(positions, suggestion_item))
    return fit.reply("tagged", items, len(positions), "", Table("tagged", header, rows))


@_of_both("new-senses", WordQuery, CandidatesSchema, DATA_FORMATS)
def _new_senses(fit: _Fit, query: dict[str, Any]) -> Response:
    """List groups of similar unlabelled lines that may fit none of their word's senses

    Each word's likeliest group comes first. A table has a row for each line.
    """
    groups = [
        (lemma, group, waiting)
        for lemma, suggestions in fit.words.items()
        for group, numbers in enumerate(candidate_groups(suggestions))
        if (waiting := [i for i in numbers if (lemma, i) not in fit.moved])
    ]

    def item(lemma: str, group: int, numbers: list[int]) -> Item:
        lines = zip(
            numbers, read_lines(services().db, fit.dataset, fit.positions[lemma][numbers]), strict=True
        )
        return candidate_item(group, [suggestion_item(fit.words[lemma], i, line) for i, line in lines])

    items: Iterable[Item] = starmap(item, fit.page(groups))
    if query["format"] != "json":
        items = (line | {"group": x["group"]} for x in items for line in x["lines"])
    return fit.reply("new-senses", items, len(groups), "group")
