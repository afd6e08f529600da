"""Open a file or a JSON document as a stream of checked occurrences."""

import hashlib
import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any

from senseline.base import InputError, Option, parse_options, show
from senseline.corpus._documents import Document
from senseline.corpus._forms import Forms
from senseline.corpus._info import DatasetInfo
from senseline.corpus._languages import parse_language
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._report import Report
from senseline.corpus._validation import Validator
from senseline.corpus.readers import (
    READERS,
    SAMPLE_OPTIONS,
    Documents,
    File,
    Member,
    Numbered,
    apply_keys,
    by_majority,
    checked_for_lemmas,
    documents_in,
    is_hidden,
    member_documents,
    of_lemmas,
    read,
    read_document,
    read_members,
    sampled,
)

NamedStream = tuple[str, IO[bytes]]  # a file's name, and its content, which must be seekable

COMMON_OPTIONS = (
    Option("name", str, None, "The default is the file's name."),
    Option(
        "language", str, None, "A name or an ISO 639 code, such as English or en. It selects the lemmatiser."
    ),
    Option("encoding", str, None, "Such as utf-8, cp1250 or iso-8859-2. Detected if left out."),
)
UPLOAD_OPTIONS = (
    *COMMON_OPTIONS,
    Option("format", str, None, "Recognised from the content if left out.", choices=tuple(READERS)),
    Option(
        "majority",
        str,
        None,
        "Variables, separated by commas. The sense is the label that most of them give.",
    ),
    Option("deduplicate", bool, False, "Keep only the first of identical lines."),
    Option(
        "skip_bad_rows", bool, False, "Leave out faulty rows, with a warning, in place of refusing the file."
    ),
    *SAMPLE_OPTIONS,
    *{option.name: option for reader in READERS.values() for option in reader.options}.values(),
)
_OF_TEXTS = (
    "name",
    "language",
    "encoding",
    "format",
    "text_column",
    "header",
    "delimiter",
    "quoting",
    "sheet",
)
TEXTS_OPTIONS = tuple(option for option in UPLOAD_OPTIONS if option.name in (*_OF_TEXTS, "skip_bad_rows"))


class Reading:
    """Iterate once for the occurrences; `info()` is complete after that.

    `on_progress` is called meanwhile with the share of the file that has been read.
    """

    def __init__(
        self,
        numbered: Numbered,
        report: Report,
        options: Mapping[str, Any],
        fallback_name: str,
        forms: Forms | None = None,
    ) -> None:
        self.report, self._numbered, self._forms = report, numbered, forms
        self._validator = Validator(report, deduplicate=options.get("deduplicate", False))
        self._name, self._fallback_name = options.get("name"), fallback_name
        self._language = parse_language(options.get("language"))
        self.on_progress: Callable[[float], None] = lambda share: None
        self.upload: dict[str, Any] = {}

    def __iter__(self) -> Iterator[Occurrence]:
        return self._validator.check(self._numbered)

    def info(self) -> DatasetInfo:
        name = self._name or self.report.name or self._fallback_name
        info = self._validator.info(name, self._language or self.report.language)
        if self.report.sizes.n_lines == info.n_occurrences:  # no line was dropped, or came from elsewhere
            info = replace(info, sizes=self.report.sizes.complete())
        return replace(info, upload=self.upload, forms=self._forms.counts() if self._forms else [])


def open_document(document: Any) -> Reading:
    report = Report()
    return Reading(read_document(document, report), report, {}, "dataset")


def _checksum(file: NamedStream) -> dict[str, str]:
    name, stream = file
    stream.seek(0)
    digest = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    stream.seek(0)
    return {"name": PurePath(name).name.replace("\0", "").encode(errors="replace").decode(), "sha256": digest}


def _open(
    source: NamedStream,
    options: Mapping[str, Any],
    key: NamedStream | None,
    labels: Sequence[NamedStream],
    members: Sequence[Member] | None = None,
) -> Reading:
    values = parse_options(UPLOAD_OPTIONS, options)
    report, forms = Report(skip_bad_rows=values["skip_bad_rows"]), Forms(values["lemmas"], values["forms"])
    file = File(*source, values, report, forms, lambda share: reading.on_progress(min(share, 1.0)))
    checksums = {
        "file": None if members else _checksum(source),
        "key": key and _checksum(key),
        "labels": list(map(_checksum, labels)),
    }
    if members is not None:
        report.format, numbered = "folder", read_members(file, members, partial(read, depth=1))
    elif file.head:
        numbered = read(file)
    else:
        raise InputError("The file is empty.", code="empty_dataset", field="file")
    reading: Reading = checked_reading(numbered, file, key, labels)
    reading.upload |= checksums
    return reading


def checked_reading(
    numbered: Numbered, file: File, key: NamedStream | None = None, labels: Sequence[NamedStream] = ()
) -> Reading:
    """With the options that apply to every format."""
    values, report, forms = file.options, file.report, file.forms
    if forms:
        numbered = checked_for_lemmas(of_lemmas(numbered, file), file)
    numbered = apply_keys(numbered, report, key, labels, partial=bool(forms))
    if values["majority"]:
        numbered = by_majority(numbered, report, [name.strip() for name in values["majority"].split(",")])
    if values["sample"]:
        numbered = sampled(numbered, file)
    reading = Reading(
        numbered, report, values, PurePath(file.name).stem.replace("\0", "") or "dataset", forms
    )
    reading.upload["options"] = {
        x.name: values[x.name] for x in UPLOAD_OPTIONS if values[x.name] != x.default
    }
    return reading


def _lent(stream: IO[bytes]) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(stream)


def _binary(path: Path) -> IO[bytes]:
    return path.open("rb")


def open_file(
    source: NamedStream,
    options: Mapping[str, Any],
    *,
    key: NamedStream | None = None,
    labels: Sequence[NamedStream] = (),
    more: Sequence[NamedStream] = (),
) -> Reading:
    """With `more` files, all are read as a folder's."""
    source, members = _together(source, more)
    return _open(source, options, key, labels, members)


def _together(source: NamedStream, more: Sequence[NamedStream]) -> tuple[NamedStream, list[Member] | None]:
    if not more:
        return source, None
    members: dict[str, Member] = {}
    for name, stream in (source, *more):
        if name in members:
            raise InputError(f"Two files are named {show(name)}. Rename one.", field="file")
        members[name] = Member(name, stream.seek(0, io.SEEK_END), partial(_lent, stream))
    return (PurePath(source[0]).parts[0] if source[0] else "", io.BytesIO()), list(members.values())


def files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file that is not hidden, at any depth, with its name from the folder on."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for path in (Path(parent, name) for name in sorted(names) if not is_hidden(name)):
            if path.is_file():
                yield path.relative_to(folder).as_posix().encode(errors="replace").decode(), path


@contextmanager
def _at(path: Path) -> Iterator[tuple[NamedStream, list[Member] | None]]:
    if path.is_dir():
        members = [Member(name, own.stat().st_size, partial(_binary, own)) for name, own in files_in(path)]
        yield (path.resolve().name, io.BytesIO()), members
    else:
        with path.open("rb") as stream:
            yield (path.name, stream), None


@contextmanager
def open_path(
    path: str | PathLike[str],
    options: Mapping[str, Any],
    key: str | PathLike[str] | None,
    labels: Iterable[str | PathLike[str]],
) -> Iterator[Reading]:
    """A file or a folder."""
    with ExitStack() as stack:

        def opened(name: str | PathLike[str]) -> NamedStream:
            return Path(name).name, stack.enter_context(Path(name).open("rb"))

        source, members = stack.enter_context(_at(Path(path)))
        yield _open(source, options, opened(key) if key else None, list(map(opened, labels)), members)


class Texts:
    """Iterate once for the documents; `report` and `language` are complete after that."""

    def __init__(
        self, source: NamedStream, members: Sequence[Member] | None, options: Mapping[str, Any]
    ) -> None:
        values = parse_options(UPLOAD_OPTIONS, {}) | parse_options(TEXTS_OPTIONS, options)
        self.report = Report(skip_bad_rows=values["skip_bad_rows"])
        self.name: str = values["name"] or PurePath(source[0]).name.partition(".")[0].replace("\0", "")
        self.language = parse_language(values["language"])
        self.on_progress: Callable[[float], None] = lambda share: None
        self._members = members
        self._file = File(*source, values, self.report, as_texts=True)
        self._file.on_progress = lambda share: self.on_progress(min(share, 1.0))

    def _documents(self) -> Documents:
        if self._members is None:
            return documents_in(self._file) if self._file.head else iter(())
        self.report.format = "folder"
        return member_documents(self._file, self._members, partial(documents_in, depth=1))

    def __iter__(self) -> Iterator[Document]:
        empty = True
        for document in self._documents():
            self.language, empty = self.language or document.language, False
            yield document
        if self.report.has_faults:
            raise self.report.refusal()
        if empty:
            message = " ".join(["There is no text in the data.", *self.report.warnings()[:2]])
            raise InputError(message, code="empty_dataset", field="file")


def open_texts(source: NamedStream, options: Mapping[str, Any], more: Sequence[NamedStream] = ()) -> Texts:
    """With `more` files, all are read as a folder's."""
    return Texts(*_together(source, more), options)


@contextmanager
def open_texts_at(path: str | PathLike[str], options: Mapping[str, Any]) -> Iterator[Texts]:
    """A file or a folder."""
    with _at(Path(path)) as (source, members):
        yield Texts(source, members, options)
