"""Tables and entries to files. In every format users' text stays text."""

from senseline.export._contrasts import (
    PLOT_KINDS,
    SharesPlot,
    contrast_page,
    only_in_words,
    p_value_text,
    shares_svg,
)
from senseline.export._entries import ENTRY_FORMATS, entries_file, entry_format_of, save_entries
from senseline.export._entry_wording import (
    VERDICT_WORDS,
    credit_of,
    dictionary_notes,
    findings_of,
    frequency_of,
    lists_of,
    sections_of,
)
from senseline.export._export import Export, save
from senseline.export._keys import key_file
from senseline.export._label_studio import TASK_KINDS, label_result, task, tasks_file, write_config
from senseline.export._lines import assignments_table, own_table
from senseline.export._notebook import Entries, contrast_html, runs_html, tagger_html, text_of
from senseline.export._scans import leads_table, scan_page
from senseline.export._tables import (
    PRINT_FORMATS,
    TABLE_FORMATS,
    Table,
    format_of,
    in_order,
    natural_key,
    table_file,
    write_table,
)

__all__ = [
    "ENTRY_FORMATS",
    "PLOT_KINDS",
    "PRINT_FORMATS",
    "TABLE_FORMATS",
    "TASK_KINDS",
    "VERDICT_WORDS",
    "Entries",
    "Export",
    "SharesPlot",
    "Table",
    "assignments_table",
    "contrast_html",
    "contrast_page",
    "credit_of",
    "dictionary_notes",
    "entries_file",
    "entry_format_of",
    "findings_of",
    "format_of",
    "frequency_of",
    "in_order",
    "key_file",
    "label_result",
    "leads_table",
    "lists_of",
    "natural_key",
    "only_in_words",
    "own_table",
    "p_value_text",
    "runs_html",
    "save",
    "save_entries",
    "scan_page",
    "sections_of",
    "shares_svg",
    "table_file",
    "tagger_html",
    "task",
    "tasks_file",
    "text_of",
    "write_config",
    "write_table",
]
