"""Where a model's files are. Only `download` uses the network, and only for files that are missing."""

import io
import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from senseline.base import reporter
from senseline.models.encoders._offer import SAME_SENSE_BASE, offered

WEIGHTS, TOKENIZER, CONFIG = "model.safetensors", "tokenizer.json", "config.json"
# The weights come last, so a model that has them is complete.
_FILES = (CONFIG, "tokenizer_config.json", TOKENIZER)
# What a model may have in the place of tokenizer.json; only torch's back end reads these.
_VOCABULARIES = ("vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model", "spiece.model")
_INDEX = "model.safetensors.index.json"  # of weights in several files
# The adapter fits these weights alone.
_REVISIONS = {SAME_SENSE_BASE: "4328cf26390c98c5e3c738b4460a05b95f4911f5"}
_PATIENCE = 10  # seconds, for the hub's first answer

_Report = Callable[[int, int], None]  # the bytes that have come, and the bytes in all


class ModelUnavailableError(OSError):
    """A model is not on this machine, and cannot be fetched. The message has the remedy."""


def find(name: str) -> Path | None:
    """The folder of an offered model, if all of it is on this machine."""
    from huggingface_hub import try_to_load_from_cache

    place = offered()[name]
    if Path(place).is_dir():
        return Path(place)
    config = try_to_load_from_cache(place, CONFIG, revision=_REVISIONS.get(place)) if _on_hub(place) else None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    return folder if all((folder / file).exists() for file in weight_files(folder)) else None


def weight_files(folder: Path) -> list[str]:
    if not (folder / _INDEX).exists():
        return [WEIGHTS]
    return sorted(set(json.loads((folder / _INDEX).read_bytes())["weight_map"].values()))


def _on_hub(place: str) -> bool:
    return place.count("/") <= 1 and place[0].isalnum() and not {"\\", ":"} & set(place)


def download(name: str, *, in_terminal: bool = False) -> Path:
    """The model's folder. A download tells its size and progress to the current reporter, or the terminal."""
    if folder := find(name):
        return folder
    place = offered()[name]
    if not _on_hub(place):
        raise ModelUnavailableError(f"SENSELINE_MODELS offers {name} from {place}, which is no folder.")
    try:
        with (_to_terminal if in_terminal else _to_reporter)(
            f"Downloading the model {name}, once only"
        ) as report:
            return _fetch(place, report)
    except Exception as error:  # the hub's client raises its HTTP library's errors, whichever that is
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise ModelUnavailableError(
            f"The model {name} is not on this machine, and downloading it failed ({cause}). "
            f"Connect to the internet, and run: senseline models download {name}"
        ) from error


@contextmanager
def _to_reporter(title: str) -> Iterator[_Report]:
    progress = reporter().progress
    yield lambda done, total: progress(f"{title}: {done / 1e6:,.0f} of {total / 1e6:,.0f} MB")


@contextmanager
def _to_terminal(title: str) -> Iterator[_Report]:
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(done: int, total: int) -> None:
            if not bars:
                print(f"{title} ({total / 1e6:,.0f} MB).", file=sys.stderr)
                bars.append(stack.enter_context(tqdm(total=total, unit="B", unit_scale=True, disable=None)))
            bars[0].update(done - bars[0].n)

        yield report


def _fetch(place: str, report: _Report) -> Path:
    import huggingface_hub as hub
    from huggingface_hub.errors import EntryNotFoundError

    revision, sizes, done, told = _REVISIONS.get(place), dict[str, int](), 0, 0.0

    def exists(file: str) -> bool:
        """Unlike a download, this is not retried, so a machine with no network learns of it at once."""
        try:
            found = hub.get_hf_file_metadata(
                hub.hf_hub_url(place, file, revision=revision), timeout=_PATIENCE
            )
        except EntryNotFoundError:
            return False
        sizes[file] = found.size or 0
        return True

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), file=io.StringIO(), mininterval=1e9)

        def update(self, n: float | None = 1) -> None:
            nonlocal told
            self.n += n or 0
            if time.monotonic() - told > 0.25:
                told = time.monotonic()
                report(min(done + int(self.n), sum(sizes.values())), sum(sizes.values()))

    def fetch(file: str) -> Path:
        return Path(hub.hf_hub_download(place, file, revision=revision, tqdm_class=Bar)).parent

    if not all([exists(file) for file in _FILES]):  # noqa: C419 (each call notes a size)
        for file in _VOCABULARIES:
            exists(file)
    if not (exists(WEIGHTS) or (exists(_INDEX) and all(map(exists, weight_files(fetch(_INDEX)))))):
        raise FileNotFoundError("it has no weights in the safetensors format, and no other is loaded")
    report(0, sum(sizes.values()))
    for file, size in sizes.items():
        folder, done = fetch(file), done + size
    report(done, done)
    return folder
