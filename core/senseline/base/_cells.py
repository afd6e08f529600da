"""Users' text in a spreadsheet's cell or in XML. Each change has its inverse, so that files read back."""

import re

_NUMBER = r"(?![+-]?\d+(?:[.,]\d+)?\Z)"
_LIKE_FORMULA = re.compile(rf"(?:(?=[\t\r])|{_NUMBER}(?=[=+\-@])|[^\S\t\r]\s*(?=[=+\-@]))")
_GUARDED = re.compile(r"(?:(?='+[\t\r])|(?:[^\S\t\r]\s*)?(?='+[=+\-@]))")

_NOT_IN_XML = [code for code in range(0x20) if chr(code) not in "\t\n\r"]
_TO_PICTURES = {code: 0x2400 + code for code in _NOT_IN_XML} | dict.fromkeys((0xFFFE, 0xFFFF), 0xFFFD)
_FROM_PICTURES = {0x2400 + code: code for code in _NOT_IN_XML if code}


def guarded_cell(text: str, *, typed: bool = False) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first.

    Text that looks guarded already gets another. Only that needs one where cells are `typed`, as in XLSX.
    """
    found = _GUARDED.match(text) or (not typed and _LIKE_FORMULA.match(text))
    return f"{found[0]}'{text[found.end() :]}" if found else text


def unguarded_cell(cell: str) -> str:
    found = "'" in cell and _GUARDED.match(cell)
    return found[0] + cell[found.end() + 1 :] if found else cell


def xml_name(name: str) -> str:
    """XML cannot hold control characters, so they become Unicode's pictures of them."""
    return name.translate(_TO_PICTURES)


def from_xml_name(name: str) -> str:
    return name.translate(_FROM_PICTURES)
