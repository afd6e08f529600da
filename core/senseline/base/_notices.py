"""Warnings with codes."""

from collections.abc import Iterable, Mapping
from typing import Any

FAILED = "failed"  # the code of every warning that a result is missing


class Notice(str):
    """A warning. It is its own message, which is for people and may be reworded; `code` is stable."""

    code: str

    def __new__(cls, code: str, message: str) -> "Notice":
        notice = super().__new__(cls, message)
        notice.code = code
        return notice

    def __reduce__(self) -> tuple[Any, ...]:
        return Notice, (self.code, str(self))


def dump_notices(notices: Iterable[Notice]) -> list[dict[str, str]]:
    return [{"code": notice.code, "message": str(notice)} for notice in notices]


def load_notices(stored: Iterable[Mapping[str, str]]) -> list[Notice]:
    return [Notice(**notice) for notice in stored]


def warning_fields(notices: Iterable[Notice]) -> dict[str, list[str]]:
    """As every reply has them: the messages, and their codes in the same order."""
    listed = list(notices)
    return {"warnings": list(map(str, listed)), "warning_codes": [notice.code for notice in listed]}
