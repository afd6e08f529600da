"""The one error that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, spec or option that cannot be used. The message says what to do.

    `code` is stable. `field` or `line` names the place at fault, and `choices` the valid values.
    Where rows of a file are refused, `faults` has the `place` and `reason` of each.
    """

    def __init__(
        self,
        message: str,
        *,
        code: str = "invalid_value",
        field: str | None = None,
        line: int | None = None,
        choices: Iterable[object] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.field = field
        self.line = line
        self.choices = None if choices is None else list(choices)
        self.faults: list[dict[str, str]] = []


def show(value: object, width: int = 60) -> str:
    """Quote a user's value for a message, cut to a readable length."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"


def listing(items: Iterable[object], most: int = 5) -> str:
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}" + ("" if n == 1 else "s")


def unknown(what: str, value: object, choices: Iterable[object], field: str | None = None) -> InputError:
    """The error for a name that is not among `choices`."""
    known = list(choices)
    near = get_close_matches(str(value)[:100].lower(), [str(c) for c in known[:1000]], n=1, cutoff=0.65)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    offer = f"Choose from: {listing(known, 60)}." if known else "There are none to choose from."
    return InputError(
        f"Unknown {what} {show(value)}.{hint} {offer}", code="unknown_name", field=field, choices=known[:1000]
    )
