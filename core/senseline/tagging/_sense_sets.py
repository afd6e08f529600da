"""A dataset's sense sets in this process: induce them, edit them and read them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os import PathLike
from typing import Any
from warnings import warn

from senseline.base import InputError, Item, Items, MemoryRecords, Notice, Record
from senseline.corpus import Dataset, MemorySource, check_lines, parse_labels, senses_by_id
from senseline.dictionaries import language_model
from senseline.experiment import Results
from senseline.export import Entries, assignments_table, format_of, save, table_file
from senseline.senses import Edit, Editor, find_editor, parts_of
from senseline.tagging._items import assignment_item
from senseline.tagging._spec import expand_induction, make_induction_plan
from senseline.tagging._steps import INDUCTION_STEPS, adopted, induction_warnings
from senseline.tagging._tagger import Learner

_SHOWN_ENTRIES = 10


class SenseSets(Learner):
    """What `induce_senses` returns. Its methods do what the routes of a dataset do.

    A sense is named by its `id` in `entries`. Editing a proposed sense keeps it.
    """

    _KIND = "senses"

    @cached_property
    def _earlier(self) -> list[tuple[Dataset, set[str]]]:
        return []

    @property
    def warnings(self) -> list[Notice]:
        return [*self._records.one("plan").warnings, *induction_warnings(self._records)]

    def _repr_html_(self) -> str:
        lemmas = sorted(self._words(None))[:_SHOWN_ENTRIES]
        return Entries(entry for lemma in lemmas for entry in self.entries(lemma))._repr_html_()

    def _editor(self, lemma: str) -> Editor:
        ids = [line.id for line in self._source.occurrences_of(lemma)]
        return Editor(self._stored(lemma), self.dataset.info.inventory, ids)

    def _editor_of(self, sense_id: str) -> Editor:
        return find_editor(sense_id, self.dataset.info, self._editor)

    def _apply(self, edit: Edit, lemma: str) -> None:
        self._earlier.append((self.dataset, {lemma}))
        self._change(self.dataset._edited(edit.inventory, edit.labels, edit.rename), [lemma])

    def edit(self, sense_id: str, **fields: Any) -> None:
        """Change its `name`, `definition`, `part_of_speech`, `parent`, `order`, `examples` or
        `rejected_examples`, or join it to the sense `merge_into`. With no fields, it is only kept.
        """
        editor = self._editor_of(sense_id)
        self._apply(editor.change(sense_id, fields), editor.sense_set.lemma)

    def draft(self, sense_id: str) -> None:
        """Have the language model of SENSELINE_LLM_URL draft its definition. Raises `DraftError`."""
        model, editor = language_model(), self._editor_of(sense_id)
        editor.check_draftable(sense_id)
        (entry,) = self.entries(lemma := editor.sense_set.lemma)
        self._apply(
            editor.draft(sense_id, *model.draft_for(entry, sense_id, self.dataset.info.language)), lemma
        )

    def parts(self, sense_id: str) -> Items:
        """The clearest two parts of a sense, each with its `lines`. They need not be senses."""
        found = self._editor_of(sense_id).sense_set
        learned, lines = self._fit(found.lemma), self._source.occurrences_of(found.lemma)
        rows = learned[0].lines.lines_of(found.sense(sense_id).name)
        return Items(parts_of(self._encoded.features(found.lemma), rows, lines) if learned[1] else ())

    def split(self, sense_id: str, parts: Sequence[Mapping[str, Any]], **staying: Any) -> None:
        """Make a sense of each part: a `name` with `lines`, or the `id` of a possible subsense.

        What stays can be given a `name` and `lines` too.
        """
        editor = self._editor_of(sense_id)
        self._apply(editor.split(sense_id, {"parts": parts, **staying}), editor.sense_set.lemma)

    def delete(self, sense_id: str) -> None:
        """Its lines are left with no sense."""
        sense = (editor := self._editor_of(sense_id)).sense_set.sense(sense_id)
        shown = self._fit(sense.lemma)[0].lines.lines_of(sense.name)
        self._apply(editor.delete(sense_id, shown.tolist()), sense.lemma)

    def label(self, labels: Mapping[str, str | None]) -> None:
        """Give lines senses, by id. None takes a label off."""
        parsed, lines = parse_labels(senses_by_id(labels)), {x.id: x for x in self.dataset.occurrences}
        check_lines(parsed, lines)
        before, lemmas = self.dataset, {lines[label.id].lemma for label in parsed}
        for lemma in lemmas:
            own = [label for label in parsed if lines[label.id].lemma == lemma]
            inventory = self._editor(lemma).keep_named({label.sense for label in own})
            self._change(self.dataset._edited(inventory, own, None), [lemma])
        self._earlier.append((before, lemmas))

    def undo(self) -> None:
        """Take back the latest edit or labels."""
        if not self._earlier:
            raise InputError("There is no change left to undo.", code="cannot_undo")
        self._change(*self._earlier.pop())

    def assignments(
        self,
        lemma: str | None = None,
        *,
        sense: str | None = None,
        labelled: bool | None = None,
        search: str | None = None,
        variables: Mapping[str, object] | None = None,
    ) -> Items:
        """Every line in file order, with its `sense`, whose `basis` is a label or a suggestion."""
        chosen = self._chosen_lines(lemma, sense, labelled, search, variables)
        return Items(assignment_item(found.lines, row, line) for found, row, line in chosen)

    def write_assignments(self, path: str | PathLike[str]) -> None:
        """Write your own table with every line's sense, to a file that ends in .csv, .tsv or .xlsx."""
        pairs = zip(self.dataset.occurrences, self.assignments(), strict=True)
        save(table_file(assignments_table(self.dataset.info, pairs), format_of(path)), path)


def induce_senses(
    dataset: Dataset,
    lemmas: Iterable[str] | str | None = None,
    *,
    grain: str | None = None,
    preset: str | None = None,
    experiment: Results | None = None,
    run: int | None = None,
) -> SenseSets:
    """Propose senses for the dataset's words, or take those of an `experiment`'s `run`.

    Labels and kept senses stay, so for another grain, pass the `dataset` of the earlier result.
    """
    source, records = (
        MemorySource(dataset, experiment._source.corpora if experiment else None),
        MemoryRecords(),
    )
    words = lemmas if lemmas is None or isinstance(lemmas, str) else list(lemmas)
    given: Item = {"lemmas": words, "grain": grain, "preset": preset, "run": run}
    if experiment and experiment._dataset.info.digest != dataset.info.digest:
        raise InputError("That experiment is of another dataset.", field="experiment")
    stored = make_induction_plan(given, source, experiment.spec if experiment else None)[1]
    plan = expand_induction(stored, dataset.info)
    records.save([Record("plan", data=stored, warnings=plan.warnings)])
    if experiment:
        records.save(adopted(experiment._reader, stored["run"], plan))
    senses = SenseSets._made(dataset, source, plan, records, INDUCTION_STEPS)
    for notice in senses.warnings:
        warn(notice, stacklevel=2)
    return senses


def adopt_clusters(dataset: Dataset, clusters: Iterable[Record], preset: str) -> SenseSets:
    """As `induce_senses`, with the clusters of any records `adopted` and `new_senses`."""
    source, records = MemorySource(dataset), MemoryRecords()
    stored = make_induction_plan({"preset": preset}, source)[1]
    records.save([Record("plan", data=stored), *clusters])
    return SenseSets._made(dataset, source, expand_induction(stored, dataset.info), records, INDUCTION_STEPS)


def restore_sense_sets(records: MemoryRecords) -> SenseSets:
    return SenseSets._restore(records, expand_induction)
