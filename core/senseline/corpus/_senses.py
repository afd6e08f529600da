"""Senses as users give them, in JSON or a table, and how they change a dataset's inventory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import IO, Any

from senseline.base import InputError, Item, Notice, Option, listing, reject_unknown, show, unknown
from senseline.corpus._annotators import own_labels
from senseline.corpus._info import DatasetInfo
from senseline.corpus._inventory import MAX_DEFINITION, Inventory, Sense
from senseline.corpus._labels import Rename, parse_sense
from senseline.corpus._occurrence import Occurrence, composed, part_of_speech_in, stem_of
from senseline.corpus._scripts import spelling
from senseline.corpus._validation import MAX_SENSES
from senseline.corpus.readers import (
    XLSX,
    File,
    Sheet,
    dictionary_rows,
    is_dictionary,
    open_small_file,
    read_sheet,
    whole,
)

MAX_INVENTORY = 50_000  # senses
_MAX_CHARACTERS = 5_000_000  # of all definitions
_MAX_EXAMPLES = 100  # of a sense
_MAX_BYTES = 32 << 20
_DEFINITION = Option("definition", str, None, "", longest=MAX_DEFINITION)
_COLUMNS = {
    "lemma": ("lemma", "headword", "word", "lexelt", "item", "entry"),
    "sense": ("sense", "senseid", "sensename", "sensekey", "sensenumber", "label", "name", "id"),
    "definition": ("definition", "gloss", "def", "description", "explanation", "meaning"),
    "parent": ("parent", "parentsense", "parentid", "subsenseof"),
}


@dataclass(frozen=True)
class GivenSenses:
    """Each row has its place, for messages, and those of its fields that were given."""

    rows: list[tuple[str, Item]]
    notes: list[Notice] = field(default_factory=list)

    def by_endings(self, info: DatasetInfo) -> "GivenSenses":
        """Where the dataset has `art.n`, the noun `art` is that word, and the verb is another."""
        words = {(stem_of(x), part): x for x in info.by_lemma if (part := part_of_speech_in(x))}
        stems = {stem for stem, _ in words} - info.by_lemma.keys()

        def named(row: Item) -> Item:
            lemma, part = row.get("lemma"), row.get("part_of_speech")
            return (
                row | {"lemma": words.get((lemma, part), f"{lemma} ({part})")}
                if part and lemma in stems
                else row
            )

        return replace(self, rows=[(place, named(row)) for place, row in self.rows])

    def names(self, info: DatasetInfo) -> dict[str, set[str]]:
        """By the dataset's lemmas."""
        words, found = _words_named(info, given := self.by_endings(info)), defaultdict(set)
        for _, row in given.rows:
            found[words.get(row.get("lemma") or "") if row.get("lemma") else info.words[0].lemma].add(
                str(row["sense"])
            )
        return {lemma: names for lemma, names in found.items() if lemma}


def parse_definition(value: Any, field: str) -> str | None:
    text = " ".join(value.split()) or None if isinstance(value, str) else value
    return composed(_DEFINITION.parse(text, field) or "") or None


def _checked(place: str, item: Mapping[str, Any]) -> tuple[str, dict[str, str | None]]:
    row = {
        key: (parse_definition if key == "definition" else parse_sense)(item[key], f"{place}{key}")
        for key in _COLUMNS
        if key in item
    }
    if not row.get("sense"):
        raise InputError(f"{place}sense is empty. Give each sense a name or a number.", field="senses")
    return place, row


def parse_senses(items: Any) -> GivenSenses:
    if not isinstance(items, list | tuple) or not items:
        message = 'senses must be a list such as [{"lemma": "crane", "sense": "1", "definition": "a bird"}].'
        raise InputError(message, field="senses")
    if len(items) > MAX_INVENTORY:
        raise _too_large(f"{MAX_INVENTORY:,} senses")
    for i, item in enumerate(items):
        if not isinstance(item, Mapping):
            raise InputError(f"senses[{i}] must be an object with a sense.", field=f"senses[{i}]")
        reject_unknown(item, (*_COLUMNS, "id", "n_lines", "in_inventory"), "field", f"senses[{i}]")
    return GivenSenses([_checked(f"senses[{i}].", item) for i, item in enumerate(items)])


def read_senses(
    name: str, stream: IO[bytes], language: str | None, encoding: str | None = None
) -> GivenSenses:
    file = open_small_file(name, stream, language, encoding)
    if file.size > _MAX_BYTES:
        raise InputError(f"{name} is over {_MAX_BYTES >> 20} MB.", code="file_too_large", field="file")
    if not XLSX.recognises(file) and is_dictionary(file):
        return _of_dictionary(file)
    if not XLSX.recognises(file) and file.start.startswith(("[", "{")):
        found = whole(file)
        return parse_senses(found.get("senses", found.get("items")) if isinstance(found, dict) else found)
    sheet = read_sheet(file, _COLUMNS, ["sense"], MAX_INVENTORY)
    if not sheet.rows:
        raise InputError(f"{name} has no senses under its header.", code="unreadable_file", field="file")
    rows, notes = list(_table_rows(sheet)), file.report.warnings()
    ours = ("n_lines", "in_inventory", "id") if "in_inventory" in sheet.unused else ("n_lines",)
    if unused := [heading for heading in sheet.unused if heading not in ours]:
        notes.append(Notice("columns_unused", f"These columns of {name} were not read: {listing(unused)}."))
    return GivenSenses(rows, notes)


def _of_dictionary(file: File) -> GivenSenses:
    rows = []
    for row in dictionary_rows(file):
        place, checked = _checked(f"{show(row['lemma'])}: ", row)
        examples = (parse_definition(x, f"{place}example") for x in row["examples"][:_MAX_EXAMPLES])
        own = {key: row[key] for key in ("part_of_speech", "source", "kind")}
        rows.append((place, checked | own | {"dictionary_examples": tuple(examples)}))
        if len(row["examples"]) > _MAX_EXAMPLES:
            file.report.note(
                "examples_left_out", f"A sense keeps its first {_MAX_EXAMPLES} examples", row["lemma"]
            )
    if not rows:
        raise InputError(f"{file.name} has no entry with a sense.", code="unreadable_file", field="file")
    return GivenSenses(rows, file.report.warnings())


def _table_rows(sheet: Sheet) -> Iterator[tuple[str, dict[str, str | None]]]:
    """A headword may stand only beside its first sense. R writes NA in empty cells."""
    has_na = any(cells["sense"] == "NA" for _, cells in sheet.rows)
    lemma, gaps = "", {"definition"} if has_na else {"definition", "parent"}
    if "in_inventory" in sheet.unused and any("" in cells.values() for _, cells in sheet.rows):
        gaps = set()  # it is our own download, and has not been through R
    for number, cells in sheet.rows:
        lemma = cells.get("lemma") or lemma
        if lemma and not any(cell for role, cell in cells.items() if role != "lemma"):
            continue  # a headword on a row of its own
        given = {role: "" if role in gaps and cell == "NA" else cell for role, cell in cells.items()}
        yield _checked(f"Row {number}: ", given | {"lemma": lemma})


def _too_large(limit: str) -> InputError:
    return InputError(f"An inventory holds at most {limit}.", code="inventory_too_large", field="senses")


def _words_named(info: DatasetInfo, given: GivenSenses) -> dict[str, str]:
    """A dictionary's `Bank` is the dataset's `bank` or `bank.n`, if no other word could be meant.

    Beside `polish`, a `Polish` that gives the same senses' names other meanings is another word.
    """
    loose, entries = defaultdict(set), defaultdict[str, dict[Any, Any]](dict)
    for word in info.by_lemma:
        for key in (word, stem_of(word)):
            loose[spelling(key, info.language).casefold()].add(word)
    for _, row in given.rows:
        entries[row.get("lemma") or ""][row["sense"]] = row.get("definition"), row.get("parent")
    named = {x: x for x in entries if x in info.by_lemma}
    for written in entries.keys() - named.keys():
        found = loose[spelling(written, info.language).casefold()]
        if len(found := found - entries.keys() or found) == 1:
            exact = entries.get(word := min(found), {})
            if all(exact.get(name, fields) == fields for name, fields in entries[written].items()):
                named[written] = word
    return named


def add_senses(info: DatasetInfo, given: GivenSenses) -> tuple[Inventory, list[Notice]]:
    """A sense that is there already keeps the fields that were not given."""
    only = info.words[0].lemma if len(info.words) == 1 else None
    named = _words_named(info, given := given.by_endings(info))
    words: dict[str, dict[str, Sense]] = {}
    seen: dict[tuple[str, str], dict[str, Any]] = {}
    absent: dict[str, None] = {}
    for place, row in given.rows:
        if not (written := row.get("lemma") or only):
            message = f"{place}lemma is missing. The dataset has several words, so each sense needs one."
            raise InputError(message, field="senses")
        if not (lemma := named.get(written) if row.get("lemma") else only):
            absent[written] = None
            continue
        name = str(row["sense"])
        fields: dict[str, Any] = {key: row[key] for key in row.keys() - {"lemma", "sense"}}
        if seen.setdefault((lemma, name), fields) != fields:
            message = f"{place}sense {show(name)} of {show(lemma)} was given before, and differently."
            raise InputError(message, field="senses")
        if lemma not in words:
            words[lemma] = info.inventory.of(lemma)
        sense = words[lemma].get(name) or Sense(lemma, name)
        if fields.get("definition", sense.definition) != sense.definition:
            sense = replace(sense, source=None)
        words[lemma][name] = replace(sense, **fields)
    if not words:
        raise unknown("word", next(iter(absent)), info.by_lemma, "senses")
    implied = [
        senses.setdefault(sense.parent, Sense(lemma, sense.parent))
        for lemma, senses in words.items()
        for sense in list(senses.values())
        if sense.parent and sense.parent not in senses
    ]
    inventory = info.inventory.with_words({lemma: senses.values() for lemma, senses in words.items()})
    _check_size(inventory)
    unlisted = [
        f"{x} ({lemma})" for lemma in words for x in info.by_lemma[lemma].senses if x not in words[lemma]
    ]
    guessed = [f"{written} as {lemma}" for written, lemma in sorted(named.items()) if written != lemma]
    found = (
        ("unknown_words", "The dataset lacks these words, so their senses were left out", list(absent)),
        ("words_matched", "These words were taken for the dataset's", guessed),
        ("parents_added", "These parents were not listed, and were added", [x.name for x in implied]),
        ("labels_not_in_inventory", "Lines have these labels, which the inventory lacks", unlisted),
    )
    return inventory, given.notes + [Notice(code, f"{text}: {listing(x)}.") for code, text, x in found if x]


def _check_size(inventory: Inventory) -> None:
    if len(inventory) > MAX_INVENTORY or max(map(len, inventory.rows.values())) > MAX_SENSES:
        raise _too_large(f"{MAX_INVENTORY:,} senses, and {MAX_SENSES:,} of one word")
    if (
        sum(len(text or "") for x in inventory for text in (x.definition, *x.dictionary_examples))
        > _MAX_CHARACTERS
    ):
        raise _too_large(f"{_MAX_CHARACTERS:,} characters of definitions and examples")


def sense_names(info: DatasetInfo, lemma: str, lines: Iterable[Occurrence]) -> dict[str, None]:
    """In the inventory, as a line's sense, or only as some annotator's own label."""
    own = (x for line in lines if line.lemma == lemma for x in own_labels(line).values() if x)
    return dict.fromkeys((*info.inventory.of(lemma), *info.by_lemma[lemma].senses, *own))


def parse_rename(info: DatasetInfo, lemma: Any, old: Any, new: Any, lines: Iterable[Occurrence]) -> Rename:
    if (word := parse_sense(lemma, "lemma")) not in info.by_lemma or word is None:
        raise unknown("word", word, info.by_lemma, "lemma")
    listed: Sequence[Any] = old if isinstance(old, list | tuple) else [old]
    names, to = dict.fromkeys(parse_sense(name, "from") for name in listed), parse_sense(new, "to")
    if not to or not names.keys() - {to, None}:
        message = "Name the senses to rename in `from`, and give another name in `to`."
        raise InputError(message, field="from" if to else "to")
    known = sense_names(info, word, lines)
    for name in names:
        if name not in known:
            raise unknown("sense", name, known, "from")
    return Rename(word, [name for name in names if name and name != to], to)


def sense_items(
    info: DatasetInfo, lemma: str | None = None, own: Mapping[str, Counter[str]] | None = None
) -> Iterator[Item]:
    """`own` has one annotator's labels by lemma, to be counted in place of the lines' senses."""
    for word in [info.by_lemma[lemma]] if lemma else info.words:
        listed, counts = (
            info.inventory.of(word.lemma),
            Counter(word.senses if own is None else own[word.lemma]),
        )
        for name, sense in info.inventory.with_labelled(word.lemma, (*word.senses, *counts)).items():
            yield sense_item(sense, counts[name], listed=name in listed)


def sense_item(sense: Sense, n_lines: int, *, listed: bool) -> Item:
    return {
        "id": sense.id,
        "lemma": sense.lemma,
        "sense": sense.name,
        "definition": sense.definition,
        "parent": sense.parent,
        "n_lines": n_lines,
        "in_inventory": listed,
    }
