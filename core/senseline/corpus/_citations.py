"""Where a line comes from, as a dictionary cites it."""

import re
from collections.abc import Mapping

from senseline.corpus._occurrence import as_label

# For each part of a citation the variables that can give it, the best first.
_NAMES = {
    "author": ("author", "autor", "auteur", "autore", "автор", "creator", "writer", "speaker"),
    "title": ("title", "titel", "titre", "título", "titulo", "titolo", "tytuł", "название", "newspaper"),
    "year": ("year", "jahr", "jaar", "année", "año", "anno", "rok", "год", "pubyear", "date", "datum"),
    "page": ("page",),
}
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


def citation_parts(variables: Mapping[str, str]) -> dict[str, str]:
    """Those of author, title, year and page that are known. A concordancer's `doc.author` counts too."""
    cells = {name.rpartition(".")[2].strip().casefold(): x for name, x in variables.items() if as_label(x)}
    found = {part: next(filter(None, map(cells.get, names)), "") for part, names in _NAMES.items()}
    if "year" not in cells and len(years := _YEAR.findall(found["year"])) == 1:
        found["year"] = years[0]
    parts = {part: " ".join(text.split()) for part, text in found.items() if text}
    return parts if parts.keys() - {"page"} else {}


def citation(variables: Mapping[str, str]) -> str | None:
    """Such as `Jane Austen, Emma, 1815, p. 12`."""
    return ", ".join("p. " * (x == "page") + text for x, text in citation_parts(variables).items()) or None
