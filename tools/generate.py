"""Write the files that derive from declarations. A test fails when they are stale."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from pathlib import Path

import yaml

from senseline.base._options import Method, Option
from senseline.catalogue import CATALOGUE, OPTION_SETS
from senseline.experiment._spec import SHARED_AXES
from senseline_service._app import openapi_document
from senseline_worker._settings import Settings

ROOT = Path(__file__).parent.parent


def _table(header: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows]
    return "\n".join(
        f"| {line} |" for line in (header, " | ".join(["---"] * (header.count("|") + 1)), *lines)
    )


def _options(options: Iterable[Option]) -> str:
    def row(option: Option) -> tuple[str, ...]:
        default = (
            "required" if option.required else "" if option.default is None else json.dumps(option.default)
        )
        values = "text" if option.kind is str and not option.choices else option.expects().replace('"', "")
        return f"`{option.name}`", default, "a list: " * option.many + values, option.help

    return _table("Option | Default | Values | Meaning", map(row, options))


def _with_options(methods: Mapping[str, Method], shared: Iterable[Option] = ()) -> Iterator[str]:
    described = set(shared)
    for method in methods.values():
        yield from (f"### `{method.name}`", method.help)
        if repeated := [f"`{option.name}`" for option in method.options if option in described]:
            yield f"As above: {', '.join(repeated)}."
        if own := [option for option in method.options if option not in described]:
            yield _options(own)
        described.update(own)


def _reference() -> Iterator[str]:
    yield "# Reference"
    yield "`make docs` writes this page from the declarations in the code. `GET /v1/methods` has the same."
    for name, options in OPTION_SETS.items():
        yield from (f"## {name.capitalize()} options", _options(options))
    for kind, methods in CATALOGUE.items():
        yield f"## {kind.capitalize()}"
        if kind in ("models", "algorithms"):
            yield from _with_options(methods, SHARED_AXES)
        else:
            yield _table("Name | Meaning", ((f"`{m.name}`", m.help) for m in methods.values()))
    yield "## Settings"
    settings = (
        (f"`SENSELINE_{s.name.upper()}`", str(s.default), s.metadata["help"]) for s in fields(Settings)
    )
    yield _table("Variable | Default | Meaning", settings)


def generated() -> dict[Path, str]:
    return {
        ROOT / "openapi.yaml": yaml.safe_dump(
            openapi_document(), sort_keys=False, allow_unicode=True, width=110
        ),
        ROOT / "docs" / "reference.md": "\n\n".join(_reference()) + "\n",
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
