"""Sense sets: /v1/inductions, and the entries, lines and edits of datasets, taggers and runs"""

from senseline_service.api.senses import _editing, _entries, _lines

BLUEPRINTS = [_entries.inductions, _entries.blueprint, _editing.blueprint, _lines.blueprint]
