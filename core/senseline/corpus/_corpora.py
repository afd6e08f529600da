"""Read a background corpus as a stream: only the vocabulary and four bytes for each token stay in memory."""

import gzip
import hashlib
import re
import zlib
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import PurePath
from typing import IO, Any, cast

import numpy as np

from senseline.base import InputError
from senseline.corpus._analysers import get_analyser
from senseline.corpus._background import GAP, Background, CorpusInfo
from senseline.corpus._languages import language_warning, parse_language
from senseline.corpus._occurrence import composed
from senseline.corpus._reading import NamedStream
from senseline.corpus._report import Report
from senseline.corpus._scripts import lower
from senseline.corpus._tokens import BOUNDARY, is_word
from senseline.corpus.readers import (
    CONLLU,
    File,
    conllu_sentences,
    is_gzip,
    looks_vertical,
    refuse_foreign,
    vertical_sentences,
)

MAX_TOKENS = 100_000_000
_MAX_WORDS = 5_000_000
_MAX_VALUES = 100_000_000  # in word vectors

BACKGROUND_FORMATS = ("conllu", "vertical", "word2vec")
_VECTOR_LINE = re.compile(r"\S+(?:[ \t]+[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?){2,}\s*")


@contextmanager
def _opened(source: NamedStream, options: Mapping[str, Any]) -> Iterator[File]:
    file = File(*source, options, Report(goes_on=False))
    try:
        if is_gzip(file):
            file.stream.seek(0)
            file = File(file.name, cast(IO[bytes], gzip.GzipFile(fileobj=file.stream)), options, file.report)
        refuse_foreign(file)
        yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(
            f"The gzip file is damaged: {error}.", code="unreadable_file", field="file"
        ) from None


def background_format(source: NamedStream, options: Mapping[str, Any]) -> str | None:
    """One of `BACKGROUND_FORMATS`, whose files bring their own lemmas or vectors; None for any other."""
    if options["format"]:
        return options["format"] if options["format"] in BACKGROUND_FORMATS else None
    with suppress(InputError), _opened(source, options) as file:  # the readers of texts give the cause
        return None if file.is_zip else _recognise(file)
    return None


def count_corpus(source: NamedStream, options: Mapping[str, Any]) -> tuple[CorpusInfo, dict[str, Any]]:
    """`format` is text, or one of `BACKGROUND_FORMATS`."""
    kind, language = options["format"], parse_language(options["language"])
    with _opened(source, options) as file:
        if kind == "text":
            found = count_texts(file.lines(), language)
        else:
            found = _vectors(file) if kind == "word2vec" else _count(_sentences(file, kind, language))
    if not found.words:
        raise InputError("There are no words in the corpus.", code="empty_dataset", field="file")
    arrays, digest = found.to_arrays(), hashlib.blake2b(digest_size=16)
    for part in arrays.values():
        digest.update(part.ravel().data)
    info = CorpusInfo(
        name=options["name"] or PurePath(file.name).name.partition(".")[0].replace("\0", "") or "corpus",
        language=language,
        format=kind,
        n_tokens=int(np.count_nonzero(found.tokens != GAP)),
        n_words=len(found.words),
        dimensions=found.vectors.shape[1] or None,
        digest=digest.hexdigest(),
        warnings=file.report.warnings() + (language_warning(language) if kind == "text" else []),
    )
    return info, arrays


def _recognise(file: File) -> str | None:
    lines = [line for line in islice(file.lines(), 4) if line.strip()]
    if len(lines) > 1 and all(_VECTOR_LINE.fullmatch(line) for line in lines[1:]):
        return "word2vec"
    if CONLLU.recognises(file):
        return "conllu"
    return "vertical" if looks_vertical(file) else None


def _sentences(file: File, kind: str, language: str | None) -> Iterator[Iterable[str]]:
    analyser = get_analyser("auto", language)
    sentences = (conllu_sentences if kind == "conllu" else vertical_sentences)(file)
    return (
        (lower(composed(t.lemma), language) or analyser.base_form(t.form) for t in s.tokens)
        for s in sentences
    )


def count_texts(lines: Iterable[str], language: str | None) -> Background:
    analyser = get_analyser("auto", language)
    return _count((token[0] for token in analyser.tokens(line)) for line in lines)


class _Numbers(dict[str, int]):
    """A number for each word. Punctuation gets one under `GAP`, and is left out."""

    def __init__(self) -> None:
        super().__init__({BOUNDARY[0]: GAP})
        self.words: list[str] = []

    def __missing__(self, base: str) -> int:
        self[base] = len(self.words) if is_word(base) else GAP - 1
        if self[base] >= 0:
            self.words.append(base)
        return self[base]


def _count(sentences: Iterable[Iterable[str]]) -> Background:
    """Of base forms. An empty one marks the end of a sentence too."""
    numbers, tokens = _Numbers(), array("i")
    for sentence in sentences:
        tokens.extend(filter(GAP.__le__, map(numbers.__getitem__, sentence)))
        tokens.append(GAP)
        if len(tokens) > MAX_TOKENS or len(numbers) > _MAX_WORDS:
            message = f"A background has at most {MAX_TOKENS:,} tokens, of {_MAX_WORDS:,} words. Use a part."
            raise InputError(message, code="file_too_large", field="file")
    return Background.of_text(numbers.words, np.frombuffer(tokens, np.int32))


def _vectors(file: File) -> Background:
    """Features are lower-cased, so of words that differ only in case the first, the commonest, counts."""
    words: dict[str, None] = {}
    values, width, report = array("f"), 0, file.report
    for number, line in enumerate(file.lines(), 1):
        word, *cells = re.split(r"[ \t]+", line.strip(" \t\r\n"))
        if not word or (number == 1 and len(cells) == 1 and (word + cells[0]).isdecimal()):
            continue
        width, word = width or len(cells), lower(composed(word), file.language)
        try:
            vector = np.array(cells, float)
        except ValueError:
            vector = np.empty(0)
        if len(vector) != width or not width or not (np.abs(vector) < 1e30).all():
            raise report.error(number, f"expected a word and {width or 'some'} finite numbers.")
        if word in words:
            report.note(
                "repeated_words", "Words that repeat an earlier one in another case were skipped", number
            )
        elif len(values) + width > _MAX_VALUES:
            report.note("vectors_truncated", f"Only the first {len(words):,} vectors are kept")
            break
        else:
            words[word] = None
            values.frombytes(vector.astype(np.float32).tobytes())
    matrix = np.frombuffer(values, np.float32).reshape(len(words), width)
    return Background(list(words), np.empty(0, np.int32), cast(Any, matrix))
