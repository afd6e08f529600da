"""Tables to files. In every format users' text stays text."""

from senseline.export._export import Export, save
from senseline.export._keys import key_file
from senseline.export._label_studio import TASK_KINDS, label_result, task, tasks_file, write_config
from senseline.export._lines import own_table
from senseline.export._tables import (
    PRINT_FORMATS,
    TABLE_FORMATS,
    Table,
    flatten,
    format_of,
    table_file,
    write_table,
)

__all__ = [
    "PRINT_FORMATS",
    "TABLE_FORMATS",
    "TASK_KINDS",
    "Export",
    "Table",
    "flatten",
    "format_of",
    "key_file",
    "label_result",
    "own_table",
    "save",
    "table_file",
    "task",
    "tasks_file",
    "write_config",
    "write_table",
]
