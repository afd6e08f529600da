"""Tokens, the cutting of text at spaces and sentence ends, and parts of speech across tag sets.

The tag sets are Universal Dependencies, NKJP, Penn, CLAWS and STTS.
"""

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


_CLASSES = {
    "noun": re.compile(r"noun|propn|subst|depr|ger|nn.*|np.?s?|ne|n(?:\..*)?"),
    "verb": re.compile(
        r"verb|fin|praet|inf|impt|imps|pcon|pant|pact|ppas|vb.*|vv.*|v|vfin\.full.*|v(?:inf|pp|imp)\.full.*"
    ),
    "adjective": re.compile(r"adj[acdp]?(?:\..*)?|jj.*|aj.*|a"),
    "adverb": re.compile(r"adv|rb[rs]?|av0"),
}
WORD_CLASSES = tuple(_CLASSES)


def short_tag(tag: str) -> str:
    """The flexemic class of an NKJP tag, `subst` for `subst:sg:nom:m3`. Other tags stay as they are."""
    return tag.partition(":")[0] or tag


def word_class(tag: str) -> str | None:
    """The open class that a tag belongs to, if any."""
    return next((name for name, pattern in _CLASSES.items() if pattern.fullmatch(tag.lower())), None)
