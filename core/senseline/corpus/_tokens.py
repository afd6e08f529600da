"""Tokens, and the cutting of text at spaces and sentence ends."""

import re

from senseline.corpus._occurrence import BOUNDARY_TAGS, composed

# (base form, part of speech, dependency path from the target, whether it follows a space); "" is unknown.
Token = tuple[str, str, str, bool]
# (left tokens, the target's base form, right tokens)
Analysed = tuple[list[Token], str, list[Token]]

BOUNDARY: Token = ("", "", "", False)  # between sentences; it fills no position

# A full stop that stands alone, or that ends a word other than an initial or a title such as "Mr."
_STOP = re.compile(
    r"""(?<!\S)[.!?…]+(?!\S)|(?<=\w\w)(?<!\b[A-Z][a-z])[.!?…]+["'”’»)]*(?=\s+(?P<next>\S)|\s*$)"""
)
_EMPTY_LINE = re.compile(r"(?:<s> [ \r]*)?\n[ \r]*\n\s*")


def chunks(text: str) -> list[str]:
    """Split at spaces, with `<s>` for each sentence boundary: its tags, or else its stops and empty lines."""
    text, tagged = BOUNDARY_TAGS.subn(" <s> ", composed(text))
    if not tagged:
        text = _STOP.sub(lambda stop: stop[0] if (stop["next"] or "").islower() else f"{stop[0]} <s> ", text)
        text = _EMPTY_LINE.sub(" <s> ", text) if "\n" in text else text
    return text.split()


def plain_chunks(text: str) -> list[str]:
    return BOUNDARY_TAGS.sub(" ", composed(text)).split()


def is_word(base: str) -> bool:
    return any(map(str.isalnum, base))
