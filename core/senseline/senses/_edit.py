"""A lexicographer's edits of a sense set. Each gives one `Edit`, which is stored whole or not at all."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from senseline.base import Floats, InputError, Ints, Item, Option, reject_unknown, show, unknown
from senseline.corpus import (
    DELETED,
    KEPT,
    PARTS_OF_SPEECH,
    DatasetInfo,
    Inventory,
    Label,
    Occurrence,
    Rename,
    Sense,
    id_prefix,
    line_set,
    lines_held,
    parse_definition,
    parse_sense,
    parse_text,
    renamed,
    rows_in,
    sense_id,
)
from senseline.dictionaries import Credit
from senseline.learning import propose_split
from senseline.senses._sense_set import SenseSet, free_name, nested, no_such_sense

MAX_EXAMPLES = 100  # chosen, of one sense
_MOST_PARTS = 20
_TYPICAL = 3  # lines of a part
_ORDER = Option("order", int, None, "", bounds=(0, 2**31 - 1))
_NESTED = Option("nested", bool, None, "")
_STATUS = Option("status", str, None, "", choices=(KEPT,))
_PART_OF_SPEECH = Option("part_of_speech", str, None, "", choices=PARTS_OF_SPEECH)
# The fields of an edit, each with the field of `SenseSet.item` that it changes.
_GUARDED = {name: name for name in ("name", "definition", "part_of_speech", "parent", "order")} | {
    "examples": "chosen_examples",
    "rejected_examples": "rejected_examples",
}
SENSE_FIELDS = (*_GUARDED, "status", "merge_into")


@dataclass(frozen=True)
class Edit:
    inventory: Inventory
    labels: Sequence[Label] = ()
    rename: Rename | None = None  # of labels, after those


class Editor:
    """For one edit of a word. `ids` are those of its lines. Whatever sense the edit touches is kept."""

    def __init__(self, sense_set: SenseSet, inventory: Inventory, ids: Sequence[str]) -> None:
        self.sense_set, self.ids, self._inventory = sense_set, ids, inventory
        self._senses = {sense.id: sense for sense in sense_set.senses}
        self._rows = {id_: row for row, id_ in enumerate(ids)}

    def item(self, id_: str) -> Item:
        """Of the sense with this id or name."""
        sense = next((x for x in self.sense_set.senses if x.name == id_), None) or self.sense_set.sense(id_)
        return {"lemma": sense.lemma, **self.sense_set.item(sense, self.ids)}

    def check_unchanged(self, id_: str, fields: Mapping[str, Any] | None, seen: "Editor") -> None:
        """Refuse to overwrite what someone else has changed since `seen`. With no `fields`, any text."""
        now = self.item(id_)
        then = seen.item(id_) if id_ in seen._senses else now
        for name in ("name", "definition") if fields is None else _GUARDED.keys() & fields.keys():
            if now[_GUARDED[name]] not in (then[_GUARDED[name]], (fields or {}).get(name, ...)):
                theirs = now[_GUARDED[name]]
                is_now = f" It is now “{theirs}”." if isinstance(theirs, str) else ""
                what = f"the {name.replace('_', ' ')} of {show(then['name'])}"
                message = f"Someone else has changed {what} meanwhile, so nothing was saved.{is_now}"
                raise InputError(message, code="edit_conflict", field=name)

    def _set(self, id_: str, **fields: Any) -> Sense:
        self._senses[id_] = replace(self._senses[id_], status=KEPT, **fields)
        return self._senses[id_]

    def _other(self, value: Any, field: str) -> Sense:
        """By its id or its name."""
        key, by_name = parse_sense(value, field) or "", {x.name: x for x in self._senses.values()}
        if (sense := self._senses.get(key) or by_name.get(key)) is None:
            raise unknown("sense", value, by_name, field)
        return self._set(sense.id)

    def _lines(self, value: Any, field: str) -> list[int]:
        if not isinstance(value, list | tuple):
            raise InputError(f"{field} must be a list of the ids of lines.", field=field)
        ids = dict.fromkeys(parse_text(x, field) or "" for x in value)
        if missing := [id_ for id_ in ids if id_ not in self._rows]:
            message = f"{show(self.sense_set.lemma)} has no line {show(missing[0])}."
            raise InputError(message, code="unknown_line", field=field)
        return [self._rows[id_] for id_ in ids]

    def _new_name(self, value: Any, own: str | None = None) -> str:
        if not (name := parse_sense(value, "name")):
            raise InputError("A sense needs a name.", field="name")
        if name != own and any(sense.name == name for sense in self._senses.values()):
            message = f"The word has a sense {show(name)} already. Choose another name, or merge the two."
            raise InputError(message, code="name_taken", field="name")
        return name

    def _move(self, id_: str, order: int) -> None:
        """To that place among the senses with the same parent."""
        sense = self._senses.pop(id_)
        senses = list(self._senses.values())
        siblings = [place for place, other in enumerate(senses) if other.parent == sense.parent]
        senses.insert([*siblings, len(senses)][min(max(order - 1, 0), len(siblings))], sense)
        self._senses = {x.id: x for x in senses}

    def _take(self, id_: str, rows: Collection[int]) -> None:
        """The sense holds these lines from now on, and no other has them."""
        lines, taken = line_set(rows), set(rows)
        for other in self._senses.values():
            if other.id != id_ and (other.lines & lines or not taken.isdisjoint(other.examples)):
                examples = tuple(row for row in other.examples if row not in taken)
                self._set(other.id, lines=other.lines & ~lines, examples=examples)
        self._set(id_, lines=self._senses[id_].lines | lines)

    def _choose(self, id_: str, fields: Mapping[str, Any]) -> None:
        sense, labels = self._senses[id_], self.sense_set.labels()
        chosen, rejected = (
            self._lines(fields[name], name) if name in fields else None
            for name in ("examples", "rejected_examples")
        )
        if len(chosen or ()) > MAX_EXAMPLES:
            raise InputError(f"A sense has at most {MAX_EXAMPLES} examples.", field="examples")
        for row in chosen or ():
            if labels[row] not in (None, sense.name):
                message = f"The line {show(self.ids[row])} is labelled {show(labels[row])}. Move it first."
                raise InputError(message, code="edit_conflict", field="examples")
        for other in self._senses.values() if chosen else ():
            if shared := set(other.examples).intersection(chosen or ()):
                self._set(other.id, examples=tuple(row for row in other.examples if row not in shared))
        if chosen is None:
            chosen = [row for row in sense.examples if row not in (rejected or ())]
        rejected = [row for row in (sense.rejected if rejected is None else rejected) if row not in chosen]
        self._set(id_, examples=tuple(chosen), rejected=tuple(rejected))

    def _result(self, labels: Sequence[Label] = (), rename: Rename | None = None, *deleted: Sense) -> Edit:
        lemma, senses = self.sense_set.lemma, list(self._senses.values())
        self._inventory.with_words({lemma: (x for x in senses if x.status == KEPT)})  # refuses a circle
        senses = nested(renamed(senses, rename.old, rename.new) if rename else senses)
        kept = [replace(x, place=place) for place, x in enumerate(senses) if x.status == KEPT]
        return Edit(self._inventory.with_words({lemma: [*kept, *deleted]}), labels, rename)

    def _renaming(self, old: str, new: str) -> Rename | None:
        return Rename(self.sense_set.lemma, [old], new) if new != old else None

    def keep(self, ids: Iterable[str]) -> Edit:
        for id_ in ids:
            self._set(self.sense_set.sense(id_).id)
        return self._result()

    def change(self, id_: str, fields: Mapping[str, Any]) -> Edit:
        """`fields` are among `SENSE_FIELDS`. A merge comes last, and so joins a new definition too."""
        reject_unknown(fields, SENSE_FIELDS, "field")
        sense = self._set(self.sense_set.sense(id_).id)
        _STATUS.parse(fields.get("status"), "status")
        if (
            "definition" in fields
            and (text := parse_definition(fields["definition"], "definition")) != sense.definition
        ):
            offered = next((x for x in sense.alternatives if x["definition"] == text), None)
            self._set(id_, definition=text, source=offered and offered["source"])
            if offered:
                self._set(
                    id_,
                    possibly_missing=False,
                    part_of_speech=offered["part_of_speech"] or sense.part_of_speech,
                )
        if "part_of_speech" in fields:
            self._set(id_, part_of_speech=_PART_OF_SPEECH.parse(fields["part_of_speech"], "part_of_speech"))
        if "parent" in fields:
            parent = self._other(fields["parent"], "parent").name if fields["parent"] else None
            if parent != sense.parent:
                self._set(id_, parent=parent)
                self._move(id_, len(self._senses))
        if (order := _ORDER.parse(fields.get("order"), "order")) is not None:
            self._move(id_, order)
        self._choose(id_, fields)
        if "merge_into" not in fields:
            return self._result(
                (), self._renaming(sense.name, self._new_name(fields.get("name", sense.name), sense.name))
            )
        if "name" in fields or (other := self._other(fields["merge_into"], "merge_into")).id == id_:
            raise InputError("merge_into names another sense, whose name stays.", field="merge_into")
        return self._result((), self._renaming(sense.name, other.name))

    def check_draftable(self, id_: str) -> None:
        sense = self.sense_set.sense(id_)
        if sense.definition and (sense.source or {}).get("kind") not in ("wordnet", "model"):
            message = (
                f"The definition of {show(sense.name)} is a person's own. To draft another, remove it first."
            )
            raise InputError(message, code="edit_conflict", field="definition")

    def draft(self, id_: str, definition: str, credit: Credit) -> Edit:
        """A language model's, which never replaces a person's words."""
        self.check_draftable(id_)
        self._set(id_, definition=parse_definition(definition, "definition"), source=asdict(credit))
        return self._result()

    def delete(self, id_: str, shown: Collection[int]) -> Edit:
        """Its lines are left with no sense, and its subsenses move up.

        `shown` are the lines that its entry counts. Only a model can tell which are suggested for it.
        """
        sense = self.sense_set.sense(id_)
        rows = [row for row, name in enumerate(self.sense_set.labels()) if name == sense.name]
        self._take(id_, lines := {*shown, *rows})
        del self._senses[id_]
        for child in self._senses.values():
            if child.parent == sense.name:
                self._set(child.id, parent=sense.parent)
        gone = Sense(sense.lemma, sense.name, id=id_, status=DELETED, lines=line_set(lines))
        return self._result([Label(self.ids[row], None, clears=True) for row in rows], None, gone)

    def _part(self, sense: Sense, given: Any, field: str) -> tuple[Sense, list[int]]:
        if not isinstance(given, Mapping):
            raise InputError(f"{field} must be an object with a name and lines, or with an id.", field=field)
        reject_unknown(given, ("id", "name", "lines", "nested"), "field", field)
        taken = {x.id for x in (*self._senses.values(), *self.sense_set.deleted)}
        asked = _NESTED.parse(given.get("nested"), f"{field}.nested")
        parent = sense.name if ("id" in given if asked is None else asked) else sense.parent
        if "id" not in given:
            name = self._new_name(given.get("name"))
            part = Sense(sense.lemma, name, parent=parent, id=sense_id(sense.lemma, name, taken))
            part = replace(part, part_of_speech=sense.part_of_speech, kind=sense.kind)
            return part, self._lines(given.get("lines"), f"{field}.lines")
        finer = self.sense_set.proposal.finer if self.sense_set.proposal else []
        if (found := next((x for x in finer if x.id == given["id"] and x.id not in taken), None)) is None:
            raise InputError(
                "That is not a possible subsense now.", code="edit_conflict", field=f"{field}.id"
            )
        names = (x.name for x in self._senses.values())
        name = self._new_name(given.get("name") or free_name(found.name, names))
        known = [a or b for a, b in zip(self.sense_set.labels(), self.sense_set.held(), strict=True)]
        own, free = (line_set(row for row, x in enumerate(known) if x == y) for y in (sense.name, None))
        own |= free & ~lines_held(self.sense_set.deleted)
        return replace(found, name=name, parent=parent, lines=0), rows_in(found.lines & own).tolist()

    def split(self, id_: str, fields: Mapping[str, Any], annotator: str | None = None) -> Edit:
        """Each of `parts` becomes a sense, and takes along its lines' labels and the choice of examples.

        `name` and `lines` are those of what stays.
        """
        reject_unknown(fields, ("parts", "name", "lines"), "field")
        sense, parts = self._set(self.sense_set.sense(id_).id), fields.get("parts")
        if not isinstance(parts, list | tuple) or not 0 < len(parts) <= _MOST_PARTS:
            raise InputError(f"parts must be a list of 1 to {_MOST_PARTS} new senses.", field="parts")
        self._take(id_, self._lines(fields.get("lines", ()), "lines"))
        given, labels, order = self.sense_set.labels(), dict[int, Label](), self.item(id_)["order"]
        for number, item in enumerate(parts):
            part, rows = self._part(sense, item, f"parts[{number}]")
            chosen, rejected = (
                tuple(filter(set(rows).__contains__, x)) for x in (sense.examples, sense.rejected)
            )
            self._senses[part.id] = replace(part, examples=chosen, rejected=rejected)
            self._take(part.id, rows)
            if part.parent == sense.parent:
                self._move(part.id, order := order + 1)
            labels |= {
                row: Label(self.ids[row], part.name, annotator) for row in rows if given[row] == sense.name
            }
        name = self._new_name(fields.get("name", sense.name), sense.name)
        return self._result(list(labels.values()), self._renaming(sense.name, name))

    def keep_named(self, names: Collection[str | None], ids: Collection[str] = ()) -> Inventory:
        """Labelling a line with a proposal's name keeps that, as any other use of the name does."""
        chosen = [
            x.id for x in self._senses.values() if x.id in ids or (x.name in names and x.status != KEPT)
        ]
        return self.keep(chosen).inventory if chosen else self._inventory


def find_editor(id_: str, info: DatasetInfo, editor_of: Callable[[str], Editor]) -> Editor:
    """For the word that has this sense."""
    for lemma in info.by_lemma:
        if id_.startswith(id_prefix(lemma)) and id_ in (editor := editor_of(lemma))._senses:
            return editor
    raise no_such_sense()


def parts_of(features: Floats, rows: Ints, lines: Sequence[Occurrence]) -> Iterator[Item]:
    """The clearest two parts of the lines `rows`, for a split."""
    for part in propose_split(features, rows):
        own = [lines[row] for row in part]
        yield {
            "n_lines": len(own),
            "lines": [line.id for line in own],
            "typical": [line.text_fields() for line in own[:_TYPICAL]],
            "labelled": [{"id": line.id, "sense": line.sense} for line in own if line.sense],
        }
