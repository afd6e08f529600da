"""Which column of a table holds what, by its name."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from senseline.base import InputError, Option, listing, show, unknown
from senseline.corpus._occurrence import ANALYSES, composed
from senseline.corpus.readers._one_word import GROUP
from senseline.corpus.readers._passages import find_mark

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
_HELP = {"text": "whole passages", "offsets": "the target's place in a passage, such as 95:100"}
_CHOSEN = ("id", "lemma", "sense", "left", "target", "right", *_HELP)

COLUMN_OPTIONS = (
    *(
        Option(f"{r}_column", str, None, f"The column for {_HELP.get(r, f'`{r}`')}, or - for none.")
        for r in _CHOSEN
    ),
    GROUP,
)


def _plain(name: str) -> str:
    return re.sub(r"[\s_.-]+", "", composed(name).casefold())


_KNOWN = {_plain(name) for names in (_NAMES | _PASSAGE_NAMES).values() for name in names}


def header_score(cells: Sequence[str], options: Mapping[str, Any]) -> int:
    """How many different column names a row holds."""
    asked = {_plain(options[f"{role}_column"] or "") for role in _CHOSEN} - {""}
    return len({_plain(cell) for cell in cells if len(cell) < 200} & (_KNOWN | asked))


def map_columns(
    header: Sequence[str], rows: Sequence[Sequence[str]], options: Mapping[str, Any]
) -> dict[str, int]:
    """The column number of each role that the table has. `rows` are its first ones."""
    plain, roles = [_plain(name) for name in header], {}
    asked = {role: name for role in _CHOSEN if (name := options[f"{role}_column"])}
    for role, name in asked.items():
        if name != "-":
            if _plain(name) not in plain:
                raise unknown("column", name, header, f"{role}_column")
            roles[role] = header.index(name) if name in header else plain.index(_plain(name))

    def assign(role: str, names: Sequence[str]) -> None:
        for name in map(_plain, names) if role not in asked else ():
            found = [i for i, cell in enumerate(plain) if cell == name and i not in roles.values()]
            if len(found) > 1:
                message = f"Several columns are named {show(header[found[0]])}. Rename all but one."
                raise InputError(message, code="unmapped_columns", field=f"{role}_column")
            if found and role not in roles:
                roles[role] = found[0]

    for role, names in _NAMES.items():
        assign(role, names)
    sides = roles.keys() & {"left", "right"}
    if "text" in asked or not sides:
        for role, names in _PASSAGE_NAMES.items():
            assign(role, names)
        return _for_passages(roles, header, rows, asked)
    assign("target", ("context",))  # BlackLab's name
    if "target" not in roles and "target" not in asked and plain[roles.get("lemma", -1)] == "word":
        roles["target"] = roles.pop("lemma")
    for role in ("target", "left", "right"):
        if role not in roles and asked.get(role) != "-":
            raise _unmapped(role, header)
    return roles


def _for_passages(
    roles: dict[str, int], header: Sequence[str], rows: Sequence[Sequence[str]], asked: Mapping[str, str]
) -> dict[str, int]:
    """The role `marked` is a passage that shows its target."""
    roles = {role: column for role, column in roles.items() if not role.startswith(("left", "right"))}
    if not {"start", "end"} <= roles.keys() or "offsets" in roles:
        roles = {role: column for role, column in roles.items() if role not in ("start", "end")}
    if "offsets" in roles and "lemma" not in roles and "target" in roles and "target" not in asked:
        roles["lemma"] = roles.pop("target")  # as in DWUG
    if not roles.keys() & {"offsets", "start"}:
        for column in [roles["text"]] if "text" in asked else range(len(header)):
            if 2 * sum(len(row) > column and find_mark(row[column]) is not None for row in rows) > len(rows):
                return {role: c for role, c in roles.items() if c != column and role != "text"} | {
                    "marked": column
                }
    if "text" not in roles or not roles.keys() & {"offsets", "start", "target", "lemma"}:
        raise _unmapped("target" if "target" not in roles else "left", header)
    return roles


def _unmapped(role: str, header: Sequence[str]) -> InputError:
    return InputError(
        f"No column is recognised as `{role}`. The columns are: {listing(map(show, header), 60)}. "
        f"Name it with the option {role}_column, or name a column of whole passages with text_column.",
        code="unmapped_columns",
        field=f"{role}_column",
        choices=header,
    )
