import numpy as np
import pytest

from senseline import InputError, make_dataset, read_dataset, run_experiment
from senseline.base._options import Config
from senseline.corpus._spacy import installed_pipeline
from senseline.models._first_order import PAIR, features
from senseline.models._registry import MODELS
from tests.support import plain
from tests.support.data import ENGLISH, ROOT, line
from tests.support.vectors import first_word, matrix

TEXT = [line("It rained. The old, red [bank] of the river fell. Nobody came"), line("red [bank] river")]
PARSED = read_dataset(ROOT / "tests/fixtures/crane.conllu", language="en")


def weights(data, row=0, **options):
    """The first line's features, as `word`, `word@offset` or `word+` for a bigram."""
    word = first_word(data)
    found = matrix(word, "bow", **{"weighting": "none", **options})[row]
    values = Config.parse(MODELS["bow"], options).values
    columns = features(word, values, bigrams=values["bigrams"])
    names = (
        columns.tokens.words[w][0] + ("+" if slot == PAIR else f"@{slot}" if slot else "")
        for w, slot in zip(columns.word, columns.slot, strict=True)
    )
    return {name: weight for name, weight in zip(names, found, strict=True) if weight}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"window": 2}, "red of the"),
        ({"window": 2, "punctuation": True}, ", red of the"),
        ({"left": 3, "right": 0}, "old red"),
        ({"window": 1, "right": 3}, "red of the river"),
        ({"sentence": True}, "the old red of river fall"),
        ({"sentence": True, "function_words": False}, "old red river fall"),
        ({"min_df": 2}, "red river"),
        ({"window": 2, "positional": 1}, "red of the red@-1 of@1"),
        ({"window": 3, "bigrams": True}, "old red of the river of+ the+"),
    ],
)
def test_windows_and_filters(options, expected):
    assert weights(TEXT, **options).keys() == set(expected.split())


def test_decay_sums_over_a_words_tokens():
    assert weights(TEXT, window=4, decay="inverse")["the"] == pytest.approx(1 / 4 + 1 / 2)
    assert weights(TEXT, window=4, decay="sqrt", weighting="tfidf")["fall"] == pytest.approx(np.log(2) / 2)


@pytest.mark.parametrize(
    ("options", "first", "second"),
    [
        ({"dependency": 1}, "the grey eat", "hire a"),
        ({"dependency": 2, "function_words": False}, "grey eat frog", "hire worker today"),
        ({"dependency": 3, "pos": ["adjective"]}, "grey large", ""),
        ({"relations": ["amod", "obj"]}, "grey", "hire"),
        ({"relations": ["<nsubj", ">obj"], "dependency": 2}, "eat frog", ""),
        ({"relations": ["obj", "obl"], "dependency": 2}, "", "hire today"),
        ({"pos": ["DET", "verb"]}, "the eat", "hire a"),
    ],
)
def test_tags_and_dependencies(options, first, second):
    assert [weights(PARSED, row, **options).keys() for row in (0, 1)] == [
        set(first.split()),
        set(second.split()),
    ]


def test_spacy_parses_plain_text():
    if not installed_pipeline("en"):
        pytest.skip("The extra spacy and an English pipeline are not installed.")
    lines = [line("It was late. The workers hired a tall [crane], and went home.")]
    assert weights(lines, analyser="spacy", dependency=1, function_words=False).keys() == {"hire", "tall"}
    assert weights(lines, analyser="spacy", sentence=True, right=0, pos=["noun"]).keys() == {"worker"}


@pytest.mark.parametrize(
    ("data", "options", "says"),
    [
        (TEXT, {"pos": ["noun"]}, "needs tags.*left_pos.*spacy"),
        (TEXT, {"dependency": 2}, "needs dependencies.*CoNLL-U.*spacy"),
        (make_dataset(TEXT), {"function_words": False}, "a language with a list"),
        (make_dataset(TEXT, language="la"), {"analyser": "spacy"}, "spacy download"),
        (PARSED, {"pos": ["nuon"]}, "Did you mean 'noun'"),
        (PARSED, {"relations": ["dobj"]}, "Did you mean 'obj'"),
    ],
)
def test_what_the_data_lacks_is_refused_with_the_way_to_get_it(data, options, says):
    with pytest.raises(InputError, match=says):
        matrix(first_word(data), "bow", **options)


def test_svd_equals_numpys():
    word = first_word(read_dataset(ENGLISH, language="en"))
    left, sizes, _ = np.linalg.svd(plain.unit(matrix(word, "bow")), full_matrices=False)
    expected, found = left[:, :5] * sizes[:5], matrix(word, "bow", svd=5)
    assert np.allclose(found @ found.T, expected @ expected.T)


def test_svd_leaves_an_empty_line_empty():
    dataset = make_dataset([*TEXT, line("[bank]")], language="en")
    results = run_experiment(dataset, models=[{"type": "bow", "svd": 2}], algorithms=["rb"], k=2)
    assert [item["cluster"] for item in results.assignments(1)] == [0, 1, None]
