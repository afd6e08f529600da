"""Several files as one dataset: those of an archive, a folder or an upload."""

import gzip
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, TypeVar

from senseline.base import InputError
from senseline.corpus._report import Report
from senseline.corpus.readers._file import Documents, File, Numbered
from senseline.corpus.readers._foreign import Unreadable
from senseline.corpus.readers._keys import apply_keys
from senseline.corpus.readers._metadata import read_metadata
from senseline.corpus.readers._projects import find_documents, find_release, merged, with_clusters
from senseline.corpus.readers._unpacking import MAX_MEMBERS, MAX_UNPACKED, is_gzip, open_zip, spooled

T = TypeVar("T")

_MOST_KEYS = 20
_SKIPPED = {
    "no_targets": "Files with no targets were skipped",
    "no_texts": "Files with no running text were skipped",
}
_HIDDEN = (".", "__MACOSX", "Thumbs.db", "desktop.ini", "~$")
_OWN_KEY = re.compile(r"(.+?)\.(?:gold\.key|gold|key)\.txt")  # beside its .data.xml, in all-words datasets
_NO_DATA = re.compile(
    r"(?:.*/)?(?:readme|licen[sc]e)(?:\.\w+)?|.*\.(?:dtd|xsd|xslt?|css|js|svg)", re.IGNORECASE
)


@dataclass(frozen=True)
class Member:
    name: str  # with slashes between folders
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]  # a seekable stream


def is_hidden(name: str) -> bool:
    return any(part.startswith(_HIDDEN) for part in PurePosixPath(name).parts)


class _Folder:
    def __init__(self, whole: File, members: Sequence[Member]) -> None:
        if len(members) > MAX_MEMBERS:
            message = f"There are over {MAX_MEMBERS:,} files. Join small ones, or read them in parts."
            raise InputError(message, code="file_too_large", field="file")
        self._whole = whole
        self._members = {member.name: member for member in members if not is_hidden(member.name)}
        self._total, self._done = max(sum(member.size for member in self._members.values()), 1), 0
        self._reports: list[Report] = []
        self._no_targets: InputError | None = None
        self._tables, self._metadata = read_metadata(self._members, self._peek, whole.report)

    def _variables(self, name: str) -> dict[str, str]:
        return {"file": name} | self._metadata.get(name, {})

    @contextmanager
    def _peek(self, name: str) -> Iterator[File]:
        """A member that says nothing to the report."""
        with self._members[name].open() as stream:
            yield File(name, stream, self._whole.options, Report(_prefix=f"{name}, "))

    def _skip(self, names: Sequence[str], message: str = "Files that hold no data were skipped") -> None:
        for name in names:
            self._whole.report.note("files_skipped", message, name)

    def _each(self, name: str, read: Callable[[File], Iterator[T]]) -> Iterator[tuple[int, T]]:
        """What one file holds, with what to add to its places."""
        whole, member, before = self._whole, self._members[name], self._done
        self._done += member.size
        if name in self._tables:
            return
        if _NO_DATA.fullmatch(name) or (name.lower().endswith(".md") and not whole.may_be_prose):
            return self._skip([name])
        report, offset = whole.report.member(name)
        with member.open() as stream:
            file = replace(whole, name=name, stream=stream, report=report, variables=self._variables(name))
            file.on_progress = lambda share: whole.on_progress((before + share * member.size) / self._total)
            if not file.head.strip():
                return self._skip([name])
            try:
                for item in read(file):
                    whole.report.searched = report.searched
                    yield offset, item
            except Unreadable as error:
                self._skip([f"{name} ({error.what})"], "Files that Senseline cannot read were skipped")
            except InputError as error:
                error.args = (str(error) if str(error).startswith(name) else f"{name}: {error}",)
                if error.code not in _SKIPPED:
                    raise
                self._no_targets = error
                self._skip([name], _SKIPPED[error.code])
            file.on_progress(1)
        self._reports.append(report)
        if self._tables and name not in self._metadata and report.searched:
            report.note("metadata_missing", "The table of metadata has no row for some files", name)

    def documents(self, read: Callable[[File], Documents]) -> Documents:
        for name in sorted(self._members):
            yield from (document for _, document in self._each(name, read))


class _Collection(_Folder):
    def __init__(self, whole: File, members: Sequence[Member], read: Callable[[File], Numbered]) -> None:
        super().__init__(whole, members)
        self._read = read

    def read(self) -> Numbered:
        names = sorted(self._members)
        keys = [name for name in names if name.lower().endswith(".key")]
        with ExitStack() as stack:
            opened = {
                name: (name, stack.enter_context(self._members[name].open())) for name in keys[:_MOST_KEYS]
            }
            lines = self._identified(self._documents([name for name in names if name not in opened]))
            gold = next((name for name in opened if len(keys) == 1 or "gold" in name.lower()), "")
            yield from apply_keys(
                lines,
                self._whole.report,
                opened.pop(gold, None),
                list(opened.values()),
                partial=bool(self._whole.forms),
            )
        for shared in ("columns", "encoding", "language", "header"):
            values = [getattr(report, shared) for report in self._reports]
            values = [value for value in values if value or shared != "language"]
            if values and all(value == values[0] for value in values):
                setattr(self._whole.report, shared, values[0])

    def _documents(self, names: list[str]) -> Iterator[tuple[str, Numbered]]:
        """Each document's name and lines."""
        if release := find_release(names):
            used = {name for pair in release.items() for name in pair}
            self._skip(
                [n for n in names if n not in used], "Of a DWUG release, only uses and clusters are read"
            )
            for uses, clusters in release.items():
                yield uses, with_clusters(self._lines(uses), clusters, self._peek, self._whole.report)
            return
        documents, skipped = find_documents(names, self._peek)
        self._skip(skipped, "Of an exported project, only the annotators' and the curator's files are read")
        keys = {f"{match[1]}.data.xml": name for name in names if (match := _OWN_KEY.fullmatch(name))}
        keys = {data: key for data, key in keys.items() if data in self._members}
        others = {
            *skipped,
            *keys.values(),
            *(name for files in documents.values() for name in files.values()),
        }
        for name in (name for name in names if name not in others):
            yield name, self._with_key(name, keys[name]) if name in keys else self._lines(name)
        for name, files in documents.items():
            by_annotator = {who: self._lines(own) for who, own in files.items()}
            yield name, merged(by_annotator, self._whole.report)

    def _with_key(self, name: str, key: str) -> Numbered:
        with self._members[key].open() as stream:
            yield from apply_keys(
                self._lines(name), self._whole.report, (key, stream), [], partial=bool(self._whole.forms)
            )

    def _lines(self, name: str) -> Numbered:
        return ((offset + place, line) for offset, (place, line) in self._each(name, self._read))

    def _identified(self, documents: Iterator[tuple[str, Numbered]]) -> Numbered:
        report, taken, empty = self._whole.report, set[int](), True
        for name, lines in documents:
            ids = []
            for place, line in lines:
                if not line.id.startswith(f"{name}:"):  # as those of running text do
                    ids.append(hash(line.id))
                    if ids[-1] in taken:
                        message = "Ids that an earlier file has too were prefixed with their file's name"
                        report.note("ids_prefixed", message)
                        line.id = f"{name}/{line.id}"
                line.variables, empty = {**self._variables(name), **line.variables}, False
                yield place, line
            taken.update(ids)
        if empty and self._no_targets:
            raise self._no_targets


def read_members(whole: File, members: Sequence[Member], read: Callable[[File], Numbered]) -> Numbered:
    return _Collection(whole, members, read).read()


def member_documents(whole: File, members: Sequence[Member], read: Callable[[File], Documents]) -> Documents:
    return _Folder(whole, members).documents(read)


def read_archive(
    file: File,
    read: Callable[[File], Iterator[T]],
    read_all: Callable[[File, Sequence[Member], Callable[[File], Iterator[T]]], Iterator[T]],
) -> Iterator[T]:
    if is_gzip(file):
        file.stream.seek(0)
        with spooled(lambda: gzip.GzipFile(fileobj=file.stream, mode="rb"), file.unpacked["gzip"]) as stream:
            file.unpacked["gzip"] += stream.tell()
            yield from read(replace(file, name=file.name.removesuffix(".gz"), stream=stream))
        return
    archive, file.report.format = open_zip(file, MAX_UNPACKED), "zip"
    members = [
        Member(
            item.filename.replace("\\", "/"), item.file_size, partial(spooled, partial(archive.open, item))
        )
        for item in archive.infolist()
        if not item.filename.endswith(("/", "\\"))
    ]
    yield from read_all(file, members, read)
