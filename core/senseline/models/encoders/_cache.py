"""The user's cache folder: graphs, wordnets, and the vectors that `senseline run` keeps between runs."""

import hashlib
import io
import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import numpy as np
import platformdirs
from numpy.typing import NDArray

# Set to 1 for the private service of a command. A lasting service keeps vectors with their dataset alone,
# so that deleting the dataset removes them.
KEEP_VECTORS = "SENSELINE_KEEP_VECTORS"

Part = Literal["graphs", "vectors", "wordnets"]


def cache_folder(part: Part) -> Path:
    root = os.environ.get("SENSELINE_CACHE_DIR") or platformdirs.user_cache_dir("senseline", appauthor=False)
    return Path(root).expanduser() / part


def cached_lines(
    recipe: str, texts: Sequence[object], compute: Callable[[list[int]], Iterable[NDArray[Any]]]
) -> list[NDArray[Any]]:
    """An array for each text; `compute` gets the numbers of those that are not kept, and a repeat only once.

    Each line is a file, so a sorted, filtered or extended concordance is not encoded again.
    """
    keys, keep = [hashlib.sha256(repr((recipe, text)).encode()).hexdigest() for text in texts], _keeps()
    found = {key: array for key in keys if keep and (array := _read(key)) is not None}
    missing = {key: number for number, key in enumerate(keys) if key not in found}
    for key, array in zip(missing, compute(list(missing.values())) if missing else (), strict=True):
        found[key] = array
        if keep:
            _write(key, array)
    return [found[key] for key in keys]


def _keeps() -> bool:
    return os.environ.get(KEEP_VECTORS) == "1"


def _path(key: str) -> Path:
    return cache_folder("vectors") / key[:2] / key[2:40]


def _read(key: str) -> NDArray[Any] | None:
    with suppress(OSError, ValueError, EOFError):  # missing, or cut short by a crash
        array: NDArray[Any] = np.load(io.BytesIO(_path(key).read_bytes()))
        os.utime(_path(key))  # `trim_vectors` removes the least recently used
        return array
    return None


def _write(key: str, array: NDArray[Any]) -> None:
    with suppress(OSError):  # a full disk costs the next run time, and this one nothing
        _path(key).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _path(key).open("wb") as file:
            np.save(file, array)


def _files(part: Part) -> list[tuple[float, int, Path]]:
    found = []
    for path in cache_folder(part).glob("*/*"):
        with suppress(FileNotFoundError):  # another run is trimming
            status = path.stat()
            found.append((status.st_mtime, max(status.st_size, 512 * getattr(status, "st_blocks", 0)), path))
    return found


def cache_size(part: Part) -> int:
    return sum(size for _, size, _ in _files(part))


def trim_vectors(most_bytes: int) -> None:
    for _, size, path in sorted(_files("vectors"), reverse=True):
        most_bytes -= size
        if most_bytes < 0:
            path.unlink(missing_ok=True)


def clear_cache(part: Part) -> None:
    if cache_folder(part).exists():
        shutil.rmtree(cache_folder(part))
