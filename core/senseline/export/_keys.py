"""SemEval's key files."""

import re
from collections.abc import Iterable

from senseline.export._export import Export


def key_file(name: str, entries: Iterable[tuple[str, str, str]]) -> Export:
    """From each (lemma, id, label). Spaces separate the fields, so those inside become underscores."""
    lines = (" ".join(re.sub(r"\s", "_", field) for field in entry) + "\n" for entry in entries)
    return Export(f"{name}.key", "text/plain", lines)
