"""Which column of a table holds what, by its name."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from senseline.base import InputError, Option, listing, show, unknown
from senseline.corpus._occurrence import ANALYSES, composed
from senseline.corpus._scripts import count_words
from senseline.corpus.readers._file import File
from senseline.corpus.readers._foreign import lemmas_needed, pairs_refused
from senseline.corpus.readers._marks import MARKS, Marks, discover
from senseline.corpus.readers._one_word import GROUP

HEADER_SEARCH = 50  # rows

# Where a table has several names for one role, the earliest here wins.
_NAMES = {
    "id": ("id", "identifier", "context_id"),
    "lemma": ("lemma", "word", "lexelt", "item"),
    "sense": ("sense", "label", "meaning", "gold", "gold_sense_id", "line group"),
    "left": ("left", "pre", "context before", "left context", "before_context"),
    "target": ("target", "kwic", "node", "keyword", "key", "hit", "match", "query item"),
    "right": ("right", "post", "context after", "right context", "after_context"),
    **{name: (name,) for name in ANALYSES},
    "left_tagged": ("tagged context before",),
    "right_tagged": ("tagged context after",),
}
# A table that lacks left and right may have whole passages.
_PASSAGE_NAMES = {
    "text": ("context", "text", "sentence", "passage"),
    "offsets": ("indexes_target_token", "positions", "offsets"),
    "start": ("start",),
    "end": ("end",),
}
_AXOLOTL = {"id": "usage_id", "sense": "sense_id", "text": "example", "offsets": "indices_target_token"}
# Tried only where the names above leave a role open: the Russian National Corpus's, TXM's and people's own.
_OTHER_TARGETS = (
    "center",
    "centre",
    "центр",
    "pivot",
    "search term",
    "search word",
    "node word",
    "target word",
)
_OTHER_TEXTS = ("example", "content", "body", "concordance", "line")
_SIDE_WORDS = {
    "left": "left before preceding links linker gauche izquierdo izquierda esquerdo sinistro lewy levý левый",
    "right": "right after following rechts rechter droit derecho derecha direito destro prawy pravý правый",
}
_NOT_A_SIDE = {"reversed", "tagged", "lemma", "pos", "path", "tags", "обратный"}
_PAIRED = re.compile(r"(?:sentence|sent|context|example|text|identifier)([12])")
_HELP = {"text": "whole passages", "offsets": "the target's place in a passage, such as 95:100"}
_CHOSEN = ("id", "lemma", "sense", "left", "target", "right", *_HELP)

COLUMN_OPTIONS = (
    *(
        Option(
            f"{r}_column",
            str,
            None,
            f"The name or number of the column for {_HELP.get(r, f'`{r}`')}, or - for none.",
        )
        for r in _CHOSEN
    ),
    GROUP,
    MARKS,
)


class Mapped(NamedTuple):
    """The role `marked` is a passage that shows its target, and `running` is a text to search."""

    roles: dict[str, int]
    marks: Marks = Marks()
    may_lack_targets: bool = False


def plain_name(name: str) -> str:
    return re.sub(r"</?\w+>|[\s_.*-]+", "", composed(name).casefold())


_KNOWN = {plain_name(name) for names in (_NAMES | _PASSAGE_NAMES).values() for name in names}
_KNOWN.update(map(plain_name, (*_AXOLOTL.values(), *_OTHER_TARGETS)))


def is_known(cell: str) -> bool:
    return len(cell) < 200 and plain_name(cell) in _KNOWN


def _asked(options: Mapping[str, Any]) -> dict[str, str]:
    return {role: name for role in _CHOSEN if (name := options[f"{role}_column"])}


def asked_by_number(options: Mapping[str, Any]) -> bool:
    return any(_asked(options).get(role, "").isdecimal() for role in ("target", "text"))


def header_score(cells: Sequence[str], options: Mapping[str, Any]) -> int:
    """How many different column names a row holds."""
    asked = {plain_name(name) for name in _asked(options).values() if not name.isdecimal()} - {""}
    return len({plain_name(cell) for cell in cells if len(cell) < 200} & (_KNOWN | asked))


def names_text_columns(cells: Sequence[str], options: Mapping[str, Any]) -> bool:
    """Whether a row has names enough to be a header, whatever the rows around it are."""
    plain, asked = {plain_name(cell) for cell in cells if len(cell) < 200}, _asked(options)
    named = {
        role
        for role, names in (_NAMES | _PASSAGE_NAMES).items()
        if not plain.isdisjoint(map(plain_name, (*names, asked.get(role, "?"), _AXOLOTL.get(role, "?"))))
    }
    if named & {"left", "right"}:
        return len(named - {"text"}) > 2 or (len(named) > 2 and "context" in plain)
    return "text" in named and len(named) > 1


def map_columns(header: Sequence[str], rows: Sequence[Sequence[str]], file: File) -> Mapped:
    """The column number of each role that the table has. `rows` are its first ones."""
    plain, roles, asked = [plain_name(name) for name in header], {}, _asked(file.options)
    written = [plain_name(name.removesuffix(f" ({i})")) for i, name in enumerate(header, 1)]
    for role, name in asked.items():
        if name == "-":
            continue
        if plain_name(name) in plain:
            roles[role] = header.index(name) if name in header else plain.index(plain_name(name))
        elif name.isdecimal() and 0 < int(name) <= len(header):
            roles[role] = int(name) - 1
        else:
            raise unknown("column", name, header, f"{role}_column")

    def assign(role: str, names: Sequence[str]) -> None:
        for name in map(plain_name, names) if role not in asked else ():
            found = [i for i, cell in enumerate(written) if cell == name and i not in roles.values()]
            if len(found) > 1 and role not in roles:
                message = (
                    f"Several columns are named {show(header[found[0]])}. Set {role}_column to the number "
                    f"of the right one: {' or '.join(str(i + 1) for i in found)}."
                )
                raise InputError(message, code="unmapped_columns", field=f"{role}_column", choices=header)
            if found and role not in roles:
                roles[role] = found[0]

    for role, names in _NAMES.items():
        assign(role, names)
    if (
        file.may_be_prose
        and not asked.keys() & {"left", "right"}
        and len(roles.keys() & {"left", "right", "target"}) == 1
    ):
        roles = {role: i for role, i in roles.items() if role not in ("left", "right")}  # a forum's `post`
    if "text" in asked or not roles.keys() & {"left", "right"}:
        for role, names in _PASSAGE_NAMES.items():
            assign(role, names)
        if axolotl := plain_name(_AXOLOTL["offsets"]) in plain:
            for role, name in _AXOLOTL.items():
                assign(role, (name,))
        if file.may_be_prose and "text" not in roles:
            assign("text", _OTHER_TEXTS)
            if "text" not in {*roles, *asked} and (column := _longest(rows, len(header))) is not None:
                roles["text"] = column
                message = (
                    f"The column {show(header[column])} was taken for the text; text_column changes that"
                )
                file.report.note("columns_assumed", message)
        if found := _for_passages(roles, header, rows, asked, file):
            return found._replace(may_lack_targets=axolotl)
        for role in _PASSAGE_NAMES:
            roles.pop(role, None)
    assign("target", ("context",) * bool(roles.keys() & {"left", "right"}))  # BlackLab's name
    if "target" not in roles and "target" not in asked and plain[roles.get("lemma", -1)] == "word":
        roles["target"] = roles.pop("lemma", len(plain) - 1)
    if "target" not in roles:
        assign("target", _OTHER_TARGETS)
        assign(
            "punct", ("punct", "пунктуация") * ("target" in roles)
        )  # the Russian National Corpus sets it apart
    if "text" not in asked:
        _guess_sides(roles, header, asked, file)
    for role in ("target", "left", "right"):
        if role not in roles and (asked.get(role) != "-" or role == "target"):
            is_texts = (
                not roles.keys() & {"left", "target", "right"}
                and _has_texts(plain, rows)
                and not file.may_be_prose
            )
            raise lemmas_needed() if is_texts and not _is_paired(header) else _unmapped(role, header, file)
    return Mapped(roles)


def _has_texts(names: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    return "text" in names or any(count_words(cell[:5_000]) > 100 for row in rows for cell in row)


def _is_paired(header: Sequence[str]) -> bool:
    return {match[1] for name in header if (match := _PAIRED.fullmatch(plain_name(name)))} == {"1", "2"}


def _longest(rows: Sequence[Sequence[str]], width: int) -> int | None:
    """The one column that is text, whatever its name. A concordance has two of like length."""
    words = [sum(count_words(row[i][:5_000]) for row in rows if i < len(row)) for i in range(width)]
    second, most = sorted([0, *words])[-2:]
    return words.index(most) if most > max(3 * len(rows), 2.5 * second) else None


def _guess_sides(roles: dict[str, int], header: Sequence[str], asked: Mapping[str, str], file: File) -> None:
    """From one word of a longer name. The only column between left and right is the target."""
    guessed = {}
    for side, clues in _SIDE_WORDS.items():
        words = [set(re.findall(r"[^\W_]+", name.casefold())) for name in header]
        found = [i for i, own in enumerate(words) if own & set(clues.split()) and not own & _NOT_A_SIDE]
        if side not in roles and side not in asked and len(found) == 1 and found[0] not in roles.values():
            guessed[side] = found[0]
    left, right = (guessed.get(side, roles.get(side, -9)) for side in _SIDE_WORDS)
    if "target" not in roles and right - left == 2 and left + 1 not in roles.values():
        guessed["target"] = left + 1
    if guessed:
        roles.update(guessed)
        read_as = ", ".join(
            f"{show(header[i])} as {role}" for role, i in sorted(guessed.items(), key=lambda x: x[1])
        )
        file.report.note("columns_assumed", f"Unknown names of columns were read thus: {read_as}")


def _for_passages(
    given: dict[str, int],
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    asked: Mapping[str, str],
    file: File,
) -> Mapped | None:
    roles = {role: column for role, column in given.items() if not role.startswith(("left", "right"))}
    if not {"start", "end"} <= roles.keys() or "offsets" in roles:
        roles = {role: column for role, column in roles.items() if role not in ("start", "end")}
    if "offsets" in roles and "lemma" not in roles and "target" in roles and "target" not in asked:
        roles["lemma"] = roles.pop("target")  # as in DWUG
    if not roles.keys() & {"offsets", "start"} and (found := _marked(roles, len(header), rows, asked, file)):
        column, marks = found
        roles = {role: c for role, c in roles.items() if c != column and role != "text"}
        return Mapped(roles | {"marked": column}, marks)
    if "text" in roles and roles.keys() & {"offsets", "start", "target", "lemma"}:
        return Mapped(roles)
    if "text" in roles and file.may_be_prose:
        return Mapped({"running" if role == "text" else role: c for role, c in roles.items() if role != "id"})
    return None


def _marked(
    roles: Mapping[str, int], width: int, rows: Sequence[Sequence[str]], asked: Mapping[str, str], file: File
) -> tuple[int, Marks] | None:
    def cells(column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in rows]

    word, given = roles.get("target", roles.get("lemma")), file.options["marks"]
    words = (
        cells(word)
        if word is not None
        else file.forms.lemmas[:1] * len(rows)
        if len(file.forms.lemmas) == 1
        else None
    )
    found = {
        column: marks
        for column in ([roles["text"]] if "text" in asked and "text" in roles else range(width))
        if (marks := Marks.given(given) if given else discover(cells(column), words))
        and 2 * sum(marks.find(cell) is not None for cell in cells(column)) > len(rows)
    }
    usual = [column for column, marks in found.items() if given or marks == Marks()]
    if usual:
        return usual[0], found[usual[0]]
    # Ids and labels have underscores and brackets too, so unusual marks count only amid words.
    for column, marks in sorted(found.items(), key=lambda item: item[0] != roles.get("text")):
        texts = [parts[0] + parts[2] for parts in map(marks.find, cells(column)) if parts]
        if column == roles.get("text") or (
            "text" not in roles and any(" " in text.strip() or not text.isascii() for text in texts)
        ):
            file.report.note(
                "marks_assumed", f"Targets were taken from the marks {marks.name}; `marks` names others"
            )
            return column, marks
    return None


def _unmapped(role: str, header: Sequence[str], file: File) -> InputError:
    if _is_paired(header):
        return pairs_refused()
    where = f"{file.report.unit} {row}" if isinstance(row := file.report.header, int) else ""
    return InputError(
        f"No column is recognised as `{role}`. The columns are: {listing(map(show, header), 60)}. "
        f"Name it with the option {role}_column, or name a column of whole passages with text_column."
        + (f" If {where} is not the header, set `header` to the right number, or to none." if where else "")
        + ("" if file.may_be_prose else " If this is running text, name the words to look for in `lemmas`."),
        code="unmapped_columns",
        field=f"{role}_column",
        choices=header,
    )
