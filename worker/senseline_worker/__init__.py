"""Runs jobs. This module has the settings and logs, and loads no numeric library. It is not public API."""

import gc
from importlib import import_module

from senseline_worker._logs import about, set_up_logging
from senseline_worker._settings import Settings, SettingsError

__all__ = ["Settings", "SettingsError", "about", "load_library", "set_up_logging"]


def load_library() -> None:
    """For the start of a process. Modules are never garbage, and searching them would cost it a second."""
    gc.disable()
    import_module("senseline_store")
    gc.freeze()
    gc.enable()
