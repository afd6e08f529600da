"""The steps of a scan, in their order. The library and the workers both run these.

A piece of the last step reads one more block of one word's lines, so no other job waits long for a worker.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from senseline.base import FAILED, Item, Notice, Record, Records
from senseline.models import QUICK
from senseline.models.encoders import download_all
from senseline.scanning._candidates import list_candidates, rank_shard, set_up
from senseline.scanning._differences import judge_by_variable
from senseline.scanning._gaps import judge_by_dictionary
from senseline.scanning._sample import LEAST_LINES, Draw, draw_more, sampled
from senseline.scanning._work import Work

_FIRST_GUESS = 2.5  # seconds of a piece
_LEAST_TIMED = 4  # pieces, for an estimate of the time left
_MOST_FAILURES = 8  # words, before any could be read


def queue_of(spec: Item, records: Records) -> list[str]:
    """The words to read, in order. A low score bars none: in a small corpus the counts show little."""
    items = [item for record in records.find("candidates") for item in record.data]
    return [item["lemma"] for item in items][: spec["words"]]


@dataclass(frozen=True)
class Progress:
    """Of the last step, in pieces."""

    done: int
    left: int  # an estimate
    seconds_left: float | None
    next: list[str]


def _busy(times: list[list[float]]) -> float:
    """The seconds during which any worker was reading. The pieces are in the order of their starts."""
    seconds = reached = 0.0
    for start, end in times:
        seconds, reached = seconds + max(end - max(start, reached), 0), max(reached, end)
    return seconds


def progress_of(spec: Item, records: Records) -> Progress:
    states = {record.lemma: record.data for record in records.find("state")}
    times = sorted(x for state in states.values() if state for x in state["times"])
    if not times and len(states) >= _MOST_FAILURES:  # they spend no budget, so all words would be tried
        return Progress(0, 0, None, [])
    begun = [lemma for lemma, state in states.items() if state and state["state"] == "reading"]
    unread = [lemma for lemma in queue_of(spec, records) if lemma not in states]
    left = len(begun) + math.ceil(len(unread) * (len(times) + 2) / (len(states) + 1))
    later = times[len(times) // 2 :]  # the first ones also loaded the model
    pace = _busy(later) / max(len(later), 1) or _FIRST_GUESS
    if spec["minutes"]:  # a word that was begun is read to its end
        left = min(left, max(math.ceil((60 * spec["minutes"] - _busy(times)) / pace), len(begun)))
    seconds_left = round(left * pace, 1) if len(times) >= _LEAST_TIMED else None
    return Progress(len(times), left, seconds_left, [*begun, *unread][:left])


def _read(work: Work, lemma: str) -> Iterator[Record]:
    start, before = time.time(), work.records.get("state", lemma)
    times = before.data["times"] if before else []
    draw = draw_more(work, lemma, Draw.from_arrays(before.arrays) if before else Draw())
    found: Item | bool = False
    if len(draw.lines) >= LEAST_LINES:
        with sampled(work, draw) as sample:
            if work.spec["by"]:
                found = judge_by_variable(work, sample, len(times) + 1)
            else:
                found = judge_by_dictionary(work, sample, len(times) + 1)
        if isinstance(found, dict):
            found |= {"n_lines": len(draw.lines), "artefacts": list(sample.artefacts)}
            yield Record("lead", lemma, data=found)
    state = "lead" if isinstance(found, dict) else "reading" if found else "no_lead"
    data = {"state": state if len(draw.lines) >= LEAST_LINES else "too_few_lines"}
    arrays = draw.to_arrays() if found else {}
    yield Record("state", lemma, data=data | {"times": [*times, [start, time.time()]]}, arrays=arrays)


def _give_up(lemma: str, cause: str) -> list[Record]:
    return [
        Record(
            "state", lemma, warnings=[Notice(FAILED, f"{lemma} could not be read ({cause}).")], error=cause
        )
    ]


def _download(work: Work, _: None) -> list[Record]:
    download_all([QUICK.base])
    return [Record("weights", data=QUICK.weights())]


def _lacking(name: str) -> Callable[[Item, Records], list[None]]:
    return lambda spec, records: [] if records.keys(name) else [None]


def _shards_left(spec: Item, records: Records) -> list[int]:
    ((setup,), done) = records.find("setup"), records.keys("ranking")
    return [shard for shard in range(setup.data["n_shards"]) if ("", shard) not in done]


@dataclass(frozen=True)
class ScanStep:
    name: str
    help: str
    left: Callable[[Item, Records], list[Any]]  # from the spec. The last step is asked until it has none
    run: Callable[[Work, Any], Iterable[Record]]
    give_up: Callable[[Any, str], list[Record]] | None = None


SCAN_STEPS = (
    ScanStep("prepare", "Choosing the words", _lacking("setup"), lambda work, _: set_up(work)),
    ScanStep("rank", "Ranking the words by their neighbours", _shards_left, rank_shard),
    ScanStep("list", "Ranking the words", _lacking("candidates"), lambda work, _: list_candidates(work)),
    ScanStep("download", "Looking for the model", _lacking("weights"), _download),
    ScanStep("read", "Reading the words", lambda *x: progress_of(*x).next, _read, _give_up),
)
