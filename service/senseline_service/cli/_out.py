"""The folder of results. It holds those of one command, and earlier ones are kept aside."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from senseline_service.cli._printing import ERR, plain

_TABLES = r"\.(csv|xlsx|md|tex)"
_ENTRIES = r"entries\.(html|docx|tei\.xml|dmlex\.json|lift)"
# By the file that shows that a command has run here, the names that it writes. Sheets to fill in are not
# among them: they are the user's work, and the next command names them.
_RESULTS = {
    "experiment.json": rf"(metrics|table|assignments){_TABLES}|metrics-by-word\.csv|separability-by-\w+\.csv"
    rf"|(experiment|analysis|clusters)\.json|{_ENTRIES}|methods\.(txt|bib)",
    "contrast.json": rf"(words|shares){_TABLES}|lines\.csv|contrast\.(html|json)|plots|methods\.(txt|bib)",
    "scan.json": r"scan\.(html|json)|(words|unlisted)\.csv",
    "entries.html": rf"assignments\.csv|{_ENTRIES}",
    "tagged.csv": rf"tagged\.(csv|xlsx)|{_ENTRIES}|(new-senses|suspects)\.csv",
}


def _earlier(out: Path, new: set[str], inputs: set[Path]) -> list[Path]:
    patterns = [pattern for marker, pattern in _RESULTS.items() if (out / marker).exists()]
    return [
        path
        for path in out.iterdir()
        if path.name in new
        or (path.resolve() not in inputs and any(re.fullmatch(x, path.name) for x in patterns))
    ]


@contextmanager
def new_results(out: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """A folder to write to. Only if the block succeeds do its files take the place of those in `out`."""
    with TemporaryDirectory(dir=out, prefix=".new-") as draft:
        yield Path(draft)
        new = list(Path(draft).iterdir())
        if earlier := _earlier(out, {path.name for path in new}, {path.resolve() for path in inputs}):
            aside = next(path for n in count(1) if not (path := out / "earlier" / str(n)).exists())
            _move(earlier, aside)
            ERR.print(plain(f"The earlier results in {out} are now in {aside}."), soft_wrap=True)
        for path in new:
            path.rename(out / path.name)


def _move(paths: list[Path], folder: Path) -> None:
    """All or none. Windows does not move a file that is open in Excel."""
    folder.mkdir(parents=True)
    try:
        for path in paths:
            path.rename(folder / path.name)
    except OSError:
        for moved in list(folder.iterdir()):
            moved.rename(paths[0].parent / moved.name)
        folder.rmdir()
        raise
