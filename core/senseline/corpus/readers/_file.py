"""The file that a reader is handed, and what a reader declares."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import IO, Any, cast

import chardet

from senseline.base import InputError, Method, show
from senseline.corpus._analysers import get_analyser
from senseline.corpus._documents import Document
from senseline.corpus._forms import Forms
from senseline.corpus._languages import parse_language
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._report import Report

# Each occurrence with the number of its line, row or item.
Numbered = Iterator[tuple[int, Occurrence]]
Documents = Iterator[Document]

_FENCE = re.compile(r"```\w*\s*")
_EXAMINED = 2_000_000  # bytes
_LEAD = 1 << 10  # bytes
_WIDE_OR_ESCAPED = re.compile(rb"[\0\x1b]")  # as UTF-16 and ISO-2022 are, in which every byte counts
_SUPERSETS = {"ascii": "utf-8", "utf-8-sig": "utf-8", "iso8859-1": "cp1252"}  # for the rest of the file
_MAX_FILE_LINE = 64 << 20
_MAX_BLANK = 2_000_000  # lines, which is more than a spreadsheet has


@dataclass
class File:
    name: str
    stream: IO[bytes]
    options: Mapping[str, Any]
    report: Report
    forms: Forms = field(default_factory=lambda: Forms(None, None))  # of the option `lemmas`
    on_progress: Callable[[float], None] = lambda share: None
    unpacked: Counter[str] = field(default_factory=Counter)  # bytes so far, in all files of the upload
    as_texts: bool = False  # its documents are wanted, and no lines
    variables: Mapping[str, str] = field(default_factory=dict)  # what is known of it from outside

    @property
    def may_be_prose(self) -> bool:
        return self.as_texts or bool(self.forms)

    @property
    def is_markdown(self) -> bool:
        return self.name.lower().endswith((".md", ".markdown"))

    @cached_property
    def size(self) -> int:
        here = self.stream.tell()
        size = self.stream.seek(0, io.SEEK_END)
        self.stream.seek(here)
        return size

    def show_progress(self) -> None:
        self.on_progress(self.stream.tell() / max(self.size, 1))

    def lemma_forms(self) -> Forms:
        """Once the reader knows the language."""
        self.forms.use_language(self.language or self.forms.language)
        return self.forms

    @cached_property
    def head(self) -> bytes:
        self.stream.seek(0)
        return self.stream.read(1 << 16)

    def lemma_of(self, target: str) -> str:
        return get_analyser("auto", self.language).base_form(target) or target.strip()

    @property
    def language(self) -> str | None:
        return parse_language(self.options.get("language")) or self.report.language

    @cached_property
    def encoding(self) -> str:
        given = self.options.get("encoding")
        if given:
            try:
                io.TextIOWrapper(io.BytesIO(), given)
            except (LookupError, ValueError):
                raise InputError(
                    f"Unknown encoding {show(given)}. Try utf-8 or cp1250.", field="encoding"
                ) from None
            self.report.encoding = codecs.lookup(given).name
            return self.report.encoding
        if not (found := self.detected["encoding"]):
            message = "The file is not text in a known encoding. Set `encoding`, or save it as UTF-8."
            raise InputError(message, code="unreadable_file", field="file")
        name = self.report.encoding = _SUPERSETS.get(name := codecs.lookup(found).name, name)
        if not name.startswith("utf"):
            self.report.note(
                "encoding_detected",
                f"The encoding was detected as {name}; if accented letters look wrong, set `encoding`",
            )
        return name

    @cached_property
    def detected(self) -> chardet.DetectionDict:
        """The encoding, which is None for what is no text, and the media type."""
        sample = self._telling_bytes().replace(b"\f", b"\n")  # chardet takes a page break for no ASCII
        return chardet.detect(sample, max_bytes=_EXAMINED, compat_names=False)

    def _telling_bytes(self) -> bytes:
        """The start, without the ASCII that follows it, since chardet weighs only early bytes."""
        first = 0
        if not _WIDE_OR_ESCAPED.search(self.head[:_LEAD]):
            self.stream.seek(0)
            blocks = iter(partial(self.stream.read, _LEAD), b"")
            first = next((n * _LEAD for n, block in enumerate(blocks) if not block.isascii()), 0)
        self.stream.seek(0)
        start = self.stream.read(_LEAD)
        self.stream.seek(max(first, len(start)))
        # The byte after those examined tells chardet that the last character may be cut.
        return start + self.stream.read(_EXAMINED + 1 - len(start))

    def lines(self, piece: int = _MAX_FILE_LINE, *, fences: bool = False) -> Iterator[str]:
        """The lines from the start, with their ends, in pieces of at most `piece`. One pass at a time."""
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        self.stream.seek(0)
        text = io.TextIOWrapper(cast(IO[bytes], _KeepOpen(self.stream)), encoding, newline="")
        blank = 0
        try:
            for number, line in enumerate(iter(partial(text.readline, piece), ""), 1):
                if line.isspace() and (blank := blank + 1) > _MAX_BLANK + 9 * (number - blank):
                    message = f"{self.name} is over {_MAX_BLANK:,} blank lines, and little else. Remove them."
                    raise InputError(message, code="file_too_large", line=number)
                if len(line) == _MAX_FILE_LINE:
                    message = f"Line {number} is over {_MAX_FILE_LINE:,} characters long."
                    raise InputError(message, code="line_too_long", line=number)
                if line.startswith("```") and not fences and _FENCE.fullmatch(line):
                    line = "\n"  # text that was copied from Markdown
                yield line
        except UnicodeError as error:
            near = (
                f" near {error.object[max(error.start - 30, 0) : error.end + 10]!r}"
                if isinstance(error, UnicodeDecodeError)
                else ""
            )
            message = f"{self.name} is not valid {self.encoding}{near}. Set `encoding`, or save it as UTF-8."
            raise InputError(message, code="wrong_encoding", field="encoding") from None

    @cached_property
    def is_zip(self) -> bool:
        return self.head.startswith((b"PK\x03\x04", b"PK\x05\x06"))

    @cached_property
    def is_old_office(self) -> bool:
        return self.head.startswith(b"\xd0\xcf\x11\xe0")

    @cached_property
    def start(self) -> str:
        """The first many characters that are not white space, for recognising a format."""
        text = self.head.decode(self.encoding, errors="ignore").lstrip("\ufeff \t\r\n")
        return text[fence.end() :] if (fence := _FENCE.match(text)) else text

    @cached_property
    def first_lines(self) -> list[str]:
        """Those of `start` that are not empty. The last may be cut short."""
        return [line for line in re.split("[\r\n]+", self.start) if line.strip()][:200]


class _KeepOpen(io.RawIOBase):
    """A text wrapper closes its stream when it is dropped, and a file is read more than once."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.read = stream.read  # type: ignore[method-assign]

    def readable(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Reader(Method):
    recognises: Callable[[File], bool]
    read: Callable[[File], Numbered]
    documents: Callable[[File], Documents] | None = None  # if it can hold running text
    gives_ids: bool = False  # they come from the file, and may repeat
