"""The entries of runs and of taggers"""

from senseline_service.api.entries import _entries

BLUEPRINTS = [_entries.blueprint]

__all__ = ["BLUEPRINTS"]
