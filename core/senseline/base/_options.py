"""Typed options, the methods that declare them, and a method with a value for each."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from senseline.base._errors import InputError, show, unknown

_JSON_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string"}


@dataclass(frozen=True)
class Option:
    name: str
    kind: type
    default: Any
    help: str
    # For `str` the valid values; for numbers, words that may stand in for one.
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None
    many: bool = False  # the value is a list of `kind`
    required: bool = False
    longest: int = 500  # characters of text
    # Named in a run's label even at its default.
    headline: bool = False
    # Changes how a result is read, not how it is computed, so it leaves the random state alone.
    readout: bool = False
    # (option, values): this option has an effect only where the other one has one of these values.
    only_with: tuple[str, tuple[Any, ...]] | None = None

    def applies(self, values: Mapping[str, Any]) -> bool:
        return not self.only_with or values[self.only_with[0]] in self.only_with[1]

    def parse(self, value: Any, field: str) -> Any:
        """Return `value` in canonical form, or raise `InputError`."""
        if value is None and self.default is None and not self.required:
            return None
        if not self.many:
            return self._parse_one(value, field)
        if not isinstance(value, list | tuple) or not value:
            raise InputError(f"{field} must be a list with one item or more, not {show(value)}.", field=field)
        return list(dict.fromkeys(self._parse_one(item, field) for item in value))

    def _parse_one(self, value: Any, field: str) -> Any:
        if isinstance(value, str) and value.lower() in self.choices:
            return value.lower()
        if self.kind is str and self.choices:
            raise unknown(self.name, value, self.choices, field)
        if hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # a NumPy scalar
            value = value.item()
        if self.kind is bool and isinstance(value, bool):
            return value
        if self.kind is str and isinstance(value, str) and 0 < len(value) <= self.longest and storable(value):
            return value
        if self.kind in (int, float) and isinstance(value, int | float) and not isinstance(value, bool):
            low, high = self.bounds or (-math.inf, math.inf)
            if low <= value <= high and (self.kind is float or value == int(value)):
                return self.kind(value)
        message = f"{field} must be {self.expects()}, not {show(value)}."
        raise InputError(message, field=field, choices=self.choices or None)

    def expects(self) -> str:
        words = [json.dumps(choice) for choice in self.choices]
        if self.kind is bool:
            words.append("true or false")
        elif self.kind is str and not words:
            words.append(f"text of 1 to {self.longest:,} characters")
        elif self.bounds:
            low, high = self.bounds
            words.append(f"{'an integer' if self.kind is int else 'a number'} from {low:,} to {high:,}")
        return " or ".join(words) if len(words) < 3 else "one of " + ", ".join(words)

    def schema(self) -> dict[str, Any]:
        """JSON Schema of one value."""
        schema: dict[str, Any] = {"type": _JSON_TYPES[self.kind]}
        if self.bounds:
            schema |= {"minimum": self.bounds[0], "maximum": self.bounds[1]}
        if self.choices:
            words = {"type": "string", "enum": list(self.choices)}
            schema = words if self.kind is str else {"anyOf": [words, schema]}
        if self.many:
            schema = {"type": "array", "items": schema, "minItems": 1}
        if self.default is None and not self.required:
            schema = {"anyOf": [schema, {"type": "null"}]}
        return schema


def from_text(options: Iterable[Option], given: Mapping[str, str]) -> dict[str, Any]:
    """Values as a form has them: all text, and empty where they are left out."""
    kinds = {option.name: option.kind for option in options}

    def typed(kind: type | None, text: str) -> Any:
        if kind is bool:
            return {"true": True, "1": True, "false": False, "0": False}.get(text.lower(), text)
        return int(text) if kind is int and text.strip().isdecimal() and len(text) < 20 else text

    return {name: typed(kinds.get(name), text) for name, text in given.items() if text}


def storable(text: str) -> bool:
    """Whether databases take this text: no NUL and no half of a surrogate pair."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return "\0" not in text


def reject_unknown(given: Iterable[str], known: Iterable[str], what: str, path: str = "") -> None:
    names = list(known)
    for name in given:
        if name not in names:
            raise unknown(what, name, names, f"{path}.{name}" if path else str(name))


def parse_options(options: Iterable[Option], given: Mapping[str, Any], path: str = "") -> dict[str, Any]:
    """Validate one value for each option and fill in the defaults."""
    by_name = {option.name: option for option in options}
    reject_unknown(given, by_name, "option", path)
    return {
        name: option.default
        if given.get(name) is None and not option.required
        else option.parse(given.get(name), f"{path}.{name}" if path else name)
        for name, option in by_name.items()
    }


@dataclass(frozen=True, kw_only=True)
class Method:
    """Anything on offer under a name: a model, weighting, algorithm, measure or reader."""

    name: str
    help: str
    options: tuple[Option, ...] = ()


M = TypeVar("M", bound=Method)


def registry(*methods: M) -> dict[str, M]:
    return {method.name: method for method in methods}


def look_up(methods: Mapping[str, M], what: str, name: object, field: str | None = None) -> M:
    if isinstance(name, str) and name.lower() in methods:
        return methods[name.lower()]
    raise unknown(what, name, methods, field)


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
