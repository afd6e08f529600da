import gzip
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from senseline import InputError, read_corpus
from tests.support.data import ROOT, line
from tests.support.vectors import first_word, matrix

WORDS = [f"w{letter}" for letter in "abcdefghijkl"]
RNG = np.random.default_rng(0)
SENTENCES = [
    RNG.choice([*WORDS[start : start + 7], "bank"][: 8 - bool(start)], 9).tolist()
    for start in (0, 0, 3, 5) * 30
]
LINES = [line("wa wb wb [bank] wk unheard"), line("wl [bank] wc")]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "corpus").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(tmp_path / "corpus", **options)

    return read


def as_text(sentences=SENTENCES):
    return "".join(" , ".join(sentence) + "\n" for sentence in sentences)


def pairs(sentences, window, ordered=False):
    return Counter(
        (a, b)
        for sentence in sentences
        for i, a in enumerate(sentence)
        for j, b in enumerate(sentence)
        if 0 < (j - i if ordered else abs(j - i)) <= window
    )


def table(counts, a, b):
    both, row = counts[a, b], sum(n for (x, _), n in counts.items() if x == a)
    column = sum(n for (_, y), n in counts.items() if y == b)
    return np.array([[both, row - both], [column - both, counts.total() - row - column + both]])


def ppmi(counts, a, b):
    cells = table(counts, a, b)
    return (
        max(np.log(cells[0, 0] * cells.sum() / cells[0].sum() / cells[:, 0].sum()), 0) if cells[0, 0] else 0
    )


def loglik(counts, a, b):
    drawn = ppmi(counts, a, b) > 0
    return chi2_contingency(table(counts, a, b), False, lambda_="log-likelihood").statistic if drawn else 0


def expected(sentences, counts, dimensions, weight=lambda word: 1):
    frequency = Counter(word for sentence in sentences for word in sentence)
    columns = sorted(frequency, key=lambda word: (-frequency[word], word))[:dimensions]
    contexts = [f"{x['left']} {x['right']}".split() for x in LINES]
    return np.array(
        [[sum(weight(w) * ppmi(counts, w, c) for w in context) for c in columns] for context in contexts]
    )


@pytest.mark.parametrize("bigrams", [False, True])
def test_a_line_is_the_sum_of_its_words_ppmi_vectors(read, bigrams):
    word = first_word(LINES, {"c": read(as_text())}, None)
    found = matrix(word, "second_order", corpus="c", dimensions=9, background_window=3, bigrams=bigrams)
    assert np.allclose(found, expected(SENTENCES, pairs(SENTENCES, 3, bigrams), 9))


@pytest.mark.parametrize(("name", "measure", "floor"), [("ppmi", ppmi, 0), ("loglik", loglik, 3.84)])
@pytest.mark.parametrize("use", ["weight", "select"])
def test_association_selects_or_weighs(read, name, measure, floor, use):
    counts, word = pairs(SENTENCES, 4), first_word(LINES, {"c": read(as_text())}, None)

    def weight(context):
        strength = measure(counts, "bank", context)
        return (strength > floor) * (strength if use == "weight" else 1)

    found = matrix(word, "second_order", corpus="c", association=name, use=use)
    assert found.any()
    assert np.allclose(found, expected(SENTENCES, counts, 99, weight))


def test_the_datasets_own_lines_are_the_default_background():
    others = [line(f"{' '.join(s[:4])} [it] {' '.join(s[4:])}", lemma="other") for s in SENTENCES[2::4]]
    sentences = [[*x["left"].split(), f" {x['lemma']}", *x["right"].split()] for x in LINES + others]
    counts = pairs(sentences, 4)
    found = matrix(first_word(LINES + others, language=None), "second_order", association="ppmi")
    assert np.allclose(found, expected(sentences, counts, 99, lambda word: ppmi(counts, " bank", word)))
    with pytest.raises(InputError, match="beyond the word's own lines"):
        matrix(first_word(LINES), "second_order", association="ppmi")


def test_svd_of_all_dimensions_keeps_the_cosines(read):
    word = first_word(LINES, {"c": read(as_text())}, None)
    whole, reduced = (matrix(word, "second_order", corpus="c", svd=svd) for svd in (None, 13))
    assert np.allclose(whole @ whole.T, reduced @ reduced.T, rtol=1e-5)


def test_word_vectors_replace_the_counts_and_places_get_their_own_block(read):
    corpus = read("4 2\nWA 1 0\nwa 9 9\nwb 0 -1.5\nwc 2e-1 1\n")
    assert (corpus.info.format, corpus.info.dimensions, len(corpus.info.warnings)) == ("word2vec", 2, 1)
    word = first_word(LINES, {"c": corpus}, None)
    assert np.allclose(matrix(word, "second_order", corpus="c"), [[1, -3], [0.2, 1]])
    assert np.allclose(matrix(word, "second_order", corpus="c", positional=1)[0], [0, -1.5, 1, -3, 0, 0])
    with pytest.raises(InputError, match="Line 3: expected a word and 2"):
        read("wa 1 0\nwb 1 2\nwc 1 2 3\n")


def test_every_format_gives_the_same_counts(read):
    conllu = "".join(
        "".join(f"{i}\t{w}s\t{w}\tX\t_\t_\t0\troot\t_\t_\n" for i, w in enumerate(s, 1)) + "\n"
        for s in SENTENCES
    )
    vertical = "".join("<s>\n" + "".join(f"{w}s\tX\t{w}-n\n" for w in s) + "</s>\n" for s in SENTENCES)
    found = [read(x) for x in (as_text(), gzip.compress(as_text().encode()), conllu, vertical)]
    assert [x.info.format for x in found] == ["text", "text", "conllu", "vertical"]
    assert len({(x.info.n_tokens, x.info.n_words) for x in found}) == 1
    assert len({tuple(part.tobytes() for part in x._background().values()) for x in found}) == 1
    assert read_corpus(ROOT / "tests/fixtures/crane.conllu").info.n_tokens == 13


def test_text_that_opens_with_many_numbers_is_text(read):
    assert read(f"Results\nscores {'1234 ' * 60}points\n").info.format == "text"


@pytest.mark.parametrize("content", [b"", b". , .", gzip.compress(b"a b c" * 99, mtime=0)[:-9]])
def test_an_unusable_corpus_is_refused(read, content):
    with pytest.raises(InputError):
        read(content)
