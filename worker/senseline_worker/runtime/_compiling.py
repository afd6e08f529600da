"""Kernels are compiled when a unit first needs them. That shows in its job, and is not the unit's time."""

import time

from numba.core import event

from senseline.base import reporter


class _Announcer(event.Listener):
    def on_start(self, event: event.Event) -> None:
        reporter().progress("Compiling for this machine, which happens only once")

    def on_end(self, event: event.Event) -> None:
        pass


class WorkClock(event.Listener):
    """A clock that stands still while numba compiles or loads a kernel. A process needs only one."""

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
