"""Keep the Celery workers running, and reconcile beside them."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

from senseline_store import (
    Database,
    Unavailable,
    drop_slot,
    expire_lease,
    first_queued_unit,
    free_requests,
    hand_back_units,
    new_id,
    slots_of,
)
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import WORKER_NAME, WORKER_ROLE, Broker
from senseline_worker.scheduler import reconcile

_TICK = 1.0  # seconds
_PATIENCE = 10  # ticks; lost messages are sent again sooner
# Threads made before a fork can hang the child, and results vary with their number.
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

_log = logging.getLogger("senseline")


class _Worker:
    """A Celery worker and its children, in a process group of their own."""

    def __init__(self, role: str, settings: Settings) -> None:
        self.name = f"{new_id()}@{socket.gethostname()}"
        env = {**os.environ, **settings.to_env(), **_ONE_THREAD, "C_FORCE_ROOT": "1"}
        env |= {WORKER_NAME: self.name, WORKER_ROLE: role}
        env["PYTHONWARNINGS"] = "ignore:::celery.platforms"  # its warning about root; messages are JSON ids
        command = [sys.executable, "-P", "-m", "senseline_worker.runtime._main"]
        self.process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, start_new_session=True)

    def kill(self) -> None:
        """A unit saves in one transaction or not at all, so killing its process loses nothing but time."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


def _lives(slot: str) -> bool:
    try:
        return psutil.Process(int(slot.rpartition("/")[2])).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Supervisor:
    """A context manager: the workers run from entry to exit."""

    def __init__(self, settings: Settings, db: Database, broker: Broker, *, predicts: bool = True) -> None:
        self._settings, self._db, self._broker = settings, db, broker
        self._roles = ("units", "predictions") if predicts else ("units",)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)
        self._waiting: list[int | None] = []  # the first queued unit at each tick with an idle process
        self.restarts = 0

    def __enter__(self) -> "Supervisor":
        self._workers = {role: _Worker(role, self._settings) for role in self._roles}
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        for role in self._roles:
            self._stop(role)

    def _stop(self, role: str) -> None:
        self._workers[role].kill()
        with suppress(*Unavailable), self._db.write() as tx:  # else the leases run out
            if role == "units":
                hand_back_units(tx, self._workers[role].name)
            else:
                free_requests(tx)

    def _restart(self, role: str, why: str) -> None:
        _log.error("The worker for %s %s; starting another", role, why)
        self._stop(role)
        self._workers[role], self.restarts = _Worker(role, self._settings), self.restarts + 1

    def _supervise(self) -> None:
        while not self._stopping.wait(_TICK):
            try:
                for role, worker in self._workers.items():
                    if worker.process.poll() is not None:
                        self._restart(role, f"ended with status {worker.process.returncode}")
                self._check_slots()
                reconcile(self._db, self._broker.send, self._settings.lease_seconds)
            except Unavailable as error:
                self._waiting.clear()
                _log.warning("The database does not answer: %s", error)
            except Exception:
                _log.exception("Reconciling failed")

    def _check_slots(self) -> None:
        """Notice a dead child at once, without waiting for its lease; and a worker that takes no work.

        A child that is killed while it waits for a task takes the pool's lock with it.
        """
        with self._db.read() as tx:
            slots, first = slots_of(tx, self._workers["units"].name), first_queued_unit(tx)
        for slot, unit in slots.items():
            if not _lives(slot):
                with self._db.write() as tx:
                    drop_slot(tx, slot)
                    if unit:
                        expire_lease(tx, unit, "its worker process died, perhaps for lack of memory")
        starved = first is not None and None in slots.values() and self._broker.answers()
        self._waiting = [*self._waiting, first] if starved and first in self._waiting else [first]
        if len(self._waiting) > _PATIENCE:
            self._waiting.clear()
            self._restart("units", "takes no work")
