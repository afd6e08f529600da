"""One worker process: it runs units, and a thread beside it renews their leases."""

import logging
import os
import threading
import time
from contextlib import suppress

import psutil
from numba.core import event

from senseline.base import reporter
from senseline_store import (
    HEARTBEAT_SECONDS,
    Database,
    Unavailable,
    Unit,
    beat,
    drop_slot,
    expire_lease,
    is_only_unit,
    renew_lease,
)
from senseline_worker._settings import Settings
from senseline_worker.jobs import KINDS, forget_data
from senseline_worker.runtime._broker import Broker
from senseline_worker.scheduler import claim, work

ABANDONED = 75  # the exit status of a process that ends itself to stop a unit
_TICK = 0.1  # seconds between looks at the limits
_IDLE = 30  # seconds, after which the process forgets users' data

_log = logging.getLogger("senseline")


class _Announcer(event.Listener):
    def on_start(self, event: event.Event) -> None:
        reporter().progress("Compiling for this machine, which happens only once")

    def on_end(self, event: event.Event) -> None:
        pass


class WorkClock(event.Listener):
    """A clock that stands still while numba compiles or loads a kernel. That is not a unit's time."""

    def __init__(self) -> None:
        self._depth = 0
        # One value, as another thread reads it: the seconds spent so far, and when it last stopped.
        self._pauses: tuple[float, float | None] = 0.0, None
        event.register("numba:compiler_lock", self)
        event.register("numba:compile", _Announcer())

    def now(self) -> float:
        spent, stopped = self._pauses
        return (stopped or time.monotonic()) - spent

    def on_start(self, event: event.Event) -> None:
        self._depth += 1
        if self._depth == 1:
            self._pauses = self._pauses[0], time.monotonic()

    def on_end(self, event: event.Event) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._pauses = time.monotonic() - self.now(), None


class WorkerProcess:
    def __init__(self, settings: Settings, db: Database, broker: Broker, worker: str) -> None:
        self._settings, self._name, self._process = settings, f"{worker}/{os.getpid()}", psutil.Process()
        self._db, self._broker = db, broker
        self._megabytes = settings.unit_memory_mb or psutil.virtual_memory().total >> 21
        self._unit: Unit | None = None
        self._timed = True
        self._clock = WorkClock()
        self._since = self._clock.now()  # when `_unit` last changed
        self._switch = threading.Lock()  # held to change `_unit`, and to act on it
        threading.Thread(target=self._watch, daemon=True).start()

    def run_unit(self, unit_id: int) -> None:
        try:
            self._run_from(unit_id)
        except Unavailable as error:  # the reconciler sends the unit again
            _log.warning("The database does not answer: %s", error)

    def _run_from(self, unit_id: int) -> None:
        while claimed := claim(self._db, unit_id, self._name):
            job, unit = claimed
            self._hold(unit, timed=KINDS[job.kind].stage(unit.stage).timed)
            try:
                next_ids = work(self._db, job, unit)
            finally:
                self._hold(None)
            # A small job has one unit in each stage. Queueing each behind a grid would multiply its wait.
            if len(next_ids) != 1 or not self._is_only(job.id, next_ids[0]):
                return self._broker.send(next_ids)
            unit_id = next_ids[0]
        return None

    def _is_only(self, job_id: str, unit_id: int) -> bool:
        with self._db.read() as tx:
            return is_only_unit(tx, job_id, unit_id)

    def _hold(self, unit: Unit | None, *, timed: bool = True) -> None:
        with self._switch:
            self._unit, self._since, self._timed = unit, self._clock.now(), timed

    def _watch(self) -> None:
        due = 0.0
        while True:
            with self._switch:
                unit, seconds = self._unit, self._clock.now() - self._since
                if unit is None and seconds > _IDLE:
                    forget_data()
            with suppress(*Unavailable):
                if unit and (cause := self._past_limit(seconds)):
                    self._abandon(unit, cause)
                elif time.monotonic() >= due:
                    due = time.monotonic() + min(HEARTBEAT_SECONDS, self._settings.lease_seconds / 4)
                    self._heartbeat(unit)
            time.sleep(_TICK)

    def _past_limit(self, seconds: float) -> str | None:
        if self._timed and seconds > self._settings.unit_seconds:
            return f"it exceeded the time limit of {self._settings.unit_seconds:g} s"
        if self._process.memory_info().rss >> 20 > self._megabytes:
            return f"it exceeded the memory limit of {self._megabytes:,} MB"
        return None

    def _heartbeat(self, unit: Unit | None) -> None:
        with self._db.write() as tx:
            beat(tx, self._name)
            wanted = unit is None or renew_lease(tx, unit)
        if unit and not wanted:
            time.sleep(1)  # most units end by themselves meanwhile
            self._abandon(unit, "it was no longer wanted")

    def _abandon(self, unit: Unit, cause: str) -> None:
        """Nothing interrupts a compiled loop, so unwanted work ends with its process."""
        with self._switch:
            if self._unit is unit:
                with self._db.write() as tx:
                    expire_lease(tx, unit, cause)
                    drop_slot(tx, self._name)
                os._exit(ABANDONED)
