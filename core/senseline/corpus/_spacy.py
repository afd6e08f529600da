"""Base forms, tags and dependencies from an installed spaCy pipeline."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import Any

from senseline.corpus._dependencies import paths_from
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._tokens import BOUNDARY, Analysed, Token, plain_chunks

SPACY_HINT = (
    "Install the extra and a pipeline for the dataset's language, as in: "
    "pip install '.[spacy]' && python -m spacy download en_core_web_sm"
)
_SIZES = ("lg", "md", "sm")


@cache
def installed_pipeline(language: str | None) -> str | None:
    """The largest one for the language. Finding it does not import spaCy."""
    names = entry_points(group="spacy_models").names if find_spec("spacy") else set()
    fitting = (
        n for size in _SIZES for n in sorted(names) if n.startswith(f"{language}_") and n.endswith(size)
    )
    return next(fitting, None)


@cache
def _load(pipeline: str) -> Any:
    import spacy

    return spacy.load(pipeline, exclude=["ner"])


def analyse(pipeline: str, lines: Iterable[Occurrence]) -> Iterator[Analysed]:
    def passage(line: Occurrence) -> tuple[str, range]:
        left, target, right = (plain_chunks(text) for text in (line.left, line.target, line.right))
        start = len(" ".join([*left, ""]))
        return " ".join(left + target + right), range(start, start + len(" ".join(target)))

    for doc, span in _load(pipeline).pipe(map(passage, lines), as_tuples=True, batch_size=64):
        target = [t.i for t in doc if t.idx < span.stop and t.idx + len(t) > span.start]
        heads = [-1 if t.head.i == t.i else t.head.i for t in doc]
        left: list[Token] = []
        right: list[Token] = []
        for token, path in zip(doc, paths_from(heads, [t.dep_.lower() for t in doc], target), strict=True):
            if token.is_sent_start and token.i:
                (left if token.idx <= span.start else right).append(BOUNDARY)
            if token.i not in target:
                spaced = token.i == 0 or bool(doc[token.i - 1].whitespace_)
                base = (token.lemma_ or token.text).lower()
                (left if token.idx < span.start else right).append((base, token.pos_, path, spaced))
        yield left, " ".join(doc[i].lemma_.lower() for i in target), right
