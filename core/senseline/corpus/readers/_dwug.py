"""A release of Diachronic Word Usage Graphs: data/WORD/uses.csv, and the senses in clusters/opt/WORD.csv."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from senseline.corpus._occurrence import composed
from senseline.corpus._report import Report
from senseline.corpus.readers._file import File, Numbered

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
