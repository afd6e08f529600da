"""Tokenised sentences to occurrences, for the formats that have a token on each line."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from senseline.base import InputError, Option
from senseline.corpus._dependencies import paths_from
from senseline.corpus._forms import FORMS, LEMMAS
from senseline.corpus._occurrence import Occurrence, as_label, composed
from senseline.corpus.readers._file import File, Numbered

_MOST_TOKENS = 200  # on each side, where a file marks no sentences

SENSE_FIELD = Option(
    "sense_field",
    str,
    None,
    "What holds the sense. CoNLL-U: a key of MISC, or a column. Vertical: a column's name or number. "
    "WebAnno: a layer or feature. Label Studio: a control.",
)
TOKEN_OPTIONS = (LEMMAS, FORMS, SENSE_FIELD)


class Row(NamedTuple):
    place: int
    form: str
    lemma: str = ""
    tag: str = ""
    sense: str | None = None
    head: int = -1  # a token of the same sentence, from 0
    relation: str = ""
    id: str = ""  # where the file names its targets, for a key


class Sentence(NamedTuple):
    tokens: list[Row]
    variables: Mapping[str, str]


def occurrences(sentences: Iterable[Sentence], file: File) -> Numbered:
    """The context of a target is its sentence."""
    file.report.searched, found = True, False
    for number, sentence in enumerate(sentences, 1):
        forms = file.lemma_forms()
        for i, token in enumerate(sentence.tokens):
            if forms:
                lemmas = forms.of_token(composed(token.form), token.lemma)
            elif token.id or as_label(token.sense):
                lemmas = [composed(token.lemma) or file.lemma_of(token.form)]
            else:
                continue
            for n, lemma in enumerate(lemmas, 1):
                id_, found = (token.id or f"{number}.{i + 1}") + (f"#{n}" if n > 1 else ""), True
                yield token.place, _occurrence(sentence, i, id_, lemma)
        if not number % 1_000:
            file.show_progress()
    if not found and not file.forms and not file.report.has_faults:
        message = "Name the targets with `lemmas`, and the field of their senses with `sense_field`."
        raise InputError(f"No token has a sense. {message}", code="no_targets", field="lemmas")


def _occurrence(sentence: Sentence, i: int, id_: str, lemma: str) -> Occurrence:
    first = max(i - _MOST_TOKENS, 0)
    rows, i = sentence.tokens[first : i + _MOST_TOKENS + 1], i - first
    layers = {
        "form": [row.form for row in rows],
        "lemma": [row.lemma for row in rows],
        "pos": [row.tag for row in rows],
        "path": paths_from([row.head - first for row in rows], [row.relation for row in rows], [i]),
    }
    # The layers run parallel at spaces, so no item may hold one.
    texts = {
        f"{side}_{layer}": " ".join("_".join(item.split()) or "_" for item in part)
        for layer, items in layers.items()
        if any(items)
        for side, part in (("left", items[:i]), ("right", items[i + 1 :]))
    }
    left, right = texts.pop("left_form", ""), texts.pop("right_form", "")
    variables = {**sentence.variables, **({"pos": rows[i].tag} if rows[i].tag else {})}
    analyses = {name: text for name, text in texts.items() if text}
    return Occurrence(id_, lemma, rows[i].sense, left, rows[i].form, right, variables, analyses)
