"""What a reader has to say about a file."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from senseline.base import InputError, Notice, listing
from senseline.corpus._documents import Sizes
from senseline.corpus._info import Column
from senseline.corpus._occurrence import Occurrence

_PLACES_NAMED = 5
_FAULTS_EXPLAINED = 10
_FAULTS_NAMED = 300
_MOST_LISTED = 10_000
_MEMBER = 1 << 32  # a place in an archive is the member's number times this, plus the place in the member
SHEET = 1 << 21  # likewise for a row of a workbook, where the sheet 0 is the one being read
_SHARED = ("skip_bad_rows", "left_out", "id_variables", "sizes", "_faults", "_counts", "_places")
_OF_ONE_ROW = ("invalid_row", "ragged_row", "wrong_offsets", "line_too_long")


@dataclass
class Report:
    format: str = "json"
    encoding: str | None = None
    name: str | None = None
    language: str | None = None
    columns: list[Column] = field(default_factory=list)
    header: int | str | None = None
    sheets: list[str] = field(default_factory=list)  # those begun, where several are read
    searched: bool = False  # the reader looked for `lemmas` itself
    # How a reader's numbers read in a message, and as the `field` of an error (None: they are lines).
    unit: str = "line"
    field_pattern: str | None = None
    skip_bad_rows: bool | None = None  # None where there is no such option
    goes_on: bool = True  # after a faulty row, to list them all
    left_out: list[dict[str, str]] = field(default_factory=list)
    # The variables that keep the file's own ids, where those could not name the lines.
    id_variables: set[str] = field(default_factory=set)
    sizes: Sizes = field(default_factory=Sizes)
    _faults: list[tuple[int, str, InputError]] = field(default_factory=list)
    number: int = 0  # from 1 among the files of an archive or a folder
    _prefix: str = ""
    _members: list["Report"] = field(default_factory=list)
    _counts: Counter[Notice] = field(default_factory=Counter)
    _places: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def member(self, name: str) -> tuple["Report", int]:
        """A report on a file in this archive, which adds to this one; and what to add to its places."""
        shared = {key: getattr(self, key) for key in _SHARED}
        self._members.append(Report(number=len(self._members) + 1, _prefix=f"{name}, ", **shared))
        return self._members[-1], len(self._members) * _MEMBER

    def given_id(self, line: Occurrence) -> str:
        return next(
            (line.variables[name] for name in self.id_variables if name in line.variables), line.id
        ).strip()

    def place(self, number: int) -> str:
        if number >= _MEMBER:
            return self._members[number // _MEMBER - 1].place(number % _MEMBER)
        if self.sheets:
            sheet, row = divmod(number, SHEET)
            return f"{self._prefix}sheet {self.sheets[sheet - 1]}, row {row}"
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
        place = place if self._prefix else place[0].upper() + place[1:]
        return InputError(f"{place}: {problem}", code=code, line=number % SHEET if self.sheets else number)

    def reject(self, number: int, error: InputError) -> None:
        """Keep a row's fault for `refusal`, unless the user asked to go on without such rows."""
        if error.code not in _OF_ONE_ROW or not self.goes_on:
            raise error
        if self.skip_bad_rows:
            self.leave_out("bad_rows_left_out", "Faulty rows were left out", number, str(error))
        elif len(self._faults) < _MOST_LISTED:
            self._faults.append((self.number * _MEMBER + number, self.place(number), error))
        else:
            raise InputError("Reading stopped there.")

    @property
    def has_faults(self) -> bool:
        return bool(self._faults)

    def refusal(self, last: InputError | None = None) -> InputError:
        """One error for all faulty rows, and for the fault `last` that ended the reading."""
        faults = [fault[1:] for fault in sorted(self._faults, key=lambda fault: fault[0])]
        (_, first), *others = faults
        parts = [str(error) for _, error in faults[:_FAULTS_EXPLAINED]]
        if rest := [place for place, _ in faults[_FAULTS_EXPLAINED:]]:
            parts.append(f"Also faulty: {listing(rest, _FAULTS_NAMED)}.")
        parts += [f"That is {len(faults):,} rows."] if others else []
        if last:
            parts.append(str(last))
        elif self.skip_bad_rows is not None:
            them = "them" if others else "it"
            parts.append(f"Mend {them}, or set skip_bad_rows to go on without {them}.")
        error = InputError(" ".join(parts), code=first.code, field=first.field, line=first.line)
        error.faults = [{"place": place, "reason": str(fault)} for place, fault in faults]
        return error

    def leave_out(self, code: str, message: str, number: int, reason: str | None = None) -> None:
        self.note(code, message, number)
        if len(self.left_out) < _MOST_LISTED:
            self.left_out.append({"place": self.place(number), "reason": reason or f"{message}."})

    def note(self, code: str, message: str, place: int | str | None = None) -> None:
        """Add a warning. Repeats of one message become one warning that names the first places."""
        notice = Notice(code, message)
        if place is not None and self._counts[notice] <= _PLACES_NAMED:
            if (name := self.place(place) if isinstance(place, int) else place) in self._places[message]:
                return
            self._places[message] += [name][: _PLACES_NAMED - self._counts[notice]]
        self._counts[notice] += 1

    def warnings(self) -> list[Notice]:
        out = []
        for message, count in self._counts.items():
            places = self._places.get(message)
            more = f" and {count - _PLACES_NAMED:,} more" if places and count > _PLACES_NAMED else ""
            where = f": {', '.join(places)}{more}" if places else ""
            out.append(Notice(message.code, f"{message}{where}."))
        return out
