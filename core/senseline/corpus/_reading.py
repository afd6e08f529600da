"""Open a file or a JSON document as a stream of checked occurrences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any

from senseline.base import InputError, Option, parse_options
from senseline.corpus._info import DatasetInfo
from senseline.corpus._languages import parse_language
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._report import Report
from senseline.corpus._validation import Validator
from senseline.corpus.readers import READERS, File, Numbered, apply_keys, by_majority, read, read_document

NamedStream = tuple[str, IO[bytes]]  # a file's name, and its content, which must be seekable

COMMON_OPTIONS = (
    Option("name", str, None, "The default is the file's name."),
    Option("language", str, None, "An ISO 639 code such as pl or en. It selects the lemmatiser."),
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
    *{option.name: option for reader in READERS.values() for option in reader.options}.values(),
)


class Reading:
    """Iterate once for the occurrences; `info()` is complete after that."""

    def __init__(
        self, numbered: Numbered, report: Report, options: Mapping[str, Any], fallback_name: str
    ) -> None:
        self.report, self._numbered, self._validator = (
            report,
            numbered,
            Validator(report, deduplicate=options.get("deduplicate", False)),
        )
        self._name, self._fallback_name = options.get("name"), fallback_name
        self._language = parse_language(options.get("language"))

    def __iter__(self) -> Iterator[Occurrence]:
        return self._validator.check(self._numbered)

    def info(self) -> DatasetInfo:
        name = self._name or self.report.name or self._fallback_name
        return self._validator.info(name, self._language or self.report.language)


def open_document(document: Any) -> Reading:
    report = Report()
    return Reading(read_document(document, report), report, {}, "dataset")


def open_file(
    source: NamedStream,
    options: Mapping[str, Any],
    *,
    key: NamedStream | None = None,
    labels: Sequence[NamedStream] = (),
) -> Reading:
    values = parse_options(UPLOAD_OPTIONS, options)
    report = Report(skip_bad_rows=values["skip_bad_rows"])
    file = File(*source, values, report)
    if not file.head:
        raise InputError("The file is empty.", code="empty_dataset", field="file")
    numbered = apply_keys(read(file), report, key, labels)
    if values["majority"]:
        numbered = by_majority(numbered, report, [name.strip() for name in values["majority"].split(",")])
    return Reading(numbered, report, values, PurePath(source[0]).stem.replace("\0", "") or "dataset")


@contextmanager
def open_path(
    path: str | PathLike[str],
    options: Mapping[str, Any],
    key: str | PathLike[str] | None,
    labels: Iterable[str | PathLike[str]],
) -> Iterator[Reading]:
    with ExitStack() as stack:

        def opened(name: str | PathLike[str]) -> NamedStream:
            return Path(name).name, stack.enter_context(Path(name).open("rb"))

        yield open_file(
            opened(path), options, key=opened(key) if key else None, labels=list(map(opened, labels))
        )
