"""What every package needs: array types, errors, warnings and typed options."""

from senseline.base._arrays import (
    LINE_ORDERS,
    UNCLUSTERED,
    Arrays,
    Bools,
    Floats,
    Ints,
    Item,
    Matrix,
    Sparse,
    by_confidence,
    densify,
    derive_seed,
    pack_matrix,
    pack_texts,
    unpack_matrix,
    unpack_texts,
)
from senseline.base._calibration import GRAINS, Calibration
from senseline.base._cells import from_xml_name, guarded_cell, unguarded_cell, xml_name
from senseline.base._config import Config
from senseline.base._errors import InputError, counted, listing, show, unknown
from senseline.base._fields import member, parse_xml
from senseline.base._items import Items, flatten, html_text
from senseline.base._kernels import inline, kernel
from senseline.base._notices import FAILED, Notice, dump_notices, load_notices, warning_fields
from senseline.base._options import (
    M,
    Method,
    Option,
    from_text,
    look_up,
    parse_options,
    registry,
    reject_unknown,
    storable,
)
from senseline.base._progress import progress_bar
from senseline.base._records import ALL, MemoryRecords, MissingRecordError, Record, Records
from senseline.base._reporting import Reporter, reporter, reporting
from senseline.base._saving import load_records, save_records

__all__ = [
    "ALL",
    "FAILED",
    "GRAINS",
    "LINE_ORDERS",
    "UNCLUSTERED",
    "Arrays",
    "Bools",
    "Calibration",
    "Config",
    "Floats",
    "InputError",
    "Ints",
    "Item",
    "Items",
    "M",
    "Matrix",
    "MemoryRecords",
    "Method",
    "MissingRecordError",
    "Notice",
    "Option",
    "Record",
    "Records",
    "Reporter",
    "Sparse",
    "by_confidence",
    "counted",
    "densify",
    "derive_seed",
    "dump_notices",
    "flatten",
    "from_text",
    "from_xml_name",
    "guarded_cell",
    "html_text",
    "inline",
    "kernel",
    "listing",
    "load_notices",
    "load_records",
    "look_up",
    "member",
    "pack_matrix",
    "pack_texts",
    "parse_options",
    "parse_xml",
    "progress_bar",
    "registry",
    "reject_unknown",
    "reporter",
    "reporting",
    "save_records",
    "show",
    "storable",
    "unguarded_cell",
    "unknown",
    "unpack_matrix",
    "unpack_texts",
    "warning_fields",
    "xml_name",
]
