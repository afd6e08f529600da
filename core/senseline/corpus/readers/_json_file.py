"""JSON and JSON Lines, for the formats that are written in them."""

import json
from collections.abc import Container, Iterator, Mapping
from typing import Any

from senseline.base import InputError
from senseline.corpus.readers._file import File

MAX_DEPTH = 100
_MAX_WHOLE = 256 << 20  # characters
_FIRST_OBJECT = 4 << 20


def parse_json(text: str | bytes, first_line: int = 1) -> Any:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        message = f"Line {line}, column {error.colno}: this is not valid JSON ({error.msg})."
        raise InputError(message, code="invalid_json", line=line) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise InputError(f"This is not valid JSON: {error}.", code="invalid_json") from None
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (level := [x for x in level if type(x) in (list, dict)]):
            return value
        level = [x for parent in level for x in (parent.values() if type(parent) is dict else parent)]
    raise _too_deep()


def _too_deep() -> InputError:
    return InputError(f"The JSON is nested over {MAX_DEPTH} levels deep.", code="nested_too_deeply")


def whole(file: File) -> Any:
    lines, size = [], 0
    for line in file.lines():
        lines.append(line)
        if (size := size + len(line)) > _MAX_WHOLE:
            message = f"JSON is read whole, up to {_MAX_WHOLE >> 20} MB. Use JSON Lines, or a table."
            raise InputError(message, code="file_too_large", field="file")
    return parse_json("".join(lines))


def is_json_lines(file: File) -> bool:
    return len(file.first_lines) > 1 and all(line.startswith("{") for line in file.first_lines[:2])


def each_line(file: File) -> Iterator[tuple[int, Any]]:
    return ((n, parse_json(line.rstrip(), n)) for n, line in enumerate(file.lines(), 1) if line.strip())


def first_object(file: File) -> Mapping[str, Any]:
    """The first item of a list or the first line of JSON Lines, to recognise a format by; or nothing."""
    if file.start.startswith(("{", "[")):
        file.stream.seek(0)
        text = file.stream.read(_FIRST_OBJECT).decode(file.encoding, errors="ignore").lstrip("\ufeff")
        try:
            found = json.JSONDecoder().raw_decode(text.lstrip().removeprefix("[").lstrip())[0]
        except (ValueError, RecursionError):
            return {}
        return found if isinstance(found, dict) else {}
    return {}


def frame_rows(value: Mapping[str, Any], names: Container[str]) -> list[dict[str, Any]]:
    """The rows of a data frame that was saved by columns, of which one has one of the `names`; or split."""
    if isinstance(header := value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        return [dict(zip(map(str, header), row, strict=False)) for row in rows if isinstance(row, list)]
    columns = [dict(enumerate(x)) if isinstance(x, list) else x for x in value.values()]
    if len(value) < 2 or not any(name.lower() in names for name in value):
        return []
    if not all(isinstance(x, dict) and x.keys() == columns[0].keys() for x in columns):
        return []
    return [{name: x[row] for name, x in zip(value, columns, strict=True)} for row in columns[0]]


def scalars(fields: object, *skipped: str) -> dict[str, str]:
    """The plain values of an object, as variables."""
    items = fields.items() if isinstance(fields, dict) else ()
    plain = (
        (name, value) for name, value in items if name not in skipped and isinstance(value, str | int | float)
    )
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in plain}
