"""Records in one file: a ZIP of JSON and NumPy arrays. Reading it runs no code.

`manifest.json` names the kind and the format's version, and lists the records. The arrays of the record at
place N are in `N.npz`.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from senseline.base._errors import InputError
from senseline.base._records import MemoryRecords, Record
from senseline.base._reporting import dump_notices, load_notices

_VERSION = 2
_MANIFEST = "manifest.json"


def save_records(kind: str, records: Iterable[Record], path: str | PathLike[str]) -> None:
    """An earlier file stays until the new one is whole."""
    with TemporaryDirectory(dir=Path(path).parent, prefix=".saving-") as folder:
        draft, listed = Path(folder, "draft"), []
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for place, x in enumerate(records):
                listed.append(vars(x) | {"arrays": bool(x.arrays), "warnings": dump_notices(x.warnings)})
                if x.arrays:
                    np.savez(packed := io.BytesIO(), allow_pickle=False, **x.arrays)
                    archive.writestr(f"{place}.npz", packed.getvalue())
            manifest = {"senseline": kind, "version": _VERSION, "records": listed}
            archive.writestr(_MANIFEST, json.dumps(manifest))
        draft.replace(path)


def load_records(path: str | PathLike[str]) -> tuple[str, int, MemoryRecords]:
    """The kind, the format's version, and the records."""
    records = MemoryRecords()
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["version"] > _VERSION:
                message = f"{path} was saved by a later version of Senseline. Upgrade to open it."
                raise InputError(message, code="newer_format", field="path")
            for place, x in enumerate(manifest["records"]):
                packed = io.BytesIO(archive.read(f"{place}.npz")) if x["arrays"] else None
                arrays = dict(np.load(packed, allow_pickle=False)) if packed else {}
                records.save([Record(**x | {"arrays": arrays, "warnings": load_notices(x["warnings"])})])
            return manifest["senseline"], manifest["version"], records
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        message = f"{path} is damaged, or was not written by the method save of Senseline: {error}"
        raise InputError(message, code="unreadable_file", field="path") from None
