"""A corpus's documents as records: blocks of text that are small enough to fetch for one hit."""

import hashlib
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from senseline.base import Arrays, InputError, Notice, Option, Record, Records, dump_notices, load_notices
from senseline.corpus import (
    BACKGROUND_FORMATS,
    TEXTS_OPTIONS,
    CorpusInfo,
    Document,
    NamedStream,
    Passage,
    Sizes,
    Texts,
    background_format,
    count_corpus,
    indexer_version,
    language_warning,
)
from senseline.corpus.readers import COLUMNS

BLOCK = 256  # passages at most. A passage's id is its block's number times this, plus its place in the block
MOST_VALUES = 20_000  # of a variable, that are counted
_BLOCK_CHARACTERS = 24_000

CORPUS_OPTIONS = (
    *(option for option in TEXTS_OPTIONS if option.name != "format"),
    Option("format", str, None, "Recognised if left out.", choices=("text", *BACKGROUND_FORMATS)),
    COLUMNS,
)
_NO_TEXTS = ("no_texts", "unmapped_columns")


@dataclass(frozen=True)
class Contents:
    """What reading a corpus has found."""

    name: str
    language: str | None
    format: str
    n_blocks: int
    n_documents: int
    variables: dict[str, int]  # with the number of each one's values, up to one more than `MOST_VALUES`
    indexers: list[tuple[str | None, str]]  # each language of the documents, and what finds its lemmas
    digest: str

    @classmethod
    def of(cls, records: Records) -> "Contents | None":
        """None for a corpus that is only a background."""
        record = records.get("contents")
        return cls(**record.data) if record else None


def corpus_record(info: CorpusInfo, arrays: Arrays) -> Record:
    return Record("corpus", data=asdict(info) | {"warnings": dump_notices(info.warnings)}, arrays=arrays)


def corpus_of(records: Records) -> CorpusInfo | None:
    """None until the corpus can be used."""
    found = [x.data for x in records.find("corpus", "")]
    return CorpusInfo(**found[0] | {"warnings": load_notices(found[0]["warnings"])}) if found else None


def pack_json(value: Any) -> NDArray[np.uint8]:
    text = json.dumps(value, ensure_ascii=False).encode(errors="surrogatepass")
    return np.frombuffer(zlib.compress(text, 1), np.uint8)


def unpack_json(array: NDArray[Any]) -> Any:
    return json.loads(zlib.decompress(array.data))


def read_block(records: Records, number: int) -> list[tuple[Document, Passage]]:
    documents = map(Document.from_dict, unpack_json(records.one("block", "", number).arrays["documents"]))
    return [(document, passage) for document in documents for passage in document.passages]


def _blocks(documents: Iterable[Document]) -> Iterator[list[Document]]:
    block, count, size = list[Document](), 0, 0
    for document in documents:
        for place, passage in enumerate(document.passages):
            if not (place and block):
                block.append(replace(document, passages=[]))
            block[-1].passages.append(passage)
            count, size = count + 1, size + len(passage.text)
            if count == BLOCK or size > _BLOCK_CHARACTERS:
                yield block
                block, count, size = [], 0, 0
    if block:
        yield block


def _store(texts: Texts) -> Iterator[Record]:
    values: dict[str, Counter[str]] = defaultdict(Counter)
    sizes = Sizes()
    seen, languages, digest, n_blocks = set[int](), set[str | None](), hashlib.blake2b(digest_size=16), 0

    def counted() -> Iterator[Document]:
        for document in texts:
            sizes.add(document)
            languages.add(document.language)
            seen.add(hash(document.variables["document"]))
            for name, value in document.variables.items() if not document.part else ():
                if value in values[name] or len(values[name]) <= MOST_VALUES:
                    values[name][value] += 1
            yield document

    for n_blocks, block in enumerate(_blocks(counted()), 1):
        packed = pack_json([document.to_dict() for document in block])
        digest.update(packed.data)
        yield Record("block", "", n_blocks - 1, arrays={"documents": packed})
    yield from (Record("values", "", number, counts) for number, counts in enumerate(values.values()))
    yield Record("sizes", data=sizes.complete())
    contents = Contents(
        name=texts.name or "corpus",
        language=texts.language,
        format=texts.report.format,
        n_blocks=n_blocks,
        n_documents=len(seen),
        variables={name: len(counts) for name, counts in values.items()},
        indexers=[(language, indexer_version(language)) for language in sorted(languages, key=str)],
        digest=digest.hexdigest(),
    )
    warnings = texts.report.warnings() + language_warning(texts.language)
    yield Record("contents", data=asdict(contents), warnings=warnings)


def text_options(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `CORPUS_OPTIONS` that are for `open_texts`."""
    own = {option.name: values[option.name] for option in TEXTS_OPTIONS}
    return own | {"format": None if own["format"] == "word2vec" else own["format"]}


def store_texts(texts: Texts, file: NamedStream | None, options: Mapping[str, Any]) -> Iterator[Record]:
    """The same records each time, as a stream. `file` is the one behind `texts`, unless that is a folder.

    A file of tokens or vectors is counted as a background, and so is one in which no texts are found.
    """
    kind, notices = file and background_format(file, options), list[Notice]()
    try:
        yield from _store(texts) if kind != "word2vec" else ()
    except InputError as error:
        if not file or error.code not in _NO_TEXTS:
            raise
        message = f"The file serves only as a background, with no word list or concordances. {error}"
        kind, notices = kind or "text", [Notice("only_background", message)]
    if file and kind:
        info, arrays = count_corpus(file, {**options, "format": kind})
        info = replace(info, warnings=info.warnings + notices)
        yield replace(corpus_record(info, arrays), warnings=info.warnings)
