"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.api import Api
from tests.support.services import Embedded


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(name: str, ours: Callable[[], object], peer: Callable[[], object], rounds: int = 3) -> None:
    """The best of several rounds for each. They take turns, so that both meet the same load."""
    report(name, *map(min, zip(*((seconds(ours), seconds(peer)) for _ in range(rounds)), strict=True)))


def report(name: str, ours: float, peer: float) -> None:
    print(f"| {name} | {ours:.3g} s | {peer:.3g} s | {ours / peer:.2f} |", flush=True)


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def service(workers: int) -> Iterator[Api]:
    quiet = {"SENSELINE_LOG_LEVEL": "WARNING", "SENSELINE_REQUESTS_PER_MINUTE": "100000000"}
    with TemporaryDirectory() as folder, Embedded(Path(folder) / "data", workers, **quiet) as running:
        running.api.event_hooks["response"].clear()  # checking replies would be timed too
        yield running.api


def run_cases(cases: dict[str, Callable[[], None]], wanted: list[str]) -> None:
    for name in wanted or cases:
        cases[name]()
