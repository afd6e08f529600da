"""Label Studio's JSON-MIN: a flat record for each annotation, with the task's data and the labels."""

from collections.abc import Mapping, Sequence
from typing import Any

from senseline.base import InputError, listing, show
from senseline.corpus.readers._file import File

LABEL_KEYS = ("labels", "choices", "hypertextlabels", "taxonomy")

_ABOUT = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement")
_DATA = ("id", "text", "lemma", "start", "end", "left", "target", "right")
_USUAL_CONTROLS = ("sense", "label", "choice")


def is_minimal(record: Mapping[str, Any]) -> bool:
    labelled = any(
        isinstance(value, list) and _values(value) for key, value in record.items() if key != "occurrences"
    )
    return ("annotation_id" in record or labelled) and not isinstance(record.get("data"), dict)


def _values(value: Any) -> list[dict[str, Any]]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict) and not item.keys().isdisjoint(LABEL_KEYS)]


def _choice_control(records: Sequence[dict[str, Any]], file: File) -> str | None:
    """A single choice is bare text, like the data. Controls come last, and only in annotated records."""
    if asked := file.options["sense_field"]:
        return str(asked)
    if any(isinstance(value, list) and _values(value) for record in records for value in record.values()):
        return None
    data = {key for record in records if record.get("annotation_id") is None for key in record}
    names: dict[str, None] = {}
    for record in (record for record in records if record.get("annotation_id") is not None):
        keys = [key for key in record if key not in _ABOUT]
        # The task's id follows its data, unless the data has an id of its own.
        later = keys[keys.index("id") + 1 :] if "id" in keys else keys
        names |= {
            key: None for key in later if key not in (*data, *_DATA) and isinstance(record[key], str | dict)
        }
    found = [name for name in reversed(names) if name.lower() in _USUAL_CONTROLS][:1] or list(names)
    if len(found) > 1:
        message = f"Any of these may hold the senses: {listing(found)}. Name the one in sense_field."
        raise InputError(message, code="unmapped_columns", field="sense_field", choices=found)
    if found:
        message = f"{show(found[0])} was read as the sense; if that is wrong, set sense_field"
        file.report.note("columns_assumed", message)
    return next(iter(found), None)


def as_tasks(records: Sequence[Any], file: File) -> list[Any]:
    """As the full export has them. What is no record stays, to be refused in its place."""
    choice = _choice_control([record for record in records if isinstance(record, dict)], file)
    tasks: dict[object, Any] = {}
    for number, record in enumerate(records):
        if not isinstance(record, dict):
            tasks[number] = record
            continue
        values = {key: found for key, value in record.items() if (found := _values(value))}
        if choice and isinstance(record.get(choice), str):
            values[choice] = [{"choices": [record[choice]]}]
        data = {key: value for key, value in record.items() if key not in values and key not in _ABOUT}
        task = tasks.setdefault(
            str(record["id"]) if "id" in record else number, {"data": data, "annotations": []}
        )
        results = [{"from_name": key, "value": value} for key, found in values.items() for value in found]
        task["annotations"].append({"completed_by": record.get("annotator", ""), "result": results})
    return list(tasks.values())
