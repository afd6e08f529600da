"""What a reader has to say about a file."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from senseline.base import InputError, Notice
from senseline.corpus._info import Column

_PLACES_NAMED = 5
_MOST_LISTED = 10_000
_MEMBER = 1 << 32  # a place in an archive is the member's number times this, plus the place in the member
_OF_ONE_ROW = ("invalid_row", "ragged_row", "wrong_offsets", "line_too_long")


@dataclass
class Report:
    format: str = "json"
    encoding: str | None = None
    name: str | None = None
    language: str | None = None
    columns: list[Column] = field(default_factory=list)
    # How a reader's numbers read in a message, and as the `field` of an error (None: they are lines).
    unit: str = "line"
    field_pattern: str | None = None
    skip_bad_rows: bool = False
    left_out: list[dict[str, str]] = field(default_factory=list)
    _prefix: str = ""
    _members: list["Report"] = field(default_factory=list)
    _counts: Counter[Notice] = field(default_factory=Counter)
    _places: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def member(self, name: str) -> tuple["Report", int]:
        """A report on a file in this archive, which adds to this one; and what to add to its places."""
        shared = {"left_out": self.left_out, "_counts": self._counts, "_places": self._places}
        self._members.append(Report(skip_bad_rows=self.skip_bad_rows, _prefix=f"{name}, ", **shared))  # type: ignore[arg-type]
        return self._members[-1], len(self._members) * _MEMBER

    def place(self, number: int) -> str:
        if number >= _MEMBER:
            return self._members[number // _MEMBER - 1].place(number % _MEMBER)
        return self._prefix + (
            self.field_pattern.format(number) if self.field_pattern else f"{self.unit} {number}"
        )

    def error(self, number: int, problem: str, code: str = "invalid_row", key: str = "") -> InputError:
        if number >= _MEMBER:
            return self._members[number // _MEMBER - 1].error(number % _MEMBER, problem, code, key)
        place = self.place(number)
        if self.field_pattern:
            place += f".{key}" if key else ""
            return InputError(f"{place}: {problem}", code=code, field=place.removeprefix(self._prefix))
        return InputError(
            f"{place if self._prefix else place.capitalize()}: {problem}", code=code, line=number
        )

    def reject(self, number: int, error: InputError) -> None:
        """Raise a row's fault, unless the user asked to go on without such rows."""
        if not self.skip_bad_rows or error.code not in _OF_ONE_ROW:
            raise error
        self.leave_out("bad_rows_left_out", "Faulty rows were left out", number, str(error))

    def leave_out(self, code: str, message: str, number: int, reason: str | None = None) -> None:
        self.note(code, message, number)
        if len(self.left_out) < _MOST_LISTED:
            self.left_out.append({"place": self.place(number), "reason": reason or f"{message}."})

    def note(self, code: str, message: str, place: int | str | None = None) -> None:
        """Add a warning. Repeats of one message become one warning that names the first places."""
        self._counts[notice := Notice(code, message)] += 1
        if place is not None and self._counts[notice] <= _PLACES_NAMED:
            self._places[message].append(self.place(place) if isinstance(place, int) else place)

    def warnings(self) -> list[Notice]:
        out = []
        for message, count in self._counts.items():
            places = self._places.get(message)
            more = f" and {count - _PLACES_NAMED:,} more" if count > _PLACES_NAMED else ""
            where = f": {', '.join(places)}{more}" if places else ""
            out.append(Notice(message.code, f"{message}{where}."))
        return out
