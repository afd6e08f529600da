"""The text export of COSMAS II. It has KWIC lines, fuller passages ("Belege"), or the same hits as both."""

import re
from collections.abc import Iterator

from senseline.corpus._occurrence import Occurrence
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._markup import without_entities
from senseline.corpus.readers._one_word import GROUP, with_lemmas

_HIT = re.compile(r"<B>([^<>]*(?:</>\s*<B>[^<>]*)*)</>")
_MARK = re.compile("<B>|</>")
_SECTION = re.compile(r"(KWIC|Belege)(?: \(.*\))?\s*")
_SIGLE = r"[A-ZÄÖÜ][\w-]*/[\w-]+\.\d+"  # of a text, such as A97/APR.01173
_SOURCE_BEFORE = re.compile(rf"({_SIGLE})\b\s*(.*)")
_SOURCE_AFTER = re.compile(rf"\(({_SIGLE})\b\s*(.*)\)\s*$")
_KWIC_SIGLE = re.compile(rf"({_SIGLE}|\w+/\w+/\d+|[A-ZÄÖÜ]{{1,6}}\d\d|[A-ZÄÖÜ]{{3}})\s")
_DATE = re.compile(r"\b\d\d\.\d\d\.(\d{4})\b")
_LONGEST = 200  # lines of one passage

Found = Iterator[tuple[int, str, dict[str, str]]]  # a line's number, a text with a hit, and its variables


def _section(file: File, wanted: str) -> Iterator[tuple[int, str]]:
    """What follows a section's heading and the rule under it."""
    name, inside = "KWIC", True
    for number, line in enumerate(file.lines(), 1):
        if heading := _SECTION.fullmatch(line):
            name, inside = heading[1], False
        elif line.startswith("_____"):
            inside = True
        elif name == wanted and (inside or "<B>" in line):
            yield number, line.rstrip()


def _kwic(file: File) -> Found:
    for number, line in _section(file, "KWIC"):
        if "<B>" in line:
            sigle = _KWIC_SIGLE.match(line)
            yield number, line[sigle.end() if sigle else 0 :], {"sigle": sigle[1]} if sigle else {}


def _source(match: re.Match[str]) -> dict[str, str]:
    date = _DATE.search(match[2])
    return {"sigle": match[1], "source": without_entities(match[2])} | ({"year": date[1]} if date else {})


def _passages(file: File) -> Found:
    """A source stands before or after each passage. Without sources, empty lines part them."""
    sourced = any(
        _SOURCE_BEFORE.match(line) or _SOURCE_AFTER.search(line) for _, line in _section(file, "Belege")
    )
    held: list[tuple[int, str]] = []
    variables: dict[str, str] = {}

    def finished() -> Found:
        if numbers := [number for number, line in held if "<B>" in line]:
            yield numbers[0], " ".join(line for _, line in held), variables
        held.clear()

    for number, line in _section(file, "Belege"):
        if after := _SOURCE_AFTER.search(line):
            held.append((number, line[: after.start()]))
            variables = _source(after)
            yield from finished()
            variables = {}
        elif before := _SOURCE_BEFORE.match(line):
            yield from finished()
            variables = _source(before)
        elif (not line and not sourced) or len(held) == _LONGEST:
            yield from finished()
        if not after and not before:
            held.append((number, line))
    yield from finished()


def _lines(file: File) -> Numbered:
    n_kwic, n_passages = (sum(1 for _ in found(file)) for found in (_kwic, _passages))
    if n_kwic and n_passages:
        taken = "passages" if n_passages >= n_kwic else "KWIC lines"
        message = f"The export has {n_kwic:,} KWIC lines and {n_passages:,} passages; the {taken} were read"
        file.report.note("section_chosen", message)
    for count, (number, text, variables) in enumerate(
        (_passages if n_passages >= n_kwic else _kwic)(file), 1
    ):
        if (hit := _HIT.search(text)) is None:
            file.report.reject(number, file.report.error(number, "<B> has no </> after it."))
            continue
        if "<B>" in text[hit.end() :]:
            file.report.note("several_targets", "Where several targets are marked, the first counts", number)
        # The mark takes in the punctuation that touches the word.
        inner = _MARK.sub("", hit[1])
        word = re.search(r"\w(?:.*\w)?", inner) or re.compile(".*").search(inner)
        assert word
        parts = (
            text[: hit.start()] + inner[: word.start()],
            word[0],
            inner[word.end() :] + text[hit.end() :],
        )
        left, target, right = (" ".join(without_entities(_MARK.sub("", part)).split()) for part in parts)
        yield number, Occurrence(str(count), "", None, left, target, right, variables)


def _read(file: File) -> Numbered:
    file.report.language = "de"
    return with_lemmas(_lines(file), file)


def _recognises(file: File) -> bool:
    headed = any(_SECTION.fullmatch(line) or line.startswith("COSMAS II") for line in file.first_lines[:30])
    hits = [line for line in file.first_lines if _HIT.search(line)]
    return (headed and ("COSMAS II-" in file.start[:500] or bool(hits))) or (
        bool(hits) and all(_KWIC_SIGLE.match(line) and line.count("\t") < 2 for line in hits)
    )


COSMAS = Reader(
    name="cosmas",
    help="The text export of COSMAS II: its passages, or else its KWIC lines.",
    options=(GROUP,),
    recognises=_recognises,
    read=_read,
)
