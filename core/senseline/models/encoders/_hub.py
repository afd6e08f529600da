"""Files from the model hub into its client's cache.

The client's own download starts again from nothing in each process, and a killed one leaves its part behind.
"""

import hashlib
import io
import json
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock
from tqdm import tqdm

from senseline.models.encoders._offer import PINNED

WEIGHTS, TOKENIZER, CONFIG = "model.safetensors", "tokenizer.json", "config.json"
INDEX = "model.safetensors.index.json"  # of weights in several files
_FILES = (CONFIG, "tokenizer_config.json", TOKENIZER)
# What a model may have in the place of tokenizer.json; only torch's back end reads these.
_VOCABULARIES = ("vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model", "spiece.model")
_PATIENCE = 10  # seconds, for the hub's first answer

Report = Callable[[int, int], None]  # the bytes that have come, and the bytes in all


def revision_for(place: str) -> str | None:
    return PINNED[place].revision if place in PINNED else None


@dataclass(frozen=True)
class _File:
    place: str
    name: str
    commit: str
    etag: str  # of a large file, its SHA-256
    size: int

    @property
    def home(self) -> Path:
        from huggingface_hub.constants import HF_HUB_CACHE

        return Path(HF_HUB_CACHE) / f"models--{self.place.replace('/', '--')}"

    @property
    def path(self) -> Path:
        return self.home / "snapshots" / self.commit / self.name

    @property
    def part(self) -> Path:
        return self.home / "blobs" / f"{self.etag}.incomplete"


def _look_up(place: str, name: str) -> _File | None:
    """Unlike a download, this is not retried, so a machine with no network learns of it at once."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    try:
        found = get_hf_file_metadata(hf_hub_url(place, name, revision=revision_for(place)), timeout=_PATIENCE)
    except EntryNotFoundError:
        return None
    commit, etag = revision_for(place) or found.commit_hash or "", found.etag or ""
    # All three become parts of paths.
    if not (commit.isalnum() and etag.replace("-", "").isalnum() and Path(name).name == name):
        raise OSError(f"the hub's description of {name} cannot be used")
    return _File(place, name, commit, etag, found.size or 0)


def _files(place: str) -> Iterator[_File]:
    """The weights come last, so a model that has them is complete."""
    found = [_look_up(place, name) for name in _FILES]
    yield from filter(None, found if all(found) else found + [_look_up(place, x) for x in _VOCABULARIES])
    weights = [_look_up(place, WEIGHTS)]
    if not all(weights) and (index := _look_up(place, INDEX)):
        _fetch(index, lambda done: None)
        names = sorted(set(json.loads(index.path.read_bytes())["weight_map"].values()))
        weights = [_look_up(place, name) for name in names]
    if not all(weights):
        raise FileNotFoundError("it has no weights in the safetensors format, and no other is loaded")
    yield from filter(None, weights)


def _fetch(file: _File, report: Callable[[int], None]) -> None:
    from huggingface_hub import hf_hub_url
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), file=io.StringIO(), mininterval=1e9)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(int(self.n))

    for folder in (file.part.parent, file.path.parent, locks := file.home.parent / ".locks" / file.home.name):
        folder.mkdir(parents=True, exist_ok=True)
    with FileLock(locks / f"{file.etag}.lock"):
        if file.path.exists():
            return
        for orphan in file.part.parent.glob(f"{file.etag}.*.incomplete"):
            orphan.unlink()
        with file.part.open("ab") as part:
            if shutil.disk_usage(file.home).free < file.size - part.tell():
                raise OSError(
                    f"{file.home.parent} has no room for {file.size / 1e6:,.0f} MB; HF_HOME moves it"
                )
            url = hf_hub_url(file.place, file.name, revision=file.commit)
            headers = build_hf_headers()
            http_get(
                url, part, resume_size=part.tell(), headers=headers, expected_size=file.size, tqdm_class=Bar
            )
        with file.part.open("rb") as whole:
            damaged = len(file.etag) == 64 and hashlib.file_digest(whole, "sha256").hexdigest() != file.etag
        if damaged:
            file.part.unlink()
            raise OSError(f"{file.name} arrived damaged")
        file.part.replace(file.path)


def fetch(places: Sequence[str], report: Report) -> None:
    """Whatever an earlier try left is kept, and the whole size is reported before the first large file."""
    files = [file for place in places for file in _files(place)]
    total, done, told = sum(file.size for file in files), 0, 0.0

    def progress(of_file: int) -> None:
        nonlocal told
        if time.monotonic() - told > 0.25:
            told = time.monotonic()
            report(min(done + of_file, total), total)

    for file in files:
        progress(0)
        _fetch(file, progress)
        done += file.size
        if not revision_for(file.place):
            (file.home / "refs").mkdir(exist_ok=True)
            (file.home / "refs" / "main").write_text(file.commit, encoding="ascii")
    if files:
        report(total, total)
