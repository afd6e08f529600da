"""Runs jobs. This module has the settings and logs, and loads no numeric library. It is not public API."""

from senseline_worker._logs import about, set_up_logging
from senseline_worker._settings import Settings, SettingsError

__all__ = ["Settings", "SettingsError", "about", "set_up_logging"]
