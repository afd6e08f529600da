"""Markup to lines of running text. A parser calls a `Flow` for each tag and text, so no tree is built."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from senseline.base import InputError
from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._paragraphs import CONTROL, ENDS_SENTENCE, HYPHENS, Line
from senseline.corpus.readers._running_text import in_file

# A `note` waits for the end of its paragraph. An element of unknown role is `either` a block or inline.
Role = Literal["block", "inline", "line", "note", "skipped", "raised", "either"]

_MAX_DEPTH = 10_000  # old web pages never close some tags
_LONGEST_FIELD = 500  # characters
_RAISED = str.maketrans("0123456789abcdefivx", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠⁱᵛˣ")
_NOTE_MARK = re.compile(r"[\W\d]*+(?:[a-f]|[ivx]+)?[\W\d]*")


def roles(**names: str) -> dict[str, Role]:
    return {name: role for role, own in names.items() for name in own.split()}  # type: ignore[misc]


def raised(text: str) -> str:
    """A note's mark must not become part of the word before it."""
    return text.translate(_RAISED) if _NOTE_MARK.fullmatch(text) else text


@dataclass(eq=False)
class Text:
    """One of the texts of a file."""

    number: int = 1
    variables: dict[str, str] = field(default_factory=dict)


@dataclass
class _Paragraph:
    number: int = 0  # until it has text
    is_mid_sentence: bool = False  # at the end of its last line
    line: list[str] = field(default_factory=list)
    notes: list[tuple[Text, Line]] = field(default_factory=list)


class Flow:
    """A subclass gives the elements of one vocabulary their roles."""

    keeps_empty_lines = False  # as ends of paragraphs

    def __init__(self) -> None:
        self.text, self.place = Text(), dict[str, str]()
        self.path: list[str] = []  # the names of the open elements
        self.ready: list[tuple[Text, Line]] = []
        self._roles: list[Role] = []
        self._paragraphs = [_Paragraph()]  # and those of the notes within it
        self._count = self._skipped = 0
        self._may_end = self._after_tag = False
        self._field: tuple[int, str, list[str]] | None = None

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        raise NotImplementedError

    @property
    def parent(self) -> str:
        return "".join(self.path[-2:-1])

    @property
    def is_skipping(self) -> bool:
        return self._skipped > 0

    @property
    def is_amid_text(self) -> bool:
        paragraph = self._paragraphs[-1]
        return not self._may_end and (paragraph.is_mid_sentence or any(map(str.strip, paragraph.line[-9:])))

    def describe(self, name: str, value: str) -> None:
        """The first value of a variable counts."""
        if value := " ".join(value.split())[:_LONGEST_FIELD]:
            self.text.variables.setdefault(name, value)

    def collect(self, name: str) -> Role:
        """The element's text is a variable."""
        self._field = self._field or (len(self.path), name, [])
        return "skipped"

    def next_text(self) -> None:
        self.end_paragraph()
        if self._count:
            self.text, self.place, self._count = Text(self.text.number + 1), {}, 0
        else:
            self.text.variables.clear()

    def move(self, name: str, value: str) -> None:
        """What follows has another place, such as the next page."""
        self.end_line()
        self.place = {**self.place, name: value[:_LONGEST_FIELD]}

    def write(self, text: str) -> None:
        if not self._skipped:
            self._paragraphs[-1].line.append(text)

    def space(self) -> None:
        """Between words that follow each other with nothing between their tags."""
        if self._after_tag and "".join(self._paragraphs[-1].line[-1:])[-1:] not in "(['’":
            self.write(" ")

    def break_word(self) -> None:
        """The line ends amid a word."""
        if self._skipped:
            return
        if line := "".join(self._paragraphs[-1].line).rstrip():
            self._paragraphs[-1].line = [line.rstrip(HYPHENS) + "\xad"]
        elif (lines := self._out) and (last := lines[-1][1]).text:
            lines[-1] = self.text, last._replace(text=last.text.rstrip(HYPHENS) + "\xad")

    @property
    def _out(self) -> list[tuple[Text, Line]]:
        return self._paragraphs[0].notes if self._paragraphs[1:] else self.ready

    def emit(self, line: Line) -> None:
        self._out.append((self.text, line))

    def end_line(self) -> bool:
        """Whether it had text."""
        paragraph = self._paragraphs[-1]
        text, paragraph.line = " ".join(CONTROL.sub(" ", "".join(paragraph.line)).split()), []
        if text:
            self._count += not paragraph.number
            paragraph.number = paragraph.number or self._count
            paragraph.is_mid_sentence = not ENDS_SENTENCE.search(text[-20:])
            self.emit(Line(paragraph.number, text, self.place))
        return bool(text)

    def end_paragraph(self) -> None:
        self.end_line()
        paragraph, self._may_end = self._paragraphs[-1], False
        if paragraph.number:
            self.emit(Line(paragraph.number, ""))
        self.ready += paragraph.notes
        self._paragraphs[-1] = _Paragraph()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.path) > _MAX_DEPTH:
            raise InputError(f"Its elements nest over {_MAX_DEPTH:,} deep.", code="invalid_xml", field="file")
        self.path.append(tag.rpartition("}")[2])
        role, self._after_tag = self.role(self.path[-1], attributes), True
        if self._skipped or role == "skipped":
            role, self._skipped = "skipped", self._skipped + 1
        elif role == "either" and self.is_amid_text:
            role = "inline"
        elif role == "note":
            self._paragraphs.append(_Paragraph())
        elif role in ("block", "either"):
            self.end_paragraph()
        elif role == "line":
            self.end_line()
        self._roles.append(role)

    def end(self, tag: str) -> None:
        if self._field and self._field[0] == len(self.path):
            self.describe(self._field[1], "".join(self._field[2]))
            self._field = None
        self.path.pop()
        role, self._after_tag = self._roles.pop(), True
        if role == "skipped":
            self._skipped -= 1
        elif role in ("block", "note"):
            self.end_paragraph()
            del self._paragraphs[len(self._paragraphs) - (role == "note") :]
        elif role == "line":
            self.end_line()
        elif role == "either":
            self._may_end = True  # unless text follows it

    def data(self, text: str) -> None:
        if self._field and len(self._field[2]) < _LONGEST_FIELD:
            self._field[2].append(text)
        if self._skipped:
            return
        self._may_end &= text.isspace()
        first, *others = (raised(text) if "raised" in self._roles[-3:] else text).split("\n")
        self.write(first)
        for line in others:
            if not self.end_line() and self.keeps_empty_lines and not self._after_tag:
                self.end_paragraph()
            self.write(line)
            self._after_tag = False
        self._after_tag &= text.isspace()

    def close(self) -> None:
        self.end_paragraph()


def documents(file: File, flow: Flow, steps: Iterable[object]) -> Documents:
    """`steps` feeds the flow a little at a time."""

    def lines() -> Iterator[tuple[Text, Line]]:
        for _ in steps:
            ready, flow.ready = flow.ready[:-1], flow.ready[-1:]  # the next tag may mend the last
            yield from ready
        flow.close()
        yield from flow.ready

    file.report.unit = "paragraph"
    for text, own in groupby(lines(), key=lambda item: item[0]):
        name = file.name if text.number == 1 else f"{file.name}:{text.number}"
        yield from in_file(file, (line for _, line in own), "paragraph", text.variables, name=name)
