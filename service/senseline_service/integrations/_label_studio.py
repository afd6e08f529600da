"""Label Studio's labelling configs, tasks and results. It counts offsets in code points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from senseline.base import InputError, Item, from_xml_name, parse_xml, storable, xml_name
from senseline.corpus import Occurrence, composed, parse_sense, parse_text, plain_chunks
from senseline.corpus.readers import find_mark, labelled_results, read_span
from senseline.export import label_result
from senseline.tagging import MAX_TARGETS, Lexicon, line_at

_OWN_FIELDS = ("lemma", "left", "target", "right")


@dataclass(frozen=True)
class Control:
    """The part of a config that takes a sense."""

    name: str = "label"
    kind: str = "labels"  # or choices
    to_name: str = "text"
    field: str = "text"  # of a task's data
    allowed: Mapping[str, str] | None = None  # from each value and alias to what a result holds
    listed_in: str = ""  # the field of a task's data that lists more values

    def sense_of(self, label: str | None) -> str | None:
        """A result holds a label's alias, if it has one."""
        name = next((name for name, held in (self.allowed or {}).items() if held == label), label)
        return name and from_xml_name(name)


@dataclass(frozen=True)
class Target:
    line: Occurrence  # its id is the one that the task names, if the task is this one line
    start: int  # in the control's field
    end: int


def read_config(config: str) -> Control:
    """Of several controls, the one named `sense` or `label`, or else the first."""
    root = parse_xml(config, "label_config")
    texts = {e.get("name"): e.get("value", "") for e in root.iter() if e.tag.lower() == "text"}
    controls = [e for e in root.iter() if e.tag.lower() in ("labels", "choices") and e.get("toName") in texts]
    if not controls:
        message = "The labelling config needs <Labels> or <Choices> whose toName is a <Text>."
        raise InputError(message, field="label_config")
    found = min(controls, key=lambda e: e.get("name", "").lower() not in ("sense", "label"))
    options = [
        (e.get("value", ""), e.get("alias")) for e in found.iter() if e.tag.lower() in ("label", "choice")
    ]
    return Control(
        name=found.get("name", ""),
        kind=found.tag.lower(),
        to_name=found.attrib["toName"],
        field=texts[found.get("toName")].removeprefix("$"),
        allowed={
            composed(name): alias or value for value, alias in options for name in (value, alias or value)
        },
        listed_in=found.get("value", "").removeprefix("$"),
    )


def _text(data: Mapping[str, Any], field: str) -> str:
    """A config can name a nested field, such as $story.body. Bare text is imported as $undefined$."""
    value: Any = data.get(field, data.get("$undefined$") if field not in _OWN_FIELDS else None)
    if value is None and isinstance(inner := data.get(field.partition(".")[0]), dict):
        return _text(inner, field.partition(".")[2])
    return value if isinstance(value, str) and storable(value) else ""


def _own_target(data: Mapping[str, Any], control: Control) -> Target | None:
    """The target that a task names: by three fields, by offsets, or by a mark."""
    text, start, end = _text(data, control.field), data.get("start"), data.get("end")
    if _text(data, "target") and control.field in ("left", "target", "right"):
        left, target, right = (_text(data, name).strip() for name in ("left", "target", "right"))
        return Target(Occurrence("", "", None, left, target, right), 0, len(text))
    if type(start) is int and type(end) is int and 0 <= start < end <= len(text):
        return Target(line_at(text, start, end, "", context=len(text)), start, end)
    if (marked := find_mark(text)) and marked[1]:
        start = text.rindex(marked[1], 0, len(text.rstrip()) - len(marked[2]) - 2)
        return Target(Occurrence("", "", None, *marked), start, start + len(marked[1]))
    return None


def targets(data: Mapping[str, Any], control: Control, lexicon: Lexicon) -> list[Target]:
    """The task's own target, or else each of the tagger's words in its text; for choices only the first."""
    text, lemma = _text(data, control.field), composed(_text(data, "lemma").strip())
    if own := _own_target(data, control):
        own.line.lemma, id_ = lemma or lexicon.word_of(own.line.target) or "", data.get("id")
        own.line.id = str(id_) if isinstance(id_, str | int) and storable(str(id_)) else ""
        return [own] if own.line.lemma else []
    found = (Target(line_at(text, a, b, word), a, b) for word, a, b in lexicon.find(text, lemma or None))
    return list(islice(found, MAX_TARGETS if control.kind == "labels" else 1))


def is_same_line(one: Occurrence, other: Occurrence) -> bool:
    return all(
        plain_chunks(getattr(one, side)) == plain_chunks(getattr(other, side))
        for side in ("left", "target", "right")
    )


def best_allowed(
    data: Mapping[str, Any], control: Control, senses: Mapping[str, float]
) -> tuple[str, float] | None:
    listed = data.get(control.listed_in)
    values = [str(x.get("value")) for x in listed if isinstance(x, dict)] if isinstance(listed, list) else []
    allowed = {value: value for value in values} | dict(control.allowed or {})
    named = ((xml_name(sense), chance) for sense, chance in senses.items())
    return next(((allowed[name], chance) for name, chance in named if name in allowed), None)


def annotated(
    data: Mapping[str, Any], annotation: Mapping[str, Any], control: Control | None, lexicon: Lexicon
) -> Iterator[tuple[str, Occurrence]]:
    """(annotator, line with its sense) for each label. With no config, any control counts."""
    fallback = Control(field="text" if _text(data, "text") else "target")
    text, own = _text(data, (control or fallback).field), targets(data, control or fallback, lexicon)
    for who, name, value, label in labelled_results({"annotations": [annotation]}):
        if control and name != control.name:
            continue
        found = own[:1]
        if "start" in value:
            start, end = read_span(text, who, value, label)[:2]
            if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
                raise InputError(
                    "A span's offsets do not fit the task's text.", code="wrong_offsets", field="annotation"
                )
            # People drag a little more or less than the word.
            found = [target for target in own if target.start < end and start < target.end]
            if len(found) != 1:
                found = [
                    Target(line_at(text, start, end, lexicon.word_of(text[start:end]) or ""), start, end)
                ]
        for target in found:
            line = target.line
            yield (
                who,
                Occurrence(
                    line.id,
                    line.lemma,
                    parse_sense(
                        (control or fallback).sense_of(parse_text(label, "annotation")), "annotation"
                    ),
                    line.left,
                    line.target,
                    line.right,
                ),
            )


def result(data: Mapping[str, Any], control: Control, target: Target, label: str) -> Item:
    """The editor counts CR LF as one character."""
    text = _text(data, control.field)
    start, end = (offset - text.count("\r\n", 0, offset) for offset in (target.start, target.end))
    span = (start, end, target.line.target) if control.kind == "labels" else None
    return label_result(control.name, control.to_name, label, span)
