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
from senseline.base._errors import InputError, counted, listing, show, unknown
from senseline.base._fields import member, parse_xml
from senseline.base._items import Items, flatten, html_text
from senseline.base._kernels import inline, kernel
from senseline.base._options import (
    Config,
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
from senseline.base._records import ALL, MemoryRecords, MissingRecordError, Record, Records
from senseline.base._reporting import (
    FAILED,
    Notice,
    Reporter,
    dump_notices,
    load_notices,
    progress_bar,
    reporter,
    reporting,
    warning_fields,
)
from senseline.base._saving import load_records, save_records
