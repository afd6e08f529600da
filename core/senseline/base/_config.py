"""A method with a value for each of its options."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from senseline.base._options import M, parse_options


@dataclass(frozen=True)
class Config(Generic[M]):
    method: M
    values: Mapping[str, Any]

    @classmethod
    def of(cls, method: M, values: Mapping[str, Any]) -> "Config[M]":
        """From valid values. Options without effect are reset, so that equal work has one label."""
        settled = dict(values)
        for option in method.options:
            if not option.applies(settled):
                settled[option.name] = option.default
        return cls(method, settled)

    @classmethod
    def parse(cls, method: M, given: Mapping[str, Any], path: str = "") -> "Config[M]":
        return cls.of(method, parse_options(method.options, given, path))

    def as_dict(self) -> dict[str, Any]:
        return {"type": self.method.name, **self.values}

    @cached_property
    def label(self) -> str:
        """Such as `rbr(i2, trials=50)`: the headline options, and others where they leave the default."""
        parts = []
        for option in self.method.options:
            value = self.values[option.name]
            if not option.applies(self.values):
                continue
            if option.headline and option.kind is str:
                parts.append(_spell(value))
            elif option.headline or value != option.default:
                parts.append(f"{option.name}={_spell(value)}")
        return self.method.name + (f"({', '.join(parts)})" if parts else "")

    @cached_property
    def identity(self) -> str:
        """What the random state depends on. Defaults are left out so that a new option changes no result."""
        chosen = {
            option.name: self.values[option.name]
            for option in self.method.options
            if not option.readout and self.values[option.name] != option.default
        }
        return json.dumps([self.method.name, chosen], sort_keys=True)


def _spell(value: Any) -> str:
    if isinstance(value, list):
        return "+".join(map(_spell, value))
    if isinstance(value, str) and re.fullmatch(r"[\w.:/-]+", value):
        return value
    return json.dumps(value, ensure_ascii=False)
