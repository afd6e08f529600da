"""The lexical samples of Senseval-2, Senseval-3 and SemEval-2013, and those of SemEval-2010."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from senseline.base import InputError
from senseline.corpus._occurrence import Occurrence
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._passages import Parts, at_offsets, by_lemma
from senseline.corpus.readers._xml import has_element, records, text_of

_NOT_SENSES = ("P", "U")  # a proper noun; unassignable
_LANGUAGES = {"english": "en", "spanish": "es", "italian": "it", "catalan": "ca", "swedish": "sv"}
_INSTANCE = re.compile(r"(.+\.[nv])\.\d+")


def _around(parent: Element, inner: Element) -> Parts:
    """The text before, in and after an element at any depth."""
    sides: tuple[list[str], list[str]] = ([], [])

    def walk(element: Element, side: int) -> int:
        if element is inner:
            return 1
        sides[side].append(element.text or "")
        for child in element:
            side = walk(child, side)
            sides[side].append(" " * (child.tag == "wf") + (child.tail or ""))
        return side

    walk(parent, 0)
    return " ".join("".join(sides[0]).split()), text_of(inner), " ".join("".join(sides[1]).split())


def _instance(element: Element, lemma: str, number: int, file: File) -> Occurrence:
    context, given, report = element.find("context"), element.attrib, file.report
    heads = [] if context is None else list(context.iter("head"))
    if context is not None and heads:
        left, target, right = _around(context, heads[0])
        if len(heads) > 1:
            report.note("several_targets", "Where several targets are marked, the first counts", number)
    elif all(re.fullmatch(r"\d{1,9}", given.get(name, "")) for name in ("tokenStart", "tokenEnd")):
        offsets = int(given["tokenStart"]), int(given["tokenEnd"])
        left, target, right = at_offsets(element.text or "", *offsets, number, report, given.get("token", ""))
        lemma = lemma or ".".join(filter(None, map(given.get, ("lemma", "partOfSpeech"))))
    else:
        raise report.error(number, "the instance has no <head> in a <context>.")
    answers = [answer.get("senseid", "") for answer in element.iter("answer")]
    senses = [answer for answer in answers if answer not in _NOT_SENSES]
    if len(senses) > 1:
        report.note(
            "several_labels",
            "Of several answers the first counts; the variable `answers` has them all",
            number,
        )
    elif answers and not senses:
        report.note("unassignable_lines", "Lines whose only answers are P or U are unlabelled", number)
    variables = {name: value for name, value in given.items() if name not in ("id", "lemma")}
    variables |= {"answers": " ".join(answers)} if answers else {}
    return Occurrence(given.get("id", ""), lemma, next(iter(senses), None), left, target, right, variables)


def _read_senseval(file: File) -> Numbered:
    for number, element, ancestors in records(file, "instance".__eq__):
        above = {name: value for ancestor in ancestors for name, value in ancestor.items()}
        file.report.language = _LANGUAGES.get(above.get("lang", "").lower())
        try:
            yield number, _instance(element, above.get("item", ""), number, file)
        except InputError as error:
            file.report.reject(number, error)


def _read_semeval(file: File) -> Iterator[tuple[int, Occurrence]]:
    """Its files are one long line, so places count instances."""
    file.report.language, found = "en", records(file, lambda tag: _INSTANCE.fullmatch(tag) is not None)
    for count, (_, element, _) in enumerate(found, 1):
        lemma, sentence = element.tag.rpartition(".")[0], element.find("TargetSentence")
        before, text, after = ("", text_of(element), "") if sentence is None else _around(element, sentence)
        file.report.unit = "instance"
        try:
            left, target, right = by_lemma(text, lemma, file.language, count, file.report, guess=True)
        except InputError as error:
            file.report.reject(count, error)
        else:
            left, right = f"{before} {left}".strip(), f"{right} {after}".strip()
            yield count, Occurrence(element.tag, lemma, None, left, target, right)


SENSEVAL = Reader(
    name="senseval",
    help="Lexical samples of Senseval-2, Senseval-3 and SemEval-2013.",
    recognises=lambda file: has_element(file, "instance"),
    read=_read_senseval,
    gives_ids=True,
)
SEMEVAL = Reader(
    name="semeval2010",
    help="SemEval-2010 task 14. It marks no targets, so they are found by their lemma.",
    recognises=lambda file: has_element(file, r"[\w-]{1,60}\.[nv]\.\d+"),
    read=_read_semeval,
    gives_ids=True,
)
