"""Tasks for Label Studio, and the labelling config that they fit."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from senseline.base import Item, xml_name
from senseline.corpus import BOUNDARY_TAGS, Occurrence
from senseline.export._export import Export

TASK_KINDS = ("spans", "choices")

_STYLE = (
    ".line div, .line span { display: inline; } "
    ".target { font-weight: bold; background: #ffe9a8; margin: 0 .3em; }"
)


def write_config(kind: str, senses: Sequence[str]) -> str:
    root = Element("View")
    SubElement(root, "Header", value="$lemma")
    if kind == "spans":
        SubElement(root, "Text", name="text", value="$text")
        control = SubElement(root, "Labels", name="label", toName="text")
    else:
        SubElement(root, "Style").text = _STYLE
        line = SubElement(root, "View", className="line")
        for field in ("left", "target", "right"):
            SubElement(SubElement(line, "View", className=field), "Text", name=field, value=f"${field}")
        control = SubElement(root, "Choices", name="label", toName="target", showInline="true")
    for sense in senses:
        SubElement(control, "Label" if kind == "spans" else "Choice", value=xml_name(sense))
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def label_result(from_name: str, to_name: str, label: str, span: tuple[int, int, str] | None) -> Item:
    """A label on a span, which is its start, end and text; or a choice for the whole task."""
    kind, place = (
        ("labels", dict(zip(("start", "end", "text"), span, strict=True))) if span else ("choices", {})
    )
    return {"from_name": from_name, "to_name": to_name, "type": kind, "value": place | {kind: [label]}}


def task(line: Occurrence, label: str | None, score: float | None, version: str, kind: str = "spans") -> Item:
    left, right = (BOUNDARY_TAGS.sub("", side).strip() for side in (line.left, line.right))
    data: Item = {"id": line.id, "lemma": line.lemma}
    label = label and xml_name(label)  # as the config has it
    if kind == "spans":
        start = len(left) + bool(left)
        end = start + len(line.target)
        data |= {"text": " ".join(filter(None, (left, line.target, right))), "start": start, "end": end}
        result = label_result("label", "text", label or "", (start, end, line.target))
    else:
        data |= {"left": left, "target": line.target, "right": right}
        result = label_result("label", "target", label or "", None)
    if label is None:
        return {"data": data}
    return {"data": data, "predictions": [{"model_version": version, "score": score, "result": [result]}]}


def tasks_file(tasks: Iterable[Item]) -> Export:
    items = (",\n" * bool(i) + json.dumps(task, ensure_ascii=False) for i, task in enumerate(tasks))
    return Export("tasks.json", "application/json", chain("[", items, ["]\n"]))
