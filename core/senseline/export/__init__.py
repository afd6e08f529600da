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
