"""Keep the worker processes running, and reconcile beside them."""

import logging
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

import psutil

from senseline_store import (
    Database,
    Unavailable,
    drop_slot,
    evict_artefacts,
    expire_lease,
    first_queued_unit,
    free_requests,
    hand_back_units,
    keep_reserve,
    new_id,
    slots_of,
)
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import PREDICT, QUEUES, RUN_UNIT, WORKER_NAME, Broker
from senseline_worker.runtime._process import ABANDONED
from senseline_worker.scheduler import reconcile

# Results vary with the number of threads.
_ONE_THREAD = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "NUMBA_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
    ),
    "1",
)

_WATCH, _TICK = 0.1, 1.0  # seconds between looks at the processes, and at the database
_TIDY = 60
_PATIENCE = 10  # ticks; lost messages are sent again sooner
_LONGEST_PAUSE = 60  # seconds
_HEALTHY_AFTER = 30  # seconds, after which a process's end starts a new series of crashes

_log = logging.getLogger("senseline")


class Child:
    """A worker process. All systems start and end one in the same way."""

    def __init__(self, task: str, settings: Settings) -> None:
        self.name, self.started = f"{new_id()}@{socket.gethostname()}", time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "senseline_worker", task],
            env={**os.environ, **settings.to_env(), **_ONE_THREAD, WORKER_NAME: self.name},
            stdin=subprocess.PIPE,
            # These two only keep a terminal's Ctrl-C for the supervisor, on POSIX and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def kill(self) -> None:
        """A unit saves in one transaction or not at all, so killing its process loses nothing but time."""
        family = []
        if self.process.poll() is None:
            # On Windows, a virtual environment's python.exe only starts the interpreter.
            with suppress(psutil.NoSuchProcess):
                family = psutil.Process(self.process.pid).children(recursive=True)
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.kill()
        self.process.communicate()
        psutil.wait_procs(family, timeout=5)


class _Worker:
    """One process for a queue, which is started again whenever it ends."""

    def __init__(self, task: str, settings: Settings, db: Database) -> None:
        self.task, self._settings, self._db = task, settings, db
        self.child: Child | None = None
        self.crashes = 0  # in a row, of those that no unit can have caused
        self._due = 0.0
        self._lock = threading.RLock()

    def keep_running(self) -> None:
        with self._lock:
            if self.child and (status := self.child.process.poll()) is not None:
                self._ended(self.child, status)
            if self.child is None and time.monotonic() >= self._due:
                try:
                    self.child = Child(self.task, self._settings)
                except OSError as error:
                    self._pause(f"could not be started ({error})")

    def _ended(self, child: Child, status: int) -> None:
        """A unit's attempts are counted already, so after a crash in one the next process starts at once."""
        in_unit = status == ABANDONED or (self.task == RUN_UNIT and self._expire_unit(child))
        self.stop(hand_back=False)
        if in_unit or time.monotonic() - child.started > _HEALTHY_AFTER:
            self.crashes = 0
        if not in_unit:
            self._pause(f"ended with status {status}")

    def _expire_unit(self, child: Child) -> bool:
        """Without waiting for its lease. False if the process held no unit."""
        with suppress(*Unavailable), self._db.write() as tx:
            slots = slots_of(tx, child.name)
            for slot, unit in slots.items():
                drop_slot(tx, slot)
                if unit:
                    expire_lease(tx, unit, "its worker process died, perhaps for lack of memory")
            return any(slots.values())
        return False

    def _pause(self, why: str) -> None:
        seconds = min(2**self.crashes - 1, _LONGEST_PAUSE)
        self.crashes, self._due = self.crashes + 1, time.monotonic() + seconds
        _log.error("A worker for the queue %s %s; starting another in %d s", QUEUES[self.task], why, seconds)

    def stop(self, *, hand_back: bool = True) -> None:
        with self._lock:
            child, self.child = self.child, None
            if child is None:
                return
            child.kill()
            with suppress(*Unavailable), self._db.write() as tx:  # else the leases run out
                if self.task == PREDICT:
                    free_requests(tx)
                elif hand_back:
                    hand_back_units(tx, child.name)


class Supervisor:
    """A context manager: the workers run from entry to exit."""

    def __init__(self, settings: Settings, db: Database, broker: Broker, *, predicts: bool = True) -> None:
        self._settings, self._db, self._broker = settings, db, broker
        self._for_units = [_Worker(RUN_UNIT, settings, db) for _ in range(settings.processes)]
        self._workers = self._for_units + ([_Worker(PREDICT, settings, db)] if predicts else [])
        self._stopping, self._stack = threading.Event(), ExitStack()
        self._waiting: list[int | None] = []  # the first queued unit at each tick with an idle process

    @property
    def failing(self) -> bool:
        """Whether every process for units has crashed three times in a row."""
        return all(worker.crashes >= 3 for worker in self._for_units)

    def __enter__(self) -> "Supervisor":
        for worker in self._workers:
            self._stack.callback(worker.stop)
        self._keep_running()
        for seconds, step in ((_WATCH, self._keep_running), (_TICK, self._reconcile), (_TIDY, self._tidy)):
            thread = threading.Thread(target=self._repeat, args=(seconds, step), daemon=True)
            thread.start()
            self._stack.callback(thread.join)
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._stack.close()

    def _repeat(self, seconds: float, step: Callable[[], None]) -> None:
        while not self._stopping.wait(seconds):
            try:
                step()
            except Unavailable as error:
                self._waiting.clear()
                _log.warning("The database does not answer: %s", error)
            except Exception:
                _log.exception("Supervising failed")

    def _keep_running(self) -> None:
        for worker in self._workers:
            worker.keep_running()

    def _reconcile(self) -> None:
        self._replace_stalled()
        reconcile(self._db, self._broker.send, self._settings.lease_seconds)

    def _tidy(self) -> None:
        evict_artefacts(self._db, self._settings.artefacts_mb)
        keep_reserve(self._db)

    def _replace_stalled(self) -> None:
        """A process may live and take no work, as when its connection to the broker has died unnoticed."""
        with self._db.read() as tx:
            first = first_queued_unit(tx)
            idle = [
                worker
                for worker in self._for_units
                if first is not None and (child := worker.child) and None in slots_of(tx, child.name).values()
            ]
        starved = idle and first in self._waiting and self._broker.answers()
        self._waiting = [*self._waiting, first] if starved else [first]
        if len(self._waiting) > _PATIENCE:
            self._waiting.clear()
            for worker in idle:
                _log.error("A worker takes no work; starting another")
                worker.stop()
