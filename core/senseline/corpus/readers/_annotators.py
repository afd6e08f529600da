"""WebAnno and INCEpTION export a document once for each annotator. The copies make one set of lines."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import PurePosixPath

from senseline.corpus._occurrence import Occurrence, annotator_variable, as_label
from senseline.corpus._report import Report
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._majority import NO_MAJORITY, majority

_CURATOR = "CURATION_USER"
_IN_PROJECT = re.compile(r"(?:.*/)?(?:annotation|curation)/([^/]+)/(?!INITIAL_CAS\.)[^/]+")


def _text_digest(file: File) -> bytes | None:
    if not file.head.lstrip(b"\xef\xbb\xbf").startswith(b"#FORMAT=WebAnno TSV 3"):
        return None
    digest = hashlib.blake2b()
    for line in file.lines():
        digest.update(line.rstrip().encode() if line.startswith("#Text=") else b"")
    return digest.digest()


def find_documents(
    names: Sequence[str], peek: Callable[[str], AbstractContextManager[File]]
) -> tuple[dict[str, dict[str, str]], list[str]]:
    """For each document its files by annotator; and the other files of an exported project."""
    copies, project = defaultdict[object, list[str]](list), dict[str, dict[str, str]]()
    for name in (name for name in names if name.lower().endswith(".tsv")):
        with peek(name) as file:
            digest = _text_digest(file)
        if digest and (match := _IN_PROJECT.fullmatch(name)):
            project.setdefault(match[1], {})[PurePosixPath(name).stem] = name
        elif digest:
            copies[digest].append(name)
    if project:
        used = {name for files in project.values() for name in files.values()}
        return project, [name for name in names if name not in used]
    documents = {}
    for files in (files for files in copies.values() if len(files) > 1):
        paths = list(map(PurePosixPath, files))
        # The annotator is the file's name (doc/anna.tsv), or else its folder (anna/doc.tsv).
        whos = [path.stem for path in paths]
        whos = whos if len(set(whos)) == len(whos) else [str(path.parent) for path in paths]
        documents[files[0]] = dict(zip(whos, files, strict=True))
    return documents, []


def merged(by_annotator: Mapping[str, Numbered], report: Report) -> Numbered:
    """Each annotator becomes a variable. The sense is the curator's, or else the majority's."""
    lines: dict[str, tuple[int, Occurrence]] = {}
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    for who, own in by_annotator.items():
        for place, line in own:
            lines.setdefault(line.id, (place, line))
            labels[line.id][who] = as_label(line.sense) or ""
    for id_ in sorted(lines, key=lambda id_: [int(number) for number in re.findall(r"\d+", id_)]):
        (place, line), given = lines[id_], labels[id_]
        line.variables = {**line.variables, **{annotator_variable(who): x for who, x in given.items() if x}}
        line.sense = (given.get(_CURATOR) or None) if _CURATOR in by_annotator else majority(given.values())
        if line.sense is None and any(given.values()):
            uncurated = "Spans that the curator did not keep are unlabelled"
            report.note("no_majority", uncurated if _CURATOR in by_annotator else NO_MAJORITY, place)
        yield place, line
