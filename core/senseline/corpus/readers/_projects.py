"""Archives whose files make one set of lines: an annotation project's copies, and a DWUG release.

WebAnno and INCEpTION export a document once for each annotator. A release of Diachronic Word Usage Graphs has
data/WORD/uses.csv, and the senses in clusters/opt/WORD.csv.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import PurePosixPath

from senseline.corpus._occurrence import Occurrence, annotator_variable, as_label, composed
from senseline.corpus._report import Report
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._keys import NO_MAJORITY, majority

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


_USES = re.compile(r"(?:(.*)/)?([^/]+)/uses\.[ct]sv")
_SENSES = re.compile(r"(?:.*/)?(?:clusters/(?:.*/)?([^/]+)|labels/([^/]+)/(?:.*/)?labels_senses)\.[ct]sv")
_OTHER_PARTS = re.compile(r"(?:.*/)?(?:judgments\w*\.[ct]sv|(?:clusters|stats)/.*)")


def find_release(names: Sequence[str]) -> dict[str, str]:
    """For each file of uses, that of its clusters, or "". Nothing if the files are no release."""
    uses = [match for match in map(_USES.fullmatch, names) if match]
    if not uses or not any(map(_OTHER_PARTS.fullmatch, names)):
        return {}
    uses = [match for match in uses if (match[1] or "").rpartition("/")[2] == "data"] or uses
    # Of several clusterings, the optimised one; of several majorities of annotators, the laxest.
    ranked = sorted(names, key=lambda name: ("/opt/" not in name, name), reverse=True)
    senses = {composed(match[1] or match[2]): match[0] for match in map(_SENSES.fullmatch, ranked) if match}
    return {match[0]: senses.get(composed(match[2]), "") for match in uses}


def _clusters(file: File) -> dict[str, str]:
    rows = enumerate(
        ([cell.strip('"') for cell in line.rstrip("\r\n").split("\t")] for line in file.lines()), 1
    )
    header = next(rows, (1, list[str]()))[1]
    sense = next((name for name in ("cluster", "label") if name in header), None)
    if sense is None or "identifier" not in header:
        raise file.report.error(1, "expected the columns identifier and cluster, with a tab between them.")
    clusters = {}
    for number, cells in (row for row in rows if any(row[1])):
        if len(cells) < len(header):
            raise file.report.error(number, "expected an identifier and its cluster.")
        clusters[cells[header.index("identifier")].strip()] = cells[header.index(sense)].strip()
    return clusters


def with_clusters(
    lines: Numbered, name: str, peek: Callable[[str], AbstractContextManager[File]], report: Report
) -> Numbered:
    clusters = {}
    if name:
        with peek(name) as file:
            clusters = _clusters(file)
    for place, line in lines:
        cluster = clusters.get(report.given_id(line))
        if cluster is None:
            report.note(
                "uses_without_cluster", "Uses that the release does not cluster are unlabelled", place
            )
        elif cluster == "-1":
            report.note("unassignable_lines", "Uses in DWUG's cluster -1, its noise, are unlabelled", place)
        else:
            line.sense = cluster
        yield place, line
