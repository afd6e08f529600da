"""Blocks of a spec, such as {"type": "bow", "window": [5, 20]}, and the configs that they stand for."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Generic

from senseline.base import Config, InputError, M, Option, look_up, reject_unknown, show

_MAX_BLOCKS = 1_000
_MAX_AXIS = 1_000


def parse_axis(option: Option, value: Any, field: str) -> list[Any]:
    """The values that an option takes. A list is an axis; for an option that is a list, a list of lists."""
    is_axis = isinstance(value, list | tuple)
    if is_axis and option.many:
        is_axis = any(isinstance(item, list | tuple | None) for item in value)
    if not is_axis:
        return [option.parse(value, field)]
    if not 0 < len(value) <= _MAX_AXIS:
        code = "grid_too_large" if value else "invalid_value"
        raise InputError(f"{field} must list 1 to {_MAX_AXIS:,} values.", field=field, code=code)
    return list({repr(parsed): parsed for parsed in (option.parse(item, field) for item in value)}.values())


def unparse_axis(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


@dataclass(frozen=True)
class Block(Generic[M]):
    method: M
    path: str
    axes: dict[str, list[Any]]
    inherited: frozenset[str]  # options that take their values from the top of the spec

    def size(self) -> int:
        return math.prod(map(len, self.axes.values()))

    def configs(self) -> Iterator[Config[M]]:
        for values in product(*self.axes.values()):
            yield Config.of(self.method, dict(zip(self.axes, values, strict=True)))

    def as_dict(self) -> dict[str, Any]:
        own = {name: unparse_axis(values) for name, values in self.axes.items() if name not in self.inherited}
        return {"type": self.method.name, **own}


def parse_blocks(
    methods: Mapping[str, M], what: str, given: Any, top: Mapping[str, list[Any]] | None = None
) -> list[Block[M]]:
    """Validate a spec's `models` or `algorithms`. `top` has axes for the blocks that do not set their own."""
    if isinstance(given, Mapping | str):
        given = [given]
    if not isinstance(given, list | tuple) or len(given) > _MAX_BLOCKS:
        message = f"{what}s must be a list of up to {_MAX_BLOCKS:,} objects, each with a type."
        raise InputError(message, field=f"{what}s")
    return [
        block
        for i, item in enumerate(given)
        for block in _parse(methods, what, item, f"{what}s[{i}]", top or {})
    ]


def _parse(
    methods: Mapping[str, M], what: str, item: Any, path: str, top: Mapping[str, list[Any]]
) -> Iterator[Block[M]]:
    if isinstance(item, str):
        item = {"type": item}
    if not isinstance(item, Mapping) or "type" not in item:
        message = f"{path} must be an object with a type, not {show(item)}. Types: {', '.join(methods)}."
        raise InputError(message, field=f"{path}.type", choices=methods)
    names = (
        item["type"]
        if isinstance(item["type"], list) and 0 < len(item["type"]) <= len(methods)
        else [item["type"]]
    )
    for name in names:
        method = look_up(methods, what, name, f"{path}.type")
        reject_unknown(
            item, ["type", *(option.name for option in method.options)], f"{method.name} option", path
        )
        axes = {
            option.name: parse_axis(option, item.get(option.name), f"{path}.{option.name}")
            if option.name in item or option.required
            else top.get(option.name, [option.default])
            for option in method.options
        }
        yield Block(method, path, axes, frozenset(top.keys() - item.keys()))


def distinct(blocks: list[Block[M]]) -> dict[str, tuple[Config[M], str]]:
    """Each config once, by its label, with the path of the first block that has it."""
    found: dict[str, tuple[Config[M], str]] = {}
    for block in blocks:
        for config in block.configs():
            found.setdefault(config.label, (config, block.path))
    return found
