"""Plain text, Markdown, subtitles, and texts in JSON."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from senseline.base import show
from senseline.corpus._scripts import count_words
from senseline.corpus.readers._delimited import is_prose
from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._json_file import (
    each_line,
    first_object,
    frame_rows,
    is_json_lines,
    scalars,
    whole,
)
from senseline.corpus.readers._markup import without_entities
from senseline.corpus.readers._paragraphs import ENDS_SENTENCE, PIECE, Line, is_wrapped, without_page_breaks
from senseline.corpus.readers._running_text import (
    in_cell,
    in_file,
    numbered_lines,
    settle_language,
    text_reader,
)

_MARKDOWN_LINK = re.compile(
    r"!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[\w*\])"
    r"|\[\^\w+\]:?|^ *\[[^\[\]^]+\]: .*"
)
_MARKDOWN_MARK = re.compile(
    r"^ *(?:#{1,6} |>[> ]*)|(?<![\w*])\*{1,3}(?=\w)|(?<=[^\s*])\*{1,3}(?![\w*])|(?<=\w)\*\*\*?(?=\w)|`"
)
_ESCAPED = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_MARKDOWN_ITEM = re.compile(r" *+(?:[-+*]|\d\d?[.)]) +")
_MARKDOWN_FENCE = re.compile(r" *+(`{3,}+|~{3,}+) *+([^\s`]*+)[^`]*")
_NO_CODE = ("markdown", "md", "plain", "plaintext", "text", "txt")
_FRONT_FIELD = re.compile(r"""([\w-]+): +["']?(.+?)["']?""")

# As SubRip and WebVTT, YouTube's SBV, Whisper, and SubStation Alpha time a cue.
_TIME = r"\d\d?:\d\d?(?::\d\d?)?"
_CUE = re.compile(
    rf"\s*({_TIME})(?:[,.:]\d+)? *--> *({_TIME}).*|\s*({_TIME})\.\d+,({_TIME})\.\d+\s*"
    rf"|\[({_TIME})[,.]\d+ --> ({_TIME})[,.]\d+\](?P<said>.*)"
    rf"|Dialogue: [^,]*,({_TIME})\.\d+,({_TIME})\.\d+,(?:[^,]*,){{6}}(?P<text>.*)"
)
_FRAMES = re.compile(r"\{(\d{1,9})\}\{\d{0,9}\}(.*)")  # as MicroDVD has it
_HEADED = ("WEBVTT", "[Script Info]")  # these formats have blocks that are no cues
_STYLE = re.compile(r"</?[\w.:-]+(?: [^<>]*)?>|\{(?:\\|\w:)[^{}]*\}")
_PAUSE = 3  # seconds of silence that end a paragraph

_TEXT_KEYS = ("text", "content", "body", "full_text", "fulltext", "transcript", "paragraphs", "sentence")
_NAMES_TEXT = re.compile(rf'"(?:{"|".join(_TEXT_KEYS)})"\s*:', re.IGNORECASE)
_WRAPPERS = ("data", "response", "result", "results")
_OF_LINES = {"lemma", "left", "right", "vector", "sentence1", "occurrences"}


def _without_code(lines: Iterator[Line], file: File) -> Iterator[Line]:
    """Markdown's fenced blocks. One that names no language is often a quotation or a poem, so it stays."""
    fence = language = ""
    for line in lines:
        found = _MARKDOWN_FENCE.fullmatch(line.text)
        if found and not fence:
            fence, language = found[1], "" if found[2].lower() in _NO_CODE else found[2]
        elif found and found[1].startswith(fence) and not found[2]:
            fence = language = ""
        elif not language:
            yield line
            continue
        if language:
            file.report.note("markup_removed", "Blocks of program code were left out", line.number)
        yield Line(line.number, "")


def _without_markdown(lines: Iterator[Line], variables: dict[str, str]) -> Iterator[Line]:
    in_front_matter = False
    for line in lines:
        if line.text.strip() == "---":
            in_front_matter = line.number == 1
            yield Line(line.number, "")
        elif not in_front_matter:
            text = line.text
            if item := _MARKDOWN_ITEM.match(text):
                yield Line(line.number, "")
                text = text[item.end() :]
            elif text.startswith("|") and text.rstrip().endswith("|"):  # a table's row
                yield Line(line.number, "")
                text = text.replace("|", " ") if text.strip("|:- ") else ""
            text = _MARKDOWN_MARK.sub("", _MARKDOWN_LINK.sub(r"\1", text))
            yield line._replace(text=_ESCAPED.sub("", text))
            yield from [Line(line.number, "")] * line.text.startswith("#")
        elif field := _FRONT_FIELD.fullmatch(line.text.strip()):
            variables[field[1].lower()] = _ESCAPED.sub("", field[2])


def _plain(file: File) -> Documents:
    lines, variables = numbered_lines(file.lines(PIECE, fences=file.is_markdown)), dict[str, str]()
    if file.is_markdown:
        lines = _without_markdown(_without_code(lines, file), variables)
    lines = without_page_breaks(lines, file.report)
    return in_file(file, lines, "line", variables, wrapped=is_wrapped(file.start))


def _seconds(time: str) -> int:
    return sum(int(part) * 60**i for i, part in enumerate(reversed(time.split(":"))))


def _spoken(file: File) -> Iterator[Line]:
    """A sentence runs on through its cues."""
    place, end, last, is_headed = None, 0, "", file.start.startswith(_HEADED)
    rolls = "<c>" in file.start  # automatic captions show each line again above the next
    lines = (line.rstrip("\r\n") for line in chain(file.lines(), [""]))
    for number, (text, following) in enumerate(pairwise(lines), 1):
        if cue := _CUE.fullmatch(text):
            start, stop = map(_seconds, [time for time in cue.groups() if time][:2])
            if start - end >= _PAUSE and ENDS_SENTENCE.search(last[-20:]):
                yield Line(number, "")
            place, end = {"time": f"{start // 3600:02}:{start // 60 % 60:02}:{start % 60:02}"}, stop
            text = re.sub(r"\\[Nnh]", " ", cue["text"] or cue["said"] or "")
        elif cue := _FRAMES.fullmatch(text):
            place, text = {"frame": cue[1]}, cue[2].replace("|", " ")
        elif text.strip("\ufeff ").isdecimal() and "-->" in following:
            continue
        elif is_headed and (not (text if rolls else text.strip()) or text.startswith("Comment: ")):
            place = None
        text = without_entities(_STYLE.sub("", text)).strip()
        if place and text and not (rolls and text == last):
            yield Line(number, last := text, place)


def _text_key(record: Any) -> str | None:
    """A usual name, or else the one field that is longer than a title."""
    if not isinstance(record, dict) or record.keys() & _OF_LINES:
        return None
    texts = {key: text for key, value in record.items() if (text := _as_text(value)) is not None}
    by_name = {key.lower(): key for key in texts}
    named = [by_name[name] for name in _TEXT_KEYS if name in by_name]
    longest = max(texts, key=lambda key: len(texts[key]), default="")
    other = longest if longest and count_words(texts[longest]) > 3 else None
    return next(filter(texts.get, named), named[0] if named else other)


def _as_text(value: Any) -> str | None:
    if isinstance(value, dict):
        return _as_text(value.get("rendered", False))  # as WordPress has it
    if isinstance(value, list) and value and all(isinstance(paragraph, str) for paragraph in value):
        return "\n\n".join(value)
    return "" if value is None else value if isinstance(value, str) else None


def _items(value: Any) -> list[Any]:
    """Of a list, a data frame, an object around those, an object of named texts, or one text."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if rows := frame_rows(value, set(_TEXT_KEYS) - {"paragraphs"}):
        return rows
    if any(key.lower() in _TEXT_KEYS and _as_text(x) for key, x in value.items()):
        return [value]
    if lists := [x for x in value.values() if isinstance(x, list) and x]:
        return max(lists, key=lambda x: (isinstance(x[0], dict), len(x)))
    if wrapped := next((value[key] for key in _WRAPPERS if isinstance(value.get(key), dict)), None):
        return _items(wrapped)
    if all(isinstance(x, dict) for x in value.values()):
        return [{"document": name, **record} for name, record in value.items()]
    if all(isinstance(x, str) and count_words(x) > 3 for x in value.values()):
        return [{"document": name, "text": text} for name, text in value.items()]
    return [value]


def _records(file: File) -> Iterator[tuple[int, Any]]:
    if is_json_lines(file):
        return each_line(file)
    file.report.unit = "text"
    return enumerate(({"text": x} if isinstance(x, str) else x for x in _items(whole(file))), 1)


def holds_texts(file: File) -> bool:
    """As opposed to occurrences, if the file is JSON."""
    if not file.start.startswith(("{", "[")) or '"occurrences"' in file.start:
        return False
    if first_object(file).keys() & _OF_LINES or not re.match(
        r'[\[\s]*(?:\{\s*"|"[^\n]*"\s*[,\]])', file.start
    ):
        return False
    return file.may_be_prose or (_NAMES_TEXT.search(file.start) is not None and '"lemma"' not in file.start)


def _in_json(file: File) -> Documents:
    records = _records(file)
    first = next(records, (1, None))
    asked = file.options["text_column"]
    if not (key := asked or _text_key(first[1])):
        raise file.report.error(
            first[0], 'expected an object with a "text", or the name of its text in text_column.'
        )
    if not asked and key.lower() not in _TEXT_KEYS:
        file.report.note(
            "columns_assumed", f"The field {show(key)} was taken for the text; text_column changes that"
        )
    for row, (number, record) in enumerate(chain([first], records), 1):
        if not isinstance(record, dict) or (text := _as_text(record.get(key, False))) is None:
            file.report.reject(number, file.report.error(number, f'expected an object with a "{key}".'))
            continue
        if text and not file.report.searched:
            settle_language(file, text)
        variables = scalars(record.get("metadata")) | scalars(record.get("meta")) | scalars(record, key)
        yield from in_cell(file, text, number, variables, row)
        file.show_progress()


TEXT = text_reader(
    "text",
    "Running text: plain, Markdown, or in JSON. Every form of `lemmas` becomes a line.",
    is_prose,
    lambda file: _in_json(file) if holds_texts(file) else _plain(file),
)
SUBTITLES = text_reader(
    "subtitles",
    "SRT, WebVTT, SBV, MicroDVD, SubStation Alpha or Whisper's output, as running text.",
    lambda file: (
        file.start.startswith(_HEADED)
        or any(_CUE.fullmatch(x) or _FRAMES.match(x) for x in file.first_lines[:2])
    ),
    lambda file: in_file(file, _spoken(file), "line"),
)
