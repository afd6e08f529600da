"""Opening what `Results.save` or `Tagger.save` wrote."""

from os import PathLike

from senseline.base import InputError, load_records
from senseline.experiment import Results
from senseline.tagging import Tagger


def load(path: str | PathLike[str]) -> Results | Tagger:
    """Open saved results or a saved tagger. The file holds only data, so opening it runs no code."""
    kind, records = load_records(path)
    if kind == "results":
        return Results._restore(records)
    if kind == "tagger":
        return Tagger._restore(records)
    raise InputError(f"{path} holds neither results nor a tagger.", code="unreadable_file", field="path")
