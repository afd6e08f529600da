"""A worker process as its supervisor sees it. All systems start and end one in the same way."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from senseline_store import new_id
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import WORKER_NAME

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


class Child:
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
